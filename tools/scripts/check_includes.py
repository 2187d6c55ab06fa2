"""Checks that includes run one way, and prints each that does not. docs/building.md has the rules.

usage: check_includes.py   from the repository's root
"""

import graphlib
import os
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

# The folders of src/, lowest first. Each may include those of its own level and below.
LEVELS = [
    "base json",
    "atlas graph",
    "blend",
    "eval",
    "batch",
    "state explain check sprite",
    "search",
    "rules compare",
    "crowd",
    "model",
    "gltf pose",
    "character load",
    "art",
]
LEVEL_OF = {f"src/{name}": level for level, names in enumerate(LEVELS) for name in names.split()}
OPEN_TO_TOOLS = ("src/base/", "src/json/", "src/atlas/atlas.h", "src/load/format.h")
PUBLIC_ONLY = ("include/animgraph", "tools/examples", "tools/bench")
INCLUDE = re.compile(r'\s*#\s*include\s*["<](.+?)[">]')


def part_of(path: str) -> str:
    """The folder that the rules treat as one, such as src/eval, tools/bench or tools/cli/run."""
    folders = path.split("/")[:-1]
    return "/".join(folders[: 3 if path.startswith(("tools/cli/", "tools/web/")) else 2])


def includes_of(source: Path) -> Iterator[tuple[int, str]]:
    """The line and the path of each header of the project that a file includes."""
    folder = str(source.parent)
    for number, line in enumerate(source.read_text(encoding="utf-8").splitlines(), 1):
        if match := INCLUDE.match(line):
            paths = (os.path.normpath(Path(it, match[1])) for it in (folder, "include", "src", "tools/cli"))
            if header := next(filter(os.path.isfile, paths), None):
                yield number, header


def broken_rule(part: str, header: str) -> str | None:
    """Why a part may not include a header of another part, or None if it may."""
    if header.startswith("include/"):
        return None
    if part in PUBLIC_ONLY:
        return f"{part} sees only the public headers"
    if part.startswith("src"):
        is_allowed = LEVEL_OF.get(part_of(header), len(LEVELS)) <= LEVEL_OF.get(part, -1)
        return None if is_allowed else f"{part_of(header)} is not below {part} in LEVELS"
    if header.startswith("src/"):
        return None if header.startswith(OPEN_TO_TOOLS) else "that header is private to the library"
    return "the commands' common code includes no command" if part == "tools/cli/common" else None


def find_problems() -> Iterator[str]:
    uses: dict[str, dict[str, str]] = defaultdict(dict)  # uses[a][b] is a place where part a includes part b
    for source in sorted(path for top in ("include", "src", "tools") for path in Path(top).rglob("*.[ch]")):
        part = part_of(source.as_posix())
        for number, header in includes_of(source):
            if part_of(header) == part:
                continue
            place = f"{source}:{number}: includes {header}"
            if rule := broken_rule(part, header):
                yield f"{place}, but {rule}"
            else:
                uses[part].setdefault(part_of(header), place)
    try:
        graphlib.TopologicalSorter(uses).prepare()
    except graphlib.CycleError as error:
        circle = error.args[1]  # each part is included by the next
        for used, user in zip(circle, circle[1:]):
            yield f"{uses[user][used]}, which is part of a circle"


if __name__ == "__main__":
    sys.exit("\n".join(find_problems()) or None)
