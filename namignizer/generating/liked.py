"""A name that was given to `like`, and the labels that it reads as."""

import numpy as np

from namignizer.alphabet import capitalise, plain
from namignizer.cultures import FANTASY
from namignizer.errors import OptionError, quote
from namignizer.lexicon.entries import Entries
from namignizer.lexicon.lexicon import Lexicon
from namignizer.model.labels import GIVEN, SURNAME, Label, Values
from namignizer.model.model_file import SavedModel
from namignizer.model.network import Network, forward
from namignizer.model.typed_names import read_typed

AT_HOME = 1 / 8_000  # a name with this share of a style's bearers belongs to it
_SURE_OF_A_STYLE, _SURE_OF_A_KIND = 0.5, 0.9


class Liked:
    """Of a whole person's name, `name` is the given name, and the surname helps to place it."""

    def __init__(
        self, typed: str, model: SavedModel, lexicon: Lexicon, network: Network, asked: Values
    ) -> None:
        read = read_typed(typed, model.alphabet)
        if not read.parts:
            raise OptionError.of("`like` {} cannot be used: {}", quote(typed), read.reason)
        self._model = model
        self._lexicon = lexicon
        self._network = network
        self._whole = "".join(read.parts)
        self.name, surname = self._given_and_surname(self._whole)
        self.is_a_person = bool(surname)
        self._vector = forward(network, model.alphabet.encode([self.name])).last_outputs

        asked_style = lexicon.labels.styles_in(asked)
        of_the_person = self._style_of_a_person(surname) if surname else {}
        self.spellings = {self.name, *lexicon.spellings_of(self.name)}
        pooled = lexicon.look_up([self.name], in_any_spelling=True)
        # Typed with its accents, a name says more of its origin: André is no Andre.
        is_exact = self.name != plain(self.name) and self.name in lexicon.names
        own = lexicon.look_up([self.name]) if is_exact else pooled
        own = _narrowed(own, of_the_person | asked_style).of_main_kind()
        self.values = (self._recorded_style(own) or self._guessed_style()) | of_the_person
        self.entries = _narrowed(pooled, self.values | asked_style).of_main_kind()
        for trait in lexicon.labels.traits:
            if value := trait.guess(self.shares(trait)):
                self.values[trait.name] = value

    def reading(self, used: Values) -> str:
        """What has been inferred, of the labels that are `used`, in one line."""
        inferred = [
            f"{key} {used[key]}" for key in self.values if used.get(key) == self.values[key]
        ]
        if self.is_a_person:
            inferred = ["a whole name", *(each for each in inferred if each != f"kind {GIVEN}")]
        return f"{capitalise(self._whole)} reads as {', '.join(inferred)}." if inferred else ""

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
        return np.prod([at_home(real, [name], {"kind": kind})[0] for name, kind in pairs], axis=0)

    def shares(self, trait: Label) -> np.ndarray:
        """Of each value: by the lexicon, or else as the network guesses."""
        totals = self.entries.weights_by(trait.name)[0]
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
            if chances.max() >= (_SURE_OF_A_KIND if may_be_given else _SURE_OF_A_STYLE):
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


def at_home(lexicon: Lexicon, names: list[str], values: Values) -> np.ndarray:
    """[names, origins]: 0 where nobody bears it, and growing slowly with its share of an origin."""
    entries = lexicon.look_up(names, in_any_spelling=True).where(**values)
    if not lexicon.labels.has("origin"):
        return np.log1p(entries.weights())[:, None]
    everyone = lexicon.entries.where(**values).totals_by("origin")
    sizes = np.array([everyone.get(each, 1) for each in lexicon.labels["origin"].values])
    return np.log1p(entries.weights_by("origin") / sizes / AT_HOME)
