"""Ready-made parts for a system's author."""
