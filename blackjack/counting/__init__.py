"""Card counting: the Hi-Lo count, its indices and the exercises that teach it."""
