"""A template such as "{given} of {place}". It is text and slots, and nothing that could be run."""

import re
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from namignizer.alphabet import normalise
from namignizer.errors import OptionError, listed, nearest, quote
from namignizer.model.labels import GIVEN, LabelSet, Values

MAX_LENGTH, MAX_SLOTS = 200, 8
MIDDLE, PATRONYMIC = "middle", "patronymic"
_SLOT = re.compile(r"\{([^{}]*)\}")
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")


class Blank(NamedTuple):
    """A slot, as the template has it."""

    word: str
    values: Values  # the one that it asks for, if any


@dataclass(frozen=True)
class Template:
    blanks: tuple[Blank, ...]
    texts: tuple[str, ...]  # before, between and after them

    @classmethod
    def parse(cls, template: str, labels: LabelSet, own_words: Collection[str] = ()) -> "Template":
        """`own_words` are slots that a culture adds, for other sorts of given name."""
        if len(template) > MAX_LENGTH or not template.isprintable():
            raise OptionError.of("`template` takes one line of up to {} characters", MAX_LENGTH)
        pieces = _SLOT.split(template)
        texts, words = pieces[::2], pieces[1::2]
        if any(brace in text for text in texts for brace in "{}"):
            raise _refusal("has a brace without its partner", labels)
        if not words:
            raise _refusal("has no slot", labels)
        if len(words) > MAX_SLOTS:
            raise OptionError.of("`template` takes up to {} slots, not {}", MAX_SLOTS, len(words))
        return cls(tuple(_blank(word, labels, own_words) for word in words), tuple(texts))

    @cached_property
    def is_one_name(self) -> bool:
        return self.texts == ("", "")

    @cached_property
    def keys(self) -> list[str]:
        """What a result calls each part. A slot that comes again is numbered: surname_2."""
        seen: Counter[str] = Counter()
        keys = []
        for word, _ in self.blanks:
            seen[word] += 1
            keys.append(word if seen[word] == 1 else f"{word}_{seen[word]}")
        return keys

    @cached_property
    def fixed_words(self) -> list[list[str]]:
        """For each of the texts, its words, normalised."""
        return [_WORD.findall(normalise(text)) for text in self.texts]

    @cached_property
    def pattern(self) -> str:
        """For `str.format`, with the parts in order. The texts hold no brace."""
        return "{}".join(self.texts)


def _blank(typed: str, labels: LabelSet, own_words: Collection[str]) -> Blank:
    word = typed.strip().lower()
    if word == "name":
        return Blank(word, {})
    # Styles first, so that one named M is not taken for a gender.
    for label in sorted(labels, key=lambda label: not label.is_style):
        with suppress(OptionError):
            value = label.value_of(typed)
            return Blank(value, {label.name: value})
    if word in (MIDDLE, PATRONYMIC, *own_words):
        return Blank(word, {"kind": GIVEN} if labels.has("kind") else {})
    slots = [MIDDLE, PATRONYMIC, *(value for label in labels for value in label.values)]
    near = nearest(word, slots)
    advice = f" (did you mean {{{near[0]}}}?)" if near else ""
    raise _refusal(f"has the unknown slot {quote('{' + typed + '}')}{advice}", labels)


def _refusal(problem: str, labels: LabelSet) -> OptionError:
    by_label = [
        listed([f"{{{value}}}" for value in label.values], 12 if len(label.values) <= 12 else 2)
        for label in sorted(labels, key=lambda label: not label.is_style)
        if label.values
    ]
    by_label += [f"{{{MIDDLE}}}, {{{PATRONYMIC}}}"] if labels.has("origin") else []
    return OptionError.of(
        "`template` {}; the slots are {}", problem, "; ".join(["{name}", *by_label])
    )
