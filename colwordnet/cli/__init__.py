"""The command line: parse, call, print."""

import gc
import logging
import os
import signal
import sys
import threading
from importlib import import_module
from typing import Any

import click

from colwordnet import ColWordNetError, __version__

# Each command is in the module of its name, and loads only when it is called.
COMMANDS = (
    "lookup",
    "check",
    "proofread",
    "translate",
    "query",
    "serve",
    "build",
    "export",
    "validate",
    "import",
    "learn",
    "classify",
    "annotate",
    "mine",
    "train",
    "embed",
    "retrofit",
    "neighbours",
    "evaluate",
    "cache",
)
_NUMERICAL = ("learn", "train", "embed", "retrofit", "neighbours", "evaluate")


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = "import_list" if cmd_name == "import" else cmd_name
        return import_module(f"colwordnet.cli.{module}").command if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly
        except ColWordNetError as error:
            raise click.ClickException(str(error)) from error
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(place + str(error.strerror or error)) from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="colwordnet")
def main() -> None:
    """WordNet extended with collocations: which word goes with which, in which sense, and how surely."""
    gc.set_threshold(200_000)  # commands load millions of records that hold no cycles
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # so that drafts are removed
    if click.get_current_context().invoked_subcommand not in _NUMERICAL:
        for library in ("OPENBLAS", "OMP", "MKL"):  # their idle threads would spin
            os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    log = logging.getLogger("colwordnet")
    log.handlers, log.propagate = [logging.StreamHandler()], False
    log.setLevel(logging.INFO)
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # JSON and RDF are UTF-8 in any locale
