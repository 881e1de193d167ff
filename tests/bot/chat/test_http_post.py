"""What the sender assumes of aiohttp's connections, against a server that sends whatever bytes it is told to."""

import asyncio
import re
import ssl
import subprocess
from contextlib import asynccontextmanager, suppress
from types import SimpleNamespace

import aiohttp
import pytest
from yarl import URL

from bot.chat.http_post import Poster, Reply
from bot.chat.sending import SEND_ERRORS
from tools.loopback.server import until

DONE = b"HTTP/1.1 204 No Content\r\nSet-Cookie: a=b\r\n\r\n"
HANG_UP, SILENCE = b"", None


@asynccontextmanager
async def serving(*replies, tls=None, trust=True):
    """Each reply is a list of parts. It notes each request with the number of the connection that brought it."""
    coming, writers, requests = list(replies), [], []

    async def serve(reader, writer):
        writers.append(writer)
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            while head := await reader.readuntil(b"\r\n\r\n"):
                body = await reader.readexactly(int(re.search(rb"Length: (\d+)", head)[1]))
                requests.append((writers.index(writer), head + body))
                for part in coming.pop(0):
                    if part == HANG_UP:
                        return writer.close()
                    writer.write(part or b"")
                    await asyncio.sleep(0.01)
        return writer.close()

    server = await asyncio.start_server(serve, "127.0.0.1", ssl=tls)
    async with server, aiohttp.TCPConnector(ssl=trust) as connector:
        port = server.sockets[0].getsockname()[1]
        poster = Poster(connector, URL(f"{'https' if tls else 'http'}://127.0.0.1:{port}/api/v10"), "agent")
        yield SimpleNamespace(
            post=lambda body=b"{}": poster.post("/path?a=1", "text/plain", body), requests=requests, port=port
        )


async def test_requests_are_whole_and_share_a_connection():
    large = bytes(range(256)) * 4_000
    async with serving([DONE], [DONE]) as server:
        assert [await server.post(), await server.post(large)] == [Reply(204, "No Content", b"")] * 2
    head = f"POST /api/v10/path?a=1 HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\nUser-Agent: agent\r\n"
    head += "Content-Type: text/plain\r\nContent-Length: {}\r\n\r\n"
    assert server.requests == [(0, head.format(len(body)).encode() + body) for body in (b"{}", large)]


@pytest.mark.parametrize(
    ("parts", "status", "reused"),
    [
        ([b"HTTP/1.1 200 OK\r\nContent-Le", b"ngth: 4\r\n\r\nab", b"cd"], 200, True),
        ([b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nab\r\n", b"2\r\ncd\r\n0\r\n\r\n"], 200, True),
        ([b"HTTP/1.1 103 Early Hints\r\n\r\n", b"HTTP/1.1 200 OK\r\nContent-Length: 4\r\n\r\nabcd"], 200, True),
        ([b"HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: 4\r\n\r\nabcd"], 200, False),
        ([b"HTTP/1.1 502 Bad Gateway\r\n\r\nab", b"cd", HANG_UP], 502, False),
        ([b"HTTP/1.1 413 Too Large\r\nContent-Length: 4\r\n\r\nabcd"], 413, False),
    ],
)
async def test_each_way_to_frame_a_reply(parts, status, reused):
    async with serving(parts, [DONE]) as server:
        reply = await server.post()
        assert (reply.status, reply.body, (await server.post()).status) == (status, b"abcd", 204)
    assert server.requests[1][0] == (0 if reused else 1)


@pytest.mark.parametrize(
    "parts",
    [[HANG_UP], [b"hello\r\n\r\n"], [b"HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nab", HANG_UP], [SILENCE]],
    ids=["no reply", "not HTTP", "cut short", "silence"],
)
async def test_a_failure_is_a_send_error_and_the_next_request_works(parts, monkeypatch):
    async with serving(parts, [DONE]) as server:
        with monkeypatch.context() as patch, pytest.raises(SEND_ERRORS):
            patch.setattr("bot.chat.http_post.SILENCE_SECONDS", 0.2)
            await server.post()
        assert (await server.post()).status == 204


async def test_an_abandoned_request_never_leaves_its_reply_to_the_next():
    async with serving([SILENCE], [DONE]) as server:
        abandoned = asyncio.create_task(server.post())
        await until(lambda: server.requests)
        abandoned.cancel()
        await asyncio.wait([abandoned])
        assert (await server.post()).status == 204
    assert [connection for connection, _ in server.requests] == [0, 1]


async def test_the_servers_certificate_is_verified(tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    await asyncio.to_thread(subprocess.run, [*command.split(), "-keyout", key, "-out", certificate], check=True)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(certificate, key)
    async with serving([DONE], tls=tls) as server:
        with pytest.raises(aiohttp.ClientConnectorCertificateError):
            await server.post()
        assert server.requests == []
    async with serving([DONE], [DONE], tls=tls, trust=ssl.create_default_context(cafile=certificate)) as server:
        assert [(await server.post()).status for _ in range(2)] == [204, 204]
    assert [connection for connection, _ in server.requests] == [0, 0]
