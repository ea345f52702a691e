from tests.support.channel import open_channel


async def test_why_names_the_usual_ob_and_db_apart_from_an_attacks():
    async with open_channel() as channel:
        await channel.play(
            """
            gm: /fight start system:rolemaster
            gm: /fight add name:Dan player:dan stats:"qu=90 weapon=mace weapon.ob=60 attacks=2"
            gm: /fight add name:Orc stats:"db=500"
            gm: /fight round
            dan: /act action:stand
            gm: /act action:stand
            dice Dan attack 50
            dan: /attack target:Orc
            dice Orc attack 50
            gm: /attack target:Dan
            """
        )
        why = await channel.play("dan: click Why")
        assert "usual OB" in why and "usual DB" in why and "standing" not in why
