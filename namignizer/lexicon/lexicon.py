"""A lexicon: real names, and the facts about each. Where it speaks, the network need not guess.

The bundled one is a file of its own, so that a fact is corrected without training. Any other
model's is made from the records of its training names, and nothing else reads those.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
import safetensors.numpy

from namignizer.alphabet import unaccented
from namignizer.lexicon.entries import Entries
from namignizer.model import bundled, model_file
from namignizer.model.known_names import KnownNames
from namignizer.model.labels import GIVEN, LabelSet
from namignizer.model.model_file import SavedModel
from namignizer.model.records import Labels, compact, distinct_rows

BUNDLED_FILE = Path(__file__).with_name("world.safetensors")
_WELL_KNOWN = 100  # bearers


@dataclass(frozen=True)
class Lexicon:
    names: KnownNames  # normalised
    entries: Entries  # of all of them
    has_records: bool = True  # format 1 kept none, so no label can be ruled in or out

    @property
    def labels(self) -> LabelSet:
        return self.entries.labels

    def has(self, /, **values: str) -> bool:
        """Whether any name may have all of these."""
        return not self.has_records or self.entries.has(**values)

    def look_up(self, names: Sequence[str], *, pool_accents: bool = False) -> Entries:
        """With `pool_accents`, José has the rows of Jose too."""
        places, spellings = [], []
        for place, name in enumerate(names):
            for spelling in dict.fromkeys([name, unaccented(name)] if pool_accents else [name]):
                places.append(place)
                spellings.append(spelling)
        owners = self.entries.owners
        wanted = self.names.indexes(spellings).astype(owners.dtype)  # -1 has no rows
        starts = owners.searchsorted(wanted)
        sizes = owners.searchsorted(wanted, side="right") - starts
        rows = np.repeat(starts + sizes - sizes.cumsum(), sizes) + np.arange(sizes.sum())
        owners = np.repeat(np.array(places, np.intp), sizes)
        return self.entries.rows(rows).renumbered(owners, len(names))

    def starting_with(self, letters: str) -> Entries:
        names, owners = self.names.starting_with(letters), self.entries.owners
        bounds = owners.searchsorted(np.array([names.start, names.stop], owners.dtype))
        return self.entries.rows(slice(*bounds))

    def typical_weights(self, /, **values: str) -> np.ndarray:
        """For every name, its weight with these values, or 0 if most of its bearers differ.

        Thousands of boys were called Mary, and it is no boy's name.
        """
        weights = self.entries.where(**values).weights()
        for label in self.labels:
            if label.is_of_a_person and label.name in values:
                others = {name: values[name] for name in values if name != label.name}
                weights *= weights >= self.entries.where(**others).weights_by(label.name).max(
                    axis=1
                )
        return weights

    def are_well_known(self, names: Sequence[str]) -> np.ndarray:
        """Whether many people have been counted with each."""
        return self.look_up(names).of_people().counts() >= _WELL_KNOWN

    def is_given_name(self, name: str) -> bool:
        """Where there are no kinds, every known name counts as one."""
        if not self.labels.has("kind"):
            return name in self.names
        return self.look_up([name], pool_accents=True).of_main_kind().has(kind=GIVEN)

    def names_alone(self) -> "Lexicon":
        return replace(self, entries=self.entries.rows(slice(0)))

    def save(self, path: Path) -> None:
        entries = self.entries
        arrays = {
            "names": np.frombuffer(self.names.lines, np.uint8),
            "unaccented_names": np.frombuffer(self.names.unaccented.lines, np.uint8),
            "rows_per_name": compact(np.bincount(entries.owners)),
            "ids": np.ascontiguousarray(compact(entries.ids)),
            "weights": compact(entries.row_weights),
            "is_counted": entries.is_counted,
        }
        labels = {label.name: label.values for label in self.labels}
        header = json.dumps({"labels": labels, "longest_name": self.names.longest})
        path.write_bytes(safetensors.numpy.save(arrays, {"lexicon": header}))


def lexicon_of(model: SavedModel) -> Lexicon:
    if model.uses_bundled_lexicon:
        return bundled_lexicon()
    names, records = model.known_names, model.records
    if records is None:
        nothing_known = np.tile(model.labels.all_hidden, (len(names), 1))
        records = Labels(model.labels, np.arange(len(names)), nothing_known, np.ones(len(names)))
    return Lexicon(names, entries_of(records), has_records=model.records is not None)


def entries_of(records: Labels) -> Entries:
    """Where most rows of a style have a 1, that only says that the name was on a plain list."""
    ids = np.ascontiguousarray(records.ids.T)
    is_style = np.array([label.is_style for label in records.values])
    _, style_of_row = distinct_rows(ids[is_style])
    style_of_row = np.broadcast_to(style_of_row, len(records.counts))
    is_one = records.counts == 1
    is_plain_list = np.bincount(style_of_row, is_one) > np.bincount(style_of_row) / 2
    is_counted = ~(is_one & is_plain_list[style_of_row])
    size = int(records.name_index[-1]) + 1
    return Entries(records.values, size, records.name_index, ids, records.counts, is_counted)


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
        lines, unaccented_lines = array("names").tobytes(), array("unaccented_names").tobytes()
        per_name, columns = array("rows_per_name"), map(array, ["ids", "weights", "is_counted"])
        owners = np.repeat(np.arange(len(per_name), dtype=np.int32), per_name)
        entries = Entries(LabelSet.of(header["labels"]), len(per_name), owners, *columns)
    return Lexicon(KnownNames(lines, header["longest_name"], unaccented_lines), entries)
