"""From cells of text to tables."""
