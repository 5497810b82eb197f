"""From the name cells of a row to a person: where each part stands, and what sort of part it is."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from namignizer.alphabet import UNSPACED, is_unspaced
from namignizer.cultures import culture
from namignizer.generating.templates import MIDDLE, PATRONYMIC
from namignizer.lexicon.lexicon import Lexicon
from namignizer.model.labels import GIVEN, SURNAME
from namignizer.replacing.mapping import normalised
from namignizer.scoring.phrases import lists_in, words_in
from namignizer.scoring.scorer import Scorer
from namignizer.scoring.titles import gender_of_titles, with_titles_blanked
from namignizer.scoring.whole_names import Guess

INITIAL = "initial"
_LETTERS = r"[^\s\d!-/:-@\[-`{-~«»“”„’،、，・·＝]+"
_WORD = re.compile(rf"{_LETTERS}(?:['’-]{_LETTERS})*")
_DOUBLE_BARRELLED = re.compile(r"(?<=\w{3})-(?=\w{3})")


class Cells(NamedTuple):
    """Those of one row that hold one person."""

    texts: tuple[str, ...]
    roles: tuple[str | None, ...]  # by the headers, and None for a whole name
    gender: str | None  # from the row


class Part(NamedTuple):
    text: str  # as it was written
    role: str | None
    cell: int
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Person(NamedTuple):
    given_names: list[Part]  # with any initials and patronymic
    surnames: list[Part]
    origin: str
    gender: str


class PeopleReader:
    def __init__(self, lexicon: Lexicon, scorer: Scorer) -> None:
        self._lexicon = lexicon
        self._scorer = scorer
        self._cell = cache(self._read_cell)
        self._is_given_name = cache(lexicon.is_given_name)

    def read(self, rows: Sequence[Cells]) -> Iterator[Person]:
        found = [self._parts_in(row) for row in rows]
        names = [
            (
                [normalised(part.text) for part in parts if part.role != INITIAL],
                row.gender or titled,
            )
            for row, (parts, titled) in zip(rows, found, strict=True)
        ]
        for (parts, _), guess in zip(found, self._scorer.best_guesses(names), strict=True):
            parts = self._with_roles(parts, guess)
            surnames = [half for x in parts if x.role == SURNAME for half in _halves(x)]
            given_names = [part for part in parts if part.role != SURNAME]
            yield Person(given_names, surnames, guess.origin, guess.gender)

    def _parts_in(self, row: Cells) -> tuple[list[Part], str | None]:
        """Those that are to be replaced, with given names first where it is plain which they are.

        And any gender that a title shows.
        """
        cells = [
            self._cell(text, role, at)
            for at, (text, role) in enumerate(zip(row.texts, row.roles, strict=True))
        ]
        parts = [part for own, _ in cells for part in own]
        gender = next((own for _, own in cells if own), None)
        return sorted(parts, key=lambda part: part.role == SURNAME), gender

    def _read_cell(self, text: str, role: str | None, cell: int) -> tuple[list[Part], str | None]:
        bare, parts = with_titles_blanked(text), []
        words = [] if self._stands_for_no_name(text) else self._words_in(bare)
        comma = bare.find(",") if role is None else -1
        has_both_sides = bool(words) and words[0][0] < comma < words[-1][0]
        for start, end in words:
            own = (GIVEN if start > comma else SURNAME) if has_both_sides else role
            is_initial = end - start == 1 and not is_unspaced(text) and own != SURNAME
            parts.append(Part(text[start:end], INITIAL if is_initial else own, cell, start))
        return parts, gender_of_titles(text, bare)

    def _words_in(self, text: str) -> list[tuple[int, int]]:
        """Where each starts and ends. Van der Berg is one, by its small letters or the lexicon."""
        spans = [found.span() for found in _WORD.finditer(text) if any(map(str.isalpha, found[0]))]
        words: list[tuple[int, int]] = []
        for start, end in reversed(spans):
            word, rest = text[start:end], text[start : words[-1][1] if words else end]
            is_small = word.islower() and not rest.islower()
            may_join = bool(words) and len(word) < 6 and text[end : words[-1][0]] == " "
            if may_join and (is_small or (len(word) < 4 and self._is_a_surname(normalised(rest)))):
                end = words.pop()[1]
            words.append((start, end))
        return words[::-1]

    def _is_a_surname(self, name: str) -> bool:
        return name in self._lexicon.names and self._lexicon.look_up([name]).has(kind=SURNAME)

    def _stands_for_no_name(self, text: str) -> bool:
        """As n/a does. John Doe is replaced, since anything that is kept may be somebody."""
        words, lists = words_in(text), lists_in("placeholders")
        if not lists["alone"].has(words) or lists["also_surnames"].has(words):
            return False
        return (
            len(words[0]) == 1
            or not self._lexicon.look_up(words[:1], in_any_spelling=True).weights().any()
        )

    def _with_roles(self, parts: list[Part], guess: Guess) -> list[Part]:
        unsure = [at for at, part in enumerate(parts) if part.role is None]
        if len(unsure) == 1 and is_unspaced(parts[unsure[0]].text) and len(guess.cut) > 1:
            # The cut counts composed letters, which the cell may hold in pieces.
            whole = parts[unsure[0]]
            sizes = range(len(whole.text))
            size = max((n for n in sizes if normalised(whole.text[:n]) == guess.cut[0]), default=1)
            rest = whole._replace(text=whole.text[size:], start=whole.start + size)
            parts, unsure = [whole._replace(text=whole.text[:size]), rest], [0, 1]

        entry, roles = culture(guess.origin), {}
        if unsure:
            first, last = (
                (unsure[-1], unsure[0]) if guess.surname_leads else (unsure[0], unsure[-1])
            )
            roles = {first: GIVEN, last: SURNAME}
            if len(unsure) == 1 and len(parts) == 1 and not guess.surname_leads:
                roles = {first: GIVEN}
        found: list[Part] = []
        for at, part in enumerate(parts):
            role, name = roles.get(at, part.role), normalised(part.text)
            is_inner = role not in (SURNAME, INITIAL) and len(parts) > 2
            if is_inner and any(x.search(name) for x in entry.patronymic.patterns.values()):
                role = PATRONYMIC
            elif role in (None, MIDDLE) and MIDDLE in entry.fixed_lists:
                role = MIDDLE
            elif role in (None, MIDDLE):
                is_given = role or guess.surname_leads or self._is_given_name(name)
                role = GIVEN if is_given else SURNAME
            found.append(Part(part.text, role, part.cell, part.start))
        if self._lexicon.own_scripts.script_of(guess.origin) in UNSPACED:
            found = _with_syllables_joined(found)
        return sorted(found, key=lambda part: part.role == MIDDLE)


def _with_syllables_joined(parts: list[Part]) -> list[Part]:
    """Kim Min Jun has one given name."""
    joined = parts[:1]
    for part in parts[1:]:
        last = joined[-1]
        if part.role == last.role == GIVEN and (part.cell, part.start) == (last.cell, last.end + 1):
            joined[-1] = last._replace(text=f"{last.text} {part.text}")
        else:
            joined.append(part)
    return joined


def _halves(surname: Part) -> list[Part]:
    """Ann Smith-Jones is kin to both families."""
    if not (found := _DOUBLE_BARRELLED.search(surname.text)):
        return [surname]
    rest = surname._replace(text=surname.text[found.end() :], start=surname.start + found.end())
    return [surname._replace(text=surname.text[: found.start()]), *_halves(rest)]
