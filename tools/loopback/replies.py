"""What the stand-in's REST API sends back."""

from typing import Any, NamedTuple

import orjson
from aiohttp import web


class Fault(NamedTuple):
    status: int
    code: int = 0
    takes_effect: bool = False  # the request is carried out, and only its reply is lost
    message: str = "Refused"


class Refused(Exception):
    def __init__(self, status: int, code: int = 0, message: str = "Refused") -> None:
        self.fault = Fault(status, code, message=message)


def reply(data: Any, status: int = 200) -> web.Response:
    # discord.py compares the content type exactly, and takes a 429 with no Via header for a ban.
    return web.Response(body=orjson.dumps(data), status=status, content_type="application/json", headers={"Via": "1.1"})


def error(fault: Fault) -> web.Response:
    return reply({"code": fault.code, "message": fault.message, "retry_after": 0.2, "global": False}, fault.status)
