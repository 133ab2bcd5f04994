"""Photograph the explorer's word page as docs/explorer.png. Needs playwright, and Chromium on PATH.

python docs/screenshot.py [GRAPH_FOLDER]
"""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

PAGE = "/word?q=storm"

graph = ["--graph", sys.argv[1]] if sys.argv[1:] else []
command = [Path(sys.executable).with_name("colwordnet"), "serve", *graph, "--port", "0"]
with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server, sync_playwright() as driver:
    try:
        url = re.search(r"http://[^/]+", server.stderr.readline())[0]
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1140, "height": 960}, device_scale_factor=1.5)
        page.goto(url + PAGE)
        page.screenshot(path=Path(__file__).with_name("explorer.png"))
    finally:
        server.terminate()
