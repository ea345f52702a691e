"""Scripts match the English wording, whichever language the table speaks."""

from bot.practice.table import Table


def spellings(text: str, table: Table) -> list[str]:
    return [text]
