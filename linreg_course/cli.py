"""The `linreg-course` command.

Each subcommand has an `add_NAME_parser` function, which `build_parser` calls, and a `run_NAME`
handler. A handler returns the exit code, and reports a failure by raising ValueError or OSError.
It imports slow or optional modules itself, so that the other subcommands start quickly.
"""

import argparse
import itertools
import os
import subprocess
import sys
import sysconfig
from collections.abc import Callable, Sequence
from pathlib import Path

from linreg_helpers._internal.formatting import format_count
from linreg_helpers._internal.paths import LESSON_PATHS

from .console import flush_streams, print_error, print_output
from .notebook_export import copy_lessons
from .repository import Repository

DEFAULT_LESSONS_DIRECTORY = "my-lessons"

type Handler = Callable[[argparse.Namespace], int]
type Subparsers = argparse._SubParsersAction[argparse.ArgumentParser]


def main(argv: Sequence[str] | None = None) -> int:
    """Run the subcommand that `argv` names (default: `sys.argv[1:]`), and return its exit code."""
    try:
        arguments = parse_arguments(sys.argv[1:] if argv is None else argv)
        handler: Handler = arguments.handler
        return handler(arguments)
    except OSError as error:
        print_error(format_os_error(error))
    except ValueError as error:
        print_error(str(error))
    return 1


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="linreg-course", description="A Jupyter course on multivariable linear regression."
    )
    subparsers = parser.add_subparsers(dest="command", required=True)
    add_open_parser(subparsers)
    add_progress_parser(subparsers)
    add_copy_parser(subparsers)
    add_site_parser(subparsers)
    add_links_parser(subparsers)
    return parser


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    """Parse `argv`, or exit with code 2. Unknown options of `open` become `jupyter_options`."""
    parser = build_parser()
    try:
        arguments, unknown_arguments = parser.parse_known_args(argv)
        are_all_options = all(argument.startswith("-") for argument in unknown_arguments)
        if unknown_arguments and not (arguments.command == "open" and are_all_options):
            parser.error(f"unrecognized arguments: {' '.join(unknown_arguments)}")
        # In `open --port 8890`, argparse takes 8890 for DIR.
        for option, value in itertools.pairwise(argv):
            if option in unknown_arguments and "=" not in option and value == arguments.directory:
                parser.error(f"write {option}={value}, or put DIR before {option}")
    finally:
        flush_streams()  # argparse exits without flushing its help or usage text
    arguments.jupyter_options = unknown_arguments
    return arguments


# open


def add_open_parser(subparsers: Subparsers) -> None:
    parser = add_subcommand(
        subparsers,
        "open",
        run_open,
        summary="Copy the lessons, then start JupyterLab on lesson 00",
        details="Your edits are kept. Other options, such as --port=8890, go to JupyterLab.",
    )
    add_lessons_directory_argument(parser)
    add_without_solutions_option(parser)


def run_open(arguments: argparse.Namespace) -> int:
    """Copy the missing lessons, then run JupyterLab until it is stopped."""
    directory = expand_directory(arguments.directory)
    skipped_names = copy_lessons(directory, arguments.without_solutions)
    print_copy_summary(directory, skipped_names, arguments.without_solutions)
    return launch_jupyterlab(directory, arguments.jupyter_options)


def launch_jupyterlab(root_directory: Path, options: Sequence[str]) -> int:
    """Run JupyterLab on the first lesson. On POSIX it replaces this process, and never returns."""
    command = [
        sys.executable,
        "-m",
        "jupyterlab",
        f"--ServerApp.root_dir={root_directory.resolve()}",
        f"--LabApp.default_url=/lab/tree/{LESSON_PATHS[0].name}",
        *options,
    ]
    add_scripts_directory_to_path()
    if os.name == "posix":
        os.execv(sys.executable, command)  # so that only Jupyter receives Ctrl+C
    return subprocess.call(command)


def add_scripts_directory_to_path() -> None:
    """Let a cell run `!linreg-course progress` even if the environment was not activated."""
    scripts_directory = sysconfig.get_path("scripts")
    search_path = os.get_exec_path()
    if scripts_directory not in search_path:
        os.environ["PATH"] = os.pathsep.join([scripts_directory, *search_path])


# progress


def add_progress_parser(subparsers: Subparsers) -> None:
    parser = add_subcommand(
        subparsers,
        "progress",
        run_progress,
        summary="Show which exercises you have passed",
        details="It reads your saved notebooks.",
    )
    add_lessons_directory_argument(parser)


def run_progress(arguments: argparse.Namespace) -> int:
    """Print the progress report for DIR."""
    from .progress import format_progress, list_notebooks, read_progress

    directory = expand_directory(arguments.directory)
    is_default = arguments.directory == DEFAULT_LESSONS_DIRECTORY
    # A lesson's kernel and JupyterLab's terminal start inside the lessons directory.
    if is_default and not os.path.exists(directory) and list_notebooks(Path()):
        directory = Path()
    print_output(format_progress(read_progress(directory)))
    return 0


# copy


def add_copy_parser(subparsers: Subparsers) -> None:
    parser = add_subcommand(
        subparsers,
        "copy",
        run_copy,
        summary="Copy the lessons to a directory",
        details="An existing file is never overwritten.",
    )
    add_output_directory_argument(parser)
    parser.add_argument(
        "--colab",
        dest="repository_url",
        metavar="URL",
        help="start each copy with a cell that installs the helpers from your public repository",
    )
    add_without_solutions_option(parser)


def run_copy(arguments: argparse.Namespace) -> int:
    """Copy the lessons that DIR lacks."""
    directory = expand_directory(arguments.directory)
    repository = parse_optional_repository(arguments.repository_url)
    skipped_names = copy_lessons(directory, arguments.without_solutions, colab=repository)
    print_copy_summary(directory, skipped_names, arguments.without_solutions)
    return 0


def print_copy_summary(directory: Path, skipped_names: list[str], without_solutions: bool) -> None:
    """Print how many lessons were copied, and the names of those that already existed."""
    copied_count = len(LESSON_PATHS) - len(skipped_names)
    print_output(f"Copied {format_count(copied_count, 'lesson')} to {directory}.")
    if skipped_names:
        existing_files = format_count(len(skipped_names), "existing file")
        print_output(f"Kept {existing_files} unchanged: {', '.join(skipped_names)}")
    if skipped_names and without_solutions:
        print_output("Those may still contain solutions. Use an empty directory for a handout.")


# site


def add_site_parser(subparsers: Subparsers) -> None:
    parser = add_subcommand(
        subparsers,
        "site",
        run_site,
        summary="Build the course as web pages",
        details="It replaces only files that it wrote itself.",
    )
    add_output_directory_argument(parser)
    parser.add_argument(
        "--repository",
        dest="repository_url",
        metavar="URL",
        help="your public repository, for Binder and Colab",
    )
    add_without_solutions_option(parser)


def run_site(arguments: argparse.Namespace) -> int:
    """Build the site into DIR."""
    from .site.builder import build_site

    directory = expand_directory(arguments.directory)
    repository = parse_optional_repository(arguments.repository_url)
    deck_count = build_site(directory, arguments.without_solutions, repository)
    lessons = format_count(len(LESSON_PATHS), "lesson")
    decks = format_count(deck_count, "deck")
    print_output(f"Built {lessons} and {decks}. Open {directory / 'index.html'}")
    return 0


# links


def add_links_parser(subparsers: Subparsers) -> None:
    parser = add_subcommand(
        subparsers,
        "links",
        run_links,
        summary="Print a Binder link for each lesson",
        details="It makes no network request.",
    )
    parser.add_argument(
        "repository_url", metavar="URL", help="your public repository on GitHub or GitLab"
    )


def run_links(arguments: argparse.Namespace) -> int:
    """Print each lesson's Binder URL."""
    repository = Repository.from_url(arguments.repository_url)
    for lesson_path in LESSON_PATHS:
        print_output(repository.build_binder_url(lesson_path.name))
    return 0


# Shared by the subcommands


def add_subcommand(
    subparsers: Subparsers, name: str, handler: Handler, summary: str, details: str
) -> argparse.ArgumentParser:
    """Register the subcommand `name`, which `main` dispatches to `handler`. Return its parser."""
    parser = subparsers.add_parser(name, help=summary, description=f"{summary}. {details}")
    parser.set_defaults(handler=handler)
    return parser


def add_lessons_directory_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "directory",
        nargs="?",
        default=DEFAULT_LESSONS_DIRECTORY,
        metavar="DIR",
        help="default: %(default)s",
    )


def add_output_directory_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("directory", metavar="DIR", help="created if it does not exist")


def add_without_solutions_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--without-solutions", action="store_true", help="omit the folded solutions and answers"
    )


def expand_directory(directory: str) -> Path:
    """Return `directory` as a path, with a leading ~ or ~user expanded."""
    try:
        return Path(directory).expanduser()
    except RuntimeError:
        raise ValueError(
            f"cannot expand {directory}: there is no such home directory. "
            "Start DIR with ~/ for your own, or give an absolute path."
        ) from None


def parse_optional_repository(url: str | None) -> Repository | None:
    return None if url is None else Repository.from_url(url)


def format_os_error(error: OSError) -> str:
    """Return a one-line message with the path, the cause and the fix."""
    # `mkdir(exist_ok=True)` raises FileExistsError only if the path is not a directory.
    if isinstance(error, FileExistsError | NotADirectoryError):
        cause = "Not a directory. Give the path of a directory."
    elif isinstance(error, FileNotFoundError):
        cause = "No such file or directory. Check the path."
    elif isinstance(error, PermissionError):
        cause = "Permission denied. Change its permissions, or use another directory."
    else:
        cause = f"{error.strerror or error}. Correct that, or use another location."
    path = error.filename2 or error.filename  # `filename2` is the destination of a rename
    return f"{path}: {cause}" if path else cause
