"""Run given names through the network, with one step per distinct prefix."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from namignizer.model.alphabet import END, Alphabet, real_steps
from namignizer.model.network import CHUNK, Network
from namignizer.model.saved_model import HeldOut


@dataclass(frozen=True)
class Spelled:
    """What the network made of some names, given no labels."""

    targets: np.ndarray  # [names, steps]
    letter_log_probs: np.ndarray  # [names, steps], 0 on padding
    last_outputs: np.ndarray  # [names, hidden]: each name's vector
    expected: np.ndarray  # [names, steps, guesses]: the likeliest tokens at each step

    @property
    def log_probs(self) -> np.ndarray:
        return self.letter_log_probs.sum(axis=1, dtype=np.float64)


def spell(network: Network, targets: np.ndarray, *, guesses: int = 0) -> Spelled:
    """Neighbouring rows share the steps of their common prefix, so sort the names first."""
    names, steps = targets.shape
    state = network.start
    letter_log_probs = np.zeros((names, steps), np.float32)
    last_outputs = np.empty((names, network.hidden_size), np.float32)
    expected = np.zeros((names, steps, guesses), np.intp)

    rows = np.arange(names)  # the names that have not ended
    prefixes = np.zeros(names, np.intp)  # for each of them, its row in `state`
    for position in range(steps):
        log_probs, letters = network.next_letter(state), targets[rows, position]
        letter_log_probs[rows, position] = log_probs[prefixes, letters]
        if guesses:
            expected[rows, position] = np.argsort(-log_probs)[prefixes, :guesses]

        ended = letters == END
        last_outputs[rows[ended]] = state.outputs[-1][prefixes[ended]]
        rows, parents, letters = rows[~ended], prefixes[~ended], letters[~ended]
        if not len(rows):
            break
        is_new = np.append(True, (parents[1:] != parents[:-1]) | (letters[1:] != letters[:-1]))
        state = network.step(state, parents[is_new], letters[is_new])
        prefixes = is_new.cumsum() - 1
    return Spelled(targets, letter_log_probs, last_outputs, expected)


def spell_in_chunks(
    network: Network, alphabet: Alphabet, names: Sequence[str], *, guesses: int = 0
) -> Iterator[tuple[Sequence[str], Spelled]]:
    for start in range(0, len(names), CHUNK):
        chunk = names[start : start + CHUNK]
        yield chunk, spell(network, alphabet.encode(chunk), guesses=guesses)


def spell_in_any_order(
    network: Network, alphabet: Alphabet, names: Sequence[str]
) -> Iterator[tuple[list[int], Spelled]]:
    """Some of the names at a time, with their places in `names`."""
    order = sorted(range(len(names)), key=names.__getitem__)
    for start in range(0, len(order), CHUNK):
        places = order[start : start + CHUNK]
        yield places, spell(network, alphabet.encode([names[place] for place in places]))


def score_held_out(
    network: Network, alphabet: Alphabet, names: Sequence[str], optimistic: bool = False
) -> HeldOut:
    parts = [np.zeros(0, np.float32)]
    for _, spelled in spell_in_chunks(network, alphabet, names):
        parts.append(spelled.letter_log_probs[real_steps(spelled.targets)])
    return HeldOut(list(names), np.concatenate(parts), optimistic)
