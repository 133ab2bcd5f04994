from pathlib import Path

import click

import colwordnet
from colwordnet.cli.common import graph_option
from colwordnet.web.limits import Limits

_DEFAULT = Limits()


@click.command("serve", context_settings={"show_default": True})
@graph_option
@click.option("--host", default="127.0.0.1", help="The address to listen on; any but loopback implies --public.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="0 picks a free one.")
@click.option("--public", is_flag=True, help="Answer to any host name, and to scripts of other sites (CORS).")
@click.option("--timeout", type=click.FloatRange(0.1, 86400), default=_DEFAULT.seconds, help="Seconds for a query.")
@click.option("--memory", type=click.IntRange(64, 1 << 24), default=_DEFAULT.megabytes, help="Megabytes for a query.")
@click.option("--workers", type=click.IntRange(1), default=_DEFAULT.workers, help="Queries that may run at once.")
def command(graph: Path | None, host: str, port: int, public: bool, timeout: float, memory: int, workers: int) -> None:
    """Serve the explorer at /, SPARQL at /sparql, the IRIs, the dumps and a JSON API."""
    from colwordnet.web.server import serve

    serve(colwordnet.open(graph), host, port, limits=Limits(timeout, memory, workers), public=public)
