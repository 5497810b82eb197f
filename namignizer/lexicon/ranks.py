"""How common a name is: its rank among a decade's births, and where it is at home."""

import numpy as np

from namignizer.lexicon.entries import Entries
from namignizer.lexicon.lexicon import Lexicon
from namignizer.model.labels import FEMALE, MALE, Values

AT_HOME = 1 / 8_000  # With this share of an origin's bearers, a name is familiar there.


def ranks_by(weights: np.ndarray) -> np.ndarray:
    """The heaviest is 1, and equals share a rank. What weighs nothing has infinity."""
    ranks, places = np.full(len(weights), np.inf), np.flatnonzero(weights)
    ranks[places] = 1 + np.sort(-weights[places]).searchsorted(-weights[places])
    return ranks


def ranks_of(lexicon: Lexicon, labels: Values) -> np.ndarray:
    """For every name, its rank within its gender: in the decades asked for, or else the latest."""
    everyone = lexicon.entries.where(**{key: labels[key] for key in labels if key != "gender"})
    genders = [labels["gender"]] if labels.get("gender") in (FEMALE, MALE) else None
    groups = [everyone.where(gender=each) for each in genders or everyone.values("gender")]
    by_gender = [_recent_weights(group, "decade" in labels) for group in groups or [everyone]]
    ranks = np.array(list(map(ranks_by, by_gender)))
    return np.take_along_axis(ranks, np.argmax(by_gender, axis=0)[None], axis=0)[0]


def caveat_on_ranks(lexicon: Lexicon, labels: Values) -> str:
    """What a user should know, where they are not of counted births."""
    group, whose = lexicon.entries.where(**labels), labels["origin"].title()
    if not (decades := group.values("decade")):
        return f"These {whose} ranks are among bearers of all ages."
    if group.where(decade=decades[-1]).row_counts.any():
        return ""
    if "decade" in labels:
        return f"These {whose} ranks are estimates, and each decade has only fifty names a gender."
    return f"These {whose} ranks are estimates, and past fifty are among bearers of all ages."


def _recent_weights(group: Entries, is_dated_already: bool) -> np.ndarray:
    """An estimated decade has only its commonest names. The others follow, by all their bearers."""
    if is_dated_already or not (decades := group.values("decade")):
        return group.weights()
    latest = group.where(decade=decades[-1])
    if latest.row_counts.any():
        return latest.weights()
    return latest.weights() + group.weights() / (1 + group.total_weight())


def are_at_home(lexicon: Lexicon, names: list[str], labels: Values) -> np.ndarray:
    """In any spelling, since Lucía is Lucia in England."""
    bearers = lexicon.look_up(names, in_any_spelling=True).where(**labels).weights()
    return (bearers > 0) & (bearers >= AT_HOME * lexicon.entries.where(**labels).total_weight())
