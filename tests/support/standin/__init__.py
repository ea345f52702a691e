"""A stand-in for Discord on 127.0.0.1, for running the real process under faults and load."""
