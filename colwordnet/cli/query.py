import sys
from collections.abc import Iterator
from pathlib import Path

import click

import colwordnet
from colwordnet import ColWordNetError
from colwordnet.cli.common import emit, end_at_once_on_interrupt, graph_option, language_option
from colwordnet.store.limits import MAX_QUERY_LENGTH, check_query
from colwordnet.store.results import RDF_FORMATS, render
from colwordnet.store.templates import parse_template, template, template_names


@click.command("query")
@click.argument("source", metavar="[TEMPLATE_OR_FILE]", required=False)
@click.argument("assignments", nargs=-1, metavar="[NAME=VALUE]...")
@graph_option
@language_option
@click.option("--format", type=click.Choice(["table", "csv", "json", *RDF_FORMATS]), help="[default: table or turtle]")
@click.option("--list", "listing", is_flag=True, help="List the templates and their parameters.")
@click.option("--show", is_flag=True, help="Print the query with its parameters bound, for use in another engine.")
def command(
    source: str | None,
    assignments: tuple[str, ...],
    graph: Path | None,
    language: str,
    format: str | None,
    listing: bool,
    show: bool,
) -> None:
    """Run a template, a SPARQL file, or standard input (-).

    For example: colwordnet query shared-collocates first=rain second=wind
    """
    if listing or (source is None and sys.stdin.isatty()):
        emit(_listing())
        return
    if malformed := [text for text in assignments if "=" not in text]:
        raise click.UsageError(f"Give parameters as NAME=VALUE, not {malformed[0]!r}.")
    source = source or "-"
    check_query(text := _read(source))
    opened, values = colwordnet.open(graph), dict(each.split("=", 1) for each in assignments)
    text = opened.bound(parse_template(source, text), values, language)
    if show:
        emit([text])
        return
    end_at_once_on_interrupt()
    emit(render(opened.query(text + "\n"), format, opened.namespaces))


def _read(source: str) -> str:
    if "{" in source or source.upper().startswith("DESCRIBE "):
        return source
    if source != "-" and (source in template_names() or not ("/" in source or Path(source).exists())):
        return template(source.removesuffix(".rq")).text
    try:
        with click.open_file(source, encoding="utf-8-sig") as stream:
            return stream.read(MAX_QUERY_LENGTH + 1)
    except UnicodeDecodeError as error:
        raise ColWordNetError(f"{source} is not UTF-8 text: {error.reason}") from error


def _listing() -> Iterator[str]:
    for each in map(template, template_names()):
        yield f"{each.name}: {each.summary}\n"
        for name, parameter in each.parameters.items():
            yield f"    {name}: {parameter.description} (default {parameter.default})\n"
