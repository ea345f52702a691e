"""TROS-2: a choice can't be learnt before the reveal."""

from itertools import product

import pytest

from rules import snapshots
from rules.fight import intents
from rules.fight.decisions import offers
from rules.fight.decisions.autopilot import best_answer
from rules.fight.handlers.history import restore
from rules.fight.model.visibility import Viewer
from rules.fight.view import board
from rules.text import ExplainedError
from tests.rules.systems.tros.duels import duel
from tests.support.bout import Bout

CHOICES = [("press", "Boris"), ("press", "Oleg"), ("wait", "Boris"), ("wait", None)]


def after_each_choice():
    for action, target in CHOICES:
        bout = Bout("tros", Ivan="", Boris="", Oleg="", Petr="side=party").round()
        yield bout.act(action, by="Ivan", target=target)


def all_alike(values):
    first, *rest = values
    return bool(rest) and all(value == first for value in rest)


def test_tros_2_a_choice_leaves_no_trace_outside_the_sealed():
    bouts = list(after_each_choice())
    assert len({snapshots.dump(bout.fight) for bout in bouts}) == len(CHOICES)
    assert all_alike(snapshots.dump(bout.fight.but(sealed={})) for bout in bouts)
    assert all_alike(bout.outcome[1:] for bout in bouts)
    assert bouts[0].told() == "Chosen in secret: Ivan."
    assert bouts[0].outcome.private


@pytest.mark.parametrize(
    "intent",
    [
        intents.Remove(who="Oleg"),
        intents.Set(who="Boris", stats="hidden=yes"),
        intents.Damage(who="Ivan", amount="5"),
        intents.Act(action="attack", who="Boris", args={"target": "Ivan"}, free=True),
        intents.Act(action="press", who="Oleg"),
        intents.Act(action="cast", who="Boris"),
        intents.StartRound(force=True),
    ],
)
def test_tros_2_nothing_that_happens_meanwhile_depends_on_it(intent):
    bouts = [bout.do(intent) for bout in after_each_choice()]
    assert all_alike((bout.fight.but(sealed={}), bout.outcome[1:]) for bout in bouts)


def test_tros_2_the_gm_who_duels_sees_the_same_whatever_was_chosen():
    def seen(bout):
        fight, gm = bout.fight, Viewer(gm=True, own=frozenset({2, 3}))
        figures = [board.figures(fight, gm, who) for who in fight.present]
        asked = offers.decisions(fight)
        buttons = [bout.buttons(name) for name in bout.asks]
        autopilot = [best_answer(fight, decision)[1] for decision in asked]
        return board.lines(fight, gm), board.notes(fight, gm), figures, asked, buttons, autopilot

    assert all_alike(map(seen, after_each_choice()))


def test_tros_2_no_refusal_tells_the_choice():
    def refusals(bout):
        actions = ("press", "wait", "attack", "parry", "seize", "pass", "cast", "first-aid")
        for action, by in product(actions, (None, "Ivan", "Boris")):
            with pytest.raises(ExplainedError) as caught:
                bout.act(action, "Ivan", by=by)
            yield str(caught.value), caught.value.rule

    assert all_alike(list(refusals(bout)) for bout in after_each_choice())


def test_tros_2_a_choice_survives_a_restart():
    bout = duel().act("press", by="Ivan")
    bout.fight = snapshots.load(snapshots.dump(bout.fight))
    assert bout.act("wait", by="Boris").told() == "Ivan goes for Boris.\nBoris waits."


def test_tros_2_undoing_a_reveal_reopens_every_choice():
    bout = duel().act("press", by="Ivan")
    before = bout.fight
    bout.fight = restore(bout.act("wait", by="Boris").fight, before, bout.steps + 1)
    assert (bout.asks, bout.fight.sealed) == (["Ivan", "Boris"], {})
    assert bout.act("wait", by="Ivan").act("press", by="Boris").asks == ["Boris"]
