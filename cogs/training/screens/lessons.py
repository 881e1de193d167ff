"""What each lesson says. It holds under any rules, and the lesson's page adds the exact cells."""

from typing import NamedTuple

from blackjack.training.course import Course, Lesson
from bot.language import Language, phrase


class LessonWords(NamedTuple):
    title: str
    rule_of_thumb: str


LESSON_WORDS = {
    # Translators, for each: A lesson's title, in at most 40 characters, or its rule of thumb, for a beginner. A bold
    # move is the label of its button.
    Lesson.BASICS: LessonWords(
        phrase("Hit or stand"),
        phrase(
            "You win by getting nearer to 21 than the dealer. Go over, and you are bust and lose. Picture cards count "
            "10. An ace counts 1 or 11, and a hand with no ace at 11 is hard.\n\n**Hit** takes a card "
            "and **Stand** keeps what you have. With 8 or less a card cannot bust you, so hit. With hard 17 or more it "
            "usually will, so stand."
        ),
    ),
    Lesson.STIFF_HANDS: LessonWords(
        phrase("13 to 16"),
        phrase(
            "The dealer must draw to 17, and often busts from a 2 to 6. Against those weak cards, stand and let the "
            "dealer take the risk. Against a 7 or more you are behind, so hit."
        ),
    ),
    Lesson.SURRENDER: LessonWords(
        phrase("When to surrender"),
        phrase(
            "**Surrender** gives up your first two cards and returns half the bet. It pays only on the very worst "
            "hands: around 15 and 16, against the dealer's best cards."
        ),
    ),
    Lesson.TWELVE: LessonWords(
        phrase("A total of 12"),
        phrase(
            "Only a ten-value card busts 12, so you hit it more often than 13. Stand only against the weakest cards."
        ),
    ),
    Lesson.DOUBLING: LessonWords(
        phrase("When to double"),
        phrase(
            "**Double** doubles your bet for exactly one more card. Do it when that card is likely to put you ahead: "
            "with a total near 11, against a lower card. Otherwise hit."
        ),
    ),
    Lesson.INSURANCE: LessonWords(
        phrase("Refusing insurance"),
        phrase(
            "When the dealer shows an ace, you are offered a side bet that the next card makes blackjack. It comes too "
            "seldom to pay, so always refuse, even when it is called even money."
        ),
    ),
    Lesson.SURE_PAIRS: LessonWords(
        phrase("Aces, eights, fives and tens"),
        phrase(
            "**Split** makes two hands of a pair, for a second bet. Nearly always split aces and eights. Never split "
            "tens, which already make 20, or fives, which you play as a total of 10."
        ),
    ),
    Lesson.HIGH_SOFT: LessonWords(
        phrase("Soft 18 to 20"),
        phrase(
            "A hand is soft while its ace counts 11. The ace can drop to 1, so one card cannot bust it. Soft 19 and 20 "
            "are nearly always good enough to keep. Soft 18 is weaker than it looks: hit it against a 9 or 10, and "
            "where you may, double it against weak cards."
        ),
    ),
    Lesson.LOW_SOFT: LessonWords(
        phrase("Soft 13 to 17"),
        phrase(
            "Never stand on soft 17 or less, as a card cannot bust you. Where you may, double against the weakest "
            "cards, and against more of them as your total rises."
        ),
    ),
    Lesson.LONG_HANDS: LessonWords(
        phrase("Three cards or more"),
        phrase(
            "After a hit you can no longer double or surrender. Hit soft 17, and keep soft 18 against 2 to 8. "
            "Stand on 16 against a 10, as you already hold the small cards that you would need."
        ),
    ),
    Lesson.HIGH_PAIRS: LessonWords(
        phrase("Sixes, sevens and nines"),
        phrase(
            "As a rule, split these when the dealer's card is no higher than yours. Keep two nines against a 7, as "
            "your 18 beats the dealer's likely 17."
        ),
    ),
    Lesson.LOW_PAIRS: LessonWords(
        phrase("Twos, threes and fours"),
        phrase(
            "Split twos and threes against most cards up to 7. Two fours make a fair 8, so split them only against "
            "the weakest cards, and only where you may double afterwards."
        ),
    ),
}


def lesson_name(say: Language, course: Course, lesson: Lesson) -> str:
    number = list(course.lessons).index(lesson) + 1
    return say("Lesson {number}: {title}", number=number, title=say(LESSON_WORDS[lesson].title))
