"""Women's surnames and patronymics, against forms written down from each grammar."""

import csv
import gzip

import pytest
from conftest import ROOT

from namignizer.alphabet import normalise
from namignizer.cultures import culture

# A man's surname, and then each of a woman's.
SURNAMES = {
    "azerbaijani": "Məmmədov Məmmədova, Əliyev Əliyeva, Əlizadə Əlizadə, Vəlioğlu Vəliqızı",
    "bulgarian": "Ivanov Ivanova, Peev Peeva, Rakovski Rakovska",
    "czech": """Němec Němcová, Vaněk Vaňková, Havel Havlová, Doležel Doleželová, Krejčí Krejčí,
        Janků Janků, Novotný Novotná, Hrabě Hrabětová""",
    "greek": """Ioannidis Ioannidou, Georgiadis Georgiadou, Andreadis Andreadou, Vlachos Vlachou,
        Papadakis Papadaki, Pappas Pappa, Goudis Goudi, Georgiou Georgiou,
        Charalampous Charalampous""",
    "icelandic": "Sigurðsson Sigurðardóttir, Árnason Árnadóttir, Magnússon Magnúsdóttir",
    "irish": "Breathnach Bhreathnach, Caomhánach Chaomhánach, Roach Roach, Murphy Murphy",
    "kazakh": "Akhmetov Akhmetova, Musin Musina, Abaiuly Abaikyzy, Serik Serik",
    "latvian": """Ozols Ozola, Balodis Balode, Jansons Jansone, Podnieks Podniece, Liepa Liepa,
        Pavlovskis Pavlovska, Laizāns Laizāne, Strods Strode, Šmits Šmite, Bondars Bondare,
        Rozentāls Rozentāle, Jaunzems Jaunzeme""",
    "lithuanian": """Kazlauskas Kazlauskienė Kazlauskaitė, Mažeika Mažeikienė Mažeikaitė,
        Adomaitis Adomaitienė Adomaitytė, Kairys Kairienė Kairytė, Butkus Butkienė Butkutė,
        Stankevičius Stankevičienė Stankevičiūtė""",
    "macedonian": "Stojanovski Stojanovska, Nikolov Nikolova",
    "polish": """Zawadzki Zawadzka, Konieczny Konieczna, Biały Biała, Cichy Cicha, Krótki Krótka,
        Oleksy Oleksy, Batory Batory, Sikora Sikora""",
    "roman": "Cornelius Cornelia, Annaeus Annaea",
    "russian": """Lvov Lvova, Usov Usova, Ilin Ilina, Baev Baeva, Donskoy Donskaya, Bely Belaya,
        Gorky Gorkaya, Polevoy Polevaya, Vysotsky Vysotskaya, Chernykh Chernykh, Tsoy Tsoy,
        Gorenshteyn Gorenshteyn, Grin Grin, Vorobey Vorobey""",
    "slovak": "Kováč Kováčová, Szabó Szabóová, Lacko Lacková, Veselý Veselá, Čierny Čierna",
    "ukrainian": """Chornyi Chorna, Neporozhnii Neporozhnia, Kuzmin Kuzmina, Voloshyn Voloshyna,
        Lytvyn Lytvyn, Palii Palii, Petriv Petriv, Shevchenko Shevchenko""",
    "uzbek": "Karimov Karimova, Aliyev Aliyeva",
}
# A father, his son and his daughter.
PATRONYMICS = {
    "icelandic": """jökull jökulsson jökulsdóttir, hákon hákonarson hákonardóttir,
        guðmundur guðmundsson guðmundsdóttir, ingimundur ingimundarson ingimundardóttir,
        hörður harðarson harðardóttir, börkur barkarson barkardóttir,
        skjöldur skjaldarson skjaldardóttir, höskuldur höskuldsson höskuldsdóttir,
        gissur gissurarson gissurardóttir, auðunn auðunsson auðunsdóttir,
        valtýr valtýsson valtýsdóttir, ársæll ársælsson ársælsdóttir,
        pétur pétursson pétursdóttir, jóhann jóhannsson jóhannsdóttir""",
    "old norse": """hákon hákonarson hákonardóttir, eyvindr eyvindarson eyvindardóttir,
        gizurr gizurarson gizurardóttir, guðröðr guðröðarson guðröðardóttir,
        börkr barkarson barkardóttir, jökull jökulsson jökulsdóttir, már másson másdóttir,
        ósvífr ósvífrsson ósvífrsdóttir, gunnarr gunnarsson gunnarsdóttir,
        þórir þórisson þórisdóttir""",
    "russian": """dobrynya dobrynich dobrynichna, onufry onufriyevich onufriyevna,
        irakly irakliyevich irakliyevna, leonty leontyevich leontyevna,
        kuzma kuzmich kuzminichna, lev lvovich lvovna""",
    "ukrainian": """oles olesovych olesivna, tymish tymoshovych tymoshivna,
        fedir fedorovych fedorivna, andrii andriiovych andriivna, luka lukych lukivna""",
}


def cases(tables):
    return [
        pytest.param(origin, each.split(), id=f"{origin} {each.split()[0]}")
        for origin, table in tables.items()
        for each in table.split(",")
    ]


@pytest.fixture(scope="module")
def surnames():
    """The table's rows that have a gender."""
    with gzip.open(ROOT / "data" / "world_names.csv.gz", "rt", encoding="utf-8") as file:
        return [row for row in csv.DictReader(file) if row["kind"] == "surname" and row["gender"]]


@pytest.mark.parametrize(("origin", "names"), cases(SURNAMES))
def test_womens_surnames(origin, names):
    man, *women = names
    assert culture(origin).feminine_forms(man) == women
    assert all(culture(origin).suits(normalise(woman), "female") for woman in women)
    assert culture(origin).suits(normalise(man), "female") == (man in women)


@pytest.mark.parametrize(("origin", "names"), cases(PATRONYMICS))
def test_patronymics(origin, names):
    father, *children = names
    assert [culture(origin).patronymic.of(father, each) for each in (False, True)] == children


def test_the_rules_leave_each_womans_surname_in_the_table_as_it_is(surnames):
    women = [(culture(r["origin"]), normalise(r["name"])) for r in surnames if r["gender"] == "F"]
    assert [name for own, name in women if own.feminine(name) != name] == []


@pytest.mark.parametrize(
    ("origin", "wrong", "right"),
    [
        ("greek", "Ioannidi", "Ioannidou"),
        ("russian", "Lvov", "Lvova"),
        ("russian", "Donskoy", "Donskaya"),
        ("lithuanian", "Butkus", "Butkutė"),
        ("icelandic", "Sigurðsdóttir", "Sigurðardóttir"),
        ("slovak", "Čiernyová", "Čierna"),
    ],
)
def test_women_are_drawn_with_the_right_form(world, origin, wrong, right):
    options = {"origin": origin, "kind": "surname", "gender": "f", "known_only": True}
    names = map(str, world.generate(2_000, **options, starts_with=right[:4], allow_repeats=True))
    assert {wrong, right}.intersection(names) == {right}


def test_no_invented_greek_woman_ends_in_idi(world):
    names = world.generate(100, origin="greek", kind="surname", gender="f", seed=0)
    assert not [name for name in map(str, names) if name.endswith(("idi", "iadi"))]


def test_half_of_lithuanian_women_are_unmarried(surnames):
    women = [row for row in surnames if (row["origin"], row["gender"]) == ("lithuanian", "F")]
    wives = sum(int(row["weight"]) for row in women if row["name"].endswith("ienė"))
    assert wives / sum(int(row["weight"]) for row in women) == pytest.approx(0.5, abs=0.01)
