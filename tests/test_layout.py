"""The source stays easy to search and to read in order."""

import ast
import tomllib
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["setuptools"]["packages"]
SOURCE = [path for package in PACKAGES for path in ROOT.joinpath(*package.split(".")[1:]).glob("*.py")]


def test_a_class_name_belongs_to_one_class():
    places = defaultdict(list)
    for path in [*SOURCE, *(ROOT / "training").rglob("*.py")]:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ClassDef):
                places[node.name].append(str(path.relative_to(ROOT)))
    assert len(places) > 100
    assert {name: paths for name, paths in places.items() if len(paths) > 1} == {}


def test_no_modules_of_language_import_each_other_in_a_circle():
    graph = grimp.build_graph("chronoseek", cache_dir=None)
    modules = graph.find_descendants("chronoseek.language")
    imports = {module: graph.find_modules_directly_imported_by(module) for module in modules}
    assert len(list(TopologicalSorter(imports).static_order())) > 100  # it raises CycleError, which names them
