"""One module for each lesson. Its `EXERCISES` maps the names that `check` takes to exercises."""
