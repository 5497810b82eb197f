"""With a year asked for, people are born evenly over its years, and named as was then usual.

The name is drawn first, from all those years together, and then its year by Bayes's rule. That
gives the same people as drawing the year first, and needs one slot and not one for each decade.
"""

from dataclasses import replace
from typing import cast

import numpy as np

from namignizer.generating.slots import Slot
from namignizer.lexicon.entries import Entries
from namignizer.lexicon.lexicon import Lexicon
from namignizer.model.labels import Decade


def years_of(slot: Slot, lexicon: Lexicon) -> list[range]:
    """For each of the lexicon's decades, the years of it that were asked for."""
    return cast(Decade, lexicon.labels["decade"]).years_in(str(slot.options.year))


def births_by_decade(entries: Entries, slot: Slot, lexicon: Lexicon) -> Entries:
    """The slot's rows, weighed so that each decade counts by its number of years asked for."""
    label, everyone = lexicon.labels["decade"], lexicon.entries.where(**slot.required_labels)
    births = everyone.totals_by("decade")
    years = zip(label.values, years_of(slot, lexicon), strict=True)
    factors = np.array([len(own) / births.get(decade, np.inf) for decade, own in years])
    own = entries.where(**slot.required_labels)
    decades = own.places_among("decade", label.values, if_hidden=0)
    return replace(own, row_weights=own.row_weights * factors[decades])


def draw_years(chances: np.ndarray, years: list[range], luck: np.ndarray) -> np.ndarray:
    """From each person's chance of each decade, and a random number below 1 for each person."""
    bounds = np.pad(chances.cumsum(axis=1), [(0, 0), (1, 0)])  # [people, decades + 1]
    points, people = luck * bounds[:, -1], np.arange(len(luck))
    decades = (bounds[:, 1:] <= points[:, None]).sum(axis=1)
    within = (points - bounds[people, decades]) / chances[people, decades]
    starts, sizes = np.array([[own.start, len(own)] for own in years]).T
    return starts[decades] + np.minimum(within * sizes[decades], sizes[decades] - 1).astype(int)
