"""Independent draws from the network, with one step per distinct prefix.

A thousand draws that start with "ma" are one prefix and the number 1,000. A multinomial divides
that number among the next letters, which gives just what drawing one name at a time would.
"""

from dataclasses import dataclass

import numpy as np

from namignizer.alphabet import END, Alphabet
from namignizer.model.network import CHUNK, Network, PrefixStates

LEAST_STEPS = 20  # a call of the network takes as long as this many, for however few prefixes

Step = tuple[PrefixStates, np.ndarray, np.ndarray]  # the arguments of `Network.step`


@dataclass(frozen=True)
class Distribution:
    """The distribution that names are drawn from, and the generator that draws them."""

    network: Network
    alphabet: Alphabet
    temperature: float
    top_p: float
    rng: np.random.Generator

    def tempered(self, log_probs: np.ndarray) -> np.ndarray:
        """The chances at this temperature: [prefixes, tokens] -> [prefixes, tokens]."""
        shifted = log_probs - log_probs.max(axis=1, keepdims=True)
        chances = np.exp(shifted.astype(np.float64) / self.temperature)
        return chances / chances.sum(axis=1, keepdims=True)


@dataclass(frozen=True)
class Draws:
    """Distinct names, and how much of the distribution each stands for."""

    names: list[str]
    log_probs: np.ndarray  # by the network that drew them, whatever the temperature
    masses: np.ndarray
    steps: int  # what it cost to find them


def within_top_p(chances: np.ndarray, top_p: float) -> np.ndarray:
    """In each row, a mask of the fewest tokens that together hold `top_p` of the row's sum."""
    descending = -np.sort(-chances, axis=1)
    ahead = descending.cumsum(axis=1) - descending
    kept = (ahead < top_p * chances.sum(axis=1, keepdims=True)).sum(axis=1, keepdims=True)
    return chances >= np.take_along_axis(descending, kept - 1, axis=1)


def draw_plainly(distribution: Distribution, count: int, max_length: int) -> Draws:
    """Draw `count` times. The masses are how often each name came up.

    An empty name, and one that has not ended by `max_length`, is dropped.
    """
    network, names, log_probs, masses, steps = distribution.network, [], [], [], 0
    # Each entry has some prefixes, their log-probabilities, the draws of each, and the step that
    # leads to them. Working from the top of this stack goes depth first, which bounds the memory.
    stack: list[tuple[np.ndarray, np.ndarray, np.ndarray, Step | None]] = [
        (np.zeros((1, 0), np.intp), np.zeros(1), np.array([count]), None)
    ]
    while stack:
        prefixes, so_far, draws, step = stack.pop()
        state = network.step(*step) if step else network.start
        steps += max(len(prefixes), LEAST_STEPS)
        next_letter = network.next_letter(state)  # [prefixes, tokens]
        chances = distribution.tempered(next_letter)
        if distribution.top_p < 1:
            chances *= within_top_p(chances, distribution.top_p)
            chances /= chances.sum(axis=1, keepdims=True)
        split = distribution.rng.multinomial(draws, chances)  # [prefixes, tokens]

        ended = np.flatnonzero(split[:, END] * prefixes.shape[1])
        names += distribution.alphabet.decode(prefixes[ended])
        log_probs.append(so_far[ended] + next_letter[ended, END])
        masses.append(split[ended, END])

        split[:, END] = 0
        going_on = np.argwhere(split > 0 if prefixes.shape[1] < max_length else 0)
        for start in reversed(range(0, len(going_on), CHUNK)):
            parents, letters = going_on[start : start + CHUNK].T
            longer = np.column_stack([prefixes[parents], letters])
            theirs = so_far[parents] + next_letter[parents, letters]
            stack.append((longer, theirs, split[parents, letters], (state, parents, letters)))
    return Draws(names, np.concatenate(log_probs), np.concatenate(masses), steps)
