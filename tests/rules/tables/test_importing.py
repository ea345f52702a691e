"""Files as people save them, bad input, and the way back out."""

import csv
import datetime
import io
import json
import pickle
import subprocess
import sys
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.styles import Font

from rules.tables import (
    KINDS,
    TableError,
    dump_table,
    export_csv,
    export_json,
    load_table,
    read_tables,
)
from rules.tables.files.decoding import decode
from rules.tables.files.delimited import split_rows
from rules.tables.files.safe_csv import guard, unguard, write_csv

CASES = Path(__file__).parents[2] / "cases" / "tables"
FILES = {path.name: path.read_bytes() for path in sorted(CASES.iterdir())}
SHEETS = ["attack-per-total.csv", "critical.csv", "roll-table.csv", "wounds.csv", "zones.csv"]


def tables(data, **options):
    return read_tables(data.encode() if isinstance(data, str) else data, "file", **options).tables


def contents(data):
    return list(tables(data).values())


def rows_of(filename):
    return list(csv.reader(io.StringIO(FILES[filename].decode())))


def text_of(rows, delimiter=","):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(rows)
    return out.getvalue()


def workbook(change=lambda book: None, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([int(c) if isinstance(c, str) and c.isdigit() else c for c in row])
    change(book)
    book.save(out := io.BytesIO())
    return out.getvalue()


def refusal(data, **options):
    with pytest.raises(TableError) as caught:
        tables(data, **options)
    return str(pickle.loads(pickle.dumps(caught.value)).reason)


SAVED = {
    "semicolons": lambda rows: text_of(rows, ";"),
    "tabs": lambda rows: text_of(rows, "\t"),
    "excel hint": lambda rows: "sep=;\n" + text_of(rows, ";"),
    "utf-16": lambda rows: text_of(rows, "\t").encode("utf-16"),
    "utf-16-le": lambda rows: text_of(rows).encode("utf-16-le"),
    "utf-16-be": lambda rows: text_of(rows).encode("utf-16-be"),
    "mac": lambda rows: text_of(rows).replace("\r\n", "\r").encode("mac_roman"),
    "title": lambda rows: text_of([["Ours, revised"], ["Saved", "2024-01-04"], [], *rows]),
    "footer": lambda rows: text_of([*rows, [], ["See page 12"]]),
    "empty rows": lambda rows: text_of([line for row in rows for line in (row, ["", ""])]),
    "margin": lambda rows: text_of([["", *row, ""] for row in rows]),
    "rows reversed": lambda rows: text_of([rows[0], *rows[:0:-1]]),
    "columns reversed": lambda rows: text_of([row[::-1] for row in rows]),
    "header repeated": lambda rows: text_of([*rows[:3], rows[0], *rows[3:]]),
    "workbook": lambda rows: workbook(Ark1=rows),
}


@pytest.mark.parametrize("how", SAVED)
@pytest.mark.parametrize("filename", SHEETS)
def test_a_file_as_people_save_it(filename, how):
    assert contents(SAVED[how](rows_of(filename))) == contents(FILES[filename])


@pytest.mark.parametrize("dash", ["‐", "‑", "‒", "–", "—", "−", " - ", " to "])
def test_any_dash(dash):
    clean = FILES["roll-table.csv"]
    assert contents(clean.decode().replace("-", dash)) == contents(clean)


def test_rolls_may_run_along_the_top():
    turned = zip(*rows_of(SHEETS[0]), strict=True)
    assert tables(text_of(turned)) == tables(FILES[SHEETS[0]])


@pytest.mark.parametrize(
    ("encoding", "texts"),
    [
        ("cp1252", ["Øvelsessværd 1–8", "Død", "Träffar", "Tå", "Épée brisée", "Höst på ön"]),
        ("cp1250", ["Meč", "Přilba", "Zranění", "Kůň", "Příliš žluťoučký", "Łuk pęka"]),
        ("cp1251", ["Меч", "Ранен в руку", "1к6"]),
    ],
)
def test_windows_encodings(encoding, texts):
    assert [decode(f"1;{text}".encode(encoding))[2:] for text in texts] == texts


def test_several_tables_to_a_file():
    expected = {name[:-4]: contents(FILES[name])[0] for name in SHEETS}
    sheets = {name[:-4]: rows_of(name) for name in SHEETS}
    stacked = [row for name, rows in sheets.items() for row in ([name], *rows, [])]
    assert tables(workbook(**sheets)) == expected
    assert tables(text_of(stacked)) == expected
    untitled = [row for rows in sheets.values() for row in rows]
    assert contents(text_of(untitled)) == list(expected.values())


@pytest.mark.parametrize(
    "text",
    [
        "Weapon,Roll,AT 1,AT 2\nAxe,1-99,0,0\n,100+,5A,4\nBow,1-99,0,0\nBow,100+,7B,6",
        "Axe,AT 1,AT 2\n1-99,0,0\n100+,5A,4\n\nBow,AT 1,AT 2\n1-99,0,0\n100+,7B,6",
        json.dumps([
            {"name": "Axe", "rows": [{"Result": "100+", "1": "5A", "2": 4}]},
            {"name": "Bow", "rows": [{"Result": "100+", "1": "7B", "2": 6}]},
        ]),
    ],
)  # fmt: skip
def test_every_weapon_in_one_file(text):
    found = {name: str(table.look_up(120, 1)) for name, table in tables(text, name="x").items()}
    assert found == {"Axe": "5A", "Bow": "7B"}


def test_names():
    assert list(tables(FILES["attack-danish-excel.csv"])) == ["Øvelsessværd"]
    assert list(tables(FILES["attack-danish-excel.csv"], name="sword")) == ["sword"]
    assert list(tables("d2,Coin\n1-2,a\n\nd2,coin\n1-2,b")) == ["Coin", "coin 2"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("d6,X\n1-2,a\n4-6,b", "Row 3, column A (d6): there is a gap. No row covers 3."),
        ("d6,X\n1-2,a\n\n3-5,b", "Row 4, column A (d6): there is a gap. No row covers 6."),
        ("d6,X\n3-6,b", "No row covers 1–2."),
        ("Start,End,A,B\n1,99,a,b", "No row covers 100."),
        ("d6,X\n1-3,a\n3-6,b", "Row 3, column A (d6): 3–6 overlaps row 2."),
        ("d6,X\n1-6,a\n2,b\n5,c", "Row 4, column A (d6): 5 overlaps row 2."),
        ("d6,X\n1-3,a\n4-b,b\n6,c", "Row 3, column A (d6): I expected something like 41-50"),
        ("Roll,AT 1,AT 1\n1-150,1,1", "Row 1, column C (AT 1): the table already has this."),
        ("Roll,A,B\n1-100,+1H,+2H, 2st", "Row 2, column D: this cell has no heading."),
        ('d6,X\n1-3,"a\n4-6,b', "Row 2 has an unclosed quotation mark"),
        ("Aim,Roll,Part\nhead,1-5,head", "No row covers 6."),
        ("Part,Level,Shock,Pain,BL\narm,1,1,lots", "Row 2, column D (Pain): I expected"),
        ("Part,Level,Shock,Pain,BL\narm,1,1,1\narm,1,2,2", "Row 3, column B (Level): 1 overlaps"),
        ("Part,Level,Pain,BL\narm,1,1,1", "needs a column headed Shock"),
        ("Level,Shock,Pain\n1,1,1", "needs a column headed Part"),
        ('{"rows": [\n{"Result": }', "broken at line 2"),
        ("[" * 100_000, "holds too much"),
        ("1,a\n" * 40_001, "holds too much"),
        ("", "I found no table"),
        ("Dear diary", "I found no table"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1", "I can't read this file"),
        (b"PK\x03\x04 cut short", "I can't read this file"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_bad_input_is_named(text, message):
    assert message in refusal(text)


@pytest.mark.parametrize(
    "date", ["08-Jan", "Jan-08", "1/8/2024", "01.08.2024", "08.jan", "08.янв", "45299", "8.I"]
)
def test_a_range_turned_into_a_date(date):
    message = refusal(f"d20;X\n{date};a\n9-20;b")
    assert message.startswith("Row 2, column A (d20): the spreadsheet has turned a range into")


def test_every_date_in_a_workbook_is_named():
    rows = [["d20", "X"], [datetime.date(2024, 1, 8), "a"], [datetime.date(2024, 9, 14), "b"]]
    first, second = refusal(workbook(Luck=[*rows, ["15-20", "c"]])).splitlines()
    assert first.startswith("Luck, row 2, column A (d20): the spreadsheet has turned")
    assert second.startswith("Luck, row 3, column A (d20): the spreadsheet has turned")


def test_size_limits():
    assert "larger than 5 MB" in refusal(b" " * (5 * 2**20 + 1))
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(50 * 2**20 + 1), compresslevel=1)
    assert "more than 50 MB" in refusal(out.getvalue())


def test_a_workbook_with_huge_empty_dimensions():
    def format_the_last_cell(book):
        book["Luck"]["XFD1048576"].font = Font(bold=True)

    data = workbook(format_the_last_cell, Luck=rows_of("roll-table.csv"))
    assert contents(data) == contents(FILES["roll-table.csv"])


def assert_survives_export(found):
    assert tables(export_csv(found)) == found
    assert tables(export_json(found)) == found
    assert all(load_table(dump_table(table)) == table for table in found.values())


def test_export_then_import_changes_nothing():
    assert_survives_export({name: contents(data)[0] for name, data in FILES.items()})


def test_an_import_pickles():
    for name, data in FILES.items():
        imported = read_tables(data, name)
        assert pickle.loads(pickle.dumps(imported)) == imported


PIECES = [*",;\t\n\"'-=+0159AF[]{}:", "00", "UM ", "d6", "AT 3", "Name", "kind: roll", "\n\n", "é"]


@st.composite
def damaged_files(draw):
    data = draw(st.sampled_from([d for d in FILES.values() if len(d) < 3000]))
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(data)))
        piece = draw(st.sampled_from(PIECES)).encode()
        data = data[:at] + piece + data[at + draw(st.integers(0, 6)) :]
    return data


@settings(deadline=None)
@given(st.binary() | damaged_files(), st.none() | st.sampled_from(KINDS))
def test_any_bytes_give_a_refusal_or_tables_that_survive_export(data, kind):
    try:
        found = tables(data, kind=kind)
    except TableError as error:
        assert str(error.reason)
    else:
        assert_survives_export(found)


@pytest.mark.parametrize(
    "cell", ["=1+1", "+5H", "-", "@x", "\t=1", "1-8", "1/2", "00", "1E5", "Jan 5", "(-15)", "TRUE"]
)
def test_a_risky_cell_is_exported_as_text(cell):
    assert list(csv.reader([write_csv([[cell]]).decode("utf-8-sig")])) == [[f"'{cell}"]]


def test_harmless_cells_are_left_alone():
    cells = ["12", "12BS", "A graze. +1H", "'Tis", ""]
    assert list(map(guard, cells)) == cells


@given(st.lists(st.lists(st.lists(st.sampled_from([*PIECES, " ", "\r"])).map("".join))))
def test_safe_csv_has_an_exact_inverse(rows):
    read = split_rows(decode(write_csv(rows)), ",")
    assert [[unguard(cell) for cell in row] for row in read] == rows


def test_the_heavy_readers_load_only_when_needed():
    code = "import sys, rules.tables; print({'openpyxl', 'charset_normalizer'} & set(sys.modules))"
    root = Path(__file__).parents[3]
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root).strip() == b"set()"
