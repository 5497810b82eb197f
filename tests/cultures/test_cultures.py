import pytest
from conftest import write

import namignizer.cultures
from namignizer.cultures import count_syllables, cultures


@pytest.mark.parametrize(
    ("origin", "divided"),
    [
        ("american", "jane james charles ma|ry zo|e le|ah e|lea|nor ga|bri|el mc|coy ma|ry-|kate"),
        ("japanese", "a|ka|ne ryo|ko dai|su|ke a|o|i"),
        ("italian", "gio|van|ni si|mo|ne"),
        ("spanish", "ma|rí|a juan die|go"),
        ("french", "pierre ma|rie zo|é"),
        ("czech", "pe|tr vlk"),
        (None, "и|ван"),
    ],
)
def test_syllables_are_counted_as_the_origin_would(origin, divided):
    for name in divided.split():
        assert count_syllables(name.replace("|", ""), origin) == name.count("|") + 1, name


def test_every_origin_has_an_entry_and_no_word_stands_for_two(world):
    assert set(world.info()["label_values"]["origin"]) <= set(cultures())
    words = [word for origin, each in cultures().items() for word in (origin, *each.words)]
    assert len(words) == len(set(words))
    assert {each.syllables.like for each in cultures().values()} <= {"", *cultures()}


def test_a_new_origin_needs_only_its_entry_and_its_names(tiny_model, monkeypatch):
    entry = write("atlantean.toml", 'words = ["atlantis"]\n[syllables]\nlike = "irish"\n')
    monkeypatch.setitem(namignizer.cultures._ENTRIES, "atlantean", entry)
    uncached = namignizer.cultures._origins_by_word.__wrapped__
    monkeypatch.setattr(namignizer.cultures, "_origins_by_word", uncached)
    rows = [{"Name": "Aoieu", "Origin": "atlantean"}, {"Name": "Aoieul", "Origin": "other"}]
    model = tiny_model(rows, label_column="Origin")
    [name] = model.generate(1, origin="Atlantis", known_only=True)
    assert (name.name, name.syllables) == ("Aoieu", 1)
    assert model.generate(1, origin="other", known_only=True)[0].syllables == 5
