"""How much one request may ask for."""

MAX_LENGTH = 1_000
MAX_NESTING = 32
MAX_WRITTEN = 1_000
MAX_ROLLED = 10_000
MAX_SIDES = 1_000_000
MAX_REPEATS = 50
MAX_DIGITS = 15
# Fifty totals of this size still fit one message.
MAX_TOTAL_DIGITS = 30
TOTAL_CEILING: int = 10**MAX_TOTAL_DIGITS
# How long a caller waits for exact odds, and then for the estimate that replaces them.
EXACT_SECONDS = 2
ESTIMATE_SECONDS = 20
