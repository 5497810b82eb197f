"""A template, such as "{given} of {place}": text and slots, and nothing that could be run."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from namignizer.errors import OptionError, listed, nearest, quote
from namignizer.model.alphabet import normalise
from namignizer.model.labels.label_set import LabelIds, LabelSet, changed

MAX_LENGTH, MAX_SLOTS = 200, 8
PLAIN = "{name}"
_SLOT = re.compile(r"\{([^{}]*)\}")
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")


@dataclass(frozen=True)
class Template:
    slots: tuple[LabelIds, ...]  # the value that each asks for, if any
    texts: tuple[str, ...]  # before, between and after the slots

    @classmethod
    def parse(cls, template: str, labels: LabelSet) -> "Template":
        if len(template) > MAX_LENGTH or not template.isprintable():
            raise OptionError(f"`template` takes one line of up to {MAX_LENGTH} characters")
        pieces = _SLOT.split(template)
        texts, words = pieces[::2], pieces[1::2]
        if any(brace in text for text in texts for brace in "{}"):
            raise _refusal("has a brace without its partner", labels)
        if not words:
            raise _refusal("has no slot", labels)
        if len(words) > MAX_SLOTS:
            raise OptionError(f"`template` takes up to {MAX_SLOTS} slots, not {len(words)}")
        return cls(tuple(_slot(word, labels) for word in words), tuple(texts))

    @property
    def is_one_name(self) -> bool:
        return self.texts == ("", "")

    def words(self) -> list[list[str]]:
        """For each of the texts, its words, normalised."""
        return [_WORD.findall(normalise(text)) for text in self.texts]

    def fill(self, parts: Sequence[str]) -> str:
        filled = self.texts[0]
        for part, text in zip(parts, self.texts[1:], strict=True):
            filled += part + text
        return filled


def _slot(word: str, labels: LabelSet) -> LabelIds:
    if word.strip().lower() == "name":
        return labels.all_hidden
    # Styles first, so that one named M is not taken for a gender.
    for column, label in sorted(enumerate(labels), key=lambda pair: not pair[1].is_style):
        with suppress(OptionError):
            return changed(labels.all_hidden, column, label.id_of(word))
    near = nearest(word.lower(), [value for label in labels for value in label.values])
    advice = f" (did you mean {{{near[0]}}}?)" if near else ""
    raise _refusal(f"has the unknown slot {quote('{' + word + '}')}{advice}", labels)


def _refusal(problem: str, labels: LabelSet) -> OptionError:
    by_label = [
        listed([f"{{{value}}}" for value in label.values], 12 if len(label.values) <= 12 else 2)
        for label in sorted(labels, key=lambda label: not label.is_style)
        if label.values
    ]
    return OptionError(f"`template` {problem}; the slots are {'; '.join([PLAIN, *by_label])}")
