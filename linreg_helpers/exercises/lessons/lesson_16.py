"""Exercises for lesson 16: mini-batch gradient descent."""

import math
from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from ..._internal.types import Matrix, Vector
from ...checker.exercise import Exercise, Mistake
from ...model import design_matrix
from ..formulas import compute_gradient
from ..generators import generate_problem

type Order = NDArray[np.int_]  # a permutation of the row indices

BATCH_STEP_BY_HAND = Exercise(
    [21.2, -9.6],
    tolerance=1e-3,
    mistakes=[
        Mistake(
            "no_mean",
            "That step is twice as long as it should be. Are the gradients added, not averaged?",
            [22.4, -13.2],
        ),
        Mistake(
            "wrong_count",
            "That step is two thirds as long as it should be. Is the sum divided by all 3 cars, "
            "and not by the 2 in the batch?",
            [20.8, -8.4],
        ),
        Mistake("full_batch", "That is the step from all three cars. Use two.", [22.13, -8.4]),
        Mistake(
            "half_convention",
            "That step is half as long as it should be. Is the gradient's 2 lost?",
            [20.6, -7.8],
        ),
        Mistake("flipped_sign", "That moves uphill. Subtract α times the gradient.", [18.8, -2.4]),
        Mistake("missing_alpha", "That subtracts the whole gradient. Scale it by α.", [23, -15]),
        Mistake("gradient_only", "That is the batch's gradient. Now take the step.", [-3, 9]),
    ],
)


def run_epoch(X: Matrix, y: Vector, theta: Vector, alpha: float, batch_size: int) -> Vector:
    """Return θ after one step for each batch of consecutive rows, including a short last one."""
    for start in range(0, len(y), batch_size):
        rows = slice(start, start + batch_size)
        theta = theta - alpha * compute_gradient(X[rows], y[rows], theta)
    return theta


def build_epoch_variant(
    get_starts: Callable[[int, int], Iterable[int]] = lambda m, batch_size: range(0, m, batch_size),
    get_divisor: Callable[[int, int, int], int] = lambda row_count, m, batch_size: row_count,
    use_initial_theta: bool = False,
) -> Callable[..., Vector]:
    """Return a variant of `run_epoch`. Each non-default argument introduces a mistake.

    Parameters
    ----------
    get_starts : returns the index of each batch's first row
    get_divisor : returns the divisor of the gradient sum, for a batch of `row_count` rows
    use_initial_theta : whether every gradient is evaluated at the epoch's initial θ
    """

    def run_variant(X: Matrix, y: Vector, theta: Vector, alpha: float, batch_size: int) -> Vector:
        initial_theta = theta
        for start in get_starts(len(y), batch_size):
            rows = slice(start, start + batch_size)
            gradient_theta = initial_theta if use_initial_theta else theta
            residuals = X[rows] @ gradient_theta - y[rows]
            gradient_sum = 2 * X[rows].T @ residuals
            divisor = get_divisor(len(residuals), len(y), batch_size)
            theta = theta - alpha * gradient_sum / divisor
        return theta

    return run_variant


def run_epoch_with_full_gradient(
    X: Matrix, y: Vector, theta: Vector, alpha: float, batch_size: int
) -> Vector:
    """Return θ after one step for each batch, each along the gradient of all the rows."""
    batch_count = math.ceil(len(y) / batch_size)
    for _ in range(batch_count):
        theta = theta - alpha * compute_gradient(X, y, theta)
    return theta


def run_epoch_with_even_batches(
    X: Matrix, y: Vector, theta: Vector, alpha: float, batch_count: int
) -> Vector:
    """Return θ after one step for each of `batch_count` batches of nearly equal size."""
    for rows in np.array_split(np.arange(len(y)), batch_count):
        theta = theta - alpha * compute_gradient(X[rows], y[rows], theta)
    return theta


def generate_epoch_inputs(random: RandomState) -> tuple[Matrix, Vector, Vector, float, int]:
    """Return X, y, θ, a learning rate that no batch overshoots with, and a batch size.

    The batch size ranges from 1 to more than the number of rows.
    """
    X, y, theta = generate_problem(random)
    max_squared_row_norm = np.sum(X**2, axis=1).max()
    alpha = random.uniform(0.2, 0.5) / max_squared_row_norm
    batch_size = int(random.choice([1, 2, 3, 4, 5, 6, len(y), 20]))
    return X, y, theta, float(f"{alpha:.2g}"), batch_size


FIVE_ROW_DATA = (design_matrix([-1, 0, 1, 2, 1]), np.array([9.0, 8.0, 4.0, 2.0, 6.0]))

EPOCH = Exercise(
    run_epoch,
    probes=[
        (*FIVE_ROW_DATA, np.array([5.0, -1.0]), 0.1, 2),
        (*FIVE_ROW_DATA, np.array([5.0, -1.0]), 0.1, 4),  # 4 + 1 rows; an even split gives 3 + 2
    ],
    generate=generate_epoch_inputs,
    integers=["y"],
    constant_in="alpha",
    mistakes=[
        Mistake(
            "last_batch_dropped",
            "The result is as if the last batch got no step. Do the batches reach the last row? "
            "`m // batch_size` batches leave out a short last one.",
            build_epoch_variant(
                get_starts=lambda m, batch_size: range(0, m - batch_size + 1, batch_size)
            ),
            build_epoch_variant(
                get_starts=lambda m, batch_size: range(0, m - batch_size, batch_size)
            ),
        ),
        Mistake(
            "even_batches",
            "The result is that of batches of nearly equal size, such as 3 + 2 rows where 4 + 1 "
            "are expected. Are the rows shared out evenly, as `np.array_split` does? Every batch "
            "should have `batch_size` rows, and only the last may have fewer.",
            lambda X, y, theta, alpha, batch_size: run_epoch_with_even_batches(
                X, y, theta, alpha, math.ceil(len(y) / batch_size)
            ),
            lambda X, y, theta, alpha, batch_size: run_epoch_with_even_batches(
                X, y, theta, alpha, max(1, len(y) // batch_size)
            ),
        ),
        Mistake(
            "short_batch_count",
            "The short last batch takes too small a step. Is its sum divided by `batch_size`, and "
            "not by the number of rows that it has?",
            build_epoch_variant(get_divisor=lambda row_count, m, batch_size: batch_size),
        ),
        Mistake(
            "wrong_count",
            "Each step is too short, as if the batch's sum were divided by all m rows. Is the mean "
            "taken over the batch's own rows?",
            build_epoch_variant(get_divisor=lambda row_count, m, batch_size: m),
        ),
        Mistake(
            "no_mean",
            "Each step is too long, in proportion to the rows in its batch. Is there a sum where "
            "the formula has a mean?",
            build_epoch_variant(get_divisor=lambda row_count, m, batch_size: 1),
        ),
        Mistake(
            "stale_gradient",
            "Every gradient is measured at the starting θ. Does each batch see the θ that the one "
            "before it left?",
            build_epoch_variant(use_initial_theta=True),
        ),
        Mistake(
            "overlapping_batches",
            "The result is that of overlapping batches, each starting one row after the last. "
            "Does a batch's first index go up by `batch_size`?",
            build_epoch_variant(get_starts=lambda m, batch_size: range(m)),
            build_epoch_variant(
                get_starts=lambda m, batch_size: range(0, math.ceil(m / batch_size))
            ),
        ),
        Mistake(
            "one_batch",
            "Only the first batch, or the last, moves θ. Is `return` inside the loop, or the "
            "update outside it? Or does each step start again from the first θ?",
            build_epoch_variant(get_starts=lambda m, batch_size: [0]),
            build_epoch_variant(get_starts=lambda m, batch_size: range(0, m, batch_size)[-1:]),
        ),
        Mistake(
            "full_batch",
            "Each step follows the gradient of all the rows. Is it worked out from the batch's "
            "slices, or from the whole of X and y?",
            run_epoch_with_full_gradient,
        ),
    ],
)


def descend_with_decay(
    X: Matrix, y: Vector, alpha: float, batch_size: int, orders: Sequence[Order]
) -> Vector:
    """Descend from θ = 0. Epoch k reads the rows in `orders[k]`, at the rate α / (1 + k)."""
    theta: Vector = np.zeros(X.shape[1])
    for k, order in enumerate(orders):
        theta = run_epoch(X[order], y[order], theta, alpha / (1 + k), batch_size)
    return theta


def build_descent_variant(
    get_divisor: Callable[[int], int] = lambda k: 1 + k,
    get_order: Callable[[Sequence[Order], int], Order] = lambda orders, k: orders[k],
    epoch_slice: slice = slice(None),
    shuffle_targets: bool = True,
) -> Callable[..., Vector]:
    """Return a variant of `descend_with_decay`. Each non-default argument introduces a mistake.

    Parameters
    ----------
    get_divisor : returns the divisor of α in epoch k
    get_order : returns the row order of epoch k
    epoch_slice : selects the epochs that run
    shuffle_targets : whether y is reordered along with X
    """

    def run_variant(
        X: Matrix, y: Vector, alpha: float, batch_size: int, orders: Sequence[Order]
    ) -> Vector:
        theta: Vector = np.zeros(X.shape[1])
        for k in range(len(orders))[epoch_slice]:
            order = get_order(orders, k)
            targets = y[order] if shuffle_targets else y
            theta = run_epoch(X[order], targets, theta, alpha / get_divisor(k), batch_size)
        return theta

    return run_variant


def compose_orders(orders: Sequence[Order], k: int) -> Order:
    """Return the row order of epoch `k`, if each permutation is applied to the previous result."""
    composed_order = orders[0]
    for order in orders[1 : k + 1]:
        composed_order = composed_order[order]
    return composed_order


def generate_descent_inputs(random: RandomState) -> tuple[Matrix, Vector, float, int, list[Order]]:
    """Return X, y, a learning rate, a batch size, and a row order for each of 2 to 4 epochs."""
    X, y, _, alpha, _ = generate_epoch_inputs(random)
    epoch_count = random.randint(2, 5)
    orders = [random.permutation(len(y)) for _ in range(epoch_count)]
    batch_size = random.randint(2, 6)
    return X, y, alpha, batch_size, orders


FIVE_ROW_ORDERS = list(np.array([[3, 0, 4, 1, 2], [1, 4, 2, 0, 3], [2, 3, 0, 4, 1]]))

DECAYING_DESCENT = Exercise(
    descend_with_decay,
    probes=[(*FIVE_ROW_DATA, 0.1, 2, FIVE_ROW_ORDERS)],
    generate=generate_descent_inputs,
    integers=["y"],
    constant_in="alpha",
    mistakes=[
        Mistake(
            "no_decay",
            "Every epoch runs at the same rate. Is α / (1 + k) the number that the update uses?",
            build_descent_variant(get_divisor=lambda k: 1),
        ),
        Mistake(
            "compounded_decay",
            "The rate falls too quickly: α, α/2, α/6. Is each epoch's rate worked out from the "
            "last one's, and not from the original α?",
            build_descent_variant(get_divisor=lambda k: math.factorial(k + 1)),
        ),
        Mistake(
            "late_start",
            "The first epoch already runs at α/2. Does k count from 0?",
            build_descent_variant(get_divisor=lambda k: 2 + k),
        ),
        Mistake(
            "not_shuffled",
            "The rows are read as they are stored. Do the batches come from the reordered rows?",
            build_descent_variant(get_order=lambda orders, k: np.sort(orders[k])),
        ),
        Mistake(
            "rows_mismatched",
            "The features are reordered but the targets are not, so rows meet the wrong targets. "
            "Does y get the same order as X?",
            build_descent_variant(shuffle_targets=False),
        ),
        Mistake(
            "same_order",
            "Every epoch reads the rows in the first order. Does epoch k use `orders[k]`?",
            build_descent_variant(get_order=lambda orders, k: orders[0]),
        ),
        Mistake(
            "one_epoch",
            "Only the first epoch counts, or the last. Is `return` inside the loop, or does θ go "
            "back to zeros in it?",
            build_descent_variant(epoch_slice=slice(1)),
            build_descent_variant(epoch_slice=slice(-1, None)),
        ),
    ],
    tolerated=[
        Mistake(
            "shuffled_again",
            "Each order is applied to the rows as the last epoch left them, and not to the "
            "original rows. That is as good a shuffle, but your θ will differ from the lesson's.",
            build_descent_variant(get_order=compose_orders),
        )
    ],
)

EXERCISES = {
    "batch_step_by_hand": BATCH_STEP_BY_HAND,
    "epoch": EPOCH,
    "decaying_descent": DECAYING_DESCENT,
}
