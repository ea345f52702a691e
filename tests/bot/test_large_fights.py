"""A round of a hundred against a hundred is summed up, and kept whole in the log."""

from tests.support.channel import open_channel


async def test_a_long_step_is_summed_up_in_a_few_messages():
    async with open_channel() as channel:
        await channel.play("""
            gm: /fight start system:drd
            gm: /fight add name:Guard count:100 side:party preset:sentry
            gm: /fight add name:Orc count:100 preset:orc
            gm: /fight orders who:all orders:auto
        """)
        before = len(channel.public)
        told = await channel.play("gm: /fight round")
        assert len(channel.public) - before <= 3
        assert "Lines left out here" in told and "No longer fighting" in told
        await channel.play("gm: /fight log")
        assert sum(file.count(b"\n") for file in channel.files().values()) > 300
