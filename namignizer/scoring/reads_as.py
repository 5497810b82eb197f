"""What a score says of a whole name. Where the readings disagree, it says nothing."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from namignizer.alphabet import LATIN, is_in_latin, loose, script_of
from namignizer.cultures import culture
from namignizer.lexicon.lexicon import Lexicon
from namignizer.model.labels import GIVEN, SURNAME
from namignizer.model.model_file import SavedModel
from namignizer.scoring.junk import MASHED, PROSE
from namignizer.scoring.parts import GENDERS, PartScorer
from namignizer.scoring.text_or_name import weigh_as_junk
from namignizer.scoring.whole_names import Cut, Guess, Readings, WholeNames, Written
from namignizer.scoring.words import Word, likeliest

_READ_TOGETHER = 1_024  # names, whose tables should fit in the CPU's cache
_SURE_OF_AN_ORIGIN, _SURE_OF_A_GENDER = 0.3, 0.75
_DOUBTFUL = 0.5  # of the way to being flagged


class ReadsAs(NamedTuple):
    parts: Cut
    given_name: str
    is_known: bool
    junk: str | None  # the reason, if its words are far likelier as junk
    is_doubtful: bool  # they are somewhat likelier as junk
    fields: dict[str, Any]  # of a `Score`
    labels: dict[str, Any]  # for `explain`


class NameReader:
    def __init__(self, lexicon: Lexicon, model: SavedModel) -> None:
        self._lexicon = lexicon
        self._parts = PartScorer(lexicon, model)
        self._whole_names = WholeNames(lexicon, self._parts)
        usual = model.default_labels.get("origin", "")
        self._of_the_usual_language = {usual, culture(usual).same_language_as}
        # Any other model has single names, whose own records give their gender.
        self._knows_people = lexicon.entries.has(kind=SURNAME) and lexicon.entries.has(kind=GIVEN)

    def can_read(self, word: str) -> bool:
        """Whether it is in another script than Latin, and the lexicon has names in that."""
        scripts = set(map(script_of, filter(str.isalpha, loose(word)))) - {LATIN}
        return bool(scripts) and scripts <= self._parts.scripts_for([word]).keys()

    def read(
        self, names: Sequence[Written], words: Mapping[str, Word], explain: bool
    ) -> Iterator[ReadsAs]:
        for start in range(0, len(names), _READ_TOGETHER):
            chunk = names[start : start + _READ_TOGETHER]
            readings = self._whole_names.read(chunk, words)
            yield from map(
                ReadsAs,
                readings.cuts,
                readings.given_names,
                readings.are_known.tolist(),
                *self._junk(chunk, readings),
                self._fields(readings),
                self._labels(readings) if explain else [{}] * len(chunk),
            )

    def best_guesses(self, names: Sequence[Written], words: Mapping[str, Word]) -> Iterator[Guess]:
        for start in range(0, len(names), _READ_TOGETHER):
            readings = self._whole_names.read(names[start : start + _READ_TOGETHER], words)
            places = self._whole_names.likeliest_origins(readings)[0].tolist()
            origins = [self._whole_names.origins[at] for at in places]
            genders = [GENDERS[at] for at in readings.genders.argmax(axis=1).tolist()]
            yield from map(Guess, readings.cuts, readings.surname_leads, origins, genders)

    def _junk(
        self, names: Sequence[Written], readings: Readings
    ) -> tuple[list[str | None], list[bool]]:
        """One word in Latin letters is never taken for text, as it is a name somewhere.

        Nor is a known name of one word, in any script.
        """
        shares, are_mashed = np.zeros(len(names)), np.zeros(len(names), bool)
        places = [
            at
            for at, cut in enumerate(readings.cuts)
            if len(cut) > 1 or not (readings.are_known[at] or is_in_latin(cut[0]))
        ]
        if places and self._lexicon.sources:  # Only the bundled lexicon knows enough names.
            shares[places], are_mashed[places] = weigh_as_junk(
                [names[at].words for at in places],
                readings.log_probs[places],
                readings.as_parts,
                self._parts.scripts_for(readings.as_parts),
            )
        pairs = zip(shares.tolist(), are_mashed.tolist(), strict=True)
        reasons = [
            None if share < 1 else MASHED if is_mashed else PROSE for share, is_mashed in pairs
        ]
        return reasons, (shares > _DOUBTFUL).tolist()

    def _fields(self, readings: Readings) -> list[dict[str, Any]]:
        origins = self._whole_names.origins
        best, chances = self._whole_names.likeliest_origins(readings)
        fields: list[dict[str, Any]] = [
            {"origin": origins[at], "origin_confidence": own} if own >= _SURE_OF_AN_ORIGIN else {}
            for at, own in zip(best.tolist(), chances.tolist(), strict=True)
        ]
        if self._knows_people and self._lexicon.labels.has("gender"):
            for own, shares in zip(fields, readings.genders.tolist(), strict=True):
                is_told = max(shares) >= _SURE_OF_A_GENDER
                own["gender"] = GENDERS[shares.index(max(shares))] if is_told else None
                own["gender_confidence"] = max(shares) if is_told else None
        if self._knows_people and self._lexicon.labels.has("decade"):
            self._add_years(fields, readings, best)
        return fields

    def _add_years(
        self, fields: list[dict[str, Any]], readings: Readings, best: np.ndarray
    ) -> None:
        """Where a surname or a script has placed a given name, its era is the one it has there.

        The era of the given name alone is mostly American, so it stays only for names in English.
        """
        origins, label = self._whole_names.origins, self._lexicon.labels["decade"]
        placed = [
            at
            for at, cut in enumerate(readings.cuts)
            if (len(cut) > 1 or not is_in_latin(cut[0]))
            and fields[at].get("origin") not in (None, *self._of_the_usual_language)
        ]
        given_names = readings.given_names
        names = [given_names[at] for at in placed]
        entries = self._lexicon.look_up(names, in_any_spelling=True)
        is_there = entries.places_among("origin", origins, -1) == best[placed][entries.owners]
        births = entries.rows(is_there).weights_by("decade")
        years = label.recorded_fields(births)["year"]
        for at, year, bearers in zip(placed, years, births.sum(axis=1), strict=True):
            own = fields[at]
            own["year"], own["year_origin"] = (year, own["origin"]) if bearers else (None, None)

    def _labels(self, readings: Readings) -> Iterator[dict[str, Any]]:
        for origins, genders in zip(readings.origins, readings.genders, strict=True):
            labels = {"origin": likeliest(self._whole_names.origins, origins)}
            if self._knows_people and genders.max() >= _SURE_OF_A_GENDER:
                labels["gender"] = likeliest(GENDERS, genders)
            yield labels
