"""A name is read whole, in any script that the lexicon has."""

import csv
import io
import math
import random
from itertools import product

import pytest
from conftest import cli
from hypothesis import given
from hypothesis import strategies as st

from namignizer.scoring.prose import WORD_START, log_prob_as_prose, pieces_of

FLAGS = ("implausible", "not-a-name")


@pytest.mark.parametrize(
    ("name", "origin", "gender"),
    [
        ("Priya Sharma", "indian", "female"),
        ("Uwe Fuchs", "german", "male"),
        ("Hoàng Thị Dung", "vietnamese", "female"),
        ("Nguyen Van Thanh", "vietnamese", "male"),
        ("Andrea Rossi", "italian", "male"),
        ("Andrea Müller", "german", "female"),
        ("Nagy István", "hungarian", "male"),
        ("Tanaka Yoko", "japanese", "female"),
        ("Shim Suk-hee", "korean", "female"),
        ("Иванова Мария Петровна", "russian", "female"),
        ("Juan García", "spanish", "male"),  # a town too
        ("John Smith", "english", "male"),
        ("Nguyen", "vietnamese", None),
        ("Pham", "vietnamese", None),
        ("Patel", "indian", None),
        ("王伟", "chinese", "male"),
        ("佐藤さくら", "japanese", "female"),
        ("ﾔﾏﾀﾞ ｹﾝｼﾞ", "japanese", "male"),
        ("김민준", "korean", "male"),
        ("محمد علي", "arabic", "male"),
        ("प्रिया शर्मा", "indian", "female"),
        ("অমিত দাস", "indian", "male"),
        ("נועה כהן", "hebrew", "female"),
        ("นางสาวสุดา ศรีสุข", "thai", "female"),
    ],
)
def test_origin_and_gender_come_from_the_whole_name(world, name, origin, gender):
    [score] = world.score(name)
    assert (score.verdict, score.origin, score.gender) == ("plausible", origin, gender)


@pytest.mark.parametrize(
    ("name", "gender"),
    [
        ("Mrs. James", "female"),
        ("Mr Lee", "male"),
        ("Frau Schmidt", "female"),
        ("李女士", "female"),
        ("Nur binti Hassan", "female"),
        ("Nur bin Hassan", "male"),
        ("Sasha Ivanova", "female"),
        ("Sasha Ivanov", "male"),
        ("Dr. Smith", None),
        ("García López", None),
    ],
)
def test_titles_and_endings_show_a_gender(world, name, gender):
    assert world.score(name)[0].gender == gender


@pytest.mark.parametrize("name", ["王 伟", "佐藤 さくら", "김 민준", "欧阳 娜娜"])
def test_a_space_changes_nothing_where_bearers_write_none(world, name):
    spaced, joined = (
        (s.verdict, s.scored_as, s.origin, s.gender)
        for s in world.score([name, name.replace(" ", "")])
    )
    assert spaced == joined


def test_a_year_is_that_of_the_given_name_where_the_name_is_from(world):
    italian, nigerian = world.score(["Rossi Andrea", "Grace Okafor"])
    assert (italian.year_origin, nigerian.year) == ("italian", None)


def test_junk_in_other_scripts_and_adverts_are_flagged(world):
    junk = """测试|测试用户一|テスト|ㅋㅋㅋ|ああああ|тест|شسيب|ывапыва
        |ฟหกดฟหก|דגכעדגכ|कखगघ|あsdf|株式会社山田商事|免费下载软件|купить дешево онлайн
        |Buy Cheap Viagra|Best Online Casino|Jetzt Günstig Kaufen"""
    scores = world.score(junk.split("|"))
    assert [score.name for score in scores if score.verdict not in FLAGS] == []
    assert {(score.origin, score.gender, score.year) for score in scores} == {(None,) * 3}


def test_rare_real_names_are_at_worst_unusual(world):
    names = "爨龙颜|小鳥遊凪|제갈슬기|זלמן ויינרייך|ジョン＝スミス|Иван 李|Gift Eze|Lê Văn Đệ"
    names += "|Endurance Idahosa|Ruth Brings Plenty|あき|Мөнхсувд|Παπαπανός"
    assert {s.verdict for s in world.score(names.split("|"))} <= {"plausible", "unusual"}


def test_a_latin_word_beside_another_script_is_still_judged(world):
    assert [s.verdict for s in world.score(["李 Smith", "李 Xkqzvbw"])] == ["plausible", FLAGS[0]]


def test_lists_match_a_name_with_or_without_its_space(world):
    names = ["王伟", "王 伟", "李娜", "小林健"]
    for block, expected in [("王 伟", [1, 1, 0, 0]), ("王伟", [1, 1, 0, 0]), ("李", [0, 0, 1, 0])]:
        assert [s.reason == "blocked" for s in world.score(names, block=[block])] == expected
    assert world.score(names, block=["林"], only_flagged=True) == []
    assert world.score(["测试", "测 试"], allow=["测试"], only_flagged=True) == []


def test_confidence_holds_for_people_whose_origin_is_known(world):
    """Their surnames are inventions, so the lexicon lacks them."""
    right = []
    for origin in ["polish", "turkish", "italian", "yoruba", "finnish", "indian", "czech"]:
        asked = {"origin": origin, "seed": 1}
        givens = world.generate(60, known_only=True, gender="male", **asked)
        surnames = world.generate(60, kind="surname", temperature=1, **asked)
        scores = world.score(f"{a.name} {b.name}" for a, b in zip(givens, surnames, strict=True))
        right += [s.origin == origin for s in scores if (s.origin_confidence or 0) >= 0.9]
    assert len(right) > 200 and sum(right) >= 0.9 * len(right)


def test_a_score_does_not_depend_on_its_company(world):
    names = ["Suk Hee Shim", "Shim Suk-hee", "王伟", "Ann Lee", "Van der Berg Jan", "Ольга", "zzz"]
    random.Random(0).shuffle(names)
    for together in world.score(names):
        [alone] = world.score(together.name)
        assert (alone.verdict, alone.origin) == (together.verdict, together.origin)
        assert alone.origin_confidence == pytest.approx(together.origin_confidence, abs=1e-3)


@given(st.text("ab 王伟さー김ㅋمح्पıй-·.\u0301ሰ", max_size=30))
def test_any_mixture_of_scripts_gets_a_score(world, text):
    [score] = world.score(text, explain=True)
    assert (score.origin is None) == (score.origin_confidence is None)
    assert 0 < (score.origin_confidence or 1) <= 1 and 0 < (score.gender_confidence or 1) <= 1


@given(st.text("的人大学生中国", min_size=1, max_size=5))
def test_prose_takes_the_likeliest_of_all_ways_to_cut_a_word(word):
    pieces, text, best = pieces_of("CJK") | {WORD_START: -1}, WORD_START + word, -math.inf
    for breaks in product(["", " "], repeat=len(word)):
        cut = "".join(a + b for a, b in zip(text, [*breaks, ""], strict=True)).split()
        best = max(best, sum(pieces.get(piece, -math.inf) for piece in cut))
    assert log_prob_as_prose(word) == best


def test_the_new_columns_come_after_the_old_ones():
    printed = cli("score-a-name", "Uwe Fuchs", "--format", "csv").stdout
    [row] = csv.DictReader(io.StringIO(printed))
    assert list(row)[-2:] == ["origin", "origin_confidence"] and row["origin"] == "german"
    assert "German 100%, male" in cli("score-a-name", "Uwe Fuchs").stdout


def test_a_foreign_name_does_not_get_the_origin_of_its_script(world):
    scores = world.score(["ジョン・スミス", "ジョン・ウィリアムズ", "大卫·史密斯"])
    assert not [score for score in scores if score.verdict in FLAGS]
    assert {(score.origin, score.gender) for score in scores} == {(None, None)}
