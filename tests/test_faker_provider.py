"""The provider, against the real Faker."""

import unicodedata
from collections import Counter, OrderedDict

import pytest
from faker import Faker
from faker.config import AVAILABLE_LOCALES

from namignizer import OptionError
from namignizer.faker_provider import NameProvider


def faker(locale="de_DE", seed=0):
    fake = Faker(locale)
    fake.add_provider(NameProvider)
    fake.seed_instance(seed)
    return fake


def test_real_names_come_by_their_counts_in_the_form_of_the_locale():
    fake = faker()
    surnames = Counter(fake.name(origin="korean").split()[0] for _ in range(4000))
    assert 0.18 < surnames["Kim"] / 4000 < 0.25
    assert Counter(fake.last_name(origin="german") for _ in range(9000)).most_common(1)[0][0] in (
        "Müller",
        "Schmidt",
    )


def test_each_method_keeps_to_its_gender():
    fake = faker("is_IS")
    for _ in range(50):
        assert fake.name_female().endswith("dóttir") and fake.last_name_female().endswith("dóttir")
        assert fake.name_male().endswith("son") and fake.last_name_male().endswith("son")
        assert fake.first_name_female(origin="lithuanian")[-1] in "aė"
        assert fake.first_name_male(origin="lithuanian")[-1] in "sa"
    assert {fake.name()[-3:] for _ in range(50)} == {"son", "tir"}


def test_seeding_holds_whenever_it_is_done():
    fake = faker(seed=5)
    first = [fake.name(), fake.first_name(), fake.last_name()]
    fake.seed_instance(5)
    assert [fake.name(), fake.first_name(), fake.last_name()] == first != [faker(seed=6).name()]
    shared = Faker("de_DE")
    shared.add_provider(NameProvider)
    Faker.seed(5)
    assert shared.name() == first[0]


def test_unique():
    fake = faker()
    assert len({fake.unique.name() for _ in range(5000)}) == 5000


def test_inventions(world):
    fake = faker()
    names = [fake.first_name_male(origin="orc", invent=True) for _ in range(20)]
    assert not any(world.about(name)["known"] for name in names)


def test_unique_lasts_as_long_as_it_does_with_faker_alone():
    fake = faker()
    assert len({fake.unique.first_name() for _ in range(2001)}) == 2001


def test_several_origins_take_turns():
    fake = faker()
    endings = {fake.last_name_female(origin=["icelandic", "czech"])[-1] for _ in range(200)}
    assert {"r", "á"} <= endings


def test_without_weighting_all_names_are_as_likely():
    fake = Faker("en_US", use_weighting=False)
    fake.add_provider(NameProvider)
    fake.seed_instance(0)
    surnames = Counter(fake.last_name(origin="korean") for _ in range(4000))
    assert surnames["Kim"] / 4000 < 0.03  # with weighting, a fifth


def test_fakers_own_weighted_choices_stay_weighted():
    fake = faker()
    assert {fake.random_element(OrderedDict(a=1, b=0)) for _ in range(50)} == {"a"}


def test_rude_and_infamous_names_do_not_come():
    fake = Faker("de_DE", use_weighting=False)
    fake.add_provider(NameProvider)
    fake.seed_instance(0)
    names = {fake.first_name() for _ in range(60_000)}  # enough to draw each name many times
    assert "Jürgen" in names and not names & {"Adolf", "Fanny", "Willy"}


@pytest.mark.parametrize(
    ("locale", "origin"),
    [("ar_EG", "egyptian"), ("es_VE", "spanish"), ("fil_PH", "filipino"), ("en_AU", "english")],
)
def test_a_locale_for_which_faker_has_no_names_gets_its_own_origin(locale, origin):
    if locale not in AVAILABLE_LOCALES:
        pytest.skip("The oldest supported Faker lacks this locale.")
    plain, asked = faker(locale), faker("en_US")
    commonest = [
        Counter(fake.last_name(origin=own) for _ in range(3000)).most_common(5)
        for fake, own in ((plain, None), (asked, origin))
    ]
    assert commonest[0][0][0] in dict(commonest[1])


def scripts_of(texts):
    """Japanese is written in three at once."""
    titles = {unicodedata.name(c, "").partition(" ")[0] for c in "".join(texts) if c.isalpha()}
    return {"CJK" if "KATAKANA" in t or t in ("HIRAGANA", "IDEOGRAPHIC") else t for t in titles} - {
        "MODIFIER"
    }


@pytest.mark.filterwarnings("ignore:.*deprecated")
@pytest.mark.parametrize("locale", AVAILABLE_LOCALES)
def test_every_locale_keeps_its_methods_and_its_script(locale):
    alone, fake = Faker(locale), faker(locale)
    alone.seed_instance(0)
    names = [alone.name() for _ in range(20)]
    lacking_an_origin, in_another_script = "am_ET en_PK tw_GH si_LK", "bn_BD gu_IN or_IN zh_TW"
    is_ours = locale not in f"{lacking_an_origin} {in_another_script}".split()
    assert ([fake.name() for _ in range(20)] != names) == is_ours
    for method in ("last_name", "first_name_female", "email", "user_name", "address", "company"):
        after = [getattr(fake, method)() for _ in range(30)]
        before = ([getattr(alone, method)()] for _ in range(300))  # A few of its own are in Latin.
        assert all(after)
        assert "LATIN" not in scripts_of(after) or any("LATIN" in scripts_of(x) for x in before)
    assert not is_ours or scripts_of(fake.name() for _ in range(20)) == scripts_of(names)
    assert fake.email().isascii() or not alone.email().isascii()


def test_what_cannot_be_is_refused():
    with pytest.raises(OptionError, match="no origin"):
        faker().name(origin="klingon")
    with pytest.raises(OptionError, match="dragon people have no surname"):
        faker().last_name(origin="dragon")
    with pytest.raises(OptionError, match="give `origin`"):
        faker("tw_GH").name(invent=True)
