"""Small workbooks that would grow vast when read."""

import io
import struct
import tracemalloc
import zipfile
import zlib

import openpyxl
import pytest

from rules.tables.errors import TableError
from rules.tables.files import archive
from rules.tables.files.grids import read_grids

SHEET, BOOK, STRINGS = "xl/worksheets/sheet1.xml", "xl/workbook.xml", "xl/sharedStrings.xml"
ROWS = [["d6", "Result"], ["1-6", "Rain"]]


def parts():
    book = openpyxl.Workbook()
    for row in ROWS:
        book.active.append(row)
    book.save(out := io.BytesIO())
    with zipfile.ZipFile(out) as source:
        return {name: source.read(name).decode() for name in source.namelist()}


def packed(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(out := io.BytesIO(), "w", method, compresslevel=1) as target:
        for name, text in files.items():
            target.writestr(name, text)
    return out.getvalue()


def with_xml(part, before, xml):
    files = {STRINGS: "<sst></sst>"} | parts()
    assert before in files[part]
    return packed(files | {part: files[part].replace(before, xml + before, 1)})


def refusal(data):
    with pytest.raises(TableError) as caught:
        read_grids(data)
    return str(caught.value.reason).replace(",", "")


@pytest.mark.parametrize(
    ("part", "before", "pieces", "saying"),
    [
        (SHEET, "</row>", [("<c/>", 12_000_000)], "more than 16384 cells"),
        (SHEET, "</c>", [("<x/>", 400_000)], "more than 300000 XML elements"),
        (SHEET, "</worksheet>", [("<x/>", 400_000)], "more than 300000 XML elements"),
        (SHEET, "</c>", [("<x>", 200), ("</x>", 200)], "more than 100 levels"),
        (SHEET, "</row>", [('<c x="', 1), ("a", 2 << 20), ('"/>', 1)], "more than 1 MB"),
        (SHEET, "<worksheet", [('<!DOCTYPE w [<!ENTITY a "aaaa">]>', 1)], "DOCTYPE"),
        (STRINGS, "</sst>", [("<si><t>", 1), ("a", 2 << 20), ("</t></si>", 1)], "more than 1 MB"),
        (STRINGS, "</sst>", [("<si/>", 600_000)], "more than 500000 cells"),
        ("xl/styles.xml", "</cellXfs>", [("<row/>", 400_000)], "more than 300000 XML elements"),
        (BOOK, "</sheets>", [('<sheet name="a" sheetId="1"/>', 200)], "more than 200 sheets"),
    ],
)
def test_a_bomb_is_refused_with_its_limit_before_it_is_loaded(
    part, before, pieces, saying, monkeypatch
):
    data = with_xml(part, before, "".join(piece * times for piece, times in pieces))
    monkeypatch.setattr(openpyxl, "load_workbook", lambda *_, **__: pytest.fail("it was loaded"))
    assert saying in refusal(data)


def test_elements_are_counted_over_all_rows_and_parts(monkeypatch):
    monkeypatch.setattr(archive, "MAX_ELEMENTS", 5_000)
    rows = "<worksheet>" + "<row><c/></row>" * 1_500 + "</worksheet>"
    assert "more than 5000 XML elements" in refusal(packed(parts() | {"a": rows, "b": rows}))


def test_too_many_parts():
    assert "more than 2000 parts" in refusal(packed({f"{n}.xml": "" for n in range(2_001)}))


def test_sheets_cannot_share_a_part():
    files = parts()
    files[SHEET] = files[SHEET].replace("</sheetData>", "<row/>" * 9_000 + "</sheetData>")
    start, end = files[BOOK].index("<sheet "), files[BOOK].index("</sheets>")
    files[BOOK] = files[BOOK].replace("</sheets>", files[BOOK][start:end] * 100 + "</sheets>")
    assert "can't read" in refusal(packed(files))


def test_a_part_that_understates_its_size_is_not_unpacked():
    data = bytearray(packed({"[Content_Types].xml": "<a/>" + " " * (40 << 20)}))
    entry = data.rindex(b"PK\x01\x02")
    struct.pack_into("<I", data, entry + 16, zlib.crc32(b"<a/>"))
    struct.pack_into("<I", data, entry + 24, 4)
    tracemalloc.start()
    try:
        refusal(bytes(data))
        assert tracemalloc.get_traced_memory()[1] < 20 << 20
    finally:
        tracemalloc.stop()


def test_a_compression_that_no_spreadsheet_uses_is_refused():
    assert "can't read" in refusal(packed(parts(), zipfile.ZIP_BZIP2))


def test_pictures_and_a_row_as_wide_as_excel_allows_do_no_harm():
    files = parts() | {"xl/media/a.svg": "<!DOCTYPE svg><svg/>", "docProps/thumbnail.jpeg": b"\xff"}
    files[SHEET] = files[SHEET].replace("</row>", "<c/>" * (16_384 - 2) + "</row>", 1)
    assert read_grids(packed(files))[0].rows == ROWS
