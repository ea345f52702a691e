import pytest

from rules.dice import Faces, roll
from rules.dice.display import Style, render
from rules.dice.notes import notes
from rules.dice.parser import parse
from rules.text import Wording

MARKDOWN = Style(markdown=True, escape=lambda text: text.replace("*", r"\*"))


@pytest.mark.parametrize(
    ("text", "faces", "shown"),
    [
        ("4d6kh3+1", [2, 6, 1, 5], "4d6kh3 (2, 6, ~1~, 5) + 1 = 14"),
        ("2d6!", [6, 2, 3], "2d6! (6!, 2, 3) = 11"),
        ("d100oe", [3, 97, 20], "1d100oe (3!, -97!, -20) = -114"),
        ("2d6!!kl1", [6, 2, 3], "2d6!!kl1 (~6!→9~, 2, ~+3~) = 2"),
        ("2d6min2", [1, 4], "2d6min2 (1→2, 4) = 6"),
        ("3d10t7f1", [7, 1, 4], "3d10t7f1 (7✓, 1✗, 4) = 0"),
        ("3dF", [1, 2, 3], "3dF (−, 0, +) = 0"),
        ("(1d2)d6", [2, 3, 4], "(1d2 (2))d6 (3, 4) = 7"),
        ("1d20+5 >= 15", [9], "1d20 (9) + 5 = 14 >= 15: failure"),
        ("1d6 > 1d4+1", [5, 2], "1d6 (5) = 5 > 3 [1d4 (2) + 1]: success"),
        ("2#d6[100%s] {x}", [3, 4], "1d6 (3) [100%s] = 3 — {x}\n1d6 (4) [100%s] = 4"),
    ],
)
def test_plain_text(text, faces, shown):
    assert str(roll(text, Faces(faces))) == shown


def test_markdown_marks_naturals_and_escapes_users_words():
    result = roll("4d6kh3[*a*]*2 # **b", Faces([2, 6, 1, 5]))
    shown = r"4d6kh3 (2, **6**, ~~**1**~~, 5) [\*a\*] × 2 = **26** — \*\*b"
    assert render(result.outcomes, MARKDOWN) == shown


def test_the_readers_letter_and_language_leave_users_words_alone():
    class Swedish(Wording):
        def pattern(self, text):
            return {"success": "lyckat"}[text.id]

    result = roll("4d6dl1[d6] > 3", Faces([2, 3, 4, 5]))
    shown = render(result.outcomes, Style(letter="T", wording=Swedish()))
    assert shown == "4T6dl1 (~2~, 3, 4, 5) [d6] = 12 > 3: lyckat"


@pytest.mark.parametrize(
    "text",
    [
        "1000d1000000",
        "50#150d6!kh100 >= 400",
        "50#" + "+".join(["d6"] * 200),
        "50#1d6 # " + "*" * 990,
        f"50#{10**14}*{10**14}*1d99 > 5",
    ],
    ids=lambda text: text[:20],
)
def test_a_long_result_keeps_its_totals_and_fits(text):
    result = roll(text)
    for shown in (str(result), render(result.outcomes, MARKDOWN)):
        assert len(shown) <= 2000
        rest = shown
        for total in result.totals:
            rest = rest[rest.index(str(total)) + 1 :]


def test_faces_go_first_when_room_is_short():
    outcomes = roll("100d6", Faces([3] * 100)).outcomes
    assert render(outcomes, length=35) == "100d6 (3, 3, 3, 3, 3, …) = 300"
    assert render(outcomes, length=10) == "… = 300"
    assert render(outcomes, length=2) == "…"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("1d20+5", []),
        ("4d6k3ro1", ["Rerolls once on: 1.", "Keeps the highest 3 dice."]),
        ("4d6d1", ["Drops the lowest 1 die."]),
        ("2d6rr<3", ["Keeps rerolling on: less than 3 (not 3 itself)."]),
        ("1k6+", ["Rolls an extra die on: 6."]),
        ("2d6!!>4", ["Rolls again and adds to the same die on: more than 4 (not 4 itself)."]),
        ("5d10t7f1", ["Counts a success on: 7 or more.", "Subtracts a success on: 1."]),
        ("d100oeh", ["A roll of 96 to 100 rolls again and adds."]),
        ("d6mi2+d6mi2+d8", ["1d6min2: Each die counts as at least 2."]),
    ],
)
def test_notes_say_how_modifiers_were_read(text, said):
    assert [str(note) for note in notes(parse(text))] == said
