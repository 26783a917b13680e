"""Fails if a module imports from a layer above its own, or if files import in a circle.

The layers are the groups of `mod` lines in src/lib.rs. A re-exported name counts as an import of
the file that defines it.
"""

import re
import sys
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

Module = tuple[str, ...]

USE = re.compile(r"^(pub\S* )?use ([^;]+);", re.MULTILINE)
INLINE_PATH = re.compile(r"(?<![\w:])(?:super|crate)(?:::\w+)+")


def module_of(file: Path) -> Module:
    parts = file.relative_to("src").with_suffix("").parts
    return parts[:-1] if parts[-1] in ("mod", "lib") else parts


def code_of(file: Path) -> str:
    """Without its tests, its comments and the paths in `pub(in ...)`."""
    code = file.read_text().split("#[cfg(test)]\nmod tests {")[0]
    return re.sub(r"//.*|\(in [^)]*\)", "", code)


def paths_in(tree: str) -> list[list[str]]:
    """`a::{b, c::d}` gives a::b and a::c::d."""
    tree = re.sub(r"\s+as\s+\w+|\s", "", tree)
    while group := re.search(r"([\w:]*)\{([^{}]*)\}", tree):
        members = ",".join(group[1] + name for name in group[2].split(",") if name)
        tree = tree.replace(group[0], members, 1)
    return [path.removesuffix("::self").split("::") for path in tree.split(",")]


CODE = {module_of(f): code_of(f) for f in Path("src").rglob("*.rs") if f.stem != "tests"}
USES = {
    module: [(bool(is_pub), path) for is_pub, tree in USE.findall(code) for path in paths_in(tree)]
    for module, code in CODE.items()
}


def definer(module: Module, path: list[str]) -> Module | None:
    """The module that defines what `path` names inside `module`. None for another crate's."""
    if path[0] not in ("crate", "super") and (*module, path[0]) not in CODE:
        return None
    for name in path:
        if name in ("crate", "super"):
            module = module[:-1] if name == "super" else ()
        elif (*module, name) in CODE:
            module = (*module, name)
        else:
            source = next((used for _, used in USES[module] if used[-1] == name), None)
            return definer(module, source) if source else module
    return module


def imports_of(module: Module) -> set[Module]:
    inline = [path.split("::") for path in INLINE_PATH.findall(USE.sub("", CODE[module]))]
    paths = [path for is_pub, path in USES[module] if not is_pub] + inline
    return {found for path in paths if (found := definer(module, path)) and found != module}


def main() -> int:
    groups = [re.findall(r"mod (\w+);", group) for group in CODE[()].split("\n\n")]
    layer = {name: depth for depth, group in enumerate(groups) for name in group}
    graph = {module: imports_of(module) for module in CODE if module}
    faults = [
        f"{'::'.join(module)} imports {'::'.join(used)}, which is in a layer above it"
        for module, imports in graph.items()
        for used in imports
        if module[0] in layer and layer[used[0]] < layer[module[0]]
    ]
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        faults.append("a circle: " + " <- ".join("::".join(module) for module in error.args[1]))
    print(*faults, sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
