import ast
import re
from graphlib import TopologicalSorter

from conftest import ROOT

# Each may import only those before it. docs/architecture.md has the same list.
LAYERS = [
    "errors",
    "checks",
    "streams",
    "alphabet",
    "cultures",
    "model",
    "lexicon",
    "options",
    "readers",
    "data_utils",
]
LAYERS += [
    "scoring",
    "generating",
    "serialising",
    "sampler",
    "replacing",
    "training",
    "__init__",
    "web",
    "cli",
    "faker_provider",
    "__main__",
]


def imports_by_module():
    """Imports inside functions count too."""
    found = {}
    for path in (ROOT / "namignizer").rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
        names = {a.name for node in nodes if isinstance(node, ast.Import) for a in node.names}
        for node in nodes:
            if isinstance(node, ast.ImportFrom):
                for alias in node.names:
                    inner = f"{node.module}.{alias.name}"
                    is_module = (ROOT / (inner.replace(".", "/") + ".py")).exists()
                    names.add(inner if is_module else node.module)
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts)
        found[module.removesuffix(".__init__")] = names
    return found


def layer_of(module):
    return LAYERS.index([*module.split("."), "__init__"][1])


def test_imports_go_one_way():
    graph = {
        module: {name for name in names if name.split(".")[0] == "namignizer"}
        for module, names in imports_by_module().items()
    }
    for module, names in graph.items():
        assert not [name for name in names if layer_of(name) > layer_of(module)], module
    TopologicalSorter(graph).prepare()  # raises on a cycle within a layer


def test_only_the_lexicon_reads_a_models_records():
    for path in (ROOT / "namignizer").rglob("*.py"):
        if path.parent.name != "lexicon" and path.name != "model_file.py":
            assert not re.search(
                r"(?<!data)(?<!namignizer.model)\.records\b", path.read_text("utf-8")
            ), path


def test_nothing_private_is_imported_from_keras_or_tensorflow():
    names = set().union(*imports_by_module().values())
    assert not [name for name in names if name.startswith(("keras.", "tensorflow."))]


def test_one_file_imports_tensorflow():
    importers = [
        module
        for module, names in imports_by_module().items()
        if {name.split(".")[0] for name in names} & {"tensorflow", "keras"}
    ]
    assert importers == ["namignizer.training.tf.backend"]
