"""Options and habits that several commands share."""

import signal
import sys
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import click

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
NEW_FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)

graph_option = click.option("--graph", type=FOLDER, help="A folder that `build` wrote.  [default: the release]")
corrections_option = click.option(
    "--corrections", type=FILE, multiple=True, help="A table of edges to accept or reject."
)
language_option = click.option("--language", default="en", show_default=True, help="en, es or fr.")


def emit(pieces: Iterable[str]) -> None:
    sys.stdout.writelines(pieces)
    sys.stdout.flush()


def end_at_once_on_interrupt() -> None:
    """Python's own Ctrl-C waits for Oxigraph to return, which may take minutes."""
    for number in (signal.SIGINT, signal.SIGTERM):
        previous = signal.signal(number, signal.SIG_DFL)
        click.get_current_context().call_on_close(partial(signal.signal, number, previous))
