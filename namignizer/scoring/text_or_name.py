"""Whether some words are a name at all: their chance as one, against their chance as junk.

Junk is ordinary text, such as an advert, or mashed keys. Buy, Cheap and Viagra could each be
someone's name, but together they are very much likelier as text.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from namignizer.alphabet import CJK, LATIN, loose, script_of
from namignizer.scoring.other_scripts import Script
from namignizer.scoring.prose import LONGEST_SHORT_WORD, log_prob_as_prose

# The log-odds against a name at which it is flagged. Each was set to flag under one real name in a
# hundred, and one in four hundred in Latin letters. Thai and Indian names are often made of words.
_LIMITS = {LATIN: 10, CJK: 8, "HANGUL": 8, "HEBREW": 8.5, "DEVANAGARI": 13, "THAI": 14}
_USUAL_LIMIT = 10
_BESIDE_A_NAME = 2.5  # times the limit
_PLAINLY_A_NAME = 1  # The log-odds of a word as a name, against as text.
# Each of these is the log of a share.
_NAMES_IN_JUNK = -3  # of its words
_MISFITS = -2  # of the parts of names, which are foreign, or are of no one origin together
_COMMONEST_SHORT_WORD = -9  # Van, de and do are so common that they would outweigh any name.
_MASHING = 3  # against text, since few real names come near it


def weigh_as_junk(
    names: Sequence[Sequence[str]],
    log_probs: np.ndarray,
    as_parts: Mapping[str, float],
    scripts: Mapping[str, Script],
) -> tuple[np.ndarray, np.ndarray]:
    """For each name, how far it goes towards its script's limit, and whether by mashing.

    `log_probs` is each one's as a whole name, and `as_parts` each word's as a part of any name.
    """
    words = [word for name in names for word in name]
    titles = [LATIN if word.isascii() else script_of(loose(word)) for word in words]
    as_a_part = np.array([as_parts[word] for word in words])
    as_prose = np.array(list(map(log_prob_as_prose, words)), float)
    as_foreign, as_mashing = np.full((2, len(words)), -np.inf)
    places_by_title = defaultdict(list)
    for place, title in enumerate(titles):
        places_by_title[title].append(place)
    for title, places in places_by_title.items():
        if title in scripts:
            own = [words[place] for place in places]
            as_foreign[places] = scripts[title].log_probs_as_foreign(own)
            as_mashing[places] = scripts[title].log_probs_as_mashing(own)
        else:
            short = [place for place in places if len(words[place]) <= LONGEST_SHORT_WORD]
            as_prose[short] = np.minimum(as_prose[short], _COMMONEST_SHORT_WORD)

    starts = np.cumsum([0, *map(len, names[:-1])])
    misfit = np.add.reduceat(np.logaddexp(as_a_part, as_foreign) + _MISFITS, starts)
    prose = np.add.reduceat(np.logaddexp(as_prose, as_a_part + _NAMES_IN_JUNK), starts)
    mashing = np.add.reduceat(np.logaddexp(as_mashing, as_a_part + _NAMES_IN_JUNK), starts)
    log_odds = np.maximum(prose, mashing + _MASHING) - np.logaddexp(log_probs, misfit)
    limits = np.maximum.reduceat([_LIMITS.get(title, _USUAL_LIMIT) for title in titles], starts)
    # Many people bear a word beside a name, as Endurance Idahosa and Ruth Brings Plenty do.
    is_a_name = (as_a_part > as_prose + _PLAINLY_A_NAME) & np.equal(titles, LATIN)
    is_a_pair = np.diff(starts, append=len(words)) == 2
    has_a_name = is_a_name[starts] | (is_a_pair & is_a_name[starts + is_a_pair])
    limits = np.where(has_a_name, _BESIDE_A_NAME * limits, limits)
    return log_odds / limits, mashing + _MASHING > prose
