"""The wording of this system's events, and its keywords."""

from rules.systems.drd.turn import ACTIONS
from rules.text import template

WORDING = {
    "drd.initiative": template("{who} rolls {face} for initiative: **{total}**."),
    "drd.initiative.automatic": template(
        "{who} rolls {face} for initiative, but has an automatic **{total}** ({cause})."
    ),
    "drd.hit": template(
        "💥 {who} hits {target} ({how}): {attack} against {defence}. Damage: **{damage}**."
    ),
    "drd.miss": template("⚔️ {who} misses {target} ({how}): {attack} against {defence}."),
    "drd.stopped": template("🛡️ {who} shoots at {target}, and a shield stops the shot."),
    "drd.guard": template("🛡️ {who} guards: {bonus:+d}."),
    "drd.cover": template("{who} covers {names}."),
    "drd.aim": template("{who} aims: {bonus:+d}."),
    "drd.aim.at": template("{who} aims at {target}: {bonus:+d}."),
    "drd.move": template("{who} moves two steps."),
    "drd.turn": template("{who} turns."),
    "drd.wait": template("{who} waits."),
    "drd.ready": template("{who} readies: {what}."),
    "drd.condition": template("⏳ {who} sets a condition: “{text}”."),
    "drd.trigger": template("{who} triggers a condition: “{text}”."),
    "drd.confirmed": template("The GM lets {who} act."),
    "drd.rejected": template("Not yet: the condition set by {who} still stands."),
    "drd.check": template("🎲 {who}, {what}: {total} against {danger}, **{result}**."),
    "drd.check.open": template("🎲 {who}, {what}: **{total}**."),
    "drd.wound": template("{who} takes damage: **{amount}**."),
    "drd.healed": template("{who} is healed by up to **{amount}**."),
}

WORDS = (
    *ACTIONS,
    *("trigger", "confirm", "reject", "normal", "step", "short", "medium", "long", "too-far"),
    *("defence", "damage", "success", "failure"),
)

ACTION_ALIASES = {
    "čekání": "wait",
    "útok": "attack",
    "obrana": "guard",
    "bránit": "guard",
    "pohyb": "move",
    "otočka": "turn",
    "kouzlení": "cast",
    "míření": "aim",
    "podmínka": "condition",
    "allow": "confirm",
    "yes": "confirm",
    "deny": "reject",
    "decline": "reject",
    "no": "reject",
}
