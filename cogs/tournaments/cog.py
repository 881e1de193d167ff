"""/tournament and its buttons. The hands themselves are the solo game's."""

from typing import Any

from discord import app_commands

from bot.chat.channel_access import require_timed_edits
from bot.chat.options import TABLE_CHOICES, TABLE_HELP, chosen, in_servers_only, server_of
from bot.chat.timers import Timed
from bot.client import BlackjackBot
from bot.cog import Cog, Responder, on_press, slash
from bot.play.rules_policy import CHOICES, DEFAULT
from cogs.solo.showing import show_solo
from cogs.tournaments.buttons import TournamentButton
from cogs.tournaments.messages import TournamentMessages
from cogs.tournaments.screens import manage as screens
from cogs.tournaments.screens.manage import HAND_COUNTS, Field, TournamentControl
from cogs.tournaments.screens.standings import own_hands_screen, result_screen, standings_screen
from cogs.tournaments.service import managing, overviews, schedule
from cogs.tournaments.service.managing import DURATIONS, FEWEST_HANDS, MOST_HANDS, TournamentDraft
from cogs.tournaments.service.rules import has_result
from cogs.tournaments.service.stack import StackStatus, message_of
from db.database import Work
from db.tournaments import Tournament, deadlines

_SECONDS = dict(zip(("10 minutes", "an hour", "a day", "a week"), DURATIONS, strict=True))
_LASTS_CHOICES = [app_commands.Choice(name=words, value=words) for words in _SECONDS]
_ASKS_ABOUT = {
    TournamentControl.ASK_END: TournamentControl.END,
    TournamentControl.ASK_CANCEL: TournamentControl.CANCEL,
    TournamentControl.ASK_VOID: TournamentControl.VOID,
}
_ACTIONS = {
    TournamentControl.END: managing.end_early,
    TournamentControl.CANCEL: managing.cancel,
    TournamentControl.VOID: managing.void,
}


class TournamentsCog(Cog):
    def __init__(self, bot: BlackjackBot) -> None:
        super().__init__(bot)
        self.messages = TournamentMessages(bot, self.tasks)
        self.timers = [Timed("tournament", deadlines, schedule.expire, schedule.resume, self.messages.follow_up)]

    @slash("List this server's tournaments, or give any option to open one in this channel")
    @app_commands.describe(
        hands=f"How many hands each player gets (by default {TournamentDraft().hands})",
        lasts="How long players have (by default an hour)",
        rules=TABLE_HELP,
        weekly="Repeat it every week (for managers)",
    )
    @app_commands.choices(lasts=_LASTS_CHOICES, rules=TABLE_CHOICES)
    @in_servers_only
    async def tournament(
        self,
        responder: Responder,
        hands: app_commands.Range[int, FEWEST_HANDS, MOST_HANDS] | None = None,
        lasts: str | None = None,
        rules: str | None = None,
        weekly: bool | None = None,
    ) -> None:
        if all(option is None for option in (hands, lasts, rules, weekly)):
            server_of(responder.interaction)
            listing = await self.database.read(overviews.listing, responder.invoker)
            await responder.show(screens.listing_screen(responder.language, listing))
            return
        responder.likely_private = False
        await responder.require_in_time()
        usual = TournamentDraft()
        seconds = _SECONDS[lasts] if lasts else usual.seconds
        draft = TournamentDraft(hands or usual.hands, seconds, rules or usual.table, bool(weekly))
        await self._open(responder, managing.open_new, responder.interaction.id, draft)

    @on_press(TournamentButton.DRAFT, unguarded=True)
    async def draft(self, responder: Responder, field: Field, hands: int, seconds: int, table: str) -> None:
        server_of(responder.interaction)
        match field:
            case Field.NONE:
                await self.database.read(managing.require_may_open, responder.invoker)
            case Field.HANDS:
                hands = chosen(responder, {str(count): count for count in HAND_COUNTS})
            case Field.LASTS:
                seconds = chosen(responder, {str(each): each for each in DURATIONS})
            case Field.RULES:
                table = chosen(responder, {name: name for name in (DEFAULT, *CHOICES)})
        draft = TournamentDraft(hands, seconds, table)
        await responder.replace(screens.draft_screen(responder.language, draft, responder.interaction.id))

    @on_press(TournamentButton.OPEN)
    async def open_draft(self, responder: Responder, ticket: int, hands: int, seconds: int, table: str) -> None:
        await self._open(responder, managing.open_new, ticket, TournamentDraft(hands, seconds, table))

    @on_press(TournamentButton.REMATCH)
    async def rematch(self, responder: Responder, tournament_id: int) -> None:
        await self._open(responder, managing.rematch, tournament_id)

    async def _open(self, responder: Responder, work: Work[..., tuple[Tournament, bool]], *args: Any) -> None:
        """Open a tournament and post it. If the same request has opened one already, show its standings."""
        await require_timed_edits(self.bot, responder)
        tournament, is_new = await self.write_once(responder, work, responder.invoker, *args)
        await (self.messages.announce(responder, tournament) if is_new else self.standings(responder, tournament.id))

    @on_press(TournamentButton.ENTER)
    async def enter(self, responder: Responder, tournament_id: int) -> None:
        ticket = responder.interaction.id
        state, is_new = await self.database.write(managing.enter, responder.invoker, tournament_id, ticket)
        if is_new and isinstance(state.status, StackStatus):
            self.messages.refresh(message_of(state.status.tournament))
        await show_solo(self.bot, responder, state)

    @on_press(TournamentButton.STANDINGS, unguarded=True)
    async def standings(self, responder: Responder, tournament_id: int) -> None:
        shown = await self.database.read(overviews.overview_for, responder.invoker, tournament_id)
        draw = result_screen if has_result(shown.tournament) else standings_screen
        await responder.show(draw(responder.language, shown, private=True))

    @on_press(TournamentButton.MANAGE, unguarded=(TournamentControl.PANEL, *_ASKS_ABOUT))
    async def control(self, responder: Responder, tournament_id: int, control: TournamentControl) -> None:
        say, whose = responder.language, (responder.invoker, tournament_id)
        if control in _ASKS_ABOUT:
            read = managing.ask_end if control is TournamentControl.ASK_END else managing.panel
            screen = screens.question_screen(say, await self.database.read(read, *whose), _ASKS_ABOUT[control])
        elif control in _ACTIONS:
            self.messages.follow_up(await self.database.write(_ACTIONS[control], *whose))
            screen = screens.done_screen(say, control)
        elif control in (TournamentControl.REPEAT, TournamentControl.ONCE):
            panel = await self.database.write(managing.set_weekly, *whose, control is TournamentControl.REPEAT)
            self.messages.refresh(message_of(panel.tournament))
            screen = screens.panel_screen(say, panel)
        else:
            screen = screens.panel_screen(say, await self.database.read(managing.panel, *whose))
        await (responder.show if control is TournamentControl.PANEL else responder.replace)(screen)

    @on_press(TournamentButton.OWN_HANDS, unguarded=True)
    async def own_hands(self, responder: Responder, tournament_id: int) -> None:
        own = await self.database.read(overviews.own_hands, tournament_id, responder.player_id)
        await responder.show(own_hands_screen(responder.language, own))


setup = TournamentsCog.setup
