"""Run a learner's model class, and diagnose faults that its predictions alone do not show."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from .._internal.types import Matrix, Vector
from ..checker.exercise import Mistake
from ..checker.invocation import as_numbers, call_and_capture, format_error, is_close
from ..checker.timeout import start_cpu_timer
from ..model import design_matrix
from .formulas import compute_r2, fit_and_predict, solve_least_squares, standardize_by
from .pipeline_mistakes import MODEL_MISTAKES

# Three significant digits, so that gradient descent passes as well as the normal equation.
PREDICTION_TOLERANCE = 5e-3
# Predictions of this magnitude are reported as divergence.
MAX_PREDICTION_MAGNITUDE = 1e9
# A slower model is not fitted twice more, because that could exceed the checker's timeout.
MAX_SECONDS_BEFORE_REFIT = 1


def matches_any_answer(
    result: Matrix, answers: Sequence[Callable[..., Any]], probe: tuple[Any, ...], tolerance: float
) -> bool:
    """Return whether any function in `answers`, called with `probe`, returns `result`."""
    return any(
        is_close(result, call_and_capture(answer, probe).numbers, tolerance) for answer in answers
    )


def compute_remaining_error_ratios(X: Matrix, y: Vector, theta: Vector) -> Vector:
    """Return the error of `theta` divided by that of θ = 0, along each Hessian eigenvector.

    The entries are in ascending order of eigenvalue. 1 means no progress, and 0 convergence.

    A negative ratio means that θ has overshot along that direction.
    """
    eigenvectors = np.linalg.eigh(X.T @ X).eigenvectors
    optimal_theta = solve_least_squares(X, y)
    remaining_error = (optimal_theta - theta) @ eigenvectors
    initial_error = optimal_theta @ eigenvectors
    return np.asarray(remaining_error / initial_error)


def has_stopped_early(error_ratios: Vector) -> bool:
    """Return whether `error_ratios` are those of a stable descent with too few iterations.

    Such a run reduces the error along every eigenvector, and least along the first.

    A θ that overshoots by 10% or more along any direction does not count.
    """
    has_progressed = error_ratios[0] < 1
    is_first_largest = error_ratios[0] > 1.001 * np.abs(error_ratios[1:]).max()
    has_no_overshoot = error_ratios.min() > -0.1
    return bool(has_progressed and is_first_largest and has_no_overshoot)


def has_diverged(error_ratios: Vector) -> bool:
    """Return whether `error_ratios` are those of a descent whose learning rate is too large.

    Such a run increases the error, and most along the last eigenvector.
    """
    largest_other_ratio = np.abs(error_ratios[:-1]).max()
    return bool(abs(error_ratios[-1]) > max(1, 1.001 * largest_other_ratio))


def fit_new_model(model_class: Callable[[], Any], features: Matrix, target: Vector) -> Any:
    """Return a fitted instance of `model_class`. Raise Mistake unless `fit` returns `self`."""
    model = model_class()
    if model.fit(features, target) is not model:
        raise Mistake(
            "no_return_self",
            "`fit` does not hand back the model, so you cannot create and fit in one line. Does "
            "it end with `return self`?",
        )
    return model


def run_model(model_class: Callable[[], Any], train: Matrix, y: Vector, new: Matrix) -> Any:
    """Fit an instance of `model_class`, and return its predictions for `new`.

    Raise Mistake for a fault that comparing predictions cannot identify, such as state that two
    instances share. A wrong shape or a match in `MODEL_MISTAKES` is left for the checker to report.

    A model slower than MAX_SECONDS_BEFORE_REFIT is not fitted a second time.
    """
    probe = (train.copy(), y.copy(), new.copy())
    get_elapsed_seconds = start_cpu_timer()
    model = fit_new_model(model_class, train, y)
    returned = model.predict(new)
    predicted = as_numbers(returned)
    train, y, new = probe  # the model may have mutated its arguments
    if predicted is None or predicted.shape != (len(new),):
        return returned

    is_correct = is_close(predicted, fit_and_predict(train, y, new), PREDICTION_TOLERANCE)
    known_answers = [answer for mistake in MODEL_MISTAKES for answer in mistake.answers]
    if not is_correct and matches_any_answer(predicted, known_answers, probe, PREDICTION_TOLERANCE):
        return returned
    if not np.abs(predicted).max() < MAX_PREDICTION_MAGNITUDE:  # also true for NaN
        raise Mistake(
            "not_finite",
            "The predictions are huge, or NaN. If you use descent, is α too large, a sign wrong, "
            "or are the features unscaled? Or are the ones scaled too, which divides 0 by 0?",
        )
    check_predict(model, new, predicted)
    if not is_correct:
        check_convergence(model, train, y)
        return returned
    if hasattr(model, "score"):
        check_score(model, new, predicted)
    if get_elapsed_seconds() < MAX_SECONDS_BEFORE_REFIT:
        check_second_fit(model_class, model, train, y, new, predicted)
    return returned


def is_same_result(result: Any, expected: Any) -> bool:
    """Return whether two results are equal up to rounding error, ignoring their shapes."""
    return is_close(as_numbers(np.ravel(result)), np.ravel(expected), 1e-6)


def check_predict(model: Any, new: Matrix, predicted: Vector) -> None:
    """Raise Mistake unless `predict` is repeatable and treats each row independently.

    `predicted` is the result of an earlier `model.predict(new)`.
    """
    if not is_same_result(model.predict(new.copy()), predicted):
        raise Mistake(
            "predict_changes_model",
            "Asked about the same rows twice, `predict` gives two answers. Does it store "
            "something on `self`, or change what is stored? Only `fit` should.",
        )
    try:
        single_prediction = model.predict(new[:1].copy())
    except Exception as error:
        raise Mistake(
            "single_row",
            "`predict` runs on a batch, but stops on a table of one row. Does it take a deviation "
            f"of the rows that it is given, or drop an axis? The error: {format_error(error)}",
        ) from error
    if not is_same_result(single_prediction, predicted[0]):
        raise Mistake(
            "depends_on_batch",
            "A row gets one prediction alone and another in a batch. Does `predict` work out a "
            "mean or a deviation from the rows that it is given? It should use what `fit` stored.",
        )


def check_convergence(model: Any, train: Matrix, y: Vector) -> None:
    """Raise Mistake if the θ implied by the model's predictions stopped early or diverged."""
    X = design_matrix(standardize_by(train, train))
    train_predictions = as_numbers(model.predict(train.copy()))
    if train_predictions is None or train_predictions.shape != y.shape:
        return
    theta = solve_least_squares(X, train_predictions)
    if not is_same_result(X @ theta, train_predictions):  # the predictions are not linear in X
        return
    error_ratios = compute_remaining_error_ratios(X, y, theta)
    if has_stopped_early(error_ratios):
        raise Mistake(
            "unfinished",
            "The predictions come from a θ that is only part of the way from 0 to the best one. "
            "If you use descent, has it finished? Try more steps, a larger α or a smaller "
            "`tolerance`. Otherwise, is something shrinking θ?",
        )
    if has_diverged(error_ratios):
        raise Mistake(
            "far_off",
            "The predictions are far off even on the training rows. If you use descent, is α too "
            "large, a sign wrong, or are the features unscaled? Otherwise, do `fit` and "
            "`predict` prepare the features in the same way?",
        )


def check_score(model: Any, new: Matrix, predicted: Vector) -> None:
    """Raise Mistake unless `model.score` returns the R² of `predicted` for synthetic targets."""
    target = 1.1 * predicted + np.cos(np.arange(len(new)))
    call_result = call_and_capture(model.score, (new, target))
    if call_result.error is not None and not isinstance(call_result.error, Exception):
        raise call_result.error  # an interrupt or a timeout, not a fault in `score`
    expected = compute_r2(target, predicted)
    if not is_close(call_result.numbers, np.array(expected), PREDICTION_TOLERANCE):
        if call_result.error:
            outcome = f"stops with {format_error(call_result.error)}"
        else:
            outcome = f"gives {call_result.returned}"
        raise Mistake(
            "wrong_score",
            f"The predictions are right, but where their R² is {expected:.3f}, `score` {outcome}. "
            "Does it return `lh.r2` of the targets passed in and the predictions, in that order?",
        )


def check_second_fit(
    model_class: Callable[[], Any],
    model: Any,
    train: Matrix,
    y: Vector,
    new: Matrix,
    predicted: Vector,
) -> None:
    """Raise Mistake if two instances share state, or if a second `fit` depends on the first."""
    shifted_train = train + train.std(axis=0)
    second_model = fit_new_model(model_class, shifted_train.copy(), 2 * y)
    if not is_same_result(model.predict(new.copy()), predicted):
        raise Mistake(
            "shared_state",
            "Fitting a second model changes the predictions of the first. Is something stored "
            "on the class, or in a global variable? Each model needs its own, on `self`.",
        )
    model.fit(shifted_train.copy(), 2 * y)
    refitted_predictions = as_numbers(model.predict(shifted_train.copy()))
    expected = as_numbers(second_model.predict(shifted_train))
    if not is_close(refitted_predictions, expected, 2 * PREDICTION_TOLERANCE):
        raise Mistake(
            "remembers_first_fit",
            "Fitted a second time, the model predicts differently from a new one fitted to the "
            "same rows. Does `fit` keep something from before? It should start afresh.",
        )
