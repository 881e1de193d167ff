"""Makes a POST of ready bytes on aiohttp's pooled connections, with its TLS and its parser but without its session.

A session's request costs as much CPU as playing a move. This leans on `connect` and the protocol that it returns, so
tests/bot/chat/test_http_post.py checks what is assumed of them.
"""

import asyncio
from typing import NamedTuple

import aiohttp
from aiohttp.http import HttpProcessingError
from yarl import URL

SILENCE_SECONDS = 60  # for a connection to be made, or a reply to come
_TO_CONNECT = aiohttp.ClientTimeout(connect=SILENCE_SECONDS)


class Reply(NamedTuple):
    status: int
    reason: str | None
    body: bytes


class Poster:
    def __init__(self, connector: aiohttp.BaseConnector, base: URL, user_agent: str) -> None:
        self._connector, self._base = connector, base.path
        self._server = aiohttp.ClientRequest(
            "POST", base, loop=asyncio.get_running_loop()
        )  # only says where to connect
        self._headers = f"Host: {base.host_port_subcomponent}\r\nUser-Agent: {user_agent}"

    async def post(self, path: str, content_type: str, body: bytes) -> Reply:
        """Post to a path below the base, which needs no quoting. Raise a ClientError or an OSError if that fails."""
        head = (
            f"POST {self._base}{path} HTTP/1.1\r\n{self._headers}\r\n"
            f"Content-Type: {content_type}\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        connection = await self._connector.connect(self._server, [], _TO_CONNECT)
        try:
            if (protocol := connection.protocol) is None or protocol.transport is None:
                raise aiohttp.ServerDisconnectedError
            protocol.set_response_params(read_until_eof=True, read_timeout=SILENCE_SECONDS)
            protocol.transport.write(head.encode() + body)
            protocol.start_timeout()
            message, content = await protocol.read()
            while message.code < 200:  # an interim reply
                protocol.start_timeout()
                message, content = await protocol.read()
            reply = Reply(message.code, message.reason, await content.read())
            if reply.status < 300:  # a refusal can come while the body is still being sent
                connection.release()
            return reply
        except HttpProcessingError as error:
            raise aiohttp.ClientPayloadError("the reply is not HTTP") from error
        finally:
            connection.close()  # unless it has gone back to the pool
