"""The cards of rolls and odds."""
