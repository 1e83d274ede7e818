#!/usr/bin/env python3
"""Checks the rules between modules that docs/architecture.md states. Usage: layering.py ROOT MODULE_LIST"""

import graphlib
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

GROUPS = ("ground", "faculties", "world", "plugins")
# Only plug-ins may use these, so that a host can leave them out.
HEAVY_LIBRARY = re.compile(r"assimp|embree|recast|detour|(?<![a-z])(lib)?(lua|lauxlib)", re.IGNORECASE)
INCLUDE = re.compile(r'\s*#\s*include\s*(["<])([^">]+)[">]')
STANDARD_HEADER = re.compile(r"[a-z_]+|std(def|int)\.h")


@dataclass(frozen=True)
class Module:
    name: str
    group: str
    libraries: tuple[str, ...] = ()

    @property
    def uses(self) -> list[str]:
        return [library[len("troupe_"):].lstrip(":") for library in self.libraries if re.match("troupe[:_]", library)]


@dataclass(frozen=True)
class Include:
    place: str
    name: str
    file: Path | None  # Relative to the root; None if it is not the project's.


def read_modules(text: str) -> list[Module]:
    """Each line is a module's name, its group, and all that it links."""
    rows = (line.split() for line in text.splitlines() if line.strip())
    return [Module(name, group, tuple(libraries)) for name, group, *libraries in rows]


def includes_under(root: Path, folder: str) -> Iterator[Include]:
    for path in sorted(path for path in (root / folder).rglob("*") if path.suffix in (".h", ".cpp")):
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1):
            if not (match := INCLUDE.match(line)):
                continue
            bracket, name = match.groups()
            beside = (path.parent / name).resolve()
            file = Path("include", name) if name.startswith("troupe/") else None
            if bracket == '"' and beside.is_file() and beside.is_relative_to(root):
                file = beside.relative_to(root)
            yield Include(f"{path.relative_to(root)}:{number}", name, file)


def check_links(modules: list[Module]) -> Iterator[str]:
    ranks = {module.name: GROUPS.index(module.group) for module in modules if module.group in GROUPS}
    for module in modules:
        if module.name not in ranks:
            yield f"{module.name} is in the unknown group '{module.group}'"
            continue
        for used in module.uses:
            if ranks.get(used, 0) > ranks[module.name]:
                yield f"{module.name} uses {used}, which is in a higher group"
        for library in filter(HEAVY_LIBRARY.search, module.libraries):
            if module.group != "plugins":
                yield f"{module.name} links {library}, which only plug-ins may"
    try:
        graphlib.TopologicalSorter({module.name: module.uses for module in modules}).prepare()
    except graphlib.CycleError as error:
        yield f"modules form a circle: {' <- '.join(error.args[1])}"


def check_includes(root: Path, module: Module) -> Iterator[str]:
    allowed = [Path("src", module.name), *(Path("include/troupe", name) for name in [module.name, *module.uses])]
    for folder in (f"include/troupe/{module.name}", f"src/{module.name}"):
        for include in includes_under(root, folder):
            if include.file is None:
                if module.group != "plugins" and HEAVY_LIBRARY.search(include.name):
                    yield f"{include.place}: only plug-ins may include {include.name}"
            elif not any(include.file.is_relative_to(place) for place in allowed):
                yield f"{include.place}: {include.name} is not a public header of a module that {module.name} USES"


def check_public_headers(root: Path) -> Iterator[str]:
    for include in includes_under(root, "include"):
        if not (include.file.is_relative_to("include") if include.file else STANDARD_HEADER.fullmatch(include.name)):
            yield f"{include.place}: a public header includes {include.name}, which is neither standard nor public"


def find_faults(root: Path, modules: list[Module]) -> list[str]:
    root = root.resolve()
    folders = {path.name for parent in ("src", "include/troupe") for path in (root / parent).glob("*") if path.is_dir()}
    faults = [f"the folder {name} belongs to no module" for name in sorted(folders - {each.name for each in modules})]
    faults += check_links(modules)
    for module in modules:
        faults += check_includes(root, module)
    return [*faults, *check_public_headers(root)]


def main(root: str, module_list: str) -> int:
    modules = read_modules(Path(module_list).read_text(encoding="utf-8"))
    faults = find_faults(Path(root), modules)
    print(*faults, f"{len(modules)} modules, {len(faults)} faults", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
