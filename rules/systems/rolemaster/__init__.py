"""Rolemaster, by a Danish Shadow World group's house rules for the 2nd edition."""
