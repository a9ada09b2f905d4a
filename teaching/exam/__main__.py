"""The command line: python -m teaching.exam DIR --seed N."""

import argparse
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from .pages import render_exam

MIN_SECURE_SEED_DIGITS = 20
SEED_COMMAND = 'python -c "import secrets; print(secrets.randbits(128))"'


def parse_seed(text: str) -> int:
    """Convert the value of `--seed` to a non-negative integer."""
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(
            f"must be a non-negative integer, got {text!r}. Use digits only."
        )
    return int(text)


def write_files(output_directory: Path, contents_by_path: Mapping[Path, bytes]) -> None:
    """Write the missing files, or none if an existing file has different contents."""
    if output_directory.exists() and not output_directory.is_dir():
        raise NotADirectoryError(
            f"DIR must be a directory, but {output_directory} is a file. Choose another path."
        )
    for path, contents in contents_by_path.items():
        if path.exists() and path.read_bytes() != contents:
            raise FileExistsError(
                f"{path} exists with different contents, so nothing was written. "
                "Choose another DIR, or move that file."
            )
    output_directory.mkdir(parents=True, exist_ok=True)
    for path, contents in contents_by_path.items():
        if not path.exists():
            path.write_bytes(contents)


def build_parser() -> argparse.ArgumentParser:
    """Return the parser for DIR, `--seed` and `--core-only`."""
    parser = argparse.ArgumentParser(
        prog="python -m teaching.exam", description="Write an exam paper and its marking scheme."
    )
    parser.add_argument(
        "output_directory", metavar="DIR", type=Path, help="output directory for the two files"
    )
    parser.add_argument(
        "--seed",
        metavar="N",
        type=parse_seed,
        required=True,
        help=f"a secret integer of {MIN_SECURE_SEED_DIGITS} digits or more, "
        f"such as one from {SEED_COMMAND}",
    )
    parser.add_argument("--core-only", action="store_true", help="omit lessons 10 to 20")
    return parser


def main(arguments: Sequence[str] | None = None) -> None:
    """Write the paper and the marking scheme, and print their paths."""
    options = build_parser().parse_args(arguments)
    try:
        pages = render_exam(options.seed, options.core_only)
        contents_by_path = {
            options.output_directory / file_name: html.encode() for file_name, html in pages.items()
        }
        write_files(options.output_directory, contents_by_path)
    except (ValueError, OSError) as error:
        raise SystemExit(f"error: {error}") from error
    print(*contents_by_path, sep="\n")
    if len(str(options.seed)) < MIN_SECURE_SEED_DIGITS:
        print(
            f"Warning: --seed has fewer than {MIN_SECURE_SEED_DIGITS} digits, so it can be "
            "guessed, which reveals the marking scheme. "
            f"For a real exam, generate a seed with: {SEED_COMMAND}",
            file=sys.stderr,
        )


if __name__ == "__main__":
    main()
