"""Prometheus counters, and the optional server for /metrics and /healthz."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from prometheus_client import Counter, Histogram

INTERACTIONS = Counter("blackjack_interactions", "Commands and presses answered", ["name", "outcome"])
SECONDS = Histogram("blackjack_interaction_seconds", "From receiving an interaction to having answered it")
DEFERRED = Counter("blackjack_deferred", "Interactions acknowledged first and answered later")
DISCORD_ERRORS = Counter("blackjack_discord_errors", "Replies and edits that Discord refused")
PICTURES_LEFT_OUT = Counter("blackjack_pictures_left_out", "Answers that went without their picture", ["reason"])


@asynccontextmanager
async def serve(host: str, port: int, health_problem: Callable[[], Awaitable[str | None]]) -> AsyncIterator[None]:
    """Serve /metrics and /healthz for as long as the context lasts."""
    # Imported here so that a bot with no metrics port does not carry a web server.
    from aiohttp import web
    from prometheus_client.aiohttp import make_aiohttp_handler

    async def health(_: web.Request) -> web.Response:
        problem = await health_problem()
        return web.Response(text=f"{problem or 'ok'}\n", status=503 if problem else 200)

    app = web.Application()
    app.add_routes([web.get("/healthz", health), web.get("/metrics", make_aiohttp_handler())])
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        await web.TCPSite(runner, host, port).start()
        yield
    finally:
        await runner.cleanup()
