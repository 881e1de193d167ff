"""A bot as a process of its own, connected to the stand-in."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import Self

import psutil

from tools.loopback.payloads import TOKEN
from tools.loopback.server import Loopback, until

PRODUCT = ("bot.__main__:main", "run")
EMPTY_BOT = ("tools.loopback.empty_bot:main",)

_ROOT = Path(__file__).parents[2]
_INHERITED = ("PATH", "HOME", "LD_LIBRARY_PATH")  # never the host's own token or database


class BotProcess:
    """Starts at once, in `home`. `async with` waits until it is connected, and kills it afterwards."""

    def __init__(self, discord: Loopback, home: Path, target: tuple[str, ...] = PRODUCT, /, **settings: str) -> None:
        self._discord = discord
        self._shard = int(settings.get("SHARD_IDS", 0))
        self._earlier_connection = discord.gateway.shards.get(self._shard)
        self._log = home / f"shard-{self._shard}.log"
        inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        with self._log.open("wb") as log:
            self.process = psutil.Popen(
                [sys.executable, "-m", "tools.loopback.redirect", str(discord.port), *target],
                env={**inherited, "PYTHONPATH": str(_ROOT), "DISCORD_TOKEN": TOKEN, **settings},
                cwd=home,
                stdout=log,
                stderr=subprocess.STDOUT,
            )

    @property
    def log(self) -> str:
        return self._log.read_text()

    @property
    def running(self) -> bool:
        return self.process.poll() is None

    async def __aenter__(self) -> Self:
        shards = self._discord.gateway.shards
        try:
            await until(lambda: shards.get(self._shard) is not self._earlier_connection or not self.running)
            if not self.running:
                raise RuntimeError(f"the bot did not start:\n{self.log}")
        except BaseException:
            self.kill()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        self.kill()

    def kill(self) -> None:
        if self.running:
            self.process.kill()
            self.process.wait()

    async def exit_code(self) -> int:
        await until(lambda: not self.running)
        return int(self.process.returncode)

    async def terminate(self) -> int:
        self.process.send_signal(signal.SIGTERM)
        return await self.exit_code()
