"""Lists what programs, scripts and files may rely on, and compares that with promises.txt. Run it from the root.

usage: promises.py PATH_TO_animgraph [--record [--break]]

  --record  writes the list, if it only adds to the one before
  --break   writes it even so, which takes a new major version
"""

import json
import re
import subprocess
import sys
from pathlib import Path

LISTING = Path("tests/compat/promises.txt")
STORED = Path("tests/compat/stored")
INCLUDES = "".join(f"#include <animgraph/{path.name}>\n" for path in sorted(Path("include/animgraph").glob("*.h")))
# A pointer that takes the place of reserved words, or a double, may move fields on only one of these.
TARGETS = ["x86_64-linux-gnu", "i686-linux-gnu", "wasm32-wasi"]
HEADING = """# Written by promises.py: lines may be added, but none may change or go.
# Sizes, alignments and offsets are in bytes, on x86-64 / 32-bit x86 / wasm32.
"""


def output_of(*command, text=None, statuses=(0,)):
    result = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=False)
    if result.returncode not in statuses:
        sys.exit(f"{command} fails:\n{result.stderr}")
    return result.stdout


def clang(*options, code=""):
    return output_of("clang", "-std=c11", "-ffreestanding", "-Iinclude", *options, "-xc", "-", text=INCLUDES + code)


def type_of(node):
    return node["type"]["qualType"].replace("_Bool", "bool")


def struct_lines(node):
    struct = f"{node['tagUsed']} {node['name']}"
    yield f"{struct}: size {{sizeof({struct})}}, alignment {{_Alignof({struct})}}"
    for field in node["inner"]:
        if field["kind"] == "FieldDecl" and not field["name"].startswith("reserved"):
            yield f"field {node['name']}.{field['name']}: {type_of(field)} at {{offsetof({struct}, {field['name']})}}"


def declarations():
    """Lines in which an {expression} stands for its values."""
    for node in json.loads(clang("-fsyntax-only", "-Xclang", "-ast-dump=json"))["inner"]:
        kind, name = node["kind"], node.get("name", "")
        if kind == "EnumDecl":
            constants = [it["name"] for it in node["inner"] if it["kind"] == "EnumConstantDecl"]
            yield from (f"enum {name}.{constant}: {{{constant}}}" for constant in constants)
        elif kind == "RecordDecl" and name.startswith("ag_") and node.get("completeDefinition"):
            yield from struct_lines(node)
        elif kind != "RecordDecl" and name.startswith("ag_"):
            yield f"{kind[:-len('Decl')].lower()} {name}: {type_of(node)}"


def with_values(text):
    expressions = re.findall(r"{(.*?)}", text)
    code = f"const long long values[] = {{{','.join(expressions)}}};"
    columns = []
    for target in TARGETS:
        array = re.search(r"^@values.*", clang(f"--target={target}", "-S", "-emit-llvm", "-o-", code=code), re.M)[0]
        columns.append(re.findall(r"i64 (-?\d+)", array))
    values = iter(row[0] if len(set(row)) == 1 else "/".join(row) for row in zip(*columns))
    return re.sub(r"{.*?}", lambda _: next(values), text)


def macros():
    for name, value in re.findall(r"^#define (AG_\w+)(.*)", clang("-E", "-dM"), re.M):
        yield f"macro {name}" + ("" if re.match("AG_VERSION_(MINOR|PATCH)", name) else f":{value.rstrip()}")


def codes():
    for name, severity in re.findall(r'X\(\w+, "(.*?)", (\w+)\)', Path("src/base/codes.h").read_text("utf-8")):
        yield f"code {name}: {severity.lower()}"


def options(program):
    commands = re.findall(r"^  (\w+)", output_of(program, "--help").split("Commands:")[1].split("\n\n")[0], re.M)
    for command in [[]] + [[name] for name in commands]:
        text = output_of(program, *command, "--help")
        for forms, value in re.findall(r"^  (-[-\w]+(?:, -[-\w]+)?)( [A-Z])?", text, re.M):
            yield from (" ".join(["option", *command, form] + ["VALUE"] * bool(value)) for form in forms.split(", "))


def key_paths(value, path):
    if isinstance(value, list):
        for item in value:
            yield from key_paths(item, path + "[]")
    elif isinstance(value, dict):
        for key, member in value.items():
            yield from key_paths(member, f"{path}.{'NAME' if path.endswith('.variables') else key}")
    elif value is not None:
        yield f"{path}: " + {str: "text", bool: "bool"}.get(type(value), "number")


def output_keys(program):
    runs = [["run", "--explain", path] for path in STORED.glob("*.test.json")]
    runs.append(["run", "--root", "boom", STORED / "crane.test.json"])
    for run in runs + [["test", "--coverage", STORED], ["validate", "-"]]:
        text = output_of(program, *run, "--json", text="{ nodes: { a: {}, a: {} } }", statuses=(0, 1))
        for line in text.splitlines():
            yield from key_paths(json.loads(line), f"json {run[0]} ")


def format_keys(program):
    for name, definition in json.loads(output_of(program, "schema"))["definitions"].items():
        for key, form in definition.get("properties", {}).items():
            yield f"key {name}.{key}"
            for words in re.findall(r'"enum": (\[.*?\])', json.dumps(form)):
                yield from (f"word {name}.{key} {word}" for word in json.loads(words) if key != "allow")


def main(program, *flags):
    now = with_values("\n".join(dict.fromkeys(declarations()))).splitlines()
    now += sorted({*macros(), *codes(), *options(program), *output_keys(program), *format_keys(program)})
    before = [line for line in LISTING.read_text("utf-8").splitlines() if not line.startswith("#")]
    broken, added = [line for line in before if line not in now], [line for line in now if line not in before]
    print(*(f"- {line}\n" for line in broken), *(f"+ {line}\n" for line in added), sep="", end="")
    if broken and "--break" not in flags:
        return "The lines with - have changed or gone, which breaks what users have written."
    if "--record" in flags:
        LISTING.write_text(HEADING + "\n".join(now) + "\n", "utf-8")
    elif added or broken:
        return f"To guard the lines with +, run: python3 tests/compat/promises.py {program} --record"
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 1 else __doc__)
