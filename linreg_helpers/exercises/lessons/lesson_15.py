"""Exercises for lesson 15: one-hot columns, and slopes per standard deviation."""

import numpy as np
from numpy.random import RandomState

from ..._internal.types import Matrix, Vector
from ...checker.exercise import Exercise, Mistake
from ..generators import generate_features

DUMMY_COLUMNS = Exercise(
    3,
    mistakes=[
        Mistake(
            "dummy_trap",
            "With a column for every season, they add up to the column of ones, so they are "
            "dependent. Or did you count the ones? Count only the columns that replace `season`.",
            4,
        ),
        Mistake(
            "numbered",
            "One column of 1, 2, 3, 4 would invent an order, and force equal steps from each "
            "season to the next.",
            1,
        ),
        Mistake(
            "too_few",
            "That was enough for three origins. With two one-hot columns, two of the four seasons "
            "would both be all zeros, and look alike.",
            2,
        ),
        Mistake(
            "counted_intercept",
            "That is more columns than seasons. Leave the ones out of the count. Then does every "
            "season need a column?",
            5,
        ),
        Mistake("dropped", "With no column, the model could not tell the seasons apart.", 0),
    ],
)


def scale_slopes_by_std(features: Matrix, coef: Vector) -> Vector:
    """Return the change in the prediction per standard deviation of each feature."""
    return np.asarray(coef * features.std(axis=0))


def generate_features_and_slopes(random: RandomState) -> tuple[Matrix, Vector]:
    """Return features on different scales, and a slope of either sign for each."""
    m, n = random.randint(6, 16), random.randint(1, 6)
    features = generate_features(random, m, n)
    feature_scales = random.choice([0.3, 1, 10], n)
    slopes = random.uniform(0.2, 4, n) * random.choice([-1, 1], n)
    return features * feature_scales, slopes.round(2)


PER_DEVIATION = Exercise(
    scale_slopes_by_std,
    probes=[(np.array([[1.0, 10], [1, 30], [5, 10], [5, 30]]), np.array([1.5, -0.25]))],
    generate=generate_features_and_slopes,
    integers=["features"],
    tolerated=[
        Mistake(
            "sample_deviation",
            "Your deviation divides by m − 1, as pandas does by default. That works as well.",
            lambda features, coef: coef * features.std(axis=0, ddof=1),
        )
    ],
    mistakes=[
        Mistake(
            "divided",
            "Each slope comes out divided by its feature's deviation. A slope is per unit, and a "
            "deviation is a number of units, so multiply.",
            lambda features, coef: coef / features.std(axis=0),
            lambda features, coef: coef / features.std(axis=0, ddof=1),
        ),
        Mistake(
            "divided_by_slope",
            "Each deviation is divided by its slope. A steeper slope should give a larger change.",
            lambda features, coef: features.std(axis=0) / coef,
        ),
        Mistake(
            "missing_axis",
            "One deviation, that of the whole table, serves every feature. Each column needs its "
            "own. Is `axis=0` missing?",
            lambda features, coef: coef * features.std(),
            lambda features, coef: coef * features.std(ddof=1),
        ),
        Mistake(
            "missing_axis",
            "Every slope is divided by the deviation of the whole table. Each column needs its "
            "own deviation, and it multiplies the slope.",
            lambda features, coef: coef / features.std(),
        ),
        Mistake(
            "wrong_axis",
            "Something with an entry for each row meets the slopes, which have one for each "
            "column. Is there an `axis=1`? A feature's deviation runs down its column.",
            lambda features, coef: coef * features.std(axis=1),
            lambda features, coef: features.std(axis=1) * coef,
            raises=True,
        ),
        Mistake(
            "row_for_column",
            "Slope j is multiplied by the deviation of row j. A feature is a column: "
            "`features[:, j]`.",
            lambda features, coef: coef * features[: len(coef)].std(axis=1),
        ),
        Mistake(
            "variance",
            "Each slope is multiplied by the variance. The deviation is its square root.",
            lambda features, coef: coef * features.var(axis=0),
            lambda features, coef: coef * features.var(axis=0, ddof=1),
        ),
        Mistake(
            "not_the_deviation",
            "Each slope is multiplied by its feature's mean, range or mean distance from the "
            "mean. Use the standard deviation.",
            lambda features, coef: coef * features.mean(axis=0),
            lambda features, coef: coef * np.ptp(features, axis=0),
            lambda features, coef: coef * np.abs(features - features.mean(axis=0)).mean(axis=0),
        ),
        Mistake(
            "level_not_change",
            "The feature's mean has got into the result. A change of one deviation has the same "
            "effect wherever it starts.",
            lambda features, coef: coef * (features.mean(axis=0) + features.std(axis=0)),
            lambda features, coef: coef * features.std(axis=0) + features.mean(axis=0),
            lambda features, coef: (coef - features.mean(axis=0)) / features.std(axis=0),
        ),
        Mistake(
            "summed",
            "The changes are added into one number. Is there a `@` or a `sum`? Return one change "
            "for each feature.",
            lambda features, coef: coef @ features.std(axis=0),
            lambda features, coef: coef @ features.std(axis=0, ddof=1),
        ),
        Mistake(
            "lost_sign",
            "The sizes are right, but every minus sign is lost. A prediction can fall as a "
            "feature rises, and the result should show it.",
            lambda features, coef: np.abs(scale_slopes_by_std(features, coef)),
            lambda features, coef: np.abs(coef) * features.std(axis=0, ddof=1),
        ),
        Mistake(
            "unchanged",
            "The slopes come back as they were. Is the deviation left out? Or is it taken after "
            "standardizing, when it is always 1?",
            lambda features, coef: coef,
        ),
        Mistake(
            "deviations_alone",
            "Those are the deviations. How far does the prediction move over each of them?",
            lambda features, coef: features.std(axis=0),
        ),
        Mistake(
            "deviation_of_slopes",
            "The deviation is taken of `coef`. It should be that of each column of `features`.",
            lambda features, coef: coef * coef.std(),
            lambda features, coef: features * coef.std(),
        ),
        Mistake(
            "per_row",
            "The result has an entry for each row. It needs one for each feature: its slope, and "
            "one number for the spread of its column.",
            lambda features, coef: features * coef,
            lambda features, coef: features @ coef,
            lambda features, coef: (features - features.mean(0)) / features.std(0) * coef,
            lambda features, coef: (features - features.mean(0)) / features.std(0) @ coef,
        ),
        Mistake(
            "skipped_feature",
            "The first feature is left out. `features` has no column of ones, and `coef` has no "
            "intercept.",
            lambda features, coef: scale_slopes_by_std(features, coef)[1:],
        ),
        Mistake(
            "one_feature",
            "Only the first feature, or the last, counts. If there is a loop, is `return` inside "
            "it, or does each pass replace the one before?",
            lambda features, coef: scale_slopes_by_std(features, coef)[0],
            lambda features, coef: scale_slopes_by_std(features, coef)[:1],
            lambda features, coef: scale_slopes_by_std(features, coef)[-1],
        ),
    ],
)

EXERCISES = {"dummy_columns": DUMMY_COLUMNS, "per_deviation": PER_DEVIATION}
