"""`blotta play` as people run it."""

import pytest
from typer.testing import CliRunner

from bot.cli import app
from tests.bot.duel import ATTACKED, SET_UP

START = "gm: /fight start system:dod\n"


def play(tmp_path, script, *options, encoding="utf-8"):
    path = tmp_path / "fight.play"
    path.write_bytes(script.encode(encoding))
    return CliRunner().invoke(app, ["play", str(path), *options], catch_exceptions=False)


@pytest.mark.parametrize(
    ("script", "line", "saying"),
    [
        (START + "expect round 3", 2, "the round is 0, not 3"),
        (START + "gm: /fight round\n\n# why?\nexpect round 0", 2, "refused: "),
        (START + "expect refused", 2, "not refused"),
        (START + "gm: /fight round\nexpect refused DOD-9", 3, "doesn't cite DOD-9"),
        (START + "dice Ulf attack 3", 2, "left unused"),
        (START + "gm: /fight ad name:X", 2, "no command /fight ad"),
        (START + "gm: /fight add name:X stats:a b", 2, "quote values"),
        (START + "gm: click Parry", 2, "nothing to press"),
        (START + 'expect anna never-sees "NEW FIGHT"', 2, "anna saw"),
        (
            SET_UP + "gm: /fight round\ndice Gorth initiative 11\ngm: /initiative",
            7,
            "logged an error",
        ),
    ],
)
def test_a_failure_names_the_file_and_line(tmp_path, script, line, saying):
    result = play(tmp_path, script)
    assert result.exit_code == 1
    assert f"fight.play:{line}: " in result.stderr and saying in result.stderr


def test_a_script_saved_on_windows_plays_and_prints_the_chat(tmp_path):
    script = (START + "gm: /fight add name:Bořek\nexpect borek kp 10").replace("\n", "\r\n")
    result = play(tmp_path, script, encoding="utf-16")
    assert result.exit_code == 0 and "Joining the fight (foes): Bořek." in result.stdout


def test_with_a_database_it_goes_on_where_an_earlier_run_stopped(tmp_path):
    keep = ("--db", str(tmp_path / "kept.db"))
    assert (
        play(tmp_path, ATTACKED + "wait 2d\ngm: /fight rules rules:duel=yes", *keep).exit_code == 0
    )
    rest = "bob: /parry\nexpect refused\nanna: click Parry\nexpect Tanwar parry_chance 15"
    assert play(tmp_path, rest, *keep).exit_code == 0
    assert play(tmp_path, "gm: /fight undo\nexpect asks Tanwar", *keep).exit_code == 0
    assert play(tmp_path, "expect asks Tanwar").exit_code == 1


def test_without_a_file_it_reads_standard_input():
    result = CliRunner().invoke(app, ["play"], input=START + "expect round 0\n")
    assert result.exit_code == 0 and "a new fight begins" in result.stdout
