"""The cards and forms of a fight."""
