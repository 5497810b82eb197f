from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import namignizer
from namignizer.alphabet import Alphabet
from namignizer.data_utils import name_to_batch
from namignizer.model.settings import Settings
from namignizer.training import DynamicLossScaleManager, NamignizerModel
from namignizer.training.tf.backend import tf

ALPHABET, SEED = Alphabet("abc"), np.array([1, 2], np.int32)
BATCH = name_to_batch("abca", ALPHABET)


@settings(max_examples=15)
@given(st.lists(st.booleans(), max_size=20), st.booleans())
def test_the_scale_follows_its_rule(overflows, compiled):
    manager = DynamicLossScaleManager(init_loss_scale=8, scale_factor=4, scale_window=3)
    update = tf.function(manager.get_update_cell()) if compiled else manager.update_loss_scale
    scale, clean = 8, 0
    for overflow in overflows:
        update(tf.constant(overflow))
        clean = 0 if overflow else clean + 1
        scale = max(scale / 4, 1) if overflow else scale * 4 if clean % 3 == 0 else scale
        assert manager.get_loss_scale() == scale
    assert manager.dropped_steps == sum(overflows)


def test_the_defaults():
    manager = DynamicLossScaleManager()
    assert (manager.get_loss_scale(), manager.scale_factor, manager.scale_window) == (
        2**24,
        2,
        2000,
    )
    assert manager.get_drop_overflow_update()


def state_of(model):
    arrays = model.get_arrays() | model.optimizer.get_arrays()
    return {name: array.tolist() for name, array in arrays.items()}


def test_an_overflow_drops_the_step_and_a_clean_window_doubles_the_scale():
    model = NamignizerModel(ALPHABET, Settings(hidden_size=8, precision="float16"))
    manager = model.optimizer.loss_scale
    manager.scale.assign(2.0**40)
    before = state_of(model)
    model.train_step(BATCH, SEED)
    assert state_of(model) == before | {"loss_scale": 2.0**39, "dropped_steps": 1}

    manager.scale.assign(256)
    manager.clean_steps.assign(1999)
    model.train_step(BATCH, SEED)
    assert (manager.get_loss_scale(), model.optimizer.updates) == (512, 1)
    assert {variable.dtype for variable in model.variables.values()} == {"float32"}

    # Unscaled before clipping, the gradient is float32's. Adam's momentum holds a tenth of it.
    exact = NamignizerModel(ALPHABET, Settings(hidden_size=8))
    exact.train_step(BATCH, SEED)
    key = "momentum/next_letter.bias"
    assert state_of(model)[key] == pytest.approx(state_of(exact)[key], abs=2e-4)


def test_half_precision_ends_near_float32(small_table, monkeypatch):
    # From its usual scale float16 drops its first steps, and luck decides what a short run loses.
    settled = partial(DynamicLossScaleManager, init_loss_scale=1024)
    monkeypatch.setattr("namignizer.training.tf.optimizer.DynamicLossScaleManager", settled)
    options = {"hidden_size": 8, "epochs": 3, "seed": 1, "force": True, "verbose": False}
    losses = [
        namignizer.train(small_table, precision=precision, **options).info()["held_out_loss"]
        for precision in ("float32", "float16", "bfloat16")
    ]
    assert len(set(losses)) == 3
    assert losses == pytest.approx([losses[0]] * 3, abs=0.005)
