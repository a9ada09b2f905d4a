"""The solution, known mistakes and hidden tests of the project's one function."""

import numpy as np
from numpy.random import RandomState

from linreg_helpers import Mistake

from .marking import FloatArray, Inputs, Problem


def margin(y: FloatArray, predicted: FloatArray, share: float) -> float:
    """Return the `share` quantile of the absolute residuals."""
    return float(np.quantile(np.abs(predicted - y), share))


def generate_margin_input(rng: RandomState, min_residual: float, share: float) -> Inputs:
    """Return y, predictions whose residuals lie between `min_residual` and 6, and `share`."""
    y = rng.normal(50, 9, rng.randint(20, 60))
    return y, y + rng.uniform(min_residual, 6, len(y)), share


# y and predictions.
FIVE_ROWS = [10.0, 20.0, 30.0, 40.0, 50.0], [11.0, 18.0, 33.0, 36.0, 41.0]

PROBLEMS = [
    Problem(
        solution=margin,
        visible_inputs=[(*FIVE_ROWS, 0.75), (FIVE_ROWS[0], [17.0, 19.0, 38.0, 38.0, 53.0], 0.9)],
        mistakes=[
            Mistake(
                "signed",
                "That uses the signed residuals. A negative one counts as much as a positive one.",
                lambda y, predicted, share: np.quantile(predicted - y, share),
                lambda y, predicted, share: np.quantile(y - predicted, share),
            ),
            Mistake(
                "other_end",
                "That share of the absolute residuals is above your margin. It should be below.",
                lambda y, predicted, share: margin(y, predicted, 1 - share),
            ),
            Mistake(
                "percent",
                "That reads the share as a percentage. Here 0.9 means 90%.",
                lambda y, predicted, share: margin(y, predicted, share / 100),
            ),
        ],
        hidden_tests={
            "no prediction too low": lambda rng: generate_margin_input(
                rng, min_residual=0, share=0.9
            ),
            "residuals of both signs": lambda rng: generate_margin_input(
                rng, min_residual=-9, share=0.9
            ),
            "other shares": lambda rng: generate_margin_input(
                rng, min_residual=-9, share=rng.uniform(0.5, 1)
            ),
        },
        build_data_input=lambda y: (y, np.full(len(y), y.mean()), 0.9),
    ),
]
