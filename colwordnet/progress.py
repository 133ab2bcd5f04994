"""Progress of long work, on standard error."""

import logging
import sys
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")
log = logging.getLogger("colwordnet")


def progress(items: Iterable[T], label: str, total: int | None = None) -> Iterable[T]:
    """Show a bar once the loop has run for two seconds; a log file gets one line each half minute."""
    from tqdm import tqdm

    interval = 0.2 if sys.stderr.isatty() else 30
    return tqdm(items, desc=label, total=total, delay=max(2, interval), mininterval=interval, leave=False)


def announce(step: str) -> None:
    """Name a step of long work. A program that has set up no logging sees it on standard error all the same."""
    if log.hasHandlers():
        log.info("%s", step)
    else:
        print(step, file=sys.stderr)
