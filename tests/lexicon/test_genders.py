"""Given names that a source lists under both genders, and that only one bears."""

import pytest

from namignizer.lexicon.lexicon import bundled_lexicon


@pytest.mark.parametrize(
    ("origin", "name", "gender"),
    [
        ("czech", "pravoslav", "male"),
        ("icelandic", "fríður", "female"),
        ("azerbaijani", "münəvvər", "female"),
        ("turkish", "yağız", "male"),
        ("turkish", "hüma", "female"),
        ("spanish", "julia", "female"),
    ],
)
def test_a_name_of_one_gender_is_not_given_to_the_other(origin, name, gender):
    entries = bundled_lexicon().look_up([name]).where(origin=origin, kind="given")
    assert [each for each in ("female", "male") if entries.has(gender=each)] == [gender]
