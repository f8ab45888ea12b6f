"""The `lexiscope` command: starts the app, on the given files if there are any."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from . import ROOT, InputError, read
from .core.runtime.settings import variable
from .core.storage.owned import Upload
from .core.storage.repeats import copies, delete_copies, save_corpus_once

APP = ROOT / "app.py"
MOST_LISTED = 20


def parse(arguments: Sequence[str]) -> tuple[argparse.Namespace, list[str]]:
    """Our own options, and the flags that belong to Streamlit."""
    ours, flags = [], []
    remaining = iter(arguments)
    for argument in remaining:
        # Each of Streamlit's flags has a dot in its name, and takes one value.
        name, equals, value = argument.partition("=")
        if name.startswith("--") and "." in name:
            flags.append(f"{name}={value if equals else next(remaining, '')}")
        else:
            ours.append(argument)
    parser = argparse.ArgumentParser(
        prog="lexiscope",
        description="Open Lexiscope in the browser.",
        epilog="Streamlit's flags, such as --server.port 9000, and STREAMLIT_* variables work too.",
    )
    task = parser.add_mutually_exclusive_group()
    task.add_argument(
        "paths", nargs="*", default=[], metavar="FILE", help="a file, zip or folder of texts"
    )
    task.add_argument("--list", action="store_true", help="list the copies kept of opened files")
    task.add_argument(
        "--delete",
        metavar="NAME",
        help="delete every version of the copy with this name or id, or of all with 'all'",
    )
    parser.add_argument("--version", action="version", version=f"Lexiscope {version('lexiscope')}")
    return parser.parse_args(ours), flags


def load(paths: Sequence[str]) -> str:
    """Reads and saves the files, says what was left out, and returns the reference."""
    corpus = read(paths)
    print(f"Read {len(corpus):,} document{'s' * (len(corpus) != 1)}.")
    for place, reason in corpus.left_out[:MOST_LISTED]:
        print(f"Left out {place}: {reason}")
    if (more := len(corpus.left_out) - MOST_LISTED) > 0:
        print(f"Left out {more:,} more, which the Texts page lists.")
    label = Path(paths[0]).resolve().name + f" and {len(paths) - 1:,} more" * (len(paths) > 1)
    reference, key = save_corpus_once(corpus, label, paths)
    if key:
        print("A copy is kept. See copies with lexiscope --list, and remove one with --delete.")
    sys.stdout.flush()
    return reference


def line(copy: Upload) -> str:
    versions = f"{len(copy.versions):,} version{'s' * (len(copy.versions) != 1)}"
    return f"{copy.reference}  {copy.saved.astimezone():%Y-%m-%d %H:%M}  {versions}  {copy.label}"


def main() -> None:
    options, flags = parse(sys.argv[1:])
    try:
        if options.list:
            print("\n".join(map(line, copies())) or "No copies are kept.")
            return
        if options.delete is not None:
            deleted = [f"Deleted {line(copy)}" for copy in delete_copies(options.delete)]
            print("\n".join(deleted) or "No copies are kept.")
            return
        if options.paths:
            os.environ[variable("first_corpus")] = load(options.paths)
    except InputError as error:
        sys.exit(str(error))

    from streamlit.web import cli

    cli.main(["run", str(APP), *flags], prog_name="streamlit")
