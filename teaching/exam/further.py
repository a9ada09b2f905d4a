"""Questions on lessons 10 to 20. `QUESTIONS`, at the end, selects and orders them."""

import math
from fractions import Fraction

from . import figures
from .markup import format_operand, format_sum, format_table, format_value
from .question import Part, Question, QuestionBuilder, reject_sample_unless
from .random_stream import RandomStream


def build_scores_question(rng: RandomStream) -> Question:
    """Ask for the RMSE and the R² of five predictions."""
    deviations = rng.draw_integers(4, -6, 6)
    deviations.append(-sum(deviations))
    residuals = rng.draw_integers(5, -5, 5)
    squared_deviations = [deviation**2 for deviation in deviations]
    squared_residuals = [residual**2 for residual in residuals]
    total_sum_of_squares = sum(squared_deviations)
    residual_sum_of_squares = sum(squared_residuals)
    rmse = math.isqrt(residual_sum_of_squares // 5)
    reject_sample_unless(residual_sum_of_squares == 5 * rmse**2 and rmse > 1, "an integer RMSE > 1")
    reject_sample_unless(residual_sum_of_squares < 2 * total_sum_of_squares, "R² > −1")
    r2 = 1 - Fraction(residual_sum_of_squares, total_sum_of_squares)
    percent = abs(100 * r2)
    reject_sample_unless(r2 != 0 and percent.is_integer(), "a nonzero R² with two decimals")
    mean = rng.draw_integer(20, 30)
    y = [mean + deviation for deviation in deviations]
    h = [target + residual for target, residual in zip(y, residuals, strict=True)]
    mean_absolute_error = Fraction(sum(map(abs, residuals)), 5)
    rmse_part = Part(
        "Find the RMSE, with its unit.",
        f"{rmse} mpg",
        steps=[
            (1, f"MSE = ({format_sum(squared_residuals)})/5 = {rmse**2}."),
            (1, f"Its root is {rmse}, in mpg."),
        ],
        mistakes=[
            (f"{rmse**2} mpg", "gives the MSE", 1),
            (f"{format_value(mean_absolute_error)} mpg", "averages the sizes of the misses", 0),
        ],
    )
    effect = f"removes {percent}% of" if r2 > 0 else f"adds {percent}% to"
    r2_part = Part(
        "Find R², and say what it tells you about this model.",
        r2,
        steps=[
            (
                1,
                f"Around the mean, Σ(y − {mean})² = {format_sum(squared_deviations)} "
                f"= {total_sum_of_squares}.",
            ),
            (1, f"R² = 1 − {residual_sum_of_squares}/{total_sum_of_squares} = {format_value(r2)}."),
            (1, f"It {effect} the squared error of predicting the mean."),
        ],
        mistakes=[(1 - r2, "does not subtract from 1; a reading that fits still counts", 2)],
        marking_note="Use their squares from (a). "
        "The last mark is for a reading that fits their R².",
        line_count=3,
    )
    stem = "A model predicts mpg for five test cars." + format_table({"y": y, "h": h})
    return Question("Scores", "10, 11", stem, [rmse_part, r2_part])


def build_degree_choice_question(rng: RandomStream) -> Question:
    """Ask to select a degree by cross-validation, and to diagnose underfitting or overfitting."""
    degrees = [1, *sorted(rng.draw_sample(range(2, 9), 3)), 12]
    best_index = rng.draw_integer(1, 3)
    training_errors = [
        rng.draw_integer(26, 30),
        *sorted(rng.draw_sample(range(6, 14), 3), reverse=True),
        2,
    ]
    validation_errors = [
        training_errors[0] + rng.draw_integer(2, 4),
        *rng.draw_sample(range(18, 23), 3),
        rng.draw_integer(35, 45),
    ]
    validation_errors[best_index] = rng.draw_integer(15, 17)
    fold_errors = []
    for mean_error in validation_errors:
        offsets = rng.draw_integers(2, -6, 6)
        offsets.append(-sum(offsets))
        fold_errors.append([mean_error + offset for offset in offsets])
    min_fold_errors = [min(errors) for errors in fold_errors]
    lowest, second_lowest = sorted(min_fold_errors)[:2]
    reject_sample_unless(0 < lowest < second_lowest, "a unique, positive minimum fold error")
    selection_part = Part(
        "Which degree would you choose? Show the numbers that decide it.",
        degrees[best_index],
        steps=[
            (1, f"The folds' means are {format_value(validation_errors)}."),
            (1, f"{validation_errors[best_index]} is the lowest."),
        ],
        mistakes=[
            (degrees[-1], "goes by training error", 0),
            (degrees[min_fold_errors.index(lowest)], "goes by the best single fold", 0),
        ],
        marking_note="Totals will do for means, and clear losers need no arithmetic.",
    )
    index, diagnosis, evidence, effect = rng.choose_one(
        (0, "underfits", "Both errors are high, and close", "would not help much"),
        (4, "overfits", "The training error is far below the held-out one", "would help"),
    )
    diagnosis_part = Part(
        f"Does degree {degrees[index]} underfit, overfit or neither? How can you tell? "
        "Would more rows help it?",
        f"It {diagnosis}. More rows {effect}.",
        steps=[
            (1, f"{evidence}: {training_errors[index]} and {validation_errors[index]}."),
            (1, f"More rows {effect}, since they cut variance and leave bias."),
        ],
    )
    columns = {"degree": degrees, "training": training_errors}
    for fold_index, label in enumerate("ABC"):
        columns[f"fold {label}"] = [errors[fold_index] for errors in fold_errors]
    stem = "Polynomials are compared by their MSE on the training rows and on three held-out folds."
    stem += format_table(columns)
    return Question("Cross-validation", "11, 13", stem, [selection_part, diagnosis_part])


def build_ridge_question(rng: RandomStream) -> Question:
    """Ask for a ridge fit to one standardized feature, and for scikit-learn's equivalent alpha."""
    m = rng.choose_one(10, 20, 40, 50)
    penalty = Fraction(rng.choose_one(1, 2, 6, 8, 12), 4)
    intercept = rng.draw_integer(12, 30)
    slope = rng.draw_signed_integer(2, 8)
    unpenalized_slope = slope * (1 + penalty)
    reject_sample_unless(unpenalized_slope.is_integer(), "an integer unpenalized slope")
    sum_y = m * intercept
    sum_zy = m * unpenalized_slope
    fit_part = Part(
        f"Find the (θ₀, θ₁) that minimizes the ridge cost, with λ = {format_value(penalty)}.",
        [intercept, slope],
        steps=[
            (1, f"The intercept is not penalized and Σz = 0, so θ₀ = {format_value(sum_y)}/{m}."),
            (1, "The derivative for θ₁ is zero when (Σz² + mλ)θ₁ = Σzy."),
            (
                1,
                f"θ₁ = {format_value(sum_zy)}/({m} + {format_value(m * penalty)}) "
                f"= {format_value(slope)}.",
            ),
        ],
        mistakes=[
            ([intercept, unpenalized_slope], "leaves out the penalty", 1),
            ([intercept, sum_zy / (m + penalty)], "adds λ in place of mλ", 2),
            ([intercept / (1 + penalty), slope], "penalizes the intercept too", 2),
        ],
        line_count=5,
    )
    sklearn_part = Part(
        "Which <code>alpha</code> gives the same fit in scikit-learn's <code>Ridge</code>?",
        m * penalty,
        steps=[
            (
                1,
                "It sums the squares where J averages them, "
                f"so mλ = {m} · {format_value(penalty)}.",
            )
        ],
        mistakes=[(penalty, "takes the two to be the same", 0)],
        line_count=1,
    )
    stem = (
        f"The model h = θ₀ + θ₁z is fitted to {m} rows, with Σz = 0, Σz² = {m}, "
        f"<nobr>Σy = {format_value(sum_y)}</nobr> and <nobr>Σzy = {format_value(sum_zy)}.</nobr>"
    )
    return Question("Ridge", "13, 20", stem, [fit_part, sklearn_part])


def build_minibatch_momentum_question(rng: RandomStream) -> Question:
    """Ask for the step count of mini-batch descent, and for two steps with momentum."""
    batch_size = rng.choose_one(20, 25, 40, 50)
    batch_count = rng.draw_integer(6, 30)
    epoch_count = rng.draw_integer(3, 8)
    row_count = batch_size * batch_count
    count_part = Part(
        f"Mini-batch descent runs for {epoch_count} epochs on {format_value(row_count)} rows, "
        f"in batches of {batch_size}. How many steps does it take?",
        batch_count * epoch_count,
        steps=[
            (
                1,
                f"{format_value(row_count)}/{batch_size} = {batch_count} steps an epoch, "
                f"{epoch_count} times.",
            )
        ],
        mistakes=[
            (batch_count, "counts one epoch", 0),
            (row_count * epoch_count, "counts rows", 0),
        ],
        line_count=1,
    )
    optimum = 5 * rng.draw_integer(2, 8)
    alpha = Fraction(rng.draw_integer(1, 2), 10)
    beta = Fraction(rng.choose_one(3, 4, 5, 6, 9), 10)
    first_velocity = -2 * optimum
    first_theta = -alpha * first_velocity
    next_gradient = 2 * (first_theta - optimum)
    second_velocity = beta * first_velocity + next_gradient
    second_theta = first_theta - alpha * second_velocity
    reject_sample_unless(second_theta != optimum, "a final θ other than the optimum")
    momentum_part = Part(
        f"Descent with momentum minimizes <nobr>J = (θ − {optimum})².</nobr> It starts at θ = 0 "
        f"and v = 0, with α = {format_value(alpha)} and β = {format_value(beta)}. "
        "Find θ after two steps.",
        second_theta,
        steps=[
            (
                1,
                f"The derivative is 2(θ − {optimum}), "
                f"so v = {format_value(first_velocity)} and θ = {format_value(first_theta)}.",
            ),
            (
                1,
                f"Then v = {format_value(beta)} · {format_operand(first_velocity)} "
                f"+ {format_operand(next_gradient)} = {format_value(second_velocity)}.",
            ),
            (
                1,
                f"θ = {format_value(first_theta)} − {format_value(alpha)} "
                f"· {format_operand(second_velocity)} = {format_value(second_theta)}.",
            ),
        ],
        mistakes=[
            (first_theta - alpha * next_gradient, "drops the velocity", 1),
            (
                first_theta - alpha * (beta + 1) * first_velocity,
                "uses the first derivative again",
                2,
            ),
        ],
        line_count=4,
    )
    stem = "These are two separate runs."
    return Question("Mini-batches and momentum", "16, 17", stem, [count_part, momentum_part])


def build_residual_plot_question(rng: RandomStream) -> Question:
    """Ask to diagnose nonlinearity, heteroscedasticity or autocorrelation from a residual plot."""
    violation = rng.choose_one("nonlinearity", "heteroscedasticity", "autocorrelation")
    sign = rng.choose_one(-1, 1)
    # The noise in each adjacent pair has opposite signs, so no second pattern arises by chance.
    noise = []
    for _ in range(24):
        for noise_sign in rng.draw_sample([-1, 1], 2):
            noise.append(noise_sign * rng.draw_integer(1, 20))
    positions = range(-47, 48, 2)
    if violation == "nonlinearity":
        parabola = [sign * (position**2 - 768) // 20 for position in positions]  # mean near 0
        residuals = [trend + error for trend, error in zip(parabola, noise, strict=True)]
        diagnosis = "The residuals bend: the truth is not linear in the features."
        remedy = "Add a curved feature, such as a square, or transform the target."
    elif violation == "heteroscedasticity":
        amplified_noise = [error + 4 if error > 0 else error - 4 for error in noise]
        scales = [53 + sign * position for position in positions]
        residuals = [
            error * scale // 24 for error, scale in zip(amplified_noise, scales, strict=True)
        ]
        diagnosis = "The residuals form a funnel: the noise is not of one size."
        remedy = "Transform the target, or take intervals from the bootstrap."
    else:
        triangle_wave = [12 * abs(index % 20 - 10) - 60 for index in range(len(noise))]
        residuals = [
            sign * trend + error for trend, error in zip(triangle_wave, noise, strict=True)
        ]
        diagnosis = (
            "Long runs of one sign: the noises are not independent (or a feature is missing)."
        )
        remedy = "Bootstrap whole days or groups, or add a feature that explains the cycle."
    diagnosis_part = Part(
        "Which assumption behind the usual standard errors fails, and how can you tell? "
        "Suggest one remedy.",
        diagnosis,
        steps=[(1, "The pattern, and the assumption that it breaks."), (1, remedy)],
        marking_note="Give the second mark for a remedy that suits the fault that they name.",
        line_count=3,
    )
    x_label = "time" if violation == "autocorrelation" else "prediction h"
    stem = "These are a model's residuals." + figures.render_residual_plot(residuals, x_label)
    return Question("Residual plots", "11, 18", stem, [diagnosis_part])


def build_confidence_interval_question(rng: RandomStream) -> Question:
    """Ask for a slope's 95% confidence interval, and for the row count that narrows it."""
    m = 50 * rng.draw_integer(2, 8)
    standard_error = Fraction(rng.draw_integer(2, 9), 10)
    slope = Fraction(rng.draw_signed_integer(3, 24), 10)
    width_ratio = rng.draw_integer(3, 5)
    t_statistic = abs(slope) / standard_error
    reject_sample_unless(t_statistic > 1, "|t| > 1")
    reject_sample_unless(abs(t_statistic - 2) > Fraction(1, 4), "|t| more than 0.25 from 2")
    lower_bound = slope - 2 * standard_error
    upper_bound = slope + 2 * standard_error
    contains_zero = lower_bound < 0 < upper_bound
    verdict = "Yes" if contains_zero else "No"
    interval_part = Part(
        "Give an approximate 95% confidence interval for the slope. Is a true slope of zero "
        "consistent with the data?",
        f"{format_value(lower_bound)} to {format_value(upper_bound)}. {verdict}.",
        steps=[
            (1, f"{format_value(slope)} ± 2 · {format_value(standard_error)}. Accept 1.96 for 2."),
            (1, f"Zero is {'inside' if contains_zero else 'outside'} the interval."),
        ],
        mistakes=[
            (
                f"{format_value(slope - standard_error)} to {format_value(slope + standard_error)}",
                "goes one standard error each way; a verdict that fits still counts",
                1,
            )
        ],
    )
    sample_size_part = Part(
        f"About how many rows in all would make the interval {width_ratio} times narrower?",
        m * width_ratio**2,
        steps=[(1, f"The standard error falls like 1/√m, so {width_ratio}² · {m}.")],
        mistakes=[(m * width_ratio, "takes it to fall like 1/m", 0)],
        line_count=1,
    )
    stem = (
        f"A fit to {m} rows gives a slope of {format_value(slope)}, "
        f"with standard error {format_value(standard_error)}."
    )
    return Question("Uncertainty", "18", stem, [interval_part, sample_size_part])


def build_features_question(rng: RandomStream) -> Question:
    """Ask for a feature's effect given an interaction, and which column leaks the target."""
    intercept = 10 * rng.draw_integer(12, 20)
    rain_effect = -5 * rng.draw_integer(4, 9)
    workday_effect = 5 * rng.draw_integer(2, 9)
    interaction = 5 * rng.draw_signed_integer(1, 3)
    change = rain_effect + interaction
    reject_sample_unless(change + workday_effect != -change, "answers of distinct magnitudes")
    interaction_part = Part(
        "By how much does rain change the prediction on a working day?",
        change,
        steps=[
            (1, f"With w = 1, both terms in c count: {format_sum([rain_effect, interaction])}.")
        ],
        mistakes=[
            (rain_effect, "ignores the product", 0),
            (change + workday_effect, "includes the working day's own effect", 0),
        ],
        line_count=1,
    )
    leaky_column = rng.choose_one(
        "the fees taken", "the distance ridden", "the number of locks opened"
    )
    valid_columns = rng.draw_sample(
        ["the wind forecast for that day", "whether that day is a holiday", "last week's rentals"],
        2,
    )
    candidate_columns = rng.draw_sample([f"{leaky_column} that day", *valid_columns], 3)
    leakage_part = Part(
        "The model must predict a day ahead. Three more columns are offered: "
        f"{'; '.join(candidate_columns)}. Which must you refuse, and would cross-validation warn "
        "you? Give your reasons.",
        f"Refuse {leaky_column} that day. It would not.",
        steps=[
            (1, "That column is known only afterward, and is made from the target: a leak."),
            (1, "The held-out folds hold the leak too, so their scores look excellent."),
        ],
        line_count=3,
    )
    model = format_sum([intercept, rain_effect, workday_effect, interaction], ["", "c", "w", "cw"])
    stem = (
        f"A day's bicycle rentals are predicted by <nobr>h = {model}.</nobr> "
        "Here c is 1 if rain is forecast, w is 1 on a working day, and each is otherwise 0."
    )
    return Question("Crossed features and leaks", "12, 19", stem, [interaction_part, leakage_part])


# Each key is a question's ID, which seeds its random stream: renaming it changes the numbers.
QUESTIONS: dict[str, QuestionBuilder] = {
    "scores": build_scores_question,
    "choosing_a_degree": build_degree_choice_question,
    "ridge": build_ridge_question,
    "faster_descent": build_minibatch_momentum_question,
    "residuals": build_residual_plot_question,
    "intervals": build_confidence_interval_question,
    "features": build_features_question,
}
