"""The homework's solutions, checks and nbgrader plugins. Students receive only checks.py.

Gradebooks, released notebooks and lecturers' edited files refer to these names, so keep them:

- `checks.Homework`, with `check`, `keep`, `data`, `notebook` and `verdicts`
- `marking.mark`, `marking.stored_results`, `marking.Problem` and `marking.Inputs`
- the classes in `steps` and their settings, and `python -m grading.collect`
"""
