"""What several features' screens share: components, cards, a round, rules, advice and error messages."""
