"""A fight in words: the board, the wording of events, and the rulebook."""
