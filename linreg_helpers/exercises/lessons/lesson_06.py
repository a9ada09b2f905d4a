"""Exercises for lesson 6: normalization."""

import numpy as np
from numpy.random import RandomState
from numpy.typing import ArrayLike

from ..._internal.types import Matrix, Vector
from ...checker.exercise import Exercise, Mistake
from ...model import design_matrix
from ..course_data import HAPPINESS_DATA
from ..formulas import compute_gradient, solve_least_squares
from ..generators import generate_features, generate_problem

Z_SCORE = Exercise(
    1.5,
    tolerance=6e-3,
    mistakes=[
        Mistake("variance", "That divides by the variance. Use its square root.", 0.075, -0.075),
        Mistake("not_centered", "Subtract the mean before you divide.", 6.5),
        Mistake(
            "not_centered",
            "That is 130 over the variance. Subtract the mean first, and divide by the standard "
            "deviation.",
            0.325,
        ),
        Mistake("flipped_sign", "This car is above the mean, so its z-score is positive.", -1.5),
        Mistake("not_scaled", "That is x − μ, in horsepower. How many deviations is it?", 30),
        Mistake(
            "precedence",
            "That is the result if only the mean is divided. Is the subtraction in parentheses? "
            "And is the divisor the deviation?",
            125,
            129.75,
        ),
        Mistake(
            "wrong_deviation",
            "The 30 is right, but not what it is divided by. σ is the square root of the "
            "variance, which in Python is `** 0.5`.",
            30 / 200,
            30 / 400**2,
            30 / 100,
            30 / 40,
        ),
        Mistake("deviation_only", "That is σ. Now use it to find z.", 20),
        Mistake("multiplied", "That multiplies by the deviation. Divide by it.", 600),
    ],
)


def standardize_rows(train: Matrix, new: Matrix) -> Matrix:
    """Standardize `new` with the statistics of `train`. A constant column is only centered."""
    is_constant = train.max(axis=0) == train.min(axis=0)
    divisors = np.where(is_constant, 1, train.std(axis=0))
    return np.asarray((new - train.mean(axis=0)) / divisors)


def generate_rows_with_constant_column(random: RandomState) -> tuple[Matrix, Matrix]:
    """Return `train` and `new`. One column may be constant in both, or in `new` only.

    A constant in both is an integer, so that `std == 0` detects it. The exercise's statement does
    not warn that rounding error defeats that test on a column of 0.1s.
    """
    m, n = random.randint(5, 13), random.randint(2, 5)
    new_row_count = random.randint(2, 11)
    rows = generate_features(random, m + new_row_count, n) * random.choice([0.5, 1, 40], n)
    train, new = rows[:m], rows[m:]
    column_index = random.randint(n)
    constant_scope = random.choice(["both", "new", "neither"])
    if constant_scope == "both":
        rows[:, column_index] = random.choice([-3, 0, 1, 8])
    elif constant_scope == "new":
        train_column = train[:, column_index]
        new[:, column_index] = random.choice([train_column.min(), train_column.max()])
    return train, new


def build_almost_constant_probe(row_index: int, value: float) -> tuple[Matrix, Matrix]:
    """Return `train` and `new`. Column 0 of `train` is 6, except for `value` at `row_index`."""
    train = np.array([[6.0, 1], [6, 2], [6, 6], [6, 7]])
    train[row_index, 0] = value
    return train, np.array([[4.0, 3], [8, 9], [6, 5]])


def mask_zero_std(std: Vector) -> Vector:
    """Return `std` with NaN, which matches any value, where it is 0 up to rounding error."""
    return np.where(std < 1e-9, np.nan, std)


def build_constant_mask(train: Matrix) -> Vector:
    """Return NaN for each constant column of `train`, and 0 for the others.

    Adding it to a known mistake's result makes the constant columns match any value.
    """
    return np.where(train.std(axis=0) == 0, np.nan, 0)


def standardize_with_sample_std(train: Matrix, new: Matrix) -> Matrix:
    """Standardize `new` with the `ddof=1` standard deviation of `train`."""
    m = len(train)
    return np.asarray(standardize_rows(train, new) * np.sqrt((m - 1) / m))


def standardize_first_column(train: Matrix, new: Matrix, fill: Matrix) -> Matrix:
    """Standardize the first column of `new`, and take the other columns from `fill`."""
    return np.column_stack([standardize_rows(train, new)[:, 0], fill[:, 1:]])


def standardize_last_column(train: Matrix, new: Matrix, fill: Matrix) -> Matrix:
    """Standardize the last column of `new`, and take the other columns from `fill`."""
    return np.column_stack([fill[:, :-1], standardize_rows(train, new)[:, -1]])


STANDARDIZE = Exercise(
    standardize_rows,
    probes=[
        (np.array([[1.0, 10], [5, 10], [1, 50], [5, 50]]), np.array([[2.0, 20], [9, 100], [4, 0]])),
        (np.array([[1.0, 8], [5, 8], [1, 8], [5, 8]]), np.array([[2.0, 8], [9, 8], [4, 8]])),
        build_almost_constant_probe(row_index=0, value=4),
        build_almost_constant_probe(row_index=0, value=8),
        build_almost_constant_probe(row_index=-1, value=4),
        build_almost_constant_probe(row_index=-1, value=8),
    ],
    generate=generate_rows_with_constant_column,
    integers=["train", "new"],
    tolerance=1e-4,  # accepts an epsilon added to the standard deviation
    cautions=[
        (
            (np.array([[1, 0.1], [2, 0.1], [6, 0.1]]), np.array([[5, 0.1]])),
            "a constant column of 0.1 does not come out as zeros. Rounding leaves its deviation "
            "just above 0, so it is safer to compare its maximum with its minimum.",
        )
    ],
    tolerated=[
        Mistake(
            "sample_deviation",
            "Your deviation divides by m − 1, as pandas does by default. That works as well. The "
            "course divides by m (`ddof=0`), so its numbers will differ slightly from yours.",
            standardize_with_sample_std,
        )
    ],
    # In these answers, division by a standard deviation of 0 gives NaN, which matches any value.
    mistakes=[
        Mistake(
            "constant_column",
            "Right, except on a column that never varies, which should come out as zeros. Is it "
            "divided by its deviation of 0? Or is it left as it was, or set to another value?",
            lambda train, new: (new - train.mean(0)) / train.std(0),
            lambda train, new: (new - train.mean(0)) / train.std(0, ddof=1),
        ),
        Mistake(
            "constant_in_new",
            "A column goes wrong when it is constant in `new` but varies in `train`, like a batch "
            "of eight-cylinder cars. Do you look for constant columns in `new`, rather than in "
            "`train`?",
            lambda train, new: np.where(
                np.ptp(new, axis=0) == 0, np.nan, standardize_rows(train, new)
            ),
        ),
        Mistake(
            "guard_too_wide",
            "One constant column spoils the others too. Does the test for it act on the whole "
            "table? Decide for each column separately.",
            lambda train, new: standardize_rows(train, new) * train.std(0).all(),
            lambda train, new: (new - train.mean(0)) / (train.std(0) if train.std(0).all() else 1),
            lambda train, new: standardize_rows(train, new) if train.std(0).all() else new,
        ),
        Mistake(
            "deviation_altered",
            "Columns that do vary are divided by more than their deviation. Is 1 added to it, or "
            "is it raised to 1? Only the constant columns need another divisor.",
            lambda train, new: (new - train.mean(0)) / np.maximum(train.std(0), 1),
            lambda train, new: (new - train.mean(0)) / (train.std(0) + 1),
        ),
        Mistake(
            "own_statistics",
            "The new rows take part in their own scaling, so the same row would get different "
            "numbers in different company. Both the mean and the deviation come from `train`.",
            lambda train, new: (new - new.mean(0)) / mask_zero_std(new.std(0)),
            lambda train, new: (new - new.mean(0)) / mask_zero_std(new.std(0, ddof=1)),
            lambda train, new: (new - train.mean(0)) / mask_zero_std(new.std(0)),
            lambda train, new: (new - new.mean(0)) / train.std(0),
            lambda train, new: (new - new.mean()) / new.std(),
            lambda train, new: standardize_rows(np.vstack([train, new]), new),
        ),
        Mistake(
            "variance",
            "This divides by the variance. The standard deviation is its square root.",
            lambda train, new: (new - train.mean(0)) / train.var(0),
            lambda train, new: (new - train.mean(0)) / train.var(0, ddof=1),
        ),
        Mistake(
            "wrong_deviation",
            "The columns are centered, but the divisor is not σ. Square each distance from the "
            "mean, average the squares, and then take the root once.",
            lambda train, new: (new - train.mean(0)) / np.sqrt(train.std(0)),
            lambda train, new: (new - train.mean(0)) / np.sqrt(len(train) * train.var(0)),
            lambda train, new: (new - train.mean(0)) / np.abs(train - train.mean(0)).mean(0),
            lambda train, new: (new - train.mean(0)) / np.sqrt(np.mean(train**2, axis=0)),
        ),
        Mistake(
            "missing_axis",
            "A statistic is taken over the whole table. Each column needs its own: `axis=0`.",
            lambda train, new: (new - train.mean()) / train.std() + build_constant_mask(train),
            lambda train, new: (new - train.mean(0)) / train.std(),
            lambda train, new: (new - train.mean()) / train.std(0),
        ),
        Mistake(
            "wrong_axis",
            "The statistics are taken along each row, mixing features. Go down each column of "
            "`train`: `axis=0`.",
            lambda train, new: (new - new.mean(1)[:, None]) / new.std(1)[:, None],
        ),
        Mistake(
            "wrong_axis",
            "Something with an entry for each training row meets `new`, and does not fit. Are the "
            "statistics taken with `axis=1`? Each column needs its own: `axis=0`.",
            lambda train, new: (new - train.mean(1)) / train.std(1),
            lambda train, new: (new - train.mean(1)[:, None]) / train.std(1)[:, None],
            raises=True,
        ),
        Mistake(
            "early_return",
            "Only the first column is scaled. If there is a loop, is `return` inside it?",
            lambda train, new: standardize_first_column(train, new, fill=new),
            lambda train, new: standardize_first_column(train, new, fill=0 * new),
            lambda train, new: standardize_rows(train, new)[:, 0],
        ),
        Mistake(
            "last_column_only",
            "Only the last column is scaled. If there is a loop, is the result stored inside it, "
            "once for each column?",
            lambda train, new: standardize_last_column(train, new, fill=new),
            lambda train, new: standardize_last_column(train, new, fill=0 * new),
            lambda train, new: standardize_rows(train, new)[:, -1],
        ),
        Mistake(
            "first_column_skipped",
            "The first column is not scaled. These arrays have no column of ones, so every "
            "column is a feature.",
            lambda train, new: np.column_stack([new[:, 0], standardize_rows(train, new)[:, 1:]]),
            lambda train, new: np.column_stack(
                [0 * new[:, 0], standardize_rows(train, new)[:, 1:]]
            ),
            lambda train, new: standardize_rows(train, new)[:, 1:],
        ),
        Mistake(
            "added_ones",
            "The result has a column of ones in front. That comes later: return only the z-scores.",
            lambda train, new: np.insert(standardize_rows(train, new), 0, 1, axis=1),
        ),
        Mistake(
            "dropped_column",
            "A constant column is removed. Keep it, as zeros, so that the columns still match θ.",
            lambda train, new: standardize_rows(train, new)[:, train.std(0) > 0],
        ),
        Mistake(
            "unchanged",
            "The columns that vary come back as they went in. Is the result stored and returned? "
            "And are the statistics taken from `train` before it is scaled?",
            lambda train, new: new + build_constant_mask(train),
        ),
        Mistake(
            "not_centered",
            "The mean is not subtracted. Center first, then divide.",
            lambda train, new: new / train.std(0),
        ),
        Mistake(
            "median",
            "The columns are centered on their median. A z-score uses the mean.",
            lambda train, new: (new - np.median(train, axis=0)) / train.std(0),
        ),
        Mistake(
            "not_scaled",
            "The columns are centered but keep their units. Are they divided by the deviation? "
            "If there is an `np.where`, check which columns get the 1.",
            lambda train, new: new - train.mean(0) + build_constant_mask(train),
        ),
        Mistake(
            "precedence",
            "Only the mean is divided. Are parentheses missing? `/` comes before `-`.",
            lambda train, new: new - train.mean(0) / train.std(0),
        ),
        Mistake(
            "range_scaling",
            "This divides by the range or the maximum. That is another kind of scaling; a "
            "z-score uses the mean and the standard deviation.",
            lambda train, new: (new - train.min(0)) / np.ptp(train, axis=0),
            lambda train, new: (new - train.mean(0)) / np.ptp(train, axis=0),
            lambda train, new: (new - train.mean(0)) / train.max(0),
            lambda train, new: new / train.max(0),
        ),
        Mistake(
            "scaled_train",
            "This returns the training rows, scaled. They only supply the statistics: scale `new`.",
            lambda train, new: (train - train.mean(0)) / train.std(0),
            lambda train, new: (train - new.mean(0)) / mask_zero_std(new.std(0)),
        ),
        Mistake(
            "flipped_sign",
            "The signs are reversed. A value above the mean should get a positive z-score.",
            lambda train, new: (train.mean(0) - new) / train.std(0),
        ),
        Mistake(
            "added_mean",
            "The mean is added. Subtract it, so that an average value becomes 0.",
            lambda train, new: (new + train.mean(0)) / train.std(0),
        ),
        Mistake(
            "swapped_statistics",
            "This divides by the mean. Subtract the mean, and divide by the deviation.",
            lambda train, new: (new - train.std(0)) / train.mean(0) + build_constant_mask(train),
            lambda train, new: (new - train.mean(0)) / train.mean(0),
        ),
        Mistake(
            "multiplied",
            "This multiplies by the deviation, which makes wide columns wider. Divide.",
            lambda train, new: (new - train.mean(0)) * train.std(0),
        ),
    ],
)


def unscale_theta(theta: Vector, mean: Vector, std: Vector) -> Vector:
    """Convert a `theta` that was fitted to z-scores into the features' original units."""
    slopes = theta[1:] / std
    return np.append(theta[0] - slopes @ mean, slopes)


def generate_theta_and_statistics(random: RandomState) -> tuple[Vector, Vector, Vector]:
    """Return `theta`, `mean` and `std` for 2 to 5 features of different scales."""
    n = random.randint(2, 6)
    theta = random.uniform(1, 9, n + 1) * random.choice([-1, 1], n + 1)
    std = random.uniform(1.2, 4, n) * random.choice([0.2, 1, 10], n)
    mean = random.uniform(-10, 30, n)
    return theta.round(2), mean.round(2), std.round(2)


def unscale_with_intercept(intercept: ArrayLike, theta: Vector, std: Vector) -> Vector:
    """Return the possibly incorrect `intercept`, followed by the correctly unscaled slopes."""
    return np.append(intercept, theta[1:] / std)


UNSCALE = Exercise(
    unscale_theta,
    probes=[(np.array([20.0, -6, 2]), np.array([3.0, 10]), np.array([2.0, 4]))],
    generate=generate_theta_and_statistics,
    mistakes=[
        Mistake(
            "intercept_unchanged",
            "The slopes are right, but the intercept must move too: it was the prediction at the "
            "mean, and becomes the prediction at zero.",
            lambda theta, mean, std: unscale_with_intercept(theta[0], theta, std),
        ),
        Mistake(
            "flipped_sign",
            "The intercept's correction has the wrong sign. Expand θⱼ(xⱼ − μⱼ)/σⱼ and watch the "
            "sign.",
            lambda theta, mean, std: unscale_theta(theta, -mean, std),
        ),
        Mistake(
            "scaled_slopes_in_intercept",
            "The slopes are right, but the intercept's correction is not divided by the "
            "deviations. Does it use the slopes in real units?",
            lambda theta, mean, std: unscale_with_intercept(
                theta[0] - theta[1:] @ mean, theta, std
            ),
        ),
        Mistake(
            "divided_twice",
            "The intercept's correction is divided by the deviations twice. The new slopes have "
            "been divided already.",
            lambda theta, mean, std: unscale_theta(theta, mean / std, std),
        ),
        Mistake(
            "old_intercept_lost",
            "The slopes are right, but θ₀ plays no part in the new intercept. The correction is "
            "subtracted from it.",
            lambda theta, mean, std: unscale_with_intercept(-theta[1:] / std @ mean, theta, std),
            lambda theta, mean, std: unscale_with_intercept(theta[1:] / std @ mean, theta, std),
            lambda theta, mean, std: unscale_with_intercept(0, theta, std),
        ),
        Mistake(
            "one_term_only",
            "Only one feature corrects the intercept, and all of them should. If there is a loop, "
            "does each pass build on the one before?",
            lambda theta, mean, std: unscale_with_intercept(
                theta[0] - theta[1] / std[0] * mean[0], theta, std
            ),
            lambda theta, mean, std: unscale_with_intercept(
                theta[0] - theta[-1] / std[-1] * mean[-1], theta, std
            ),
        ),
        Mistake(
            "averaged",
            "The intercept's correction is the mean of its terms. It should be their sum.",
            lambda theta, mean, std: unscale_theta(theta, mean / len(mean), std),
        ),
        Mistake(
            "intercept_in_sum",
            "θ₀ is counted once for every feature. Is it inside the sum? Only the corrections are "
            "added up.",
            lambda theta, mean, std: unscale_with_intercept(
                np.sum(theta[0] - theta[1:] / std * mean), theta, std
            ),
        ),
        Mistake(
            "missing_sum",
            "There are n intercepts, one for each feature. Their corrections must be added into "
            "one number. Is there a `*` with no sum around it?",
            lambda theta, mean, std: unscale_with_intercept(
                theta[0] - theta[1:] / std * mean, theta, std
            ),
        ),
        Mistake(
            "multiplied",
            "The slopes are multiplied by the deviations. That is the way back for a feature; a "
            "slope goes the other way.",
            lambda theta, mean, std: unscale_theta(theta, mean, 1 / std),
            lambda theta, mean, std: unscale_theta(theta, -mean, 1 / std),
            lambda theta, mean, std: np.append(theta[0], theta[1:] * std),
            lambda theta, mean, std: np.append(theta[0] - theta[1:] @ mean, theta[1:] * std),
            lambda theta, mean, std: np.append(unscale_theta(theta, mean, std)[0], theta[1:] * std),
            lambda theta, mean, std: np.append(theta[0], theta[1:] * std + mean),
        ),
        Mistake(
            "slopes_unchanged",
            "The slopes come back as they went in, per standard deviation. Are they divided, and "
            "is it the new ones that you return?",
            lambda theta, mean, std: np.append(unscale_theta(theta, mean, std)[0], theta[1:]),
            lambda theta, mean, std: np.append(theta[0] - theta[1:] @ mean, theta[1:]),
            lambda theta, mean, std: theta,
        ),
        Mistake(
            "mean_in_slopes",
            "The means change the slopes. A slope needs only its deviation; the means belong in "
            "the intercept.",
            lambda theta, mean, std: np.append(theta[0], (theta[1:] - mean) / std),
            lambda theta, mean, std: np.append(
                unscale_theta(theta, mean, std)[0], theta[1:] / std * mean
            ),
            lambda theta, mean, std: np.append(theta[0], theta[1:] / std + mean),
            lambda theta, mean, std: np.append(theta[0], theta[1:] / std - mean),
        ),
        Mistake(
            "wrong_divisor",
            "The slopes are divided by the square or the root of `std`. It holds the deviations "
            "themselves.",
            lambda theta, mean, std: unscale_theta(theta, mean, std**2),
            lambda theta, mean, std: unscale_theta(theta, mean, np.sqrt(std)),
        ),
        Mistake(
            "shifted_slopes",
            "The parameters and the deviations are out of step. `theta[0]` is the intercept, so "
            "`theta[1]` goes with `std[0]`.",
            lambda theta, mean, std: unscale_theta(np.append(theta[0], theta[:-1]), mean, std),
            lambda theta, mean, std: np.roll(unscale_theta(np.roll(theta, 1), mean, std), -1),
        ),
        Mistake(
            "swapped_statistics",
            "The means and the deviations have changed places. Divide a slope by its deviation.",
            lambda theta, mean, std: unscale_theta(theta, std, mean),
        ),
        Mistake(
            "wrong_order",
            "The intercept has ended up last. It goes in front of the slopes.",
            lambda theta, mean, std: np.roll(unscale_theta(theta, mean, std), -1),
        ),
        Mistake(
            "lost_intercept",
            "These are the slopes alone. Put the new intercept in front of them. If you call "
            "`np.append`, do you return its result? It leaves the old array as it was.",
            lambda theta, mean, std: theta[1:] / std,
        ),
        Mistake(
            "lost_slopes",
            "That is the new intercept alone. Return the slopes behind it.",
            lambda theta, mean, std: unscale_theta(theta, mean, std)[0],
        ),
        Mistake(
            "added_not_joined",
            "The intercept is added to every slope. Are they joined with `+`? On arrays that "
            "adds. `np.append` puts one in front of the other.",
            lambda theta, mean, std: unscale_theta(theta, mean, std)[0] + theta[1:] / std,
        ),
        Mistake(
            "intercept_divided",
            "n + 1 entries meet n, and do not fit. Is all of `theta` used? Only the slopes, "
            "`theta[1:]`, go with `mean` and `std`.",
            lambda theta, mean, std: theta / std,
            lambda theta, mean, std: theta @ mean,
            raises=True,
        ),
    ],
)


def run_descent(X: Matrix, y: Vector, alpha: float, iterations: int) -> Vector:
    """Return θ after `iterations` steps of gradient descent from θ = 0."""
    theta = np.zeros(X.shape[1])
    for _ in range(iterations):
        theta = theta - alpha * compute_gradient(X, y, theta)
    return theta


def fit_without_unscaling(features: Matrix, y: Vector, alpha: float, iterations: int) -> Vector:
    """Run descent on standardized `features`, and return the θ for z-scores."""
    X = design_matrix(standardize_rows(features, features))
    return run_descent(X, y, alpha, iterations)


def fit_scaled_by(
    divisors: Vector, features: Matrix, y: Vector, alpha: float, iterations: int
) -> Vector:
    """Run descent on `features` centered and divided by `divisors`, and return the unscaled θ."""
    mean = features.mean(axis=0)
    X = design_matrix((features - mean) / divisors)
    scaled_theta = run_descent(X, y, alpha, iterations)
    return unscale_theta(scaled_theta, mean, divisors)


def fit_standardized(features: Matrix, y: Vector, alpha: float, iterations: int) -> Vector:
    """Run descent on standardized `features`, and return θ in their original units."""
    return fit_scaled_by(features.std(axis=0), features, y, alpha, iterations)


def generate_unconverged_run(random: RandomState) -> tuple[Matrix, Vector, float, int]:
    """Return features, y, α and too few iterations to converge, so that each step affects θ."""
    X, y, _ = generate_problem(random)
    alpha = float(random.choice([0.02, 0.05, 0.1]))
    iterations = random.randint(3, 12)
    return X[:, 1:], y, alpha, iterations


FIT_STANDARDIZED = Exercise(
    fit_standardized,
    probes=[
        (np.array([[1.0, 2], [2, 8], [4, 4], [7, 9]]), np.array([9.0, 8, 2, 3]), 0.1, 3),
        (*HAPPINESS_DATA, 0.3, 200),
    ],
    generate=generate_unconverged_run,
    integers=["features", "y"],
    tolerated=[
        Mistake(
            "sample_deviation",
            "Your deviation divides by m − 1, as pandas does by default. That works as well, and "
            "ends at the same θ once descent has converged.",
            lambda features, *args: fit_scaled_by(features.std(0, ddof=1), features, *args),
        )
    ],
    mistakes=[
        Mistake(
            "not_unscaled",
            "These are the parameters for the z-scores, with slopes per standard deviation. Are "
            "they turned back into real units, and is it the new ones that you return?",
            fit_without_unscaling,
        ),
        Mistake(
            "intercept_unchanged",
            "The slopes are right, but the intercept is still the one for z-scores. Is each new "
            "slope times its mean subtracted from it?",
            lambda features, *args: unscale_theta(
                fit_without_unscaling(features, *args), 0 * features.mean(0), features.std(0)
            ),
        ),
        Mistake(
            "not_standardized",
            "This is where descent gets on the raw features. Is the design matrix built from the "
            "z-scores?",
            lambda features, *args: run_descent(design_matrix(features), *args),
            lambda features, *args: unscale_theta(
                run_descent(design_matrix(features), *args), features.mean(0), features.std(0)
            ),
        ),
        Mistake(
            "wrong_deviation",
            "The run goes as if the columns were not divided by their own deviations. Is the "
            "divisor the variance, or is `axis=0` missing?",
            lambda features, *args: fit_scaled_by(features.var(0), features, *args),
            lambda features, *args: fit_scaled_by(features.std(), features, *args),
        ),
        Mistake(
            "lost_intercept",
            "There is a slope for each feature, but no intercept. Are the ones added after "
            "scaling, and is the intercept put back in front?",
            lambda *args: fit_standardized(*args)[1:],
        ),
        Mistake(
            "half_convention",
            "Each step is half as long as it should be. Does the gradient have its 2/m?",
            lambda features, y, alpha, iterations: fit_standardized(
                features, y, alpha / 2, iterations
            ),
        ),
        Mistake(
            "step_count",
            "This is θ one step too early or too late. Does the loop run `iterations` times?",
            lambda features, y, alpha, iterations: fit_standardized(
                features, y, alpha, iterations - 1
            ),
            lambda features, y, alpha, iterations: fit_standardized(
                features, y, alpha, iterations + 1
            ),
        ),
        Mistake(
            "exact_answer",
            "This is the bottom of the bowl, which so short a run does not reach. Does descent "
            "stop after `iterations` steps?",
            lambda features, y, *_: solve_least_squares(design_matrix(features), y),
        ),
    ],
)

EXERCISES = {
    "z_score": Z_SCORE,
    "standardize": STANDARDIZE,
    "unscale": UNSCALE,
    "fit_standardized": FIT_STANDARDIZED,
}
