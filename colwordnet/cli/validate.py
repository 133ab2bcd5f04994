import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import click

from colwordnet.cli.common import FOLDER, emit
from colwordnet.rdf.validation import Validation, validate
from colwordnet.tabular import printable

EXAMPLES = 3


@click.command("validate")
@click.argument("dumps", nargs=-1, type=click.Path(exists=True, path_type=Path), metavar="[DUMP]...")
@click.option("--graph", type=FOLDER, help="A folder that `build` wrote: its whole dump, and the checksums.")
@click.option("--format", type=click.Choice(["text", "json"]), default="text", help="json lists every fault.")
def command(dumps: tuple[Path, ...], graph: Path | None, format: str) -> None:
    """Check RDF dumps against the SHACL shapes, and check their links.

    A DUMP is Turtle, N-Triples, N-Quads, TriG or JSON-LD, gzipped or not. The exit status is 1 if there is a fault.
    """
    if not (paths := [*dumps, *filter(None, [graph])]):
        raise click.UsageError("Name a dump, such as output/colwordnet.ttl.gz, or a folder that `build` wrote.")
    faulty = False
    for path in paths:
        result = validate(path)
        faulty |= not result.conforms
        if format == "json":
            faults = [fault._asdict() for fault in result.faults]
            report = {"dump": str(path), "conforms": result.conforms, **result._asdict(), "faults": faults}
            emit([json.dumps(report, ensure_ascii=False), "\n"])
        else:
            emit(printable(line) + "\n" for line in _lines(path, result))
    click.get_current_context().exit(int(faulty))


def _lines(path: Path, result: Validation) -> Iterator[str]:
    kinds = defaultdict(list)
    for fault in result.faults:
        kinds[fault.message, f"{fault.path} {fault.check}".strip()].append(fault)
    for (message, check), faults in kinds.items():
        yield f"{message} ({check}; {len(faults):,} found)"
        for fault in faults[:EXAMPLES]:
            if fault.node:
                yield f"  {fault.node}" + (f" has {fault.value[:200]}" if fault.value not in ("", fault.node) else "")
    count = len(result.faults)
    verdict = "valid" if result.conforms else f"{count:,} fault{'s' * (count > 1)}"
    yield f"{path}: {verdict} ({result.edges:,} edges, {result.triples:,} triples)"
