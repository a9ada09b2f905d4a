"""Questions on lessons 00 to 09. `QUESTIONS`, at the end, selects and orders them."""

import math
from fractions import Fraction

from . import figures
from .markup import (
    Number,
    format_dot_product,
    format_matrix,
    format_operand,
    format_sum,
    format_table,
    format_value,
)
from .question import Part, Question, QuestionBuilder, compute_dot_product, reject_sample_unless
from .random_stream import RandomStream

THETA_SYMBOLS = ["θ₀", "θ₁", "θ₂"]


def build_splitting_question(rng: RandomStream) -> Question:
    """Ask for the training row count after dropping incomplete rows, and why to shuffle."""
    complete_count = 20 * rng.draw_integer(12, 45)
    test_percent = rng.choose_one(10, 20, 25, 30)
    missing_power_count = rng.draw_integer(8, 19)
    missing_mpg_count = rng.draw_integer(6, 15)
    missing_both_count = rng.draw_integer(2, 5)
    row_count = complete_count + missing_power_count + missing_mpg_count - missing_both_count
    train_fraction = Fraction(100 - test_percent, 100)
    train_count = complete_count * train_fraction
    count_part = Part(
        f"You drop the incomplete rows, and then hold back {test_percent}% of the rest for "
        "testing. How many rows are left for training?",
        train_count,
        steps=[
            (
                1,
                f"{row_count} − ({missing_power_count} + {missing_mpg_count} − "
                f"{missing_both_count}) = {complete_count} rows are complete.",
            ),
            (
                1,
                f"{format_value(train_fraction)} · {complete_count} = {format_value(train_count)}.",
            ),
        ],
        mistakes=[
            (
                (complete_count - missing_both_count) * train_fraction,
                "drops twice the rows that lack both",
                1,
            ),
            (complete_count - train_count, "counts the test rows", 1),
        ],
    )
    extremes = rng.choose_one(("oldest", "newest"), ("lightest", "heaviest"))
    first, last = rng.draw_sample(extremes, 2)
    forecast_note = (
        "Also accept that a test on the newest cars suits a model meant for future ones."
    )
    shuffle_part = Part(
        f"The file runs from the {first} car to the {last}. A colleague holds back its last rows. "
        "Why may the test score mislead, and what should be done?",
        f"The test set holds only the {last} cars. Shuffle, then split.",
        steps=[
            (1, f"The {last} cars are unlike those that the model was trained on."),
            (1, "Choose the test rows at random."),
        ],
        mistakes=[("Hold back more rows.", "they would still come from one end", 0)],
        marking_note=forecast_note if last == "newest" else "",
    )
    stem = (
        f"A file lists {row_count} cars. Horsepower is missing in {missing_power_count} rows, "
        f"and mpg in {missing_mpg_count}. "
        f"Both counts include {missing_both_count} rows that lack both values."
    )
    return Question("Splitting the data", "01", stem, [count_part, shuffle_part])


def build_prediction_question(rng: RandomStream) -> Question:
    """Ask for a prediction, a coefficient's meaning, and θ after a feature changes its unit."""
    theta = [50 * rng.draw_integer(4, 9), rng.draw_integer(6, 14), -10 * rng.draw_integer(2, 6)]
    row = [1, 10 * rng.draw_integer(4, 9), rng.draw_integer(2, 8)]
    prediction = compute_dot_product(theta, row)
    slope, direction, unit, fixed_feature = rng.choose_one(
        (theta[1], "rises", "m²", "distance"), (theta[2], "falls", "km", "area")
    )
    reject_sample_unless(prediction >= 300, "a predicted rent of at least 300")
    block_meters = rng.choose_one(100, 200, 250, 500)
    blocks_per_km = 1000 // block_meters
    prediction_part = Part(
        f"Predict the rent for {row[1]} m² at {row[2]} km from the center.",
        prediction,
        steps=[
            (1, f"{format_dot_product(theta, row)} = {format_value(prediction)} dollars a month.")
        ],
        mistakes=[(prediction - theta[0], "leaves out the intercept", 0)],
        line_count=1,
    )
    interpretation_part = Part(
        f"Say in one sentence, with units, what the number {format_value(slope)} means.",
        f"Predicted rent {direction} by {abs(slope)} dollars a month for each extra {unit}, "
        f"at the same {fixed_feature}.",
        steps=[
            (1, "The direction, the size and both units."),
            (1, f"The {fixed_feature} is held fixed."),
        ],
    )
    units_part = Part(
        f"The model is fitted again, with distance counted in blocks of {block_meters} m. "
        "Give the new <nobr>(θ₀, θ₁, θ₂).</nobr>",
        [*theta[:2], Fraction(theta[2], blocks_per_km)],
        steps=[
            (1, f"x₂ becomes {blocks_per_km} times as large, so θ₂ is divided by {blocks_per_km}."),
            (1, "The predictions are the same, so θ₀ and θ₁ do not change."),
        ],
        mistakes=[
            ([*theta[:2], theta[2] * blocks_per_km], "scales the slope as the feature is scaled", 1)
        ],
    )
    stem = (
        "A least squares fit predicts rent, in dollars a month, as "
        f"<nobr>h = {format_sum(theta, ['', 'x₁', 'x₂'])}.</nobr> Here x₁ is an apartment's area "
        "in m², and x₂ its distance from the center in km."
    )
    parts = [prediction_part, interpretation_part, units_part]
    return Question("Reading a model", "02", stem, parts)


def build_shapes_question(rng: RandomStream) -> Question:
    """Ask for the shapes of X and XᵀX, and for the fix to an unintended broadcast."""
    m = 10 * rng.draw_integer(3, 40)
    n = rng.draw_integer(3, 9)
    design_matrix_part = Part(
        "Give the shape of the design matrix X, and then the shape of XᵀX.",
        f"({m}, {n + 1}) and ({n + 1}, {n + 1})",
        steps=[
            (1, f"X has a row for each example, and a column of ones beside {n} features."),
            (1, f"({n + 1}, {m}) times ({m}, {n + 1}): the sizes that meet vanish."),
        ],
        mistakes=[
            (f"({m}, {n}) and ({n}, {n})", "forgets the ones", 1),
            (f"({m}, {n + 1}) and ({m}, {m})", "multiplies in the other order", 1),
        ],
        line_count=1,
    )
    column_name, vector_name = rng.draw_sample("hy", 2)
    broadcasting_part = Part(
        f"In NumPy, <code>{column_name}</code> has shape ({m}, 1) and <code>{vector_name}</code> "
        f"has shape ({m},). What is the shape of <code>h - y</code>? Mend the code so that it "
        "gives the residuals.",
        f"({m}, {m}). Flatten {column_name} first.",
        steps=[
            (1, "Broadcasting pairs every prediction with every target."),
            (1, f"<code>{column_name}.ravel()</code>, or any way to give both the same shape."),
        ],
        mistakes=[
            ("It raises an error.", "NumPy broadcasts in silence; a right repair still counts", 1)
        ],
    )
    stem = f"A model with an intercept is fitted to {m} examples, each with {n} features."
    return Question("Shapes", "02, 03, 08", stem, [design_matrix_part, broadcasting_part])


def build_cost_question(rng: RandomStream) -> Question:
    """Ask for the residuals and the cost of a line on four rows."""
    x = sorted(rng.draw_sample(range(7), 4))
    theta = [rng.draw_integer(6, 12), rng.draw_integer(2, 5)]
    h = [theta[0] + theta[1] * value for value in x]
    residuals = [rng.draw_signed_integer(1, 5) for _ in x]
    reject_sample_unless(min(residuals) < 0 < max(residuals), "residuals of both signs")
    reject_sample_unless(sum(residuals) != 0, "residuals with a nonzero sum")
    y = [prediction - residual for prediction, residual in zip(h, residuals, strict=True)]
    squares = [residual**2 for residual in residuals]
    sum_of_squares = sum(squares)
    cost = Fraction(sum_of_squares, 4)
    residuals_part = Part(
        "Find the four residuals.",
        residuals,
        steps=[(1, f"h = {format_value(h)}."), (1, f"r = h − y = {format_value(residuals)}.")],
        mistakes=[([-residual for residual in residuals], "takes y − h", 1)],
    )
    cost_part = Part(
        "Find the cost J.",
        cost,
        steps=[
            (1, f"The squares add up to {format_sum(squares)} = {format_value(sum_of_squares)}."),
            (1, f"{format_value(sum_of_squares)}/4 = {format_value(cost)}."),
        ],
        mistakes=[
            (sum_of_squares, "does not divide by m", 1),
            (cost / 2, "divides by 2m", 1),
            (Fraction(sum(map(abs, residuals)), 4), "averages the sizes, not the squares", 0),
        ],
        marking_note="Use their residuals from (a).",
    )
    stem = f"The line h = {format_sum(theta, ['', 'x'])} is tried on these rows."
    stem += format_table({"x": x, "y": y})
    return Question("The cost", "03", stem, [residuals_part, cost_part])


def build_contours_question(rng: RandomStream) -> Question:
    """Ask to rank points on a contour map by cost, and to identify the gradient's direction."""
    cosine, sine = rng.choose_one((56 / 65, 33 / 65), (12 / 13, 5 / 13), (15 / 17, 8 / 17))
    sine *= rng.choose_one(-1, 1)
    major_radius, minor_radius = 40, 16  # of the innermost contour
    minor_sign = rng.choose_one(-1, 1)
    major_sign = rng.choose_one(-1, 1)

    def rotate_point(major: float, minor: float) -> figures.Point:
        """Convert coordinates along the ellipses' axes to (θ₀, θ₁), with the sampled signs."""
        major, minor = major_sign * major, minor_sign * minor
        return cosine * major - sine * minor, sine * major + cosine * minor

    # Cost order differs from distance order, so that ranking by distance gives a wrong answer.
    low, middle, high = rng.draw_sample("ABC", 3)
    labeled_points = {
        low: rotate_point(-2 * major_radius, 0),
        middle: rotate_point(-2.88 * major_radius, -0.84 * minor_radius),
        high: rotate_point(0, -4 * minor_radius),
    }
    ranking_part = Part(
        "Put A, B and C in order, from the lowest cost to the highest.",
        [low, middle, high],
        steps=[(1, "They lie on the second, third and fourth ring from the star.")],
        mistakes=[([high, low, middle], "goes by distance from the star", 0)],
        line_count=1,
    )
    major, minor = 2.4 * major_radius, 1.8 * minor_radius
    arrow_origin = rotate_point(major, minor)
    gradient = rotate_point(major / major_radius**2, minor / minor_radius**2)
    ascent, descent, outward, inward = rng.draw_sample("PQRS", 4)
    arrow_directions = {
        ascent: gradient,
        descent: (-gradient[0], -gradient[1]),
        outward: arrow_origin,
        inward: (-arrow_origin[0], -arrow_origin[1]),
    }
    subject, correct_arrow, opposite_arrow, radial_arrow, direction = rng.choose_one(
        ("the gradient", ascent, descent, outward, "uphill"),
        ("a step of gradient descent", descent, ascent, inward, "downhill"),
    )
    direction_part = Part(
        f"Which arrow gives the direction of {subject}? Give two facts that single it out.",
        correct_arrow,
        steps=[(1, "It is at right angles to the contour."), (1, f"It points {direction}.")],
        mistakes=[
            (opposite_arrow, "has the sign wrong", 1),
            (radial_arrow, "lines it up with the star", 1),
        ],
    )
    radii = [(level * major_radius, level * minor_radius) for level in (1, 2, 3, 4)]
    # Sorted by label, so that the order of the SVG elements does not reveal the answers.
    figure = figures.render_contour_map(
        (cosine, sine),
        radii,
        dict(sorted(labeled_points.items())),
        arrow_origin,
        dict(sorted(arrow_directions.items())),
    )
    stem = "These are contours of a cost J, with its minimum at the star. The axes share a scale."
    return Question("Contours", "03, 04", stem + figure, [ranking_part, direction_part])


def build_gradient_question(rng: RandomStream) -> Question:
    """Ask for the gradient on four rows of two features, and which way a parameter should move."""
    x1 = rng.draw_sample(range(-2, 4), 4)
    x2 = rng.draw_sample(range(-1, 5), 4)
    theta = [rng.draw_integer(5, 9), rng.draw_integer(2, 3), rng.draw_signed_integer(1, 2)]
    h = [compute_dot_product(theta, [1, *row]) for row in zip(x1, x2, strict=True)]
    residuals = [rng.draw_signed_integer(1, 4) for _ in h]
    y = [prediction - residual for prediction, residual in zip(h, residuals, strict=True)]
    sums = [compute_dot_product(column, residuals) for column in ([1] * 4, x1, x2)]
    reject_sample_unless(all(sums), "nonzero derivatives")
    reject_sample_unless(len(set(map(abs, sums))) == 3, "derivatives of distinct magnitudes")
    gradient = [total / 2 for total in sums]
    gradient_part = Part(
        f"Find the gradient ∇J at θ = {format_value(theta)}.",
        gradient,
        steps=[
            (1, f"h = {format_value(h)}, so r = {format_value(residuals)}."),
            (1, f"Σr = {format_sum(residuals)} = {format_value(sums[0])}."),
            (
                1,
                f"Σrx₁ = {format_dot_product(residuals, x1)} = {format_value(sums[1])}.<br>"
                f"Σrx₂ = {format_dot_product(residuals, x2)} = {format_value(sums[2])}.",
            ),
            (1, "Multiply each sum by 2/m = 1/2."),
        ],
        mistakes=[
            ([-derivative for derivative in gradient], "takes y − h", 3),
            ([derivative / 2 for derivative in gradient], "multiplies by 1/m", 3),
            (sums, "leaves out 2/m", 3),
        ],
        line_count=6,
    )
    symbol, derivative = rng.choose_one(*zip(THETA_SYMBOLS, gradient, strict=True))
    direction_part = Part(
        f"To reduce the cost, should {symbol} go up or down a little? Why?",
        "Down" if derivative > 0 else "Up",
        steps=[
            (
                1,
                f"Its derivative is {format_value(derivative)}, "
                "and it should move against that sign.",
            )
        ],
        marking_note="Use the sign that they found in (a).",
        line_count=1,
    )
    stem = "The model is h = θ₀ + θ₁x₁ + θ₂x₂." + format_table({"x₁": x1, "x₂": x2, "y": y})
    return Question("The gradient", "04", stem, [gradient_part, direction_part])


def build_derivation_question(rng: RandomStream) -> Question:
    """Ask to differentiate a new cost, and to check a derivative by a central difference."""
    exponent = rng.choose_one(4, 6)
    weight = rng.draw_integer(2, 9)
    outer_derivative = f"{exponent}r<sup>{exponent - 1}</sup> + {2 * weight}r"
    chain_rule_part = Part(
        "Use the chain rule to find ∂K/∂θ<sub>j</sub>. Show each step.",
        f"(1/m) Σ ({outer_derivative}) x<sub>j</sub>",
        steps=[
            (1, f"One row's term changes with r at the rate {outer_derivative}."),
            (1, "r = θ₀x₀ + θ₁x₁ + … − y, so ∂r/∂θ<sub>j</sub> = x<sub>j</sub>."),
            (1, "Multiply the two, and take the mean over the rows."),
        ],
        mistakes=[(f"(1/m) Σ ({outer_derivative})", "leaves out the inner derivative", 1)],
        line_count=4,
    )
    derivative = 2 * rng.draw_signed_integer(3, 12)
    cost = Fraction(rng.draw_integer(200, 900), 10)
    left_cost = format_value(cost - Fraction(derivative, 100))
    right_cost = format_value(cost + Fraction(derivative, 100))
    theta = rng.draw_integer(2, 6)
    claimed_derivative, verdict = rng.choose_one(
        (derivative, "The program agrees."),
        (-derivative, "The program has the sign wrong."),
        (derivative // 2, "The program gives half of it."),
    )
    gradient_check_part = Part(
        f"With the other parameters fixed, K is {left_cost} at θ₁ = {theta - 1}.99 and "
        f"{right_cost} at θ₁ = {theta}.01. Estimate ∂K/∂θ₁ at θ₁ = {theta}. A program says that "
        f"it is {format_value(claimed_derivative)}. What do you conclude?",
        f"{format_value(derivative)}. {verdict}",
        steps=[
            (1, f"({right_cost} − {left_cost})/0.02 = {format_value(derivative)}."),
            (1, f"Compare it with {format_value(claimed_derivative)}."),
        ],
        mistakes=[(2 * derivative, "divides by 0.01; a conclusion that fits still counts", 1)],
    )
    stem = (
        f"Another cost is <nobr>K = (1/m) Σ (r<sup>{exponent}</sup> + {weight}r<sup>2</sup>),"
        "</nobr> where r is a row's residual under a linear model, and the sum runs over the rows."
    )
    parts = [chain_rule_part, gradient_check_part]
    return Question("Deriving and checking a gradient", "04", stem, parts)


def build_descent_question(rng: RandomStream) -> Question:
    """Ask for two steps of gradient descent on a quadratic cost with two parameters."""
    # The Hessian is that of a feature with this mean and variance, so it is positive definite.
    mean = rng.choose_one(-1, 1)
    variance = rng.draw_integer(1, 3)
    derivative_coefficients = [  # of θ₀, θ₁ and the constant term
        [2, 2 * mean, rng.draw_signed_integer(2, 12)],
        [2 * mean, 2 + 2 * variance, rng.draw_signed_integer(2, 12)],
    ]
    alpha = Fraction(1, 10)
    initial_theta: list[Number] = [rng.draw_signed_integer(1, 4), rng.draw_signed_integer(1, 4)]

    def compute_gradient(theta: list[Number]) -> list[Number]:
        return [compute_dot_product(row, [*theta, 1]) for row in derivative_coefficients]

    def take_step(
        theta: list[Number], gradient: list[Number], rate: Number = alpha
    ) -> list[Number]:
        return [
            value - rate * derivative for value, derivative in zip(theta, gradient, strict=True)
        ]

    def format_working(theta: list[Number], gradient: list[Number]) -> list[tuple[int, str]]:
        """Return the marked working for one update: the gradient, then the new θ."""
        update = f"{format_value(theta)} − {format_value(alpha)} · {format_value(gradient)}"
        return [
            (1, f"At {format_value(theta)}, ∇J = {format_value(gradient)}."),
            (1, f"{update} = {format_value(take_step(theta, gradient))}."),
        ]

    first_gradient = compute_gradient(initial_theta)
    next_theta = take_step(initial_theta, first_gradient)
    second_gradient = compute_gradient(next_theta)
    reject_sample_unless(
        all(value != 0 and -20 <= value <= 20 for value in first_gradient + second_gradient),
        "nonzero derivatives from −20 to 20",
    )
    half_updated_theta = [next_theta[0], initial_theta[1]]
    sequential_gradient = [first_gradient[0], compute_gradient(half_updated_theta)[1]]
    first_step_part = Part(
        "Find θ after one step.",
        next_theta,
        steps=format_working(initial_theta, first_gradient),
        mistakes=[
            (take_step(initial_theta, first_gradient, -alpha), "adds the gradient", 1),
            (take_step(initial_theta, sequential_gradient), "uses the new θ₀ to move θ₁", 1),
        ],
        line_count=3,
    )
    second_step_part = Part(
        "Find θ after a second step.",
        take_step(next_theta, second_gradient),
        steps=format_working(next_theta, second_gradient),
        mistakes=[(take_step(next_theta, first_gradient), "uses the first gradient again", 1)],
        marking_note="Start from their θ in (a).",
        line_count=3,
    )
    formulas = [
        f"∂J/∂{THETA_SYMBOLS[index]} = {format_sum(row, ['θ₀', 'θ₁', ''])}"
        for index, row in enumerate(derivative_coefficients)
    ]
    stem = (
        f"A cost has the derivatives <nobr>{formulas[0]}</nobr> and <nobr>{formulas[1]}.</nobr> "
        f"Gradient descent starts at <nobr>θ = {format_value(initial_theta)},</nobr> "
        f"with α = {format_value(alpha)}."
    )
    return Question("Two steps of descent", "05", stem, [first_step_part, second_step_part])


def build_standardizing_question(rng: RandomStream) -> Question:
    """Ask for μ and σ, the z-scores of two test rows, and the model in unscaled units."""
    deviations = rng.draw_integers(4, -9, 9)
    deviations.append(-sum(deviations))
    squares = [deviation**2 for deviation in deviations]
    sigma = math.isqrt(sum(squares) // 5)
    reject_sample_unless(sum(squares) == 5 * sigma**2, "an integer standard deviation")
    reject_sample_unless(2 <= sigma <= 6, "a standard deviation from 2 to 6")
    mu = rng.draw_integer(15, 30)
    x = [mu + deviation for deviation in deviations]
    reject_sample_unless(sorted(x)[2] != mu, "a mean that differs from the median")
    reject_sample_unless(min(x) > 0, "positive training values")
    statistics_part = Part(
        "Find the mean μ and the standard deviation σ.",
        f"μ = {mu}, σ = {sigma}",
        steps=[
            (1, f"μ = {sum(x)}/5 = {mu}."),
            (1, f"σ² = ({format_sum(squares)})/5 = {sigma**2}, so σ = {sigma}."),
        ],
        mistakes=[
            (f"σ = {sigma**2}", "gives the variance", 1),
            (f"σ = {math.sqrt(sum(squares) / 4):.2f}", "divides by m − 1", 1),
        ],
    )
    numerators = sorted(rng.draw_sample([-5, -4, -3, -1, 1, 3, 4, 5], 2))
    z_scores = [Fraction(numerator, 2) for numerator in numerators]
    x_test = [mu + sigma * z_score for z_score in z_scores]
    reject_sample_unless(min(x_test) > 0, "positive test values")
    reject_sample_unless(set(x_test).isdisjoint(x), "test values outside the training set")
    z_score_part = Part(
        f"The test set has two rows, with x = {format_value(x_test[0])} and "
        f"x = {format_value(x_test[1])}. Which z-scores should the model be given for them?",
        z_scores,
        steps=[
            (1, "Use the training μ and σ."),
            (1, " and ".join(f"({format_value(value)} − {mu})/{sigma}" for value in x_test) + "."),
        ],
        mistakes=[
            ([-1, 1], "uses the test rows' own statistics", 0),
            ([z_score / sigma for z_score in z_scores], "divides by the variance", 1),
        ],
        marking_note="Use their μ and σ from (a).",
    )
    scaled_intercept = rng.draw_integer(40, 90)
    slope = rng.draw_signed_integer(2, 4)
    scaled_slope = slope * sigma
    intercept = scaled_intercept - slope * mu
    reject_sample_unless(intercept != 0, "a nonzero intercept")
    scaled_model = format_sum([scaled_intercept, scaled_slope], ["", "z"])
    unscaling_part = Part(
        f"The fitted model is <nobr>h = {scaled_model}.</nobr> Write it in terms of x.",
        "h = " + format_sum([intercept, slope], ["", "x"]),
        steps=[
            (1, f"The slope is {format_value(scaled_slope)}/{sigma} = {format_value(slope)}."),
            (
                1,
                f"The intercept is {scaled_intercept} − {format_operand(slope)} · {mu} "
                f"= {format_value(intercept)}.",
            ),
        ],
        mistakes=[
            (
                "h = " + format_sum([scaled_intercept, slope], ["", "x"]),
                "keeps the old intercept",
                1,
            )
        ],
        marking_note="Use their μ and σ from (a). "
        "Any equal form, such as one with brackets, is right.",
    )
    values = ", ".join(map(format_value, x))
    stem = f"In the five training rows, a feature x takes the values {values}."
    return Question("Standardizing", "06", stem, [statistics_part, z_score_part, unscaling_part])


def build_learning_rates_question(rng: RandomStream) -> Question:
    """Ask to match cost curves to learning rates, and to diagnose a run from its iterates."""
    alpha_unit = Fraction(rng.choose_one(1, 2, 3, 4, 5), 1000)
    # Each α is a multiple of `alpha_unit`, and the stability limit is 100 units.
    multiples = [rng.draw_integer(2, 3), 5 * rng.draw_integer(3, 6), rng.draw_integer(101, 102)]
    labels = rng.draw_sample("ABC", 3)
    slow, fast, diverging = labels
    minimum_cost = Fraction(1, 8)
    costs_by_label = {}
    for label, multiple in sorted(zip(labels, multiples, strict=True)):
        excess_cost_ratio = (1 - Fraction(multiple, 50)) ** 2
        costs_by_label[label] = [
            float(minimum_cost + excess_cost_ratio**step) for step in range(11)
        ]
    order = rng.draw_sample(range(3), 3)
    alphas = [f"α = {format_value(alpha_unit * multiples[index])}" for index in order]
    swapped_labels = [slow, diverging, fast]
    matching_part = Part(
        f"The runs used {alphas[0]}, {alphas[1]} and {alphas[2]}. Give their letters in that "
        "order, and explain the curve that rises.",
        [labels[index] for index in order],
        steps=[
            (1, f"{slow} falls slowly, so it has the smallest α. {fast} has the middle one."),
            (
                1,
                f"{diverging} has the largest: each step overshoots, "
                "and lands higher than it began.",
            ),
        ],
        mistakes=[
            ([swapped_labels[index] for index in order], "takes the largest α to be fastest", 0)
        ],
    )
    error_ratio, diagnosis, remedy = rng.choose_one(
        (Fraction(9, 10), "creeping", "Raise"),
        (Fraction(-8, 10), "zigzagging, but converging", "Lower"),
        (Fraction(-12, 10), "diverging", "Lower"),
    )
    optimum = 5 * rng.draw_integer(3, 9)
    initial_error = 10 * rng.draw_signed_integer(1, 3)
    reject_sample_unless(abs(initial_error) != optimum, "an initial θ other than 0 or 2 · optimum")
    errors = [initial_error * error_ratio**step for step in range(3)]
    iterates = ", then ".join(format_value(optimum + error) for error in errors)
    diagnosis_part = Part(
        f"Another cost has one parameter, and its minimum at θ = {optimum}. Descent visits "
        f"θ = {iterates}. Describe the run. Which way would you change α?",
        f"It is {diagnosis}. {remedy} α.",
        steps=[
            (
                1,
                f"θ − {optimum} goes {format_value(errors)}: "
                f"each step multiplies it by {format_value(error_ratio)}.",
            ),
            (1, f"{remedy} α, to bring that factor toward 0."),
        ],
        marking_note="Give the first mark for a right description in any words, "
        "even with no factor.",
    )
    stem = "Three runs of gradient descent differ only in α."
    stem += figures.render_cost_curves(costs_by_label)
    return Question("Reading a run", "05, 07", stem, [matching_part, diagnosis_part])


def build_stability_limit_question(rng: RandomStream) -> Question:
    """Ask for a 2 × 2 Hessian's eigenvalues, the largest stable α, and whether one α converges."""
    max_eigenvalue = rng.choose_one(8, 10, 16, 20, 25, 40, 50)
    condition_number = rng.choose_one(4, 5, 8, 10)
    reject_sample_unless(max_eigenvalue % condition_number == 0, "integer eigenvalues")
    min_eigenvalue = max_eigenvalue // condition_number
    reject_sample_unless((max_eigenvalue + min_eigenvalue) % 2 == 0, "an integer Hessian")
    diagonal = (max_eigenvalue + min_eigenvalue) // 2
    off_diagonal = rng.choose_one(-1, 1) * (max_eigenvalue - min_eigenvalue) // 2
    row_sum = diagonal + off_diagonal
    row_difference = diagonal - off_diagonal
    curvature_part = Part(
        "Its most and least curved directions are (1, 1) and (1, −1), in some order. "
        "Find the curvature along each.",
        f"{row_sum} along (1, 1), and {row_difference} along (1, −1)",
        steps=[
            (1, f"H times (1, 1) is {format_value([row_sum, row_sum])}, or {row_sum} · (1, 1)."),
            (
                1,
                f"H times (1, −1) is {format_value([row_difference, -row_difference])}, "
                f"or {row_difference} · (1, −1).",
            ),
        ],
        mistakes=[(f"{diagonal} along both", "reads the diagonal", 0)],
    )
    max_stable_alpha = Fraction(2, max_eigenvalue)
    limit_part = Part(
        "Below what value must α stay for descent to converge?",
        max_stable_alpha,
        steps=[(1, f"2/λ<sub>max</sub> = 2/{max_eigenvalue}.")],
        mistakes=[
            (Fraction(2, min_eigenvalue), "uses the least curvature", 0),
            (max_stable_alpha / 2, "uses 1/λ<sub>max</sub>", 0),
        ],
        marking_note="Use their larger curvature.",
        line_count=1,
    )
    alpha = max_stable_alpha * Fraction(rng.choose_one(7, 8, 9, 11, 12, 13), 10)
    error_ratio = 1 - alpha * max_eigenvalue
    wrong_ratio = 1 - alpha * min_eigenvalue
    reject_sample_unless(abs(error_ratio) != wrong_ratio, "error ratios of distinct magnitudes")
    converges = error_ratio > -1
    convergence_part = Part(
        f"With α = {format_value(alpha)}, by what factor does a step multiply the distance to the "
        "minimum along the most curved direction? Does descent converge?",
        f"{format_value(error_ratio)}. It {'converges' if converges else 'diverges'}.",
        steps=[
            (
                1,
                f"1 − αλ = 1 − {format_value(alpha)} · {max_eigenvalue} "
                f"= {format_value(error_ratio)}.",
            ),
            (1, f"Its size is {'below' if converges else 'above'} 1."),
        ],
        mistakes=[(wrong_ratio, "uses the least curvature; a verdict that fits still counts", 1)],
        marking_note="Use their larger curvature, and accept the factor's size alone. "
        "Comparing α with their (b) also earns the second mark.",
    )
    hessian = [[diagonal, off_diagonal], [off_diagonal, diagonal]]
    stem = f"A bowl has the Hessian H = {format_matrix(hessian)}"
    parts = [curvature_part, limit_part, convergence_part]
    return Question("The largest learning rate", "07", stem, parts)


def build_normal_equation_question(rng: RandomStream) -> Question:
    """Ask for XᵀX and Xᵀy on four rows, and for the solution of the normal equation."""
    x = sorted(rng.draw_sample(range(-2, 6), 4))
    # Residuals orthogonal to both columns of X make the integer `theta` the exact solution.
    residuals = [rng.draw_signed_integer(1, 2) for _ in range(3)]
    residuals.append(-sum(residuals))
    reject_sample_unless(sum(x) != 0, "an uncentered feature")
    reject_sample_unless(compute_dot_product(x, residuals) == 0, "residuals orthogonal to x")
    theta = [rng.draw_integer(3, 9), rng.draw_signed_integer(2, 3)]
    reject_sample_unless(theta[0] != theta[1], "distinct parameters")
    y = [
        theta[0] + theta[1] * value - residual for value, residual in zip(x, residuals, strict=True)
    ]
    sum_x, sum_y = sum(x), sum(y)
    sum_xx, sum_xy = compute_dot_product(x, x), compute_dot_product(x, y)
    reject_sample_unless(sum_y != 0 and 0 < abs(sum_xy) <= 150, "Σy ≠ 0 and 0 < |Σxy| ≤ 150")
    gram_matrix: list[list[Number]] = [[4, sum_x], [sum_x, sum_xx]]
    right_hand_side: list[Number] = [sum_y, sum_xy]
    matrices_part = Part(
        "Find XᵀX and Xᵀy.",
        # Answers are bold, and DejaVu Serif Bold renders ᵀ as an s.
        f"X<sup>T</sup>X = {format_matrix(gram_matrix)} and "
        f"X<sup>T</sup>y = {format_value(right_hand_side)}",
        steps=[
            (1, f"X has the columns (1, 1, 1, 1) and {format_value(x)}. XᵀX holds m, Σx and Σx²."),
            (
                1,
                f"Σy = {format_value(sum_y)}, and "
                f"Σxy = {format_dot_product(x, y)} = {format_value(sum_xy)}.",
            ),
        ],
        mistakes=[(f"{format_value(sum_xx)} and {format_value(sum_xy)}", "forgets the ones", 0)],
        line_count=4,
    )
    equations = [
        f"{format_sum(row, THETA_SYMBOLS[:2])} = {format_value(constant)}"
        for row, constant in zip(gram_matrix, right_hand_side, strict=True)
    ]
    determinant = 4 * sum_xx - sum_x**2
    slope_numerator = 4 * sum_xy - sum_x * sum_y
    secant_slope = Fraction(y[3] - y[0], x[3] - x[0])
    reject_sample_unless(secant_slope != theta[1], "a slope that differs from the secant's")
    solution_part = Part(
        "Write down the normal equation, and solve it for (θ₀, θ₁).",
        theta,
        steps=[
            (1, f"XᵀXθ = Xᵀy: {' and '.join(equations)}."),
            (
                1,
                f"Eliminating θ₀ leaves {format_value(determinant)}θ₁ "
                f"= {format_value(slope_numerator)}.",
            ),
            (
                1,
                f"θ₁ = {format_value(theta[1])}, so "
                f"θ₀ = ({format_value(sum_y)} − {format_dot_product([sum_x], theta[1:])})/4.",
            ),
        ],
        mistakes=[
            ([Fraction(sum_y, 4), sum_xy / sum_xx], "divides by the diagonal alone", 0),
            ([y[0] - secant_slope * x[0], secant_slope], "joins the first point to the last", 0),
        ],
        marking_note="Use their matrices from (a), if they give two equations. "
        "Any elimination will do.",
        line_count=5,
    )
    stem = "Fit h = θ₀ + θ₁x to these rows by least squares." + format_table({"x": x, "y": y})
    return Question("The normal equation", "08", stem, [matrices_part, solution_part])


def build_dependent_columns_question(rng: RandomStream) -> Question:
    """Ask for the linear dependence among three features, and for a fit without one of them."""
    u = rng.draw_sample(range(1, 8), 4)
    v = rng.draw_sample(range(1, 7), 4)
    multiplier = rng.draw_integer(2, 3)
    # Cauchy–Schwarz on the shifted columns is an equality only if u, v and the ones are dependent.
    shifted_u = [value - u[0] for value in u]
    shifted_v = [value - v[0] for value in v]
    upper_bound = compute_dot_product(shifted_u, shifted_u) * compute_dot_product(
        shifted_v, shifted_v
    )
    reject_sample_unless(
        compute_dot_product(shifted_u, shifted_v) ** 2 != upper_bound, "exactly one dependence"
    )
    u_name, v_name, dependent_name = rng.draw_sample(["x₁", "x₂", "x₃"], 3)
    dependent_column = [a + multiplier * b for a, b in zip(u, v, strict=True)]
    columns = {u_name: u, v_name: v, dependent_name: dependent_column}
    combination = f"{u_name} + {multiplier}{v_name}"
    relation_part = Part(
        "The normal equation has no single solution. Find the relation between the features that "
        "is to blame.",
        f"{dependent_name} = {combination}",
        steps=[
            (
                1,
                "It holds in every row: first, "
                f"{dependent_column[0]} = {u[0]} + {multiplier} · {v[0]}.",
            )
        ],
        marking_note="Any rearrangement is right.",
    )
    intercept = rng.draw_integer(10, 20)
    slopes = {name: rng.draw_signed_integer(2, 5) for name in sorted(columns)}
    truncated_slopes = {u_name: slopes[u_name], v_name: slopes[v_name]}
    merged_slopes = {
        u_name: slopes[u_name] + slopes[dependent_name],
        v_name: slopes[v_name] + multiplier * slopes[dependent_name],
    }
    reject_sample_unless(all(merged_slopes.values()), "nonzero merged slopes")

    def format_model(slopes_by_name: dict[str, int]) -> str:
        """Format `h = intercept + …`, with the features in order of name."""
        names = sorted(slopes_by_name)
        coefficients = [intercept, *(slopes_by_name[name] for name in names)]
        return "h = " + format_sum(coefficients, ["", *names])

    dependent_slope = format_value(slopes[dependent_name])
    elimination_part = Part(
        f"One best fit is <nobr>{format_model(slopes)}.</nobr> Give the best fit that does "
        f"without {dependent_name}. How does its training cost compare?",
        f"{format_model(merged_slopes)}. The cost is the same.",
        steps=[
            (1, f"Replace {dependent_slope}{dependent_name} by {dependent_slope}({combination})."),
            (1, "Every prediction is unchanged, and so is the cost."),
        ],
        mistakes=[(format_model(truncated_slopes), "deletes the term, and so changes h", 0)],
        marking_note="Use their relation from (a).",
    )
    stem = "A training set has these three features." + format_table(dict(sorted(columns.items())))
    return Question("Dependent columns", "08", stem, [relation_part, elimination_part])


def build_solver_choice_question(rng: RandomStream) -> Question:
    """Ask for the operation count of each solver, and which one suits a second problem."""
    m = 1000 * rng.choose_one(2, 3, 5, 10, 20)
    n = 100 * rng.choose_one(1, 2, 3)
    step_count = rng.choose_one(20, 40, 50, 600, 800, 1000)
    descent_millions = Fraction(step_count * m * n, 10**6)
    direct_millions = Fraction(m * n**2 + n**3, 10**6)
    cheaper_solver = "Descent" if descent_millions < direct_millions else "The normal equation"
    count_part = Part(
        "Count the work of each method, in millions of operations. Which does less?",
        f"Descent {format_value(descent_millions)}, "
        f"the normal equation {format_value(direct_millions)}. {cheaper_solver} does less.",
        steps=[
            (
                1,
                f"Descent: {format_value(step_count)} · {format_value(m)} · {n} "
                f"= {format_value(descent_millions)} million.",
            ),
            (
                1,
                f"Normal equation: {format_value(m)} · {n}² + {n}³ "
                f"= {format_value(direct_millions)} million. Compare them.",
            ),
        ],
        mistakes=[
            (f"Descent {format_value(descent_millions / step_count)}", "counts a single step", 1)
        ],
    )
    scenario, choice, reason = rng.choose_one(
        ("has ten million rows and six features", "Use the normal equation", "XᵀX is tiny"),
        ("has 200,000 features", "Use descent", "XᵀX would not fit in memory"),
        ("uses a smooth cost that is not squared error", "Use descent", "It needs only a gradient"),
        (
            "has twenty features that are strongly correlated, though not dependent",
            "Use the normal equation",
            "On so narrow a bowl, descent needs many steps",
        ),
    )
    choice_part = Part(
        f"Another problem {scenario}. Which method would you use, and why?",
        choice,
        steps=[(1, f"{reason}. Give the mark only with a reason.")],
    )
    stem = (
        "Suppose that a step of descent takes mn operations, and that the normal equation takes "
        f"<nobr>mn² + n³</nobr> in all. A problem has m = {format_value(m)} and n = {n}, and "
        f"descent needs {format_value(step_count)} steps."
    )
    return Question("Choosing a solver", "09", stem, [count_part, choice_part])


# Each key is a question's ID, which seeds its random stream: renaming it changes the numbers.
QUESTIONS: dict[str, QuestionBuilder] = {
    "splitting": build_splitting_question,
    "prediction": build_prediction_question,
    "shapes": build_shapes_question,
    "cost": build_cost_question,
    "contours": build_contours_question,
    "gradient": build_gradient_question,
    "derivation": build_derivation_question,
    "descent": build_descent_question,
    "standardizing": build_standardizing_question,
    "learning_rates": build_learning_rates_question,
    "limit": build_stability_limit_question,
    "normal_equation": build_normal_equation_question,
    "dependent_columns": build_dependent_columns_question,
    "choosing_a_solver": build_solver_choice_question,
}
