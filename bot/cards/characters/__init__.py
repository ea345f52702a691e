"""The cards and forms of saved characters."""
