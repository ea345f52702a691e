"""Keeps what root makes beside a database usable by the account that runs the bot."""

import os
import sys
from contextlib import suppress
from pathlib import Path


def hand_over(path: Path, like: Path) -> None:
    """As root, gives `path` to the owner of `like`, or of its folder if it doesn't exist."""
    if sys.platform != "win32" and os.geteuid() == 0:
        owner = (like if like.exists() else like.parent).stat()
        # Some mounts have no owners. A link isn't followed, since that account could have made it.
        with suppress(PermissionError):
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def make_folder(folder: Path) -> None:
    """Makes a folder and any that are missing above it, each for the owner of the one above."""
    if not folder.exists():
        make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        hand_over(folder, folder.parent)
