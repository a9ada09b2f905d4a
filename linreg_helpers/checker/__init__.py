"""Runs an answer, compares it with the solution and diagnoses it. It knows no lesson."""
