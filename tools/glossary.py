"""The terms that head each catalogue, for its translator to settle first and then keep to. No screen shows them."""

from bot.language.language import phrase

GLOSSARY = (
    # Translators, for each: Give the term that casinos in your country use, and keep to it in every other entry.
    phrase("blackjack", context="glossary"),
    phrase("dealer", context="glossary"),
    phrase("chips", context="glossary"),
    phrase("bet", context="glossary"),
    phrase("balance", context="glossary"),
    phrase("hand", context="glossary"),
    phrase("round", context="glossary"),
    phrase("hit", context="glossary"),
    phrase("stand", context="glossary"),
    phrase("double", context="glossary"),
    phrase("split", context="glossary"),
    phrase("surrender", context="glossary"),
    phrase("insurance", context="glossary"),
    phrase("bust", context="glossary"),
    phrase("push (a tie)", context="glossary"),
    phrase("soft hand, hard hand", context="glossary"),
    phrase("upcard, hole card", context="glossary"),
    phrase("deck, shoe", context="glossary"),
    phrase("house edge", context="glossary"),
    phrase("running count, true count, index", context="glossary"),
    phrase("seed (of a shuffle)", context="glossary"),
    phrase("Manage Server, Manage Messages (as Discord names these permissions)", context="glossary"),
)
