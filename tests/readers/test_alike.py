"""Training and scoring read a file alike, in the shapes in which names are published."""

import csv
import io
import json

import openpyxl
import pytest
from conftest import cli, error_of, write
from saving import saved

from namignizer.data_utils import read_names

GIRLS = "Adèle Berthe Clara Delphine Eva Fleur Gaëlle Hélène Inès Julie Léa"
BOYS = "Adam Basile Côme Denis Émile Félix Gaspard Hugo Ivan Jules Luc"
GIRLS, BOYS = GIRLS.split(), BOYS.split()
PEOPLE = [f"{name} Marsh" for name in BOYS]
PROSE = "Keeps the bar at the inn, and owes us money."


def workbook(sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return saved(book)


def counted(names, top=900):
    return [[name, top - 7 * at] for at, name in enumerate(names)]


def lines(pattern, names):
    return "".join(pattern.format(name, at=at) for at, name in enumerate(names))


SIDE_BY_SIDE = [
    [at, *girl, at, *boy]
    for at, (girl, boy) in enumerate(zip(counted(GIRLS), counted(BOYS), strict=True), 1)
]
SHAPES = {
    "pandas.csv": (
        ",Player,Role,Kg,Born\n" + lines('{at},{},GK,7{at},"May 2, 1998"\n', PEOPLE),
        PEOPLE,
    ),
    "strings.xml": (
        f"<r>{lines('<string name=~id_{at}~>{}</string>', BOYS)}</r>".replace("~", '"'),
        BOYS,
    ),
    "headings.md": ("## Town\n" + lines(f"### {{}} - Smith - rich\n{PROSE}\n", PEOPLE), PEOPLE),
    "fields.md": (lines("## {}\n- Race: Elf\n- Class: Rogue\n\n", BOYS), BOYS),
    "bold.md": ("# Met\n*So far this year*\n\n" + lines(f"**{{}}** {PROSE}\n\n", PEOPLE), PEOPLE),
    "bold bullets.md": (lines(f"- **{{}}** {PROSE}\n", BOYS), BOYS),
    "prose.md": (f"# Girls\n\n{PROSE}\n\n" + lines("- {}\n", GIRLS), GIRLS),
    "meanings.txt": (lines("{} - Light, Grace, Noble\n", GIRLS), GIRLS),
    "peoples.txt": (
        "Orcs, Halflings, Humans\nGrom, Pip, Al\nUg, Lob, Bo\n",
        ["Grom", "Ug", "Pip", "Lob", "Al", "Bo"],
    ),
    "short keys.json": (json.dumps([{"n": n, "g": "m", "t": t} for n, t in counted(BOYS)]), BOYS),
    "side by side.xlsx": (
        workbook({"a": [["Filles", None, None, "Garçons"], *SIDE_BY_SIDE]}),
        GIRLS + BOYS,
    ),
    "two headers.xlsx": (
        workbook({"a": [["Girls", "", "", "Boys"], ["Rank", "Name", "Count"] * 2, *SIDE_BY_SIDE]}),
        GIRLS + BOYS,
    ),
    "titles.xlsx": (
        workbook(
            {
                "T1": [["Prénoms donnés aux filles"], ["Prénom", "Naissances"], *counted(GIRLS)],
                "T2": [["Prénoms donnés aux garçons"], ["Prénom", "Naissances"], *counted(BOYS)],
            }
        ),
        GIRLS + BOYS,
    ),
    "summary.xlsx": (
        workbook({"Summary": [["Name", "Rows"], ["May", 9]], "All": [["Name"], *zip(BOYS)]}),
        BOYS,
    ),
    "notepad.txt": (
        "Anna\r\nBožena\r\nMaëlle\r\nZoë\r\n".encode("cp1252"),
        ["Anna", "Božena", "Maëlle", "Zoë"],
    ),
}


def scored(path, *options):
    result = cli("score-a-name", "-m", "us", "--file", path, "--format", "csv", *options)
    assert result.exit_code == 0, result.output
    return list(csv.DictReader(io.StringIO(result.stdout)))


@pytest.mark.parametrize("file", SHAPES)
def test_training_and_scoring_find_the_same_names(file):
    content, names = SHAPES[file]
    assert read_names(write(file, content)).names == sorted(name.lower() for name in names)
    assert [row["name"] for row in scored(file)] == names


@pytest.mark.parametrize("file", ["side by side.xlsx", "two headers.xlsx", "titles.xlsx"])
def test_a_title_gives_the_gender_and_no_group(file):
    data = read_names(write(file, SHAPES[file][0]))
    assert str(data.label_set) == "female and male"
    assert data.counts.sum() == 2 * sum(count for _, count in counted(GIRLS))
    is_a_girl = dict(zip(data.names, data.labels.ids[:, 0] == 1, strict=True))
    assert {name for name in is_a_girl if is_a_girl[name]} == {name.lower() for name in GIRLS}


def test_scoring_refuses_a_table_whose_names_training_would_not_find():
    table = write("a.csv", "name,size\n" + lines("item_{at},4{at}\n", BOYS))
    for command in (["train", table, "--dry-run"], ["score-a-name", "--file", table]):
        assert "no column looks like names" in error_of(cli(*command))


def test_a_roster_has_its_given_names_first():
    table = "Id,Name\n" + lines('{at},"Marsh, {}"\n', BOYS)
    assert read_names(write("a.csv", table)).names == sorted(name.lower() for name in PEOPLE)


def test_first_names_are_not_counted_again_beside_all_names():
    header = [["Name", "Count"]]
    sheets = {"Women, all": counted(GIRLS), "Women, first": counted(GIRLS[:10], 500)}
    sheets["Men, all"] = counted(BOYS)
    path = write("a.xlsx", workbook({title: header + sheets[title] for title in sheets}))
    data = read_names(path, sheet=[1, 2, 3])
    assert data.counts.sum() == 2 * sum(count for _, count in counted(GIRLS))
    assert "count it too: 'Women, first'" in "".join(data.notes)


def test_two_years_are_both_counted():
    years = {"2021": counted(GIRLS), "2022": counted(GIRLS[::-1])}
    path = write("a.xlsx", workbook({x: [["Name", "Count"], *years[x]] for x in years}))
    assert read_names(path, sheet=["2021", "2022"]).counts.sum() == 2 * sum(
        x for _, x in counted(GIRLS)
    )


@pytest.mark.parametrize(
    "content",
    [
        "Ann, Bo\nCy\nDi",
        "Ann\nBo, Cy\nDi\n",
        "name\nAnn, Bo, Cy, Di",
        "name, Ann, Bo, Cy, Di",
        "Elves:\nname\nAnn\nBo\nCy\nDi",
    ],
)
def test_a_pasted_list(content):
    assert read_names(write("pasted", content)).names == ["ann", "bo", "cy", "di"]


def test_two_names_alone():
    assert read_names(write("pasted", "Ann, Bo")).names == ["ann", "bo"]


def test_a_scored_row_says_its_sheet_and_keeps_its_header():
    rows = scored(write("a.xlsx", SHAPES["titles.xlsx"][0]))
    assert [(row["sheet"], row["row"], row["Prénom"]) for row in rows[10:12]] == [
        ("T1", "13", "Léa"),
        ("T2", "3", "Adam"),
    ]


def test_each_sheet_may_have_its_own_header_row():
    sheets = {"A": [["Who"], ["Al"]], "B": [["Our people"], ["Who"], ["Bo"]]}
    data = read_names(
        write("a.xlsx", workbook(sheets)), sheet=["A", "B"], header_row={"A": 1, "B": 2}
    )
    assert data.names == ["al", "bo"]


@pytest.mark.parametrize("file", ["pandas.csv", "peoples.txt"])
@pytest.mark.parametrize("above", ["sep=,\n", "Exported, today\n\n", "# Exported: today\n"])
def test_a_line_with_a_comma_above_a_table_changes_nothing(file, above):
    content, names = SHAPES[file]
    assert read_names(write(file, above + content)).names == sorted(x.lower() for x in names)
