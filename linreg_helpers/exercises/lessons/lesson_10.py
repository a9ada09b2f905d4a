"""Exercises for lesson 10: R², and a model class that stores its scaling."""

import numpy as np
from numpy.random import RandomState

from ..._internal.types import Vector
from ...checker.exercise import Exercise, Mistake
from ...evaluation import mse
from ..course_data import load_auto_mpg_split
from ..formulas import compute_r2, fit_and_predict
from ..generators import SMALL_TRAIN_AND_NEW, generate_train_and_new
from ..model_harness import PREDICTION_TOLERANCE, run_model
from ..pipeline_mistakes import MODEL_MISTAKES


def generate_targets_and_predictions(random: RandomState) -> tuple[Vector, Vector]:
    """Return `y` and biased predictions, with an R² that ranges from near 1 to far below 0."""
    m = random.randint(4, 16)
    target_std = random.choice([0.5, 3, 8])
    target_mean = random.choice([25, 1, -10])
    y = random.normal(target_mean, target_std, m)
    residual_std = target_std * random.choice([0.2, 0.6, 2])
    relative_bias = random.uniform(-1, 1)
    residuals = residual_std * random.normal(relative_bias, 1, m)
    return y.round(2), (y + residuals).round(2)


R2 = Exercise(
    compute_r2,
    probes=[(np.array([2.0, 4.0, 9.0]), np.array([3.0, 6.0, 8.0]))],
    generate=generate_targets_and_predictions,
    integers=["y", "predicted"],
    mistakes=[
        Mistake(
            "share_left",
            "That is the share of the error that is left. R² is the share that is removed.",
            lambda y, predicted: mse(y, predicted) / y.var(),
        ),
        Mistake(
            "swapped",
            "The bottom of the fraction uses the predictions. It should come from the true `y` "
            "alone: the misses that you get by predicting the mean of `y`.",
            lambda y, predicted: compute_r2(predicted, y),
            lambda y, predicted: 1 - mse(y, predicted) / np.mean((y - predicted.mean()) ** 2),
            lambda y, predicted: 1 - mse(y, predicted) / np.mean((predicted - y.mean()) ** 2),
        ),
        Mistake(
            "upside_down",
            "The fraction is upside down. The model's error goes on top, and the mean's below.",
            lambda y, predicted: 1 - y.var() / mse(y, predicted),
            lambda y, predicted: y.var() / mse(y, predicted),
        ),
        Mistake(
            "sum_against_mean",
            "The fraction is out by a factor of m, the number of rows. Is one side a sum and the "
            "other a mean? A variance is a mean.",
            lambda y, predicted: 1 - mse(y, predicted) * len(y) / y.var(),
            lambda y, predicted: 1 - mse(y, predicted) / len(y) / y.var(),
        ),
        Mistake(
            "sample_variance",
            "One side of the fraction is divided by m and the other by m − 1. Is there a "
            "`ddof=1`, or a pandas `.var()`? Both sides need the same count.",
            lambda y, predicted: 1 - mse(y, predicted) / y.var(ddof=1),
        ),
        Mistake(
            "half_convention",
            "The fraction is half of what it should be. Is there a 1/2 in the model's error?",
            lambda y, predicted: 1 - mse(y, predicted) / 2 / y.var(),
        ),
        Mistake(
            "deviation",
            "The MSE is divided by a standard deviation. The mean's own MSE is the variance.",
            lambda y, predicted: 1 - mse(y, predicted) / y.std(),
        ),
        Mistake(
            "root_error",
            "The result is as if the fraction had a square root in it. R² compares the squared "
            "errors themselves. Is there an RMSE, or a `norm` that is not squared?",
            lambda y, predicted: 1 - np.sqrt(mse(y, predicted)) / y.std(),
            lambda y, predicted: 1 - np.sqrt(mse(y, predicted)) / y.var(),
        ),
        Mistake(
            "not_squared",
            "The misses are not squared one by one before they are added up. Is `** 2` missing, "
            "or outside the sum?",
            lambda y, predicted: 1 - np.mean(predicted - y) / y.var(),
            lambda y, predicted: 1 - np.mean(y - predicted) / y.var(),
            lambda y, predicted: 1 - np.mean(predicted - y) ** 2 / y.var(),
            lambda y, predicted: 1 - np.sum(predicted - y) ** 2 / (len(y) * y.var()),
            lambda y, predicted: 1 - np.mean(abs(predicted - y)) / y.var(),
            lambda y, predicted: 1 - np.sum(abs(predicted - y)) / np.sum(abs(y - y.mean())),
        ),
        Mistake(
            "square_misplaced",
            "The result comes from squares of the values, not of their difference. Is the "
            "subtraction done first, in parentheses?",
            lambda y, predicted: 1 - np.mean(predicted - y**2) / y.var(),
            lambda y, predicted: 1 - np.mean(y - predicted**2) / y.var(),
            lambda y, predicted: 1 - np.mean(predicted**2 - y**2) / y.var(),
        ),
        Mistake(
            "wrong_baseline",
            "The bottom of the fraction is not the spread of `y` around its mean. Is the mean "
            "subtracted from each target before squaring?",
            lambda y, predicted: 1 - mse(y, predicted) / np.mean(y**2),
            lambda y, predicted: 1 - mse(y, predicted) / y.mean(),
            lambda y, predicted: 1 - mse(y, predicted) / y.mean() ** 2,
            lambda y, predicted: 1 - mse(y, predicted) / np.mean((y - np.median(y)) ** 2),
        ),
        Mistake(
            "no_baseline",
            "The model's error is not divided by the error of predicting the mean.",
            lambda y, predicted: 1 - mse(y, predicted),
            lambda y, predicted: mse(y, predicted),
            lambda y, predicted: y.var() - mse(y, predicted),
        ),
        Mistake(
            "precedence",
            "The result is as if the 1 were divided too. Is the whole fraction worked out first, "
            "and then taken from 1?",
            lambda y, predicted: (1 - mse(y, predicted)) / y.var(),
            lambda y, predicted: (1 - len(y) * mse(y, predicted)) / (len(y) * y.var()),
        ),
        Mistake(
            "divided_row_by_row",
            "Each row's miss is divided by its own baseline. Add up the top and the bottom "
            "separately, and divide once.",
            lambda y, predicted: 1 - np.mean((predicted - y) ** 2 / (y - y.mean()) ** 2),
            lambda y, predicted: 1 - np.sum((predicted - y) ** 2 / (y - y.mean()) ** 2),
        ),
        Mistake(
            "variance_of_misses",
            "The top of the fraction is the variance of the misses, which forgives predictions "
            "that are all too high. It should be their mean square.",
            lambda y, predicted: 1 - np.var(predicted - y) / y.var(),
        ),
        Mistake(
            "spread_of_predictions",
            "That measures how widely the predictions spread, not how far each is from its "
            "target. The top of the fraction needs the misses.",
            lambda y, predicted: np.mean((predicted - y.mean()) ** 2) / y.var(),
            lambda y, predicted: 1 - np.mean((predicted - y.mean()) ** 2) / y.var(),
            lambda y, predicted: predicted.var() / y.var(),
            lambda y, predicted: 1 - predicted.var() / y.var(),
        ),
        Mistake(
            "squared_correlation",
            "That is the correlation or its square, which forgives predictions that are all too "
            "high. Compare the MSE with that of predicting the mean.",
            lambda y, predicted: np.corrcoef(y, predicted)[0, 1] ** 2,
            lambda y, predicted: np.corrcoef(y, predicted)[0, 1],
        ),
    ],
)


MODEL = Exercise(
    fit_and_predict,
    probes=[SMALL_TRAIN_AND_NEW, load_auto_mpg_split(seed=0)],
    generate=generate_train_and_new,
    integers=["train", "y", "new"],
    use=run_model,
    tolerance=PREDICTION_TOLERANCE,
    mistakes=MODEL_MISTAKES,
)

EXERCISES = {"r2": R2, "model": MODEL}
