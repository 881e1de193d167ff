"""The badges' names, the names of the felts and backs that they unlock, and the lines that announce new ones."""

from bot.language import Language, phrase
from bot.play.badges import BACKS, BEST_RUNS, DAILY_STREAKS, FELTS, WIN_STREAKS
from bot.ui import components as ui
from db.badges import Badge
from db.looks import Back, Felt

_NAMES = {
    # Translators, for each: A badge's name. Keep it short and playful: an idiom of your own beats a literal one.
    Badge.FIRST_WIN: ("🎉", phrase("Off the Mark")),
    # Translators: A badge. A "natural" is a blackjack, and also a born talent.
    Badge.FIRST_BLACKJACK: ("🃏", phrase("A Natural")),
    Badge.WON_DOUBLE: ("💪", phrase("Twice as Nice")),
    Badge.WON_SPLIT: ("🍌", phrase("Banana Split")),
    Badge.GOOD_COMPANY: ("👋", phrase("Good Company")),
    Badge.THREE_SEVENS: ("🎰", phrase("Lucky Sevens")),
    Badge.SIX_SEVEN_EIGHT: ("📶", phrase("Staircase")),
    Badge.FIVE_CARDS: ("✋", phrase("High Five")),
    Badge.SIX_CARDS: ("🎪", phrase("Tightrope")),
    # Translators: A badge. A pun on a suit of cards and a suit of clothes.
    Badge.SUITED_BLACKJACK: ("👔", phrase("Well Suited")),
    # Translators: A badge, for the hand that is said to have given the game its name.
    Badge.ACE_AND_JACK_OF_SPADES: ("🎩", phrase("The Original")),
    # Translators: A badge. From "great minds think alike".
    Badge.BOTH_BLACKJACK: ("🤝", phrase("Great Minds")),
    Badge.CLEAN_SWEEP: ("🧹", phrase("Clean Sweep")),
    Badge.TWIN_21: ("🍒", phrase("Twins")),
    # Translators: A badge. The casino is also called "the house".
    Badge.LONG_DEALER_BUST: ("💥", phrase("House of Cards")),
    Badge.STREAK_3: ("✨", phrase("Hat Trick")),
    Badge.STREAK_5: ("🔥", phrase("On Fire")),
    Badge.STREAK_7: ("🌈", phrase("Seventh Heaven")),
    Badge.STREAK_10: ("🚀", phrase("Unstoppable")),
    Badge.BEST_10: ("📖", phrase("By the Book")),
    Badge.BEST_25: ("🦉", phrase("Sharp Eye")),
    Badge.BEST_50: ("🧠", phrase("Mastermind")),
    Badge.BEST_100: ("💎", phrase("Flawless")),
    Badge.FIRST_DAILY: ("🌅", phrase("New Day")),
    Badge.PERFECT_DAILY: ("💯", phrase("Perfect Ten")),
    # Translators: A badge. A regular customer.
    Badge.DAILY_STREAK_3: ("☕", phrase("The Regular")),
    Badge.DAILY_STREAK_7: ("📅", phrase("Full Week")),
    Badge.MOST_CHIPS: ("🏆", phrase("Chip Leader")),
    # Translators: A badge. Someone who does a thing with excellence and style.
    Badge.BEST_PLAY: ("⭐", phrase("Class Act")),
    Badge.BOTH_TITLES: ("👑", phrase("Double Crown")),
    # Translators: A badge, for finishing the course: ready for a real casino table.
    Badge.TABLE_READY: ("🧳", phrase("Table Ready")),
}
_HOW = {
    # Translators, for each: How a badge is earned, as a goal in a list. Keep it short.
    Badge.FIRST_WIN: phrase("Win a round"),
    Badge.FIRST_BLACKJACK: phrase("Get a blackjack"),
    Badge.WON_DOUBLE: phrase("Win a doubled hand"),
    Badge.WON_SPLIT: phrase("Win every hand of a split"),
    Badge.GOOD_COMPANY: phrase("Share a `/table` round"),
    Badge.THREE_SEVENS: phrase("Make 21 with 7, 7, 7"),
    Badge.SIX_SEVEN_EIGHT: phrase("Make 21 with 6, 7, 8"),
    Badge.FIVE_CARDS: phrase("Win with five cards"),
    Badge.SIX_CARDS: phrase("Hold six cards without busting"),
    Badge.SUITED_BLACKJACK: phrase("Get a blackjack in one suit"),
    Badge.ACE_AND_JACK_OF_SPADES: phrase("Get the ace and jack of spades"),
    Badge.BOTH_BLACKJACK: phrase("Match the dealer's blackjack"),
    Badge.CLEAN_SWEEP: phrase("Split twice and win every hand"),
    Badge.TWIN_21: phrase("Make 21 twice in one split"),
    Badge.LONG_DEALER_BUST: phrase("See the dealer bust with six cards"),
    Badge.FIRST_DAILY: phrase("Finish a `/daily`"),
    Badge.PERFECT_DAILY: phrase("Score 10 of 10 in a `/daily`"),
    Badge.MOST_CHIPS: phrase("Win a title for most chips"),
    Badge.BEST_PLAY: phrase("Win a title for best play"),
    Badge.BOTH_TITLES: phrase("Hold both kinds of title"),
    Badge.TABLE_READY: phrase("Pass the final test of `/train`"),
}

FELT_NAMES = {
    # Translators, for each: The cloth of the table.
    Felt.GREEN: phrase("Green felt"),
    Felt.BLUE: phrase("Blue felt"),
    Felt.RED: phrase("Red felt"),
    Felt.PURPLE: phrase("Purple felt"),
    Felt.BLACK: phrase("Black felt"),
}
BACK_NAMES = {
    # Translators, for each: The design on the back of the cards.
    Back.BLUE: phrase("Blue card back"),
    Back.RED: phrase("Red card back"),
    Back.EMERALD: phrase("Emerald card back"),
    Back.STARS: phrase("Starry card back"),
    Back.GOLD: phrase("Gold card back"),
}


def badge_emoji(badge: Badge) -> str:
    return _NAMES[badge][0]


def badge_name(say: Language, badge: Badge, *, locked: bool = False) -> str:
    """Return a badge's emoji, or a padlock, and its name, with no markup."""
    emoji, name = _NAMES[badge]
    return f"{'🔒' if locked else emoji} {say(name)}"


def how_to_earn(say: Language, badge: Badge) -> str:
    """Say how a badge is earned, in a few words with no full stop."""
    if count := WIN_STREAKS.get(badge):
        return say.plural("Win {count} round in a row", "Win {count} rounds in a row", count)
    if count := BEST_RUNS.get(badge):
        return say.plural("Make {count} best move in a row", "Make {count} best moves in a row", count)
    if count := DAILY_STREAKS.get(badge):
        return say.plural("Reach a `/daily` streak of {count} day", "Reach a `/daily` streak of {count} days", count)
    return say(_HOW[badge])


def unlocked_by(say: Language, badges: Badge) -> list[str]:
    """Name the felts and backs that these badges unlock."""
    felts = [say(FELT_NAMES[felt]) for felt, badge in FELTS.items() if badge in badges]
    return felts + [say(BACK_NAMES[back]) for back, badge in BACKS.items() if badge in badges]


def _news(say: Language, new: Badge, names: str) -> str:
    return say("New badge: {badge}", badge=names) if len(new) == 1 else say("New badges: {badges}", badges=names)


def _unlocks(say: Language, new: Badge) -> str | None:
    looks = say.series(unlocked_by(say, new))
    # Translators: {looks} is one or more, such as "Blue felt, Red card back".
    return say("Unlocked in `/cards`: {looks}", looks=looks) if looks else None


def announcement(say: Language, new: Badge) -> str | None:
    """Return a line that announces new badges in a result, and a small one for what they unlock. None for no badges."""
    if not new:
        return None
    names = say.series([f"**{badge_name(say, badge)}**" for badge in new])
    line = ui.dotted(_news(say, new, names), how_to_earn(say, new) if len(new) == 1 else None)
    return f"{line}\n-# {unlocks}" if (unlocks := _unlocks(say, new)) else line


def seat_remark(say: Language, new: Badge, *, brief: bool) -> str:
    """Announce new badges in the small print of a seat at a shared table. If `brief`, give only their number."""
    if brief:
        return say("New badges: {badges}", badges=len(new))
    return ui.dotted(_news(say, new, say.series([badge_name(say, badge) for badge in new])), _unlocks(say, new))
