"""How likely each part of a name is, as a given name or a surname, of each gender and origin.

The lexicon says how many of an origin's people bear a name. The rest of its people bear names that
it lacks, and those are shared out by their spelling.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from namignizer.alphabet import is_in_latin, loose, script_of
from namignizer.cultures import TODAY, culture
from namignizer.lexicon.entries import Entries
from namignizer.lexicon.lexicon import Lexicon
from namignizer.model.labels import FEMALE, GIVEN, MALE, SURNAME
from namignizer.model.model_file import SavedModel
from namignizer.model.settings import STYLE_SIZE_POWER
from namignizer.scoring.other_scripts import Script, scripts_of
from namignizer.scoring.words import Word, guessed_labels

KINDS, GENDERS = (GIVEN, SURNAME), (FEMALE, MALE)
_LEAST_UNLISTED = 0.35  # of an origin's people, whose name is on no list
_BORROWED = 0.04  # of an origin's people, whose name is from some other origin
# The default origin may hold the names of all others, as American does. So it lends most of what is
# borrowed, and has a weak claim to a name that is at home anywhere else.
_LENT_BY_THE_DEFAULT, _CLAIM_OF_THE_DEFAULT = 2 / 3, 0.3
_BORROWED_SPELLING = 0.2  # Trigrams learn from few names, so they lean on their script's others.


class Parts(NamedTuple):
    chances: np.ndarray  # [parts, kinds, genders, origins], each part's scaled to a peak of 1
    log_scales: np.ndarray  # [parts]: what was taken out
    are_known: np.ndarray  # [parts]


class PartScorer:
    def __init__(self, lexicon: Lexicon, model: SavedModel) -> None:
        self._lexicon = lexicon
        self._network_labels = model.labels
        self.origins = list(lexicon.realms.get(TODAY) or lexicon.labels["origin"].values)
        self.origins = [each for each in self.origins if each in lexicon.labels["origin"].values]
        is_default = np.array(self.origins) == model.default_labels.get("origin")
        is_default &= model.uses_bundled_lexicon
        self._lenders = (1 - _LENT_BY_THE_DEFAULT) / len(
            is_default
        ) + _LENT_BY_THE_DEFAULT * is_default
        self._lenders = self._lenders.astype(np.float32)
        self._claims = np.where(is_default, _CLAIM_OF_THE_DEFAULT, 1).astype(np.float32)
        listed = self._totals(lexicon.entries, lexicon.entries.row_weights)
        self.people = np.maximum(listed.max(axis=0), 1) / (1 - _LEAST_UNLISTED)  # [origins]
        self.have_surnames = listed[1] > 0
        self._unlisted = (1 - listed / self.people)[:, None]  # [kinds, 1, origins]
        sizes = self._style_sizes() ** STYLE_SIZE_POWER
        self._as_trained = sizes / sizes.sum()  # [kinds, origins]

    def score(self, parts: Sequence[str], words: Mapping[str, Word]) -> Parts:
        """`words` has what the network made of those parts that it has read."""
        entries = self._lexicon.look_up(parts, in_any_spelling=True)
        listed = self._sums(entries) / (self.people / 2)  # A gender has half of the people.
        spelled, log_scales = np.zeros_like(listed), np.zeros(len(parts))
        in_use = np.ones((len(parts), len(self.origins)))
        if read := [at for at, part in enumerate(parts) if part in words]:
            own = [words[parts[at]] for at in read]
            spelled[read], log_scales[read] = self._by_network(own), [w.log_prob for w in own]
        titles = {
            at: script_of(loose(x))
            for at, x in enumerate(parts)
            if not (x in words or is_in_latin(x))
        }
        for title in set(titles.values()):
            places = [at for at in titles if titles[at] == title]
            script, texts = self._scripts[title], [parts[at] for at in places]
            spelled[places], log_scales[places] = self._by_trigrams(script, texts)
            in_use[places] = [origin in script.origins for origin in self.origins]

        # What is listed is weighed as it is, and so its spelling must be too.
        is_known = listed.any(axis=(1, 2, 3))
        spelled[is_known] *= np.exp(log_scales[is_known])[:, None, None, None]
        chances = spelled * self._unlisted + listed
        borrowed = _BORROWED * (chances @ self._lenders)
        chances *= self._claims
        chances += borrowed[..., None]
        if titles:
            chances *= in_use[:, None, None]
        peaks = np.maximum(chances.max(axis=(1, 2, 3)), 1e-30)
        chances /= peaks[:, None, None, None]
        return Parts(chances, np.log(peaks) + np.where(is_known, 0, log_scales), is_known)

    def scripts_for(self, words: Iterable[str]) -> dict[str, Script]:
        """They are slow to make, so words in Latin letters get none."""
        return {} if is_in_latin("".join(words)) else self._scripts

    @cached_property
    def _scripts(self) -> dict[str, Script]:
        return scripts_of(self._lexicon.own_scripts)

    def _by_network(self, words: Sequence[Word]) -> np.ndarray:
        """Bayes's rule turns its guesses at a word's labels into the word's chance with each.

        The result is still to be multiplied by the word's probability.
        """
        labels = guessed_labels(self._network_labels)
        pairs = [(label.name, value) for label in labels for value in label.values]
        column_of, table = (
            {x: at for at, x in enumerate(pairs)},
            np.array([w.guesses for w in words]),
        )

        def guesses(label: str, values: Sequence[str]) -> np.ndarray:
            if label not in [each.name for each in labels]:
                return np.ones((len(words), len(values)), np.float32)
            return table[:, [column_of.get((label, value), -1) for value in values]]

        kinds = guesses("kind", KINDS) / self._as_trained.sum(axis=1)
        origins = guesses("origin", self.origins) / self._as_trained.sum(axis=0)
        genders = np.ones((len(words), 2, 2, len(self.origins)), np.float32)
        genders[...] = 2 * guesses("gender", GENDERS)[:, None, :, None]
        genders[:, 1, :, [not culture(each).feminine_endings for each in self.origins]] = 1
        genders *= (kinds[:, :, None] * origins[:, None, :])[:, :, None, :]
        return genders

    def _by_trigrams(self, script: Script, parts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """The chances, and the log of what they are still to be multiplied by."""
        log_probs = np.full((len(parts), 2, 2, len(self.origins)), -np.inf)
        for (kind, gender, origin), own in script.log_probs_as_names(parts).items():
            log_probs[:, KINDS.index(kind), GENDERS.index(gender), self.origins.index(origin)] = own
        peaks = log_probs.max(axis=(1, 2, 3))
        chances = np.exp(log_probs - peaks[:, None, None, None])
        of_the_script = chances.sum(axis=3, keepdims=True) / len(script.origins)
        return chances + _BORROWED_SPELLING * of_the_script, peaks

    def _sums(self, entries: Entries) -> np.ndarray:
        """The bearers, as [names, kinds, genders, origins]. A row with no gender is of both."""
        kinds = entries.places_among("kind", KINDS, if_hidden=0)
        genders = entries.places_among("gender", GENDERS, if_hidden=2)
        origins = entries.places_among("origin", self.origins, if_hidden=-1)
        shape, kept = (entries.size, 2, 3, len(self.origins)), (kinds >= 0) & (origins >= 0)
        cells = np.ravel_multi_index(
            [x[kept] for x in (entries.owners, kinds, genders, origins)], shape
        )
        sums = np.zeros(shape, np.float32)
        np.add.at(sums.ravel(), cells, entries.row_weights[kept].astype(np.float32))
        return sums[:, :, :2] + sums[:, :, 2:] / np.float32(2)

    def _style_sizes(self) -> np.ndarray:
        """About how many names each kind and origin has, as a name's rows come by style."""
        entries = self._lexicon.entries
        styles = entries.ids[[label.is_style for label in entries.labels]]
        is_new = np.diff(entries.owners, prepend=-1) | np.diff(styles, prepend=0).any(axis=0)
        firsts = entries.rows(is_new > 0)
        return self._totals(firsts, np.ones(len(firsts.owners))) + 1

    def _totals(self, entries: Entries, amounts: np.ndarray) -> np.ndarray:
        """Of the rows, as [kinds, origins]."""
        kinds = entries.places_among("kind", KINDS, if_hidden=0)
        origins = entries.places_among("origin", self.origins, if_hidden=-1)
        kept, width = (kinds >= 0) & (origins >= 0), len(self.origins)
        totals = np.bincount((kinds * width + origins)[kept], amounts[kept], 2 * width)
        return totals.reshape(2, width).astype(np.float32)
