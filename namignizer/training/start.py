"""A run's beginning: its held-out names and first weights, or a checkpoint's."""

import zlib
from dataclasses import replace

from namignizer.data_utils.name_data import NameData, choose_held_out
from namignizer.errors import OptionError, TrainingError
from namignizer.model.alphabet import Alphabet
from namignizer.model.model_file import SavedModel
from namignizer.model.network import Network
from namignizer.model.settings import Settings
from namignizer.model.spelling import score_held_out
from namignizer.training.inherit import inherit
from namignizer.training.plan import Plan
from namignizer.training.run import Run
from namignizer.training.tf.devices import Devices
from namignizer.training.tf.model import NamignizerModel


def start_run(data: NameData, plan: Plan, devices: Devices) -> Run:
    settings = _agreed_settings(data, plan, devices)
    with devices.strategy.scope():
        model = NamignizerModel(Alphabet.of(data.names), settings, data.label_set)
    return Run(data, model, plan.checkpoint or _untrained(data, plan, model), devices)


def _agreed_settings(data: NameData, plan: Plan, devices: Devices) -> Settings:
    if plan.settings.batch_size < (replicas := devices.strategy.num_replicas_in_sync):
        raise OptionError(f"--batch-size must be at least {replicas}, a name for each device")
    position = plan.checkpoint and plan.checkpoint.run and plan.checkpoint.run["training_losses"]
    mark = zlib.crc32(repr((data.fingerprint(), replace(plan.settings, seed=0), position)).encode())
    seed, highest, negated_lowest = devices.agree(plan.settings.seed, mark, -mark)
    if highest != -negated_lowest:
        raise TrainingError("the workers must all have the same data, options and checkpoint")
    return replace(plan.settings, seed=int(seed))


def _untrained(data: NameData, plan: Plan, model: NamignizerModel) -> SavedModel:
    is_held_out = choose_held_out(data, model.settings.seed, plan.seen_before)
    held_out_names = data.select(is_held_out).names
    weights = model.get_arrays()
    if plan.parent:
        training_names = data.select(~is_held_out).names
        weights = inherit(plan.parent, weights, model.alphabet, model.labels, training_names)
    optimistic = not plan.seen_before.isdisjoint(held_out_names)
    held_out = score_held_out(Network(weights), model.alphabet, held_out_names, optimistic)
    return SavedModel(
        weights, model.alphabet, model.labels, model.settings, data.names, held_out, plan.ancestors
    )
