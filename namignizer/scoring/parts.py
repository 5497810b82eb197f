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
from namignizer.scoring.words import Word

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
        self._claims = np.where(is_default, _CLAIM_OF_THE_DEFAULT, 1)
        everyone = lexicon.entries
        listed = self._sums(everyone.renumbered(everyone.owners * 0, 1))[0].sum(axis=1)
        self.people = np.maximum(listed.max(axis=0), 1) / (1 - _LEAST_UNLISTED)  # [origins]
        self.have_surnames = listed[1] > 0
        self._unlisted = (1 - listed / self.people)[:, None]  # [kinds, 1, origins]
        sizes = self._style_sizes() ** STYLE_SIZE_POWER
        self._as_trained = sizes / sizes.sum()  # [kinds, origins]

    def score(self, parts: Sequence[str], words: Mapping[str, Word]) -> Parts:
        """`words` has what the network made of those parts that it has read."""
        entries = self._lexicon.look_up(parts, in_any_spelling=True)
        listed = self._sums(entries) / (self.people / 2)  # A gender has half of the people.
        spelled, log_scales = np.zeros(listed.shape), np.zeros(len(parts))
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

        is_known = listed.any(axis=(1, 2, 3))
        spelled *= self._unlisted * np.where(is_known, np.exp(log_scales), 1)[:, None, None, None]
        chances = listed + spelled
        chances = chances * self._claims + _BORROWED * (chances @ self._lenders)[..., None]
        chances *= in_use[:, None, None]
        peaks = np.maximum(chances.max(axis=(1, 2, 3)), 1e-300)
        scaled = (chances / peaks[:, None, None, None]).astype(np.float32)
        return Parts(scaled, np.log(peaks) + np.where(is_known, 0, log_scales), is_known)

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

        def guesses(label: str, values: Sequence[str]) -> np.ndarray:
            known = self._network_labels[label].values if self._network_labels.has(label) else ()
            if len(known) < 2:
                return np.ones((len(words), len(values)))
            own = np.pad([word.guesses[label] for word in words], [(0, 0), (0, 1)])
            return own[:, [known.index(each) if each in known else -1 for each in values]]

        kinds = guesses("kind", KINDS) / self._as_trained.sum(axis=1)
        origins = guesses("origin", self.origins) / self._as_trained.sum(axis=0)
        genders = np.ones((len(words), 2, 2, len(self.origins)))
        genders[...] = 2 * guesses("gender", GENDERS)[:, None, :, None]
        genders[:, 1, :, [not culture(each).feminine_endings for each in self.origins]] = 1
        return kinds[:, :, None, None] * genders * origins[:, None, None, :]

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
        sums = np.bincount(cells, entries.row_weights[kept], np.prod(shape)).reshape(shape)
        return sums[:, :, :2] + sums[:, :, 2:] / 2

    def _style_sizes(self) -> np.ndarray:
        """About how many names each kind and origin has, as a name's rows come by style."""
        entries = self._lexicon.entries
        styles = entries.ids[[label.is_style for label in entries.labels]]
        is_new = np.diff(entries.owners, prepend=-1) | np.diff(styles, prepend=0).any(axis=0)
        firsts = entries.rows(is_new > 0)
        ones = np.ones(len(firsts.owners))
        counted = Entries(firsts.labels, 1, firsts.owners * 0, firsts.ids, ones, ones)
        return self._sums(counted)[0].sum(axis=1) + 1
