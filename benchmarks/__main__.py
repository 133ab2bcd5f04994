"""Run every benchmark in this folder, one after the other: python -m benchmarks [NAME...] [--scale N...]"""

import argparse
import subprocess
import sys
from pathlib import Path

SCRIPTS = {path.stem: path for path in sorted(Path(__file__).parent.glob("[!_]*.py"))}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of: {', '.join(SCRIPTS)}; by default all")
    parser.add_argument("--scale", nargs="+", default=["1", "9"], help="sizes of the graph; the release is 1")
    options = parser.parse_args()
    if unknown := set(options.names) - set(SCRIPTS):
        parser.error(f"there is no benchmark {min(unknown)}")
    failed = []
    for name in options.names or SCRIPTS:
        print(f"\n## {name}\n", flush=True)
        command = [sys.executable, SCRIPTS[name]]
        scalable = "--scale" in subprocess.run([*command, "--help"], capture_output=True, text=True).stdout
        if subprocess.run(command + ["--scale", *options.scale] * scalable).returncode:
            failed.append(name)
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)


main()
