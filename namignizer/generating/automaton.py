"""Every constraint on letters as one automaton.

Each constraint is a glob: ending with wen is `*wen`. A state of the automaton is, for each glob,
the set of its positions that the letters so far could have reached, held as the bits of an int.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from namignizer.alphabet import END, MAX_NAME_LENGTH, Alphabet
from namignizer.errors import OptionError, joined, keyword, quote

MAX_TRANSITIONS = 200_000  # states times tokens
_MOST_SHOWN = 40  # letters
_PIECE = re.compile(r"\[[!^]?[^\]]+\]|.", re.DOTALL)


@dataclass(frozen=True)
class Glob:
    """Position i is "i letters matched". Bit i of each mask is about position i."""

    option: str
    length: int
    stars: int  # any letter may stay at this position
    advances: list[int]  # for each token: the positions that it moves on from

    @classmethod
    def parse(cls, option: str, pattern: str, alphabet: Alphabet) -> "Glob":
        """`?` is any letter, `*` is any run of letters, and `[a-e]` or `[!a-e]` one of a set."""
        if len(pattern) > 10 * MAX_NAME_LENGTH:
            raise OptionError.of("{} is far longer than a name can be", keyword(option))
        length, stars, advances = 0, 0, [0] * len(alphabet)
        for piece in _PIECE.findall(pattern):
            if piece == "*":
                stars |= 1 << length
                continue
            for letter in _letters_matching(option, piece, alphabet):
                advances[alphabet.ids[letter]] |= 1 << length
            length += 1
        if length > MAX_NAME_LENGTH:
            raise OptionError.of(
                "{} has {} letters, and a name at most {}", keyword(option), length, MAX_NAME_LENGTH
            )
        return cls(option, length, stars, advances)

    def follow(self, positions: int, token: int) -> int:
        reached = (positions & self.stars) | (positions & self.advances[token]) << 1
        # Positions before the last star reached can do nothing that it cannot.
        last_star = max((reached & self.stars).bit_length() - 1, 0)
        return reached >> last_star << last_star


@dataclass(frozen=True)
class Automaton:
    """State 0 is the start."""

    transitions: np.ndarray  # [states, tokens] -> state
    accepting: np.ndarray  # [states]

    @classmethod
    def of(cls, globs: Sequence[Glob], alphabet: Alphabet) -> "Automaton":
        states = [(1,) * len(globs)]
        numbers, dead = {states[0]: 0}, (0,) * len(globs)
        transitions = []
        for state in states:  # grows as new states are reached
            row = [END]
            for token in range(1, len(alphabet)):
                after = tuple(glob.follow(at, token) for glob, at in zip(globs, state, strict=True))
                after = after if all(after) else dead
                if after not in numbers:
                    numbers[after] = len(states)
                    states.append(after)
                row.append(numbers[after])
            transitions.append(row)
            if len(states) * len(alphabet) > MAX_TRANSITIONS:
                named = joined(" with ", dict.fromkeys(keyword(glob.option) for glob in globs))
                raise OptionError.of("{} is too intricate for this model: ask for less", named)
        accepting = [
            all(at >> glob.length for glob, at in zip(globs, state, strict=True))
            for state in states
        ]
        return cls(np.array(transitions), np.array(accepting))

    def accepts(self, targets: np.ndarray) -> np.ndarray:
        """For encoded names: [names, steps] -> [names]."""
        states = np.zeros(len(targets), np.intp)
        for letters in targets.T:
            states = np.where(letters == END, states, self.transitions[states, letters])
        return self.accepting[states]

    def accepted_lengths(self) -> list[int]:
        lengths, states = [], np.array([0])
        for length in range(1, MAX_NAME_LENGTH + 1):
            states = np.flatnonzero(np.bincount(self.transitions[states, 1:].ravel()))
            if self.accepting[states].any():
                lengths.append(length)
        return lengths


def check_letters(option: str, text: str, alphabet: Alphabet) -> None:
    if unknown := next((letter for letter in text if letter not in alphabet.ids), None):
        shown = f", {quote(alphabet.letters)}" if len(alphabet.letters) <= _MOST_SHOWN else ""
        raise OptionError.of(
            "{} holds {}, which is not among this model's letters{}",
            keyword(option),
            repr(unknown),
            shown,
        )


def _letters_matching(option: str, piece: str, alphabet: Alphabet) -> str:
    if piece == "?":
        return alphabet.letters
    if len(piece) == 1:
        check_letters(option, piece, alphabet)
        return piece
    negated = piece[1] in "!^"
    ranges = re.findall(r"(.)(?:-(.))?", piece[1 + negated : -1])
    check_letters(option, "".join(first for first, last in ranges if not last), alphabet)
    return "".join(
        letter
        for letter in alphabet.letters
        if negated != any(first <= letter <= (last or first) for first, last in ranges)
    )
