"""What is stored, the export and the deletion."""

from bot.services.privacy import Export
from bot.ui.kit import Action, Colour, Screen, Style, button, counted, download, listed, notice, row, screen, text
from bot.ui.wallet import cancel_button

_STORED = (
    "your chips and every change to them",
    "your rounds: bets, moves, results, the time and the server's ID",
    "your statistics, grades, rankings, drills and daily scores",
    "your next shuffle's seed, and your phrase if you set one",
)


def privacy_screen() -> Screen:
    return screen(
        text(
            "### What is stored about you",
            "Under your Discord user ID:",
            listed(_STORED),
            "Your name and avatar are not stored, and I cannot read your messages. `/reset chips` hides old rounds "
            "but keeps them. Everything stays until you delete it here.",
        ),
        row(
            button("Send my data", Action.EXPORT.id(0), Style.PRIMARY),
            button("Delete my data", Action.ASK_ERASE.id(), Style.DANGER),
        ),
    )


def export_screen(export: Export) -> Screen:
    files = (("account.json", export.account), *([("rounds.jsonl", export.rounds)] if export.rounds else []))
    more = " More rounds follow in the next part." if export.more_after else ""
    return screen(
        text(
            "### Your data",
            f"Your account, and {counted(export.round_count, 'finished round')} for `blackjack-bot replay`.{more}",
            "-# Seeds that are still in use are left out.",
        ),
        *[download(name) for name, _ in files],
        row(button("Next part", Action.EXPORT.id(export.more_after), Style.PRIMARY) if export.more_after else None),
        files=files,
    )


def erase_question(era: int) -> Screen:
    return screen(
        text(
            "### Delete everything about you?",
            "Your chips, rounds, statistics, rankings, streak and phrase go for good. In rounds that you shared, the "
            "other players keep a seat with no name on it. This cannot be undone.",
        ),
        row(button("Yes, delete my data", Action.ERASE.id(era), Style.DANGER), cancel_button()),
        colour=Colour.LOST,
    )


def erased() -> Screen:
    return notice("Everything stored about you is deleted. If you play again, you start as a new player.")
