"""The letters and lengths that were asked for, and the chance that a prefix will meet them."""

import re
from collections.abc import Sequence
from typing import cast

import numpy as np

from namignizer.alphabet import END, MAX_NAME_LENGTH, Alphabet, normalise
from namignizer.checks import Letters, declared
from namignizer.errors import OptionError, joined, keyword, phrase, quote
from namignizer.generating.automaton import Automaton, Glob, check_letters
from namignizer.model.ngrams import bigrams
from namignizer.options import GenerateOptions

SPARE_LETTERS = 8  # with no `max_length`: how far past the longest known name one may run
_FAINTEST = 1e-150  # so that the chance of a long run of letters does not round to 0


def compile_constraints(
    options: GenerateOptions, alphabet: Alphabet, longest_known: int
) -> tuple[Automaton, range]:
    """The automaton and the lengths allowed. Refuses constraints that no name can meet."""
    globs = []
    for name, letters in options.given(Letters).items():
        form = cast(Letters, declared(GenerateOptions)[name].option).glob
        glob = _with_sigmas(form.format(normalise(letters)), alphabet)
        if name != "pattern":
            before, after = map(len, form.split("{}"))
            check_letters(name, glob[before : len(glob) - after], alphabet)
        globs.append(Glob.parse(name, glob, alphabet))
    automaton = Automaton.of(globs, alphabet)

    low, high = options.min_length or 1, options.max_length or MAX_NAME_LENGTH
    if options.syllables:  # each has a letter at least
        low = max(low, cast(range, options.syllables).start)
    lengths = [length for length in automaton.accepted_lengths() if low <= length <= high]
    if not lengths:
        asked = [
            phrase("{} {}", keyword(name), quote(value) if isinstance(value, str) else value)
            for name, value in options.constraints.items()
        ]
        asked += [phrase("`syllables` {}", low)] if low > (options.min_length or 1) else []
        raise OptionError.of("no name can meet all of {}", joined(" ", asked))
    cap = options.max_length or max(longest_known, lengths[0]) + SPARE_LETTERS
    return automaton, range(lengths[0], min(cap, lengths[-1]) + 1)


def fixed_ending(options: GenerateOptions) -> str:
    """The last letters that every name must have."""
    of_pattern = re.split(r"[*?\]]", options.pattern or "")[-1]
    return max(map(normalise, [options.ends_with or "", of_pattern]), key=len)


def _with_sigmas(glob: str, alphabet: Alphabet) -> str:
    """Lower case gives ΚΩΣ a final sigma, although more letters may follow it."""
    glob = re.sub(r"ς(?=[\w*?\[])", "σ", glob)
    return re.sub("σ$", "ς", glob) if "ς" in alphabet.ids else glob


def look_ahead(
    automaton: Automaton, lengths: range, alphabet: Alphabet, known_names: Sequence[str]
) -> np.ndarray:
    """[letters so far, state, next token] -> the chance of then meeting the constraints.

    The network cannot be summed over every continuation, but a table of letter pairs can. The
    estimate is 0 only where the constraints cannot be met. It steers the search, and drops out of
    the final masses.
    """
    pairs = bigrams(alphabet, known_names)
    eagerness_to_end = _eagerness_to_end(known_names, lengths.stop)
    states, tokens = automaton.transitions.shape

    chances = np.zeros((lengths.stop, states, tokens))
    chances[lengths.start :, :, END] = automaton.accepting
    for length in reversed(range(1, lengths.stop)):
        bias = np.ones(tokens)
        bias[END] = eagerness_to_end[length]
        # [state, last token] -> the chance from here on, then from the step before.
        onward = (chances[length] * bias) @ pairs.T / (pairs @ bias)
        onward = np.where(onward > 0, np.maximum(onward, _FAINTEST), 0)
        chances[length - 1, :, 1:] = onward[automaton.transitions, np.arange(tokens)][:, 1:]
    return chances


def _eagerness_to_end(known_names: Sequence[str], steps: int) -> np.ndarray:
    """By length, the odds that a name ends there, against their average."""
    lengths = np.fromiter(map(len, known_names), np.intp)
    ending = np.bincount(lengths, minlength=steps)
    going_on = len(lengths) - ending.cumsum()
    return (ending + 0.5) / (going_on + 0.5) * lengths.mean()
