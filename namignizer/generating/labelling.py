"""The labels of each slot: those asked for, then a liked name's, then the model's defaults.

They are chosen so that all the parts of a name are of one gender, and so that no slot has a
combination of labels that no real name has.

A *style*, such as an origin or a kind, changes how a whole name is spelled. A *trait*, which is
gender or decade, only shades the names of a style.
"""

from namignizer.cultures import culture, cultures
from namignizer.errors import OptionError, listed
from namignizer.generating.slots import Slot
from namignizer.generating.templates import Blank, Template
from namignizer.lexicon.lexicon import Lexicon
from namignizer.model.labels import MALE, PLURALS, Label, Values
from namignizer.model.model_file import SavedModel
from namignizer.options import GenerateOptions


class Labeller:
    def __init__(
        self, model: SavedModel, lexicon: Lexicon, options: GenerateOptions, guessed: Values
    ) -> None:
        """`guessed` is from a liked name. Unlike what was asked for, it may be dropped."""
        self._model = model
        self._lexicon = lexicon
        self._labels = lexicon.labels
        self._options = options
        self._guessed = guessed

    def slots_by_gender(self, template: Template, asked: Values) -> dict[str | None, list[Slot]]:
        """The template's slots, once for each gender that its people may have."""
        if template.is_one_name and not self._options.full:
            return {asked.get("gender"): [self._slot(template.blanks[0], asked, is_a_part=False)]}

        styles = [self._style_of(asked | blank.values) for blank in template.blanks]
        by_gender = {}
        for gender in self._genders(template, styles, asked):
            wish = asked | ({"gender": gender} if gender else {})
            by_gender[gender] = [
                self._slot(blank, self._within(style, styles, wish), is_a_part=True, gender=gender)
                for blank, style in zip(template.blanks, styles, strict=True)
            ]
        return by_gender

    def labels_for(self, asked: Values, is_a_part: bool = True) -> Values:
        """What was asked for, filled out with as much of the guess as real names bear out."""
        guessed = self._labels.styles_in(self._guessed)
        may_be_real = self._options.known_only or is_a_part
        for guess in [guessed, *({name: guessed[name]} for name in guessed), {}]:
            labels = self._model.default_labels | guess | asked
            if self._can_give(labels) and (may_be_real or not self._is_closed_stock(labels)):
                break
        else:
            if not self._can_give(labels):
                raise OptionError(self._what_there_is(labels))
            raise OptionError.of(
                "{} {} are a closed stock, and a new one would read as a mistake. "
                "For real ones, add `known_only`",
                labels["origin"],
                PLURALS[labels["kind"]],
            )
        for name, value in self._labels.traits_in(self._guessed).items():
            if name not in labels and self._can_give(labels | {name: value}):
                labels[name] = value
        return labels

    def _style_of(self, asked: Values) -> Values:
        """With the defaults filled in."""
        asked_style = self._labels.styles_in(asked)
        return self._labels.styles_in(self.labels_for(asked_style))

    def _genders(self, template: Template, styles: list[Values], asked: Values) -> list[str | None]:
        """The one that is asked for or implied, or else those that all the slots can have."""
        if "gender" in asked or not self._labels.has("gender"):
            return [asked.get("gender")]
        label = self._labels["gender"]
        if implied := self._implied(template, styles, label) or self._guessed.get("gender"):
            return [implied]
        of_each_slot = [own for style in styles if (own := self._values_of(label, style))]
        shared = set.intersection(*of_each_slot) if of_each_slot else set()
        return [*sorted(shared)] if shared else [None]

    def _within(self, style: Values, styles: list[Values], wish: Values) -> Values:
        """The wish without the traits that this style lacks, as surnames lack a decade.

        A trait that no slot has stays, to be refused. But a person has a gender anyway.
        """
        for trait in self._labels.traits:
            if trait.name in wish and not self._values_of(trait, style):
                is_used = any(self._values_of(trait, other) for other in styles)
                wish = _without(wish, trait.name) if is_used or trait.is_of_a_person else wish
        return wish

    def _slot(
        self, blank: Blank, asked: Values, is_a_part: bool, gender: str | None = None
    ) -> Slot:
        options, asked = self._options, asked | blank.values
        labels = self.labels_for(asked, is_a_part)
        style = self._labels.styles_in(labels)
        is_real = options.known_only or self._is_closed_stock(labels)
        if not self._model.has_learned(labels):  # Its draws would ignore these labels.
            is_real = True
            if options.min_distance:
                raise OptionError.of(
                    "`min_distance` needs inventions, and the network has not learned these names"
                )
        # A list with no origin is said as the style that its training started from.
        language = (self._model.starting_style | labels).get("origin", "")
        gender = labels.get("gender", gender)
        # A guessed decade only makes a real name likelier, but its gender must be right.
        required = asked | style | {key: labels[key] for key in labels if key == "gender"}
        slot = Slot(blank.word, labels, required, is_real, language, options, gender)
        if slot.is_patronymic and not slot.culture.patronymic.rules:
            origins = [origin for origin, each in cultures().items() if each.patronymic.rules]
            raise OptionError.of("`template`: only {} names have a patronymic", listed(origins, 20))
        if slot.is_patronymic_or_listed:
            fathers = style | {"gender": MALE}
            return Slot(blank.word, fathers, fathers, True, language, options, gender)
        return slot

    def _can_give(self, labels: Values) -> bool:
        """Some real name must have them all, unless the network is asked for traits alone."""
        needs_real_names = self._options.known_only or self._labels.styles_in(labels)
        return not needs_real_names or self._lexicon.entries.has(**labels)

    def _values_of(self, trait: Label, style: Values) -> set[str]:
        if style or self._options.known_only:
            return set(self._lexicon.entries.where(**style).values(trait.name))
        return set(trait.values)

    def _is_closed_stock(self, labels: Values) -> bool:
        """Whether these names are so few and so well known, as Korean surnames are, that a new one
        would read as a mistake."""
        is_bundled = self._model.uses_bundled_lexicon
        return is_bundled and labels["kind"] in culture(labels["origin"]).closed

    def _implied(self, template: Template, styles: list[Values], trait: Label) -> str | None:
        """The value that a template implies, as "{female} {surname}" and "{given} Kowalska" do."""
        for blank in template.blanks:
            if trait.name in blank.values:
                return blank.values[trait.name]
        # A word that was typed in lower case, such as "of", is no name.
        typed = " ".join(template.texts)
        words = [word for own in template.fixed_words for word in own if word not in typed]
        if not self._labels.has("kind") or not words:
            return None
        entries = self._lexicon.look_up(words, in_any_spelling=True)
        for style in styles:  # In "{given} James", James is no given name.
            entries = entries.without("kind", style.get("kind", ""))
        bearers = entries.weights_by(trait.name).sum(axis=0)
        nearly_all_agree = bearers.max(initial=0) > 0.9 * bearers.sum()
        return trait.values[bearers.argmax()] if nearly_all_agree else None

    def _what_there_is(self, values: Values) -> str:
        """Leaves out one label at a time, and lists its values among names that have the rest."""
        labels, entries = [x for x in self._labels if x.name in values], self._lexicon.entries

        def described(values: Values) -> str:
            return ", ".join(f"{x.name} {values[x.name]}" for x in labels if x.name in values)

        problem = f"this model has too few names with {described(values)}"
        for label in labels:
            rest = _without(values, label.name)
            if not entries.has(**rest):
                continue
            advice = f"none has a {label.word}: leave that out"
            if found := entries.where(**rest).values(label.name):
                advice = f"its {label.name} can be {listed(found, 20)}"
            elif "origin" in rest and not label.is_style:
                others = entries.where(**_without(rest, "origin")).with_any(label.name)
                if origins := others.values("origin"):
                    advice += f", or ask for an origin that has: {listed(origins, 20)}"
            return f"{problem}. With {described(rest) or 'no other label'}, {advice}"
        return f"{problem}. Ask for fewer labels"


def _without(values: Values, *labels: str) -> Values:
    return {name: value for name, value in values.items() if name not in labels}
