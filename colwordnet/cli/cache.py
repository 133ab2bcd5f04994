import click

from colwordnet.cache import PARTS, cache_parts, clear_cache
from colwordnet.cli.common import emit
from colwordnet.files import cache_folder
from colwordnet.tabular import table_lines


@click.command("cache")
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--clear", is_flag=True, help="Remove the parts named, or all of them.")
def command(parts: tuple[str, ...], clear: bool) -> None:
    """Show or clear the cache: indexed graphs, downloads, and tables derived from those."""
    if clear:
        click.echo(f"Freed {clear_cache(parts or list(PARTS)) / 1e6:,.0f} MB in {cache_folder()}")
        return
    rows = [(name, f"{size / 1e6:,.0f} MB") for name, size in cache_parts() if not parts or name in parts]
    emit([f"{cache_folder()}\n\n", *table_lines(["part", "size"], rows)])
