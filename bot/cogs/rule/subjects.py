"""The everyday words that questions are asked in. Translators give their own language's."""

from rules.text import template

# Words that say nothing of the subject.
FILLER = template(
    "a, about, am, an, and, any, are, at, be, can, could, do, does, explain, far, for, from, get, "
    "go, goes, happen, happens, has, have, how, i, if, in, is, it, made, make, many, may, me, "
    "mean, means, much, my, myself, of, on, or, please, rule, rules, should, someone, that, the, "
    "there, this, to, use, want, we, what, when, where, which, who, why, with, work, works, you, "
    "your"
)

# Each subject's words. A subject has one key, or several with `|` between them. It finds the guide
# of its first key, and the rules that have any key in their English title, keywords or text.
SUBJECTS = {
    "attack": template("attack, attacking, hit, strike, stab, swing"),
    "defend|defence|defences|parrying": template("defend, defence, defense, protect, block"),
    "parry|parrying|defence|defences": template("parry, parrying, parried"),
    "dodge|dodging": template("dodge, evade, duck"),
    "death|out": template("die, dies, dying, dead, death, killed, unconscious, 0 hit points"),
    "bleeding": template("bleed, bleeding, blood"),
    "aid": template("first aid, bandage, bind wounds"),
    "stun": template("stun, stunned, dazed"),
    "initiative": template("initiative, first, turn order"),
    "actions": template("action, actions"),
    "missiles|missile|aiming": template("shoot, shooting, bow, arrow, crossbow, ranged, throw"),
    "armour": template("armour, armor"),
    "shields": template("shield, shields"),
    "load": template("carry, carrying, weight, encumbered"),
    "movement": template("move, moving, walk, run"),
    "riding": template("ride, riding, horse, mounted"),
    "rear|position": template("behind, rear, flank, from the side, prone, lying down"),
    "locations|aiming": template("aim, called shot, head, arm, leg, body part"),
    "breakage": template("break, broken, shatter, wear out"),
    "points|death|out": template("hit points, health, lives, wound, wounded"),
    "pool": template("dice pool, how many dice, number of dice"),
    "criticals|critical": template("critical, crit, perfect"),
    "reach|length": template("reach, length, longer weapon"),
    "range|missiles|missile": template("range, distance"),
    "offhand": template("two weapons, dual wield, other hand"),
    "waiting|wait": template("wait, delay, hold action"),
    "fatigue": template("tired, exhausted, fatigue"),
    "sneaking": template("sneak, stealth, quietly"),
    "disarming": template("disarm, disarming"),
    "experience": template("experience, level up, xp"),
    "unprepared": template("reload, prepare, unprepared"),
    "sleep": template("sleep, night"),
    "fumbles": template("fumble, botch"),
    "cast|spells": template("cast, casting, spell, magic"),
    "flee": template("flee, fleeing, escape, run away, surrender, give up"),
    "heal": template("heal, healing, cure, recover, rest"),
    "damage": template("damage, hurt, fall"),
    "effect": template("effect, condition, poison, buff"),
    "check": template("check, skill check, test"),
    "undo": template("undo, redo, mistake, wrong, take back, cancel, revert"),
    "surprise": template("surprise, surprised, ambush"),
    "hidden": template("hide, hidden, invisible, secret, reveal"),
    "join": template("join, add, enter, leave, remove"),
    "pass": template("pass, skip, end turn, next turn"),
    "fight": template("start, begin, end, finish, stop"),
    "language": template("language, translate, English"),
}
