import pytest

from namignizer.generating.syllables import count_syllables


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
