"""Every shape gives its names or asks, and what a question suggests works."""

import csv
import io
import json
import re
import shlex

import openpyxl
import pytest
import xlwt
import yaml
from conftest import cli, error_of, write
from hypothesis import given, settings
from hypothesis import strategies as st
from odf import opendocument, table, text
from openpyxl.chart import BarChart
from saving import as_csv, as_ods, as_xlsx, saved

from namignizer import DataError
from namignizer.data_utils import read_names
from namignizer.errors import Question

NAMES = st.builds(str.__add__, st.sampled_from("BKŁÉ"), st.text("aeñø", min_size=3, max_size=6))
CLUTTER = {
    "nothing": {},
    "a meaning": {"meaning": "brave, bold, true"},
    "nicknames": {"gender": "f", "nicknames": ["Liz", "Beth", "Bess"]},
    "middle names": {"middle_names": ["Ann"], "age": "7"},
}
SHAPES = {
    "records": lambda names, more: [{"first_name": name, **more} for name in names],
    "records under a key": lambda names, more: {
        "about": "A few of them",
        "people": [{**more, "name": name} for name in names],
    },
    "records by id": lambda names, more: {
        f"p{at}": {"name": n, **more} for at, n in enumerate(names)
    },
    "keys": lambda names, more: dict.fromkeys(names, more or "a small cloud"),
    "keys of one field": lambda names, more: dict.fromkeys(
        names, [*more.values(), "Cloud"][-2 if more else 0]
    ),
    "groups": lambda names, more: {"marsh": {"girls": names[1:], "boys": names[0]}, "notes": more},
    "records of lists": lambda names, more: [
        {"name": "Marsh", "female": names[:3]},
        {"name": "Hill", "female": names[3:]},
    ],
}
WRITERS = {"a.json": json.dumps, "a.yaml": lambda tree: yaml.safe_dump(tree, allow_unicode=True)}


@pytest.mark.parametrize("shape", SHAPES)
@settings(max_examples=25)
@given(
    names=st.lists(NAMES, min_size=6, max_size=12, unique=True),
    clutter=st.sampled_from(sorted(CLUTTER)),
    file=st.sampled_from(sorted(WRITERS)),
)
def test_a_tree_gives_exactly_its_names_or_a_question_whose_answer_does(
    shape, names, clutter, file
):
    path = write(file, WRITERS[file](SHAPES[shape](names, CLUTTER[clutter])))
    try:
        readings = [read_names(path).names]
    except Question as question:
        answers = [{question.option: choice} for choice in question.choices]
        readings = [read_names(path, **answers[0], count_column="none").names]
    assert sorted(name.lower() for name in names) in readings


@settings(max_examples=60)
@given(
    columns=st.lists(st.lists(NAMES, min_size=3, max_size=30, unique=True), min_size=2, max_size=3),
    header=st.sampled_from([[], ["Elves", "Dwarves", "Orcs"], ["Girls", "Boys", "Girls"]]),
    title=st.sampled_from([[], [["The cast of my book"], []]]),
)
def test_uneven_columns_lose_no_name(columns, header, title):
    rows = [[(own + [""] * 30)[at] for own in columns] for at in range(max(map(len, columns)))]
    path = write("a.csv", as_csv([*title, *filter(None, [header[: len(columns)]]), *rows]))
    try:
        data = read_names(path)
    except Question as question:
        data = read_names(path, name_column=list(question.choices))
    assert set(data.names) == {name.lower() for own in columns for name in own}


def followed(path, pattern):
    """The summary, once the flags that the question suggests are given."""
    line = error_of(cli("train", path, "--dry-run"))
    result = cli("train", path, "--dry-run", *shlex.split(re.search(pattern, line)[1]))
    assert result.exit_code == 0, result.output
    return result.stderr


@pytest.mark.parametrize(
    ("file", "content", "pattern", "names"),
    [
        ("a.csv", "Al;Bea\nCy;Di\nEd;Flo\n", "all: (.*)", 6),
        (
            "a.csv",
            "Guests,Total:,2\nId,Name,Email\n1,Al,a@b.example\n2,Bo,\n",
            "(--header-row 2)",
            2,
        ),
        ("a.xlsx", as_xlsx([["Al"], ["Bo"]], [["Cy"], ["Di"], ["Ed"]]), "all: (.*)", 5),
        ("a.md", "# Cast\n- Al\n- Bo\n# Traits\n- Tall\n- Old\n- Kind\n", "all: (.*)", 2),
    ],
    ids=range(4),
)
def test_a_suggestion_works(file, content, pattern, names):
    assert f"Names: {names} distinct" in followed(write(file, content), pattern)


def test_header_row_settles_a_title_or_a_missing_header():
    path = write("a.csv", "Marsh;Hill\nCy;Di\n")
    assert read_names(path, header_row=1, name_column=[1, 2]).names == ["cy", "di"]
    path = write("a.txt", "Ort\nName\nBo\n")
    assert read_names(path, header_row=0).names == ["bo", "name", "ort"]
    assert read_names(path, header_row=2).names == ["bo"]


@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("a.txt", "Ann, Bo, Cy, Di, Ed and Ort."),
        ("a.txt", "Autumn fair 2025\nName\nAnn\nBo\nCy\nDi\nEd\nOrt\n"),
        ("a.yaml", "# One\nmarsh: >\n  Ann\n  Bo\n  Cy\n# Two\nhill:\n- Di\n- Ed\n- Ort\n"),
        ("a.md", "- Ann\n  - The Bold\n- [Bo]: a scout\n- Cy\n- Di\n- Ed\n- Ort\n"),
        ("a.xml", "<a><n>Ann</n><n>Bo</n><n>Cy</n><n>Di</n><n>Ed</n><n>Ort</n></a>"),
        (
            "a.txt",
            "<a>\n"
            + "".join(f'<p name="{n}" job="x"/>' for n in ["Ann", "Bo", "Cy", "Di", "Ed", "Ort"])
            + "</a>",
        ),
        (
            "a.xlsx",
            as_xlsx(
                [["Metric", "Value"], ["Guests", 6]],
                [
                    ["Guest name", "Paid"],
                    *([n, "yes"] for n in ["Ann", "Bo", "Cy", "Di", "Ed", "Ort"]),
                ],
            ),
        ),
    ],
    ids=range(7),
)
def test_files_of_six_names(file, content):
    assert read_names(write(file, content)).names == ["ann", "bo", "cy", "di", "ed", "ort"]


def test_letters_over_an_alphabetical_list_are_no_genders():
    assert read_names(write("a.md", "## F\n- Fay\n- Fred\n## M\n- Mia\n- Max\n")).labels is None
    assert read_names(write("a.md", "## F\n- Ann\n- Bea\n## M\n- Al\n- Cy\n")).label_set.genders


def test_what_is_set_aside_is_shown():
    data = read_names(write("a.json", '{"title": "My folk", "elf": ["Ia", "Elia"]}'))
    assert "Set aside, as no list: 'My folk'" in "".join(data.notes)


def test_xml_has_no_entities():
    with pytest.raises(DataError, match="XML with entities"):
        read_names(write("a.xml", '<!DOCTYPE a [<!ENTITY b "Bo">]><a><n>&b;</n></a>'))


def test_an_odd_sheet_refuses_nothing_but_itself():
    book = openpyxl.Workbook()
    book.active.title = "Times"
    book.active["A1"], book.active["A1"].number_format = 1e12, "[h]:mm"
    book.create_sheet("People").append(["Name"])
    book["People"].append(["Ann"])
    path = write("a.xlsx", saved(book))
    assert read_names(path, sheet="people").names == read_names(path).names == ["ann"]
    with pytest.raises(DataError, match="the sheet 'Times'"):
        read_names(path, sheet="times")


def screened(content):
    result = cli("score-a-name", "--file", write("book", content), "--format", "csv")
    assert result.exit_code == 0 and "Not read" not in result.stderr, result.stderr
    return list(csv.DictReader(io.StringIO(result.stdout)))


# A cell's value, its format, and what comes back.
FORMATTED = [
    (5, '0"%"', "5"),
    (5, r"0\%", "5"),
    (5, '0"00"', "5"),
    (0.055, "0%", "0.055"),
    (2134.567, "#,##0.00", "2134.567"),
    (2.5, "000", "2.5"),
    (1234567, '#,##0,"K"', "1234567"),
    (-5, '"$"0.00;("$"0.00)', "-5"),
    (1.23456789012345e17, "0", "1.23456789012345e+17"),
    (45000.75, "yyyy", "2023-03-15 18:00:00"),
    (5_000_000, "yyyy-mm-dd", "5000000"),
]
FORMATTED_IN_XLSX = [
    (2134, "00000", "02134"),
    (2134, r"[$-415]00\-000", "02134"),
    (612345678, '0#" "##" "##" "##" "##', "0612345678"),
    (-0.25, "h:mm", "-0.25"),
]


def test_an_xlsx_cell_keeps_its_value_and_its_leading_zeros():
    cases, book = FORMATTED + FORMATTED_IN_XLSX, openpyxl.Workbook()
    for row in [[], ["Name", "x"]]:
        book.active.append(row)
    for value, form, _ in cases:
        book.active.append(["Ann", value])
        book.active.cell(book.active.max_row, 2).number_format = form
    for row in [[], ["#N/A"]]:
        book.active.append(row)
    *rows, last = screened(saved(book))
    assert [row["x"] for row in rows] == [back for _, _, back in cases]
    assert (rows[0]["row"], last["row"], last["name"]) == ("3", str(len(cases) + 4), "#N/A")


def test_an_xls_cell_keeps_its_value():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Names")
    for down, (value, form, _) in enumerate([("x", "@", ""), *FORMATTED]):
        sheet.write(down, 0, "Ann" if down else "Name")
        sheet.write(down, 1, value, xlwt.easyxf(num_format_str=form))
    assert [row["x"] for row in screened(saved(book))] == [back for _, _, back in FORMATTED]


def test_an_ods_cell_keeps_its_value_and_its_leading_zeros():
    cases = [
        ("6%", {"valuetype": "percentage", "value": 0.055}, "0.055"),
        ("(2,57 €)", {"valuetype": "currency", "value": -2.567}, "-2.567"),
        ("003", {"valuetype": "float", "value": 2.5}, "2.5"),
        ("02-134", {"valuetype": "float", "value": 2134}, "02134"),
        ("Mar 23", {"valuetype": "date", "datevalue": "2023-03-15"}, "2023-03-15"),
        ("#DIV/0!", {"valuetype": "float", "value": 0, "formula": "of:=1/0"}, "#DIV/0!"),
        ("#N/A", {"valuetype": "string", "stringvalue": "", "formula": "of:=NA()"}, "#N/A"),
    ]
    book = opendocument.load(io.BytesIO(as_ods([["Name", "x", "y"]])))
    for shown, stored, _ in cases:  # each is stored once, and stands for two rows of two cells
        row = table.TableRow(numberrowsrepeated=2)
        row.addElement(table.TableCell(valuetype="string", stringvalue="Ann"))
        row.addElement(cell := table.TableCell(numbercolumnsrepeated=2, **stored))
        cell.addElement(text.P(text=shown))
        book.spreadsheet.firstChild.addElement(row)
    found = [(row["x"], row["y"]) for row in screened(saved(book))]
    assert found == [(back, back) for _, _, back in cases for _ in range(2)]


@pytest.mark.parametrize("charts", [[], [BarChart()]], ids=["empty", "drawn"])
def test_a_chart_sheet_is_passed_over(charts):
    book = openpyxl.Workbook()
    for row in [["Ann"], ["Bo"]]:
        book.active.append(row)
    sheet = book.create_chartsheet("Chart", 0)
    for chart in charts:
        sheet.add_chart(chart)
    assert [row["name"] for row in screened(saved(book))] == ["Ann", "Bo"]
    assert read_names(write("a.xlsx", saved(book))).names == ["ann", "bo"]


def test_a_control_character_in_yaml_is_named():
    result = cli("train", write("a.yaml", "elf: [Zoë]\norc: [Gr\aom]\n"), "--dry-run")
    assert "line 2 has the control character U+0007" in error_of(result)
