"""Where the capitals go. The network sees lower case alone, so the data's rules are kept here.

Mostly each word has a capital. But a prefix such as Mc may have one after it, and a small word
such as van may have none. A known name that breaks these rules is remembered as it was written.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from namignizer.alphabet import capitalise, normalise

_WORD = re.compile(r"[^ \-]+")
_FEWEST_CASES, _LEAST_SHARE = 2, 0.6  # a rule needs more than one case, and a clear majority
_LONGEST_PREFIX = 4  # as in Fitz
_TURKISH_SHARE = 0.05  # a list is taken for Turkish if more of its names than this have an ı


@dataclass(frozen=True)
class Capitals:
    prefixes: tuple[str, ...] = ()  # these have a capital after them, as mc and o' do
    small_words: tuple[str, ...] = ()  # these have none inside a name, as der and upon
    small_openings: tuple[str, ...] = ()  # these have none even as the first word, as van
    exceptions: bytes = b""  # UTF-8, a name a line
    dots_its_i: bool = False  # whether the capital of i is İ, as in Turkish

    @classmethod
    def learn(cls, names: Sequence[str], written: Mapping[str, str]) -> "Capitals":
        """Find the rules. `written` has the names that the data does not simply `capitalise`."""
        with_i = [written.get(name, "") for name in names if name.startswith("i")]
        dots_its_i = sum(form.startswith("İ") for form in with_i) > len(with_i) / 2
        if not written:
            return cls(dots_its_i=sum("ı" in name for name in names) > len(names) * _TURKISH_SHARE)
        rules = cls(_prefixes(names, written.values()), dots_its_i=dots_its_i)
        forms = [written.get(name) or capitalise(name) for name in names]
        pieces = [rules._pieces(form) for form in forms]
        rules = replace(
            rules,
            small_words=_mostly_small(piece for own in pieces for piece in own[1:-1]),
            small_openings=_mostly_small(own[0] for own in pieces if len(own) > 1),
        )
        odd = [form for name, form in zip(names, forms, strict=True) if rules.write(name) != form]
        return replace(rules, exceptions="\n".join(odd).encode())

    def write(self, name: str) -> str:
        """A normalised name, with its capitals."""
        if name in self._exceptions:
            return self._exceptions[name]
        if name.isalpha() and not name.startswith(self.prefixes):
            return self._capitalise(name)

        def written(piece: re.Match[str]) -> str:
            small = self.small_words if piece.start() else self.small_openings
            is_last = piece.end() == len(name)
            return piece[0] if piece[0] in small and not is_last else self._capitalise(piece[0])

        return self._piece.sub(written, name)

    def _capitalise(self, word: str) -> str:
        return "İ" + word[1:] if self.dots_its_i and word[0] == "i" else capitalise(word)

    def _pieces(self, name: str) -> list[str]:
        return self._piece.findall(name)

    @cached_property
    def _piece(self) -> re.Pattern[str]:
        """A pattern that matches a word, or its prefix, or the rest of it."""
        prefixes = [rf"(?<![^ \-]){re.escape(prefix)}(?=\w)" for prefix in self.prefixes]
        return re.compile("|".join([*prefixes, _WORD.pattern]), re.IGNORECASE)

    @cached_property
    def _exceptions(self) -> dict[str, str]:
        return {normalise(form): form for form in self.exceptions.decode().split("\n")}


def has_own_capitals(form: str) -> bool:
    """Whether a name has unusual capitals, as McKay has. ANNA, anna and ANna do not count."""
    if form.isalpha() and form.istitle():
        return "İ" in form
    has_slip = any(
        word[:2].isalpha() and word[:2].isupper() for word in _WORD.findall(form) if len(word) > 1
    )
    is_uninformative = form.islower() or form.isupper() or has_slip
    return not is_uninformative and form != capitalise(normalise(form))


def _prefixes(names: Sequence[str], forms: Iterable[str]) -> tuple[str, ...]:
    """The openings of a word after which it mostly has a capital."""
    before_capital = Counter(
        word[:place].lower()
        for form in forms
        for word in _WORD.findall(form)
        for place in range(1, min(len(word), _LONGEST_PREFIX + 1))
        if word[place].isupper()
    )
    text = "".join(f" {name}" for name in names).replace("-", " ")
    in_all = {
        opening: len(re.findall(rf" {re.escape(opening)}\w", text)) for opening in before_capital
    }
    return _usual(before_capital, in_all)


def _mostly_small(pieces: Iterable[str]) -> tuple[str, ...]:
    forms = list(pieces)
    return _usual(Counter(filter(str.islower, forms)), Counter(map(str.lower, forms)))


def _usual(cases: Mapping[str, int], chances: Mapping[str, int]) -> tuple[str, ...]:
    return tuple(
        text
        for text in sorted(cases)
        if cases[text] >= max(_FEWEST_CASES, _LEAST_SHARE * chances[text])
    )
