"""The `lexiscope` command: starts the app, on the given files if there are any."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from . import ROOT, InputError, read
from .core.runtime.settings import variable
from .core.storage.repeats import save_corpus_once

APP = ROOT / "app.py"
MOST_LISTED = 20


def parse(arguments: Sequence[str]) -> tuple[list[str], list[str]]:
    """The paths, and the flags that belong to Streamlit."""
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
    parser.add_argument("paths", nargs="*", metavar="FILE", help="a file, zip or folder of texts")
    parser.add_argument("--version", action="version", version=f"Lexiscope {version('lexiscope')}")
    return parser.parse_args(ours).paths, flags


def load(paths: Sequence[str]) -> str:
    """Reads and saves the files, says what was left out, and returns the reference."""
    corpus = read(paths)
    print(f"Read {len(corpus):,} document{'s' * (len(corpus) != 1)}.")
    for place, reason in corpus.left_out[:MOST_LISTED]:
        print(f"Left out {place}: {reason}")
    if (more := len(corpus.left_out) - MOST_LISTED) > 0:
        print(f"Left out {more:,} more, which the Texts page lists.")
    sys.stdout.flush()
    label = Path(paths[0]).resolve().name + f" and {len(paths) - 1:,} more" * (len(paths) > 1)
    return save_corpus_once(corpus, label)


def main() -> None:
    paths, flags = parse(sys.argv[1:])
    try:
        if paths:
            os.environ[variable("first_corpus")] = load(paths)
    except InputError as error:
        sys.exit(str(error))

    from streamlit.web import cli

    cli.main(["run", str(APP), *flags], prog_name="streamlit")
