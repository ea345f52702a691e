"""The lines of flavour, by severity, weapon and place. None stands for any.

A line states nothing that the rules didn't decide: no blood, broken bone, fall or stun, no gear,
and no body part but its place. The target may be a beast or a skeleton, and a critical may do no
harm. It has no name or pronoun, since names have no gender and are never inflected.
"""

from rules.text import template

LINES: dict[tuple[str, str | None, str | None], tuple[str, ...]] = {
    ("heavy", None, None): (
        template("That one will not be shrugged off."),
        template("The sound alone tells how bad that was."),
        template("A hit like that can turn a fight."),
        template("Nobody can take many of those."),
        template("No mere scratch, that."),
        template("An ugly hit, and a costly one."),
        template("Now the fight turns cruel."),
        template("That will leave a mark."),
    ),
    ("heavy", "edge", None): (
        template("The edge bites deep."),
        template("A hiss of air, then a long, ugly cut."),
        template("The cut lands like an axe in green wood."),
    ),
    ("heavy", "point", None): (
        template("The point sinks in, and keeps going."),
        template("A small hole, and a great deal of harm."),
        template("The thrust is driven home like a nail."),
    ),
    ("heavy", "blunt", None): (
        template("The blow lands like a hammer on an anvil."),
        template("A dull, dreadful thud."),
        template("No finesse, only crushing weight."),
    ),
    ("heavy", "missile", None): (
        template("A whistle through the air, then a hard smack."),
        template("Distance is no shelter today."),
        template("A short flight and a cruel landing."),
    ),
    ("heavy", "natural", None): (
        template("Raw fury needs no smith."),
        template("Savage, close and brutal."),
        template("The oldest way to fight still works."),
    ),
    ("heavy", None, "head"): (
        template("The head takes the full force."),
        template("Of all places, the head."),
    ),
    ("heavy", None, "torso"): (
        template("Square in the body, and hard."),
        template("The shock runs through the whole body."),
    ),
    ("heavy", None, "arm"): (
        template("The arm pays dearly."),
        template("No arm was made to take that."),
    ),
    ("heavy", None, "leg"): (
        template("A wicked hit to the leg."),
        template("The leg takes a terrible beating."),
    ),
    ("heavy", "edge", "head"): (template("The edge comes down on the head like a cleaver."),),
    ("heavy", "edge", "torso"): (template("The edge ploughs a furrow across the body."),),
    ("heavy", "edge", "arm"): (template("The edge carves a deep notch in the arm."),),
    ("heavy", "edge", "leg"): (template("The cut sweeps into the leg like a scythe."),),
    ("heavy", "point", "torso"): (template("The point drives deep into the body."),),
    ("heavy", "blunt", "head"): (template("The head is struck like a bell."),),
    ("heavy", "blunt", "torso"): (template("The blow meets the body like a battering ram."),),
    ("critical", None, None): (
        template("One opening, and no more was needed."),
        template("Skill and luck meet in a single instant."),
        template("The timing could not be better."),
        template("Songs are made of hits like that."),
        template("Right on the mark."),
        template("For one instant, everything lines up."),
        template("Blink, and miss the whole thing."),
    ),
    ("critical", "edge", None): (
        template("The edge draws one clean, swift arc."),
        template("The cut sings through the air and lands true."),
    ),
    ("critical", "point", None): (
        template("The point darts in like an adder."),
        template("A thrust to thread a needle."),
    ),
    ("critical", "blunt", None): (
        template("All that weight, on just the right spot."),
        template("The blow falls like a thunderclap."),
    ),
    ("critical", "missile", None): (
        template("Straight to the mark, as if on a string."),
        template("Even the wind seems to help."),
    ),
    ("critical", "natural", None): (
        template("Pure instinct finds the spot."),
        template("A hunter's strike, swift and sure."),
    ),
    ("critical", None, "head"): (template("Straight to the head, with dreadful precision."),),
    ("critical", None, "torso"): (template("The body is open for an instant too long."),),
    ("critical", None, "arm"): (template("The arm is caught at the worst moment."),),
    ("critical", None, "leg"): (template("Low and sudden, right at the leg."),),
    ("out", None, None): (
        template("That was one hit too many."),
        template("There is no fighting on after that."),
        template("Will alone is not enough any more."),
        template("One fighter fewer to reckon with."),
        template("Everyone has a limit."),
        template("The last of the fight drains away."),
        template("No amount of grit makes up for that."),
        template("And that, for now, is that."),
    ),
    ("out", "edge", None): (template("One last cut settles the matter."),),
    ("out", "point", None): (template("The point ends the argument."),),
    ("out", "blunt", None): (template("Sheer weight has the last word."),),
    ("out", "missile", None): (template("Settled, and from a distance."),),
    ("out", "natural", None): (template("Sheer ferocity wins out."),),
    ("out", None, "head"): (template("A hit to the head, and the fighting is done."),),
    ("out", None, "torso"): (template("The body can take no more."),),
    ("out", None, "arm"): (template("Only the arm, but enough is enough."),),
    ("out", None, "leg"): (template("The hit to the leg tips the scales."),),
    ("death", None, None): (
        template("And there the story ends."),
        template("No healer will mend that."),
        template("A moment of fury, then stillness."),
        template("Death does not ask twice."),
        template("Snuffed out like a candle."),
        template("The last fight, and the last hit."),
        template("The reckoning comes, and is paid in full."),
        template("One more for the long dark."),
    ),
    ("death", "edge", None): (
        template("The edge falls, and all is over."),
        template("The Reaper could not have cut better."),
    ),
    ("death", "point", None): (
        template("The point goes in, and nothing more is needed."),
        template("One thrust, quiet and final."),
    ),
    ("death", "blunt", None): (template("The blow falls like the lid of a tomb."),),
    ("death", "missile", None): (template("Death comes flying."),),
    ("death", "natural", None): (template("An end as old as the wild."),),
    ("death", None, "head"): (template("To the head, and final."),),
    ("death", None, "torso"): (template("No body could bear that."),),
    ("death", None, "arm"): (template("Death finds a way in by the arm."),),
    ("death", None, "leg"): (template("A hit to the leg, and even that can kill."),),
    ("fumble", None, None): (
        template("That went better in practice."),
        template("The songs will leave that part out."),
        template("A fine idea, dreadfully carried out."),
        template("Luck looks the other way."),
        template("Wrong move, wrong moment."),
        template("With luck, nobody saw that."),
        template("Somewhere, fate is laughing."),
    ),
    ("fumble", "edge", None): (
        template("The edge gives the air a terrible thrashing."),
        template("A grand sweep, in quite the wrong direction."),
    ),
    ("fumble", "point", None): (template("The point wanders off on some other errand."),),
    ("fumble", "blunt", None): (template("So much force, and nowhere to go."),),
    ("fumble", "missile", None): (
        template("Rarely has a target been so safe."),
        template("The aim was the least of the trouble."),
    ),
    ("fumble", "natural", None): (
        template("All fury and no aim."),
        template("Even instinct has a bad day."),
    ),
}
