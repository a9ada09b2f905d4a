"""The data model of a question, and the rejection sampling that generates its numbers.

A question builder is a function from a `RandomStream` to a `Question`, whose text is HTML. It
computes with integers and fractions, so that nothing is rounded, and calls `reject_sample_unless`
to discard unsuitable numbers.

A question's stream depends only on the seed and on its ID, which is its key in `QUESTIONS`. So
you can remove, move or edit one question without changing the others. Give a copy a new ID.
Changing an ID, or the order of a builder's draws, changes that question for every seed.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from .markup import Number, Value, format_value
from .random_stream import RandomStream

MINUTES_PER_MARK = Fraction(4, 3)
MAX_ATTEMPTS = 50_000


@dataclass(frozen=True)
class Part:
    """One part of a question. The paper shows only its `prompt` and its total marks."""

    prompt: str
    answer: Value
    steps: Sequence[tuple[int, str]]  # (marks, the working that earns them)
    mistakes: Sequence[tuple[Value, str, int]] = ()  # (wrong answer, cause, partial marks)
    marking_note: str = ""  # accepted alternatives, and how to mark after an earlier error
    line_count: int = 2  # height of the answer space

    @property
    def marks(self) -> int:
        return sum(marks for marks, _ in self.steps)


@dataclass(frozen=True)
class Question:
    """A stem and its parts. The paper omits `title` and `lessons`, which could hint at a method."""

    title: str
    lessons: str
    stem: str
    parts: Sequence[Part]

    @property
    def marks(self) -> int:
        return sum(part.marks for part in self.parts)

    @property
    def minutes(self) -> int:
        return math.ceil(self.marks * MINUTES_PER_MARK)


type QuestionBuilder = Callable[[RandomStream], Question]


class RejectedSampleError(Exception):
    """The sampled numbers violate a constraint of the question, which the message describes."""


def reject_sample_unless(condition: object, constraint: str) -> None:
    """Raise RejectedSampleError, so that the question is resampled, if `condition` is false."""
    if not condition:
        raise RejectedSampleError(constraint)


def compute_dot_product(left: Sequence[Number], right: Sequence[Number]) -> Fraction:
    """Return the dot product as a Fraction, so that dividing it stays exact."""
    return Fraction(sum(a * b for a, b in zip(left, right, strict=True)))


def validate_question(question: Question) -> None:
    """Reject the sample if two answers to a part coincide, or if its working needs rounding."""
    for part in question.parts:
        answer = format_value(part.answer)
        answers = [answer, *(format_value(wrong_answer) for wrong_answer, _, _ in part.mistakes)]
        reject_sample_unless(len(set(answers)) == len(answers), "distinct right and wrong answers")
        working = [question.stem, part.prompt, answer, *(text for _, text in part.steps)]
        reject_sample_unless("≈" not in "".join(working), "working with at most three decimals")


def generate_question(question_id: str, builder: QuestionBuilder, seed: int) -> Question:
    """Call `builder` until a sample satisfies every constraint, and return that question."""
    rng = RandomStream(seed, question_id)
    for _ in range(MAX_ATTEMPTS):
        try:
            question = builder(rng)
            validate_question(question)
        except RejectedSampleError as rejection:
            constraint = str(rejection)
        else:
            return question
    raise ValueError(
        f"Question `{question_id}` has no valid sample in {MAX_ATTEMPTS:,} attempts. The last one "
        f"violated the constraint: {constraint}. Widen its ranges, or relax its constraints."
    )
