"""/leaderboard, and the panel on which a manager hides players."""

from bot.chat.options import chosen_id, chosen_member, in_servers_only, server_of
from bot.cog import Cog, Responder, on_press, slash
from cogs.rankings import service
from cogs.rankings.buttons import RankingsButton
from cogs.rankings.screens import Change, leaderboard_screen, manage_screen


class RankingsCog(Cog):
    @slash("See this server's best players: this week, of all time, and by titles", public=True)
    @in_servers_only
    async def leaderboard(self, responder: Responder) -> None:
        board = await self.database.read(service.leaderboard, server_of(responder.interaction), responder.player_id)
        await responder.show(leaderboard_screen(responder.language, board, manager=responder.invoker.manager))

    @on_press(RankingsButton.BOARD, unguarded=True)
    async def turn_leaderboard(self, responder: Responder, asker_id: int, page: service.Page) -> None:
        """Turn the page for whoever asked for the leaderboard. Anyone else gets a private copy with their own place."""
        guild_id, pressed = server_of(responder.interaction), responder.pressed
        board = await self.database.read(service.leaderboard, guild_id, responder.player_id, page)
        private = asker_id != responder.player_id
        screen = leaderboard_screen(responder.language, board, manager=responder.invoker.manager, private=private)
        await (responder.show if screen.private and not pressed.flags.ephemeral else responder.replace)(screen)

    @on_press(RankingsButton.MANAGE, unguarded=True)
    async def manage(self, responder: Responder, page: int) -> None:
        """Show the panel for hiding players. Page 0 is asked for from a leaderboard, so it gets a new message."""
        ranked = await self.database.read(service.ranked_players, responder.invoker)
        await (responder.replace if page else responder.show)(manage_screen(responder.language, ranked, page))

    @on_press(RankingsButton.HIDE)
    async def hide(self, responder: Responder, hidden: int, menu: str) -> None:
        change = Change(*(chosen_member(responder) if hidden else (chosen_id(responder), "")), bool(hidden))
        ranked = await self.database.write(service.set_hidden, responder.invoker, change.player_id, change.hidden)
        await responder.replace(manage_screen(responder.language, ranked, change=change))


setup = RankingsCog.setup
