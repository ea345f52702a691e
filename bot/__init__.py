"""The Discord side: cogs, cards and the command line."""
