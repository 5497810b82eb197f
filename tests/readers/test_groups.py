"""Lists as writers keep them: groups of names, each under a path."""

import json

import pytest
from conftest import cli, error_of, write
from hypothesis import given, settings
from hypothesis import strategies as st
from saving import as_xlsx

from namignizer import DataError
from namignizer.data_utils import read_names

PEOPLES = {
    "aelin": ("elf", "female"),
    "lirael": ("elf", "female"),
    "no": ("elf", "female"),
    "faelar": ("elf", "male"),
    "grom": ("orc", "male"),
    "ugluk": ("orc", "male"),
    "mog ur": ("orc", "male"),
}


def read(content, **options):
    return read_names(write("names.txt", content), **options)


def labels_in(content, **options):
    """By name: its group, and its gender."""
    data = read(content, **options)
    found = {}
    for index, ids in zip(data.records.name_index, data.records.ids.tolist(), strict=True):
        values = data.label_set.values_of(tuple(ids))
        found[data.names[index]] = (values.get("group"), values.get("gender"))
    return found


@pytest.mark.parametrize(
    "content",
    [
        "# Cast\n\n## Elf\n### Female\n- Aelin\n- **Lirael**\n- [No](http://x.example)\n"
        "### Male\n1. Faelar\n\n## Orc names\nThey are short and hard to say.\n\n"
        "Male:\n* Grom\n* Ugluk\n* Mog Ur",
        "---\ntitle: Cast\ntags: x\n---\nCast\n----\n**Female elf names**\nAelin, Lirael, No\n\n"
        "**Male elf**\n- Faelar\n\n**Orc (male)**\n\n- Grom\n- Ugluk\n- Mog Ur\n",
        "- Elf\n  - Female\n    - Aelin\n      - means bright\n    - Lirael\n    - No\n  - Male\n"
        "    - Faelar\n- Orc\n  - Male: Grom, Ugluk, Mog Ur\n",
        "Elf:\nFemale: Aelin, Lirael, No\nMale: Faelar\n\nOrc:\nMale: Grom, Ugluk, and Mog Ur.\n",
        "ELF\nAelin (f)\nLirael [F] - bright\nNo (female, old)\nFaelar (m)\n\n"
        "ORC\nGrom (m)\nUgluk: m\nMog Ur (M)\n",
        "[Elf]\nAelin (f)\nLirael (f)\nNo (f)\nFaelar (m)\n== Orc boys ==\nGrom\nUgluk\nMog Ur\n",
        "elf:\n  female: [Aelin, Lirael, No]\n  male:\n    - 'Faelar'  # new\norc:\n  male:\n"
        "    Grom\n    Ugluk\n    Mog Ur\n",
        "- people: Elf\n  female: [Aelin, Lirael, No]\n  male: [Faelar]\n- people: Orc\n"
        "  male: Grom, Ugluk, Mog Ur\n  female: []\n  names: [Grom (m)]\n",
        '{"about": "A, b", "elf": {"f": ["Aelin", "Lirael", "No"], "m": ["Faelar"]}, '
        '"orc_male_names": ["Grom", "Ugluk", "Mog Ur"], "tags": ["fantasy"]}',
        '[{"name": "Elf", "girls": ["Aelin", "Lirael", "No"], "boys": ["Faelar"]},'
        ' {"name": "Orc", "boys": ["Grom", "Ugluk", "Mog Ur"]}]',
        '{"elf": [{"name": "Aelin", "sex": "f"}, {"name": "Lirael", "sex": "f"}, {"name": "No", '
        '"sex": "f"}, {"name": "Faelar", "sex": "m"}], '
        '"orc": {"male": ["Grom", "Ugluk", "Mog Ur"]}}',
        "Elf female,Elf male,Orc male\nAelin,Faelar,Grom\nLirael,,Ugluk\nNo,,Mog Ur\n",
        "## Elf\n\n| d4 | Female | Male |\n|--|--|--|\n| 1 | Aelin | Faelar |\n| 2 | Lirael | |\n"
        "| 3 | No | |\n\n| d4 | Looks |\n|--|--|\n| 1 | Crooked Teeth |\n\n## Orc\n\n"
        "| Name | Sex |\n|--|--|\n| Grom | m |\n| Ugluk | m |\n| Mog Ur | m |\n",
    ],
    ids=range(13),
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_path_gives_a_group_and_a_gender(content, line_end):
    assert labels_in(content.replace("\n", line_end)) == PEOPLES


NAMES = st.builds(str.__add__, st.sampled_from("BKŁÉ"), st.text("aeñø", min_size=3, max_size=6))
WRITTEN_AS = {
    "json": json.dumps,
    "yaml": lambda groups: "".join(f"{k}: [{', '.join(v)}]\n" for k, v in groups.items()),
    "markdown": lambda groups: "".join(
        f"# {k}\n- " + "\n- ".join(v) + "\n" for k, v in groups.items()
    ),
    "colons": lambda groups: "".join(f"{k}:\n" + "\n".join(v) + "\n" for k, v in groups.items()),
    "commas": lambda groups: "".join(f"{k}: {', '.join(v)}\n" for k, v in groups.items()),
    "wrapped": lambda groups: "".join(
        f"{k}\n{', '.join(v[:3])},\n{', '.join(v[3:])}\n\n" for k, v in groups.items()
    ),
}


@pytest.mark.parametrize("form", WRITTEN_AS)
@settings(max_examples=15)
@given(st.lists(NAMES, min_size=12, max_size=24, unique=True))
def test_any_groups_read_back_from_any_form(form, names):
    groups = {"Marsh": names[::3], "Hill folk": names[1::3], "Isles": names[2::3]}
    expected = {name.lower(): (key.lower(), None) for key in groups for name in groups[key]}
    assert labels_in(WRITTEN_AS[form](groups)) == expected


@pytest.mark.parametrize(
    "content",
    [
        "Ann, Bo, Mary Jane, Cy",
        "Ann;Bo;Mary Jane;Cy\n",
        "Ann, Bo,\nMary Jane,\nCy\n",
        "Ann,\nBo,\nMary Jane,\nCy\n",
        "• Ann\n•Bo\n– Mary Jane\n+ Cy\n",
        "1) Ann\n2) Bo - short, plain\n3) Mary Jane\n4) Cy\n",
        "Ann - grace, favour\nBo: to live, to stay\nMary Jane (two names)\nCy—sun\n",
        "Ann: Grace\nBo: Life\nMary Jane: Bitter\nCy: Sun\n",
        "My names\nAnn\nBo\n\nI like these two best of all.\nMary Jane\nCy\n",
        '{"Ann": "grace", "Bo": "life", "Mary Jane": "bitter", "Cy": "sun"}',
        '{"Ann": {"note": 1}, "Bo": {"note": 2}, "Mary Jane": {}, "Cy": {}}',
        '[{"name": "Ann"}, "Bo", {"name": "Mary Jane"}, "Cy"]',
        '[{"person": {"name": "Ann"}}, {"person": {"name": "Bo"}},'
        ' {"person": {"name": "Mary Jane"}}, {"person": {"name": "Cy"}}]',
        "names:\n- Ann\n- Bo\nnames:\n- Mary Jane\n- Cy\n",
        '{"names": ["Ann", "Bo"], "names": ["Mary Jane", "Cy"]}',
        "# A\n- Ann\n# B\n- Bo\n# C\n- Cy\n# M\n- Mary Jane\n",
        '```json\n["Ann", "Bo", "Mary Jane", "Cy"]\n```\n',
        "['Ann', 'Bo', 'Mary Jane', 'Cy']",
        "- [ ] Ann\n- [x] Bo\n- [[Mary Jane]]\n- Cy\n",
        "# Cast\n\nAnn, Bo, Mary Jane, Cy\n\nThese are the first names, which I like best.\n",
        "- Ann\n- Others\n  - Bo\n  - Mary Jane\n  - Cy\n",
        "Male: Bo,\nCy\nFemale: Ann,\nMary Jane\n",
        "Ann\nBo\n---\nMary Jane\nCy\n",
    ],
)
def test_plain_lists(content):
    assert read(content).names == ["ann", "bo", "cy", "mary jane"]


def test_sentences_are_reported_and_long_names_are_kept():
    towns = [
        "Santa Cruz de la Palma",
        "Newcastle upon Tyne",
        "Stow on the Wold",
        "Bury St. Edmunds",
    ]
    data = read("\n".join([*towns, "Keep them soft and a little damp", "Use sparingly."]))
    assert data.names == sorted(town.lower() for town in towns)
    assert "a sentence: 2 rows (line 5 'Keep them soft" in "".join(data.notes)


def test_a_sentence_about_names_is_no_heading():
    content = "# Elf\n\nThese are the names that I like.\n\n- Ia\n- Elia\n# Orc\n- Ug\n- Grom\n"
    assert labels_in(content)["ia"] == ("elf", None)
    assert "Skipped, a title, a heading or a note: 1 row (line 3" in "".join(read(content).notes)


def test_men_may_be_a_people():
    content = '{"elves": ["Arwen", "Elrond"], "men": ["Eowyn", "Boromir"]}'
    assert labels_in(content)["eowyn"] == ("men", None)


def test_columns_that_may_be_peoples_are_asked_about_with_the_flags_that_read_them_all():
    table = write("a.csv", "Hill,Wood orc\nAelin,Grom\nLirael,Ugluk\nElia,\n")
    flags = error_of(cli("train", table, "--dry-run")).partition("To read them all: ")[2]
    summary = cli("train", table, "--dry-run", "--header-row", 1, *flags.split())
    assert "5 distinct" in summary.stderr and "group (hill, wood orc)" in summary.stderr
    assert "Skipped" not in summary.stderr


@pytest.mark.parametrize("order", [(0, 1, 2, 3, 4), (0, 2, 1, 4, 3)], ids=["after", "before"])
def test_each_name_column_takes_the_count_beside_it(order):
    rows = [
        ["Rank", "Name", "Count", "Name", "Count"],
        [1, "Al", 9, "Ann", 7],
        [2, "Bo", 5, "", ""],
    ]
    sheet = as_xlsx([["", "Boys", "", "Girls"], *([row[at] for at in order] for row in rows)])
    data = read(sheet)
    assert dict(zip(data.names, data.counts, strict=True)) == {"al": 9, "bo": 5, "ann": 7}
    assert labels_in(sheet) == {"al": (None, "male"), "bo": (None, "male"), "ann": (None, "female")}
    assert read(sheet, name_column=order.index(3) + 1).counts.tolist() == [7]


def test_a_key_or_a_heading_chooses_its_lists():
    content = (
        "# Elf\n## Girls\n- Aelin\n## Boys\n- Faelar\n# Orc\n- Grom\n# Traits\n- Crooked Teeth\n"
    )
    assert read(content).names == ["aelin", "faelar", "grom"]
    assert "Not read, unless --sheet asks: 'Traits'" in "".join(read(content).notes)
    assert read(content, sheet="elf").names == ["aelin", "faelar"]
    assert read(content, sheet=["Elf.Boys", 4]).names == ["crooked teeth", "faelar"]


def test_tables_that_may_not_hold_names_are_asked_about():
    content = "| d4 | Elf |\n|-|-|\n| 1 | Aelin |\n\n| d4 | Looks |\n|-|-|\n| 1 | Crooked Teeth |\n"
    with pytest.raises(DataError, match="Choose with `sheet`"):
        read(content)
    assert read(content, sheet=1).names == ["aelin"]


def test_advice_names_only_flags_that_could_help():
    junk = "".join(f"a{n}@b.example\n" for n in range(9))
    assert "--" not in error_of(cli("train", write("a.txt", "Ann\n" + junk))).partition("a.txt")[2]
    line = error_of(cli("train", write("a.csv", "Name,Count\nBo,1\n" + "Al,-1\n" * 9)))
    assert "--count-column" in line and "--encoding" not in line and "--name-column" not in line


def test_a_short_group_among_longer_ones_is_a_group_too():
    text = "Hill: Aelar, Belanor, Haldir\nMarsh: Borin, Brokk, Dagna\nWood: Grak, Mog\nSea: Ulm\n"
    data = read_names(write("cast.txt", text))
    assert data.label_set["group"].values == ("hill", "marsh", "sea", "wood")
    assert len(data.names) == 9
