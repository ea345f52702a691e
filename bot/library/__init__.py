"""Use cases for what users keep between fights. Nothing here imports discord."""
