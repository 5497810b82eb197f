"""A name that was given to `like`: the labels that it reads as, and how like it other names are.

Its *kin* are the real names of its origin, gender, era and popularity that are at home in the same
other countries. The likest names share its sound as well.
"""

import re
from collections.abc import Sequence

import numpy as np

from namignizer.alphabet import capitalise, normalise, plain, unaccented
from namignizer.cultures import FANTASY, count_syllables
from namignizer.cultures.rudeness import sound_of
from namignizer.errors import OptionError, quote
from namignizer.lexicon.entries import Entries
from namignizer.lexicon.lexicon import Lexicon
from namignizer.lexicon.ranks import AT_HOME
from namignizer.model.labels import FEMALE, GIVEN, MALE, SURNAME, Label, Values
from namignizer.model.model_file import SavedModel
from namignizer.model.network import Network, forward
from namignizer.model.typed_names import UNSCORABLE, read_typed

# What a whole unit of each measure adds to the log of a name's weight. They were set by reading
# the lists for a few names: a parent minds era and gender most, and sound least.
WEIGHTS = {
    "same_traits": 20,
    "same_origins": 14,
    "tenfold_popularity": -5,
    "syllable": -1.2,
    "letter": -0.5,
    "shared_sound": 0.7,
}
_BEARERS = {FEMALE: "a woman", MALE: "a man"}
NEAREST_KIN = 1_500  # names, which are enough examples for 5-grams


class Likeness:
    """Of a whole person's name, `name` is the given name, and the surname helps to place it."""

    def __init__(
        self, typed: str, model: SavedModel, lexicon: Lexicon, network: Network, asked: Values
    ) -> None:
        read, origin = read_typed(typed, model.alphabet), None
        if read.verdict == UNSCORABLE:  # It may be in its bearers' own script.
            latin, origin = lexicon.in_latin(normalise(typed))
            read = read_typed(latin, model.alphabet)
        if not read.parts:
            raise OptionError.of("`like` {} cannot be used: {}", quote(typed), read.reason)
        self._model = model
        self._lexicon = lexicon
        self._network = network
        self._whole = "".join(read.parts)
        self.name, surname = self._given_and_surname(self._whole)
        self.is_a_person = bool(surname)
        self.spellings = {self.name, *lexicon.spellings_of(self.name)}
        self._vector = forward(network, model.alphabet.encode([self.name])).last_outputs

        asked_style = lexicon.labels.styles_in(asked)
        of_the_person = self._style_of_a_person(surname) if surname else {}
        of_the_person |= {"origin": origin} if origin else {}
        pooled = lexicon.look_up([self.name], in_any_spelling=True)
        # Typed with its accents, a name says more of its origin: André is no Andre.
        is_exact = self.name != plain(self.name) and self.name in lexicon.names
        own = lexicon.look_up([self.name]) if is_exact else pooled
        own = _narrowed(own, of_the_person | asked_style).of_main_kind()
        self.labels = (self._recorded_style(own) or self._guessed_style()) | of_the_person
        self._entries = _narrowed(pooled, self.labels | asked_style).of_main_kind()
        for trait in lexicon.labels.traits:
            if value := trait.guess(self._shares(trait)):
                self.labels[trait.name] = value

    def reading(self, used: Values) -> str:
        """One line that says what has been inferred, of the labels that are `used`."""
        own = {key: value for key, value in self.labels.items() if used.get(key) == value}
        if not (own or self.is_a_person):
            return ""
        kind = own.pop("kind", "")
        if self.is_a_person:
            kind = "whole"
        noun = kind if kind == SURNAME else f"{kind} name".strip()
        what = f"{own.pop('origin', '').title()} {noun}".strip()
        what += f" for {_BEARERS[own.pop('gender')]}" if "gender" in own else ""
        what += f" born in the {own.pop('decade')}" if "decade" in own and " for " in what else ""
        what += "".join(f", of the {key} {value}" for key, value in own.items())
        article = "an" if re.match("[AEIO]|Uz", what) else "a"
        return f"{capitalise(self._whole)} reads as {article} {what}."

    def kinship(self, weights: np.ndarray, labels: Values) -> np.ndarray:
        """For each known name, the log of its weight as kin. It is -inf where `weights` is 0."""
        log_weights = np.where(weights > 0, 0.0, -np.inf)
        lexicon, members = self._lexicon, np.flatnonzero(weights)
        if not len(members):
            return log_weights
        style = lexicon.labels.styles_in(labels)
        theirs = lexicon.entries.where(**style).only(weights > 0)
        for trait in lexicon.labels.traits:
            totals = theirs.weights_by(trait.name)  # [members, values]
            # An era is told by a name's share of each decade's births, however few those were.
            scale = 1 if trait.is_of_a_person else 1 / np.maximum(totals.sum(axis=0), 1e-300)
            own = self._shares(trait) * totals.any(axis=0)
            log_weights[members] += WEIGHTS["same_traits"] * _overlap(totals * scale, own * scale)

        # A rare name counts as the 2,000th, or its kin would be mostly odd spellings.
        popularity, own = theirs.weights(), self._entries.where(**style).total_weight()
        wanted = max(own, np.sort(popularity)[::-1][min(2_000, len(members) // 5)])
        log_weights[members] += WEIGHTS["tenfold_popularity"] * abs(np.log10(popularity / wanted))

        if lexicon.labels.has("origin"):  # Theo and Hugo are both at home in France and in Sweden.
            nearest = members[np.argsort(-log_weights[members])[: 2 * NEAREST_KIN]]
            kind = {"kind": labels["kind"]} if "kind" in labels else {}
            homes = _at_home(lexicon, [self.name, *lexicon.names.at(nearest)], kind)
            log_weights[nearest] += WEIGHTS["same_origins"] * _overlap(homes[1:], homes[0])
        return log_weights

    def nearest_kin(self, labels: Values, required_labels: Values) -> list[str]:
        """There are none where the whole style is hardly more."""
        log_weights = self.kinship(self._lexicon.typical_weights(**required_labels), labels)
        if np.isfinite(log_weights).sum() < 2 * NEAREST_KIN:
            return []
        return self._lexicon.names.at(np.argpartition(-log_weights, NEAREST_KIN)[:NEAREST_KIN])

    def of_sound(self, names: Sequence[str], language: str) -> np.ndarray:
        """A score for each name, by how like this one it sounds."""
        syllables = np.array([count_syllables(name, language) for name in names])
        lengths, own = np.array([len(name) for name in names]), _sounds(self.name)
        return (
            WEIGHTS["shared_sound"] * np.array([len(own & _sounds(name)) for name in names])
            + WEIGHTS["syllable"] * abs(syllables - count_syllables(self.name, language))
            + WEIGHTS["letter"] * abs(lengths - len(self.name))
        )

    def _given_and_surname(self, whole: str) -> tuple[str, str]:
        """In either order. New York and Mary Ann are one name each."""
        lexicon, words = self._lexicon, whole.split()
        if len(words) < 2 or whole in lexicon.names or not lexicon.labels.has("kind"):
            return whole, ""
        ends = [words[0], words[-1]]
        if lexicon.spellings_of(whole) and all(map(lexicon.is_given_name, ends)):
            return plain(whole), ""

        def claim(pair: list[str]) -> tuple[float, bool]:
            return self._homes_of_both(*pair).max(), lexicon.is_given_name(pair[0])

        given, surname = max(ends, ends[::-1], key=claim)
        return (given, surname) if any(claim([given, surname])) else (whole, "")

    def _style_of_a_person(self, surname: str) -> Values:
        """The origin in which both parts are most at home, if there is one."""
        both = self._homes_of_both(self.name, surname)
        if not self._lexicon.labels.has("origin") or not both.any():
            return {"kind": GIVEN}
        origins, default = self._lexicon.labels["origin"].values, self._model.default_labels
        # The default origin is large, so each of its names has a smaller share.
        both *= [2 if origin == default.get("origin") else 1 for origin in origins]
        return {"kind": GIVEN, "origin": origins[both.argmax()]}

    def _homes_of_both(self, given: str, surname: str) -> np.ndarray:
        """For each origin."""
        real = self._lexicon.without_fantasy()
        pairs = (given, GIVEN), (surname, SURNAME)
        return np.prod([_at_home(real, [name], {"kind": kind})[0] for name, kind in pairs], axis=0)

    def _shares(self, trait: Label) -> np.ndarray:
        """Of each value: by the lexicon, or else as the network guesses."""
        totals = self._entries.weights_by(trait.name)[0]
        return totals / totals.sum() if totals.any() else self._chances(trait.name).astype(float)

    def _recorded_style(self, own: Entries) -> Values | None:
        """The default origin may hold the names of all others, as American does.

        So a name that others have too stays there only if it is common there, or if it is at home
        in many. Theo is American, and Priya is Indian.
        """
        styles = own.styles()
        if own.labels.has("origin"):
            fantasy = self._lexicon.realms.get(FANTASY, ())
            styles = [style for style in styles if style.get("origin") not in fantasy] or styles
            default = self._model.default_labels.get("origin")
            others = [style for style in styles if style.get("origin") not in (default, None)]
            for home in [style for style in styles if default and style.get("origin") == default]:
                everyone = self._lexicon.entries.where(**home).total_weight()
                share = own.where(**home).total_weight() / everyone
                if not others or share * len(others) >= AT_HOME:
                    return home
            styles = others

        def claim(style: Values) -> tuple[float, float]:
            return own.where(**style).total_weight(), self._chance_of(style)

        return max(styles, key=claim, default=None)

    def _guessed_style(self) -> Values:
        """A name that it cannot place is taken for a given name."""
        style = {}
        for label in self._model.labels:
            if not label.is_style:
                continue
            chances = self._chances(label.name)
            may_be_given = GIVEN in label.values and " " not in self.name
            if chances.max() >= (0.9 if may_be_given else 0.5):
                style[label.name] = label.values[chances.argmax()]
            elif may_be_given:
                style[label.name] = GIVEN
        return style

    def _chance_of(self, style: Values) -> float:
        if not self._model.has_learned(style):
            return 0
        labels = self._model.labels
        chances = [self._chances(name)[labels[name].values.index(style[name])] for name in style]
        return float(np.prod(chances))

    def _chances(self, label: str) -> np.ndarray:
        """A name that it does not know may well be a real one."""
        chances = self._network.label_probabilities(label, self._vector)
        return self._lexicon.ruling_out_fantasy(self._model.labels[label], chances)[0]


def _narrowed(entries: Entries, values: Values) -> Entries:
    """The rows with these values, unless there are none."""
    return entries.where(**values) if entries.has(**values) else entries


def _at_home(lexicon: Lexicon, names: list[str], values: Values) -> np.ndarray:
    """[names, origins]: 0 where nobody bears it, and growing slowly with its share of an origin."""
    entries = lexicon.look_up(names, in_any_spelling=True).where(**values)
    if not lexicon.labels.has("origin"):
        return np.log1p(entries.weights())[:, None]
    everyone = lexicon.entries.where(**values).totals_by("origin")
    sizes = np.array([everyone.get(each, 1) for each in lexicon.labels["origin"].values])
    return np.log1p(entries.weights_by("origin") / sizes / AT_HOME)


def _overlap(rows: np.ndarray, own: np.ndarray) -> np.ndarray:
    """For each row of amounts, 1 if it is in the same proportions as `own`, and at least 0."""
    shares = rows / np.maximum(rows.sum(axis=1, keepdims=True), 1e-300)
    return np.sqrt(shares) @ np.sqrt(own / max(own.sum(), 1e-300))


def _sounds(name: str) -> set[tuple[str, str]]:
    """What the ear picks out in a name."""
    heard = sound_of(unaccented(name))
    vowels = re.findall("[aeiou]+", heard) or [""]
    return {
        ("first sound", "vowel" if heard[0] in "aeiou" else heard[0]),
        ("opening", heard[:2]),
        ("first vowel", vowels[0][:1]),
        ("last vowel", vowels[-1][-1:]),
        ("last letter", heard[-1]),
        ("ending", heard[-2:]),
    }
