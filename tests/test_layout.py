"""The rules that docs/architecture.md states."""

import ast
from importlib.util import resolve_name

import pytest

from tests.support.paths import ROOT

LAYERS = [
    "runtime", "models", "corpus", "reading", "text", "terms", "words embeddings language_models",
    "search topics groups", "classification", "storage",
]  # fmt: skip
LAYER_OF = {folder: at for at, layer in enumerate(LAYERS) for folder in layer.split()}


def imports(path):
    package = ".".join(["lexiscope", *path.relative_to(ROOT).parent.parts])
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("folder", sorted(p.parent.name for p in ROOT.glob("core/*/__init__.py")))
def test_a_folder_of_core_imports_only_from_those_above_it(folder):
    names = {name for path in (ROOT / "core" / folder).glob("*.py") for name in imports(path)}
    assert not {name.split(".")[0] for name in names} & {"streamlit", "plotly"}
    used = {name.split(".")[2] for name in names if name.startswith("lexiscope.")} - {folder}
    assert [other for other in used if LAYER_OF[other] >= LAYER_OF[folder]] == []


def test_pages_use_only_streamlits_public_names():
    names = {name for path in (ROOT / "pages").rglob("*.py") for name in imports(path)}
    inner = {name for name in names if name.startswith(("streamlit.", "runpy"))}
    assert inner <= {"streamlit.delta_generator.DeltaGenerator"}
