import csv
import gzip
import json
import unicodedata
from pathlib import Path

import pytest
from conftest import cli, error_of, write
from hypothesis import given, settings
from hypothesis import strategies as st
from saving import as_csv, as_ods, as_xls, as_xlsx

from namignizer import DataError, NamignizerError
from namignizer.data_utils import read_names
from namignizer.options import FileOptions
from namignizer.readers import sources
from namignizer.readers.name_file import open_name_file, read_words

COUNTS = {"mary": 7065, "anna": 2604, "ida": 12}


def counts_in(content, **options):
    data = read_names(write("names.txt", content), **options)
    return dict(zip(data.names, data.counts.tolist(), strict=True))


def labels_in(content):
    data = read_names(write("names.txt", content))
    genders, decades = [None, *data.label_set.genders], [None, *data.label_set.decades]
    rows = zip(data.labels.name_index, data.labels.ids, strict=True)
    return {data.names[index]: (genders[g], decades[d]) for index, (g, d) in rows}


def as_records(rows):
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


FORMS = {
    "comma": as_csv,
    "semicolon, quoted": lambda rows: as_csv(rows, ";", quoting=csv.QUOTE_ALL),
    "tab, utf-16": lambda rows: as_csv(rows, "\t").encode("utf-16"),
    "bom, title, old mac": lambda rows: "\ufeffBirths\r\r" + as_csv(rows, lineterminator="\r"),
    "nfd": lambda rows: unicodedata.normalize("NFD", as_csv(rows)),
    "gzip": lambda rows: gzip.compress(as_csv(rows).encode()),
    "aligned": lambda rows: "".join("".join(f"{c!s:24}" for c in row) + "\n" for row in rows),
    "json": lambda rows: json.dumps({"about": "x", "data": as_records(rows)}),
    "json lines": lambda rows: "\n".join(map(json.dumps, as_records(rows) + [{}])),  # noqa: RUF005
    "xlsx": as_xlsx,
    "xls": as_xls,
    "ods": as_ods,
}
WORDS = st.builds(
    str.__add__, st.sampled_from("abłéяש李"), st.text("abeñø", min_size=2, max_size=6)
)
NAMES = WORDS | st.builds("{}{}{}".format, WORDS, st.sampled_from(" '-"), WORDS)


@pytest.mark.parametrize("form", FORMS)
@settings(max_examples=15)
@given(
    st.dictionaries(NAMES, st.integers(1, 10**7), min_size=1, max_size=9), st.permutations(range(4))
)
def test_any_table_reads_back_from_any_form(form, counts, order):
    rows = [["Id", "Name", "Year", "Count"]]
    rows += [[i, name.title(), 1990, n] for i, (name, n) in enumerate(counts.items(), start=1)]
    assert counts_in(FORMS[form]([[row[i] for i in order] for row in rows])) == counts


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", "Zoë François Hélène Jürgen Søren Inés João Anaïs Mélanie Cécile"),
        ("cp1250", "Przemysław Żaneta Michał Władysław Joanna Bolesław Błażej Jędrzej Stanisław"),
        ("cp1251", "Борис Светлана Григорий Ольга Фёдор Татьяна Юрий Людмила Пётр"),
        ("cp1254", "Şükrü Gülşen Çağatay Kıvanç Tuğba Özlem Yıldız Oğuz Neşe"),
        ("utf-16", "Zoë Борис 李明"),
        ("utf-8", "Al " * 100_000 + "Zoë"),
    ],
    ids=lambda value: value[:6],
)
def test_encodings_are_told_apart(encoding, names):
    assert set(counts_in("\n".join(names.split()).encode(encoding))) == set(names.lower().split())


PIECES = [b"Name", b"Count", b"Mary", b"F", b"1990", b"7", b"1.5", b"\xe9", b"\0", b"  ", b"PK\3\4"]
PIECES += [bytes([byte]) for byte in b',;\t\n\n\n\r"[]{}: -']


@settings(max_examples=300)
@given(st.binary(max_size=99) | st.lists(st.sampled_from(PIECES), max_size=30).map(b"".join))
def test_any_bytes_give_names_or_our_own_error(content):
    try:
        open_name_file(write("names.txt", content), FileOptions(), every_line=True)
        read_words(write("names.txt", content))
        assert counts_in(content)
    except NamignizerError as error:
        assert "names.txt: " in str(error)


@pytest.mark.parametrize(
    "content",
    [
        "Id,Name,Year,Gender,Count\n1,Mary,1880,F,7000\n2,Anna,1880,F,2604\n"
        "3,Ida,1881,F,12\n4,MARY,1881,M,65",
        "Mary,F,7065\r\nAnna,F,2604\r\nIda,F,12",
        "AK,F,1910,Mary,7065\nAK,F,1910,Anna,2604\nAK,F,1910,Ida,12\n",
        "1,Mary,7065\n2,Anna,2604\n3,Ida,12\n",
        "Top names\n\nMary,7065\nAnna,2604\nIda,12\n",
        "Mary 7065\nAnna 2604\nIda 12\n",
        "Name Count\nMary 7065\nAnna 2604\nIda 12\n",
        "Name   Count\nMary   7 065\nAnna   2 604\nIda    12\n",
        'Name,Count\nMary,"7,065"\nAnna,"2,604"\nIda,12\nTOTAL,"9,681"\n',
        "anzahl;vorname;position\n7.065;Mary;1\n2.604;Anna;2\n12;Ida;1\n",
        "prénom;nombre\n_PRENOMS_RARES;99\nMARY;7\u202f065\nANNA;2\u202f604\nIDA;12\n",
        "Nombre;Frecuencia;%\nMary;7.065,0;73,0\nAnna;2.604,0;26,9\nIda;12,0;0,1\n",
        "sep=;\nNumber;Name;Count\n1;Mary;7065\n2;Anna;2604\n3;Ida;12\n",
        "Namn;Antal\nMary;7065\nAnna;2604\nIda;12\nSumma;9681\n",
        '{"Mary": 7065, "Anna": 2604, "Ida": 12}',
        '{"name": ["Mary", "Anna", "Ida"], "count": [7065, 2604, 12]}',
        "7065 Mary\n2604 Anna\n12 Ida\n",
        "Hero,Count\nMary,7065\nAnna,2604\nIda,12\n",
        "Table 6,,,\n,,,\n,Rank1,Girls' names,Count3\n,,,\n,1,Mary,7065\n,2=,Anna,2604\n"
        ",2=,Ida,12\n,,,\n,Footnote,,\n,1) Some note,,\n",
        "Name,Count\nMary,7065\nName,Count\nAnna,2604\nIda,12\n",
        '{"name": "Mary", "n": 7065}\n{"name": "Anna", "n": 2604}\n{"name": "Ida", "n": 12}\n',
    ],
)
def test_layouts(content):
    assert counts_in(content) == COUNTS


@pytest.mark.parametrize(
    "above",
    [
        "",
        "Name\n",
        "NAMES:\n\n",
        "My place names\n\n",
        "For chapter two\n\nName\n",
        "Town\n",
        "Baby names\n\nName\n",
    ],
)
def test_lists(above):
    names = ["Nan", "Na", "Null", "True", "Las Palmas", "O'Neil", "Jean-Luc", "अनिल", "St. Ives"]
    assert counts_in(above + "\n".join(names)) == {name.lower(): 1 for name in names}


def test_a_list_may_have_bullets_numbers_or_quotes():
    for content in (
        "- Ann\n- Bo\n",
        "1. Ann\n2. Bo\n",
        '"Ann"\n"Bo"\n',
        '{"elves": ["Ann", "Bo"]}',
    ):
        assert counts_in(content) == {"ann": 1, "bo": 1}


@pytest.mark.parametrize("header", ["Id", "Rank", "Year", "Percent", "Share of births", "Age"])
def test_other_numbers_are_never_the_count(header):
    assert counts_in(f"Name,{header}\nMary,1990\nAnna,1950\n") == {"mary": 1, "anna": 1}


@pytest.mark.parametrize(
    ("content", "mentions", "answer"),
    [
        (
            "Name,Popularity\nMary,7065\nAnna,2604\nIda,12",
            "2 'Popularity' ('7065'",
            {"count_column": 2},
        ),
        (
            "Name,2019,2020\nMary,7,7065\nAnna,3,2604\nIda,4,12",
            "3 '2020'",
            {"count_column": "2020"},
        ),
        ("Mary  70.2  7065\nAnna  26.1  2604\nIda  0.1  12", "`count_column`", {"count_column": 3}),
        (
            "Name,Count,,Name,Count\nAl,9,,Mary,7065\nBo,8,,Anna,2604\nCy,7,,Ida,12",
            "`name_column`",
            {"name_column": 4, "count_column": 5},
        ),
        (
            as_xlsx([["Al"]], [["Name", "Count"], *COUNTS.items()]),
            "`sheet`: 1 'Tab A' ('Al'); 2 'Tab B'",
            {"sheet": "tab b"},
        ),
    ],
    ids=["unknown header", "a column a year", "no header", "side by side", "sheets"],
)
def test_where_the_rules_cannot_tell_they_ask(content, mentions, answer):
    with pytest.raises(DataError) as refusal:
        counts_in(content)
    assert mentions in str(refusal.value)
    assert counts_in(content, **answer) == COUNTS


def test_a_sheet_of_notes_is_passed_over():
    notes = [["Read me"], ["Exported on 1 May"], ["Small counts are left out."]]
    assert counts_in(as_xlsx(notes, [["Name", "Count"], *COUNTS.items()])) == COUNTS


def test_ids_with_no_header_are_asked_about_and_small_counts_with_one_are_not():
    with pytest.raises(DataError, match="`count_column`"):
        counts_in("1001,Mary\n1007,Anna\n1003,Bo\n")
    assert counts_in("Name,Count\nAl,1\nBo,2\nCy,3\n") == {"al": 1, "bo": 2, "cy": 3}


def test_years_that_may_be_counts_are_asked_about():
    with pytest.raises(DataError, match="`count_column`"):
        counts_in("Mary,1950\nAnna,2003\n")
    assert counts_in("Mary,1950\nAnna,2003\n", count_column=2) == {"mary": 1950, "anna": 2003}
    assert counts_in("Mary,1950\nAnna,2003\n", count_column="none") == {"mary": 1, "anna": 1}
    assert counts_in("Mary,1950\nAnna,2003\n", year_column=2) == {"mary": 1, "anna": 1}


def test_unquoted_thousands_commas_are_refused():
    with pytest.raises(DataError, match="line 2 has more cells"):
        counts_in("Name,Count\nMary,7,065\nAnna,2,604\nIda,12\n")
    with pytest.raises(DataError, match="line 2002 has more cells"):
        counts_in("Name,Count\n" + "Ida,12\n" * 2000 + "Mary,7,065\n")


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["2,442,977", "1,234"], [2442977, 1234]),
        (["1.234", "12"], [1234, 12]),
        (["1.234", "0.004"], [1.234, 0.004]),
        (["1,234", "2,5"], [1.234, 2.5]),
        (["1'234", "7.5E+02"], [1234, 750]),
        (["<5", "9"], [1, 9]),
        (["9", ".."], [9, 1]),
    ],
)
def test_a_column_decides_how_its_numbers_are_written(cells, values):
    assert list(counts_in("Name\tCount\nAl\t{}\nBo\t{}\n".format(*cells)).values()) == values


def test_a_workbooks_own_decimals_are_not_thousands():
    assert counts_in(as_xlsx([["Name", "Weight"], ["Al", 1.234], ["Bo", 5]]))["al"] == 1.234


@pytest.mark.parametrize(
    ("header", "female", "male"),
    [
        ("Sex", "F", "M"),
        ("Geschlecht", "w", "m"),
        ("sexe", 2, 1),
        ("Sexo", "M", "H"),
        ("Gender", "Girl", "boys"),
        ("sex", "G", "B"),
    ],
)
def test_genders(header, female, male):
    content = f"Name,{header},Year\nAna,{female},1925\nLuis,{male},XXXX\nAlex,?,1990s\n"
    expected = {"ana": ("female", 1920), "luis": ("male", None), "alex": (None, 1990)}
    assert labels_in(content) == expected


def test_spellings_merge_and_fold():
    content = "José\nJOSE\u0301\nO’Neil\no'neil\nŁukasz\n"
    assert counts_in(content) == {"josé": 2, "o'neil": 2, "łukasz": 1}
    assert counts_in(content, ascii=True) == {"jose": 2, "oneil": 2, "lukasz": 1}


def test_several_files_and_standard_input_merge():
    first = write("a.csv", "Name,Count\nMary,5\n")
    result = cli("train", first, "-", "--dry-run", stdin="Mary\nBo\n")
    assert "Top names: Mary (6), Bo (1)" in result.stderr


def test_the_summary_accounts_for_skipped_rows():
    rows = [
        "Name,Count",
        *(f"Zo{letter},4" for letter in "abcdefghiëk"),
        "R2D2,1",
        "Al,-3",
        "Bo,inf",
    ]
    summary = cli("train", write("a.csv", "\n".join(rows)), "--dry-run").stderr
    for part in (
        "utf-8",
        "name = 1 'Name', count = 2 'Count'",
        "11 distinct, total count 44",
        "digits or symbols in the name: 1 row (line 13 'R2D2')",
        "negative: 1 row (line 14 '-3')",
        "not finite: 1 row (line 15 'inf')",
    ):
        assert part in summary


def test_a_stray_quote_costs_only_its_own_row():
    assert counts_in('Name,Count\nMary,7065\n"Bo,3\nAnna,2604\nIda,12\n') == COUNTS


def test_another_encoding_can_be_named():
    assert counts_in("Иван\n".encode("cp1251"), encoding="cp1251") == {"иван": 1}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("Name,Count\n", "only a header"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not text"),
        (b"\x1f\x8bnonsense", "damaged gzip"),
        (b"PK\3\4nonsense", "workbook"),
        ('["Ann", ', "not valid JSON"),
        ('// mine\n{"a": ["Ann"]}', "not valid JSON"),
        ("a" * 101, "limit of 100 letters"),
        ("Ann\n" + "a@b.example\n" * 9, "9 of its 10 rows"),
        ("\n".join(chr(0x4E00 + n) for n in range(5001)), "limit is 5,000"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_refusals(content, cause):
    assert cause in error_of(cli("train", write("names.txt", content), "--dry-run"))


def test_folders_missing_files_and_huge_files_are_refused(monkeypatch):
    assert "folder" in error_of(cli("train", Path.cwd()))
    assert "No such file" in error_of(cli("train", "nowhere.txt"))
    monkeypatch.setattr(sources, "MAX_BYTES", 2**20)
    assert "limit of 1 MB" in error_of(cli("train", write("a.gz", gzip.compress(b"Al\n" * 10**6))))


@pytest.mark.parametrize(("others", "taken_as"), [("40", 1), ("0.25", 0.25)])
def test_a_suppressed_count_is_no_more_than_any_other(others, taken_as):
    data = read_names(write("a.csv", f"Name,Count\nAl,70\nBo,{others}\nCy,<5\nDi,30\n"))
    assert dict(zip(data.names, data.counts, strict=True))["cy"] == taken_as
