from dataclasses import replace

from hypothesis import strategies as st

from blackjack.rules import HOUSE_RULES, TABLES

any_rules = st.builds(
    replace,
    st.sampled_from(list(TABLES.values())),
    max_bet=st.sampled_from([5000, 9000, 1_000_000]),
    **{rule.field: st.sampled_from(rule.values) for rule in HOUSE_RULES},
)
