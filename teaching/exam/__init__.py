"""Generate an exam paper and its marking scheme, deterministically from one seed.

The questions are in `core.py` and `further.py`. Each file ends with `QUESTIONS`, which selects
and orders them. `question.py` describes how to write one.
"""
