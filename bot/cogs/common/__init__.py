"""What several command groups use: autocomplete, options, and the game being played."""
