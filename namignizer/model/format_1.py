"""The upgrade from format 1, which had no other labels than two, no records and no checksum."""

import numpy as np

from namignizer.model.alphabet import Alphabet
from namignizer.model.contents import Header, entries, entry
from namignizer.model.known_names import KnownNames
from namignizer.model.saved_model import Arrays

# Format 1 had one bundled model, and called it this. A file called us was not that model.
_ANCESTORS = {"the bundled model": "us", "us": "./us", "world": "./world"}


def upgrade(header: Header, arrays: Arrays) -> tuple[Header, Arrays]:
    labels = entry(header, "labels", dict)
    names = sorted(arrays["known_names"].tobytes().decode().splitlines())
    held_out = arrays["held_out/names"].tobytes().decode().splitlines()
    # With no checksum, damage to the names can only show against the other entries.
    if Alphabet.of(names).letters != header["alphabet"] or not set(held_out) <= set(names):
        raise ValueError("its alphabet or its held-out names are not those of its known names")
    known = KnownNames.of(names)
    changes = {
        "labels": [
            {"name": "gender", "values": labels["genders"]},
            {"name": "decade", "values": [f"{year}s" for year in entries(labels, "decades", int)]},
        ],
        "combinations": [],
        "default_labels": {},
        "longest_name": known.longest,
        "ancestors": [_ANCESTORS.get(title, title) for title in entries(header, "ancestors", str)],
    }
    return header | changes, arrays | {"known_names": np.frombuffer(known.lines, np.uint8)}
