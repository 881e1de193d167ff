"""/leaderboard, and the panel on which a manager hides players."""

from bot.chat.options import chosen_id, chosen_member, in_servers_only, server_of
from bot.chat.responder import Responder
from bot.chat.router import on_press
from bot.cog import Cog, slash
from cogs.rankings import service
from cogs.rankings.buttons import RankingsButton
from cogs.rankings.screens import Change, leaderboard_screen, roster_screen


class RankingsCog(Cog):
    @slash("See this server's best players: this week, of all time, and by titles", public=True)
    @in_servers_only
    async def leaderboard(self, responder: Responder) -> None:
        board = await self.database.read(service.leaderboard, server_of(responder.interaction), responder.player_id)
        await responder.show(leaderboard_screen(responder.language, board, manager=responder.invoker.manager))

    @on_press(RankingsButton.BOARD, unguarded=True)
    async def turn_leaderboard(self, responder: Responder, asker_id: int, page: service.Page) -> None:
        """The message is its asker's. Anyone else gets a private one, with their own place."""
        guild_id, pressed = server_of(responder.interaction), responder.pressed
        board = await self.database.read(service.leaderboard, guild_id, responder.player_id, page)
        screen = leaderboard_screen(
            responder.language, board, manager=responder.invoker.manager, private=asker_id != responder.player_id
        )
        await (responder.show if screen.private and not pressed.flags.ephemeral else responder.replace)(screen)

    @on_press(RankingsButton.ROSTER, unguarded=True)
    async def show_roster(self, responder: Responder, page: int) -> None:
        """Page 0 is the button under a leaderboard, which has to stay."""
        roster = await self.database.read(service.roster, responder.invoker)
        await (responder.replace if page else responder.show)(roster_screen(responder.language, roster, page))

    @on_press(RankingsButton.HIDE)
    async def hide(self, responder: Responder, hidden: int, menu: str) -> None:
        change = Change(*(chosen_member(responder) if hidden else (chosen_id(responder), "")), bool(hidden))
        roster = await self.database.write(service.set_hidden, responder.invoker, change.player_id, change.hidden)
        await responder.replace(roster_screen(responder.language, roster, change=change))


setup = RankingsCog.setup
