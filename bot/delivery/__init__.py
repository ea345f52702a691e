"""Showing committed steps in their channel, and remembering what it has been shown."""
