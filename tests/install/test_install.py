"""Blotta installed outside its checkout, as a user would have it."""

import shutil
import subprocess
import sys
import venv

import pytest

from tests.support.channel import TESTS

pytestmark = pytest.mark.install

ROOT = TESTS.parent


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_plays_a_fight_in_two_languages_and_draws_a_chart(source, tmp_path):
    # An older pip takes no URL without a host.
    address = "git+" + ROOT.as_uri().replace("file://", "file://localhost")
    if source == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT, cwd=tmp_path)
        address = next(tmp_path.glob("*.whl")).as_uri()
    venv.create(tmp_path / "env", with_pip=True)
    programs = tmp_path / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    pins = ROOT / "constraints.txt"
    run(
        programs / "pip", "install", "-q", "-c", pins, f"blotta[practice] @ {address}", cwd=tmp_path
    )
    script = shutil.copy(TESTS / "scenarios" / "dod-tanwar-and-gorth.play", tmp_path)
    (tmp_path / "odds.play").write_text("anna: /odds dice:2d6")

    assert "Reflex parry 35%" in run(programs / "blotta", "play", script, cwd=tmp_path)
    swedish = run(programs / "blotta", "play", script, "--language", "sv", cwd=tmp_path)
    assert "Reflexparad 35" in swedish
    assert ".png" in run(programs / "blotta", "play", "odds.play", cwd=tmp_path)
