"""Run by test_distributed.py in a process of its own: devices are fixed once TensorFlow starts."""

import json

import numpy as np

from namignizer.alphabet import Alphabet
from namignizer.data_utils.batches import each_name_once
from namignizer.model.settings import Settings
from namignizer.training import NamignizerModel
from namignizer.training.tf.backend import tf

[cpu] = tf.config.list_physical_devices("CPU")
tf.config.set_logical_device_configuration(cpu, [tf.config.LogicalDeviceConfiguration()] * 2)
mirrored = tf.distribute.MirroredStrategy(["CPU:0", "CPU:1"])
alphabet, seed = Alphabet("abc"), np.array([1, 2], np.int32)
batch = next(each_name_once(["abcabc", "a", "cab", "bb", "ccbca"], 5, alphabet))


def state(model):
    arrays = model.get_arrays() | model.optimizer.get_arrays()
    return np.concatenate([np.ravel(array) for array in arrays.values()]).tolist()


def copies(model):
    variable = model.variables["next_letter.kernel"].value
    return [copy.numpy().tolist() for copy in mirrored.experimental_local_results(variable)]


results = {}
for title, strategy in (("one", tf.distribute.get_strategy()), ("two", mirrored)):
    with strategy.scope():
        model = NamignizerModel(alphabet, Settings(hidden_size=8, max_grad_norm=0.3))
    results[title] = [model.train_step(batch, seed) for _ in range(3)] + state(model)

with mirrored.scope():
    model = NamignizerModel(alphabet, Settings(hidden_size=8, precision="float16"))
model.optimizer.loss_scale.scale.assign(256)
results["before"] = copies(model)
# Row 1 goes to the second replica. These weights overflow there, and leave the total as it was.
weights = batch.weights.copy()
weights[1, :2] = 1e6, -1e6
model.train_step(batch._replace(weights=weights), seed)
results["after overflow"] = copies(model)
results["scale"] = model.optimizer.loss_scale.get_loss_scale()
model.train_step(batch, seed)
results["after clean step"] = copies(model)
print(json.dumps(results))
