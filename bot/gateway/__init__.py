"""Discord in and out. Nothing here knows what a fight is."""
