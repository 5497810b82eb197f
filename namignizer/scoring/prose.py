"""How likely a word is in ordinary text. `scripts/build_prose.py` has the sources.

Each line of the file has a script, the log of a chance, and the words or pieces with that chance.
"""

import gzip
import math
from functools import cache
from pathlib import Path

from namignizer.alphabet import LATIN, is_in_latin, loose, script_of

FILE = Path(__file__).with_name("word_lists") / "prose.txt.gz"
WORD_START = "▁"
LONGEST_SHORT_WORD = 3  # Latin letters, which are too few to tell a word from a name
_LONGEST_PIECE = 16
_LOG_PROB_OF_A_BARE_START, _LOG_PROB_OF_AN_UNLISTED_LETTER = -1, -16


def log_prob_as_prose(word: str) -> float:
    """In Latin letters only whole words are listed. Any other is made of the likeliest pieces."""
    if is_in_latin(word):
        return pieces_of(LATIN).get(word, -math.inf)
    word = WORD_START + loose(word)
    pieces = pieces_of(script_of(word))
    best = [0.0, _LOG_PROB_OF_A_BARE_START]  # for the letters up to each place
    for end in range(2, len(word) + 1):
        starts = range(max(end - _LONGEST_PIECE, 0), end)
        listed = [best[at] + pieces[word[at:end]] for at in starts if word[at:end] in pieces]
        best.append(max([*listed, best[-1] + _LOG_PROB_OF_AN_UNLISTED_LETTER]))
    return best[-1]


@cache
def pieces_of(script: str) -> dict[str, int]:
    found: dict[str, int] = {}
    with gzip.open(FILE, "rt", encoding="utf-8") as lines:
        for line in lines:
            if line.startswith(f"{script} "):
                _, log_prob, *pieces = line.split()
                found |= dict.fromkeys(pieces, int(log_prob))
    return found
