"""The TensorFlow network and its blocks, against NumPy and against hand-worked gradients."""

import math
from dataclasses import replace
from importlib import import_module

import numpy as np
import pytest
from reference import Reference

import namignizer
from namignizer.alphabet import Alphabet
from namignizer.data_utils import name_to_batch
from namignizer.data_utils.batches import each_name_once
from namignizer.model import model_file
from namignizer.model.network import Network
from namignizer.model.settings import Settings
from namignizer.training import NamignizerModel, run_epoch
from namignizer.training.recipes import settings_for
from namignizer.training.tf import randomness
from namignizer.training.tf.backend import tf
from namignizer.training.tf.lstm import pack
from namignizer.training.tf.optimizer import learning_rate_share

rnn = import_module("keras.src.backend.tensorflow.rnn")
NAMES = ["al", "annabelle", "mary", "bob"]
SEED = np.array([1, 2], np.int32)
needs_gpu = pytest.mark.skipif(not tf.config.list_physical_devices("GPU"), reason="needs a GPU")


def rebuilt(sampler, hides_labels=True, **changes):
    saved = model_file.load(sampler.path)
    settings = replace(saved.settings, **changes)
    model = NamignizerModel(saved.alphabet, settings, saved.labels, hides_labels=hides_labels)
    model.set_arrays(saved.weights)
    return model


def batch_of(model, names=NAMES):
    return next(each_name_once(names, len(names), model.alphabet))


def log_probs(model, batch):
    logits, positions, _ = model.predict(batch)
    rows, steps = positions.numpy().T
    losses = tf.nn.sparse_softmax_cross_entropy_with_logits(batch.targets[rows, steps], logits)
    return -np.bincount(rows, losses)


@pytest.mark.parametrize("fixture", ["small", "bundled"])
@pytest.mark.parametrize("labels", [(0, 0), (1, 0), (0, 5), (2, 12)])
def test_tensorflow_and_numpy_agree(request, fixture, labels):
    sampler = request.getfixturevalue(fixture)
    model = rebuilt(sampler)
    network = Network(model.get_arrays(), model.labels.embedding_rows(labels))
    batch = batch_of(model)._replace(labels=np.array([labels] * len(NAMES), np.int32))
    for name, expected in zip(NAMES, log_probs(model, batch), strict=True):
        state, total = network.start, 0
        for token in model.alphabet.encode([name])[0]:
            total += network.next_letter(state)[0, token]
            state = network.step(state, np.array([0]), np.array([token]))
        assert total == pytest.approx(expected, abs=1e-4)
        rows = {"gender": labels[0], "decade": labels[1]}
        assert Reference(sampler.path).log_prob(name, rows) == pytest.approx(expected, abs=1e-4)


def test_padding_changes_nothing(small):
    model = rebuilt(small)
    batch = batch_of(model)
    alone = [-model.cost(name_to_batch(name, model.alphabet)) * (len(name) + 1) for name in NAMES]
    assert log_probs(model, batch) == pytest.approx(np.array(alone), abs=1e-4)
    assert (model.weights(batch.targets).numpy() == batch.weights).all()


def test_stepping_matches_the_keras_layer_in_value_and_gradient(small, monkeypatch):
    model = rebuilt(small, dropout=0.0, weight_dropout=0.5)
    batch = batch_of(model)

    def gradients():
        with tf.GradientTape() as tape:
            cost = model.cost(batch, model.predict(batch, SEED))
        found = tape.gradient(cost, model.variables)
        return cost, {
            name: tf.convert_to_tensor(g).numpy() for name, g in found.items() if g is not None
        }

    cost, ours = gradients()
    monkeypatch.setattr("namignizer.training.tf.model.uses_cudnn", lambda: True)
    layer_cost, automatic = gradients()
    assert float(cost) == pytest.approx(float(layer_cost), abs=1e-5)
    assert ours.keys() == automatic.keys() >= {"gender_start.embeddings", "lstm1.bias"}
    for name in automatic:
        assert ours[name] == pytest.approx(automatic[name], abs=1e-5), name
    assert (ours["lstm0.recurrent_kernel"] == 0).mean() == pytest.approx(0.5, abs=0.05)  # dropped


@pytest.mark.parametrize("scheduled_sampling", [0, 0.2])
def test_the_real_step_keeps_cudnn_when_traced_for_a_gpu(monkeypatch, scheduled_sampling):
    operations = traced_for_a_gpu(monkeypatch, scheduled_sampling=scheduled_sampling)
    assert {"CudnnRNNV3", "CudnnRNNBackpropV3"} <= operations.keys()


def test_a_run_on_a_gpu_says_that_cudnn_has_no_bfloat16(monkeypatch, capsys):
    monkeypatch.setattr(tf.config, "get_visible_devices", lambda kind: ["a GPU"])
    namignizer.train(names=["Al"], precision="bfloat16", hidden_size=8, epochs=1)
    assert "bfloat16 (but float32 in the LSTM" in capsys.readouterr().err


def traced_for_a_gpu(monkeypatch, **changes):
    """The step's operations, by type."""
    monkeypatch.setattr(rnn, "_is_gpu_available", lambda: True)
    monkeypatch.setattr(tf.config, "get_visible_devices", lambda kind: ["a GPU"])
    settings = replace(settings_for(1000, "default"), **changes)
    step = NamignizerModel(Alphabet("ab"), settings).compiled_step
    return {op.type: op for op in step.get_concrete_function().graph.get_operations()}


def test_the_cpu_is_refused_in_words_once_a_gpu_has_started(monkeypatch):
    def too_late(*_):
        raise RuntimeError("Visible devices cannot be modified after being initialized")

    monkeypatch.setattr(tf.config, "get_visible_devices", lambda kind: ["a GPU"])
    monkeypatch.setattr(tf.config, "set_visible_devices", too_late)
    with pytest.raises(namignizer.TrainingError, match="already started on a GPU"):
        namignizer.train(names=["Al"], device="cpu", hidden_size=8, verbose=False)


@pytest.mark.gpu
@needs_gpu
@pytest.mark.parametrize("scheduled_sampling", [0, 0.3])
def test_a_gpu_step_matches_the_cpus(small, monkeypatch, scheduled_sampling):
    def loss_before_and_after(device):
        with tf.device(device):
            model = rebuilt(small, dropout=0.0, scheduled_sampling=scheduled_sampling)
            batch = batch_of(model)
            return model.train_step(batch, SEED), float(model.cost(batch))

    on_gpu = loss_before_and_after("GPU")
    monkeypatch.setattr("namignizer.training.tf.model.uses_cudnn", lambda: False)
    assert on_gpu == pytest.approx(loss_before_and_after("CPU"), abs=1e-2)  # TF32 is coarse


def test_run_epoch_evaluates_without_updating_and_trains(small, capsys):
    model = rebuilt(small)
    before = model.get_arrays()
    loss = -sum(score.log_prob for score in small.score(NAMES)) / len(" ".join(NAMES) + " ")
    assert run_epoch(model, NAMES, train=False) == pytest.approx(math.exp(loss), rel=1e-4)
    only_mary = run_epoch(model, NAMES, [0, 0, 5, 0], 2, train=False)
    assert only_mary == pytest.approx(small.score("mary")[0].perplexity, rel=1e-4)
    assert all((before[name] == array).all() for name, array in model.get_arrays().items())

    run_epoch(model, NAMES, [1, 1, 1, 1], 20, rng=0, verbose=True)
    assert run_epoch(model, NAMES, train=False) < math.exp(loss) / 2
    assert "100%  perplexity" in capsys.readouterr().err


def test_the_learning_rate_warms_up_then_decays_to_nothing():
    shares = [learning_rate_share(progress) for progress in (0, 0.025, 0.05, 0.525, 1)]
    assert shares == pytest.approx([0, 0.5, 1, 0.5, 0])


def test_packing_takes_each_real_step_once_and_finds_each_rows_last():
    packing = pack(tf.constant([1, 4, 2]))
    positions = packing.positions.numpy()
    assert positions.tolist() == [[1, 0], [2, 0], [0, 0], [1, 1], [2, 1], [1, 2], [1, 3]]
    assert positions[packing.last].tolist() == [[0, 0], [1, 3], [2, 1]]


def test_dropout_drops_its_share_and_keeps_the_mean():
    dropped = randomness.dropout(tf.ones([2999, 51]), 0.3, SEED).numpy()
    assert ((dropped == 0).mean(), dropped.mean()) == pytest.approx((0.3, 1), abs=0.01)


def test_the_last_state_is_the_one_after_the_last_letter(small):
    model = rebuilt(small)
    genders = tf.nn.softmax(model.layers["gender_head"](model.predict(batch_of(model)).last_state))
    guessed = [
        (row, s) for row, s in zip(genders.numpy(), small.score(NAMES), strict=True) if not s.known
    ]
    assert len(guessed) >= 2
    for row, score in guessed:
        assert row.max() == pytest.approx(score.gender_confidence, abs=1e-4)


@pytest.mark.parametrize(
    "name", ["next_letter.kernel", "next_letter.bias", "lstm0.recurrent_kernel", "lstm1.kernel"]
)
def test_the_costs_gradient_is_the_slope_of_the_references_loss(small, name):
    model, reference = rebuilt(small), Reference(small.path)
    with tf.GradientTape() as tape:
        cost = model.cost(batch_of(model))
    gradient = tape.gradient(cost, model.variables[name]).numpy()

    direction, start = np.random.default_rng(0).normal(size=gradient.shape), reference.weights[name]
    losses = []
    for distance in (1e-5, -1e-5):
        reference.weights[name] = start + distance * direction
        losses.append(-sum(map(reference.log_prob, NAMES)) / len(" ".join(NAMES) + " "))
    assert (gradient * direction).sum() == pytest.approx((losses[0] - losses[1]) / 2e-5, rel=1e-3)


def test_noise_is_seeded_has_its_moments_and_passes_the_gradient():
    values = tf.Variable(np.ones(50_000, np.float32))
    with tf.GradientTape() as tape:
        noisy = randomness.gaussian_noise(values, SEED, stddev=0.5, mean=2)
    assert (noisy.numpy().mean(), noisy.numpy().std()) == pytest.approx((3, 0.5), abs=0.01)
    assert (tape.gradient(noisy, values).numpy() == 1).all()
    assert np.array_equal(noisy, randomness.gaussian_noise(values, SEED, 0.5, 2))
    assert not np.array_equal(noisy, randomness.gaussian_noise(values, SEED + 1, 0.5, 2))


@pytest.mark.parametrize("regulariser", ["noise", "scheduled_sampling", "dropout"])
def test_a_regulariser_acts_in_training_only(small, regulariser):
    model = rebuilt(small, **{"dropout": 0.0, "weight_dropout": 0.0, regulariser: 0.9})
    batch = batch_of(model)
    expected = [score.log_prob for score in small.score(NAMES)]
    assert log_probs(model, batch) == pytest.approx(expected, abs=1e-4)
    training_loss = model.training_losses(batch, SEED, 1.0).letters
    assert abs(training_loss + sum(expected)) > 0.1


def test_scheduled_sampling_feeds_the_true_letter_or_the_argmax(small):
    model = rebuilt(small, dropout=0.0, weight_dropout=0.0, scheduled_sampling=0.3)
    reference = Reference(small.path)
    guess = reference.tokens[reference.next_letter("")[0].argmax()]
    after_truth, after_guess = reference.next_letter("z")[1], reference.next_letter(guess)[1]
    draws = 6000  # With so many, 0.03 is five standard errors of a share.
    batch = batch_of(model, ["z"] * draws)

    second_step = tf.nn.softmax(model.predict(batch, SEED, 0.7).logits[draws:]).numpy()
    true = np.isclose(second_step, after_truth, atol=1e-4).all(axis=1)
    guessed = np.isclose(second_step, after_guess, atol=1e-4).all(axis=1)
    assert (true != guessed).all()
    assert true.mean() == pytest.approx(0.7, abs=0.03)

    for progress, share in ((0.0, 1), (0.5, 0.85), (1.0, 0.7)):
        ending = -share * np.log(after_truth[0]) - (1 - share) * np.log(after_guess[0])
        expected = ending - np.log(reference.next_letter("")[0][reference.tokens.index("z")])
        loss = model.training_losses(batch, SEED, progress).letters / draws
        assert float(loss) == pytest.approx(
            expected, abs=0.03 * abs(np.log(after_truth[0] / after_guess[0]))
        )


def test_the_same_seed_gives_the_same_first_weights():
    first, again, other = (
        NamignizerModel(Alphabet("ab"), Settings(hidden_size=4, seed=seed)).get_arrays()
        for seed in (1, 1, 2)
    )
    assert all((first[name] == again[name]).all() for name in first)
    assert (first["lstm0.kernel"] != other["lstm0.kernel"]).all()


def test_training_hides_labels_unless_it_is_told_not_to(small):
    def loss(labels, **options):
        model = rebuilt(small, **options, dropout=0.0, weight_dropout=0.0)
        batch = batch_of(model, NAMES * 5)._replace(labels=np.array([labels] * 20, np.int32))
        losses = model.training_losses(batch, SEED, 0.0)
        return float(losses.letters) / batch.weights.sum(), float(model.cost(batch))

    in_training, with_every_label = loss((2, 12), hides_labels=False)
    assert in_training == pytest.approx(with_every_label, abs=1e-5)
    assert loss((2, 12))[0] != pytest.approx(with_every_label, abs=1e-3)
