"""No row is dropped or misread in silence, and no file costs out of proportion."""

import csv
import io
import json
import sys
import zipfile

import openpyxl
import pytest
from conftest import FORMAT_1, cli, error_of, write
from hypothesis import given, settings
from hypothesis import strategies as st
from odf import opendocument, table, text
from saving import as_csv, saved

import namignizer
from namignizer import DataError
from namignizer.alphabet import Alphabet
from namignizer.data_utils import read_names
from namignizer.model.typed_names import read_typed
from namignizer.readers import grids as text_format


def read(content, **options):
    return read_names(write("names.txt", content), **options)


def scored(content, *options):
    result = cli(
        "score-a-name", "-m", "us", "--file", "-", "--format", "csv", *options, stdin=content
    )
    assert result.exit_code == 0, result.output
    return list(csv.reader(io.StringIO(result.stdout, newline="")))[1:]


CELLS = st.sampled_from(
    [
        "Mary",
        "Name",
        "Email",
        "none",
        "",
        "12",
        "2020",
        "a b 1",
        "R2D2",
        "Total",
        "Source: me",
        "# x",
    ]
) | st.text('ab ,;"\n1', max_size=4)


@settings(max_examples=60)
@given(
    header=st.sampled_from([["name", "email", "x"], ["id", "applicant", "y"], ["a", "b", "Name"]]),
    rows=st.lists(
        st.lists(CELLS, min_size=3, max_size=3).filter(lambda r: "".join(r).strip()), min_size=1
    ),
    separator=st.sampled_from(",;\t"),
)
def test_every_row_after_the_first_comes_back_with_its_other_cells(header, rows, separator):
    at = next(at for at, cell in enumerate(header) if cell in ("name", "applicant", "Name"))
    content = as_csv([header, *rows], separator, quoting=csv.QUOTE_ALL)
    found = scored(content, "--name-column", header[at])
    kept = rows if header[at] == "applicant" else [[*r[:at], *r[at + 1 :]] for r in rows]
    assert [row[0] for row in found] == [row[at] for row in rows]
    assert [row[-len(kept[0]) :] for row in found] == kept


JSON_VALUES = st.recursive(
    st.booleans() | st.integers(0) | st.floats(0, 1e30),
    lambda inner: (
        st.lists(inner | st.none(), max_size=2) | st.dictionaries(st.text("ab"), inner, max_size=2)
    ),
    max_leaves=4,
)


@settings(max_examples=40)
@given(st.lists(JSON_VALUES, min_size=1, max_size=4))
def test_json_values_come_back_as_they_were_written(values):
    found = scored(json.dumps([*({"name": "Bo", "x": value} for value in values), "John"]))
    assert [(row[0], row[-1]) for row in found] == [
        *(("Bo", json.dumps(value)) for value in values),
        ("John", ""),
    ]


@pytest.mark.parametrize(
    "content",
    [
        "applicant,phone\nMary,none\nJohn,none\nAnna,5550100\nName,5550101\n",
        "applicant,email\nMary,a@b.example\nJohn,c@b.example\nAnna,\nName,Email\n",
        "Sign-ups\n\napplicant,email\nMary,\nJohn,c@b.example\n\nAnna,\nName,\n",
    ],
)
def test_a_data_row_is_not_taken_for_the_header(content):
    assert [row[0] for row in scored(content)] == ["Mary", "John", "Anna", "Name"]


def test_a_header_under_rows_like_data_is_asked_about():
    content = "Ida,12\nName,Count\nMary,7\nAnna,3\n"
    with pytest.raises(DataError, match="row 2 looks like a header"):
        read(content)
    assert read(content, name_column="Name").names == ["anna", "mary"]


def test_junk_at_the_end_is_scored():
    found = scored("name,email\nMary,a@b.example\n,\nasdf 123,x@b.example\nR2D2,\n,q@b.example\n")
    assert [row[0] for row in found] == ["Mary", "asdf 123", "R2D2", ""]


def test_no_line_of_a_scored_list_is_a_heading():
    lines = [
        "Mary",
        "# test",
        "hello:",
        "Anna - x",
        "Smith, Jo",
        "My names",
        "a-|b",
        "x: [y]",
        "Bo",
    ]
    assert [row[0] for row in scored("\n".join(lines))] == lines


def test_a_late_surplus_cell_stays_apart_from_the_name():
    last = scored("id,name\n" + "1,Mary\n" * 1500 + "2,Anna,extra\n")[-1]
    assert (last[0], last[-2:]) == ("Anna", ["2", "extra"])


def test_ranks_are_not_added_to_counts():
    rows = [
        "Statistic,Name,Count",
        *["Births,Al,3"] * 1200,
        "Births,Bo,5",
        "Rank,Al,1",
        "Rank,Bo,2",
    ]
    data = read("\n".join(rows))
    assert data.counts.tolist() == [3600, 5] and "a rank or a share" in "".join(data.notes)


def test_names_that_a_year_lacks_and_headings_are_not_bad_rows():
    absent = "".join(f"B{letter},3,{mark}\n" for letter in "aeiou" for mark in ("", "n/a", "0"))
    assert read(f",2018,2019\n{absent}Al,1,7\n", count_column="2019").names == ["al"]
    assert (
        read("Name,Count\n" + "Girls,\nAnn,2\nName,Count\nBoys,\n" * 3 + "Al,1").counts.sum() == 7
    )


def test_gender_codes_beside_0_are_not_guessed():
    data = read("name,gender\nAl,0\nBo,1\nCy,2\n")
    assert data.labels is None and "Kept with no gender: 3 rows" in "".join(data.notes)


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def merged_xlsx():
    book = workbook(
        [], ["", "Births"], ["", "Sex", "Name"], ["", "F", "Ann"], ["", "", "Bea"], ["", "M", "Al"]
    )
    book.active.merge_cells("B2:C2")
    book.active.merge_cells("B4:B5")
    return saved(book)


def merged_ods():
    document, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Names")
    for sex, name in [("Sex", "Name"), ("F", "Ann"), (None, "Bea"), ("M", "Al")]:
        sheet.addElement(row := table.TableRow())
        for value in (sex, name):
            cell = table.TableCell(valuetype="string", numberrowsspanned=1 + (value == "F"))
            cell.addElement(text.P(text=value))
            row.addElement(cell if value else table.CoveredTableCell())
    document.spreadsheet.addElement(sheet)
    return saved(document)


@pytest.mark.parametrize("content", [merged_xlsx, merged_ods])
def test_a_merged_cell_holds_for_all_its_rows(content):
    data = read(content())
    assert (data.names, data.labels.ids[:, 0].tolist()) == (["al", "ann", "bea"], [2, 1, 1])


def test_a_hidden_sheet_is_read_only_if_asked_for():
    book = workbook(["Name"], ["Ann"])
    book.create_sheet("Old").append(["Bob"])
    book["Old"].sheet_state = "hidden"
    assert (read(saved(book)).names, read(saved(book), sheet="old").names) == (["ann"], ["bob"])


@pytest.mark.parametrize("far", ["Z1048576", "XFD1048576"])
def test_a_far_cell_is_refused(far):
    book = workbook(["Name"], ["Ann"])
    book.active[far] = "x"
    assert "stray cell" in error_of(cli("train", write("a.xlsx", saved(book))))


def test_odd_and_cut_workbooks_are_one_line():
    book = workbook(["Name", "Time"], ["Ann", 1e12])
    book.active["B2"].number_format = "[h]:mm"
    for content in (saved(book), saved(workbook(["Ann"]))[:2000], b"\xd0\xcf\x11\xe0" + bytes(900)):
        assert "not a readable" in error_of(cli("train", write("a.xlsx", content)))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a process's memory")
def test_a_small_workbook_that_would_fill_the_memory_is_refused():
    source, bomb = zipfile.ZipFile(io.BytesIO(merged_ods())), io.BytesIO()
    with zipfile.ZipFile(bomb, "w") as out:
        for name in source.namelist():
            content = source.read(name).replace(b"Ann", b"a" * 5000)
            repeated = b'<table:table-row table:number-rows-repeated="250000">'
            out.writestr(name, content.replace(b"<table:table-row>", repeated))
    assert "750 MB" in error_of(cli("train", write("a.ods", bomb.getvalue())))


def test_no_line_is_read_again_and_again_for_its_stray_quotes(monkeypatch):
    reader, lines_read = csv.reader, []

    def counting(lines, **dialect):
        return reader((lines_read.append(1) or line for line in lines), **dialect)

    monkeypatch.setattr(text_format.csv, "reader", counting)
    assert read("Name,Note\n" + 'Al,x","y\n' * 3000).counts.tolist() == [3000]
    assert len(lines_read) < 10 * 3000


LAUGHS = "a: &a [Al, Bo]\n" + "".join(
    f"{b}: &{b} [{', '.join([f'*{a}'] * 9)}]\n"
    for a, b in zip("abcdefghi", "bcdefghij", strict=True)
)


@pytest.mark.parametrize(
    ("content", "limit"),
    [
        (lambda: LAUGHS, "aliases included"),
        (lambda: "a: &a [*a]\n", "not valid YAML"),
        (lambda: "a: [" + "[" * 5000 + "]", "not valid YAML"),
        (lambda: "a: [Al]\nb: " + "x" * 10**6, "YAML may have up to"),
        (lambda: json.dumps([{"name": "Al", f"k{n}": 1} for n in range(2000)]), "1,000 keys"),
        (lambda: "[" + '"",' * 5_000_001 + '""]', "5,000,000 values"),
        (lambda: "a" * (8 * 2**20 + 1), "a line longer than"),
        (lambda: "Al" + "\n" * 10_000_001, "10,000,000 lines"),
        (lambda: json.dumps({f"k{n}": ["Al"] for n in range(5001)}), "5,000 lists"),
        (lambda: "Name,Sex\nAl,m\n" + "," * 6000, "5,000 cells"),
    ],
    ids=range(10),
)
def test_limits(content, limit):
    assert limit in error_of(cli("train", write("names.txt", content()), "--dry-run"))


def test_yaml_runs_nothing():
    data = read("names: [Al, Bo]\nmore: [!!python/object/apply:os.mkdir Ran]\n")
    assert data.names == ["al", "bo", "ran"] and not write("x", "").with_name("Ran").exists()


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ("İpek\nİPEK\ni\u0307pek\nALİ\n", ["ali", "ipek"]),
        ("Işık\nIŞIK\nKIVRAK\nKıvrak\nIAN\n", ["ian", "kıvrak", "ışık"]),
        ("SELİN\nYILDIZ\n", ["selin", "yıldız"]),
    ],
)
def test_turkish_letters(content, names):
    assert read(content).names == names


def test_turkish_names_get_their_capitals_back():
    names = ["İpek", "İlker", "Işık", "Kıvanç", "Selin"]
    namignizer.train(names=names, output="m", hidden_size=8, epochs=1, verbose=False)
    model = namignizer.load("m")
    assert {str(name) for name in model.generate(5, known_only=True)} == set(names)
    assert model.generate(1, pattern="İlek")[0].name == "İlek"
    assert all(score.known for score in model.score(["İPEK", "IŞIK", "Işık"]))


def test_a_model_that_learned_a_loose_dot_scores_with_it():
    assert read_typed("İpek ALİ", Alphabet(" aeiklp\u0307")).parts == ("i\u0307pek ali",)
    old = namignizer.load(FORMAT_1 / "model.safetensors")
    assert old.score("İda")[0].log_prob == old.score("ida")[0].log_prob


def test_a_final_sigma_stays_at_the_end():
    names = ["Κώστας", "Κωστής", "Νίκος", "Σάσα", "Θάνος"]
    model = namignizer.train(names=names, hidden_size=8, epochs=1, verbose=False)
    assert all(str(n).startswith("Κωσ") for n in model.generate(5, starts_with="ΚΩΣ", seed=0))
    assert all(str(n).endswith("ς") for n in model.generate(5, ends_with="Σ", seed=0))
