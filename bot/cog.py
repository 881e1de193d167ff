"""The base class of every feature's cog, and the decorators for its slash commands and buttons."""

from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from functools import wraps
from typing import Any, ClassVar, TypeVar

from discord.app_commands import Command, Group, command
from discord.ext import commands
from discord.utils import MISSING

from bot.background import Tasks, repeat
from bot.chat.responder import Responder as Responder
from bot.chat.router import ErrorScreen
from bot.chat.timers import Timed
from bot.client import BlackjackBot
from bot.play.once import once
from bot.ui.components import Action
from db.database import T, Work

Method = TypeVar("Method", bound=Callable[..., Awaitable[None]])


class Cog(commands.Cog):
    """On loading, it hands the client its button handlers, its error screens and its timers."""

    error_screens: ClassVar[Mapping[type[Exception], ErrorScreen]] = {}  # for refusals that need more than a sentence
    timers: Sequence[Timed[Any]] = ()

    def __init__(self, bot: BlackjackBot) -> None:
        self.bot = bot
        self.database = bot.database
        self.tasks = Tasks()  # cancelled when the cog unloads or the bot stops

    @classmethod
    async def setup(cls, bot: BlackjackBot) -> None:
        """Add the cog to the bot. Its module offers this as `setup`, which is what discord.py looks for."""
        await bot.add_cog(cls(bot))

    async def cog_load(self) -> None:
        self.bot.router.add_handlers(self, self.error_screens)
        self.bot.timers.kinds[self.qualified_name] = self.timers

    async def cog_unload(self) -> None:
        """Stop its timers and tasks. Its buttons are still answered, until a reloaded cog takes them over."""
        self.bot.timers.kinds.pop(self.qualified_name, None)
        self.tasks.cancel()

    def repeat(self, name: str, seconds: float, job: Callable[[], Awaitable[object]]) -> None:
        """Run a job in the background, now and then again after each pause of so many seconds."""
        self.tasks.start(repeat(name, seconds, job))

    async def write_once(self, responder: Responder, work: Work[..., T], *args: Any) -> T:
        """Run a transaction at most once for this interaction, even if Discord delivers it twice.

        Use it for work that moves chips or opens something, unless a step or ticket in the button stops a repeat.
        """
        return await self.database.write(once, responder.player_id, responder.interaction.id, work, *args)


def slash(
    description: str, *, name: str = MISSING, group: Group | None = None, public: bool = False, writes: bool = False
) -> Callable[[Callable[..., Awaitable[None]]], Command[Any, ..., None]]:
    """Make a cog's method a slash command. It gets a `Responder`, and whatever it raises is answered.

    Say `public` if others usually see its answer, in case it has to be deferred before that is known. Say `writes` if
    it changes anything, so that it is refused when it arrives too late to be answered.
    """

    def make(method: Callable[..., Awaitable[None]]) -> Command[Any, ..., None]:
        @wraps(method)
        async def callback(cog: Cog, interaction: Any, **options: Any) -> None:
            async def work(responder: Responder) -> None:
                if writes:
                    await responder.require_in_time()
                await method(cog, responder, **options)

            await cog.bot.router.answer(interaction, f"/{interaction.command.qualified_name}", work, public=public)

        return (group.command if group else command)(name=name, description=description)(callback)

    return make


def on_press(
    action: Action, *, unguarded: bool | Collection[object] = False, identifying: int | None = None
) -> Callable[[Method], Method]:
    """Make a cog's method the handler of a button, menu or form. Its annotations say how to parse the rest of the id.

    A button is guarded against double taps, unless it only chooses chips or shows something. For those, `unguarded` is
    True, or else the argument values for which it is so. Menus and forms are never guarded. If a button's id changes
    while it looks the same to the player, `identifying` says how many of its first arguments stay the same.
    """

    def mark(method: Method) -> Method:
        vars(method).update(action=action, unguarded=unguarded, identifying=identifying)
        return method

    return mark
