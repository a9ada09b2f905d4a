"""Speed and accuracy, compared with other libraries. Run `python -m benchmarks --help`."""
