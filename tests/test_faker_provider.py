"""The provider, against the real Faker."""

from collections import Counter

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
    fake = faker("ko_KR")
    surnames = Counter(fake.name().split()[0] for _ in range(4000))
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


def test_every_locale_has_an_origin():
    assert all(
        NameProvider(Faker(locale).factories[0])._origin for locale in AVAILABLE_LOCALES[::3]
    )


def test_what_cannot_be_is_refused():
    with pytest.raises(OptionError, match="no origin"):
        faker().name(origin="klingon")
    with pytest.raises(OptionError, match="dragon people have no surname"):
        faker().last_name(origin="dragon")
