"""How a part is written out: in Latin letters, in a to z alone, or in its own script."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from anyascii import anyascii

from namignizer.alphabet import LATIN, UNSPACED, capitalise, normalise
from namignizer.errors import OptionError
from namignizer.generating.slots import PersonPlan, Slot
from namignizer.lexicon.lexicon import Lexicon
from namignizer.model.labels import FEMALE, GIVEN, MALE, PLACE, PLURALS
from namignizer.options import ASCII, NATIVE


def in_latin(part: str, slot: Slot, lexicon: Lexicon) -> str:
    """A normalised part, with its capitals."""
    if slot.is_patronymic_or_listed:
        return capitalise(part)
    text = lexicon.write(part, slot.labels.get("origin"))
    if slot.is_real or not slot.culture.respelling or part in lexicon.names:
        return text
    mended = slot.culture.respelled(text, slot.labels.get("kind", ""))  # as in Ó hAodha
    return mended if normalise(mended) == part else text


def with_its_writer(slot: Slot, lexicon: Lexicon) -> Slot:
    """The writer gives nothing for a part that cannot be written in the script."""
    latin = partial(in_latin, slot=slot, lexicon=lexicon)
    write: Callable[[str], str] = latin
    if slot.options.script == ASCII:
        write = cache(lambda part: slot.culture.in_ascii(latin(part)))
    elif _script_of(slot, lexicon) != LATIN:
        write = _own_writer(slot, lexicon)
    return replace(slot, write=write)


def with_its_pattern(plan: PersonPlan, lexicon: Lexicon) -> PersonPlan:
    """The text between the parts must be of the same script as they are."""
    pattern, scripts = plan.template.pattern, {_script_of(slot, lexicon) for slot in plan.slots}
    if plan.slots[0].options.script == ASCII:
        return replace(plan, pattern=re.sub("[^{}]+", lambda text: _in_ascii(text[0]), pattern))
    if scripts != {LATIN} and (len(scripts) > 1 or re.search("[A-Za-z]", pattern)):
        raise OptionError.of("`script`: this `template` would mix scripts in one name")
    is_joined = scripts <= set(UNSPACED) and plan.slots[0].options.full
    return replace(plan, pattern=pattern.replace(" ", "") if is_joined else pattern)


def _in_ascii(text: str) -> str:
    return anyascii(text).replace("{", "(").replace("}", ")")


def _script_of(slot: Slot, lexicon: Lexicon) -> str:
    is_native = slot.options.script == NATIVE
    return lexicon.own_scripts.script_of(slot.labels.get("origin", "")) if is_native else LATIN


def _own_writer(slot: Slot, lexicon: Lexicon) -> Callable[[str], str]:
    origin, kind = slot.labels["origin"], slot.labels.get("kind", GIVEN)
    if slot.culture.romanising.letter_for_letter and kind != PLACE:
        return lambda part: capitalise(slot.culture.romanising.undo(part))
    if kind == PLACE:
        raise OptionError.of("`script`: {} places come only in Latin letters", origin.title())
    if not slot.is_real:
        raise OptionError.of(
            "`script`: invented {} {} have no sure spelling in their own script. For real ones, "
            "choose `known_only`",
            origin.title(),
            PLURALS[kind],
        )
    forms = _commonest_forms(lexicon, kind, origin, slot.labels.get("gender"))
    if slot.is_patronymic:
        rule, is_for_a_daughter = slot.culture.own_script_patronymic, slot.gender == FEMALE
        forms = {
            slot.part_from(father) or "": capitalise(rule.of(form.lower(), is_for_a_daughter) or "")
            for father, form in forms.items()
        }
    return lambda part: forms.get(part, "")


def _commonest_forms(
    lexicon: Lexicon, kind: str, origin: str, gender: str | None
) -> dict[str, str]:
    """Wei is 伟 for a man and 薇 for a woman. With neither asked for, most bearers decide."""
    if gender in (FEMALE, MALE) or kind != GIVEN:
        return lexicon.own_scripts.commonest_forms(kind, origin, gender or "")
    womens, mens = (lexicon.own_scripts.commonest_forms(kind, origin, x) for x in (FEMALE, MALE))
    shared = sorted(womens.keys() & mens.keys())
    bearers = lexicon.look_up(shared).where(kind=kind, origin=origin)
    are_womens = bearers.where(gender=FEMALE).weights() >= bearers.where(gender=MALE).weights()
    return womens | mens | {x: womens[x] for x, own in zip(shared, are_womens, strict=True) if own}
