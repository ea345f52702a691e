"""The GM's healing, in wound levels."""

from rules.fight.system import recover_fully
from rules.systems.tros import body, health
from rules.systems.tros.state import Fighter, TrosPlay


def heal(play: TrosPlay, who: Fighter, levels: int, location: str | None) -> None:
    """Heals levels. Each takes its part's weight off pain and bleeding, and adds 1 strength."""
    spare = levels
    for part, taken in _worst_first(who, location):
        healed = min(spare, taken)
        spare -= healed
        if healed:
            _close(play, who.id, part, healed)
    if health.wounds(who) and not health.wounds(play[who.id]):
        _ease(play, who.id, max(who.harmed("pain"), who.harmed("bleeding")))
    elif not location:
        # Pain and bleeding that the GM has set belong to no wound.
        _ease(play, who.id, spare * body.weight(body.BODY))
    play.harm(who.id, {"strength": -levels})
    play.tell("tros.healed", who=who, amount=levels)


def _worst_first(who: Fighter, location: str | None) -> list[tuple[str, int]]:
    wounds = list(health.wounds(who).items())
    if location and not who.simple_body:
        parts = (location,) if location in body.WEIGHTS else body.ZONES[location]
        wounds = [wound for wound in wounds if wound[0] in parts]
    return sorted(wounds, key=lambda w: (-who.harmed(f"mortal.{w[0]}"), -w[1] * body.weight(w[0])))


def _close(play: TrosPlay, who: int, part: str, levels: int) -> None:
    cleared = (f"mortal.{part}", "pinned") if part == "foot" else (f"mortal.{part}",)
    play.harm(who, {f"wound.{part}": -levels} | {c: -play[who].harmed(c) for c in cleared})
    _ease(play, who, levels * body.weight(part))


def _ease(play: TrosPlay, who: int, amount: int) -> None:
    play.harm(who, {"pain": -amount, "bleeding": -amount})


def rest(play: TrosPlay, who: Fighter) -> None:
    recover_fully(play, play.change(who.id, shock=0, wound=0))
