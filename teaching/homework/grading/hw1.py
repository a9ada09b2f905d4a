"""Solutions, known mistakes and hidden tests for "The slope that changes sign"."""

import numpy as np
from numpy.random import RandomState

from linreg_helpers import Mistake, design_matrix

from .marking import FloatArray, IndexArray, Inputs, Problem


def line_cost(x: FloatArray, y: FloatArray, slope: float) -> float:
    """Return the mean squared error of the line with this slope through the mean point."""
    return float(np.mean(compute_residuals(x, y, slope) ** 2))


def best_slope(x: FloatArray, y: FloatArray, slopes: FloatArray) -> float:
    """Return the entry of `slopes` with the lowest `line_cost`."""
    return float(slopes[np.argmin(compute_costs(x, y, slopes))])


def center_by_group(values: FloatArray, groups: IndexArray) -> FloatArray:
    """Subtract from each value the mean of its group."""
    return values - np.array([np.mean(values[groups == group]) for group in groups])


def group_design(x: FloatArray, groups: IndexArray, count: int) -> FloatArray:
    """Return the columns: ones, `x`, and an indicator for each of groups 1 to `count - 1`."""
    indicators = np.eye(count)[groups, 1:]
    return np.column_stack([np.ones(len(x)), x, indicators])


def group_costs(X: FloatArray, y: FloatArray, theta: FloatArray, groups: IndexArray) -> FloatArray:
    """Return the mean squared error within each group."""
    return compute_group_means((X @ theta - y) ** 2, groups)


def compute_residuals(x: FloatArray, y: FloatArray, slope: float) -> FloatArray:
    """Return the residuals of the line with this slope through the mean point."""
    return slope * (x - np.mean(x)) - (y - np.mean(y))


def compute_costs(x: FloatArray, y: FloatArray, slopes: FloatArray) -> list[float]:
    return [line_cost(x, y, slope) for slope in slopes]


def compute_group_means(values: FloatArray, groups: IndexArray) -> FloatArray:
    return np.bincount(groups, values) / np.bincount(groups)


def generate_points(rng: RandomState, centered: bool = False) -> Inputs:
    """Return x and y for points scattered about a random line."""
    x = rng.normal(rng.uniform(3, 9), 2, rng.randint(5, 30))
    intercept, slope = rng.uniform(5, 20), rng.uniform(-2, 2)
    y = intercept + slope * x + rng.normal(size=len(x))
    return (x - x.mean(), y - y.mean()) if centered else (x, y)


def generate_large_cost_input(rng: RandomState) -> Inputs:
    """Return an input for `best_slope` on which every cost is in the millions or above."""
    x, y = generate_points(rng)
    return 1e4 * x, 1e4 * y, np.linspace(-3, 3, 25)


def generate_grouped_values(rng: RandomState, group_count: int, shuffled: bool = True) -> Inputs:
    """Return values and their group indices, with 2 to 6 rows in each group."""
    groups = np.repeat(np.arange(group_count), rng.randint(2, 7, group_count))
    values = rng.normal(10, 3, len(groups))
    return values, rng.permutation(groups) if shuffled else groups


def generate_empty_groups_input(rng: RandomState) -> Inputs:
    """Return an input for `group_design` with five groups, of which only 1 and 2 have rows."""
    x, groups = generate_grouped_values(rng, 2)
    return x, groups + 1, 5


def generate_group_costs_input(rng: RandomState, feature_count: int, group_count: int) -> Inputs:
    """Return random X, y, theta and group indices."""
    y, groups = generate_grouped_values(rng, group_count)
    X = design_matrix(rng.normal(size=(len(y), feature_count)))
    return X, y, rng.normal(size=feature_count + 1), groups


def build_group_costs_input(x: FloatArray, y: FloatArray, groups: IndexArray) -> Inputs:
    """Return X, y, theta and `groups` for the least-squares fit with an intercept per group."""
    X = group_design(x, groups, int(groups.max()) + 1)
    theta = np.linalg.lstsq(X, y)[0]
    return X, y, theta, groups


def compute_candidate_slopes(x: FloatArray, y: FloatArray) -> FloatArray:
    """Return 41 evenly spaced slopes, scaled to the units of the data."""
    return np.linspace(-1, 1, 41) * np.std(y) / np.std(x)


X3, Y3 = [1.0, 2.0, 6.0], [4.0, 3.0, 8.0]
X4, Y4 = [2.0, 3.0, 5.0, 10.0], [9.0, 7.0, 8.0, 2.0]
DESIGN_ROWS = [[1.0, 1.0], [1.0, 2.0], [1.0, 6.0], [1.0, 3.0], [1.0, 4.0]]

PROBLEMS = [
    Problem(
        solution=line_cost,
        visible_inputs=[(X3, Y3, 1.0), (X3, Y3, -0.5), (X4, Y4, 2.0)],
        mistakes=[
            Mistake(
                "no_intercept",
                "That is the cost of a line through (0, 0). Ours goes through the mean point.",
                lambda x, y, slope: np.mean((slope * x - y) ** 2),
            ),
            Mistake(
                "mean_as_intercept",
                "That line has the height ȳ at x = 0. It should have that height at x = x̄.",
                lambda x, y, slope: np.mean((y.mean() + slope * x - y) ** 2),
            ),
            Mistake(
                "no_mean",
                "That is the sum of the squares. The cost is their mean.",
                lambda x, y, slope: len(x) * line_cost(x, y, slope),
            ),
            Mistake(
                "half_convention",
                "That is half of the cost. We divide by m, not 2m.",
                lambda x, y, slope: line_cost(x, y, slope) / 2,
            ),
            Mistake(
                "absolute_error",
                "That is the mean size of the residuals. Square each one.",
                lambda x, y, slope: np.mean(np.abs(compute_residuals(x, y, slope))),
            ),
        ],
        hidden_tests={
            "data whose mean point is (0, 0)": lambda rng: (
                *generate_points(rng, centered=True),
                rng.uniform(-2, 2),
            ),
            "data far from (0, 0)": lambda rng: (*generate_points(rng), rng.uniform(-2, 2)),
            "a flat line": lambda rng: (*generate_points(rng), 0.0),
        },
        build_data_input=lambda x, y, groups: (x, y, compute_candidate_slopes(x, y)[13]),
    ),
    Problem(
        solution=best_slope,
        visible_inputs=[
            (X3, Y3, [0.0, 0.5, 1.0, 1.5]),
            (X4, Y4, [0.5, -0.75, -2.0]),
            (X4, Y4, [-1.0, 0.25, 3.0]),
        ],
        mistakes=[
            Mistake(
                "position",
                "That is the best slope's index in the list. Return the slope itself.",
                lambda x, y, slopes: np.argmin(compute_costs(x, y, slopes)),
            ),
            Mistake(
                "cost_returned",
                "That is the lowest cost. Return the slope that has it.",
                lambda x, y, slopes: min(compute_costs(x, y, slopes)),
            ),
            Mistake(
                "worst",
                "That slope has the highest cost. Which way round is your comparison?",
                lambda x, y, slopes: slopes[np.argmax(compute_costs(x, y, slopes))],
            ),
            Mistake(
                "last",
                "That is always the last slope. Does your loop remember the lowest cost so far?",
                lambda x, y, slopes: slopes[-1],
            ),
        ],
        hidden_tests={
            "slopes in rising order": lambda rng: (*generate_points(rng), np.linspace(-3, 3, 25)),
            "slopes in any order": lambda rng: (*generate_points(rng), rng.uniform(-3, 3, 12)),
            "costs in the millions": generate_large_cost_input,
        },
        build_data_input=lambda x, y, groups: (x, y, compute_candidate_slopes(x, y)),
    ),
    Problem(
        solution=center_by_group,
        visible_inputs=[
            ([1.0, 3.0, 10.0, 14.0, 15.0], [0, 0, 1, 1, 1]),
            ([7.0, 1.0, 4.5, 2.0, 8.0, 6.0], [2, 0, 1, 0, 2, 1]),
        ],
        mistakes=[
            Mistake(
                "overall_mean",
                "That subtracts the mean of all the rows. Each group has a mean of its own.",
                lambda values, groups: values - values.mean(),
            ),
            Mistake(
                "means_returned",
                "Those are the groups' means. Subtract each from the values in its group.",
                lambda values, groups: compute_group_means(values, groups)[groups],
                lambda values, groups: compute_group_means(values, groups),
            ),
            Mistake(
                "regrouped",
                "The values are right, but sorted by group. Leave each in its own row.",
                lambda values, groups: center_by_group(values, groups)[
                    np.argsort(groups, kind="stable")
                ],
            ),
        ],
        hidden_tests={
            "two groups, one after the other": lambda rng: generate_grouped_values(
                rng, group_count=2, shuffled=False
            ),
            "three groups, shuffled": lambda rng: generate_grouped_values(rng, group_count=3),
            "six groups, shuffled": lambda rng: generate_grouped_values(rng, group_count=6),
        },
        build_data_input=lambda x, y, groups: (x, groups),
    ),
    Problem(
        solution=group_design,
        visible_inputs=[([4.5, 3.0, 5.0], [0, 2, 1], 3), ([2.5, 7.0, 1.0, 4.0], [1, 0, 0, 1], 2)],
        mistakes=[
            Mistake(
                "every_group",
                "There is a column for group 0. Leave it out: the ones already give its height.",
                lambda x, groups, count: np.column_stack(
                    [np.ones(len(x)), x, np.eye(count)[groups]]
                ),
            ),
            Mistake(
                "no_ones",
                "The column of ones is missing. It comes first.",
                lambda x, groups, count: group_design(x, groups, count)[:, 1:],
            ),
            Mistake(
                "group_as_number",
                "That uses the group's number as a feature, as if group 2 were twice group 1. "
                "Give each group from 1 on a column of zeros and ones.",
                lambda x, groups, count: np.column_stack([np.ones(len(x)), x, groups]),
            ),
            Mistake(
                "last_group_dropped",
                "Those are columns for every group but the last. Leave out group 0 instead.",
                lambda x, groups, count: np.column_stack(
                    [np.ones(len(x)), x, np.eye(count)[groups, :-1]]
                ),
            ),
        ],
        hidden_tests={
            "three groups": lambda rng: (*generate_grouped_values(rng, group_count=3), 3),
            "six groups": lambda rng: (*generate_grouped_values(rng, group_count=6), 6),
            "groups that have no rows": generate_empty_groups_input,
        },
        build_data_input=lambda x, y, groups: (x, groups, int(groups.max()) + 1),
    ),
    Problem(
        solution=group_costs,
        visible_inputs=[
            (DESIGN_ROWS[:3], Y3, [2.0, 1.5], [0, 0, 1]),
            (DESIGN_ROWS, [4.0, 3.0, 8.0, 1.0, 9.5], [1.0, 0.5], [1, 0, 2, 1, 0]),
        ],
        mistakes=[
            Mistake(
                "all_rows",
                "Each group's sum is divided by the number of all the rows. Divide by its own.",
                lambda X, y, theta, groups: np.bincount(groups, (X @ theta - y) ** 2) / len(y),
            ),
            Mistake(
                "no_mean",
                "Those are the sums of the squares. A cost is their mean.",
                lambda X, y, theta, groups: np.bincount(groups, (X @ theta - y) ** 2),
            ),
            Mistake(
                "square_of_mean",
                "That averages the residuals and then squares, so they cancel. Square first.",
                lambda X, y, theta, groups: compute_group_means(X @ theta - y, groups) ** 2,
            ),
            Mistake(
                "one_cost",
                "That is the cost of all the rows together. Return one cost for each group.",
                lambda X, y, theta, groups: np.mean((X @ theta - y) ** 2),
            ),
        ],
        hidden_tests={
            "one feature, three groups": lambda rng: generate_group_costs_input(
                rng, feature_count=1, group_count=3
            ),
            "four features": lambda rng: generate_group_costs_input(
                rng, feature_count=4, group_count=3
            ),
            "six groups": lambda rng: generate_group_costs_input(
                rng, feature_count=1, group_count=6
            ),
        },
        build_data_input=build_group_costs_input,
    ),
]
