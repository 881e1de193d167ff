"""Runs a bot that is pointed at the stand-in: python -m tools.loopback.redirect PORT MODULE:FUNCTION [ARG...]"""

import pkgutil
import sys
import threading
from contextlib import suppress
from pathlib import Path

import discord.gateway
import discord.http
import yarl

_start_thread = threading.Thread.start


def _start_named(self: threading.Thread) -> None:
    """Tells Linux the thread's name, as Python does from 3.14, so that its CPU time can be told apart."""
    _start_thread(self)
    with suppress(OSError):
        Path(f"/proc/self/task/{self.native_id}/comm").write_text(self.name)


if __name__ == "__main__":
    port, target = sys.argv[1:3]
    del sys.argv[1:3]
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/ws")
    threading.Thread.start = _start_named  # type: ignore[method-assign]
    pkgutil.resolve_name(target)()
