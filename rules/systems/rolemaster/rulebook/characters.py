"""Characters."""

from rules.fight.view.rulebook import Rule
from rules.text import Notation, msg

RULES = (
    Rule(
        "RM-32",
        msg("Stat and rank bonuses"),
        house=msg("Every skill rank gives at least +1."),
        base=msg(
            "A stat gives −25 at 1, −20 at 2, −15 at 3–4, −10 at 5–9, −5 at 10–24, 0 at 25–74, +5 "
            "at 75–89, +10 at 90–94, +15 at 95–97, +20 at 98–99, +25 at 100, +30 at 101 and +35 "
            "above. A skill without ranks is −25. Ranks 1–10 give +5 each, 11–20 give +2, and "
            "later ones +1."
        ),
        ruling=msg("On a sheet that lists ranks, a weapon without any is −25 too."),
        keywords="rank bonus, stat bonus, skills",
    ),
    Rule(
        "RM-33",
        msg("Level bonuses"),
        house=msg(
            "Beyond level 20, a bonus of +3 a level becomes +1, +2 becomes +½, and +1 becomes 0."
        ),
        keywords="levelbonusser",
    ),
    Rule(
        "RM-34",
        msg("Creating a character"),
        house=msg(
            "The order is race, status, two rows of ten stats, background, hand, background "
            "points, assigning the stats, potentials, profession, prime stats, last adjustments, "
            "the Qu trade, traits, motivation and life goal, ranks, spell lists, and rising to "
            "level 5. You may reroll a race that you play or played last, and may always be "
            "Jameri. Keep the better row of stats. The hand is left on 01–25, right on 26–89 and "
            "both on 90–100."
        ),
        base=msg("Each stat is {die}, rolled again if below 20.", die=Notation("d100")),
        ruling=msg("You judge which row is better. `/rolemaster create` leads you through it all."),
        keywords="character generation, sådan laver man en mand, karakter, temporary stats",
    ),
    Rule(
        "RM-35",
        msg("Background points"),
        house=msg(
            "You have 4. Two buy three rolls on Skill at Arms or Skill at Magic, and three rolls "
            "is the limit. Points also buy a special ability, +15 in a secondary skill, +10 in a "
            "primary skill, +1 in three stats or +2 in one."
        ),
        ruling=msg("Each of those costs one point. A stat rises in both temporary and potential."),
        keywords="special abilities, baggrund",
    ),
    Rule(
        "RM-36",
        msg("Potentials and prime stats"),
        house=msg(
            "Reroll your potentials until three are at least 90. After four failed sets, keep the "
            "last or start again. Up to two prime stats become 90, in temporary or potential. "
            "Finally, you may trade one special ability or one Skill at Arms or Magic result for "
            "a Qu potential of 95, which nothing changes afterwards."
        ),
        ruling=msg("None of this ever lowers a stat."),
        keywords="primary stats, potentialrække, qu trade",
    ),
    Rule(
        "RM-37",
        msg("Life goal and history"),
        house=msg(
            "You gain a level for reaching your life goal, and 5,000 XP for writing your "
            "character's history."
        ),
        keywords="livsmål, karakterhistorie, exp, experience",
    ),
    Rule(
        "RM-38",
        msg("Tables from your books"),
        ruling=msg(
            "The house rules cite tables that they don't contain: race, status, background, Skill "
            "at Arms and Magic, special abilities, potentials, ranks, level bonuses, base lists "
            "and item fumbles. The bot invents none. It uses the one you imported, or rolls the "
            "die and asks what your book says."
        ),
        keywords="tabeller",
    ),
)
