"""amalgamate.py ROOT FOLDER: writes the library in ROOT as the two files animgraph.c and animgraph.h.

animgraph.c has each private header once, and then each source file. A source file's macros are undefined at its end.
Where files that never meet in a normal build declare the same name, it gets its file's name as a suffix.
"""
import re
import sys
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from c_names import Declared, find_declared, find_pasting_macros, rename

# These, and the headers that include them, differ between instruction sets. So each source file gets its own copy.
REPEATED_HEADERS = {"base/wide.h", "base/intrinsics.h"}

OWN_INCLUDE = re.compile(r'^#include (?:"(.+)"|<(animgraph/.+)>).*\n', re.MULTILINE)
INCLUDE_GUARD = re.compile(r"^#ifndef (\w+_H)\n#define \1\n(.*)^#endif[^\n]*\n\Z", re.MULTILINE | re.DOTALL)
FOR_CPLUSPLUS = re.compile(r'^#ifdef __cplusplus\n(extern "C" \{|\})\n#endif\n', re.MULTILINE)
NOTICE = "/* animgraph, as two files. They are generated from its source, so make any change there. */\n\n"


@dataclass(eq=False)
class Part:
    """A header or a source file, as it goes into the result."""

    name: str  # as in an #include
    text: str
    headers: list[str]  # all that it includes, directly or not, each after those that it needs

    @cached_property
    def declared(self) -> Declared:
        return find_declared(FOR_CPLUSPLUS.sub("", self.text))

    @property
    def is_header(self) -> bool:
        return self.name.endswith(".h")

    @property
    def is_public(self) -> bool:
        return self.name.startswith("animgraph/")


def read_texts(root: Path) -> dict[str, str]:
    """Returns each file without its include guard, by the name that an #include gives it."""
    paths = {f"{path.parent.name}/{path.name}": path for path in root.glob("include/animgraph/*.h")}
    paths |= {f"{path.parent.name}/{path.name}": path for path in root.glob("src/*/*.[ch]")}
    return {name: INCLUDE_GUARD.sub(r"\2", paths[name].read_text(encoding="utf-8-sig")) for name in sorted(paths)}


def list_headers(texts: dict[str, str], name: str, listed: list[str]) -> list[str]:
    for include in OWN_INCLUDE.finditer(texts[name]):
        header = include[1] or include[2]
        if header not in texts:
            sys.exit(f"{name} includes {header}, but must name a header by its path from src")
        if header not in listed:
            list_headers(texts, header, listed)
            listed.append(header)
    return listed


def expand_includes(texts: dict[str, str], name: str, to_copy: set[str]) -> str:
    """Puts each header of `to_copy` in place of its first #include, and drops the other includes of our own."""

    def replacement(include: re.Match[str]) -> str:
        header = include[1] or include[2]
        if header not in to_copy:
            return ""
        to_copy.remove(header)
        return f"\n/* ---- {header} ---- */\n{expand_includes(texts, header, to_copy)}\n/* ---- back in {name} ---- */\n"

    return OWN_INCLUDE.sub(replacement, texts[name])


def make_parts(texts: dict[str, str]) -> list[Part]:
    """Returns the parts in the order of the result."""
    headers = {name: list_headers(texts, name, []) for name in texts}
    repeated = {name for name in texts if name.endswith(".h") and REPEATED_HEADERS & {name, *headers[name]}}
    # windows.h defines many short macros, so the file that includes it comes last.
    sources = sorted((name for name in texts if name.endswith(".c")), key=lambda name: "<windows.h>" in texts[name])
    public = [name for name in texts if name.startswith("animgraph/")]
    used = [header for name in public for header in (*headers[name], name)]
    used += [header for name in sources for header in headers[name] if header not in repeated]
    return [Part(name, expand_includes(texts, name, set(repeated)), headers[name]) for name in dict.fromkeys(used + sources)]


def find_owners(parts: list[Part]) -> dict[str, list[Part]]:
    """Returns the parts that declare each name. A source file's macro can only clash with a header's name."""
    owners = defaultdict(list)
    of_headers: set[str] = set()
    for part in parts:
        names = part.declared.private | part.declared.linked
        names |= part.declared.macros if part.is_header else part.declared.macros & of_headers
        if part.is_header:
            of_headers |= names
        for name in names:
            owners[name].append(part)
    return owners


def group_by_meaning(owners: list[Part], parts: list[Part]) -> list[tuple[list[Part], set[Part]]]:
    """Returns each meaning of a name as its owners and its users. Owners that one file sees together mean the same."""
    groups: list[tuple[list[Part], set[Part]]] = []
    for owner in owners:
        members, users = [owner], {part for part in parts if part is owner or owner.name in part.headers}
        for group in [group for group in groups if group[1] & users]:
            groups.remove(group)
            members, users = group[0] + members, group[1] | users
        groups.append((members, users))
    return groups


def choose_new_names(parts: list[Part]) -> dict[Part, dict[str, str]]:
    """What is public or linked keeps its name. If nothing is, the first header's does."""
    new_names: dict[Part, dict[str, str]] = defaultdict(dict)
    for name, owners in find_owners(parts).items():
        groups = group_by_meaning(owners, parts) if len(owners) > 1 else []
        keepers = [owner for owner in owners if owner.is_public or name in owner.declared.linked]
        keepers = keepers or [owner for owner in owners if owner.is_header][:1]
        for members, users in groups if len(groups) > 1 else []:
            if not set(members) & set(keepers):
                suffix = re.sub(r"\W", "_", members[0].name.removesuffix(".c"))
                for user in users:
                    new_names[user][name] = f"{name}__{suffix.upper() if name.isupper() else suffix}"
    return new_names


def take_system_includes(part: Part) -> set[str]:
    """Removes and returns those outside any #if. At the top, no instruction set of a kernel applies to them."""
    taken, kept, depth = set(), [], 0
    for line in part.text.splitlines(keepends=True):
        depth += line.startswith("#if") - line.startswith("#endif")
        if depth == 0 and line.startswith("#include <"):
            taken.add(line[: line.index(">") + 1] + "\n")
        else:
            kept.append(line)
    part.text = "".join(kept)
    return taken


def join(parts: list[Part]) -> str:
    text = "".join(sorted(set().union(*map(take_system_includes, parts))))
    for part in parts:
        text += f"\n/* {f' {part.name} ':=^114} */\n\n{part.text}\n"
        if not part.is_header:
            text += "".join(f"#undef {macro}\n" for macro in sorted(part.declared.macros) if macro[0] != "_")
    return re.sub(r"\n{3,}", "\n\n", text)


def amalgamate(root: Path) -> dict[str, str]:
    parts = make_parts(read_texts(root))
    pasting_macros = set().union(*(find_pasting_macros(part.text) for part in parts))
    for part, new_names in choose_new_names(parts).items():
        part.text = rename(part.text, new_names, pasting_macros)
        part.declared.macros = {new_names.get(macro, macro) for macro in part.declared.macros}
    prologue = Path(__file__).with_name("prologue.h").read_text(encoding="utf-8")
    public = join([part for part in parts if part.is_public])
    private = join([part for part in parts if not part.is_public])
    return {
        "animgraph.h": f"{NOTICE}#ifndef ANIMGRAPH_H\n#define ANIMGRAPH_H\n\n{public}#endif\n",
        "animgraph.c": f'{NOTICE}{prologue}\n#include "animgraph.h"\n\n{private}',
    }


def main() -> None:
    root, folder = map(Path, sys.argv[1:])
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in amalgamate(root).items():
        (folder / name).write_bytes(text.encode())


if __name__ == "__main__":
    main()
