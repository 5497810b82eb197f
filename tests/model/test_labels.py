"""Any column as a label: reading it, learning it, asking for it and reading it back."""

import json
import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from conftest import PLAIN, cli, error_of, write
from hypothesis import given
from hypothesis import strategies as st
from reference import Reference

import namignizer
from namignizer import DataError, OptionError
from namignizer.data_utils import name_to_batch, read_names
from namignizer.model import model_file
from namignizer.model.network import Network, forward
from namignizer.training import NamignizerModel
from namignizer.training.inherit import inherit

SYLLABLES = {"Elf": "la li re ri ne le na", "Orc": "gor ruk nak gru rag kug nog"}


def is_elvish(name):
    return not set(name.lower()) & set("gkuo")


@pytest.fixture(scope="module")
def cast():
    """Elves and orcs, whose towns end in -ia. Only elves are people of two genders."""
    rng, rows = random.Random(0), []
    for people, syllables in SYLLABLES.items():
        for sort in ["person", "town"] * 50:
            name = "".join(rng.choices(syllables.split(), k=rng.randint(2, 3)))
            gender = rng.choice("FM") if (people, sort) == ("Elf", "person") else ""
            name += "ia" if sort == "town" else ""
            rows.append({"Name": name, "People": people, "Sort": sort, "Sex": gender})
    return namignizer.train(
        names=rows,
        label_column=["people", "Sort"],
        default_labels={"Sort": "Person"},
        hidden_size=24,
        dropout=0.1,
        epochs=16,  # With fewer, some seeds leave it unsure who is an orc.
        learning_rate=0.02,
        seed=1,
        verbose=False,
    )


@pytest.fixture
def cast_file(cast):
    cast.save("cast")
    return "cast"


def rows_of(data):
    labels = data.labels
    rows = zip(labels.name_index, labels.ids, labels.counts, strict=True)
    return [(data.names[i], labels.values.values_of(tuple(ids)), n) for i, ids, n in rows]


MEANINGS = {"Elf": "elf", "elf. ": "elf", "ＯＲＣ": "orc", "Half-Elf": "half-elf", "": ""}
CELLS = st.sampled_from(list(MEANINGS))


@given(st.lists(st.tuples(st.sampled_from(["Al", "Bo", "Cy"]), CELLS, CELLS), max_size=12))
def test_label_columns_are_read_row_for_row(rows):
    rows = [("Al", "Elf", "Elf"), *rows]
    content = "Name,People,Foe\n" + "".join(",".join(row) + "\n" for row in rows)
    data = read_names(write("a.csv", content), label_column=["PEOPLE", 3])
    found = {
        (n, values.get("people", ""), values.get("foe", "")): k for n, values, k in rows_of(data)
    }
    assert found == Counter((name.lower(), MEANINGS[a], MEANINGS[b]) for name, a, b in rows)


def test_gender_and_decade_stay_the_first_two_columns():
    data = read_names(write("a.csv", "People,Name,Year\nelf,Al,1925\n"), label_column="People")
    assert data.labels.ids.tolist() == [[0, 1, 1]]


def test_an_unused_column_that_could_be_a_label_is_pointed_out():
    rows = "".join(f"A{letter},{'Elf' if letter < 'f' else 'Orc'}\n" for letter in "abcdefghijkl")
    summary = cli("train", write("a.csv", "Name,People\n" + rows), "--dry-run").stderr
    assert "by column 2 'People', add --label-column 2" in summary


def test_a_column_is_a_built_in_label_only_if_its_values_are_too():
    content = "Name,Genre,Sex\nAl,crime,M\nBo,crime,F\n"
    data = read_names(write("a.csv", content), label_column=["Genre", "Sex"])
    assert rows_of(data)[0] == ("al", {"gender": "male", "genre": "crime"}, 1)


def test_hundreds_of_values_are_a_label_but_one_for_each_row_is_not():
    names = ["".join("abcdefghij"[int(digit)] for digit in f"{n:04}") for n in range(900)]
    rows = "".join(f"{name},clan {n % 300},note {n % 850}\n" for n, name in enumerate(names))
    table = write("a.csv", "Name,Clan,Note\n" + rows)
    clans = read_names(table, label_column="Clan").label_set
    assert clans.values_meant([("CLAN", "Clan 217")]) == {"clan": "clan 217"}
    with pytest.raises(OptionError, match="nearest are clan 217"):
        clans.values_meant([("clan", "klan 217")])
    with pytest.raises(DataError, match=r"850 values in 900 rows.*probably not a label"):
        read_names(table, label_column="Note")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--label-column Folk", "no column 'Folk'. Choose with --label-column"),
        ("--label-column Name", "holds the names"),
        ("--label-column Blank", "is empty"),
        ("--label-column People --default-label people=orc", "--default-label: there is no"),
    ],
)
def test_columns_that_cannot_be_labels(arguments, cause):
    table = write("a.csv", "Name,People,Blank\nAl,elf,\n")
    result = cli("train", table, "--dry-run", *arguments.split())
    assert result.exit_code and cause in result.stderr


def test_each_value_gives_its_own_names(cast):
    def share(test, **labels):
        return np.mean([test(name.name) for name in cast.generate(100, seed=0, labels=labels)])

    assert share(is_elvish, people="ELF") >= 0.95
    assert share(is_elvish, people="orc") <= 0.05
    assert share(lambda name: name.endswith("ia"), people="orc", sort="town") >= 0.8
    assert share(lambda name: name.endswith("ia"), people="orc") <= 0.2  # people, by default


def test_labels_hold_under_constraints(cast):
    names = cast.generate(30, seed=0, labels={"people": "elf"}, starts_with="r", min_length=6)
    assert np.mean([is_elvish(name.name) for name in names]) >= 0.9


def test_at_a_temperature_of_1_the_draws_are_the_networks_own(cast, cast_file):
    reference = Reference(cast_file)
    rows = {"people": 2, "sort": 1, "Combination": 3}
    drawn = cast.generate(20_000, seed=0, labels={"people": "orc"}, **PLAIN)
    for name, count in Counter(name.name.lower() for name in drawn).most_common(3):
        expected = 20_000 * np.exp(reference.log_prob(name, rows))
        assert count == pytest.approx(expected, abs=4 * expected**0.5 + 0.05 * expected)


@pytest.mark.parametrize("ids", [(0, 0, 0, 0), (1, 0, 1, 1), (0, 0, 2, 2), (0, 0, 2, 0)])
def test_tensorflow_and_numpy_agree_on_labels(cast_file, tmp_path, ids):
    saved = model_file.load(tmp_path / cast_file)
    model = NamignizerModel(saved.alphabet, saved.settings, saved.labels)
    model.set_arrays(saved.weights)
    batch = name_to_batch("rina", saved.alphabet)
    if any(ids):  # or else the batch keeps its two columns
        batch = batch._replace(labels=np.array([ids], np.int32))
    network = Network(saved.weights, saved.labels.embedding_rows(ids))
    [expected] = forward(network, saved.alphabet.encode(["rina"])).log_probs
    assert -5 * float(model.cost(batch)) == pytest.approx(expected, abs=1e-4)


def test_a_wider_child_without_its_parents_labels_starts_where_the_parent_was(cast_file, tmp_path):
    parent = model_file.load(tmp_path / cast_file)
    names = list(parent.known_names)
    child = NamignizerModel(parent.alphabet, replace(parent.settings, embedding_size=64))
    weights = inherit(parent, child.get_arrays(), child.alphabet, child.labels, names)
    targets = parent.alphabet.encode(names[:5])
    before, after = (forward(Network(w), targets).log_probs for w in (parent.weights, weights))
    assert after == pytest.approx(before, abs=1e-4)


def test_explain_says_what_a_name_reads_as(cast_file):
    command = ["score-a-name", "-m", cast_file, "Lirena", "Gorrukia"]
    elf, orc = json.loads(cli(*command, "--explain", "--format", "json").stdout)
    assert [each["value"] for each in elf["labels"]["people"]] == ["elf", "orc"]
    assert (orc["labels"]["people"][0]["value"], orc["labels"]["sort"][0]["value"]) == (
        "orc",
        "town",
    )
    assert sum(each["probability"] for each in orc["labels"]["sort"]) == pytest.approx(1, abs=1e-5)
    assert "people: orc" in cli(*command, "--explain").stdout
    assert "orc" not in cli(*command, "--format", "json").stdout


def test_info_lists_the_values_and_the_defaults(cast_file):
    info = json.loads(cli("info", "-m", cast_file, "--format", "json").stdout)
    assert info["label_values"] == {
        "gender": ["female", "male"],
        "people": ["elf", "orc"],
        "sort": ["person", "town"],
    }
    assert info["default_labels"] == {"sort": "person"}


def test_a_built_in_label_answers_to_label_too():
    command = ["generate-names", "--seed", 1]
    by_flags = cli(*command, "--gender", "f", "--year", 1925).stdout
    assert cli(*command, "--label", "Sex=girl", "--label", "year=1920s").stdout == by_flags


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--label peple=elf", "did you mean people?"),
        ("--label people=elves", "people (elf, orc)"),
        ("--label elf", "not KEY=VALUE"),
        ("--label people=elf --label people=orc", "one value"),
        ("--label people=elf --label PEOPLE=orc", "not elf and orc"),
        ("--label gender=f --gender m", "not male and female"),
        ("--label people=orc --gender f", "people orc, sort person, none has a gender"),
    ],
)
def test_refusals(cast_file, arguments, cause):
    assert cause in error_of(cli("generate-names", "-m", cast_file, *arguments.split()), status=2)
