"""Every option of the library, declared once: its type, its help and check, and its default.

The Python signatures, the flags, the HTTP bodies and docs/commands.md all follow from these
classes. To add an option, add a field here, and read it where it has its effect.
"""

import os
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from numbers import Integral
from typing import Annotated, Self, cast

from namignizer.alphabet import MAX_NAME_LENGTH, normalise
from namignizer.checks import (
    File,
    Letters,
    Number,
    OneOf,
    Option,
    Options,
    Pairs,
    Seed,
    Several,
    Span,
    Switch,
    Text,
    Whole,
    WordFiles,
    Words,
    declared,
)
from namignizer.errors import OptionError, keyword
from namignizer.model.settings import DEVICES, PRECISIONS, PRESETS, Settings
from namignizer.streams import AnyPath

MAX_NAMES = 1_000_000
MAX_CAST = 1_000  # with `distinct`, each name is compared with all the others
NATIVE, ASCII = "native", "ascii"
SCRIPTS = ("latin", NATIVE, ASCII)
_CONTRADICTIONS = (
    ("allow_known", "min_distance"),
    ("known_only", "min_distance"),
    ("rank", "min_distance"),
    ("also_in", "min_distance"),
    ("distinct", "allow_repeats"),
    ("full", "template"),
    ("full", "kind"),
)

Choice = str | int | None  # a column or a sheet: its title, or its number from 1


class Length(Whole):
    """A limit on the number of letters."""


class BySheet(Whole):
    """A number, or in Python and over HTTP a dict of one for each sheet, by its title."""

    def checked(self, name: str, value: object) -> object:
        for each in value.values() if isinstance(value, Mapping) else [value]:
            super().checked(name, each)
        return value


class Limit(Text):
    """Any other limit on which names may come."""


class Setting(Option):
    """One of `Settings`, which has its range. None picks it from the data."""

    def checked(self, name: str, value: object) -> object:
        Settings(**{name: value})  # type: ignore[arg-type]
        return value


@dataclass(frozen=True)
class GenerateOptions(Options):
    n: Annotated[int, Whole(f"How many, up to {MAX_NAMES:,}.", 1, MAX_NAMES, flags=["-n"])] = 10
    _: KW_ONLY
    seed: Annotated[
        int | str | None, Seed("The same seed gives the same names, in order.", "NUMBER|WORD")
    ] = None
    starts_with: Annotated[str | None, Letters("The first letters.", glob="{}*")] = None
    ends_with: Annotated[str | None, Letters("The last letters.", glob="*{}")] = None
    contains: Annotated[
        str | None, Letters("Letters that stand together, anywhere.", glob="*{}*")
    ] = None
    pattern: Annotated[
        str | None, Letters("? is a letter, * any run, [aeiou] one of a set.", "GLOB", glob="{}")
    ] = None
    min_length: Annotated[int | None, Length("The fewest letters.", 1, MAX_NAME_LENGTH)] = None
    max_length: Annotated[int | None, Length("The most letters.", 1, MAX_NAME_LENGTH)] = None
    syllables: Annotated[
        int | str | Sequence[int] | None, Span("A number or a range, such as 2 or 2-3.", "N", 99)
    ] = None
    full: Annotated[bool, Switch("Whole people, in their culture's form.")] = False
    template: Annotated[str | None, Text('A form of your own: "{given} of {place}".', "TEXT")] = (
        None
    )
    kind: Annotated[str | None, Text("given, surname or place.", "KIND")] = None
    origin: Annotated[
        str | Sequence[str] | None,
        Several("Such as japanese or elf; info lists them.", "ORIGIN", most=100),
    ] = None
    gender: Annotated[str | None, Text("Such as f, female, girl, m, boy or unisex.", "G")] = None
    year: Annotated[
        int | str | None,
        Text("A year, a decade or a range: 1925, 1920s or 1950-1970.", "Y", [Integral, str]),
    ] = None
    labels: Annotated[
        Mapping[str, str | int] | None,
        Pairs("A value of one of the model's labels, such as people=elf.", flags=["--label"]),
    ] = None
    like: Annotated[
        str | Sequence[str] | None, Several("Names that feel like this one.", "NAME", most=20)
    ] = None
    rank: Annotated[
        int | str | Sequence[int] | None,
        Span(
            "Real names by how common they are, in the latest decade or in the year.",
            "N-M",
            MAX_NAMES,
        ),
    ] = None
    also_in: Annotated[
        str | None, Limit("Real names that are at home in this origin too.", "ORIGIN")
    ] = None
    script: Annotated[
        str, OneOf("Latin letters, its bearers' own script, or a to z alone.", SCRIPTS)
    ] = SCRIPTS[0]
    temperature: Annotated[float, Number("Lower is tamer, higher is wilder.", "T", 0.01, 10)] = 0.8
    top_p: Annotated[
        float, Number("Draw each letter from the likeliest that add up to P.", "P", 0.01, 1)
    ] = 1.0
    distinct: Annotated[bool, Switch("A cast whose names are easy to tell apart.")] = False
    known_only: Annotated[bool, Switch("Real names, the commoner ones more often.")] = False
    allow_known: Annotated[bool, Switch("Let in names from the training data.")] = False
    allow_repeats: Annotated[bool, Switch("Let a name come more than once.")] = False
    min_distance: Annotated[
        int, Whole("Keep N edits from every known name.", 0, MAX_NAME_LENGTH)
    ] = 0
    exclude: Annotated[Words | None, WordFiles("Leave out the names in this file.")] = None
    block: Annotated[Words | None, WordFiles("Leave out names that hold its words.")] = None
    rude: Annotated[
        bool, Switch("Let in real names that read as rude words.", flags=["--rude/--no-rude"])
    ] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        for one, other in _CONTRADICTIONS:
            if getattr(self, one) and getattr(self, other):
                raise OptionError.of("{} and {} contradict each other", *map(keyword, (one, other)))
        if self.rank or self.also_in:  # Only a real name has bearers.
            object.__setattr__(self, "known_only", True)
        if self.syllables and self.max_length and cast(range, self.syllables)[0] > self.max_length:
            raise OptionError.of("no name has more `syllables` than letters: raise `max_length`")
        if self.distinct and self.n > MAX_CAST:
            raise OptionError.of("`distinct` gives up to {:,} names, not {:,}", MAX_CAST, self.n)

    @property
    def asked_labels(self) -> list[list[tuple[str, str]]]:
        """For each origin: `labels`, and the options that are short for one, as they were typed."""
        short = {"gender": self.gender, "kind": self.kind, "decade": self.year}
        pairs = [*short.items(), *(self.labels or {}).items()]
        typed = [(str(key), str(value)) for key, value in pairs if value is not None]
        return [[("origin", origin), *typed] for origin in self.origin or ()] or [typed]

    @property
    def constraints(self) -> dict[str, str | int]:
        """What is asked of the letters and of their number, by option."""
        return self.given(Letters, Length)

    @cached_property
    def asked_letters(self) -> list[str]:
        """The text of each constraint on letters, normalised."""
        return list(map(normalise, self.given(Letters).values()))

    @property
    def limits(self) -> list[str]:
        """The options that a user could relax, to get more names."""
        return list(self.given(Letters, Length, Span, Limit))

    def for_another_slot(self) -> Self:
        """What is asked of the letters holds for one slot alone."""
        return replace(self, **{name: declared(type(self))[name].default for name in self.limits})


@dataclass(frozen=True, kw_only=True)
class ScoreOptions(Options):
    explain: Annotated[bool, Switch("Show each letter's surprise, and what the name reads as.")] = (
        False
    )
    flag_rate: Annotated[
        float, Number("The share of real names that may be called implausible.", "R", 0, 1)
    ] = 0.001
    only_flagged: Annotated[bool, Switch("Print only implausible and not-a-name.")] = False
    block: Annotated[Words | None, WordFiles("Flag names that hold its words or phrases.")] = None
    allow: Annotated[Words | None, WordFiles("Never flag the names in this file.")] = None


@dataclass(frozen=True, kw_only=True)
class FileOptions(Options):
    """Where in a file the names are."""

    name_column: Annotated[
        Choice | Sequence[Choice],
        Several("A column of names: its header, or its number from 1.", "C", [str, Integral]),
    ] = None
    sheet: Annotated[
        Choice | Sequence[Choice],
        Several("A sheet, key or heading: its title or number.", "S", [str, Integral]),
    ] = None
    header_row: Annotated[
        int | Mapping[str, int] | None,
        BySheet("The row that heads the columns, or 0 if none does.", 0, 10_000),
    ] = None
    encoding: Annotated[str | None, Text("The text's encoding, if it is misjudged.", "E")] = None

    def header_row_of(self, sheet: str) -> int | None:
        return (
            self.header_row.get(sheet) if isinstance(self.header_row, Mapping) else self.header_row
        )


@dataclass(frozen=True, kw_only=True)
class ReadOptions(FileOptions):
    """And what is learned with them."""

    ascii: Annotated[bool, Switch("Fold names to the 26 letters.")] = False
    count_column: Annotated[Choice, Option("The column of counts, or none.", "C")] = None
    gender_column: Annotated[Choice, Option("The column of genders, or none.", "C")] = None
    year_column: Annotated[Choice, Option("The column of years, or none.", "C")] = None
    label_column: Annotated[
        Choice | Sequence[Choice],
        Several("A column to learn as a label, such as People.", "C", [str, Integral]),
    ] = None


@dataclass(frozen=True)
class ReplaceOptions(FileOptions):
    file: AnyPath
    output: Annotated[
        AnyPath | None, File("Write the copy to this file.", flags=["-o", "--output"])
    ] = None
    _: KW_ONLY
    mapping: Annotated[
        AnyPath | None, File("Keep who replaced whom here, so that later runs agree. Guard it.")
    ] = None
    seed: Annotated[
        int | str | None, Seed("The same seed gives the same copy of one file.", "NUMBER|WORD")
    ] = None


@dataclass(frozen=True)
class _RunOptions(Options):
    data: AnyPath | Sequence[AnyPath] | None = None
    output: Annotated[
        AnyPath | None,
        File(
            "Where to save.  [default: DATA's name with .safetensors, in this folder]",
            "MODEL",
            flags=["-o", "--output"],
        ),
    ] = None
    _: KW_ONLY
    preset: Annotated[str, OneOf("Trade time for quality.", PRESETS)] = "default"
    start_from: Annotated[
        AnyPath,
        Text(
            "What to start from; auto takes the bundled model where that helps.",
            "auto|scratch|us|world|MODEL",
            [str, os.PathLike],
            flags=["--from"],
        ),
    ] = "auto"
    epochs: Annotated[int | None, Setting("The most passes over the names.", "N")] = None
    time_limit: Annotated[float | None, Setting("The most time spent training.", "SECONDS")] = None
    count_power: Annotated[
        float | None,
        Setting(
            f"1 follows the counts, 0 treats names alike.  [default: {Settings.count_power}]", "P"
        ),
    ] = None
    seed: Annotated[int | None, Setting("The same seed gives the same model.", "N")] = None
    resume: Annotated[bool, Switch("Go on with a run that was stopped.")] = False
    force: Annotated[bool, Switch("Replace an existing model.")] = False
    dry_run: Annotated[bool, Switch("Say what was read, and stop.")] = False
    plot: Annotated[AnyPath | None, File("Draw the learning curves: png, svg or pdf.")] = None


@dataclass(frozen=True, kw_only=True)
class TrainOptions(ReadOptions, _RunOptions):
    default_labels: Annotated[
        Mapping[str, str] | None,
        Pairs("What the model generates when not asked for this label.", flags=["--default-label"]),
    ] = None
    hidden_size: Annotated[int | None, Setting("Units in each LSTM layer.", "N")] = None
    layers: Annotated[int | None, Setting("LSTM layers.", "N")] = None
    dropout: Annotated[float | None, Setting("The share of outputs dropped.", "P")] = None
    learning_rate: Annotated[float | None, Setting("The rate at its peak.", "R")] = None
    batch_size: Annotated[int | None, Setting("Names in a step, over all devices.", "N")] = None
    max_grad_norm: Annotated[float | None, Setting("Clip gradients to this norm.", "G")] = None
    noise: Annotated[float | None, Setting("Gaussian noise on the embeddings.", "STD")] = None
    scheduled_sampling: Annotated[
        float | None, Setting("By the end, feed the model its own guess this often.", "P")
    ] = None
    device: Annotated[str, OneOf("Where to train.", DEVICES)] = "auto"
    precision: Annotated[
        str | None, OneOf(f"Of the arithmetic.  [default: {Settings.precision}]", PRECISIONS)
    ] = None

    @property
    def settings(self) -> dict[str, object]:
        """Those that were given."""
        return self.given(Setting) | ({"precision": self.precision} if self.precision else {})
