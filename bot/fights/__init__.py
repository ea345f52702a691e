"""Use cases of a fight: locking, playing and committing a step. Nothing here imports discord."""
