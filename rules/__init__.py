"""The pure rules: no Discord, database, clock or global randomness.

The public surface is `rules.dice`. Everything else is internal and may change.
"""

from rules import dice

__all__ = ["dice"]
