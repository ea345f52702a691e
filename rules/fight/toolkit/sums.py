"""Showing a roll as the sum that it is."""

from rules.text import Text, msg


def as_sum(base: int, faces: tuple[int, ...]) -> Text:
    return msg("{base} + [{faces}] = {total}", base=base, faces=faces, total=base + sum(faces))
