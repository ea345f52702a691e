import pytest

from rules.fight.model.context import Context
from rules.fight.model.play import Play
from rules.fight.toolkit.bookkeeping import note
from tests.support.bout import Bout


@pytest.mark.parametrize(
    "change",
    [
        lambda play: play[1].but(harmm={}),
        lambda play: play.change(1, harmm={}),
        lambda play: play.update(harmm={}),
        lambda play: note(play, 1, harmm={}),
    ],
)
def test_a_misspelt_field_in_a_change_raises(change):
    bout = Bout("dod", Ulf="")
    with pytest.raises(TypeError, match="harmm"):
        change(Play(bout.fight, Context(bout.source, 1), None, None))
