from tests.support.bout import Bout


def test_the_order_defend_takes_the_default_of_half_the_pool_in_the_first_exchange():
    bout = Bout("tros", Ivan="weapon=sword", Boris="weapon=sword")
    bout.orders = {bout["Boris"].id: "defend"}
    bout.round().act("press", "Ivan").act("wait", "Boris").attack("Boris", dice=10)
    assert bout.figure("Boris", "defence_dice") == 5
