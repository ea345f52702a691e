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

# Each subject's words. A subject finds the guide of its key, and the rules that have its key, or
# one of the words after a `|`, in their English title or keywords.
SUBJECTS = {
    "attack": template("attack, attacking, hit, strike, stab, swing"),
    "defend|defence|parrying": template("defend, defence, defense, protect, block"),
    "parry|parrying|defence": template("parry, parrying, parried"),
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
