"""Where a name stands among real names that the model never trained on.

Names are ranked by their probability, among held-out names of like length. The lowest few percent
mix junk with real names from other traditions, which probability alone tells apart badly. So those
are ranked among themselves by another measure: the odds of a name against random typing.
"""

from collections import Counter
from itertools import compress

import numpy as np

from namignizer.alphabet import END, real_steps
from namignizer.lexicon.lexicon import Lexicon
from namignizer.model.model_file import SavedModel
from namignizer.model.ngrams import bigrams, tokens_before
from namignizer.scoring.typists import Typists

UNUSUAL_SHARE = 0.05  # of real names
_GROUP_SIZE = 100  # the fewest names that may stand for one length
_TOO_FEW_TO_WEIGH = 10  # among the very lowest, weights would add nothing but noise
# A name from another tradition may surprise the network, so letter pairs get a share of the
# belief: this much in each letter, and a share of the name as a whole.
_PAIRS_SHARE_OF_LETTER = 0.1


class Calibration:
    def __init__(self, model: SavedModel, lexicon: Lexicon, by_word: bool) -> None:
        """With `by_word`, single words of people's names are to be judged, and not whole names."""
        names, known = model.held_out.names, model.known_names
        trained_on = np.delete(np.arange(len(known)), known.indexes(names))
        examples = known.sample(trained_on) or known.sample()
        if lexicon.realms:  # it has learned fantasy too, which this lexicon leaves out
            examples = list(compress(examples, lexicon.look_up(examples).weights()))
        self._pairs = bigrams(model.alphabet, examples)
        # A network that has learned many origins is less often surprised by a real name.
        self._pairs_share = 0.06 if model.labels.has("origin") else 0.25
        peers = _single_words(names, lexicon) if by_word else np.ones(len(names), bool)
        lengths = np.array([len(name) for name in compress(names, peers)], int)
        self._typists = Typists(model.alphabet, lengths)
        self.size = int(peers.sum())
        if not self.size:
            return

        targets = model.alphabet.encode(names)
        letter_log_probs = np.zeros(targets.shape, np.float32)
        letter_log_probs[real_steps(targets)] = model.held_out.letter_log_probs
        targets, letter_log_probs = targets[peers], letter_log_probs[peers]
        self._per_token = letter_log_probs.sum() / (lengths + 1).sum()
        self._group_starts = _length_groups(lengths)
        groups, fits = self._group_and_fit(targets, letter_log_probs)
        self._fits = [np.sort(fits[groups == group]) for group in range(groups.max() + 1)]
        standings = self._standing(targets, letter_log_probs)
        order = np.argsort(standings)
        self._standings = standings[order]
        weights = _weights(lexicon, list(compress(names, peers)))[order]
        weights[:_TOO_FEW_TO_WEIGH] = 1
        self._weight_below = np.append(0, np.cumsum(weights))

    def names_below(self, targets: np.ndarray, letter_log_probs: np.ndarray) -> np.ndarray:
        """For each name, how many held-out names are less name-like."""
        places = np.searchsorted(self._standings, self._standing(targets, letter_log_probs))
        return np.minimum(self._weight_below[places], self.size)

    def log_odds(self, targets: np.ndarray, letter_log_probs: np.ndarray) -> np.ndarray:
        """Of each name's being a name, against its being typed at random."""
        by_pairs = self._pairs[tokens_before(targets), targets]
        blend = np.exp(letter_log_probs) * (1 - _PAIRS_SHARE_OF_LETTER)
        blend += by_pairs * _PAIRS_SHARE_OF_LETTER
        real = real_steps(targets)
        share = self._pairs_share
        as_name = np.logaddexp(
            np.log(blend).sum(axis=1, where=real) + np.log(1 - share),
            np.log(by_pairs).sum(axis=1, where=real) + np.log(share),
        )
        return as_name - self._typists.log_probs(targets)

    def _standing(self, targets: np.ndarray, letter_log_probs: np.ndarray) -> np.ndarray:
        """The share of like-length names below, or for an unusual name, its odds put below 0."""
        groups, fits = self._group_and_fit(targets, letter_log_probs)
        shares = np.empty(len(targets))
        for group, peers in enumerate(self._fits):
            shares[groups == group] = np.searchsorted(peers, fits[groups == group]) / len(peers)
        odds = self.log_odds(targets, letter_log_probs)
        # Among very many names, even asasasa is not unlikely, but it is likelier as typing.
        is_unusual = (shares < UNUSUAL_SHARE) | (odds < 0)
        return np.where(is_unusual, np.arctan(odds) - np.pi / 2, shares)

    def _group_and_fit(
        self, targets: np.ndarray, letter_log_probs: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The fit evens out the lengths within a group, which for a small list is all of them."""
        lengths = (targets != END).sum(axis=1)
        excess = letter_log_probs.sum(axis=1, dtype=np.float64) - self._per_token * (lengths + 1)
        groups = np.searchsorted(self._group_starts, lengths, side="right")
        return groups, excess / np.sqrt(lengths + 1)


def _single_words(names: list[str], lexicon: Lexicon) -> np.ndarray:
    """A mask of those that are one word and are borne by people, if most are, or else of all."""
    is_borne = lexicon.look_up(names).of_people().weights() > 0
    mask = np.array([name.isalpha() for name in names], bool) & is_borne
    return mask if mask.sum() > len(names) / 2 else np.ones(len(names), bool)


def _weights(lexicon: Lexicon, names: list[str]) -> np.ndarray:
    """Their mean is 1. An origin weighs as the root of its number, so that none sets the rates."""
    if not lexicon.labels.has("origin"):
        return np.ones(len(names))
    origins = lexicon.look_up(names).first_values("origin")
    sizes = Counter(origins)
    weights = np.array([sizes[origin] for origin in origins]) ** -0.5
    return weights / weights.mean()


def _length_groups(lengths: np.ndarray) -> list[int]:
    """The lengths at which a new group starts."""
    starts, placed = [], 0
    for length, up_to in enumerate(np.bincount(lengths).cumsum()):
        if up_to - placed >= _GROUP_SIZE and len(lengths) - up_to >= _GROUP_SIZE:
            starts.append(length + 1)
            placed = up_to
    return starts
