"""Which of Discord's replies the sender tries again after, and for how long."""

from types import SimpleNamespace

import discord
import pytest

from bot.chat.http_post import Reply
from bot.chat.sender import Callback, Kind, Sender

DONE, BAD_GATEWAY = Reply(204, "No Content", b""), Reply(502, "Bad Gateway", b"<html>\xff")
LIMITED = Reply(429, "Too Many Requests", b'{"message": "Rate limited", "retry_after": 0.25}')
BANNED = Reply(429, "Too Many Requests", b"error code: 1015")
ACKNOWLEDGED = Reply(400, "Bad Request", b'{"code": 40060, "message": "Acknowledged already"}')


@pytest.mark.parametrize(
    ("replies", "pauses", "error"),
    [
        ([DONE], [], None),
        ([BAD_GATEWAY, LIMITED, DONE], [1, 0.25], None),
        ([BAD_GATEWAY] * 5, [1, 3, 5, 7], (502, 0)),
        ([LIMITED] * 5, [0.25] * 4, (429, 0)),
        ([BANNED], [], (429, 0)),
        ([BAD_GATEWAY, ACKNOWLEDGED], [1], (400, 40060)),
    ],
)
async def test_retries(monkeypatch, replies, pauses, error):
    coming, slept, raised = list(replies), [], None

    async def post(*_):
        return coming.pop(0)

    async def sleep(seconds):
        slept.append(seconds)

    monkeypatch.setattr(Sender, "post", post)
    monkeypatch.setattr("bot.chat.sender.asyncio", SimpleNamespace(sleep=sleep))
    try:
        await Sender(None).send(SimpleNamespace(id=1, token="secret"), Callback(Kind.NOTHING, {}))
    except discord.HTTPException as refusal:
        raised = refusal.status, refusal.code
        assert "secret" not in str(refusal)
    assert (coming, slept, raised) == ([], pauses, error)
