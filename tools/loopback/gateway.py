"""Discord's gateway: a websocket for each shard."""

import asyncio
import itertools
import time
from contextlib import suppress

import orjson
from aiohttp import WSMsgType, web

from tools.loopback import payloads
from tools.loopback.payloads import Json, Place

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _REQUEST_MEMBERS, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 6, 8, 10, 11
_UNKNOWN_ERROR = 4000  # a close code after which a client resumes
_INVALID_SESSION = 9
LOGINS_A_DAY = 1_000


class Connection:
    """Frames are queued, so that interactions sent together reach the bot together."""

    def __init__(self, socket: web.WebSocketResponse) -> None:
        self._socket = socket
        self._frames: asyncio.Queue[bytes] = asyncio.Queue()
        self._sequence = itertools.count(1)
        self._missed: list[Json] | None = None
        self.send({"op": _HELLO, "d": {"heartbeat_interval": 41_250}})

    def send(self, packet: Json) -> None:
        if self._missed is None:
            self._frames.put_nowait(orjson.dumps(packet))
        elif packet["op"] == _DISPATCH:
            self._missed.append(packet)

    def dispatch(self, event: str, data: Json) -> None:
        self.send({"op": _DISPATCH, "t": event, "s": next(self._sequence), "d": data})

    def fall_silent(self) -> None:
        """Nothing more reaches the bot, and nothing tells it so."""
        self._missed = []

    async def hang_up(self) -> None:
        await self._socket.close(code=_UNKNOWN_ERROR)

    def end_session(self) -> None:
        """The bot cannot resume, and has to log in again."""
        self.send({"op": _INVALID_SESSION, "d": False})

    def resume(self, earlier: "Connection") -> None:
        for packet in earlier._missed or ():
            self.dispatch(packet["t"], packet["d"])
        self.dispatch("RESUMED", {})

    async def write(self) -> None:
        with suppress(ConnectionError):
            while not self._socket.closed:
                await self._socket.send_frame(await self._frames.get(), WSMsgType.TEXT)


class Logins:
    """The day's allowance. Discord resets the token of a bot that uses it up."""

    def __init__(self) -> None:
        self.made = 0
        self.leave(LOGINS_A_DAY, for_seconds=86_400)

    def leave(self, remaining: int, *, for_seconds: float) -> None:
        self._remaining, self._resets_at = remaining, time.monotonic() + for_seconds

    def limit(self) -> Json:
        if time.monotonic() >= self._resets_at:
            self.leave(LOGINS_A_DAY, for_seconds=86_400)
        reset_after = round(1000 * (self._resets_at - time.monotonic()))
        return {"total": LOGINS_A_DAY, "remaining": self._remaining, "reset_after": reset_after, "max_concurrency": 1}

    def spend(self) -> None:
        self.made += 1
        self._remaining = self.limit()["remaining"] - 1


class Gateway:
    def __init__(self, logins: Logins | None = None) -> None:
        self.logins = logins or Logins()
        self.shards: dict[int, Connection] = {}  # the latest to identify as each
        self.probes = 0
        self._servers = list(range(payloads.JOINED_SERVERS))
        self._shard_count = 1

    def join_a_server(self) -> int:
        """Add the bot to a new one. They count down from -1, as those from JOINED_SERVERS up do not have the bot."""
        self._servers.append(server := min(self._servers) - 1)
        self.dispatch(Place(server), "GUILD_CREATE", payloads.guild(server))
        return server

    def dispatch(self, place: Place, event: str, data: Json) -> None:
        self.shards[place.shard(self._shard_count)].dispatch(event, data)

    async def serve(self, request: web.BaseRequest) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        connection = Connection(socket)
        writer = asyncio.create_task(connection.write())
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    self.hear(connection, frame.json(), f"ws://{request.host}/ws")
        finally:
            writer.cancel()
        return socket

    def hear(self, connection: Connection, packet: Json, url: str) -> None:
        if packet["op"] == _HEARTBEAT:
            # discord.py notes the time after sending, and takes an instant reply for a very late one.
            asyncio.get_running_loop().call_later(0.05, connection.send, {"op": _HEARTBEAT_ACK})
        elif packet["op"] == _IDENTIFY:
            self.logins.spend()
            self._welcome(connection, url, *packet["d"].get("shard", (0, 1)))
        elif packet["op"] == _RESUME and packet["d"]["session_id"] is None:  # it was cut off before READY
            connection.end_session()
        elif packet["op"] == _RESUME:
            shard = int(packet["d"]["session_id"])
            connection.resume(self.shards[shard])
            self.shards[shard] = connection
        elif packet["op"] == _REQUEST_MEMBERS:
            self.probes += 1
            chunk = {"guild_id": str(packet["d"]["guild_id"]), "nonce": packet["d"].get("nonce")}
            chunk |= {"members": [payloads.member(payloads.APP_ID)], "chunk_index": 0, "chunk_count": 1}
            connection.dispatch("GUILD_MEMBERS_CHUNK", chunk)

    def _welcome(self, connection: Connection, url: str, shard: int, shard_count: int) -> None:
        servers = [server for server in self._servers if Place(server).shard(shard_count) == shard]
        guilds = [payloads.guild(server) for server in servers]
        ready = {
            "v": 10,
            "user": payloads.user(payloads.APP_ID),
            "application": {"id": payloads.APP_ID, "flags": 0},
            "guilds": [{"id": guild["id"], "unavailable": True} for guild in guilds],
            "session_id": str(shard),
            "shard": [shard, shard_count],
            "resume_gateway_url": url,
        }
        connection.dispatch("READY", ready)
        for guild in guilds:
            connection.dispatch("GUILD_CREATE", guild)
        self.shards[shard], self._shard_count = connection, shard_count
