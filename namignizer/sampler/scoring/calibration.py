"""Where a name stands among real names that the model never trained on.

Names are ranked by their probability, among held-out names of like length. The lowest few percent
mix junk with real names from other traditions, which probability alone tells apart badly. So those
are ranked among themselves by another measure: the odds of a name against random typing.
"""

import numpy as np

from namignizer.model.alphabet import END, Alphabet, real_steps
from namignizer.model.letter_pairs import letter_pairs, tokens_before
from namignizer.model.saved_model import SavedModel

UNUSUAL = 0.05  # the share of real names that count as unusual
_GROUP_SIZE = 100  # the fewest names that may stand for one length
# A name from another tradition may surprise the network, so letter pairs get a share of the
# belief: in each letter, and in the name as a whole.
_PAIRS_SHARE_OF_LETTER, _PAIRS_SHARE_OF_NAME = 0.1, 0.25
_KEYBOARD_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")


class Calibration:
    def __init__(self, model: SavedModel) -> None:
        names, known = model.held_out.names, model.known_names
        self.size = len(names)
        trained_on = np.delete(np.arange(len(known)), [known.index(name) for name in names])
        self._pairs = letter_pairs(model.alphabet, known.sample(trained_on) or known.sample())
        self._typists = _typists(model.alphabet, plain_keys=model.knows_kinds)
        if not names:
            return

        targets = model.alphabet.encode(names)
        letter_log_probs = np.zeros(targets.shape, np.float32)
        letter_log_probs[real_steps(targets)] = model.held_out.letter_log_probs
        lengths = (targets != END).sum(axis=1)
        self._per_token = letter_log_probs.sum() / (lengths + 1).sum()
        self._group_starts = _length_groups(lengths)
        groups, fits = self._group_and_fit(targets, letter_log_probs)
        self._fits = [np.sort(fits[groups == group]) for group in range(groups.max() + 1)]
        self._standings = np.sort(self._standing(targets, letter_log_probs))

    def names_below(self, targets: np.ndarray, letter_log_probs: np.ndarray) -> np.ndarray:
        """For each name, how many held-out names are less name-like."""
        return np.searchsorted(self._standings, self._standing(targets, letter_log_probs))

    def log_odds(self, targets: np.ndarray, letter_log_probs: np.ndarray) -> np.ndarray:
        """Of each name's being a name, against its being typed at random."""
        by_pairs = self._pairs[tokens_before(targets), targets]
        blend = np.exp(letter_log_probs) * (1 - _PAIRS_SHARE_OF_LETTER)
        blend += by_pairs * _PAIRS_SHARE_OF_LETTER
        real = real_steps(targets)
        as_name = np.logaddexp(
            np.log(blend).sum(axis=1, where=real) + np.log(1 - _PAIRS_SHARE_OF_NAME),
            np.log(by_pairs).sum(axis=1, where=real) + np.log(_PAIRS_SHARE_OF_NAME),
        )
        as_typing = np.logaddexp.reduce(self._typists[:, targets].sum(axis=2), axis=0)
        return as_name - (as_typing - np.log(len(self._typists)))

    def _standing(self, targets: np.ndarray, letter_log_probs: np.ndarray) -> np.ndarray:
        """The share of like-length names below, or for an unusual name, its odds put below 0."""
        groups, fits = self._group_and_fit(targets, letter_log_probs)
        shares = np.empty(len(targets))
        for group, peers in enumerate(self._fits):
            shares[groups == group] = np.searchsorted(peers, fits[groups == group]) / len(peers)
        odds_below_zero = np.arctan(self.log_odds(targets, letter_log_probs)) - np.pi / 2
        return np.where(shares < UNUSUAL, odds_below_zero, shares)

    def _group_and_fit(
        self, targets: np.ndarray, letter_log_probs: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The fit evens out the lengths within a group, which for a small list is all of them."""
        lengths = (targets != END).sum(axis=1)
        excess = letter_log_probs.sum(axis=1, dtype=np.float64) - self._per_token * (lengths + 1)
        groups = np.searchsorted(self._group_starts, lengths, side="right")
        return groups, excess / np.sqrt(lengths + 1)


def _length_groups(lengths: np.ndarray) -> list[int]:
    """The lengths at which a new group starts."""
    starts, placed = [], 0
    for length, up_to in enumerate(np.bincount(lengths).cumsum()):
        if up_to - placed >= _GROUP_SIZE and len(lengths) - up_to >= _GROUP_SIZE:
            starts.append(length + 1)
            placed = up_to
    return starts


def _typists(alphabet: Alphabet, plain_keys: bool) -> np.ndarray:
    """[typists, tokens] of log-probabilities: one hits any letter, the others mostly one row.

    No keyboard has all the letters of a model of many origins, so `plain_keys` adds one for a to z.
    """
    anywhere = np.full(len(alphabet.letters), 1 / len(alphabet.letters))
    keys = [*_KEYBOARD_ROWS, "".join(_KEYBOARD_ROWS)] if plain_keys else _KEYBOARD_ROWS
    rows = [np.array([letter in row for letter in alphabet.letters]) for row in keys]
    typists = [anywhere, *(0.99 * row / row.sum() + 0.01 * anywhere for row in rows if row.any())]
    return np.pad(np.log(typists), [(0, 0), (1, 0)])  # END is free: a typist stops anywhere
