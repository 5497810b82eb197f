"""What a whole name reads as: its origin and its gender.

Every way to read it is weighed: each origin and gender, either order of its parts, and each way to
cut it into parts. So Andrea is a man beside Rossi, and a woman beside Müller.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from namignizer.alphabet import is_in_latin, is_unspaced, plain
from namignizer.cultures import culture
from namignizer.lexicon.lexicon import Lexicon
from namignizer.scoring.parts import GENDERS, Parts, PartScorer
from namignizer.scoring.words import Word

MOST_WORDS = 8  # More would only make the chances too small to hold.
_LONGEST_SURNAME = 4  # letters, in a script with no spaces
_SIZE_POWER = 0.3  # An origin with ten times the people is expected twice as often.
_LONE_GIVEN = 0.7  # of names that are one word
_OTHER_ORDER, _WESTERN_ORDER = 0.01, 0.5  # The second is for surname-first names in Latin letters.
_OTHER_KIND = 0.01  # A father's name may stand for a surname, and a row may have two of one kind.
_WITH_A_MIDDLE, _WRITTEN_APART = 0.3, 0.1
_FIT_OF_A_PATRONYMIC = 30  # against the best of its other readings
_ODDS_OF_A_TITLE = 1_000  # that it is right about the gender
_SURE_WITHIN_A_LANGUAGE = 0.7
_CAUTION = 0.75  # The parts are not quite independent, so their evidence is raised to this power.

Cut = tuple[str, ...]  # a name's words, as the parts that they may be


class Written(NamedTuple):
    words: Cut  # normalised, in their own script, and without titles
    gender: str | None  # that a title shows
    hyphenated: list[str]  # pairs of its words, each as one word


class Readings(NamedTuple):
    """Of several names."""

    cuts: list[Cut]  # the likeliest
    surname_leads: list[bool]  # or is the only part
    are_known: np.ndarray  # all their parts
    origins: np.ndarray  # [names, origins]: probabilities
    genders: np.ndarray  # [names, genders]
    log_probs: np.ndarray  # of each as a name
    as_parts: dict[str, float]  # the log-probability of each word, as any part of any name

    @property
    def given_names(self) -> list[str]:
        return [
            cut[-1 if last else 0] for cut, last in zip(self.cuts, self.surname_leads, strict=True)
        ]


class Guess(NamedTuple):
    """The likeliest reading of one name, however unsure it is."""

    cut: Cut
    surname_leads: bool
    origin: str
    gender: str


class WholeNames:
    def __init__(self, lexicon: Lexicon, parts: PartScorer) -> None:
        self._lexicon = lexicon
        self._parts = parts
        self.origins = self._parts.origins
        expected = np.maximum(self._parts.people, 1e6) ** _SIZE_POWER
        self._expected = (expected / expected.sum()).astype(np.float32)
        cultures = [culture(origin) for origin in self.origins]
        self._surname_leads = np.array([c.forms[0].text.startswith("{surname}") for c in cultures])
        # For each origin, the place of the one that stands for its language.
        place_of = {origin: place for place, origin in enumerate(self.origins)}
        self._languages = np.array(
            [place_of.get(c.same_language_as, at) for at, c in enumerate(cultures)]
        )
        self._patronymics = [
            (endings, GENDERS.index(gender), place)
            for place, each in enumerate(cultures)
            for gender, endings in each.patronymic.patterns.items()
        ]
        self._any_patronymic = re.compile(
            "|".join(x.pattern for x, _, _ in self._patronymics) or "^$"
        )
        # For each name on a fixed list, its share: [genders, origins].
        self._middles: dict[str, np.ndarray] = {}
        for place, each in enumerate(cultures):
            for gender, weights in each.fixed_lists.get("middle", {}).items():
                for name, weight in weights.items():
                    own = self._middles.setdefault(
                        plain(name.lower()), np.zeros((2, len(cultures)))
                    )
                    own[GENDERS.index(gender), place] = weight / sum(weights.values())

    def read(self, names: Sequence[Written], words: Mapping[str, Word]) -> Readings:
        """`words` has what the network made of the words in its letters."""
        pairs = [(at, cut) for at, name in enumerate(names) for cut in self._cuts(name)]
        owners, cuts = np.array([at for at, _ in pairs]), [cut for _, cut in pairs]
        texts = list({part: None for cut in cuts for part in cut})
        parts, place_of = self._parts.score(texts, words), {x: at for at, x in enumerate(texts)}
        # The places of each cut's parts, and -1 after them.
        places = np.array(
            [[*map(place_of.get, cut), *[-1] * (MOST_WORDS - len(cut))] for cut in cuts]
        )
        is_part, sizes = places >= 0, np.array(list(map(len, cuts)))
        given_first, given_last = self._in_each_order(parts, texts, places, sizes)

        # The first cut of each name is its words as they stand.
        firsts = owners.searchsorted(np.arange(len(names)))
        log_scales = parts.log_scales[places].sum(axis=1, where=is_part)
        log_scales += np.log(_WITH_A_MIDDLE) * np.maximum(sizes - 2, 0)
        log_scales += np.log(_WRITTEN_APART) * (sizes < sizes[firsts][owners])
        chances = (given_first + given_last).astype(float) + 1e-60  # [cuts, genders, origins]
        totals = chances.sum(axis=(1, 2))
        log_probs = np.log(totals) + log_scales  # [cuts]
        log_probs_as_names = np.logaddexp.reduceat(log_probs, firsts)
        chances *= (np.exp(log_probs - log_probs_as_names[owners]) / totals)[:, None, None]
        if len(cuts) > len(names):
            chances = np.add.reduceat(chances, firsts)  # [names, genders, origins]
        for at, name in enumerate(names):
            if name.gender:
                chances[at, GENDERS.index(name.gender)] *= _ODDS_OF_A_TITLE

        best = np.lexsort([-log_probs, owners])[firsts]
        is_last = given_last[best].sum(axis=(1, 2)) > given_first[best].sum(axis=(1, 2))
        as_parts = np.log(parts.chances.mean(axis=(1, 2)) @ self._expected + 1e-30)
        return Readings(
            [cuts[at] for at in best],
            is_last.tolist(),
            parts.are_known[places[best]].all(axis=1, where=is_part[best]),
            _shares(chances.sum(axis=1) ** _CAUTION),
            _shares(chances.sum(axis=2)),
            log_probs_as_names,
            dict(zip(texts, (as_parts + parts.log_scales).tolist(), strict=True)),
        )

    def likeliest_origins(self, readings: Readings) -> tuple[np.ndarray, np.ndarray]:
        """Their places and their chances.

        Where the origins of one language cannot be told apart, it is that language's own.
        """
        by_language = readings.origins @ (self._languages[:, None] == np.arange(len(self.origins)))
        is_plain = readings.origins.max(axis=1) >= _SURE_WITHIN_A_LANGUAGE
        chances = np.where(is_plain[:, None], readings.origins, by_language)
        return chances.argmax(axis=1), chances.max(axis=1).clip(max=1)

    def _cuts(self, name: Written) -> Iterator[Cut]:
        """Two or three words may be one part, as Van der Berg is. And 王伟 is two in one word."""
        yield (words := name.words)
        if len(words) == 1 and is_unspaced(word := words[0]):
            yield from (
                (word[:at], word[at:]) for at in range(1, min(len(word), _LONGEST_SURNAME + 1))
            )
        for size in (2, 3) if len(words) > 2 else ():
            for at in range(len(words) - size + 1):
                part = " ".join(words[at : at + size])
                if (joined := part.replace(" ", "")) in name.hyphenated:
                    yield (*words[:at], joined, *words[at + size :])
                elif self._lexicon.has_any_spelling_of(part):
                    yield (*words[:at], part, *words[at + size :])

    def _in_each_order(
        self, parts: Parts, texts: list[str], places: np.ndarray, sizes: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Scaled chances, with the given name first and with it last: [cuts, genders, origins]."""
        given, surname = parts.chances[:, 0], parts.chances[:, 1]
        surname = np.where(self._parts.have_surnames, surname, given)
        if sizes.max() == 1:  # as in a list of given names
            alone = self._expected / 2
            given, surname = given[places[:, 0]], surname[places[:, 0]]
            return given * (_LONE_GIVEN * alone), surname * ((1 - _LONE_GIVEN) * alone)
        as_given = given + _OTHER_KIND * surname
        as_surname = surname + _OTHER_KIND * (given + given[:, 1:]) / 2
        as_middle = (given + as_surname) / 2
        for at, text in enumerate(texts):
            if plain(text) in self._middles:
                as_middle[at] += self._middles[plain(text)] / np.exp(parts.log_scales[at])
            for endings, gender, origin in (
                self._patronymics if self._any_patronymic.search(text) else ()
            ):
                # Where a surname leads, a patronymic comes last, in the given name's place.
                for table in (as_middle, as_given) if endings.search(text) else ():
                    table[at, gender, origin] += _FIT_OF_A_PATRONYMIC

        first, last = places[:, 0], places[np.arange(len(places)), sizes - 1]
        given_first, given_last = (
            as_given[first] * as_surname[last],
            as_surname[first] * as_given[last],
        )
        is_latin = np.array(list(map(is_in_latin, texts)))[first, None, None]
        custom = np.where(is_latin, 1 - _WESTERN_ORDER, 1 - _OTHER_ORDER)
        surname_leads = np.where(self._surname_leads, custom, _OTHER_ORDER).astype(np.float32)
        given_first *= 1 - surname_leads
        given_last *= surname_leads
        for middle in range(1, sizes.max() - 1):
            rows = sizes > middle + 1
            given_first[rows] *= as_middle[places[rows, middle]]
            given_last[rows] *= as_middle[places[rows, middle]]
        is_lone = sizes == 1
        given_first[is_lone] = _LONE_GIVEN * given[first[is_lone]]
        given_last[is_lone] = (1 - _LONE_GIVEN) * surname[first[is_lone]]
        return given_first * self._expected / 2, given_last * self._expected / 2


def _shares(amounts: np.ndarray) -> np.ndarray:
    return amounts / amounts.sum(axis=1, keepdims=True)
