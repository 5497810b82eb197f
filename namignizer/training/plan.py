"""How a run begins: what it starts from, its settings, its held-out names and its first weights.

The plan is made without TensorFlow, so that a mistake is refused before that slow import.
"""

import os
import secrets
import zlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from namignizer.alphabet import is_latin
from namignizer.data_utils.name_data import NameData, choose_held_out
from namignizer.errors import (
    Message,
    ModelFileError,
    OptionError,
    TrainingError,
    keyword,
    phrase,
    pieces_of,
    quote,
)
from namignizer.model import bundled, model_file
from namignizer.model.capitals import Capitals
from namignizer.model.known_names import KnownNames
from namignizer.model.labels import LabelIds
from namignizer.model.model_file import SavedModel
from namignizer.model.network import Network, score_held_out
from namignizer.model.settings import Settings
from namignizer.training.inherit import best_style, inherit
from namignizer.training.recipes import LARGEST_LIST_TO_FINE_TUNE, embedding_size_for, settings_for
from namignizer.training.run import History

if TYPE_CHECKING:
    from namignizer.training.tf.devices import Devices
    from namignizer.training.tf.model import NamignizerModel

_SHAPE = ("embedding_size", "hidden_size", "layers")


@dataclass(frozen=True)
class Plan:
    settings: Settings
    explanation: str
    default_labels: dict[str, str]
    parent: SavedModel | None = None
    ancestors: tuple[str, ...] = ()
    seen_before: frozenset[str] = frozenset()  # names that the parent may have trained on
    style: LabelIds | None = None  # the parent's style that training starts in
    checkpoint: SavedModel | None = None


def checked_defaults(data: NameData, asked: Mapping[str, str] | None) -> dict[str, str]:
    try:
        typed = [(str(key), str(value)) for key, value in (asked or {}).items()]
        values = data.label_set.values_meant(typed)
    except OptionError as error:
        # Whichever option asks for that label in generating, here it is this one.
        [ours] = pieces_of(keyword("default_labels"))
        pieces = [ours if piece.option else piece for piece in pieces_of(error.message)]
        raise OptionError(Message.of(*pieces)) from error
    ids = data.label_set.ids_of(values)
    if data.label_set.values_of(ids) != values:
        raise OptionError.of("`default_labels` takes one value of each label, and no range")
    if not data.records.rows_with(ids).any():
        raise OptionError.of("no name has all of `default_labels`")
    return data.label_set.values_of(ids)


def plan_new_run(
    data: NameData,
    preset: str,
    start_from: str | os.PathLike[str],
    chosen: dict[str, Any],
    default_labels: dict[str, str],
) -> Plan:
    """Choose the parent, if any, and the settings. `chosen` holds those that the user gave."""
    chosen = {"seed": secrets.randbelow(2**31), **chosen}
    parent, title, why = None, bundled.DEFAULT, ""
    if start_from == "auto":
        why = _reason_against_bundled(data, chosen)
        parent = None if why else model_file.load(bundled.path_of(title))
    elif start_from != "scratch":
        path = bundled.locate(start_from)
        parent, title = model_file.load(path), bundled.title_of(path)

    if parent is None:
        chosen["embedding_size"] = embedding_size_for(data.label_set)
        settings = _with_chosen(settings_for(len(data.names), preset), chosen)
        return Plan(
            settings, "Training from scratch" + (f": {why}." if why else "."), default_labels
        )

    shape = {name: getattr(parent.settings, name) for name in _SHAPE}
    _refuse_changes(chosen, shape, phrase("{}, which `start_from` continues", title))
    seen = _trained_on(parent)
    for ancestor in set(parent.ancestors).intersection(bundled.IDS):
        seen |= _trained_on(model_file.load(bundled.path_of(ancestor)))
    settings = settings_for(len(data.names), preset, fine_tuning=True)
    shape["embedding_size"] = max(shape["embedding_size"], embedding_size_for(data.label_set))
    settings = _with_chosen(settings, chosen | shape)
    # Data with the parent's own labels takes over their values, one by one.
    shares_styles = any(
        a.is_style and a.name == b.name for a in data.label_set for b in parent.labels
    )
    style = None if shares_styles else best_style(parent, data.names)
    explanation = _explanation(title, parent, style, data)
    ancestors = (title, *parent.ancestors)
    return Plan(settings, explanation, default_labels, parent, ancestors, frozenset(seen), style)


def _explanation(title: str, parent: SavedModel, style: LabelIds | None, data: NameData) -> str:
    text = (
        f"Fine-tuning the bundled model {title}" if title in bundled.IDS else f"Fine-tuning {title}"
    )
    if style and any(style):
        values = parent.labels.values_of(style)
        described = ", ".join(f"{label} {value}" for label, value in values.items())
        text += f", from the style that fits these names best ({described})"
    elif style and any(label.is_style for label in parent.labels):
        text += ", from all its styles together, as no one of them fits these names better"
    if new_letters := "".join(sorted(set("".join(data.names)) - set(parent.alphabet.letters))):
        text += f", with the new letters {quote(new_letters)}"
    return f"{text}."


def plan_resumed_run(
    data: NameData, path: Path, chosen: dict[str, Any], default_labels: dict[str, str]
) -> Plan:
    checkpoint = model_file.load(path)
    if checkpoint.run is None:
        raise ModelFileError(f"{path} is a model, but not a checkpoint")
    history = History.read(checkpoint.run)
    if history.data_fingerprint != data.fingerprint():
        raise TrainingError.of(
            "{} was trained on other data. Resume with that data, or start again with `force` in "
            "place of `resume`",
            path,
        )
    _refuse_changes(chosen, vars(checkpoint.settings), phrase("the run that `resume` continues"))
    if default_labels not in ({}, checkpoint.default_labels):
        raise OptionError.of("`default_labels` cannot change in the run that `resume` continues")
    explanation = f"Resuming after epoch {len(history.training_losses)}."
    checkpoint = replace(checkpoint, records=data.records)  # an old file may lack them
    return Plan(checkpoint.settings, explanation, checkpoint.default_labels, checkpoint=checkpoint)


def _trained_on(model: SavedModel) -> set[str]:
    if model.settings.refit or model.held_out.optimistic:
        return set(model.known_names)
    return set(model.known_names).difference(model.held_out.names)


def _with_chosen(settings: Settings, chosen: dict[str, Any]) -> Settings:
    """Apply the user's settings. Weight dropout has no flag, so `dropout` caps it too."""
    weight_dropout = min(settings.weight_dropout, chosen.get("dropout", 1))
    return replace(settings, weight_dropout=weight_dropout, **chosen)


def _reason_against_bundled(data: NameData, chosen: dict[str, Any]) -> str:
    if len(data.names) > LARGEST_LIST_TO_FINE_TUNE:
        return "the list is large enough"
    if chosen.keys() & set(_SHAPE):
        return "the network's size was given"
    letters = Counter(filter(str.isalpha, "".join(data.names)))
    if sum(count for letter, count in letters.items() if is_latin(letter)) < letters.total() / 2:
        return "the bundled model knows only Latin letters"
    return ""


def _refuse_changes(chosen: dict[str, Any], fixed: dict[str, Any], whose: str) -> None:
    for name in sorted(chosen.keys() & fixed.keys()):
        if chosen[name] != fixed[name]:
            raise OptionError.of(
                "{} is {} in {}, and cannot change", keyword(name), fixed[name], whose
            )


def agreed_settings(data: NameData, plan: Plan, devices: "Devices") -> Settings:
    if plan.settings.batch_size < (replicas := devices.strategy.num_replicas_in_sync):
        raise OptionError.of("`batch_size` must be at least {}, a name for each device", replicas)
    position = plan.checkpoint and plan.checkpoint.run and plan.checkpoint.run["training_losses"]
    mark = zlib.crc32(repr((data.fingerprint(), replace(plan.settings, seed=0), position)).encode())
    seed, highest, negated_lowest = devices.agree(plan.settings.seed, mark, -mark)
    if highest != -negated_lowest:
        raise TrainingError("the workers must all have the same data, options and checkpoint")
    return replace(plan.settings, seed=int(seed))


def untrained_model(data: NameData, plan: Plan, model: "NamignizerModel") -> SavedModel:
    held_before = set(plan.parent.held_out.names if plan.parent else ())
    is_held_out = choose_held_out(data, model.settings.seed, plan.seen_before, held_before)
    held_out_names = data.select(is_held_out).names
    weights = model.get_arrays()
    if plan.parent:
        training_names = data.select(~is_held_out).names
        weights = inherit(
            plan.parent, weights, model.alphabet, model.labels, training_names, plan.style
        )
    optimistic = not plan.seen_before.isdisjoint(held_out_names)
    held_out = score_held_out(Network(weights), model.alphabet, held_out_names, optimistic)
    return SavedModel(
        weights=weights,
        alphabet=model.alphabet,
        labels=model.labels,
        settings=model.settings,
        known_names=KnownNames.of(data.names),
        records=data.records,
        held_out=held_out,
        ancestors=plan.ancestors,
        default_labels=plan.default_labels,
        capitals=Capitals.learn(data.names, data.written),
        starting_style=_starting_style(plan),
    )


def _starting_style(plan: Plan) -> dict[str, str]:
    if plan.parent is None:
        return {}
    labels = plan.parent.labels
    return plan.parent.starting_style | labels.values_of(plan.style or labels.all_hidden)
