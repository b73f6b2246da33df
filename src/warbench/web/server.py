"""Runs the app on the loopback address."""

from __future__ import annotations

import os
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import uvicorn

from warbench.errors import BadInput
from warbench.web.app import create_app

USUAL_PORTS = range(8640, 8660)


def run(home: Path, files: Sequence[Path], port: int | None, ready: Callable[[str], None]) -> None:
    app = create_app(home, files)
    with _listen(port) as listener, suppress(KeyboardInterrupt):
        config = uvicorn.Config(
            app, log_level="warning", ws="none", proxy_headers=False, timeout_graceful_shutdown=3
        )
        ready(f"http://127.0.0.1:{listener.getsockname()[1]}/")
        uvicorn.Server(config).run([listener])


def _listen(port: int | None) -> socket.socket:
    if port is not None and not 0 <= port <= 65535:
        raise BadInput("A port is a number from 0 to 65535.")
    for number in [*USUAL_PORTS, 0] if port is None else [port]:
        # Naming the protocol makes asyncio send small answers at once, and not after 40 ms.
        listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        if os.name != "nt":  # There it would let two servers share a port.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            listener.bind(("127.0.0.1", number))
            listener.listen()
        except OSError as error:
            listener.close()
            cause = f"Port {number} cannot be used: {error.strerror}."
        else:
            return listener
    raise BadInput(cause, fix="Leave the port out, and a free one is found.")
