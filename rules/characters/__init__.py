"""Saved characters: the value, its changes, its files, and its rolls outside a fight."""
