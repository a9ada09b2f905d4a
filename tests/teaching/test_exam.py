"""Solve each question independently from the paper, and compare with the marking scheme.

Each `build_NAME_question` needs a `verify_NAME` here. Verdicts and the causes of mistakes are
matched as phrases, because that wording is what the marking scheme gives a marker.
"""

import hashlib
import html
import math
import re
import shlex
import subprocess
import sys
from fractions import Fraction
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.metrics import mean_squared_error, r2_score
from sklearn.preprocessing import StandardScaler

from teaching.exam import core, further
from teaching.exam.__main__ import SEED_COMMAND, main
from teaching.exam.markup import format_value
from teaching.exam.pages import FURTHER_FORMULAS, render_exam
from teaching.exam.question import Part, Question, generate_question, reject_sample_unless
from teaching.exam.random_stream import RandomStream
from tests.support.jupyterlab import open_browser_page

ROOT = Path(__file__).parents[2]
SEED = 83920174650192837465012
BUILDERS = core.QUESTIONS | further.QUESTIONS
STEM_PATTERN = 'class="given">(.*?)</div>'


def find_all(pattern, source):
    return re.findall(pattern, source, re.DOTALL)


def strip_markup(source):
    """Return the text of an HTML fragment, with its whitespace normalized."""
    return " ".join(html.unescape(re.sub("<.*?>", " ", source)).split())


def parse_numbers(source):
    """Return the numbers in an HTML fragment. The minus in `3 − 2x` is the sign of the 2."""
    matches = find_all(r"(− ?)?([0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?)", strip_markup(source))
    return [float(digits.replace(",", "")) * (-1 if minus else 1) for minus, digits in matches]


def parse_totals(page):
    """Return the question count, the marks and the minutes in the Total row of `page`."""
    return parse_numbers(find_all("<th>Total(.*?)</tr>", page)[0])


def evaluate_formula(formula, **variables):
    """Evaluate a printed linear combination such as `3 − 2x₁ + x₂`."""
    expression = formula.translate(str.maketrans("−₀₁₂₃", "-0123"))
    return eval(re.sub(r"(?<=[0-9])(?=[a-zθ])", "*", expression), {}, variables)


class ParsedQuestion:
    """One question, parsed from its `<section>` in the paper and in the marking scheme."""

    def __init__(self, paper, scheme):
        self.stem_html = find_all(STEM_PATTERN, paper)[0]
        self.stem = strip_markup(re.sub("<(svg|table).*", "", self.stem_html))
        self.prompts = [*map(strip_markup, find_all('class="ask">(.*?)</div>', paper))]
        self.answers = [*map(strip_markup, find_all('class="answer">(.*?)</b>', scheme))]
        mistakes = find_all(r'class="slip">(.*?)</b> <i>\((.*?)\)</i>', scheme)
        self.mistakes = {cause: parse_numbers(wrong_answer) for wrong_answer, cause in mistakes}
        rows = [parse_numbers(row) for row in find_all("<tr>(<td.*?)</tr>", paper)]
        self.columns = np.array(rows).T

    def assert_answer(self, part_index, *expected):
        """Assert that the numbers in a part's answer are `expected`, concatenated."""
        actual = parse_numbers(self.answers[part_index])
        assert actual == pytest.approx(np.hstack(expected), abs=1e-5)

    def assert_mistake(self, cause, *expected):
        """Assert that the wrong answer attributed to `cause` is `expected`, to two decimals."""
        assert self.mistakes[cause] == pytest.approx(np.hstack(expected), abs=6e-3)

    def contains_phrase(self, part_index, phrase):
        """Return whether a part's answer contains `phrase`."""
        return phrase in self.answers[part_index]

    def find_positions(self, tag):
        """Return the (text, position) of each SVG element named `tag`."""
        matches = find_all(rf'<{tag}[^>]*"translate\((\S+) (\S+)\)"/?>([^<]*)', self.stem_html)
        return [(text, np.array([float(x), float(y)])) for x, y, text in matches]

    def find_polylines(self):
        """Return each SVG polyline as an array of shape (point_count, 2)."""
        matches = find_all('points="(.*?)"', self.stem_html)
        return [np.array(points.split(), float).reshape(-1, 2) for points in matches]

    def find_nearest_label(self, point):
        """Return the text of the SVG label that is nearest to `point`."""
        text, _ = min(self.find_positions("text"), key=lambda label: math.dist(label[1], point))
        return text


@cache
def parse_exam(seed):
    """Render the exam for `seed`, and return its parsed questions, keyed by ID."""
    paper, scheme = (
        find_all("<section>(.*?)</section>", page) for page in render_exam(seed).values()
    )
    return {
        question_id: ParsedQuestion(*sections)
        for question_id, *sections in zip(BUILDERS, paper, scheme, strict=True)
    }


def generate_parts(seed):
    """Yield every part of every question."""
    for question_id, builder in BUILDERS.items():
        yield from generate_question(question_id, builder, seed).parts


def estimate_gradient(function, point):
    """Estimate the gradient of `function` at `point` by central differences."""
    offsets = 1e-5 * np.eye(len(point))
    differences = [function(point + offset) - function(point - offset) for offset in offsets]
    return np.array(differences) / 2e-5


def verify_splitting(question):
    row_count, missing_power, missing_mpg, missing_both = map(int, parse_numbers(question.stem))
    overlap_start = missing_power - missing_both
    incomplete_rows = {*range(missing_power), *range(overlap_start, overlap_start + missing_mpg)}
    [test_percent] = parse_numbers(question.prompts[0])
    question.assert_answer(0, (row_count - len(incomplete_rows)) * (1 - test_percent / 100))
    assert question.contains_phrase(1, find_all(r"car to the (\w+)", question.prompts[1])[0])


def verify_prediction(question):
    theta = np.array(parse_numbers(question.stem))
    question.assert_answer(0, theta @ [1, *parse_numbers(question.prompts[0])])
    [slope] = parse_numbers(question.prompts[1])
    assert question.contains_phrase(1, f"{'rises' if slope > 0 else 'falls'} by {abs(slope):g} ")
    assert question.contains_phrase(
        1, "km, at the same area" if slope == theta[2] else "m², at the same distance"
    )
    rows = np.array([[40, 1], [50, 7], [90, 3]])
    rescaled_rows = rows * [1, 1000 / parse_numbers(question.prompts[2])[0]]
    fit = LinearRegression().fit(rescaled_rows, theta[0] + rows @ theta[1:])
    question.assert_answer(2, fit.intercept_, fit.coef_)


def verify_shapes(question):
    X = sm.add_constant(np.eye(*map(int, parse_numbers(question.stem))))
    question.assert_answer(0, X.shape, (X.T @ X).shape)
    shapes = {
        name: [*map(int, parse_numbers(shape))]
        for name, shape in find_all(r"(\w) has shape (.*?\))", question.prompts[1])
    }
    question.assert_answer(1, np.broadcast_shapes(*shapes.values()))
    assert len(shapes[find_all(r"Flatten (\w)", question.answers[1])[0]]) == 2


def verify_cost(question):
    x, y = question.columns
    h = evaluate_formula(find_all("h = (.*) is", question.stem)[0], x=x)
    question.assert_answer(0, h - y)
    question.assert_answer(1, mean_squared_error(y, h))
    question.assert_mistake("divides by 2m", mean_squared_error(y, h) / 2)
    question.assert_mistake("averages the sizes, not the squares", np.abs(h - y).mean())


def verify_contours(question):
    ellipse_pattern = r'rx="(\d+)" ry="(\d+)" transform="matrix\((.*?)\)'
    major_radius, minor_radius, transform = find_all(ellipse_pattern, question.stem_html)[0]
    radii = [int(major_radius), int(minor_radius)]
    *axes, center = np.array(transform.split(), float).reshape(3, 2)

    def compute_cost(point):
        coordinates = np.array(axes) @ (point - center)
        return np.sum((coordinates / radii) ** 2)

    points = sorted((point for _, point in question.find_positions("circle")[:3]), key=compute_cost)
    assert [compute_cost(point) ** 0.5 for point in points] == pytest.approx([2, 3, 4], abs=0.06)
    expected_labels = [question.find_nearest_label(point) for point in points]
    assert find_all("[ABC]", question.answers[0]) == expected_labels
    sign = -1 if "descent" in question.prompts[1] else 1
    cosines = {}
    for tail, tip, *_ in question.find_polylines():
        direction = sign * estimate_gradient(compute_cost, tail)
        cosine = direction @ (tip - tail) / math.hypot(*direction) / math.dist(tip, tail)
        cosines[question.find_nearest_label(tip)] = cosine
    assert cosines.pop(question.answers[1]) > 0.99
    assert max(cosines.values()) < math.cos(math.radians(30))


def verify_gradient(question):
    *features, y = question.columns
    X = np.column_stack([np.ones(4), *features])
    theta = np.array(parse_numbers(question.prompts[0]))
    gradient = estimate_gradient(lambda theta: np.mean((X @ theta - y) ** 2), theta)
    question.assert_answer(0, gradient)
    question.assert_mistake("multiplies by 1/m", gradient / 2)
    assert np.abs(gradient).min() > 0.4
    subscript = find_all("θ(.)", question.prompts[1])[0]
    derivative = gradient["₀₁₂".index(subscript)]
    assert question.contains_phrase(1, "Down" if derivative > 0 else "Up")


def verify_derivation(question):
    _, power, weight, square = parse_numbers(question.stem)
    _, first_coefficient, exponent, second_coefficient = parse_numbers(question.answers[0])
    x = np.array([0.5, -0.3])

    def compute_cost(theta):
        return np.mean((theta * x - 1) ** power + weight * (theta * x - 1) ** square)

    residuals = x - 1
    outer_derivatives = first_coefficient * residuals**exponent + second_coefficient * residuals
    [expected_derivative] = estimate_gradient(compute_cost, [1.0])
    assert np.mean(outer_derivatives * x) == pytest.approx(expected_derivative)
    left_cost, left_theta, right_cost, right_theta, _, claimed = parse_numbers(question.prompts[1])
    slope = np.polyfit([left_theta, right_theta], [left_cost, right_cost], 1)[0]
    question.assert_answer(1, slope)
    verdicts_by_ratio = {1: "agrees", -1: "sign", 0.5: "half"}
    assert question.contains_phrase(1, verdicts_by_ratio[round(claimed / slope, 3)])


def verify_descent(question):
    *formulas, settings_text = find_all(r"= (.*) and .*= (.*)\. Gradient(.*)", question.stem)[0]
    *theta, alpha = parse_numbers(settings_text)

    def compute_gradient(theta):
        derivatives = [evaluate_formula(formula, θ0=theta[0], θ1=theta[1]) for formula in formulas]
        return np.array(derivatives)

    sequential_theta = list(theta)
    for index in (0, 1):
        sequential_theta[index] -= alpha * compute_gradient(sequential_theta)[index]
    question.assert_mistake("uses the new θ₀ to move θ₁", sequential_theta)
    for part_index in (0, 1):
        gradient = compute_gradient(theta)
        assert np.abs(gradient).min() > 0.01
        theta = theta - alpha * gradient
        question.assert_answer(part_index, theta)


def verify_standardizing(question):
    x = np.c_[parse_numbers(question.stem)]
    x_test = np.c_[parse_numbers(question.prompts[1])]
    scaler = StandardScaler().fit(x)
    question.assert_answer(0, scaler.mean_, scaler.scale_)
    question.assert_mistake("divides by m − 1", x.std(ddof=1))
    question.assert_answer(1, scaler.transform(x_test).ravel())
    refitted_z_scores = (x_test - x_test.mean()) / x_test.std()
    question.assert_mistake("uses the test rows' own statistics", refitted_z_scores.ravel())
    intercept, slope = parse_numbers(question.prompts[2])
    predictions = intercept + slope * scaler.transform(x).ravel()
    question.assert_answer(2, np.polyfit(x.ravel(), predictions, 1)[::-1])


def verify_learning_rates(question):
    decrease = {
        question.find_nearest_label(line[-1]): line[-1, 1] - line[0, 1]
        for line in question.find_polylines()
    }
    diverging, slow, fast = sorted(decrease, key=decrease.get)
    assert decrease[diverging] < -20 and 20 < decrease[slow] < decrease[fast] - 20
    ranks = np.argsort(np.argsort(parse_numbers(question.prompts[0])))
    assert find_all("[ABC]", question.answers[0]) == [
        [slow, fast, diverging][rank] for rank in ranks
    ]
    optimum, *iterates = parse_numbers(question.prompts[1])
    alpha = (iterates[0] - iterates[1]) / (2 * (iterates[0] - optimum))  # for J = (θ − optimum)²
    assert iterates[1] - alpha * 2 * (iterates[1] - optimum) == pytest.approx(iterates[2])
    assert question.contains_phrase(
        1, "diverging" if alpha > 1 else "zigzagging" if alpha > 0.5 else "creeping"
    )
    assert question.contains_phrase(1, "Lower" if alpha > 0.5 else "Raise")


def verify_stability_limit(question):
    H = question.columns
    [alpha] = parse_numbers(question.prompts[2])
    [max_stable_alpha] = parse_numbers(question.answers[1])
    question.assert_answer(0, (H @ [1, 1])[0], 1, 1, (H @ [1, -1])[0], 1, -1)

    def is_convergent(alpha):
        error = np.array([1.0, 0.3])
        for _ in range(300):
            error = error - alpha * H @ error
        return math.hypot(*error) < 0.1

    assert is_convergent(0.99 * max_stable_alpha) and not is_convergent(1.01 * max_stable_alpha)
    assert abs(alpha / max_stable_alpha - 1) > 0.05
    min_eigenvalue, max_eigenvalue = np.linalg.eigvalsh(H)
    question.assert_answer(2, 1 - alpha * max_eigenvalue)
    assert abs(1 - alpha * max_eigenvalue) != pytest.approx(1 - alpha * min_eigenvalue)
    question.assert_mistake("uses the least curvature", 2 / min_eigenvalue)
    assert question.contains_phrase(2, "converges") == is_convergent(alpha)


def verify_normal_equation(question):
    x, y = question.columns
    X = sm.add_constant(x)
    question.assert_answer(0, (X.T @ X).ravel(), X.T @ y)
    question.assert_answer(1, sm.OLS(y, X).fit().params)
    assert len(set(parse_numbers(question.answers[1]))) == 2
    secant_slope, secant_intercept = np.polyfit(x[::3], y[::3], 1)
    assert secant_slope != pytest.approx(parse_numbers(question.answers[1])[1])
    question.assert_mistake("joins the first point to the last", secant_intercept, secant_slope)


def verify_dependent_columns(question):
    columns = dict(zip(["x1", "x2", "x3"], question.columns, strict=True))
    assert np.linalg.matrix_rank([np.ones(4), *question.columns]) == 3
    left, right = question.answers[0].split(" = ")
    assert evaluate_formula(left, **columns) == pytest.approx(evaluate_formula(right, **columns))
    full_model, reduced_model = (
        find_all(r"h = (.*?)\.", text)[0] for text in (question.prompts[1], question.answers[1])
    )
    assert evaluate_formula(reduced_model, **columns) == pytest.approx(
        evaluate_formula(full_model, **columns)
    )
    assert find_all("without (x.)", question.prompts[1])[0] not in reduced_model


def verify_solver_choice(question):
    m, n, step_count = parse_numbers(question.stem)
    descent_millions = step_count * m * n / 1e6
    direct_millions = n * n * (m + n) / 1e6
    question.assert_answer(0, descent_millions, direct_millions)
    assert descent_millions != direct_millions
    assert question.contains_phrase(0, "Descent does less") == (descent_millions < direct_millions)
    needs_descent = bool(re.search("200,000 features|not squared", question.prompts[1]))
    assert question.contains_phrase(1, "descent") == needs_descent


def verify_scores(question):
    y, h = question.columns
    question.assert_answer(0, mean_squared_error(y, h) ** 0.5)
    question.assert_answer(1, r2_score(y, h))


def verify_degree_choice(question):
    degrees, training_errors, *fold_errors = question.columns
    mean_errors = np.mean(fold_errors, axis=0)
    question.assert_answer(0, degrees[mean_errors == mean_errors.min()])
    question.assert_mistake(
        "goes by the best single fold", degrees[np.min(fold_errors, axis=0).argmin()]
    )
    [index] = np.flatnonzero(degrees == parse_numbers(question.prompts[1]))
    assert question.contains_phrase(1, "overfits. More rows would help") == (
        mean_errors[index] > 2 * training_errors[index]
    )


def verify_ridge(question):
    m, sum_z, sum_zz, sum_y, sum_zy = parse_numbers(question.stem)
    z = np.resize([1.0, -1.0], int(m))
    assert (z.sum(), z @ z) == (sum_z, sum_zz)
    y = (sum_y + sum_zy * z) / m
    [penalty] = parse_numbers(question.prompts[0])

    def compute_cost(theta):
        return np.mean((theta[0] + theta[1] * z - y) ** 2) + penalty * theta[1] ** 2

    theta = np.array(parse_numbers(question.answers[0]))
    assert estimate_gradient(compute_cost, theta) == pytest.approx([0, 0], abs=1e-5)
    [alpha] = parse_numbers(question.answers[1])
    correct_fit = Ridge(alpha).fit(np.c_[z], y)
    mistaken_fit = Ridge(penalty).fit(np.c_[z], y)
    question.assert_answer(0, correct_fit.intercept_, correct_fit.coef_)
    question.assert_mistake("adds λ in place of mλ", mistaken_fit.intercept_, mistaken_fit.coef_)


def verify_minibatch_momentum(question):
    epoch_count, row_count, batch_size = map(int, parse_numbers(question.prompts[0]))
    question.assert_answer(0, epoch_count * len(range(0, row_count, batch_size)))
    shift, theta, velocity, alpha, beta = parse_numbers(question.prompts[1])
    for _ in range(2):
        velocity = beta * velocity + estimate_gradient(lambda t: (t[0] + shift) ** 2, [theta])[0]
        theta -= alpha * velocity
    question.assert_answer(1, theta)
    assert abs(theta + shift) > 0.01


def verify_residual_plot(question):
    x, svg_y = np.array([point for _, point in question.find_positions("circle")]).T
    [zero_line] = question.find_polylines()
    residuals = zero_line[0, 1] - svg_y
    left, right = np.split(residuals, 2)
    is_nonlinear = r2_score(residuals, np.polyval(np.polyfit(x, residuals, 2), x)) > 0.7
    is_heteroscedastic = abs(math.log(left.std() / right.std())) > 0.4
    is_autocorrelated = not is_nonlinear and sm.stats.durbin_watson(residuals) < 1
    assert question.contains_phrase(0, "bend") == is_nonlinear
    assert question.contains_phrase(0, "funnel") == is_heteroscedastic
    assert question.contains_phrase(0, "runs") == is_autocorrelated


def verify_confidence_interval(question):
    m, slope, standard_error = parse_numbers(question.stem)
    question.assert_answer(0, slope - 2 * standard_error, slope + 2 * standard_error)
    noise = np.resize([1, -1], int(m)) * standard_error * math.sqrt(m - 1)
    fit = sm.OLS(slope + noise, np.ones(int(m))).fit()
    assert question.contains_phrase(0, "Yes") == (fit.pvalues[0] > 0.05)
    [row_count] = parse_numbers(question.answers[1])
    [width_ratio] = parse_numbers(question.prompts[1])
    larger_fit = sm.OLS(np.resize(noise, int(row_count)), np.ones(int(row_count))).fit()
    assert fit.bse[0] / larger_fit.bse[0] == pytest.approx(width_ratio, rel=0.01)


def verify_features(question):
    formula = find_all(r"h = (.*?)\.", question.stem)[0]
    question.assert_answer(
        0, evaluate_formula(formula, c=1, w=1, cw=1) - evaluate_formula(formula, c=0, w=1, cw=0)
    )
    [change] = parse_numbers(question.answers[0])
    assert abs(change) not in np.abs([*question.mistakes.values()])
    [leaky_column] = find_all(
        "the (?:fees|distance|number of locks) .*?that day", question.prompts[1]
    )
    assert question.contains_phrase(1, leaky_column)


@settings(max_examples=60)
@given(st.integers(0, 2**128))
def test_marking_scheme_matches_independent_solutions(seed):
    for question_id, question in parse_exam(seed).items():
        name = BUILDERS[question_id].__name__.removeprefix("build_").removesuffix("_question")
        globals()[f"verify_{name}"](question)


@given(st.integers(0, 2**128))
def test_answers_have_few_digits_and_differ_from_mistakes(seed):
    for part in generate_parts(seed):
        answer = format_value(part.answer)
        for wrong_answer, _, partial_marks in part.mistakes:
            assert format_value(wrong_answer) != answer
            assert partial_marks < part.marks
        for number in parse_numbers(answer):
            assert float(f"{number:.4g}") == number == round(number, 3)


def test_every_answer_varies_with_the_seed():
    for question_id in BUILDERS:
        answers_by_seed = [parse_exam(seed)[question_id].answers for seed in range(40)]
        for part_answers in zip(*answers_by_seed, strict=True):
            assert len(set(part_answers)) > 1, question_id


@pytest.mark.parametrize(
    ("question_id", "part_index", "verdict"),
    [
        ("derivation", 1, "agrees"),
        ("limit", 2, "converges"),
        ("choosing_a_solver", 0, "Descent does"),
        ("scores", 1, "−"),
        ("intervals", 0, "Yes"),
    ],
)
def test_both_verdicts_occur_across_seeds(question_id, part_index, verdict):
    questions = [parse_exam(seed)[question_id] for seed in range(40)]
    assert 4 <= sum(question.contains_phrase(part_index, verdict) for question in questions) <= 36


@pytest.mark.parametrize("core_only", [False, True])
def test_marks_and_minutes_sum_to_totals(core_only):
    paper, scheme = render_exam(SEED, core_only).values()
    headings = [parse_numbers(heading) for heading in find_all("<h3>(.*?)</h3>", paper)]
    question_numbers, marks, minutes = np.transpose(headings).tolist()
    question_count = len(core.QUESTIONS if core_only else BUILDERS)
    assert question_numbers == [*range(1, question_count + 1)]
    for page, marks_pattern in (paper, r"\[(\d+)\]"), (scheme, r"<th>(\d+) mark"):
        sections = find_all("<section>(.*?)</section>", page)
        assert [sum(map(int, find_all(marks_pattern, section))) for section in sections] == marks
        assert parse_totals(page) == [question_count, sum(marks), sum(minutes)]
    for formula in FURTHER_FORMULAS.values():
        assert (formula in paper) != core_only


def test_paper_contains_no_solution_text():
    paper = html.unescape(render_exam(SEED)["paper.html"]).replace("\xa0", " ")
    for part in generate_parts(SEED):
        solution = [format_value(part.answer), part.marking_note, *(text for _, text in part.steps)]
        assert not [text for text in solution if len(text) > 8 and text in paper]


def test_pairing_code_is_shared_by_both_files_and_depends_on_seed():
    def find_codes(seed):
        pages = render_exam(seed).values()
        return {code for page in pages for code in find_all(r"(\w+)</title>", page)}

    assert len(find_codes(SEED)) == 1
    assert find_codes(SEED) != find_codes(SEED + 1)


def test_files_do_not_contain_the_seed():
    contents = str(render_exam(SEED)).lower()
    assert str(SEED)[:6] not in contents
    assert f"{SEED:x}"[:6] not in contents


def test_random_stream_is_sha_256():
    # From `printf 7/cost/1 | sha256sum`. If this changes, so does every existing paper.
    digest = "18d4100b5a7f629106b2fae38f254856b60da73c307e1bb9901b2712730bb4fe"
    assert RandomStream(7, "cost").draw_integer(0, 2**256 - 1) == int(digest, 16)


@pytest.mark.parametrize(
    ("core_only", "expected_digest"),
    [
        (False, "7097433fc2af856415c17a011e6dad559ea5f80231051e1f0238683747b632e9"),
        (True, "d93508bffe44e9ad2d55ffc02677314aae8c16de3b36272b2b282e2ba0b13e3f"),
    ],
    ids=["full", "core-only"],
)
def test_same_seed_reproduces_released_files(core_only, expected_digest):
    # Lecturers regenerate a marking scheme from its seed, so update these digests, which are of
    # the released output, only for an intended change to the questions or their layout.
    pages = [page for seed in [*range(11), SEED] for page in render_exam(seed, core_only).values()]
    assert hashlib.sha256("".join(pages).encode()).hexdigest() == expected_digest


def test_removing_a_question_does_not_change_the_others(monkeypatch):
    original_stems = find_all(STEM_PATTERN, render_exam(SEED)["paper.html"])
    monkeypatch.setattr(core, "QUESTIONS", dict([*core.QUESTIONS.items()][1:]))
    assert find_all(STEM_PATTERN, render_exam(SEED)["paper.html"]) == original_stems[1:]


def test_answer_with_more_than_three_decimals_is_resampled():
    answers = iter([Fraction(1, 3), Fraction(1, 16), Fraction(1, 8)])

    def build_fraction_question(rng):
        return Question("", "", "", [Part("", next(answers), [(1, "")])])

    [part] = generate_question("fraction", build_fraction_question, 1).parts
    assert part.answer == Fraction(1, 8)


def test_unsatisfiable_question_error_names_its_id_and_constraint(monkeypatch):
    def build_unsatisfiable_question(rng):
        reject_sample_unless(False, "example_constraint")

    monkeypatch.setattr("teaching.exam.question.MAX_ATTEMPTS", 5)
    with pytest.raises(ValueError, match=r"example_id.*example_constraint"):
        generate_question("example_id", build_unsatisfiable_question, 1)


def test_documented_command_writes_identical_bytes_in_a_subprocess(tmp_path):
    manual = (ROOT / "docs/teaching.md").read_text("utf-8")
    section = find_all("## Exam\n(.*?)\n## Colab", manual)[0]
    arguments = shlex.split(find_all("uv run python (.*?)\n", section)[0])
    (tmp_path / "clone").mkdir()
    (tmp_path / "clone/teaching").symlink_to(ROOT / "teaching")
    process = subprocess.run(
        [sys.executable, *arguments], cwd=tmp_path / "clone", capture_output=True, text=True
    )
    assert process.returncode == 0
    assert SEED_COMMAND in process.stderr  # the documented seed is short, so it causes a warning
    written_files = {path.name: path.read_bytes() for path in (tmp_path / "exam").iterdir()}
    pages = render_exam(int(arguments[-1]))
    assert written_files == {name: page.encode() for name, page in pages.items()}
    question_count, marks, minutes = parse_totals(pages["paper.html"])
    assert f"{question_count:g} questions and {marks:g} marks" in strip_markup(section)
    assert f"the {len(core.QUESTIONS)} questions" in section
    assert 110 <= minutes <= 130


def test_core_only_command_is_idempotent(tmp_path, capsys):
    for _ in range(2):
        main([str(tmp_path), "--seed", str(SEED), "--core-only"])
    assert not capsys.readouterr().err
    written_files = {path.name: path.read_text("utf-8") for path in tmp_path.iterdir()}
    assert written_files == render_exam(SEED, core_only=True)


@pytest.mark.parametrize("file_name", ["paper.html", "marking-scheme.html"])
def test_conflicting_file_prevents_all_writes(tmp_path, file_name):
    (tmp_path / file_name).write_text("edited")
    with pytest.raises(SystemExit, match=file_name) as exit_info:
        main([str(tmp_path), "--seed", str(SEED)])
    assert isinstance(exit_info.value.__cause__, FileExistsError)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["edited"]


@pytest.mark.parametrize("seed_arguments", [[], ["--seed", "1.5"], ["--seed", "-4"]])
def test_missing_or_invalid_seed_is_a_usage_error(tmp_path, capsys, seed_arguments):
    with pytest.raises(SystemExit) as exit_info:
        main([str(tmp_path / "output"), *seed_arguments])
    assert exit_info.value.code == 2
    error_line = capsys.readouterr().err.splitlines()[-1]
    assert "--seed" in error_line
    assert all(argument in error_line for argument in seed_arguments)
    assert not (tmp_path / "output").exists()


@pytest.mark.parametrize("relative_path", ["notes.txt", "notes.txt/output"])
def test_output_directory_at_or_under_a_file_is_rejected(tmp_path, relative_path):
    (tmp_path / "notes.txt").touch()
    output_directory = tmp_path / relative_path
    with pytest.raises(SystemExit) as exit_info:
        main([str(output_directory), "--seed", "4"])
    assert isinstance(exit_info.value.__cause__, NotADirectoryError)
    assert str(output_directory) in exit_info.value.code
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


def test_each_question_fits_one_page_without_network_requests(chromium):
    width, height = (round(mm * 96 / 25.4) for mm in (210 - 36, 279 - 32))  # A4's, and Letter's
    with open_browser_page(viewport={"width": width, "height": height}) as page:
        requests = []
        page.route("**", lambda route: (requests.append(route.request.url), route.abort()))
        for source in render_exam(SEED).values():
            page.set_content(source)
            fits = page.locator("section").evaluate_all(
                """all => all.map(box => getComputedStyle(box).breakInside == 'avoid'
                    && box.offsetHeight < innerHeight && box.scrollWidth <= innerWidth)"""
            )
            assert fits == [True] * len(BUILDERS)
    assert not requests
