"""Edits and rewrites graphs at random, for diff_edits.sh. Each function is a check that raises if it fails.

usage: diff_edits.py PATH_TO_animgraph FOLDER FUNCTION COUNT
"""

import copy
import json
import os
import random
import re
import subprocess
import sys
from pathlib import Path

import json5

PROGRAM, WORK, COUNT = sys.argv[1], Path(sys.argv[2]), int(sys.argv[4])
dice = random.Random(int(os.environ.get("ANIMGRAPH_SEED", "1")))

GRAPHS = [json5.loads(path.read_text(encoding="utf-8")) for path in sorted(WORK.glob("*.json"))
          if not path.name.endswith(".test.json")]
GRAPHS = [graph.get("graph", graph) for graph in GRAPHS]

# What docs/format.md says, by the key that holds the object. These are on purpose not read from the schema.
DEFAULTS = {
    "transitions": {"everyLoop": False, "duration": 0, "relativeDuration": False, "curve": "linear", "sync": False,
                    "inertial": False, "interruptible": True, "self": False},
    "nodes": {"speed": 1, "priority": 0, "slot": False, "events": "heaviest", "tags": []},
    "layers": {"weight": 1, "additive": False, "space": "local", "exclude": []},
    "events": {"value": 0},
}


def walk(value, path=()):
    """Each value within, with its path."""
    yield path, value
    items = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else []
    for key, item in list(items):
        yield from walk(item, (*path, key))


def at(value, path):
    for key in path:
        value = value[key]
    return value


def diff(old, new_bytes):
    """The changes, or None if the new graph has errors."""
    (WORK / "old.tmp").write_text(json.dumps(old, indent=1))
    (WORK / "new.tmp").write_bytes(new_bytes)
    run = subprocess.run([PROGRAM, "diff", "--json", "--budget", "1", WORK / "old.tmp", WORK / "new.tmp"],
                         capture_output=True, encoding="utf-8", check=False)
    assert run.returncode in (0, 1, 2) and not run.stderr, run.stderr
    report = json.loads(run.stdout)
    return [it for it in report["diagnostics"] if it["severity"] == "note"] if "verdict" in report else None


def plain(graph):
    return json.dumps(graph, indent=1).encode()


# ---- Edits. Each changes the graph, and returns a description; or None if it cannot be made there ----

def change_value(graph, path):
    holder, old = at(graph, path[:-1]), at(graph, path)
    if isinstance(old, bool):
        new = not old
    elif isinstance(old, (int, float)):
        new = dice.choice([old + 1, old * 0.5 + 0.0625, old + 1e-3])
    elif isinstance(old, str):
        others = [value for where, value in walk(graph) if isinstance(value, str) and where[-1] == path[-1]]
        new = dice.choice([*others, old + "2", old.replace("&&", "||"), old.replace(">", ">="), f"!({old})"])
    else:
        return None
    holder[path[-1]] = new
    return f"{old!r} to {new!r}" if new != old else None


def remove_part(graph, path):
    """Removes an item or a named part. A transition from `entry` may be implied, and so stays."""
    is_named = len(path) > 1 and path[-2] in ("nodes", "clips", "variables", "variants", "sheets")
    value = at(graph, path)
    if not (is_named or isinstance(path[-1], int)) or (isinstance(value, dict) and value.get("from") == "entry"):
        return None
    del at(graph, path[:-1])[path[-1]]
    return "removed"


def swap_items(graph, path):
    items, index = at(graph, path[:-1]), path[-1]
    is_ordered = len(path) > 1 and path[-2] in ("transitions", "layers", "ik", "thresholds", "motions", "joints")
    if not is_ordered or not isinstance(index, int) or index == 0 or items[index] == items[index - 1]:
        return None
    items[index], items[index - 1] = items[index - 1], items[index]
    return "swapped"


SCHEMA = json.loads(subprocess.run([PROGRAM, "schema", "graph"], capture_output=True, check=True).stdout)
TABLES = [value["properties"] for _, value in walk(SCHEMA) if isinstance(value, dict) and "properties" in value]


def add_key(graph, path):
    """Adds a key that the schema has, so a new key of the format is tried without a change here."""
    holder = at(graph, path)
    if not isinstance(holder, dict) or not holder or "meta" in path:
        return None
    keys = [item for table in TABLES if holder.keys() <= table.keys() for item in table.items() if item[0] not in holder]
    if not keys:
        return None
    key, form = dice.choice(keys)
    is_flag = isinstance(form.get("default"), bool)
    holder[key] = not form["default"] if is_flag else dice.choice([0.375, 7, "text", [0.25, 0.75]])
    return f"{key}: {holder[key]}"


def edits_are_listed():
    listed = 0
    while listed < COUNT:
        old = dice.choice(GRAPHS)
        new = copy.deepcopy(old)
        edit, description = dice.choice([change_value, change_value, remove_part, swap_items, add_key]), None
        for path, _ in dice.sample(list(walk(old))[1:], 20):
            if description := edit(new, path):
                break
        changes = diff(old, plain(new)) if description else None
        assert changes != [], f"{path}, {description}, is not listed"
        if changes and edit in (change_value, add_key):
            assert len(changes) <= 2, f"{path}, {description}, is listed as {changes}"
        listed += bool(changes)


# ---- Other ways to write the same graph ----

def long_variable(value):
    if isinstance(value, dict):
        return value
    if value == "trigger":
        return {"type": "trigger", "lifetime": 0}
    return {"type": "bool" if isinstance(value, bool) else "float", "value": value}


def long_value(path, value):
    key, holder = path[-1], path[-2] if len(path) > 1 else None
    if holder == "variables":
        return long_variable(value)
    if holder == "clips" and not isinstance(value, dict):
        return {"duration": value}
    if isinstance(value, str) and (key == "motion" or holder in ("motions", "random")):
        return {"clip": value, "speed": 1, "mirror": False}
    if key in ("from", "tags", "argument", "allow") and holder != "nodes":
        return [value] if not isinstance(value, list) else value if key == "argument" else value[::-1]
    if key == "when" and isinstance(value, str):
        return "( " + re.sub(r"(?<![\w.])(\d+)(?![\w.])", r"\1.0", value).replace(" ", dice.choice(["", "  "])) + ")"
    if key in ("after", "margin", "spacing") and not isinstance(value, list):
        return [value, value]
    if key == "mask" and isinstance(value, list):
        return dict.fromkeys(value, 1)
    if key == "frames" and isinstance(value, dict) and isinstance(value["length"], int) and "sheet" not in value:
        return [value.get("start", 0) + i * value.get("step", 1) for i in range(value["length"])]
    return value


def add_defaults(path, value):
    if len(path) < 2 or not isinstance(value, dict) or (path[-2] == "nodes" and "nodes" in value):
        return
    for key, default in DEFAULTS.get(path[-2], {}).items():
        if dice.random() < 0.3:
            value.setdefault(key, default)
    if path[-2] == "transitions" and "duration" in value:
        value.setdefault("cancels", "when" in value)


def is_hop(scope, transition):
    sources = transition["from"] if isinstance(transition["from"], list) else [transition["from"]]
    return any(isinstance(it, str) and (it.endswith("entry") or "nodes" in scope["nodes"].get(it, {})) for it in sources)


def write_out_transitions(scope):
    """Lists what `next` and the order of the nodes imply, and then shuffles the nodes."""
    transitions = scope.setdefault("transitions", [])
    if not any(it["from"] in ("entry", ["entry"]) for it in transitions):
        transitions.append({"from": "entry", "to": next(iter(scope["nodes"]))})
    for name, node in scope["nodes"].items():
        if "next" in node:
            transitions.append({"from": name, "to": node.pop("next"), "exitTime": 1})
    scope["nodes"] = dict(dice.sample(list(scope["nodes"].items()), len(scope["nodes"])))


def respell(value, key=None):
    """JSON5 with comments, and with its keys in another order."""
    gap = dice.choice(["", " ", "\n", "\t", " /* note */ ", " // note\n"])
    if isinstance(value, dict):
        items = list(value.items()) if key == "nodes" else dice.sample(list(value.items()), len(value))
        spelt = (f"{name if name.isalpha() else json.dumps(name)}:{respell(item, name)}," for name, item in items)
        return "{" + gap.join(spelt) + "}"
    if isinstance(value, list):
        return "[" + gap.join(respell(item) + "," for item in value) + "]"
    is_number = isinstance(value, (int, float)) and not isinstance(value, bool)
    return f"{value:+.15e}" if is_number and dice.random() < 0.3 else json.dumps(value)


def rewritten(graph):
    graph = copy.deepcopy(graph)
    for path, value in reversed(list(walk(graph))):
        if "meta" in path or dice.random() < 0.5:
            continue
        if isinstance(value, dict) and "nodes" in value:
            write_out_transitions(value)
        if not (path[-2:-1] == ("transitions",) and is_hop(at(graph, path[:-2]), value)):
            add_defaults(path, value)
        if path:
            at(graph, path[:-1])[path[-1]] = long_value(path, at(graph, path))
    text = respell(graph).replace("\n", dice.choice(["\n", "\r\n"]))
    return text.encode(dice.choice(["utf-8", "utf-8-sig", "utf-16"]))


def rewriting_is_not_listed():
    for i in range(COUNT):
        graph = GRAPHS[i % len(GRAPHS)]
        changes = diff(graph, rewritten(graph))
        assert changes == [], changes or subprocess.run([PROGRAM, "validate", WORK / "new.tmp"], check=False)


def renames_are_recognised():
    """Replaces a word everywhere, as an editor does. It may also be the name of an event, a tag or a key."""
    recognised = 0
    while recognised < COUNT:
        graph = dice.choice(GRAPHS)
        name = dice.choice([path[-1] for path, _ in walk(graph) if path[-2:-1] in [("variables",), ("nodes",)]])
        changes = diff(graph, re.sub(rf"(?<![\w-]){re.escape(name)}(?![\w-])", "other", plain(graph).decode()).encode())
        if changes is not None:
            assert any(it["code"] == "renamed" for it in changes), (name, changes)
            assert not any(re.match("(added|removed) (node|sub-graph|variable|transition)", it["message"])
                           for it in changes), (name, changes)
            recognised += 1


globals()[sys.argv[3]]()
