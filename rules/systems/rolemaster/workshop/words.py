"""The keywords that the workshop shows or accepts, for the catalogues."""

from rules.systems.rolemaster.workshop.book import TABLES
from rules.systems.rolemaster.workshop.items import MATERIALS
from rules.systems.rolemaster.workshop.profession import HYBRID_PRIMES

_NOTES = ("primes", "traits", "motivation", "goal", "history", "spell-lists")
WORDS = (*TABLES, *MATERIALS, *HYBRID_PRIMES, *_NOTES, "warrior", "skill")
