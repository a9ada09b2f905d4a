"""Measure speed and accuracy against other libraries, and update docs/performance.md."""

import argparse
import contextlib
import io
import os
import platform
import re
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path

from . import explorer_latency, solvers, startup_latency, workflow_latency

REPORT_PATH = Path(__file__).parent.parent / "docs/performance.md"
LIBRARIES = ["numpy", "pandas", "matplotlib", "scikit-learn", "statsmodels", "jupyterlab"]

# Each function prints the Markdown tables that go between the report's `<!-- marker -->` pair.
# A marker starts with the name of its module, which is the PART that --only selects.
BENCHMARKS: dict[str, Callable[[], None]] = {
    "explorer_latency": explorer_latency.report_explorer_latency,
    "startup_latency": startup_latency.report_startup_latency,
    "solvers.speed": solvers.report_speed,
    "workflow_latency.read_table": workflow_latency.report_read_table_latency,
    "workflow_latency.helpers": workflow_latency.report_helper_latency,
    "workflow_latency.lessons": workflow_latency.report_lesson_latency,
}


def get_part_name(marker: str) -> str:
    return marker.partition(".")[0]


PART_NAMES = sorted({get_part_name(marker) for marker in BENCHMARKS})


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "--nist", type=Path, metavar="DIR", help="also measure accuracy on NIST's .dat files in DIR"
    )
    parser.add_argument(
        "--only", nargs="*", choices=PART_NAMES, default=PART_NAMES, help="the modules to run"
    )
    arguments = parser.parse_args()
    if arguments.nist and not any(arguments.nist.glob("*.dat")):
        parser.error(f"--nist must be a directory with .dat files, got {arguments.nist}")
    return arguments


def describe_machine() -> str:
    """Return the processor, and the versions of Python and of `LIBRARIES`."""
    match = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    processor = match[1] if match else platform.machine()
    library_versions = ", ".join(f"{name} {version(name)}" for name in LIBRARIES)
    hardware = f"{processor}, {os.cpu_count()} cores, Linux."
    return f"{hardware} Python {platform.python_version()}, {library_versions}."


def replace_section(marker: str, text: str) -> None:
    """Replace the report's text between the two `<!-- marker -->` comments."""
    comment = f"<!-- {marker} -->"
    before, _, after = REPORT_PATH.read_text("utf-8").split(comment)
    REPORT_PATH.write_text(f"{before}{comment}\n\n{text.strip()}\n\n{comment}{after}", "utf-8")


def main() -> None:
    arguments = parse_arguments()
    selected: dict[str, Callable[[], None]] = {}
    if arguments.nist:
        selected["solvers.accuracy"] = partial(solvers.report_accuracy, arguments.nist)
    for marker, benchmark in BENCHMARKS.items():
        if get_part_name(marker) in arguments.only:
            selected[marker] = benchmark

    machine = describe_machine()
    print(machine)
    # The report describes one machine, so a partial run on a different one is only printed.
    is_full_run = set(arguments.only) == set(PART_NAMES)
    should_write = is_full_run or machine in REPORT_PATH.read_text("utf-8")
    for marker, benchmark in selected.items():
        with contextlib.redirect_stdout(io.StringIO()) as output:
            benchmark()
        print(output.getvalue(), flush=True)
        if should_write:
            replace_section("machine", machine)
            replace_section(marker, output.getvalue())


if __name__ == "__main__":
    main()
