"""/tournament and its buttons. The hands themselves are the solo game's."""

import discord
from discord import app_commands

from bot.chat.channel_access import require_timed_edits
from bot.chat.responder import Exchange
from bot.chat.router import on_press
from bot.client import BlackjackBot
from bot.cog import TABLE_CHOICES, TABLE_HELP, Cog, chosen, in_servers_only, server_of
from bot.play.rules_policy import CHOICES, DEFAULT
from bot.ui.components import Action
from cogs.solo.screens import picker_screen, round_screen
from cogs.solo.service import Picker
from cogs.tournaments.screens import manage as screens
from cogs.tournaments.screens.manage import HAND_COUNTS, LASTS, Control, Field
from cogs.tournaments.screens.standings import own_hands_screen, result_screen, standings_screen
from cogs.tournaments.service import managing, overviews
from cogs.tournaments.service.managing import DURATIONS, FEWEST_HANDS, MOST_HANDS, Draft
from db.tournaments import Tournament

_SECONDS = {words: seconds for seconds, words in LASTS.items()}


class Tournaments(Cog):
    @app_commands.command(description="List this server's tournaments, or give any option to open one in this channel")
    @app_commands.describe(
        hands=f"How many hands each player gets (by default {Draft().hands})",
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
        interaction: discord.Interaction,
        hands: app_commands.Range[int, FEWEST_HANDS, MOST_HANDS] | None = None,
        lasts: str | None = None,
        rules: str | None = None,
        weekly: bool | None = None,
    ) -> None:
        opens = any(option is not None for option in (hands, lasts, rules, weekly))
        async with self.answering(interaction, public=opens) as exchange:
            if not opens:
                server_of(interaction)
                listing = await self.database.read(overviews.listing, exchange.visitor)
                await exchange.show(screens.listing_screen(exchange.language, listing))
                return
            await exchange.require_in_time()
            usual = Draft()
            draft = Draft(
                hands=hands or usual.hands,
                seconds=_SECONDS[lasts] if lasts else usual.seconds,
                table=rules or usual.table,
                weekly=bool(weekly),
            )
            await self._open(exchange, interaction.id, draft)

    @on_press(Action.DRAFT_TOURNAMENT, unguarded=True)
    async def draft(self, exchange: Exchange, field: Field, hands: int, seconds: int, table: str) -> None:
        server_of(exchange.interaction)
        match field:
            case Field.NONE:
                await self.database.read(managing.require_may_open, exchange.visitor)
            case Field.HANDS:
                hands = chosen(exchange, {str(count): count for count in HAND_COUNTS})
            case Field.LASTS:
                seconds = chosen(exchange, {str(each): each for each in DURATIONS})
            case Field.RULES:
                table = chosen(exchange, {name: name for name in (DEFAULT, *CHOICES)})
        await exchange.replace(
            screens.draft_screen(exchange.language, Draft(hands, seconds, table), exchange.interaction.id)
        )

    @on_press(Action.OPEN_TOURNAMENT)
    async def open_draft(self, exchange: Exchange, ticket: int, hands: int, seconds: int, table: str) -> None:
        await self._open(exchange, ticket, Draft(hands, seconds, table))

    async def _open(self, exchange: Exchange, origin: int, draft: Draft) -> None:
        await require_timed_edits(self.bot, exchange)
        opened = await self.write_once(exchange, managing.open_new, exchange.visitor, origin, draft)
        await self._show_opened(exchange, *opened)

    @on_press(Action.REMATCH)
    async def rematch(self, exchange: Exchange, tournament_id: int) -> None:
        await require_timed_edits(self.bot, exchange)
        opened = await self.write_once(exchange, managing.rematch, exchange.visitor, tournament_id)
        await self._show_opened(exchange, *opened)

    async def _show_opened(self, exchange: Exchange, tournament: Tournament, is_new: bool) -> None:
        await (self.bot.tournaments.post if is_new else self.standings)(exchange, tournament.id)

    @on_press(Action.ENTER)
    async def enter(self, exchange: Exchange, tournament_id: int) -> None:
        ticket = exchange.interaction.id
        state, is_new = await self.database.write(managing.enter, exchange.visitor, tournament_id, ticket)
        if is_new and state.progress:
            self.bot.tournaments.refresh(state.progress.tournament)
        await exchange.show(
            picker_screen(exchange.language, state)
            if isinstance(state, Picker)
            else round_screen(exchange.language, state, self.bot.faces)
        )

    @on_press(Action.STANDINGS, unguarded=True)
    async def standings(self, exchange: Exchange, tournament_id: int) -> None:
        shown = await self.database.read(overviews.overview_for, exchange.visitor, tournament_id)
        await exchange.show(
            (result_screen if shown.tournament.has_result else standings_screen)(exchange.language, shown, private=True)
        )

    @on_press(Action.RUN_TOURNAMENT, unguarded=(Control.PANEL, Control.ASK_END, Control.ASK_CANCEL, Control.ASK_VOID))
    async def control(self, exchange: Exchange, tournament_id: int, control: Control) -> None:
        whose = (exchange.visitor, tournament_id)
        match control:
            case Control.PANEL | Control.BACK:
                answer = exchange.show if control is Control.PANEL else exchange.replace
                await answer(screens.panel_screen(exchange.language, await self.database.read(managing.panel, *whose)))
            case Control.ASK_END:
                await exchange.replace(
                    screens.end_question(exchange.language, await self.database.read(managing.ask_end, *whose))
                )
            case Control.ASK_CANCEL | Control.ASK_VOID:
                question = screens.cancel_question if control is Control.ASK_CANCEL else screens.void_question
                await exchange.replace(question(exchange.language, await self.database.read(managing.panel, *whose)))
            case Control.VOID:
                self.bot.tournaments.follow_up(await self.database.write(managing.void, *whose))
                await exchange.replace(screens.voided(exchange.language))
            case Control.END:
                self.bot.tournaments.follow_up(await self.database.write(managing.end_early, *whose))
                await exchange.replace(screens.ended(exchange.language))
            case Control.CANCEL:
                self.bot.tournaments.follow_up(await self.database.write(managing.cancel, *whose))
                await exchange.replace(screens.cancelled(exchange.language))
            case Control.REPEAT | Control.ONCE:
                panel = await self.database.write(managing.set_weekly, *whose, control is Control.REPEAT)
                self.bot.tournaments.refresh(panel.tournament)
                await exchange.replace(screens.panel_screen(exchange.language, panel))

    @on_press(Action.OWN_HANDS, unguarded=True)
    async def own_hands(self, exchange: Exchange, tournament_id: int) -> None:
        own = await self.database.read(overviews.own_hands, tournament_id, exchange.player_id)
        await exchange.show(own_hands_screen(exchange.language, own))


async def setup(bot: BlackjackBot) -> None:
    await bot.add_cog(Tournaments(bot))
