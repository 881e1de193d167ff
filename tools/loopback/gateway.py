"""Discord's gateway: a websocket for each shard."""

import asyncio
import itertools
from contextlib import suppress

import orjson
from aiohttp import WSMsgType, web

from tools.loopback import payloads
from tools.loopback.payloads import Json, Place

_DISPATCH, _HEARTBEAT, _IDENTIFY, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 10, 11


class Connection:
    """Frames are queued, so that interactions sent together reach the bot together."""

    def __init__(self) -> None:
        self._frames: asyncio.Queue[bytes] = asyncio.Queue()
        self._sequence = itertools.count(1)

    def send(self, packet: Json) -> None:
        self._frames.put_nowait(orjson.dumps(packet))

    def dispatch(self, event: str, data: Json) -> None:
        self.send({"op": _DISPATCH, "t": event, "s": next(self._sequence), "d": data})

    async def write_to(self, socket: web.WebSocketResponse) -> None:
        with suppress(ConnectionError):
            while not socket.closed:
                await socket.send_frame(await self._frames.get(), WSMsgType.TEXT)


class Gateway:
    def __init__(self) -> None:
        self.shards: dict[int, Connection] = {}  # the latest to identify as each
        self._shard_count = 1

    def dispatch(self, place: Place, event: str, data: Json) -> None:
        self.shards[place.shard(self._shard_count)].dispatch(event, data)

    async def serve(self, request: web.BaseRequest) -> web.WebSocketResponse:
        socket, connection = web.WebSocketResponse(compress=False), Connection()
        await socket.prepare(request)
        connection.send({"op": _HELLO, "d": {"heartbeat_interval": 41_250}})
        writer = asyncio.create_task(connection.write_to(socket))
        try:
            async for frame in socket:
                packet = frame.json() if frame.type is WSMsgType.TEXT else {}
                if packet.get("op") == _HEARTBEAT:
                    # discord.py notes the time after sending, and takes an instant reply for a very late one.
                    asyncio.get_running_loop().call_later(0.05, connection.send, {"op": _HEARTBEAT_ACK})
                elif packet.get("op") == _IDENTIFY:
                    self._welcome(connection, f"ws://{request.host}/ws", *packet["d"].get("shard", (0, 1)))
        finally:
            writer.cancel()
        return socket

    def _welcome(self, connection: Connection, url: str, shard: int, shard_count: int) -> None:
        servers = [server for server in range(payloads.JOINED_SERVERS) if Place(server).shard(shard_count) == shard]
        guilds = [payloads.guild(server) for server in servers]
        ready = {
            "v": 10,
            "user": payloads.user(payloads.APP_ID),
            "application": {"id": payloads.APP_ID, "flags": 0},
            "guilds": [{"id": guild["id"], "unavailable": True} for guild in guilds],
            "session_id": "session",
            "shard": [shard, shard_count],
            "resume_gateway_url": url,
        }
        connection.dispatch("READY", ready)
        for guild in guilds:
            connection.dispatch("GUILD_CREATE", guild)
        self.shards[shard], self._shard_count = connection, shard_count
