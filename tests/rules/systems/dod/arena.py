"""Fights whose numbers are easy to work out by hand."""

from rules.fight.decisions import offers
from rules.fight.view.chat import chat_lines
from rules.fight.view.words import narrate
from tests.support.bout import Bout

# Two actions and no damage bonus. KP 13: head 5, chest 6, arm 4. SP 26: head 8, chest 9, arm 7.
SWORDSMAN = "sty=13 sto=13 fys=13 smi=10 weapon=broadsword weapon.skill=12"
SHIELD = "offhand=shield offhand.skill=14"
BOW = "weapon=short-bow"


def gathered(ulf="", vera="", rules="", **more):
    """Swordsmen before the first round. Ulf is the party, and the rest are its foes."""
    fighters = {"Ulf": ulf, "Vera": vera, **more}
    return Bout("dod", rules, **{name: f"{SWORDSMAN} {own}" for name, own in fighters.items()})


def fighting(ulf="", vera="", rules="", **more):
    """The same in round 1, acting in the order given, at initiative 50, 40, 30 and so on."""
    fighters = {"ulf": ulf, "vera": vera, **more}
    ranked = {
        name: f"initiative={50 - 10 * place} {own}"
        for place, (name, own) in enumerate(fighters.items())
    }
    return gathered(rules=rules, **ranked).round()


def miss(bout, target="Vera", defence="take", **how):
    """Whoever is to act attacks and misses, and nobody fumbles."""
    bout.dice(bout.asks[0], attack=19).attack(target, mod=-50, **how)
    if defence == "parry":
        return bout.dice(target, parry=19).act("parry", mod=-50)
    return take(bout)


def take(bout):
    """Declines to defend or to roll with the blow, if anyone is asked."""
    while bout.asks and "take" in bout.offered(bout.asks[0]):
        bout.act("take")
    return bout


def hit(bout, aim="chest", kp=1, sp=1, target="Vera", **how):
    """An undefended hit with these damage faces, up to the choice to roll with it."""
    bout.dice(bout.asks[0], attack=3, kp=kp, sp=sp).attack(target, aim=aim, **how)
    frames = bout.fight.frames
    return bout.act("take") if frames and frames[-1].kind == "attack" else bout


def attack_chance(bout, target="Vera", opening=15, **how):
    """The CL of an attack by whoever is to act. The opening is the chest unless given."""
    who = bout.asks[0]
    bout.dice(who, opening=opening, attack=19).attack(target, **how)
    return take(bout).figure(who, "attack_chance")


def parry_chance(bout, target="Vera", parry=None, **how):
    """The CL of a failed parry against an attack that misses."""
    bout.dice(bout.asks[0], attack=19).attack(target, mod=-50, **how)
    bout.dice(target, parry=19).act("parry", **(parry or {}))
    return bout.figure(target, "parry_chance")


def turns(bout):
    """Plays out the round with undefended misses, as a list of slot and fighter."""
    taken = []
    while bout.asks:
        who = bout.asks[0]
        taken.append((bout.fight.slot, who))
        miss(bout, "Vera" if who == "Ulf" else "Ulf", aim="head")
    return taken


def asked(bout):
    return offers.decisions(bout.fight)[0]


def notes(bout):
    return " ".join(map(str, asked(bout).notes))


def first_button(bout):
    return bout.buttons(bout.asks[0])[0]


def chat(bout):
    """The latest step's lines in the chat. Small text starts with `-#`."""
    return [
        "-# " * (line[0].in_chat == "small") + " ".join(str(narrate(bout.fight, e)) for e in line)
        for line in chat_lines(bout.outcome.events)
    ]


def left(bout, who="Vera"):
    return bout.figure(who, "actions_left")


def points(bout, location=None, who="Vera"):
    """KP and SP left, in total or in a location."""
    suffix = f".{location}" if location else ""
    return bout.figure(who, f"kp{suffix}"), bout.figure(who, f"sp{suffix}")
