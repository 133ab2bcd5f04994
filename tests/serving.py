"""Start the real `colwordnet serve` for a test."""

import re
import subprocess
import sys
from contextlib import contextmanager

import httpx

COMMAND = [sys.executable, "-c", "from colwordnet.cli import main; main()", "serve"]


@contextmanager
def serving(folder, *options, command=COMMAND):
    """Yield a client with `url` and `process`. Whatever the server logs after its greeting fails the test."""
    arguments = [*command, "--graph", folder, "--port", "0", *map(str, options)]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as process:
        try:
            greeting = "".join(process.stderr.readline() for _ in range(3))
            url = re.search(r"Explorer: (http://\S+)/", greeting)[1]
            with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
                client.url, client.process = url, process
                yield client
        finally:
            process.terminate()
            log = process.stderr.read()
    assert not log, log
