"""Render the questions as two HTML pages: the paper and its marking scheme."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from string import ascii_lowercase

from . import core, further
from .markup import format_cells, format_value
from .question import Part, Question, generate_question

ANSWER_LINE_HEIGHT_MM = 9
TITLE = "Multivariable linear regression"
CANDIDATE_INSTRUCTIONS = (
    "Answer every question in the space below it, and show your working: a right method earns "
    "marks after a slip. You need no calculator. The questions do not depend on each other. "
    "Throughout, m is the number of rows and n the number of features."
)
MARKING_INSTRUCTIONS = (
    "Each step earns the marks beside it. Accept any equal form and any sound method. A right "
    "number with no working earns full marks, unless a reason is asked for. <b>Follow through:</b> "
    "take a mark off once, where the error is made, and mark later steps on the candidate's own "
    "numbers. The marks beside a wrong answer assume that the rest of the working is shown."
)
CORE_FORMULAS = {
    "Residuals": "r = h − y, with h = Xθ",
    "Cost": "J = (1/m) ‖Xθ − y‖²",
    "Gradient": "∇J = (2/m) Xᵀ(Xθ − y)",
    "Descent": "θ ← θ − α∇J",
    "Variance": "σ² = (1/m) Σ (x − μ)²",
}
FURTHER_FORMULAS = {
    "Ridge cost": "J + λ(θ₁² + … + θₙ²)",
    "Momentum": "v ← βv + ∇J, then θ ← θ − αv",
}


@dataclass(frozen=True)
class Section:
    """Part A or Part B of the exam, with its entries on the formula sheet."""

    title: str
    formulas: dict[str, str]
    questions: dict[int, Question]  # keyed by question number


def generate_sections(seed: int, core_only: bool) -> list[Section]:
    """Generate the non-empty sections, with their questions numbered consecutively from 1."""
    definitions = [("Part A: the core", CORE_FORMULAS, core.QUESTIONS)]
    if not core_only:
        definitions.append(("Part B: beyond the core", FURTHER_FORMULAS, further.QUESTIONS))
    sections = []
    first_number = 1
    for title, formulas, builders in definitions:
        questions = {
            number: generate_question(question_id, builder, seed)
            for number, (question_id, builder) in enumerate(builders.items(), first_number)
        }
        if questions:
            sections.append(Section(title, formulas, questions))
        first_number += len(questions)
    return sections


def format_count(count: int, noun: str) -> str:
    """Return `count` followed by `noun`, pluralized unless `count` is 1."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def render_totals_row(title: str, questions: Collection[Question]) -> str:
    """Return a table row: the count, marks and minutes of `questions`, and an empty score cell."""
    marks = sum(question.marks for question in questions)
    minutes = sum(question.minutes for question in questions)
    return f"<tr><th>{title}</th>{format_cells([len(questions), marks, minutes, ''])}</tr>"


def render_totals_table(sections: Sequence[Section]) -> str:
    """Return a table with the totals of each section and of the entire exam."""
    header = format_cells(["", "Questions", "Marks", "Minutes", "Score"], "th")
    rows = [render_totals_row(section.title, section.questions.values()) for section in sections]
    all_questions = [question for section in sections for question in section.questions.values()]
    rows.append(render_totals_row("Total", all_questions))
    return f'<table class="totals"><tr>{header}</tr>{"".join(rows)}</table>'


def insert_nonbreaking_spaces(text: str) -> str:
    """Prevent a line break on either side of each equals sign in `text`."""
    return text.replace(" = ", "&nbsp;=&nbsp;")


def render_answer_space(part: Part) -> str:
    """Return an empty block of `part.line_count` lines, for the candidate's answer."""
    return f'<div style="height: {ANSWER_LINE_HEIGHT_MM * part.line_count}mm"></div>'


def render_solution(part: Part) -> str:
    """Return a table with the answer, the steps, the marking note and the mistakes of `part`."""
    rows = [("Answer", f'<b class="answer">{format_value(part.answer)}</b>')]
    rows += [(format_count(marks, "mark"), working) for marks, working in part.steps]
    if part.marking_note:
        rows.append(("Note", part.marking_note))
    for wrong_answer, cause, partial_marks in part.mistakes:
        description = f'<b class="slip">{format_value(wrong_answer)}</b> <i>({cause})</i>'
        rows.append(("Wrong", f"{description}: {partial_marks}&nbsp;of&nbsp;{part.marks}"))
    body = "".join(f"<tr><th>{heading}</th><td>{text}</td></tr>" for heading, text in rows)
    return f'<table class="solution">{body}</table>'


def render_question(number: int, question: Question, include_solutions: bool) -> str:
    """Return a `<section>` in which each part is followed by its solution or its answer space."""
    topic = f": {question.title} (lessons: {question.lessons})" if include_solutions else ""
    marks = format_count(question.marks, "mark")
    minutes = format_count(question.minutes, "minute")
    lines = [
        f"<section><h3>Question {number}{topic} <span>{marks}, about {minutes}</span></h3>",
        f'<div class="given">{insert_nonbreaking_spaces(question.stem)}</div>',
    ]
    for letter, part in zip(ascii_lowercase, question.parts, strict=False):
        label = f"({letter})" if len(question.parts) > 1 else ""
        prompt = insert_nonbreaking_spaces(part.prompt)
        lines.append(
            f'<div class="part"><b>{label}</b><div class="ask">{prompt}</div>'
            f'<b class="marks">[{part.marks}]</b></div>'
        )
        lines.append(render_solution(part) if include_solutions else render_answer_space(part))
    lines.append("</section>")
    return "\n".join(lines)


def render_sections(sections: Sequence[Section], include_solutions: bool) -> str:
    """Return each section's heading, followed by its questions."""
    fragments = []
    for section in sections:
        fragments.append(f"<h2>{section.title}</h2>")
        for number, question in section.questions.items():
            fragments.append(render_question(number, question, include_solutions))
    return "\n".join(fragments)


def render_document(title: str, body_class: str, body: str) -> str:
    """Wrap `body` in a self-contained HTML document, with `title` in each printed page's footer."""
    stylesheet = Path(__file__).with_name("print.css").read_text(encoding="utf-8")
    return (
        f'<!doctype html>\n<html lang="en"><meta charset="utf-8"><title>{title}</title>\n'
        f'<style>\n{stylesheet}@page {{ @bottom-left {{ content: "{title}" }} }}\n</style>\n'
        f'<body class="{body_class}"><h1>{TITLE} <span>{title}</span></h1>\n{body}\n</html>\n'
    )


def render_exam(seed: int, core_only: bool = False) -> dict[str, str]:
    """Return the HTML of the paper and of its marking scheme, keyed by file name."""
    sections = generate_sections(seed, core_only)
    totals = render_totals_table(sections)
    formulas = "".join(
        f"<div><b>{name}</b> {formula}</div>"
        for section in sections
        for name, formula in section.formulas.items()
    )
    questions = render_sections(sections, include_solutions=False)
    solutions = render_sections(sections, include_solutions=True)
    paper = (
        f'<p class="name">Name</p><p>{CANDIDATE_INSTRUCTIONS}</p>{totals}\n'
        f'<div class="formulas">{formulas}</div>\n{questions}'
    )
    scheme = f"<p>{MARKING_INSTRUCTIONS}</p>{totals}\n{solutions}"
    # The code hashes only what candidates already see, so it reveals nothing more about the seed.
    pairing_code = hashlib.sha256(paper.encode()).hexdigest()[:6].upper()
    return {
        "paper.html": render_document(f"Paper {pairing_code}", "paper", paper),
        "marking-scheme.html": render_document(f"Marking scheme {pairing_code}", "scheme", scheme),
    }
