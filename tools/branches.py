"""branches.py BUILD_FOLDER LEAST_PERCENT: the branches of src/ that a run with gcov's counters has taken."""
import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent / "src"


def read_branches(folder):
    """For each file, whether each branch was taken. A header's count once, however many files include it."""
    taken = defaultdict(dict)
    for notes in sorted(folder.rglob("*.gcno")):
        report = subprocess.run(["gcov", "--json-format", "--stdout", "--branch-probabilities", notes],
                                check=True, capture_output=True).stdout
        for file in json.loads(report)["files"]:
            path = Path(file["file"]).resolve()
            for line in file["lines"] if SOURCE in path.parents else []:
                for index, branch in enumerate(line["branches"]):
                    key = (line["line_number"], index)
                    taken[path][key] = taken[path].get(key, False) or branch["count"] > 0
    return taken


def main(folder, least):
    taken = read_branches(Path(folder))
    for path, branches in sorted(taken.items()):
        missed = sorted({line for (line, _), is_taken in branches.items() if not is_taken})
        if missed:
            print(f"{path.relative_to(SOURCE.parent)}: {sum(branches.values())} of {len(branches)}; see lines", *missed)
    outcomes = [is_taken for branches in taken.values() for is_taken in branches.values()]
    percent = 100 * sum(outcomes) / max(len(outcomes), 1)
    print(f"{sum(outcomes)} of {len(outcomes)} branches are taken: {percent:.1f}%")
    return percent < float(least)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
