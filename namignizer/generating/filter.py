"""Stage 3, filter: drop the candidates that are unwanted, known, malformed or repeated.

Each name that is unfit has a reason, so that a shortfall can say what to relax.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import compress
from typing import cast

import numpy as np

from namignizer.alphabet import SEPARATORS, Alphabet, normalise, plain, unaccented
from namignizer.cultures import count_syllables
from namignizer.cultures.rudeness import is_obscene, reads_as_rude
from namignizer.generating.slots import Batch, Slot
from namignizer.lexicon.english import english_words
from namignizer.lexicon.lexicon import Lexicon, ancestors_lexicon
from namignizer.model import bundled
from namignizer.model.labels import PLACE
from namignizer.model.model_file import SavedModel
from namignizer.model.ngrams import NGrams
from namignizer.model.typed_names import read_typed
from namignizer.scoring.junk import is_placeholder

_COMPARISONS_PER_STEP = 3_000  # So many edit distances take as long as a step of the network.
_TRIPLED_LETTER = re.compile(r"(.)\1\1")
_STRAY_SEPARATOR = re.compile(rf"[{re.escape(SEPARATORS)}]$|[ \-]{{2}}|''|[ .\-]\.")


class Unwanted:
    """What the user rules out, as a part or as a whole name, and with any accents."""

    def __init__(
        self,
        alphabet: Alphabet,
        lexicon: Lexicon,
        exclude: Iterable[str] = (),
        block: Iterable[str] = (),
        liked: Iterable[str] = (),
    ) -> None:
        def spellings(words: Iterable[str]) -> set[str]:
            """Each word as it was written, in Latin letters, and as the model would spell it."""
            written = set(map(normalise, words))
            written |= {lexicon.in_latin(word)[0] for word in written}
            respelled = {"".join(read_typed(word, alphabet).parts) for word in written}
            return set(map(_folded, written | respelled)) - {""}

        self._reasons = dict.fromkeys(spellings(exclude), "excluded")
        self._reasons |= dict.fromkeys(spellings(liked), "that the others are to be like")
        blocked = sorted(spellings(block))
        self._blocked = re.compile("|".join(map(re.escape, blocked))) if blocked else None
        self.is_empty = not (self._reasons or blocked)

    def reason(self, name: str) -> str | None:
        if self.is_empty:
            return None
        folded = _folded(name)
        is_blocked = self._blocked and self._blocked.search(folded)
        return self._reasons.get(folded) or ("blocked" if is_blocked else None)


def _folded(name: str) -> str:
    """A name in the 26 letters, with its words kept apart: László is laszlo, and Þór is thor."""
    return " ".join(map(plain, name.replace("-", " ").split()))


class Filter:
    def __init__(self, model: SavedModel, lexicon: Lexicon, slot: Slot, unwanted: Unwanted) -> None:
        self._model = model
        self._known = lexicon.names
        self._slot = slot
        self._options = options = slot.options
        self._unwanted = unwanted
        self._infamous = lexicon.plain_infamous
        self._must_be_new = not (slot.is_real or options.allow_known)
        # A network that has learned from more names than this keeps little of its parent's.
        self._may_borrow = self._must_be_new and len(self._known) <= 20_000
        self._checks_distance = not slot.is_real and options.min_distance > 1
        self._passed: set[str] = set()  # without their accents
        self.reasons: dict[str, str | None] = {}  # for each name so far; None if it is fit
        # Most names turn out to be near a known one within the first quarter of those.
        self.steps_per_name = self._checks_distance * len(self._known) // _COMPARISONS_PER_STEP // 4

    def keep(self, batch: Batch) -> Batch:
        reasons = self.reasons
        unjudged = [name for name in dict.fromkeys(batch.names) if name not in reasons]
        reasons.update(zip(unjudged, map(self._reason, unjudged), strict=True))
        if self._may_borrow:
            borrowed = self._borrowed([name for name in unjudged if not reasons[name]])
            reasons.update(dict.fromkeys(borrowed, "well-known names or words"))
        if self._checks_distance:
            near, comparisons = self._near_known([name for name in unjudged if not reasons[name]])
            reasons.update(dict.fromkeys(near, "too near a known name"))
            batch = replace(batch, steps=batch.steps + comparisons // _COMPARISONS_PER_STEP)
        places = [at for at, name in enumerate(batch.names) if not reasons[name]]
        if not self._options.allow_repeats:
            places = [at for at in places if self._comes_first(batch.names[at])]
        return batch.only(places)

    def _comes_first(self, name: str) -> bool:
        """Names that differ only by accents count as one."""
        before = len(self._passed)
        self._passed.add(unaccented(name))
        return len(self._passed) > before

    def _reason(self, name: str) -> str | None:
        slot, syllables = self._slot, cast(range | None, self._options.syllables)
        if reason := self._unwanted.reason(name) or self._offence(name) or slot.misfit(name):
            return reason
        if syllables and count_syllables(name, slot.language) not in syllables:
            return "with another number of syllables"
        if slot.is_real:
            return "placeholders" if is_placeholder(name.split()) else None
        if self._must_be_new and self._known.has_but_for_accents(name):
            return "known"
        # A real name is spelled as it is spelled, even where the network has drawn it.
        reason = self._bad_spelling(name)
        return reason if reason and name not in self._known else None

    def _offence(self, name: str) -> str | None:
        """A name that a constraint spells out is wanted, whatever it is."""
        spelling = plain(name)
        # Karl-Adolf is Adolf too, but Goring-by-Sea is only a town.
        has_words = spelling != name and self._slot.labels.get("kind") != PLACE
        if spelling in self._infamous or (has_words and self._infamous & {*_folded(name).split()}):
            reason = "known chiefly for one infamous bearer"
        elif not self._options.rude and reads_as_rude(name, self._slot.language):
            reason = "rude"
        else:
            return None
        is_spelled_out = any(spelling in plain(text) for text in self._options.asked_letters)
        return None if is_spelled_out else reason

    def _bad_spelling(self, name: str) -> str | None:
        if is_obscene(name, self._slot.language):
            return "obscene"
        if _TRIPLED_LETTER.search(name) and not self._tripled_letters_are_usual:
            return "with a tripled letter"
        if not name.isalpha() and (not name[0].isalpha() or _STRAY_SEPARATOR.search(name)):
            return "with a stray separator"
        return None

    @cached_property
    def _tripled_letters_are_usual(self) -> bool:
        names = self._known.sample()[:: 1 + len(self._known) // 50_000]
        return sum(bool(_TRIPLED_LETTER.search(name)) for name in names) >= len(names) / 100

    def _borrowed(self, names: Sequence[str]) -> list[str]:
        """Those that a small list's model has from elsewhere: English words and well-known names.

        Train and Manor are no new dwarves. But Ori is a dwarf's name whoever else has it, so a
        name stays if the list's trigrams find it as likely as they do the list's own names.
        """
        bare = list(map(unaccented, names))
        is_familiar = np.array([name in english_words() for name in bare], bool)
        # The nearest is enough, since each bundled model knows the names of those before it.
        if parent := next((each for each in self._model.ancestors if each in bundled.IDS), None):
            is_familiar |= ancestors_lexicon(parent).are_well_known(bare)
        if not (familiar := list(compress(names, is_familiar))):
            return []
        trigrams, typical_fit = self._trigrams_and_their_typical_fit
        return list(compress(familiar, trigrams.per_letter(familiar) < typical_fit))

    @cached_property
    def _trigrams_and_their_typical_fit(self) -> tuple[NGrams, float]:
        trigrams = NGrams(self._model.alphabet, self._known.sample(), order=3)
        return trigrams, float(np.median(trigrams.per_letter(self._known.sample())))

    def _near_known(self, names: Sequence[str]) -> tuple[set[str], int]:
        """Those within `min_distance` of a known name, and the comparisons that this took."""
        from rapidfuzz import distance, process  # slow to import, and rarely needed

        far, comparisons, fewest_edits = list(names), 0, self._options.min_distance
        # A name that is near to one in the first part need not be compared with the others.
        for known in self._known.unaccented_in_parts if names else ():
            edits = process.cdist(
                list(map(unaccented, far)),
                known,
                scorer=distance.Levenshtein.distance,
                score_cutoff=fewest_edits - 1,
                dtype=np.uint8,
            )
            comparisons += edits.size
            if not (far := list(compress(far, edits.min(axis=1) >= fewest_edits))):
                break
        return set(names) - set(far), comparisons
