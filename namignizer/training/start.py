"""A run's beginning: the settings that all workers share, the held-out names, the first weights."""

import zlib
from dataclasses import replace
from typing import TYPE_CHECKING

from namignizer.data_utils.name_data import NameData, choose_held_out
from namignizer.errors import OptionError, TrainingError
from namignizer.model.capitals import Capitals
from namignizer.model.known_names import KnownNames
from namignizer.model.model_file import SavedModel
from namignizer.model.network import Network, score_held_out
from namignizer.model.settings import Settings
from namignizer.training.inherit import inherit
from namignizer.training.plan import Plan

if TYPE_CHECKING:
    from namignizer.training.tf.devices import Devices
    from namignizer.training.tf.model import NamignizerModel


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
    return plan.parent.starting_style | plan.parent.labels.values_of(
        plan.style or plan.parent.labels.all_hidden
    )
