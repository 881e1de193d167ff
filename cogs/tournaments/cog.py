"""/tournament and its buttons. The hands themselves are the solo game's."""

from discord import app_commands

from bot.chat.channel_access import require_timed_edits
from bot.chat.options import TABLE_CHOICES, TABLE_HELP, chosen, in_servers_only, server_of
from bot.chat.responder import Responder
from bot.chat.router import on_press
from bot.chat.timers import Timed
from bot.client import BlackjackBot
from bot.cog import Cog, slash
from bot.play.rules_policy import CHOICES, DEFAULT
from cogs.solo.screens import picker_screen, round_screen
from cogs.solo.service import Picker
from cogs.tournaments.buttons import TournamentButton
from cogs.tournaments.messages import TournamentMessages
from cogs.tournaments.screens import manage as screens
from cogs.tournaments.screens.manage import HAND_COUNTS, LASTS, Field, TournamentControl
from cogs.tournaments.screens.standings import own_hands_screen, result_screen, standings_screen
from cogs.tournaments.service import managing, overviews, schedule
from cogs.tournaments.service.managing import DURATIONS, FEWEST_HANDS, MOST_HANDS, TournamentDraft
from cogs.tournaments.service.stack import StackStatus, message_of
from db.tournaments import Tournament, deadlines

_SECONDS = {words: seconds for seconds, words in LASTS.items()}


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
    @app_commands.choices(
        lasts=[app_commands.Choice(name=words, value=words) for words in _SECONDS], rules=TABLE_CHOICES
    )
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
        draft = TournamentDraft(
            hands=hands or usual.hands,
            seconds=_SECONDS[lasts] if lasts else usual.seconds,
            table=rules or usual.table,
            weekly=bool(weekly),
        )
        await self._open(responder, responder.interaction.id, draft)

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
        await responder.replace(
            screens.draft_screen(responder.language, TournamentDraft(hands, seconds, table), responder.interaction.id)
        )

    @on_press(TournamentButton.OPEN)
    async def open_draft(self, responder: Responder, ticket: int, hands: int, seconds: int, table: str) -> None:
        await self._open(responder, ticket, TournamentDraft(hands, seconds, table))

    async def _open(self, responder: Responder, origin: int, draft: TournamentDraft) -> None:
        await require_timed_edits(self.bot, responder)
        opened = await self.write_once(responder, managing.open_new, responder.invoker, origin, draft)
        await self._show_opened(responder, *opened)

    @on_press(TournamentButton.REMATCH)
    async def rematch(self, responder: Responder, tournament_id: int) -> None:
        await require_timed_edits(self.bot, responder)
        opened = await self.write_once(responder, managing.rematch, responder.invoker, tournament_id)
        await self._show_opened(responder, *opened)

    async def _show_opened(self, responder: Responder, tournament: Tournament, is_new: bool) -> None:
        await (self.messages.announce(responder, tournament) if is_new else self.standings(responder, tournament.id))

    @on_press(TournamentButton.ENTER)
    async def enter(self, responder: Responder, tournament_id: int) -> None:
        ticket = responder.interaction.id
        state, is_new = await self.database.write(managing.enter, responder.invoker, tournament_id, ticket)
        if is_new and isinstance(state.status, StackStatus):
            self.messages.refresh(message_of(state.status.tournament))
        await responder.show(
            picker_screen(responder.language, state)
            if isinstance(state, Picker)
            else round_screen(responder.language, state, self.bot.faces)
        )

    @on_press(TournamentButton.STANDINGS, unguarded=True)
    async def standings(self, responder: Responder, tournament_id: int) -> None:
        shown = await self.database.read(overviews.overview_for, responder.invoker, tournament_id)
        await responder.show(
            (result_screen if shown.tournament.has_result else standings_screen)(
                responder.language, shown, private=True
            )
        )

    @on_press(
        TournamentButton.MANAGE,
        unguarded=(
            TournamentControl.PANEL,
            TournamentControl.ASK_END,
            TournamentControl.ASK_CANCEL,
            TournamentControl.ASK_VOID,
        ),
    )
    async def control(self, responder: Responder, tournament_id: int, control: TournamentControl) -> None:
        whose = (responder.invoker, tournament_id)
        match control:
            case TournamentControl.PANEL | TournamentControl.BACK:
                answer = responder.show if control is TournamentControl.PANEL else responder.replace
                await answer(screens.panel_screen(responder.language, await self.database.read(managing.panel, *whose)))
            case TournamentControl.ASK_END:
                await responder.replace(
                    screens.end_question(responder.language, await self.database.read(managing.ask_end, *whose))
                )
            case TournamentControl.ASK_CANCEL | TournamentControl.ASK_VOID:
                question = screens.cancel_question if control is TournamentControl.ASK_CANCEL else screens.void_question
                await responder.replace(question(responder.language, await self.database.read(managing.panel, *whose)))
            case TournamentControl.VOID:
                self.messages.follow_up(await self.database.write(managing.void, *whose))
                await responder.replace(screens.voided(responder.language))
            case TournamentControl.END:
                self.messages.follow_up(await self.database.write(managing.end_early, *whose))
                await responder.replace(screens.ended(responder.language))
            case TournamentControl.CANCEL:
                self.messages.follow_up(await self.database.write(managing.cancel, *whose))
                await responder.replace(screens.cancelled(responder.language))
            case TournamentControl.REPEAT | TournamentControl.ONCE:
                panel = await self.database.write(managing.set_weekly, *whose, control is TournamentControl.REPEAT)
                self.messages.refresh(message_of(panel.tournament))
                await responder.replace(screens.panel_screen(responder.language, panel))

    @on_press(TournamentButton.OWN_HANDS, unguarded=True)
    async def own_hands(self, responder: Responder, tournament_id: int) -> None:
        own = await self.database.read(overviews.own_hands, tournament_id, responder.player_id)
        await responder.show(own_hands_screen(responder.language, own))


setup = TournamentsCog.setup
