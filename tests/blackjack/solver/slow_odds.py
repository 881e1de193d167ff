"""A second calculator: plain recursion, card by card, that shares no code or method with the solver."""

from functools import cache

VALUES = range(1, 11)


def unseen(decks, out):
    return tuple(decks * (16 if value == 10 else 4) - list(out).count(value) for value in VALUES)


def points(cards):
    return sum(cards) + 10 if 1 in cards and sum(cards) <= 11 else sum(cards)


def without(shoe, value):
    return (*shoe[: value - 1], shoe[value - 1] - 1, *shoe[value:])


class SlowOdds:
    def __init__(self, upcard, hit_soft_17, peeks=True):
        self.peeks = peeks
        self.upcard = upcard
        self.hit_soft_17 = hit_soft_17
        self.dealer = cache(self._dealer)
        self.hit = cache(self._hit)

    def holes(self, shoe):
        """Each second card of the dealer's that passes the peek, if there is one, with its chance."""
        possible = [value for value in VALUES if not (self.peeks and {value, self.upcard} == {1, 10})]
        counts = {value: shoe[value - 1] for value in possible if shoe[value - 1]}
        return [(value, count / sum(counts.values())) for value, count in counts.items()]

    def next_cards(self, shoe):
        holes = dict(self.holes(shoe))
        chances = [(value, (shoe[value - 1] - holes.get(value, 0)) / (sum(shoe) - 1)) for value in VALUES]
        return [(value, chance) for value, chance in chances if chance > 0]

    def _dealer(self, shoe):
        """The chance of each final total, with 22 for a bust and 23 for a blackjack."""
        finals = dict.fromkeys(range(17, 24), 0.0)
        left = list(shoe)

        def draw(hard, has_ace, chance, size):
            soft = has_ace and hard <= 11
            total = hard + 10 * soft
            if total > 17 or (total == 17 and not (soft and self.hit_soft_17)):
                finals[min(total, 22)] += chance
                return
            for value in VALUES:
                if count := left[value - 1]:
                    left[value - 1] -= 1
                    draw(hard + value, has_ace or value == 1, chance * count / size, size - 1)
                    left[value - 1] += 1

        for hole, chance in self.holes(shoe):
            if {hole, self.upcard} == {1, 10}:
                finals[23] += chance
                continue
            left[hole - 1] -= 1
            draw(self.upcard + hole, 1 in (self.upcard, hole), chance, sum(left))
            left[hole - 1] += 1
        return finals

    def stand(self, shoe, hand):
        ours = points(hand)
        if ours > 21:
            return -1.0
        return sum(
            chance * (1 if theirs == 22 or ours > theirs else 0 if ours == theirs else -1)
            for theirs, chance in self.dealer(shoe).items()
        )

    def _hit(self, shoe, hand):
        total = 0.0
        for value, chance in self.next_cards(shoe):
            after = without(shoe, value), tuple(sorted((*hand, value)))
            total += chance * (
                self.stand(*after) if points(after[1]) >= 21 else max(self.stand(*after), self.hit(*after))
            )
        return total

    def double(self, shoe, hand):
        return 2 * sum(
            chance * self.stand(without(shoe, value), (*hand, value)) for value, chance in self.next_cards(shoe)
        )
