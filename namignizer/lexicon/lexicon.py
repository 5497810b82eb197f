"""A lexicon: real names, and the facts about each. Where it speaks, the network need not guess.

The bundled one is a file of its own, so that a fact is corrected without training. Any other
model's is made from the records of its training names, and nothing else reads those.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import safetensors.numpy

from namignizer.alphabet import Alphabet, is_in_latin, is_unspaced, loose, plain, unaccented
from namignizer.cultures import FANTASY, cultures, in_latin_letters
from namignizer.lexicon.entries import Entries
from namignizer.lexicon.memo import Memo
from namignizer.lexicon.own_scripts import OwnScripts, Reading
from namignizer.model import bundled, model_file
from namignizer.model.capitals import Capitals
from namignizer.model.known_names import KnownNames, SortedNames
from namignizer.model.labels import GIVEN, HIDDEN, UNISEX, Label, LabelSet
from namignizer.model.model_file import SavedModel
from namignizer.model.records import Labels, compact, distinct_rows

BUNDLED_FILE = Path(__file__).with_name("world.safetensors")
_WELL_KNOWN = 100  # bearers


class PlainSpellings(NamedTuple):
    """From a plain spelling to the names that have it, but are not spelled so."""

    spellings: SortedNames
    owners: np.ndarray  # [pairs], ascending: the place of a plain spelling
    names: np.ndarray  # [pairs]: the place of a name

    @classmethod
    def of(cls, names: Iterable[str]) -> "PlainSpellings":
        pairs = sorted((own, at) for at, name in enumerate(names) if (own := plain(name)) != name)
        spellings = SortedNames.of({spelling for spelling, _ in pairs})
        owners = spellings.indexes(spelling for spelling, _ in pairs).astype(np.int32)
        return cls(spellings, owners, np.array([at for _, at in pairs], np.int32))


@dataclass(frozen=True)
class Lexicon:
    names: KnownNames  # normalised
    letters: str  # all that they use
    entries: Entries  # of all of them
    capitals: Mapping[str, Capitals]  # by origin, and under "" for any other
    # Only the bundled one has these.
    saved_plain_spellings: PlainSpellings | None = None
    infamous: Sequence[str] = ()  # names known chiefly for one bearer
    nicknames: str = ""  # lines of a name and its nicknames, with spaces between
    said_alike: str = ""  # lines of the plain spellings of one name, with spaces between
    own_scripts: OwnScripts = field(default_factory=OwnScripts)
    sources: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # by origin and kind
    realms: Mapping[str, Sequence[str]] = field(default_factory=dict)  # the origins of each

    @property
    def labels(self) -> LabelSet:
        return self.entries.labels

    @cached_property
    def plain_infamous(self) -> frozenset[str]:
        return frozenset(map(plain, self.infamous))

    @cached_property
    def alphabet(self) -> Alphabet:
        """For its names, and for their plain spellings."""
        return Alphabet.of([self.letters, unaccented(self.letters), *map(plain, self.letters)])

    @cached_property
    def remembered(self) -> Memo:
        """What was worked out from it for earlier requests."""
        return Memo()

    def look_up(self, names: Sequence[str], *, in_any_spelling: bool = False) -> Entries:
        """`in_any_spelling` gives Jose the rows of José too, and 王 its share of those of Wang."""
        if in_any_spelling:
            places, found = self._spellings_of(names)
        else:
            places, found = np.arange(len(names)), self.names.indexes(names)
        which, rows = _runs_of(found, self.entries.owners)
        entries = self.entries.rows(rows).renumbered(places[which], len(names))
        if in_any_spelling and self.own_scripts.lines and not all(map(is_in_latin, names)):
            return entries.joined(self._look_up_in_own_scripts(names))
        return entries

    def in_latin(self, name: str) -> tuple[str, str | None]:
        """A normalised name as most of its bearers spell it in Latin letters, and their origin.

        What the lexicon cannot read is romanised by rule, or else stays as it is.
        """
        if is_in_latin(name) or self.spellings_of(name):
            return name, None
        if self.own_scripts.lines:
            cuts = [[name[:at], name[at:]] for at in range(1, len(name)) if is_unspaced(name)]
            for words in [[name], name.split(), *cuts]:
                found = [self.readings_of(word) for word in words]
                if all(found):
                    origin = found[0][0].origin
                    own = (min(each, key=lambda x: x.origin != origin) for each in found)
                    return " ".join(each.name for each in own), origin
        return in_latin_letters(name), None

    def readings_of(self, form: str) -> list[Reading]:
        """The names that a word in another script stands for, those with the most bearers first."""

        def bearers(each: Reading) -> float:
            own = self.look_up([each.name]).where(kind=each.kind, origin=each.origin)
            return each.share * own.total_weight()

        return sorted(self.own_scripts.readings.get(loose(form), []), key=bearers, reverse=True)

    def spellings_of(self, name: str) -> list[str]:
        """The known names that differ from this one at most by accents and separators."""
        return self.names.at(self._spellings_of([name])[1])

    def has_any_spelling_of(self, name: str) -> bool:
        if not is_in_latin(name) and loose(name) in self.own_scripts.readings:
            return True
        return plain(name) in self.names or plain(name) in self._plain_spellings.spellings

    def write(self, name: str, origin: str | None) -> str:
        """A name with its capitals, which may differ by origin: İbrahim and Ibrahim."""
        return self.capitals.get(origin or "", self.capitals[""]).write(name)

    def has_longer_than(self, letters: str, /, **values: str) -> bool:
        """Whether a name with these values starts with the letters, and goes on."""
        if not (names := self.names.starting_with(letters)[letters in self.names :]):
            return False
        owners = self.entries.owners
        bounds = owners.searchsorted(np.array([names.start, names.stop], owners.dtype))
        return self.entries.rows(slice(*bounds)).has(**values)

    def typical_weights(self, /, **values: str) -> np.ndarray:
        """For every name, its weight with these values, or 0 if most of its bearers differ.

        Thousands of boys were called Mary, and it is no boy's name.
        """
        weights = self.entries.where(**values).weights()
        for label in self.labels:
            if label.is_of_a_person and values.get(label.name, UNISEX) != UNISEX:
                for value in set(label.values) - {values[label.name]}:
                    weights *= (
                        weights >= self.entries.where(**values | {label.name: value}).weights()
                    )
        return weights

    def are_well_known(self, names: Sequence[str]) -> np.ndarray:
        """Whether many people have been counted with each."""
        return self.look_up(names).of_people().counts() >= _WELL_KNOWN

    def is_given_name(self, name: str) -> bool:
        """Where there are no kinds, every known name counts as one."""
        if not self.labels.has("kind"):
            return name in self.names
        return self.look_up([name], in_any_spelling=True).of_main_kind().has(kind=GIVEN)

    def style_sizes(self) -> list[dict[str, Any]]:
        """As `Entries` gives them, and also for the origins that are several peoples together."""
        sizes = self.entries.style_sizes()
        origins = self.labels["origin"].values if self.labels.has("origin") else ()
        for origin, each in cultures().items():
            if each.peoples and set(each.peoples) <= set(origins) and origin not in origins:
                for size in self.entries.where(origin=origin).ignoring("origin").style_sizes():
                    sizes.append(size | {"labels": size["labels"] | {"origin": origin}})
        return sizes

    def without_fantasy(self) -> "Lexicon":
        if FANTASY not in self.realms:
            return self
        return replace(self, entries=self.entries.without("origin", *self.realms[FANTASY]))

    def ruling_out_fantasy(self, label: Label, chances: np.ndarray) -> np.ndarray:
        """The network's guesses at a label, [names, values], given that the names are real."""
        if label.name != "origin" or FANTASY not in self.realms:
            return chances
        real = chances * [value not in self.realms[FANTASY] for value in label.values]
        return real / real.sum(axis=1, keepdims=True)

    def _spellings_of(self, names: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """Pairs, in order: a place in `names`, and a place in the lexicon."""
        plains, index = list(map(plain, names)), self._plain_spellings
        which, pairs = _runs_of(index.spellings.indexes(plains), index.owners)
        places = np.append(np.arange(len(names)), which)
        found = np.append(self.names.indexes(plains), index.names[pairs])
        order = np.argsort(places, kind="stable")
        order = order[found[order] >= 0]
        return places[order], found[order]

    def _look_up_in_own_scripts(self, names: Sequence[str]) -> Entries:
        """An unlisted form has the rows of its spelling by rule, as さくら has those of Sakura."""
        places, readings = [], []
        for place, name in enumerate(names):
            if not is_in_latin(name):
                listed = self.own_scripts.readings.get(loose(name))
                found = listed or [Reading(in_latin_letters(name), "", "", "", 1)]
                places += [place] * len(found)
                readings += found
        entries = self.look_up([each.name for each in readings])
        wanted = np.array([self.labels.ids_of(each._asdict()) for each in readings]).T
        wanted = wanted[:, entries.owners]  # [labels, rows]
        entries = entries.rows(((wanted == HIDDEN) | (wanted == entries.ids)).all(axis=0))
        shares = np.array([each.share for each in readings])[entries.owners]
        entries = replace(entries, row_weights=entries.row_weights * shares)
        return entries.renumbered(np.array(places)[entries.owners], len(names))

    @cached_property
    def _plain_spellings(self) -> PlainSpellings:
        return self.saved_plain_spellings or PlainSpellings.of(self.names)


def _runs_of(wanted: np.ndarray, ascending: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Pairs of places, in `wanted` and in `ascending`, that hold the same number."""
    wanted = wanted.astype(ascending.dtype)
    starts = ascending.searchsorted(wanted)
    sizes = ascending.searchsorted(wanted, side="right") - starts
    places = np.repeat(starts + sizes - sizes.cumsum(), sizes) + np.arange(sizes.sum())
    return np.repeat(np.arange(len(wanted)), sizes), places


def lexicon_of(model: SavedModel) -> Lexicon:
    if model.records is None:
        return bundled_lexicon()
    entries = entries_of(model.records)
    return Lexicon(model.known_names, model.alphabet.letters, entries, {"": model.capitals})


def entries_of(records: Labels) -> Entries:
    """Where most rows of a style have a 1, that only says that the name was on a plain list."""
    ids = np.ascontiguousarray(records.ids.T)
    is_style = np.array([label.is_style for label in records.values])
    _, style_of_row = distinct_rows(ids[is_style])
    style_of_row = np.broadcast_to(style_of_row, len(records.counts))
    is_one = records.counts == 1
    is_plain_list = np.bincount(style_of_row, is_one) > np.bincount(style_of_row) / 2
    counts = np.where(is_one & is_plain_list[style_of_row], 0, records.counts)
    size = int(records.name_index[-1]) + 1
    return Entries(records.values, size, records.name_index, ids, records.counts, counts)


@cache
def ancestors_lexicon(model_id: str) -> Lexicon:
    """That of a bundled model, whose weights are read only if its facts are kept with them."""
    if model_id == bundled.DEFAULT:
        return bundled_lexicon()
    return lexicon_of(model_file.load(bundled.path_of(model_id)))


@cache
def bundled_lexicon() -> Lexicon:
    with safetensors.safe_open(BUNDLED_FILE, "numpy") as file:
        header, array = json.loads(file.metadata()["lexicon"]), file.get_tensor

        def text(name: str) -> bytes:
            return array(name).tobytes()

        def capitals(origin: str, words: list[list[str]], dots_its_i: bool) -> Capitals:
            prefixes, small_words, small_openings = map(tuple, words)
            exceptions = text(f"written/{origin}")
            return Capitals(prefixes, small_words, small_openings, exceptions, dots_its_i)

        labels, per_name = LabelSet.of(header["labels"]), array("rows_per_name")
        owners = np.repeat(np.arange(len(per_name), dtype=np.int32), per_name)
        columns = map(array, ["ids", "weights", "counts"])
        plain_spellings = SortedNames(text("plain/spellings"))
        return Lexicon(
            KnownNames(text("names"), header["longest_name"], text("unaccented_names")),
            header["letters"],
            Entries(labels, len(per_name), owners, *columns),
            {origin: capitals(origin, *rules) for origin, rules in header["capitals"].items()},
            saved_plain_spellings=PlainSpellings(
                plain_spellings, array("plain/owners"), array("plain/names")
            ),
            infamous=header["infamous"],
            nicknames=text("nicknames").decode(),
            said_alike=text("said_alike").decode(),
            own_scripts=OwnScripts(text("own_scripts")),
            sources=header["sources"],
            realms=header["realms"],
        )


def save_as_bundled(lexicon: Lexicon) -> None:
    entries, plain_spellings = lexicon.entries, PlainSpellings.of(lexicon.names)
    texts = {
        "names": lexicon.names.lines,
        "unaccented_names": lexicon.names.unaccented.lines,
        "plain/spellings": plain_spellings.spellings.lines,
        "nicknames": lexicon.nicknames.encode(),
        "said_alike": lexicon.said_alike.encode(),
        "own_scripts": lexicon.own_scripts.lines,
        **{f"written/{origin}": each.exceptions for origin, each in lexicon.capitals.items()},
    }
    arrays = {
        **{name: np.frombuffer(text, np.uint8) for name, text in texts.items()},
        "plain/owners": plain_spellings.owners,
        "plain/names": plain_spellings.names,
        "rows_per_name": compact(np.bincount(entries.owners)),
        "ids": np.ascontiguousarray(compact(entries.ids)),
        "weights": compact(entries.row_weights),
        "counts": compact(entries.row_counts),
    }
    header = {
        "labels": {label.name: label.values for label in lexicon.labels},
        "letters": lexicon.letters,
        "longest_name": lexicon.names.longest,
        "capitals": {
            origin: [[each.prefixes, each.small_words, each.small_openings], each.dots_its_i]
            for origin, each in lexicon.capitals.items()
        },
        "infamous": lexicon.infamous,
        "sources": lexicon.sources,
        "realms": lexicon.realms,
    }
    BUNDLED_FILE.write_bytes(safetensors.numpy.save(arrays, {"lexicon": json.dumps(header)}))
