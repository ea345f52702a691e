"""The wording of this system's events, and its keywords."""

from rules.text import template

WORDING = {
    "dod.actions": template("Actions: {counts}."),
    "dod.initiative": template("{who} rolls {face} for initiative: **{total}**."),
    "dod.initiative.fixed": template("{who} has initiative **{total}**."),
    "dod.tie": template("The tie is rolled again: {names}."),
    "dod.opening": template("{who} sees an opening on {target}: **{location}**."),
    "dod.no_opening": template("{target} shows no opening."),
    "dod.attack": template("⚔️ {who} attacks {targets} ({how})."),
    "dod.attack.dropped": template("The attack by {who} comes to nothing."),
    "dod.roll": template("🎲 {who}, {what}: [{faces}] against {chance}, **{result}**."),
    "dod.fumble": template("{who} loses an action. The GM decides what else the fumble brings."),
    "dod.parried": template("🛡️ {who} parries the blow."),
    "dod.taken": template("{who} takes the blow as it is."),
    "dod.swept": template("{who} loses an action to the sweep."),
    "dod.worn": template("{who}: {kp} KP wears {weapon} down to BV {bv}."),
    "dod.broken": template("{who}: {kp} KP **breaks** {weapon}."),
    "dod.hit": template("💥 {target} is hit ({location}): **{kp} KP, {sp} SP**."),
    "dod.wound": template("{who} takes {kp} KP and {sp} SP ({location})."),
    "dod.excess": template("The pain is more than {who} can bear: {kp} KP more."),
    "dod.useless": template("{who}: **{location} useless**."),
    "dod.thrown": template("{who} is thrown back and loses an action."),
    "dod.breakfall": template("{who} is thrown back, but breaks the fall."),
    "dod.bleeding": template(
        "🩸 {who} is **bleeding** ({locations}). The next loss comes in round {round}."
    ),
    "dod.bound": template("🩹 {who} stops bleeding ({locations})."),
    "dod.bleeds": template("🩸 {who} bleeds 1 KP ({location})."),
    "dod.healed": template("{who} is healed by up to {amount} KP and SP."),
    "dod.aim": template("{who} aims at {target}: {bonus:+d}."),
    "dod.wait": template("{who} takes the waiting stance against {target}: {bonus:+d} on parries."),
    "dod.ready": template("{who} readies: {what}."),
    "dod.strike_first": template("{who} has the longer weapon and strikes first."),
}

WORDS = (
    *("take", "wait", "strike-first", "roll-with", "dodge", "aim", "ready", "reflex-parry"),
    *("normal", "look", "wild", "sweep", "double", "opening", "random", "fists"),
    *("short", "medium", "long", "perfect", "success", "failure", "fumble"),
    *("confirm", "location", "bonus", "tie", "kp_damage", "sp_damage"),
    *("attack_chance", "parry_chance", "dodge_chance", "roll_with_chance", "breakfall_chance"),
    *("check_chance", "first_aid_chance", "first-aid", "next_loss", "excess_pain"),
    *("attack", "parry", "damage"),
)
