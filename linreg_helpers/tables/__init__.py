"""A learner's own file: `read_table` parses it, and `look_over` prepares it for a fit."""

from .preprocessing import look_over
from .reader import read_table
from .report import Report

__all__ = ["Report", "look_over", "read_table"]
