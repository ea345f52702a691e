import re

import pytest

from bot.practice.player import Player
from bot.practice.table import open_table
from tests.support.channel import TESTS

ROOT = TESTS.parent
SCENARIOS = sorted((TESTS / "scenarios").glob("*.play"))
EXAMPLES = {
    f"{page.name}-{number}": script
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
    for number, script in enumerate(re.findall(r"```play\n(.*?)```", page.read_text("utf-8"), re.S))
}


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.stem)
async def test_scenario(path):
    async with open_table() as table:
        await Player(table, path.parent).run(path.read_text("utf-8").splitlines(), path.name)


@pytest.mark.parametrize("name", EXAMPLES)
async def test_example_in_the_docs(name):
    async with open_table() as table:
        await Player(table, ROOT).run(EXAMPLES[name].splitlines(), name)
