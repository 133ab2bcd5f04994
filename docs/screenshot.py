"""Photograph the explorer's word page as docs/explorer.png. Needs playwright, and Chromium on PATH.

python docs/screenshot.py [GRAPH_FOLDER]
"""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

import colwordnet

PAGE = "/word?q=storm"

folder = colwordnet.open(*sys.argv[1:2]).folder
command = [Path(sys.executable).with_name("colwordnet"), "serve", "--graph", folder, "--port", "0"]
with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server, sync_playwright() as driver:
    try:
        url = re.search(r"http://[^/]+", server.stderr.readline())[0]
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1140, "height": 900}, device_scale_factor=1.5)
        page.goto(url + PAGE)
        page.screenshot(path=Path(__file__).with_name("explorer.png"))
    finally:
        server.terminate()
