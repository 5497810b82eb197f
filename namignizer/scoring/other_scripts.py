"""How names are spelled in the scripts that the network cannot read, and how keys are mashed there.

The lexicon has a thousand or so names of each origin as its bearers write them. That is too few for
a network, so trigrams stand in.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import compress

import numpy as np

from namignizer.alphabet import CJK, UNSPACED, Alphabet, loose, script_of
from namignizer.cultures import culture
from namignizer.lexicon.own_scripts import OwnScripts
from namignizer.model.labels import FEMALE, MALE
from namignizer.model.ngrams import NGrams
from namignizer.scoring.prose import WORD_START, pieces_of
from namignizer.scoring.typists import Typists

# The letter keys, row by row. Hangul is mashed into loose letters, which junk.py sees at a glance.
_KEYBOARDS = {
    "CYRILLIC": ["йцукенгшщзхъ фывапролджэ ячсмитьбю", "йцукенгшщзхї фівапролджє ячсмитьбю"],
    "GREEK": ["ερτυθιοπ ασδφγηξκλ ζχψωβνμ"],
    "ARMENIAN": ["քոեռտըւիօպ ասդֆգհյկլ զղցվբնմ"],
    "GEORGIAN": ["ქწერტყუიოპ ასდფგჰჯკლ ზხცვბნმ"],
    "ARABIC": ["ضصثقفغعهخحجد شسيبلاتنمكط ئءؤروزظ", "ضصثقفغعهخحجچ شسیبلاتنمکگ ظطزرذدپو"],
    "HEBREW": ["קראטוןםפ שדגכעיחלךף זסבהנמצתץ"],
    "DEVANAGARI": ["ौैाीूबहगदजड ोे्िुपरकतचट ॆंमनवलसय"],
    "TAMIL": ["ஆஈஊஐஏளறனடணசஞ அஇஉ்எகபமதநய ஔஓஒவஙலரழ"],
    "THAI": ["ๆไำพะัีรนยบล ฟหกดเ้่าสวง ผปแอิืทมใฝ"],
    "KHMER": ["ឆឹេរតយុិោផ ាសដថងហ្កល ឋខចវបនម"],
    "MYANMAR": ["ဆတနမအပကငသစဟ ေျိ်ါ့ြုူး ဖထခလဘညာ"],
    CJK: ["あいうえお かきくけこ さしすせそ"],
}
_ANY_OTHER_LETTER = "?"
_FEWEST_NAMES = 30  # from which to learn how a group spells
_MOST_EXAMPLES = 3_000  # from one group, so that Japanese given names do not swamp their script

Group = tuple[str, str, str]  # a kind, a gender and an origin


class Script:
    def __init__(self, title: str, names_by_group: dict[Group, list[str]]) -> None:
        self._title = title
        self._groups = {
            key: own for key, own in names_by_group.items() if len(own) >= _FEWEST_NAMES
        }
        self.origins = {origin for _, _, origin in self._groups}

    def log_probs_as_names(self, words: Sequence[str]) -> dict[Group, np.ndarray]:
        """For each group of names, [words]."""
        spelled = _spelled(words, self._alphabet)
        return {key: own.letter_log_probs(spelled).sum(axis=1) for key, own in self._ngrams.items()}

    def log_probs_as_foreign(self, words: Sequence[str]) -> np.ndarray:
        """A name from elsewhere is spelled as anything in the script is, and makes no word."""
        alphabet, ngrams = self._any_spelling
        return ngrams.letter_log_probs(_spelled(words, alphabet)).sum(axis=1)

    def log_probs_as_mashing(self, words: Sequence[str]) -> np.ndarray:
        spelled, best = list(map(loose, words)), np.full(len(words), -np.inf)
        for keys, typists in self._typists:
            if any(fits := list(map(keys.can_spell, spelled))):
                own = typists.log_probs(keys.encode(list(compress(spelled, fits))))
                best[fits] = np.maximum(best[fits], own)
        return best

    @cached_property
    def _alphabet(self) -> Alphabet:
        return Alphabet.of([_ANY_OTHER_LETTER, *map("".join, self._groups.values())])

    @cached_property
    def _ngrams(self) -> dict[Group, NGrams]:
        return {key: NGrams(self._alphabet, own, order=3) for key, own in self._groups.items()}

    @cached_property
    def _any_spelling(self) -> tuple[Alphabet, NGrams]:
        """Where one letter is a syllable, a pair of them would already be a word."""
        pieces = {piece.removeprefix(WORD_START) for piece in pieces_of(self._title)}
        examples = sorted(pieces.union(*(own[:_MOST_EXAMPLES] for own in self._groups.values())))
        alphabet = Alphabet("".join(sorted(set("".join(examples) + _ANY_OTHER_LETTER))))
        return alphabet, NGrams(alphabet, examples, order=1 if self._title in UNSPACED else 2)

    @cached_property
    def _typists(self) -> list[tuple[Alphabet, Typists]]:
        lengths = np.array([len(name) for own in self._groups.values() for name in own])
        keyboards = [" ".join(map(loose, own.split())) for own in _KEYBOARDS.get(self._title, [])]
        alphabets = [Alphabet.of(keyboard.split()) for keyboard in keyboards]
        pairs = zip(alphabets, keyboards, strict=True)
        return [(keys, Typists(keys, lengths, keyboard)) for keys, keyboard in pairs]


def _spelled(words: Sequence[str], alphabet: Alphabet) -> list[str]:
    ids = alphabet.ids
    return ["".join(x if x in ids else _ANY_OTHER_LETTER for x in loose(word)) for word in words]


def scripts_of(own_scripts: OwnScripts) -> dict[str, Script]:
    """By Unicode's word for each."""
    names: dict[str, dict[Group, list[str]]] = defaultdict(lambda: defaultdict(list))
    for form, readings in own_scripts.readings.items():
        groups = set()
        for name, kind, origin, gender, _ in readings:
            gender = gender or culture(origin).gender_shown_by(name) or ""
            groups |= {(kind, each, origin) for each in ([gender] if gender else [FEMALE, MALE])}
        own = names[script_of(form)]
        for group in groups:
            own[group].append(form)
    return {title: Script(title, own) for title, own in names.items()}
