"""/cards: a picture or compact cards, and the felt and card back that badges unlock."""
