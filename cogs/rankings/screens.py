"""A server's rankings, and a manager's panel for them."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from blackjack.training.puzzles import DAILY_PUZZLES
from bot.language import Language, label_phrase, phrase
from bot.play import skill
from bot.play.grader import SKILL_MINIMUM, SKILL_WINDOW
from bot.ui import components as ui
from bot.ui.advice import given_up
from cogs.rankings.buttons import RankingsButton
from cogs.rankings.service import Leaderboard, Page, RankedPlayers
from db.standings import BET, COUNTED_PLACES, DAILY, NET, SKILL, TITLES, WEEK, Board, Ranking, Standing

HONOUR = phrase("Anyone can look a move up, so this rests on honour.")
MOST_CHIPS, BEST_PLAY = "🏆", "⭐"

_TABS = {
    Page.WEEK: label_phrase("This week"),
    Page.ALL_TIME: label_phrase("All time"),
    Page.TITLES: label_phrase("Titles"),
}


def _score(say: Language, board: Board, standing: Standing) -> str:
    figure = standing.figures[0]
    if board is NET:
        return say.signed_chips(int(figure))
    if board is WEEK:
        return say.number(figure / BET, "+,.1f").replace("-", "−") if figure else "0"
    if board is TITLES:
        return say.number(figure)
    return say.number(skill.score(figure), "g") if board is SKILL else f"{figure}/{DAILY_PUZZLES}"


def place_of(say: Language, standing: Standing) -> str:
    """Write a place in bold. A Markdown list would not do, as it renumbers shared places."""
    return f"**{say.number(standing.place)}.**" if standing.place else f"**{say.number(COUNTED_PLACES)}+**"


def _line(say: Language, board: Board, standing: Standing) -> str:
    name, detail = ui.name_or_mention(standing.name, standing.player_id), None
    if board is TITLES:
        held = zip((MOST_CHIPS, BEST_PLAY), standing.details, strict=True)
        detail = " ".join(f"{symbol}\u00a0{say.number(count)}" for symbol, count in held if count)
    elif board is DAILY and standing.figures[1]:
        detail = say("cost {cost}", cost=given_up(say, standing.figures[1]))
    return ui.dotted(f"{place_of(say, standing)} {name} **{_score(say, board, standing)}**", detail)


def top_and_own(ranking: Ranking, line: Callable[[Standing], str]) -> list[str]:
    """Return a line for each top player, then for the asker if they are further down and not hidden."""
    lines = [line(standing) for standing in ranking.top]
    if (own := ranking.own) and not own.hidden and own not in ranking.top:
        lines += ["…", line(own)]
    return lines


def places(say: Language, board: Board, ranking: Ranking) -> list[str]:
    return top_and_own(ranking, partial(_line, say, board))


def absence_note(say: Language, rankings: Iterable[Ranking], unranked_until: int | None) -> str | None:
    """Say why the asker is left out of the rankings, if they are."""
    if unranked_until:
        when = ui.relative_time(unranked_until)
        return say("-# You deleted your data, so you are back in the rankings {when}.", when=when)
    hidden = any(ranking.own and ranking.own.hidden for ranking in rankings)
    return say("-# A manager has hidden you from this server's rankings.") if hidden else None


def _board_text(say: Language, board: Board, ranking: Ranking, week_ends_at: int) -> ui.Component:
    if board is WEEK:
        # Translators: A ranking by winnings, measured in bets.
        heading = say("Bets won this week")
        nobody = say("Nobody is ranked here this week yet. `/deal` or `/table` starts a round.")
        note = say(
            "A win counts 1 whatever you bet, and a won double counts 2. Losses count against you. A new week "
            "starts {when}.",
            when=ui.relative_time(week_ends_at),
        )
    elif board is NET:
        heading = say("Net chips won here")
        nobody = say("Nobody is ranked in this server yet. `/deal` or `/table` starts a round.")
        note = say("Refills and resets change nothing here.")
    elif board is SKILL:
        heading = say("Skill")
        nobody = say("Nobody has made {skill_minimum} decisions without a hint yet.", skill_minimum=SKILL_MINIMUM)
        note = say(
            "Perfect play scores 100. It takes {skill_minimum} decisions without a hint, and counts the latest "
            "{skill_window}.",
            skill_minimum=SKILL_MINIMUM,
            skill_window=SKILL_WINDOW,
        )
        note = ui.sentences(note, say(HONOUR))
    else:
        heading = say("Tournament titles")
        nobody = say("Nobody has won a title here yet. `/tournament` opens a tournament.")
        note = say(
            "{trophy} is for the most chips, and {star} is for the best play.", trophy=MOST_CHIPS, star=BEST_PLAY
        )
    return ui.text(f"### {heading}", *places(say, board, ranking) or [nobody], f"-# {note}")


def leaderboard_screen(say: Language, leaderboard: Leaderboard, *, manager: bool, private: bool = False) -> ui.Screen:
    """Draw a page of the leaderboard. It is always private if it tells the asker that they are left out."""
    parts = [_board_text(say, *each, leaderboard.week_ends_at) for each in leaderboard.rankings.items()]
    absence = absence_note(say, leaderboard.rankings.values(), leaderboard.unranked_until)
    tabs = []
    for page, label in _TABS.items():  # the open page's tab stays enabled, as others press it to see their own place
        style = ui.Style.PRIMARY if page is leaderboard.page else ui.Style.PLAIN
        tabs.append(ui.button(say(label), RankingsButton.BOARD.id(leaderboard.asker_id, page), style))
    return ui.screen(
        *parts,
        ui.text(absence) if absence else None,
        ui.row(*tabs),
        ui.row(ui.button(say.label("Manage rankings"), RankingsButton.MANAGE.id(0))) if manager else None,
        colour=ui.Colour.WON,
        private=private or absence is not None,
    )


def _option(say: Language, board: Board, standing: Standing) -> str:
    score = _score(say, board, standing)
    labels = {
        NET: say.amount("{chips} chips", int(standing.figures[0]), signed=True),
        # Translators: A player's score in the ranking by skill.
        SKILL: say("{score} skill", score=score),
        WEEK: say("{score} this week", score=score),
        TITLES: say.plural("{count} title", "{count} titles", int(standing.figures[0])),
        DAILY: say("{score} today", score=score),
    }
    return ui.dotted(ui.shown_name(standing.name) or say("No name yet"), labels[board])


def _options(say: Language, rows: Iterable[tuple[Board, Standing]]) -> dict[str, str]:
    return {str(standing.player_id): _option(say, board, standing) for board, standing in rows}


class Change(NamedTuple):
    """A member whom a manager has just hidden or brought back."""

    player_id: int
    name: str
    hidden: bool


def manage_screen(say: Language, ranked: RankedPlayers, page: int = 0, change: Change | None = None) -> ui.Screen:
    def menu(hide: int, name: str, options: dict[str, str], prompt: str) -> ui.Component | None:
        return ui.row(ui.select(RankingsButton.HIDE.id(hide, name), options, prompt=prompt)) if options else None

    hidden, done = _options(say, ranked.hidden), None
    if change and change.hidden:
        done = say("✅ {player} is hidden.", player=ui.mention(change.player_id))
        hidden = {str(change.player_id): ui.shown_name(change.name) or say("No name yet")} | hidden
    elif change:
        done = say("✅ {player} is back.", player=ui.mention(change.player_id))
    pages = max(1, -(-len(hidden) // ui.MAX_OPTIONS))
    page %= pages
    leaders, others = _options(say, ranked.shown[: ui.MAX_OPTIONS]), _options(say, ranked.shown[ui.MAX_OPTIONS :])
    hidden_page = dict([*hidden.items()][page * ui.MAX_OPTIONS :][: ui.MAX_OPTIONS])
    return ui.screen(
        ui.text(
            say("### Who is ranked here"),
            done,
            say("A hidden player can still play, and keeps their score. They stay hidden if they delete their data."),
            say("-# Hidden now: {hidden}", hidden=say.number(ranked.hidden_count)),
        ),
        menu(1, "leader", leaders, say("Hide a leading player", context="menu")),
        menu(1, "others", others, say("Hide another leading player", context="menu")),
        ui.row(ui.member_select(RankingsButton.HIDE.id(1, "member"), say("Hide any member", context="menu"))),
        menu(0, "hidden", hidden_page, say("Bring a player back", context="menu")),
        # A hidden member with no score is stored only as a hash, so no list can name them.
        ui.row(ui.member_select(RankingsButton.HIDE.id(0, "anyone"), say("Bring any member back", context="menu")))
        if ranked.hidden_count > len(ranked.hidden)
        else None,
        ui.row(ui.button(say.label("More hidden players"), RankingsButton.MANAGE.id(page + 1)) if pages > 1 else None),
        colour=ui.Colour.QUIET,
    )
