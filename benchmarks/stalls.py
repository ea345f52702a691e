"""How long one input holds the event loop: `python -m benchmarks.stalls [SYSTEM...]`.

The real cogs run under simcord, whose own work counts as the bot's. Exits with 1 if the loop is
ever held for 250 ms.
"""

import asyncio
import sys
import threading
import time
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from bot.practice.chat import is_refusal
from rules.fight.model.state import MOST_COMBATANTS
from rules.sheets.fields import Whole
from rules.systems import TITLES, system_named
from tests.support.channel import Channel, open_channel

MOST_SECONDS = 0.25
# Discord's limit, for an option that states none.
_LONGEST_OPTION = 6000
_SUBCOMMANDS, _STRING, _INTEGER, _ATTACHMENT = (1, 2), 3, 4, 11
_USERS = ("gm", "player", "onlooker")
# What the options hold while another one is tried.
_USUAL = {"who": "all", "target": "O 1", "amount": "1", "action": "cast", "dice": "1d6"}


class Watch:
    """Measures from another thread how long the loop takes to run a callback."""

    def __init__(self) -> None:
        self._longest = 0.0
        self._stop = threading.Event()

    @contextmanager
    def running(self) -> Iterator[None]:
        thread = threading.Thread(target=self._watch, args=[asyncio.get_running_loop()])
        thread.start()
        try:
            yield
        finally:
            self._stop.set()

    async def held_by(self, work: Awaitable[object]) -> float:
        self._longest = 0.0
        await work
        await asyncio.sleep(0)
        return self._longest

    def _watch(self, loop: asyncio.AbstractEventLoop) -> None:
        def note(sent: float) -> None:
            self._longest = max(self._longest, time.perf_counter() - sent)

        while not self._stop.wait(0.005):
            loop.call_soon_threadsafe(note, time.perf_counter())


@dataclass
class Trial:
    """One channel's inputs, and how long each held the loop."""

    channel: Channel
    watch: Watch
    held: list[tuple[float, str]] = field(default_factory=list)
    accepted: int = 0

    async def time(self, what: str, work: Awaitable[object]) -> None:
        self.held.append((await self.watch.held_by(work), what))
        assert not (errors := self.channel.table.take_errors()), f"{what}: {errors[0]}"

    async def line(self, line: str) -> None:
        user, _, text = line.partition(": ")
        actor = self.channel.table.user(user)
        if text.startswith("/"):
            await self.time(line[:60], self.channel.command(actor, text))
        else:
            await self.time(line, self.channel.control(actor, text).use(actor))

    async def command(self, user: str, name: str, options: dict[str, Any], what: str) -> None:
        """Runs a command, and undoes what it did to the fight."""
        table = self.channel.table
        before = await table.services.fights.running(table.channel.id)
        await self.time(what, table.user(user).slash(table.channel, name, **options))
        self.accepted += not is_refusal(self.channel.chat.messages()[-1])
        after = await table.services.fights.running(table.channel.id)
        if before and after and after.fight is not before.fight:
            await self.line("gm: /fight undo")


def long_texts(system: str, length: int) -> dict[str, str]:
    """Returns the longest text of each kind that fits, by a name for it."""
    fields = system_named(system).sheets.fields.all
    number = next(f.path for f in fields if isinstance(f.kind, Whole) and "*" not in f.path)
    own = next((f.path for f in fields if "*" in f.path and isinstance(f.kind, Whole)), number)
    units = {
        "ranges": f"O1-{MOST_COMBATANTS // 2},",
        "patterns": "O*,",
        "changes": f"{number}+=0 ",
        "letters": "a",
        "accents": "a\N{COMBINING RING ABOVE}ﬁ",
        "words": "attack rule ",
        "digits": "9",
        "quotes": '"a ',
        "brackets": "(",
        "sums": "1d6+",
        "pools": "99d99!+",
    }
    texts = {kind: (unit * (length // len(unit))).rstrip(",+ ") for kind, unit in units.items()}
    texts["legal ranges"] = ",".join([units["ranges"][:-1]] * MOST_COMBATANTS)[:length]
    texts["own fields"] = " ".join(own.replace("*", f"s{n}") + "=1" for n in range(40))[:length]
    return texts


def commands(options: list[dict[str, Any]], path: str = "") -> Iterator[tuple[str, list[Any]]]:
    """Yields each command's full name and options."""
    for each in options:
        inner, name = each.get("options", []), f"{path} {each['name']}".strip()
        if any(option["type"] in _SUBCOMMANDS for option in inner):
            yield from commands(inner, name)
        else:
            yield name, inner


def usual(option: dict[str, Any], system: str) -> Any:
    if option.get("choices"):
        return option["choices"][0]["value"]
    if option["type"] == _ATTACHMENT:
        return "file.csv", b"roll,result\n1-6,Nothing\n"
    if option["type"] == _STRING:
        changes = long_texts(system, 20)["changes"]
        return {**_USUAL, "stats": changes}.get(option["name"], "x")
    return option.get("min_value", 1) if option["type"] == _INTEGER else True


async def throw_long_inputs(trial: Trial, system: str) -> None:
    table = trial.channel.table
    for name, options in commands(list(table.env.backend.commands[None].values())):
        filled = {each["name"]: usual(each, system) for each in options if each.get("required")}
        for option in (o for o in options if o["type"] == _STRING and not o.get("choices")):
            key = option["name"]
            for kind, text in long_texts(system, option.get("max_length", _LONGEST_OPTION)).items():
                for user in _USERS if "ranges" in kind else _USERS[:1]:
                    what = f"{user}: /{name} {key}:<{kind}>"
                    await trial.command(user, name, filled | {key: text}, what)
                    if option.get("autocomplete"):
                        others = {k: v for k, v in filled.items() if k != key and k != "file"}
                        asked = table.user(user).autocomplete(
                            table.channel, name, key, text, **others
                        )
                        await trial.time(f"{what}, to autocomplete", asked)
            table.env.backend.messages[table.channel.id].clear()


async def gather(trial: Trial, system: str) -> None:
    hero, foe = system_named(system).duel.values()
    half = MOST_COMBATANTS // 2
    await trial.line(f"gm: /fight start system:{system}")
    await trial.line(f'gm: /fight add name:P count:{half} player:player stats:"{hero}"')
    await trial.line(f'gm: /fight add name:O count:{half} stats:"{foe}"')


async def play_on_auto(trial: Trial, system: str) -> int:
    """Plays a round with a long effect on everyone, and returns the number of messages."""
    changes = long_texts(system, _LONGEST_OPTION)["changes"]
    await trial.line(f'gm: /gm effect who:all name:Long stats:"{changes}"')
    await trial.line("gm: /fight orders who:all orders:auto")
    before = len(trial.channel.public)
    await trial.line("gm: /fight round")
    messages = len(trial.channel.public) - before
    for line in ("Board", "/fight log", "/fight log format:json", "/fight status", "/fight undo"):
        await trial.line(f"gm: {line}")
    await trial.line("gm: /fight redo")
    if any(c.label == "Why" for c in trial.channel.chat.controls(trial.channel.table.user("gm"))):
        await trial.line("gm: Why")
    return messages


async def measure(system: str) -> bool:
    watch = Watch()
    with watch.running():
        async with open_channel() as channel:
            long, auto = Trial(channel, watch), Trial(channel, watch)
            await gather(long, system)
            await long.line("gm: /fight round")
            await throw_long_inputs(long, system)
            channel.table.move_to("auto")
            await gather(auto, system)
            messages = await play_on_auto(auto, system)
    print(f"{system}: {len(long.held)} inputs, {long.accepted} commands accepted")
    print(f"  A round on auto takes {messages} messages")
    for title, trial in (("Long inputs", long), ("100 against 100", auto)):
        for place, (seconds, what) in enumerate(sorted(trial.held, reverse=True)[:12]):
            missed = seconds >= MOST_SECONDS
            if missed or not place:
                print(f"  {title}: {1000 * seconds:.0f} ms by {what}{' MISSED' * missed}")
    return max(long.held + auto.held)[0] < MOST_SECONDS


if __name__ == "__main__":
    met = [asyncio.run(measure(system)) for system in sys.argv[1:] or TITLES]
    sys.exit(0 if all(met) else 1)
