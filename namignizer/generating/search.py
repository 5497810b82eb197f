"""Draws under constraints: sequential importance resampling over distinct prefixes.

At each step every prefix is extended by every letter. Each extension weighs the network's
probability of it, times the look-ahead's chance of meeting the constraints from there. A fixed
number of them are sampled by those weights, and each is divided by its inclusion probability, so
that it stands in for those left out. So a name's expected mass is its true probability, and a rare
constraint costs no more than a common one. Where all the extensions fit, the masses are exact.
"""

from dataclasses import dataclass

import numpy as np

from namignizer.alphabet import END
from namignizer.generating.automaton import Automaton
from namignizer.generating.drawing import LEAST_STEPS, Distribution, Draws, within_top_p

_SMALLEST_CHANCE = 1e-30  # so that a low temperature cannot round a required letter to 0


@dataclass(frozen=True)
class Particles(Draws):
    inclusion_probabilities: np.ndarray  # each name's chance of having been kept at every step
    is_complete: bool  # no other name meets the constraints


def search(
    distribution: Distribution, automaton: Automaton, look_ahead: np.ndarray, width: int
) -> Particles:
    """At most `width` names that meet the constraints."""
    state, automaton_states = distribution.network.start, np.array([0])  # of each live prefix
    # One row for each live prefix, and after those, one for each finished name.
    tokens = np.zeros((1, 0), np.intp)
    log_probs, masses, inclusion = np.zeros(1), np.ones(1), np.ones(1)
    is_complete, steps = True, 0

    for ahead in look_ahead:
        live = len(automaton_states)
        steps += max(live, LEAST_STEPS)
        next_letter = distribution.network.next_letter(state)  # [live, tokens]
        chances = np.maximum(distribution.tempered(next_letter), _SMALLEST_CHANCE)
        if distribution.top_p < 1:
            chances = _top_p_of_those_that_fit(chances, ahead[automaton_states], distribution.top_p)
        extensions = masses[:live, None] * (chances * ahead[automaton_states])  # [live, tokens]

        # A finished name stays a candidate, as its own extension by another END.
        candidates = np.append(extensions, masses[live:])
        kept, kept_chances = _priority_sample(candidates, width, distribution.rng)
        is_complete &= len(kept) == np.count_nonzero(candidates)
        extends = kept < extensions.size
        parents = np.where(extends, kept // extensions.shape[1], kept - extensions.size + live)
        letters = np.where(extends, kept % extensions.shape[1], END)
        live_first = np.argsort(letters == END, kind="stable")
        parents, letters = parents[live_first], letters[live_first]
        kept_chances, extends = kept_chances[live_first], extends[live_first]

        tokens = np.column_stack([tokens[parents], letters])
        inclusion = inclusion[parents] * kept_chances
        log_probs, masses = log_probs[parents], masses[parents] / kept_chances
        log_probs[extends] += next_letter[parents[extends], letters[extends]]
        masses[extends] *= chances[parents[extends], letters[extends]]
        masses /= masses.max(initial=np.finfo(float).tiny)

        parents, letters = parents[letters != END], letters[letters != END]
        if not len(letters):
            break
        state = distribution.network.step(state, parents, letters)
        automaton_states = automaton.transitions[automaton_states[parents], letters]
    names = distribution.alphabet.decode(tokens)
    return Particles(names, log_probs, masses, steps, inclusion, bool(is_complete))


def _top_p_of_those_that_fit(chances: np.ndarray, ahead: np.ndarray, top_p: float) -> np.ndarray:
    """Cut each row by the chances of a name that fits, and keep the row's total of those."""
    fitting = chances * ahead
    kept = within_top_p(fitting, top_p)
    return chances * (kept * (fitting.sum(axis=1) / (fitting * kept).sum(axis=1))[:, None])


def _priority_sample(
    masses: np.ndarray, size: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """After Duffield, Lund and Thorup: the indexes kept, and their inclusion probabilities."""
    candidates = np.flatnonzero(masses)
    if len(candidates) <= size:
        return candidates, np.ones(len(candidates))
    priorities = masses[candidates] / (1 - rng.random(len(candidates)))
    ranked = np.argpartition(-priorities, size)
    kept = candidates[np.sort(ranked[:size])]
    return kept, np.minimum(masses[kept] / priorities[ranked[size]], 1)
