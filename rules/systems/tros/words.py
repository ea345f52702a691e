"""The wording of this system's events, and its keywords."""

from rules.text import template

WORDING = {
    "tros.second_exchange": template("**Second exchange**"),
    "tros.press": template("{who} goes for {target}."),
    "tros.wait": template("{who} waits."),
    "tros.attack": template("⚔️ {who} attacks {targets} ({how})."),
    "tros.dropped": template("The attack by {who} comes to nothing."),
    "tros.no_dice": template("{who} has no dice left to attack with."),
    "tros.seize": template("{who} pays {dice} to seize the initiative, and has no defence."),
    "tros.roll": template("🎲 {who}, {what}: [{faces}] at TN {tn}, **{result}**."),
    "tros.faster": template("{who} is faster and strikes first."),
    "tros.together": template("Both blows land together."),
    "tros.miss": template("{who} doesn't hit."),
    "tros.fumble": template("The fumble costs {who} {dice} in the next exchange."),
    "tros.harmless": template("{target} is hit ({location}), but not hurt."),
    "tros.wound": template("💥 {target} is hit ({location}): **wound level {level}**."),
    "tros.text": template("{who}: “{text}”."),
    "tros.effects": template("{who}: shock {shock}, pain {pain}, bleeding {bleeding}."),
    "tros.pinned": template("{who} is pinned to the ground by the foot."),
    "tros.pays": template("{who} pays {dice} more."),
    "tros.initiative": template("{who} takes the initiative."),
    "tros.pause": template("{who} and {target} break apart."),
    "tros.closes": template("{who} closes the distance."),
    "tros.opens": template("{who} opens the distance."),
    "tros.weakens": template("🩸 {who} loses 1 strength."),
    "tros.dying": template("**{who} is unconscious and dying.** The GM decides when death comes."),
    "tros.first_aid": template("{who}: the bleeding falls by {amount}."),
    "tros.healed": template("{who} is healed by up to {amount} in wound levels."),
}

WORDS = (
    *("attack", "parry", "dice", "tn"),
    *("press", "wait", "block", "evade", "sidestep", "take", "seize", "first-aid"),
    *("cut", "thrust", "counter", "stay", "easy", "normal", "hard", "very-hard"),
    *("defence", "part", "fumble", "margin", "wound", "pinned"),
    *("reflex_dice", "attack_dice", "defence_dice", "bleeding_dice", "check_dice"),
    *("attack_chance", "defence_chance", "wound_shock", "wound_pain", "wound_bleeding"),
)
