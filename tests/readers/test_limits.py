"""At each limit a file is read, and just past it the file is refused. Limits are lowered here."""

import gzip
import io
import json
import zipfile

import pytest
from conftest import cli, error_of, write
from saving import as_csv, as_ods, as_xls, as_xlsx

from namignizer import DataError
from namignizer.data_utils import read_names
from namignizer.options import FileOptions
from namignizer.readers.name_file import open_name_file


def to_screen(path):
    return open_name_file(path, FileOptions(), every_line=True)


def names(n):
    return [f"Al{'a' * at}" for at in range(n)]


def padded(text, size):
    return text.ljust(size - 1) + "\n"


def wide(n):
    return [["Name", *(f"c{at}" for at in range(n - 1))], ["Al", *["x"] * (n - 1)]]


def records(keys, n=1):
    return [dict(zip(*wide(keys), strict=True))] * n


def lists(n):
    return {name: ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"] for name in names(n)}


def as_markdown(rows):
    return as_csv([rows[0], ["-"] * len(rows[0]), *rows[1:]], "|", lineterminator="|\n")


def as_xml(items):
    fields = (" ".join(f'{key}="{value}"' for key, value in item.items()) for item in items)
    return "<a>" + "".join(f"<p {each}/>" for each in fields) + "</a>"


def xml_lists(n):
    return "<a>" + "".join(f"<{k}><name>Bo</name><name>Cy</name></{k}>" for k in names(n)) + "</a>"


def unpacking_to(size):
    book = io.BytesIO(as_xlsx([["Name"], ["Al"]]))
    with zipfile.ZipFile(book, "a", zipfile.ZIP_DEFLATED) as parts:
        parts.writestr("filler", " " * (size - sum(each.file_size for each in parts.filelist)))
    return book.getvalue()


# The constant, its value here, a format, and a file of a given size in that format.
LIMITS = [
    ("sources.MAX_BYTES", 99, "txt", lambda n: padded("Al", n)),
    ("sources.MAX_BYTES", 2**20, "xlsx", unpacking_to),
    ("sources.MAX_LINES", 9, "txt", lambda n: "Al\n" * n),
    ("sources.MAX_LINES", 9, "csv", lambda n: "Al,7\r" * n),
    ("sources.MAX_LINE_BYTES", 99, "txt", lambda n: padded("Al", n) * 2),
    ("sources.MAX_TREE_BYTES", 99, "json", lambda n: padded('["Al"]', n)),
    ("sources.MAX_TREE_BYTES", 99, "xml", lambda n: padded("<a><name>Al</name></a>", n)),
    ("sources.MAX_OUTLINE_LETTERS", 99, "yaml", lambda n: padded("names: [Al]", n)),
    ("sources.MAX_OUTLINE_LETTERS", 99, "md", lambda n: padded("# A\nAl\n# B\nBo", n)),
    ("sources.MAX_OUTLINE_LINES", 9, "md", lambda n: "# A\nAl\n# B\n" + "Bo\n" * (n - 3)),
    ("sources.MAX_SHEET_CELLS", 9, "xlsx", lambda n: as_xlsx([["Al"]] * n)),
    ("sources.MAX_SHEET_CELLS", 9, "xls", lambda n: as_xls([["Al"]] * n)),
    ("sources.MAX_SHEET_CELLS", 9, "ods", lambda n: as_ods([["Al"]] * n)),
    ("grids.MAX_COLUMNS", 9, "csv", lambda n: as_csv(wide(n))),
    ("tables.MAX_COLUMNS", 9, "txt", lambda n: as_csv(wide(n)).replace(",", "   ")),
    ("tables.MAX_COLUMNS", 9, "md", lambda n: as_markdown(wide(n))),
    ("tables.MAX_COLUMNS", 9, "json", lambda n: json.dumps(wide(n))),
    ("tables.MAX_COLUMNS", 9, "xlsx", lambda n: as_xlsx(wide(n))),
    ("name_file.MAX_GROUPS", 3, "json", lambda n: json.dumps({"names": lists(n)})),
    ("name_file.MAX_GROUPS", 3, "yaml", lambda n: json.dumps({"names": lists(n)})),
    ("name_file.MAX_GROUPS", 3, "xml", xml_lists),
    ("name_file.MAX_GROUPS", 3, "md", lambda n: "# Elf\n- Al\n" * n),
    ("name_file.MAX_GROUPS", 3, "xlsx", lambda n: as_xlsx([["Al"]], *[[]] * (n - 2))),
    ("trees.MAX_VALUES", 9, "json", lambda n: json.dumps(names(n))),
    ("trees.MAX_VALUES", 8, "xml", lambda n: f"<a>{'<name>Al</name>' * (n - 5)}</a>"),
    ("trees.MAX_VALUES", 9, "xml", lambda n: as_xml(records(n - 6))),
    ("trees.MAX_YAML_VALUES", 9, "yaml", lambda n: json.dumps(names(n))),
    ("trees.MAX_KEYS", 9, "json", lambda n: json.dumps(records(n))),
    ("trees.MAX_KEYS", 9, "yaml", lambda n: json.dumps(records(n))),
    ("trees.MAX_KEYS", 9, "xml", lambda n: as_xml(records(n, 2))),
    ("trees.MAX_CELLS", 9, "json", lambda n: json.dumps(records(1, n))),
    ("trees.MAX_CELLS", 9, "xml", lambda n: as_xml(records(1, n))),
]


@pytest.mark.parametrize(
    ("constant", "limit", "form", "of_size"), LIMITS, ids=[f"{x[0]}-{x[2]}" for x in LIMITS]
)
def test_a_file_is_read_up_to_a_limit_and_refused_past_it(
    monkeypatch, constant, limit, form, of_size
):
    monkeypatch.setattr(f"namignizer.readers.{constant}", limit)
    assert read_names(write(f"a.{form}", of_size(limit))).names
    over = write(f"a.{form}", of_size(limit + 1))
    refusal = error_of(cli("train", over, "--dry-run"))
    assert any(words in refusal for words in ("the limit of", "up to"))
    with pytest.raises(DataError, match=r"the limit of|up to"):
        to_screen(write(f"a.{form}.gz", gzip.compress(over.read_bytes())))


def test_a_label_has_a_limit_of_values(monkeypatch):
    monkeypatch.setattr("namignizer.data_utils.read.MAX_LABEL_VALUES", 4)
    rows = [["Name", "Clan"], *(["Bo", clan] for clan in names(5) for _ in range(2))]
    assert read_names(write("a.csv", as_csv(rows[:-2])), label_column="Clan").labels
    with pytest.raises(DataError, match="the limit is 4"):
        read_names(write("a.csv", as_csv(rows)), label_column="Clan")


RUN = "Ann\nMary Jane\nZoë\n" * 400


@pytest.mark.parametrize(
    "content",
    [
        f"Girls:\n{RUN}Boys:\n{RUN}",
        f"{RUN}\nBoys\n{RUN}".replace("\n", "\r\n"),
        f"ELF\n{RUN}\nORC\n{RUN}",
        f"{RUN}\nOrcs\n----\n{RUN}",
        f"{RUN}Orc: Grom, Ugluk, Mog\n{RUN}",
        f"{RUN}Grom, Ugluk, Mog\n{RUN}",
        f"{RUN}- Sir [Grom](x.example)\n{RUN}",
        f"{RUN}\n| Name | Sex |\n|--|--|\n| Grom | m |\n",
        ("- Ann\n" * 9000 + "# Boys\n") * 2 + "- Al\n",
    ],
    ids=range(9),
)
def test_a_long_file_that_is_no_plain_list_is_refused(monkeypatch, content):
    monkeypatch.setattr("namignizer.readers.sources.MAX_OUTLINE_LINES", 9)
    assert "headings" in error_of(cli("train", write("a.txt", content), "--dry-run"))


@pytest.mark.parametrize("file", ["a.txt", "a.md"])
@pytest.mark.parametrize(
    "content",
    [
        RUN,
        f"Name\n{RUN}",
        f"# From a census\n\n# Girls\n{RUN}",
        f"Girls:\n{RUN}",
        RUN.replace("\n", "\n\n"),
        RUN.replace("\n", ": a note, and more\n"),
        "- Ann\n- Bo\n" * 9,
        "1. Ann\n2. Bo\n" * 9,
        f"{RUN}R2D2\nSmith & Co\n{RUN}",
    ],
    ids=range(9),
)
def test_a_long_plain_list_is_read_as_a_short_one_is(monkeypatch, file, content):
    def reading():
        data = read_names([write(file, content), write("b.txt", "Boys:\nAl\nCy\n")])
        return data.names, data.counts.tolist(), data.records.ids.tolist()

    as_short = reading()
    monkeypatch.setattr("namignizer.readers.sources.MAX_OUTLINE_LINES", 9)
    assert reading() == as_short


def test_no_line_of_a_long_scored_list_is_a_heading(monkeypatch):
    monkeypatch.setattr("namignizer.readers.sources.MAX_OUTLINE_LINES", 9)
    content = f"{RUN}# test\n{RUN}hello:\n{RUN}" + "* spam\n" * 99
    (table,) = to_screen(write("a.txt", content)).tables
    assert [row for _, (row,) in table.group.rows()] == content.splitlines()


def test_too_many_asterisks_are_refused_in_a_long_list_too():
    assert read_names(write("a.txt", "*" * 100 + "Al\n")).names == ["al"]
    for above in ("", "Bo\n" * 50_001):
        with pytest.raises(DataError, match="100 asterisks"):
            read_names(write("a.txt", above + "*" * 101 + "Al\n"))
