"""The junk that only its words give away: placeholders, companies, obscene phrases, spam.

Lists know only the junk that has been seen, so most of the signs here need none. And many a real
name is on a list, so a given name beside a surname that people bear outweighs a listed word.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby, pairwise

from namignizer.alphabet import is_in_latin, is_unspaced, normalise
from namignizer.lexicon.entries import Entries
from namignizer.lexicon.lexicon import Lexicon
from namignizer.model.labels import GIVEN, SURNAME
from namignizer.scoring.phrases import Phrases, lists_in, words_in
from namignizer.scoring.titles import bare_name

PLACEHOLDER, INITIALS = "a placeholder", "only initials"
MAYBE_PLACEHOLDER = "a placeholder, but a real name too"
MASHED, PROSE = "keys in a row", "common words"
_NAMES_OF_ONE_LETTER = "oO"  # Korean
_FEW_CONSONANTS = re.compile("(?!.[lr].)[b-df-hj-np-tv-xz]{2,3}", re.IGNORECASE | re.ASCII)
_SHORTEST_PIECE = 4  # of a run-together placeholder, such as testname
_ABBREVIATION_AT_END = re.compile(r"[a-z].*\b[A-Z]{2,}\W*$|\.\W*$|\w[./]\w\W*$|\b(SpA|ApS|Oy)$")
_NOT_APPLICABLE = re.compile(r"\bn/a\b", re.IGNORECASE)
# Spammers' tools glue a few letters to a name: RobertKeyBN. McKay and LaToya have a short prefix.
_GLUED_CAPITALS = re.compile(
    r"[a-z][A-Z]{1,3}\b|[a-z][A-Z][a-z]*[A-Z].*[a-z][A-Z]|^[a-z]+[A-Z].*[A-Z]"
)
_HUMP = re.compile(r"\b([A-Z][a-z]{4,})([A-Z][a-z]+)")
# In other scripts: a Korean letter in no syllable, Latin letters beside kana, or much repeating.
_MASHED = re.compile(
    r"[\u1100-\u11ff\u3105-\u312f]|[a-z][ぁ-ん]|[ぁ-ん][a-z]|(\w)\1\1|^(.{2,3})\2{2}"
)


class JunkFinder:
    def __init__(self, lexicon: Lexicon, blocked: Iterable[str], allowed: Iterable[str]) -> None:
        self._blocked, self.allowed = Phrases(blocked), Phrases(allowed)
        self._lexicon = lexicon
        self._knows_people = lexicon.entries.has(kind=SURNAME)

    def reason(self, spellings: Sequence[str], as_a_whole: str | None) -> str | None:
        """The first spelling is as it was typed. `as_a_whole` is a reason that needed no list."""
        text, spelled = spellings[0], list(map(words_in, spellings))
        words = spelled[0]
        if any(map(self._blocked.found_in, spelled)):
            return "blocked"
        for own in spelled:
            if allowed := {word for phrase in self.allowed.found_in(own) for word in phrase}:
                others = " ".join(word for word in own if word not in allowed)
                return self._listed(others, words_in(others)) if len(others) > 1 else None
        return self._listed(text, words) or self._unlisted(text, words, as_a_whole)

    def _listed(self, text: str, words: list[str]) -> str | None:
        if len(words) == 1 and _is_on_no_list(words[0]):  # as most names are
            return INITIALS if self._is_initials(text, words) else None
        spelled_out = _with_letters_joined(words)  # L.L.C.
        obscene, placeholders = lists_in("obscene_phrases")["anywhere"], lists_in("placeholders")
        found = obscene.found_in(words) or obscene.found_in(spelled_out)
        if found and (len(found[-1]) > 1 or not self._is_a_person(words)):
            return "an obscene phrase"
        if placeholders["also_names"].has(words):
            return MAYBE_PLACEHOLDER
        if self._is_company(text, spelled_out) and not self._is_a_person(words):
            return "a company"
        if is_placeholder(words) and (
            placeholders["alone"].has(words) or not self._is_a_person(words)
        ):
            return PLACEHOLDER
        return INITIALS if self._is_initials(text, words) else None

    def _unlisted(self, text: str, words: list[str], as_a_whole: str | None) -> str | None:
        if not text.isascii() and any(_is_mashed(x) and not self._is_borne(x) for x in words):
            return MASHED
        if not self._knows_people or (text.isalpha() and text[1:].islower()):
            return as_a_whole
        if normalise(text) in self._lexicon.names:  # Green Bay
            return None
        bare = bare_name(text)
        words = words_in(bare)
        if self._has_glued_capitals(bare):
            return "capitals glued to a name"
        if len(words) < 2 and not is_unspaced(text):
            return as_a_whole
        if _NOT_APPLICABLE.search(text) or self._has_a_placeholder(words):
            return PLACEHOLDER
        if (
            len(words) > len(set(words)) == 1
            and len(words[0]) > 1
            and not self._share_an_origin(words)
        ):
            return "one word repeated"
        return as_a_whole

    def _has_a_placeholder(self, words: list[str]) -> bool:
        """As one part of a name. A single word is one only if nobody bears it."""
        return any(
            not self._is_borne(found[0]) if len(found) == 1 else min(map(len, found)) > 1
            for found in lists_in("placeholders")["alone"].found_in(words)
        ) and not self._is_a_person(words)

    def _has_glued_capitals(self, name: str) -> bool:
        """MaryAnn and JohnSmith are two names each, and a surname may well be in capitals."""
        tokens = name.split()
        if any(_GLUED_CAPITALS.search(token) and not self._is_borne(token) for token in tokens):
            return True
        humps = _HUMP.findall(name)
        is_said_twice = len(humps) > 1 and humps[0][0] == humps[1][0]
        return is_said_twice or any(not self._is_borne(tail) for _, tail in humps)

    def _is_a_person(self, words: list[str]) -> bool:
        """Whether a given name that is no placeholder stands beside names that people bear."""
        if not self._knows_people or len(words) < 2:
            return False
        lists = lists_in("placeholders")
        listed = [lists[key].single_words for key in ("alone", "anywhere", "linking")]
        ends = [word for word in (words[0], words[-1]) if len(word) > 1]
        ends = [word for word in ends if not any(word in each for each in listed)]
        is_borne = all(len(word) == 1 or self._is_borne(word) for word in words)
        return is_borne and any(map(self._lexicon.is_given_name, ends))

    def _share_an_origin(self, words: list[str]) -> bool:
        """As a given name and a surname, in either order. Any word is some American's surname."""
        ends = [words[0], words[-1]]
        if not self._lexicon.labels.has("origin"):
            return False
        given = self._bearers(ends, GIVEN).weights_by("origin") > 0  # [2, origins]
        is_uncounted = self._bearers(ends, SURNAME).uncounted().weights_by("origin") > 0
        return bool((given[::-1] & is_uncounted).any())

    def _is_borne(self, word: str) -> bool:
        words = words_in(word)[:1]
        bearers = self._lexicon.look_up(words, in_any_spelling=True).of_people()
        return bool(bearers.weights().any()) or lists_in("placeholders")["also_surnames"].has(words)

    def _bearers(self, words: Sequence[str], kind: str) -> Entries:
        return self._lexicon.look_up(words, in_any_spelling=True).where(kind=kind)

    def _is_company(self, text: str, words: Sequence[str]) -> bool:
        forms = lists_in("companies")
        if forms["anywhere"].found_in(words):
            return True
        if len(words) < 2 or not forms["abbreviated"].has(words[-1:]):
            return False
        is_abbreviated = bool(_ABBREVIATION_AT_END.search(text.strip()))
        return is_abbreviated and not self._lexicon.is_given_name(words[0])

    def _is_initials(self, text: str, words: Sequence[str]) -> bool:
        """One kanji is a whole name, and so are the Vietnamese Ý, the Korean O, Ng and Vlk."""
        text = text.strip()
        if len(text) > 3 and words and len(words[0]) > 1:
            return False
        if self._lexicon.labels.has("kind") and _FEW_CONSONANTS.fullmatch(text):
            return words[0] not in self._lexicon.names
        if not words or not all(len(word) == 1 and word.upper() != word for word in words):
            return False
        return len(text) > 1 or (text.isascii() and text not in _NAMES_OF_ONE_LETTER)


def is_placeholder(words: Sequence[str]) -> bool:
    lists = lists_in("placeholders")
    words = [word for word in words if not word.isdigit()]
    if lists["alone"].has(words) or lists["anywhere"].found_in(words):
        return True
    sure, linking = lists["alone"].single_words, lists["linking"].single_words
    if len(words) == 1:
        return _is_run_together(words[0], sure, linking)
    others = [word for word in words if word not in sure]
    return len(others) < len(words) and all(
        len(word) == 1 or word in linking or word in lists["also_names"].single_words
        for word in others
    )


def _is_on_no_list(word: str) -> bool:
    listed = _listed_words()
    return word not in listed and not _is_run_together(word, listed, listed)


@cache
def _listed_words() -> set[str]:
    files = map(lists_in, ("companies", "obscene_phrases", "placeholders"))
    return {word for lists in files for each in lists.values() for word in each.single_words}


def _is_mashed(word: str) -> bool:
    is_the_alphabet = len(word) > 3 and all(ord(b) - ord(a) == 1 for a, b in pairwise(word))
    return not is_in_latin(word) and (is_the_alphabet or bool(_MASHED.search(word)))


def _is_run_together(word: str, sure: set[str], linking: set[str]) -> bool:
    for cut in range(_SHORTEST_PIECE, len(word) - _SHORTEST_PIECE + 1):
        if word[cut:] in sure and (word[:cut] in sure or word[:cut] in linking):
            return True
    return False


def _with_letters_joined(words: list[str]) -> list[str]:
    if len(words) == 1:
        return words
    joined = []
    for is_letter, run in groupby(words, lambda word: len(word) == 1):
        own = list(run)
        joined += ["".join(own)] if is_letter else own
    return joined
