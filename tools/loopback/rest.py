"""Discord's REST API: what it stores, what it refuses, and the faults that a test asks of it."""

import asyncio
from collections import Counter, defaultdict, deque
from collections.abc import Callable
from typing import Any, NamedTuple

import orjson
from aiohttp import BodyPartReader, web
from cachetools import LRUCache

from tools.loopback import payloads
from tools.loopback.exchange import ACKNOWLEDGE_WITHIN, Exchange
from tools.loopback.message import EPHEMERAL, Message
from tools.loopback.payloads import Json, Place

UNKNOWN_MESSAGE, UNKNOWN_WEBHOOK, TOO_LATE, ACKNOWLEDGED, NO_ACCESS = 10008, 10015, 10062, 40060, 50001
_NEW_MESSAGE, _THINKING, _UPDATE = 4, 5, 7
_KEPT = 5_000  # messages and interactions, so that a long run stays small


class Fault(NamedTuple):
    status: int
    code: int = 0
    takes_effect: bool = False  # the request is carried out, and only its reply is lost


class _Refused(Exception):
    def __init__(self, status: int, code: int = 0) -> None:
        self.fault = Fault(status, code)


def _reply(data: Any, status: int = 200) -> web.Response:
    # discord.py compares the content type exactly, and takes a 429 with no Via header for a ban.
    return web.Response(body=orjson.dumps(data), status=status, content_type="application/json", headers={"Via": "1.1"})


def _error(fault: Fault) -> web.Response:
    return _reply({"code": fault.code, "message": "Refused", "retry_after": 0.2, "global": False}, fault.status)


async def _body(request: web.BaseRequest) -> Any:
    if not request.content_type.startswith("multipart"):
        return orjson.loads(await request.read() or b"{}")
    body = {}
    async for part in await request.multipart():
        if isinstance(part, BodyPartReader) and part.name == "payload_json":
            body = orjson.loads(await part.read())
    return body


class Rest:
    """A route is named by its method and kind, such as "POST interactions", "PATCH channels" or "PUT commands"."""

    def __init__(self) -> None:
        self.commands: dict[str, Json] = {}
        self.emojis: list[Json] = []
        self.messages = LRUCache[str, Message](_KEPT)  # each as it stands now
        self.exchanges = LRUCache[str, Exchange](_KEPT)  # by token
        self.calls: Counter[str] = Counter()  # by route
        self.faults: defaultdict[str, deque[Fault]] = defaultdict(deque)  # by route, one for each coming request
        self.delay: Callable[[], float] | None = None  # how long each request takes to arrive
        self.watchers: list[Callable[[Message, Exchange | None], object]] = []  # told of everything shown

    async def serve(self, request: web.BaseRequest) -> web.Response:
        path = request.path.split("/")[2:]
        route = f"{request.method} {path[-1] if path[0] == 'applications' else path[0]}"
        try:
            body = await _body(request)
        except ConnectionError:  # the bot was killed part way through
            return _error(Fault(400))
        self.calls[route] += 1
        if self.delay:
            await asyncio.sleep(self.delay())
        fault = self.faults[route].popleft() if self.faults[route] else None
        if fault and not fault.takes_effect:
            return _error(fault)
        try:
            result = self._perform(request, path, body)
        except _Refused as refused:
            return _error(refused.fault)
        return _error(fault) if fault else _reply(result)

    def _perform(self, request: web.BaseRequest, path: list[str], body: Any) -> Any:
        if path[0] not in ("interactions", "webhooks") and request.headers["Authorization"] != f"Bot {payloads.TOKEN}":
            raise _Refused(401)
        match request.method, *path:
            case "POST", "interactions", interaction_id, token, "callback":
                return self._callback(interaction_id, self.exchanges[token], body)
            case method, "webhooks", _, token, *_:
                return self._webhook(method, self.exchanges[token], body)
            case method, "channels", channel_id, "messages", *message_id:
                return self._channel(method, Place.of_channel(int(channel_id)), "".join(message_id), body)
            case method, "applications", _, "commands":
                if method == "PUT":
                    self._register(body)
                return list(self.commands.values())
            case "GET", "applications", _, "emojis":
                return {"items": self.emojis}
            case "POST", "applications", _, "emojis":
                self.emojis.append({"id": payloads.snowflake(), "name": body["name"], "available": True})
                return self.emojis[-1]
            case "GET", "gateway", "bot":
                limit = {"total": 1000, "remaining": 1000, "reset_after": 1, "max_concurrency": 1}
                return {"url": f"ws://{request.host}/ws", "shards": 1, "session_start_limit": limit}
            case "GET", "oauth2", "applications", "@me":
                return payloads.application()
            case "GET", "users", "@me":
                return payloads.user(payloads.APP_ID)
        raise _Refused(404)

    def _register(self, commands: list[Json]) -> None:
        given = {"application_id": payloads.APP_ID, "version": "1"}
        self.commands = {command["name"]: {**command, **given, "id": payloads.snowflake()} for command in commands}

    def _callback(self, interaction_id: str, exchange: Exchange, body: Json) -> Json:
        if exchange.acknowledged_after is not None:
            raise _Refused(400, ACKNOWLEDGED)
        if exchange.age > ACKNOWLEDGE_WITHIN:
            raise _Refused(404, TOO_LATE)
        exchange.acknowledged_after = exchange.age
        kind, data = body["type"], body.get("data", {})
        about: Json = {"id": interaction_id, "type": 3}
        if kind in (_NEW_MESSAGE, _THINKING):
            exchange.original_id = self._create(exchange.place, data).id
        if kind not in (_NEW_MESSAGE, _UPDATE):
            return {"interaction": about}
        message = self._show(self._find(exchange.original_id), data, exchange)
        about |= {"response_message_id": message.id, "response_message_ephemeral": message.private}
        return {"interaction": about, "resource": {"type": kind, "message": message.payload}}

    def _webhook(self, method: str, exchange: Exchange, body: Json) -> Json:
        if exchange.acknowledged_after is None:
            raise _Refused(404, UNKNOWN_WEBHOOK)
        message = self._create(exchange.place, body) if method == "POST" else self._find(exchange.original_id)
        return (self.messages.pop(message.id) if method == "DELETE" else self._show(message, body, exchange)).payload

    def _channel(self, method: str, place: Place, message_id: str, body: Json) -> Json:
        if not place.joined:
            raise _Refused(403, NO_ACCESS)
        message = self._create(place, body) if method == "POST" else self._find(message_id)
        if message.private:
            raise _Refused(404, UNKNOWN_MESSAGE)
        return (self.messages.pop(message.id) if method == "DELETE" else self._show(message, body, None)).payload

    def _find(self, message_id: str | None) -> Message:
        if (message := self.messages.get(message_id or "")) is None:
            raise _Refused(404, UNKNOWN_MESSAGE)
        return message

    def _create(self, place: Place, body: Json) -> Message:
        message = Message(payloads.blank_message(place) | {"flags": body.get("flags", 0)})
        self.messages[message.id] = message
        return message

    def _show(self, old: Message, body: Json, exchange: Exchange | None) -> Message:
        flags = old.payload["flags"] | body.get("flags", 0) & ~EPHEMERAL  # who can see a message never changes
        message = self.messages[old.id] = Message(old.payload | {"components": body["components"], "flags": flags})
        for watcher in self.watchers:
            watcher(message, exchange)
        if exchange:
            exchange.answer(message)
        return message
