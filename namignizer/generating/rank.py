"""Stage 4, rank: one score for each candidate, as the log of its chance of being wanted.

The network draws good names among bad ones, and the critic tells them apart. Its chance levels off
at 1, so all the names that are good enough score alike, and a little noise chooses among them. The
fit to a gender or a decade, and the likeness to a liked name, are added where they were asked for.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import compress

import numpy as np

from namignizer.alphabet import Alphabet
from namignizer.generating.critic import Comparison, Critic
from namignizer.generating.slots import Batch, Slot
from namignizer.lexicon.lexicon import Lexicon
from namignizer.model.labels import FEMALE, MALE, Values
from namignizer.model.model_file import SavedModel
from namignizer.model.network import Network, forward_in_any_order

# With this much noise, a name wins in proportion to the critic's chance to the power of 1 / NOISE.
NOISE = 0.17
GOOD_FIT = 0.3  # A better fit to the traits gains nothing, or the same few names would always win.
SELDOM_DRAWN, ALWAYS_DRAWN = -9, -6  # log-probabilities, for a batch of about a thousand
SHORTLIST = 1 / 4  # At least this share of a batch gets the slow checks.


class Examples:
    """The real names with which a slot's inventions are compared, and what follows from them."""

    def __init__(self, slot: Slot, alphabet: Alphabet, lexicon: Lexicon) -> None:
        kin = slot.likeness.nearest_kin(slot.labels, slot.required_labels) if slot.likeness else []
        self.names = list(filter(alphabet.can_spell, kin or commonest_names(lexicon, slot.labels)))
        self._alphabet, self._lexicon, self._labels = alphabet, lexicon, slot.labels

    @classmethod
    def of(cls, slot: Slot, alphabet: Alphabet, lexicon: Lexicon) -> "Examples":
        liked = slot.likeness and (slot.likeness.name, slot.likeness.labels, slot.required_labels)
        key = alphabet.letters, repr([slot.labels, liked])
        return lexicon.remembered.get(key, lambda: cls(slot, alphabet, lexicon))

    @cached_property
    def comparison(self) -> Comparison:
        style = self._lexicon.labels.styles_in(self._labels)
        return Comparison(self.names, self._alphabet, self._lexicon, style)

    @cached_property
    def usual_length(self) -> float:
        """Of the whole group, since rare names are longer than the commonest."""
        places = self._lexicon.entries.where(**self._labels).places()
        peers = self._lexicon.names.sample(places) if len(places) > len(self.names) else self.names
        return sum(map(len, peers)) / len(peers)


def commonest_names(lexicon: Lexicon, labels: Values, most: int = 6_000) -> list[str]:
    """The commonest real names with these labels. More would cost time, and be mostly rarities."""
    weights = lexicon.typical_weights(**labels)
    if np.count_nonzero(weights) < 30:  # A trait that so few have borrows its style's names.
        weights = lexicon.typical_weights(**lexicon.labels.styles_in(labels))
    places = np.flatnonzero(weights)
    if len(places) > most:
        places = np.random.default_rng(0).permutation(places)  # Ties must not go by the alphabet.
        places = places[np.argpartition(-weights[places], most)[:most]]
    return lexicon.names.at(np.sort(places))


class Ranker:
    def __init__(
        self,
        model: SavedModel,
        lexicon: Lexicon,
        slot: Slot,
        examples: Examples | None,  # which a slot of real names has no use for
        rng: np.random.Generator,
    ) -> None:
        self._model = model
        self._slot = slot
        self._rng = rng
        style = lexicon.labels.styles_in(slot.labels)
        self._traits = {} if slot.is_real else lexicon.labels.traits_in(slot.labels)
        # It has the style given and the traits hidden, so that it can guess those from a name.
        self._trait_reader = Network.of(model, style) if self._traits else None
        self._critic = None
        if examples and slot.strictness:
            self._critic = Critic(examples.comparison, slot.labels, bool(model.tuned_weights))
        names = examples.names if examples else []
        self._usual_length = sum(map(len, names)) / max(len(names), 1)
        self._ranked = 0
        self.has_preferences = bool(self._critic or self._traits or slot.likeness)

    def score(self, batch: Batch, wanted: int) -> np.ndarray:
        """The scores of a batch from which about `wanted` names will be selected."""
        slot, names, scores = self._slot, batch.names, np.zeros(len(batch.names))
        if not names or not self.has_preferences:
            return scores
        if slot.is_real:  # They come in order of kinship with the liked name, which still counts.
            places = self._ranked + np.arange(len(names))
            # Sound decides only within each 150, since distant kin are often rare names.
            scores -= np.log(places % 150 + 5) + 10 * (places // 150)
            self._ranked += len(names)
        else:
            scores += NOISE * self._rng.gumbel(size=len(names))
        if slot.likeness:
            scores += slot.likeness.of_sound(names, slot.language)
        if slot.is_real:
            return scores

        critic, log_odds = self._critic, np.zeros(len(names))
        if critic:
            log_odds = critic.quick_log_odds(names, batch.log_probs)
        share = max(SHORTLIST, 4 * wanted / len(names))
        is_shortlisted = self._best_share(names, scores + log_odds, share) | (log_odds > 0)
        shortlist = list(compress(names, is_shortlisted))
        if critic and wanted <= 2_000:  # For more, the slow measures would take minutes.
            log_odds[is_shortlisted] += critic.slow_log_odds(shortlist)
        scores += slot.strictness * -np.logaddexp(0, -log_odds)  # from log-odds to a log-chance
        if self._model.tuned_weights and critic:
            # Its favourites are in every batch, so each must win less often when it is there.
            scores -= NOISE * (np.clip(batch.log_probs, SELDOM_DRAWN, ALWAYS_DRAWN) - SELDOM_DRAWN)
        if self._trait_reader:
            unread = is_shortlisted
            if critic and self._traits in ({"gender": FEMALE}, {"gender": MALE}):
                unread = unread & ~critic.were_kept(names)  # Readers took those for this gender.
            scores[unread] += self._trait_scores(list(compress(names, unread)), self._trait_reader)
        # This outweighs what selection charges, so the others win only when better names run out.
        return scores - 25 * ~is_shortlisted

    def _best_share(self, names: Sequence[str], scores: np.ndarray, share: float) -> np.ndarray:
        """A mask. It goes by initial, short and long apart, so that selection has a choice."""
        groups, mask = defaultdict(list), np.zeros(len(names), bool)
        for at in np.argsort(-scores).tolist():
            groups[names[at][0], len(names[at]) > self._usual_length].append(at)
        for group in groups.values():
            mask[group[: 1 + int(share * len(group))]] = True
        return mask

    def _trait_scores(self, names: Sequence[str], reader: Network) -> np.ndarray:
        """Many draws for boys would pass for girls. So each is read back, traits hidden."""
        fits = np.ones(len(names))
        for rows, result in forward_in_any_order(reader, self._model.alphabet, names):
            for trait, value in self._traits.items():
                chances = reader.label_probabilities(trait, result.last_outputs)
                fits[rows] *= self._model.labels[trait].fits(chances, value)
        return 0.3 * np.log(np.minimum(fits / GOOD_FIT, 1) + 1e-12)
