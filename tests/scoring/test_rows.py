"""A row is one name. Junk shows by signs that need no list, and awkward real names pass."""

import json

import pytest
from conftest import cli, write

JUNK = """John|Doe Sign|Up Cheap|Tickets Not|Telling Make|Offer Website|Owner
    Download|Now Qwerty|Qwerty Kevin|Kevin Mary|Unspecified Peter|N/A Rather|not_say
    WilliamRix|WilliamRixQP Tyronebub|TyronebubHK MichaelZug|MichaelZug
    {{first}}|{{last}} %NAME%|Smith *|FNAME* ывапро|олдж ㅁㄴㅇ|ㄹㅎ شسيب|لاتن ασδφ|γηξκ
    ああああ|いいい No|Name Your|Name Front|Desk Go|Away Test|Person Hello|There
    Buy|Followers"""
REAL = """Jennifer|Null Minsu|No Eddie|Money George|Best Amy|Ng J.|Smith Hope|Best An|Do
    Li|Li Yang|Yang Mohamed|Mohamed Sun|Young Grace|Church Will|Power Christopher|Guest
    LaToya|McKay MaryAnn|DeVito Sean|MACDONALD Ирина|Попова Σοφία|Παππά 민준|김 فاطمة|الحسن
    Rose|Bush Long|Ho Maria|Company Anna|Blank Crystal|Waters Hunter|Green Summer|Day
    Precious|Ok Jean-Luc|d'Arc Mi|Ok Sky|Walker Green|Bay Chi|Le"""


def whole(rows):
    return [row.replace("|", " ").replace("_", " ") for row in rows.split()]


def test_junk_rows_are_flagged(world):
    flagged = {score.name for score in world.score(whole(JUNK), only_flagged=True)}
    assert set(whole(JUNK)) - flagged == set()


def test_real_people_with_awkward_names_pass(world):
    assert [(s.name, s.reason) for s in world.score(whole(REAL), only_flagged=True)] == []


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Thomas, Margaret", "margaret thomas"),
        ("Dr. med. Ilse Brandner", "ilse brandner"),
        ("Sgt. Paul Jones 3rd", "paul jones"),
        ("Smith, Jr., John", "john smith"),
        ("Anne Lee, MD, PhD", "anne lee"),
        ("Dipl.-Ing. Eva Berg", "eva berg"),
        ("Jan Berg DrSc.", "jan berg"),
        ("Ada Lee BEng", "ada lee"),
        ("John Major", "john major"),
        ("Do Van Minh", "do van minh"),
        ("Sir Ian Holm", "ian holm"),
    ],
)
def test_titles_degrees_and_a_surname_first(world, typed, meant):
    found, plain = world.score([typed, meant])
    assert (found.scored_as, found.gender, found.verdict) == (meant, plain.gender, "plausible")


def scored(content, *options):
    command = ["score-a-name", "--file", "-", "--format", "json", *options]
    return json.loads(cli(*command, stdin=content).stdout)


@pytest.mark.parametrize(
    "header", ["Last,First", "LNAME,FNAME", "Nachname,Vorname", "surname,given"]
)
def test_the_parts_of_a_name_are_found_and_the_given_name_leads(header):
    rows = scored(f'{header},Company name\nThomas,Margaret,"A\nB"\n\nDoe,Jane,C\n')
    assert [(row["name"], row["row"], row["verdict"]) for row in rows] == [
        ("Margaret Thomas", 2, "plausible"),
        ("Jane Doe", 4, "not-a-name"),
    ]
    assert rows[0]["gender"] == "female"


def test_allowed_names_are_never_flagged():
    table = "first,last\nJane,Doe\nAnn,Xkqzvbw\nJohn,Doe\nXkqzvbw,Acme LLC\n"
    rows = scored(
        table, "--allow", write("a.txt", "JANE DOE\n"), "--allow", write("b.txt", "xkqzvbw")
    )
    assert [row["verdict"] for row in rows] == ["plausible"] * 2 + ["not-a-name"] * 2
