"""Files as people save them, to cells of text and back. Nothing here knows of games."""
