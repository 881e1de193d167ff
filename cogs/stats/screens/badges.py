"""A player's badges: a summary for /stats, and the full list."""

from bot.language import Language, phrase
from bot.play.badges import BEST_RUNS, WIN_STREAKS
from bot.ui import components as ui
from bot.ui.badges import badge_emoji, badge_name, how_to_earn, unlocked_by
from cogs.stats.service import Collection
from db.badges import FOR_TITLES, Badge

_NEXT_SHOWN = 3
# Each group is in order of difficulty.
_GROUPS = {
    # Translators, for each: The heading of a group of badges.
    phrase("Milestones"): (
        Badge.FIRST_WIN,
        Badge.WON_DOUBLE,
        Badge.FIRST_BLACKJACK,
        Badge.WON_SPLIT,
        Badge.GOOD_COMPANY,
    ),
    phrase("Winning streaks"): tuple(WIN_STREAKS),
    phrase("Accuracy"): tuple(BEST_RUNS),
    phrase("The course"): (Badge.TABLE_READY,),
    phrase("The daily ten"): (Badge.FIRST_DAILY, Badge.DAILY_STREAK_3, Badge.DAILY_STREAK_7, Badge.PERFECT_DAILY),
    phrase("Rare hands"): (
        Badge.SUITED_BLACKJACK,
        Badge.FIVE_CARDS,
        Badge.LONG_DEALER_BUST,
        Badge.BOTH_BLACKJACK,
        Badge.SIX_SEVEN_EIGHT,
        Badge.SIX_CARDS,
        Badge.TWIN_21,
        Badge.CLEAN_SWEEP,
        Badge.ACE_AND_JACK_OF_SPADES,
        Badge.THREE_SEVENS,
    ),
    phrase("Tournament titles"): tuple(FOR_TITLES),
}


def _heading(say: Language, badges: Collection) -> str:
    return say("### Badges: {held} of {total}", held=len(badges.held), total=len(Badge))


def _goal(say: Language, badges: Collection, badge: Badge) -> str:
    """Say how a badge is earned, and how far the player has got."""
    progress = badges.progress.get(badge)
    return ui.sentences(how_to_earn(say, badge), f"**{progress[0]}/{progress[1]}**" if progress else None)


def _nearest(badges: Collection) -> list[Badge]:
    """Return the easiest missing badge of each group, starting with those that the player has got furthest with."""

    def share_done(badge: Badge) -> float:
        now, needed = badges.progress.get(badge, (0, 1))
        return now / needed

    missing = [[badge for badge in group if badge not in badges.held] for group in _GROUPS.values()]
    return sorted([group[0] for group in missing if group], key=share_done, reverse=True)


def summary(say: Language, badges: Collection) -> ui.Component:
    goals = [ui.dotted(badge_name(say, badge), _goal(say, badges, badge)) for badge in _nearest(badges)[:_NEXT_SHOWN]]
    return ui.text(
        _heading(say, badges),
        " ".join(map(badge_emoji, badges.held)) or None,
        # Translators: Above the badges that the player is nearest to earning.
        say("**Next to earn**") if goals else None,
        *[f"-# {goal}" for goal in goals],
    )


def _line(say: Language, badges: Collection, badge: Badge) -> str:
    gifts = [f"🎁\u00a0{look}" for look in unlocked_by(say, badge)]
    if badge in badges.held:
        return ui.dotted(f"**{badge_name(say, badge)}**", how_to_earn(say, badge), *gifts)
    return ui.dotted(f"-# {badge_name(say, badge, locked=True)}", _goal(say, badges, badge), *gifts)


def badges_screen(say: Language, badges: Collection) -> ui.Screen:
    """List every badge by group. Those still to be earned are in small print."""
    groups = [
        ui.text(f"### {say(name)}", *[_line(say, badges, badge) for badge in group]) for name, group in _GROUPS.items()
    ]
    note = say("-# `/cards` chooses a felt or card back 🎁. Best moves count in ranked rounds, without a hint.")
    return ui.screen(ui.text(_heading(say, badges), note), ui.divider(), *groups, colour=ui.Colour.WON)
