"""All the labels of some data, or of a model. A row of ids has a column for each."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from namignizer.errors import OptionError, nearest, quote
from namignizer.model.alphabet import normalise
from namignizer.model.labels.decade import Decade
from namignizer.model.labels.gender import Gender
from namignizer.model.labels.kind import Kind
from namignizer.model.labels.label import HIDDEN, Label
from namignizer.model.labels.origin import Origin

BUILT_IN: tuple[Label, ...] = (Gender(), Decade(), Kind(), Origin())
_ALWAYS_FIRST = BUILT_IN[:2]  # even with no values: `Batch.labels` promises these two columns
COMBINATION = "Combination"  # no label has this name, for theirs are in lower case

LabelIds = tuple[int, ...]


def label_named(name: str) -> Label:
    """A built-in label, or else a new one. It has no values yet."""
    name = normalise(name.replace("=", " "))  # so that KEY=VALUE can always be typed
    return next((label for label in BUILT_IN if label.name == name), Label(name))


def filled(ids: LabelIds, fallbacks: LabelIds) -> LabelIds:
    return tuple(own or fallback for own, fallback in zip(ids, fallbacks, strict=True))


def changed(ids: LabelIds, column: int, value_id: int) -> LabelIds:
    return (*ids[:column], value_id, *ids[column + 1 :])


@dataclass(frozen=True)
class LabelSet:
    labels: tuple[Label, ...] = _ALWAYS_FIRST
    # Elf towns are more than elves plus towns, so common combinations of styles are learned too.
    combinations: tuple[LabelIds, ...] = ()

    @classmethod
    def of(
        cls, values_by_name: Mapping[str, Sequence[str]], combinations: Iterable[LabelIds] = ()
    ) -> "LabelSet":
        named = {label.name: () for label in _ALWAYS_FIRST} | dict(values_by_name)
        labels = (replace(label_named(name), values=tuple(named[name])) for name in named)
        return cls(tuple(labels), tuple(combinations))

    def __iter__(self) -> Iterator[Label]:
        return iter(self.labels)

    def __len__(self) -> int:
        return len(self.labels)

    def __str__(self) -> str:
        return ", ".join(str(label) for label in self if label.values) or "no labels"

    @property
    def genders(self) -> tuple[str, ...]:
        return self.labels[0].values

    @property
    def decades(self) -> tuple[int, ...]:
        return tuple(Decade(values=self.labels[1].values).first_years.tolist())

    @property
    def all_hidden(self) -> LabelIds:
        return (HIDDEN,) * len(self)

    def ids_of(self, asked: Iterable[tuple[str, str]]) -> LabelIds:
        """For keys and values as people type them."""
        ids = list(self.all_hidden)
        for key, text in asked:
            column = self._column_of(key)
            label = self.labels[column]
            value_id = label.id_of(text)
            if ids[column] not in (HIDDEN, value_id):
                both = f"{label.values[ids[column] - 1]} and {label.values[value_id - 1]}"
                raise OptionError(f"`{label.option}`: ask for one {label.name}, not {both}")
            ids[column] = value_id
        return tuple(ids)

    def values_of(self, ids: LabelIds) -> dict[str, str]:
        """By name, for the labels that are not hidden."""
        pairs = zip(self, ids, strict=True)
        return {label.name: label.values[each - 1] for label, each in pairs if each != HIDDEN}

    def column_of_sort(self, sort: type[Label]) -> int | None:
        """Where a built-in label is, if it has values."""
        found = (at for at, label in enumerate(self) if isinstance(label, sort) and label.values)
        return next(found, None)

    def styles_in(self, ids: LabelIds) -> LabelIds:
        pairs = zip(self, ids, strict=True)
        return tuple(each if label.is_style else HIDDEN for label, each in pairs)

    def traits_in(self, ids: LabelIds) -> LabelIds:
        pairs = zip(self, ids, strict=True)
        return tuple(HIDDEN if label.is_style else each for label, each in pairs)

    def embedding_sizes(self) -> dict[str, int]:
        """The number of rows in each table of embeddings. Row 0 is for `HIDDEN`."""
        sizes = {label.name: len(label.values) + 1 for label in self}
        if self.combinations:
            sizes[COMBINATION] = len(self.combinations) + 1
        return sizes

    def embedding_rows(self, ids: LabelIds) -> dict[str, int]:
        """The row that these ids pick in each table."""
        rows = {label.name: each for label, each in zip(self, ids, strict=True)}
        if self.styles_in(ids) in self.combinations:
            rows[COMBINATION] = self.combinations.index(self.styles_in(ids)) + 1
        return rows

    def _column_of(self, key: str) -> int:
        wanted = label_named(key)
        names = [label.name for label in self if label.values]
        # A label also answers to the words that head its column: sex is gender.
        aliased = [label.name for label in self if label.values and wanted.name in label.headers]
        if wanted.name in names or aliased:
            name = wanted.name if wanted.name in names else aliased[0]
            return [label.name for label in self].index(name)
        near = nearest(wanted.name, names)
        advice = f" (did you mean {near[0]}?)" if near else ""
        raise OptionError(
            f"`{wanted.option}`: there is no label {quote(key)}{advice}; this model has {self}"
        )
