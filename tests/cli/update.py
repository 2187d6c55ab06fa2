"""Updates scenarios that have random expectations and random layouts, for update.sh, beside whose graph.json it runs.

usage: update.py PATH_TO_animgraph
"""

import itertools
import json
import random
import re
import subprocess
import sys
from pathlib import Path

COMMENT = re.compile(r"/\*\d+,'\]\*/|//\d+,'}")
CLIPS = ["idle", "walk", "it's up"]
EVENTS = ["enter move", "leave move", "clip footstep", "enter l'air", "finish l'air"]
chance = random.Random(1)
numbers = itertools.count()


def random_step():
    def some(names):
        return chance.sample(names, chance.randint(0, len(names)))

    keys = {"node": "move", "events": chance.choices(EVENTS, k=chance.randint(0, 6)), "includes": some(EVENTS),
            "excludes": some(EVENTS), "tags": some(["free", "ground"]), "checksum": [1, 2],
            "weights": {clip: chance.choice([0, 0.5, 1]) for clip in some(CLIPS)},
            "times": {clip: 0.5 for clip in some(CLIPS)}, "tolerance": chance.choice([0, 0.001, 0.6])}
    return {"set": {"speed": chance.choice([0, 0.5, 1]), "jump": chance.random() < 0.2}, "dt": chance.choice([0.5, 3]),
            "expect": {key: keys[key] for key in some(list(keys))}}


def lay_out(value, gaps, is_strict):
    def gap():
        return chance.choice(gaps).replace("#", str(next(numbers)))

    if not isinstance(value, (dict, list)):
        return json.dumps(value)
    items = []
    for item in value:
        if isinstance(value, dict):
            key = item if item.isalpha() and not is_strict else json.dumps(item)
            items.append(f"{key}{gap()}:{gap()}{lay_out(value[item], gaps, is_strict)}")
        else:
            items.append(lay_out(item, gaps, is_strict))
    text = ",".join(gap() + item + gap() * chance.randint(0, 1) for item in items)
    text += "," * (bool(items) and not is_strict and chance.random() < 0.5) + gap()
    return f"{{{text}}}" if isinstance(value, dict) else f"[{text}]"


def update():
    result = subprocess.run([sys.argv[1], "test", "--update", "random"], capture_output=True, text=True, check=False)
    assert result.returncode == 0, [line for line in result.stdout.splitlines() if "error" in line][:5]
    return {file: file.read_bytes().decode() for file in Path("random").iterdir()}


Path("random").mkdir()
old = {}
for index in range(300):
    strict = index % 3 == 0
    kinds = ["", " ", "\n  ", "\r\n\t"] + ([] if strict else ["/*#,']*/", " //#,'}\n"])
    scenario = {"graph": "../graph.json", "steps": [random_step() for _ in range(4)]}
    path = Path(f"random/{index}{'.strict' if strict else ''}.json")
    old[path] = lay_out(scenario, chance.sample(kinds, chance.randint(1, 3)), strict)
    path.write_bytes(old[path].encode())

new = update()
assert sum(new[path] != text for path, text in old.items()) > 250
assert update() == new
for path, text in old.items():
    assert COMMENT.findall(new[path]) == COMMENT.findall(text), path
    if ".strict" in path.name:
        for before, after in zip(json.loads(text)["steps"], json.loads(new[path])["steps"]):
            assert list(before["expect"]) == list(after["expect"]), path
            assert {**before, "expect": None} == {**after, "expect": None}, path
