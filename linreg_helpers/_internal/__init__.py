"""Validation, formatting and numerical routines. The lessons do not require reading them."""
