"""Run the application with uvicorn."""

import logging
import socket
from contextlib import suppress
from ipaddress import ip_address

import uvicorn

from colwordnet.errors import ColWordNetError
from colwordnet.graph.graph import Graph
from colwordnet.progress import log
from colwordnet.web.app import LOOPBACK_NAMES, create_app
from colwordnet.web.limits import Limits

SHUTDOWN_SECONDS = 1


def serve(
    graph: Graph, host: str = "127.0.0.1", port: int = 8000, *, limits: Limits | None = None, public: bool = False
) -> None:
    """Serve the graph until interrupted. Port 0 picks a free one."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise ColWordNetError(f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # connections inherit it
    address, port = listener.getsockname()[:2]
    private = ip_address(address).is_loopback and not public
    app = create_app(graph, limits or Limits(), hosts=(*LOOPBACK_NAMES, host.lower()) if private else None)
    config = uvicorn.Config(
        app, log_level="warning", access_log=False, ws="none", timeout_graceful_shutdown=SHUTDOWN_SECONDS
    )
    url = f"http://{f'[{address}]' if ':' in address else address}:{port}"
    server, errors = uvicorn.Server(config), logging.getLogger("uvicorn.error")

    def is_news(record: logging.LogRecord) -> bool:
        """Requests that Ctrl-C cuts short, and stalled readers that were dropped, are no faults."""
        return not server.should_exit and "without completing response" not in str(record.msg)

    errors.addFilter(is_news)
    try:
        with listener, suppress(KeyboardInterrupt):
            log.info("Explorer: %s/\nSPARQL:   %s/sparql\nPress Ctrl-C to stop.", url, url)
            server.run([listener])
    finally:
        errors.removeFilter(is_news)
