"""Makes random edits of one line, and requires each scenario from `diff -o` to pass on the old graph and fail on the new.

usage: diff_scenarios.py PATH_TO_animgraph COUNT GRAPH...

It writes beside the graphs, and prints how many edits got each verdict.
"""

import collections
import json
import os
import random
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

PROGRAM, COUNT, GRAPHS = sys.argv[1], int(sys.argv[2]), [Path(it) for it in sys.argv[3:]]
dice = random.Random(int(os.environ.get("ANIMGRAPH_SEED", "1")))

WORDS = {" < ": " <= ", " <= ": " < ", " > ": " >= ", " && ": " || ", " || ": " && ", "!": "", "true": "false",
         "false": "true", "duration:": "curve: 'smooth', duration:", "motion:": "speed: 0.5, motion:"}


def edits_of(line: str, next_line: str) -> Iterator[tuple[str, str]]:
    """What the two lines could become."""
    yield "", next_line
    yield next_line, line
    for number in re.finditer(r"(?<=[ \[])-?\d+(\.\d+)?(?=[,\]' ])", line):
        for other in float(number[0]) * 2, float(number[0]) + 1, float(number[0]) + 0.001:
            yield f"{line[:number.start()]}{other:g}{line[number.end():]}", next_line
    for word, other in WORDS.items():
        if word in line:
            yield line.replace(word, other, 1), next_line
    for name in re.finditer(r"'[\w-]+'", line):
        yield f"{line[:name.end() - 1]}2{line[name.end() - 1:]}", next_line


def animgraph(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run([PROGRAM, *arguments], capture_output=True, text=True, check=False)


def check_edit(old: Path, text: str) -> str | None:
    """The verdict, or None if the edited graph has errors."""
    new, scenario = old.with_name("edited.tmp"), old.with_name("scenario.tmp")
    new.write_text(text, encoding="utf-8")
    scenario.unlink(missing_ok=True)
    verdict = json.loads(animgraph("diff", old, new, "--json", "-o", scenario).stdout).get("verdict")
    if not scenario.exists():
        return "different, with no scenario" if verdict == "different" else verdict
    steps = json.loads(scenario.read_text(encoding="utf-8"))
    assert steps["graph"] == old.name, steps
    assert animgraph("test", scenario).returncode == 0, f"it fails on the old graph: {steps}"
    scenario.write_text(json.dumps(steps | {"graph": new.name}), encoding="utf-8")
    assert animgraph("test", scenario).returncode == 1, f"it passes on the new graph: {steps}"
    return verdict


def main() -> None:
    edits = []
    for graph in GRAPHS:
        lines = graph.read_text(encoding="utf-8").splitlines(keepends=True)
        edits += [(graph, lines, at, pair) for at in range(len(lines) - 1) for pair in edits_of(*lines[at:at + 2])]
    dice.shuffle(edits)
    verdicts: collections.Counter[str] = collections.Counter()
    while edits and verdicts.total() < COUNT:
        graph, lines, at, pair = edits.pop()
        print(f"{graph.name}:{at + 1}: {pair[0].strip()}", file=sys.stderr)
        if verdict := check_edit(graph, "".join([*lines[:at], *pair, *lines[at + 2:]])):
            verdicts[verdict] += 1
    print(dict(verdicts))
    assert verdicts["different"] >= verdicts.total() / 4, "too few edits changed how the graph plays"


main()
