"""Draws under constraints: sequential importance resampling over distinct prefixes.

At each step every prefix is extended by every letter. Each extension weighs the network's
probability of it, times the look-ahead's chance of meeting the constraints from there. A fixed
number of them survive a lottery on those weights, and the survivors stand in for the losers. So a
name's expected weight is its true probability, and a rare constraint costs no more than a common
one. Where all the extensions fit, there is no lottery and the weights are exact.
"""

from dataclasses import dataclass

import numpy as np

from namignizer.model.alphabet import END
from namignizer.sampler.generating.automaton import Automaton
from namignizer.sampler.generating.drawing import Draws, Source, within_top_p

_SMALLEST_CHANCE = 1e-30  # so that a low temperature cannot round a required letter to 0


@dataclass(frozen=True)
class Pool(Draws):
    luck: np.ndarray  # each name's chance of having survived every lottery
    is_complete: bool  # no other name meets the constraints


def search(source: Source, automaton: Automaton, look_ahead: np.ndarray, width: int) -> Pool:
    """At most `width` names that meet the constraints."""
    state, at = source.network.start, np.array([0])  # for each live prefix: network, automaton
    # One row for each live prefix, and after those, one for each finished name.
    tokens = np.zeros((1, 0), np.intp)
    log_probs, weights, luck = np.zeros(1), np.ones(1), np.ones(1)
    is_complete = True

    for ahead in look_ahead:
        live = len(at)
        next_letter = source.network.next_letter(state)
        chances = np.maximum(source.tempered(next_letter), _SMALLEST_CHANCE)  # [live, tokens]
        promise = chances * ahead[at]
        if source.top_p < 1:
            kept = within_top_p(promise, source.top_p)
            chances *= kept * (promise.sum(axis=1) / (promise * kept).sum(axis=1))[:, None]
            promise = chances * ahead[at]

        # A finished name stays in the lottery, as its own extension by another END.
        stakes = np.append(weights[:live, None] * promise, weights[live:])
        winners, odds = _lottery(stakes, width, source.rng)
        is_complete &= len(winners) == np.count_nonzero(stakes)
        extends = winners < promise.size
        parents = np.where(extends, winners // promise.shape[1], winners - promise.size + live)
        letters = np.where(extends, winners % promise.shape[1], END)
        order = np.argsort(letters == END, kind="stable")
        parents, letters, odds, extends = (a[order] for a in (parents, letters, odds, extends))

        tokens = np.column_stack([tokens[parents], letters])
        log_probs, weights, luck = log_probs[parents], weights[parents] / odds, luck[parents] * odds
        log_probs[extends] += next_letter[parents[extends], letters[extends]]
        weights[extends] *= chances[parents[extends], letters[extends]]
        weights /= weights.max(initial=np.finfo(float).tiny)

        parents, letters = parents[letters != END], letters[letters != END]
        if not len(letters):
            break
        state = source.network.step(state, parents, letters)
        at = automaton.transitions[at[parents], letters]
    return Pool(source.alphabet.decode(tokens), log_probs, weights, luck, bool(is_complete))


def _lottery(
    stakes: np.ndarray, places: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Priority sampling (Duffield, Lund and Thorup): the winners, and each one's chance to win."""
    entrants = np.flatnonzero(stakes)
    if len(entrants) <= places:
        return entrants, np.ones(len(entrants))
    priorities = stakes[entrants] / (1 - rng.random(len(entrants)))
    ranked = np.argpartition(-priorities, places)
    winners = entrants[np.sort(ranked[:places])]
    return winners, np.minimum(stakes[winners] / priorities[ranked[places]], 1)
