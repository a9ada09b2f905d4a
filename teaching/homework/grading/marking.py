"""Define a problem, compute the results that a release stores for it, and run its hidden tests."""

import importlib
import inspect
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import RandomState

import linreg_helpers as lh

from .checks import Function, Homework, StoredProblem, check_answer, convert_lists_to_arrays
from .checks import Inputs as Inputs

type FloatArray = np.ndarray[tuple[int, ...], np.dtype[np.float64]]
type IndexArray = np.ndarray[tuple[int, ...], np.dtype[np.intp]]

INPUTS_PER_HIDDEN_TEST = 6
# After one of these, the remaining hidden tests fail without being run.
FATAL_VISIBLE_MISTAKES = ("not_defined", "not_attempted", "borrowed")
TIMEOUT_MISTAKE = "endless_loop"  # repeating the timeout for each test would be slow


@dataclass(frozen=True)
class Problem:
    """A function that students write. Each hidden test and the data's test earn an equal share."""

    solution: Function  # has the name and the parameters of the students' function
    visible_inputs: list[Inputs]  # small, with lists in place of arrays
    mistakes: list[lh.Mistake]
    hidden_tests: dict[str, Callable[[RandomState], Inputs]]  # description: input generator
    build_data_input: Callable[..., Inputs]  # takes the arguments of `homework.keep`


def load_problems(assignment: str) -> dict[str, Problem]:
    """Return the `PROBLEMS` of the module called `assignment`, by function name."""
    module = importlib.import_module(f"{__package__}.{assignment}")
    return {problem.solution.__name__: problem for problem in module.PROBLEMS}


def compute_visible_results(function: Function, problem: Problem) -> list[object]:
    """Return the function's results on the problem's visible inputs, as numbers or lists."""
    results = [function(*convert_lists_to_arrays(inputs)) for inputs in problem.visible_inputs]
    return [np.round(np.asarray(result), 10).tolist() for result in results]


def stored_results(assignment: str) -> dict[str, StoredProblem]:
    """Return what a release stores: results on the visible inputs, and none of the code."""
    stored_problems = {}
    for name, problem in load_problems(assignment).items():
        parameter_names = list(inspect.signature(problem.solution).parameters)
        expected_results = compute_visible_results(problem.solution, problem)
        mistakes = [
            (mistake.name, mistake.message, compute_visible_results(answer, problem))
            for mistake in problem.mistakes
            for answer in mistake.answers
        ]
        stored_problems[name] = parameter_names, problem.visible_inputs, expected_results, mistakes
    return stored_problems


def generate_hidden_inputs(problem: Problem, data: Inputs) -> dict[str, list[Inputs]]:
    """Map each hidden test's description to its seeded inputs. The last test uses `data`."""
    inputs_by_test = {}
    for test_index, (description, generate_input) in enumerate(problem.hidden_tests.items()):
        inputs_by_test[description] = [
            generate_input(RandomState([test_index, seed]))
            for seed in range(INPUTS_PER_HIDDEN_TEST)
        ]
    inputs_by_test["the assignment's data"] = [problem.build_data_input(*data)]
    return inputs_by_test


def mark(homework: Homework, assignment: str, name: str, points: float) -> float:
    """Run the hidden tests of the function `name`, print each verdict, and return the score.

    The score is `points` times the fraction of tests that pass. The solution then replaces the
    answer in the notebook, so that later answers that call it lose no points for its bugs.
    """
    problem = load_problems(assignment)[name]
    answer = homework.notebook.get(name, ...)
    inputs_by_test = generate_hidden_inputs(problem, homework.data)
    verdict = homework.verdicts[name]
    has_fatal_mistake = verdict.mistake in FATAL_VISIBLE_MISTAKES
    displayed_advice = {verdict.advice}
    passed_count = 0
    for description, inputs in inputs_by_test.items():
        if not has_fatal_mistake and verdict.mistake != TIMEOUT_MISTAKE:
            verdict = check_answer(answer, problem.solution, inputs, problem.mistakes)
        passed_count += verdict.passed
        print(f"Hidden test, {description}: {'passed' if verdict.passed else 'failed'}.")
        if not verdict.passed and verdict.advice not in displayed_advice:
            print(f"    {verdict.advice}")
            displayed_advice.add(verdict.advice)
    homework.notebook[name] = problem.solution
    return round(points * passed_count / len(inputs_by_test), 2)
