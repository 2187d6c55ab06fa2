"""Puts the schemas to a real validator, for schema.sh. Each function is a check that raises if it fails.

usage: schemas.py PATH_TO_animgraph FOLDER FUNCTION
"""

import copy
import json
import random
import re
import subprocess
import sys
from pathlib import Path

import json5
from jsonschema import Draft7Validator

PROGRAM, WORK = sys.argv[1], Path(sys.argv[2])


def animgraph(*arguments):
    return subprocess.run([PROGRAM, *arguments], capture_output=True, encoding="utf-8", check=False)


def read(text):
    try:
        return json.loads(text)
    except ValueError:
        return json5.loads(text)


EITHER, GRAPH, SCENARIO = (Draft7Validator(json.loads(animgraph("schema", *kind).stdout))
                           for kind in ([], ["graph"], ["scenario"]))
DEFINITIONS = EITHER.schema["definitions"]
SAMPLE = read(Path(__file__).with_name("every_key.json").read_text(encoding="utf-8"))


def places(value, path=()):
    """Each value within, with its path. What is in `meta` is the user's own."""
    yield path, value
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        if key != "meta":
            yield from places(value[key], (*path, key))


def changed(path, value):
    whole = holder = copy.deepcopy(SAMPLE)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    return whole


def saved(name, value):
    (WORK / name).parent.mkdir(exist_ok=True)
    (WORK / name).write_text(json.dumps(value), encoding="utf-8")
    return WORK / name


def objects_of(value, form, path=()):
    """Each object within that follows a table, as its path and the table's name."""
    for one in form.get("anyOf", [form]):
        if not EITHER.evolve(schema=one).is_valid(value):
            continue
        if "$ref" in one:
            yield path, one["$ref"].split("/")[-1]
            one = DEFINITIONS[one["$ref"].split("/")[-1]]
        if isinstance(value, list) and "items" in one:
            for index, item in enumerate(value):
                yield from objects_of(item, one["items"], (*path, index))
        if isinstance(value, dict) and "additionalProperties" in one:
            for key, member in value.items():
                yield from objects_of(member, one.get("properties", {}).get(key) or one["additionalProperties"], (*path, key))
        return


def are_complete():
    """A list or an object whose key does not say what it holds would let anything through."""
    for validator in (EITHER, GRAPH, SCENARIO):
        Draft7Validator.check_schema(validator.schema)
    for path, form in places(DEFINITIONS):
        if isinstance(form, dict) and form.get("type") in ("array", "object"):
            assert {"array": "items", "object": "additionalProperties"}[form["type"]] in form, f"{path} has no shape"
    for table in DEFINITIONS.values():
        for key, form in table["properties"].items():
            assert len(form["description"]) > 8, key
            assert "default" not in form or EITHER.evolve(schema=form).is_valid(form["default"]), key
    needs_a_model = {"expected-root-motion"}
    missing = set(DEFINITIONS) - needs_a_model - {name for _, name in objects_of(SAMPLE, EITHER.schema)}
    assert not missing, f"every_key.json needs {missing}"


def accept_what_is_valid():
    files = [it for it in Path("tests/conformance").glob("*/*.json") if it.parent.name != "invalid"]
    files += [*Path("graphs").glob("*.json"), *Path("docs").rglob("*.json")]
    texts = {file: file.read_text(encoding="utf-8") for file in files}
    for page in [Path("README.md"), *Path("docs").glob("*.md")]:
        for block in re.finditer(r"^```json5\n((?://.*\n)*\{\n(?s:.*?))^```", page.read_text(encoding="utf-8"), re.M):
            texts[f"{page}:{block.start()}"] = block[1]
    assert len(texts) > len(files) > 100
    for name, text in texts.items():
        value = read(text)
        own, other = (SCENARIO, GRAPH) if "steps" in value else (GRAPH, SCENARIO)
        assert own.is_valid(value) and EITHER.is_valid(value) and not other.is_valid(value), name


def reject_misspelt_keys():
    """In every object, a key that is too long by a letter. Where keys are names, its value is the mistake."""
    for path, value in places(SAMPLE):
        if isinstance(value, dict):
            wrong = changed((*path, next(iter(value), "key") + "z"), 1 if path[-1:] == ("joints",) else "text")
            assert not SCENARIO.is_valid(wrong), path
            assert path[:1] != ("graph",) or not GRAPH.is_valid(wrong["graph"]), path
            assert len(path) > 2 or not EITHER.is_valid(wrong), path


def agree_with_the_loader():
    """Whatever the schema rejects, the loader does too. Few wrong types, such as 0.5 for an int, get past it."""
    values = [None, True, -1, 0, 0.5, 1, 2, "text", [], [1], [1, 2], [0.5, 0], ["text"], {}, {"length": 1}]
    trials = [(path, value) for path, _ in places(SAMPLE) if path for value in values]
    files = {str(saved(f"trials/{i}.json", changed(*it))): it for i, it in enumerate(random.Random(1).sample(trials, 400))}
    codes = {file: set() for file in files}
    for it in json.loads(animgraph("validate", "--json", *files).stdout)["diagnostics"]:
        if it["severity"] == "error":
            codes[it["file"]].add(it["code"])
    accepted = {file for file, trial in files.items() if SCENARIO.is_valid(changed(*trial))}
    loaded = {file for file in files if not codes[file]}
    mistyped = {file for file in files if "wrong-type" in codes[file]}
    assert len(loaded) > 20 and loaded <= accepted, [files[it] for it in loaded - accepted]
    assert len(mistyped & accepted) < len(mistyped) / 10, [files[it] for it in mistyped & accepted]


def defaults_change_nothing():
    def play(value):
        file = saved("played.json", value)
        return animgraph("test", file).returncode, animgraph("run", "--json", file).stdout

    expected, values = play(SAMPLE), dict(places(SAMPLE))
    assert expected[0] == 0, animgraph("test", WORK / "played.json").stdout
    objects = list(objects_of(SAMPLE, EITHER.schema))
    for name, table in DEFINITIONS.items():
        for key, form in table["properties"].items():
            if "default" not in form:
                continue
            trials = (play(changed((*path, key), form["default"])) for path, kind in objects
                      if kind == name and key not in values[path])
            loaded = [it for it in trials if it[1]]  # a key may be for some objects only, as `damping` is
            assert loaded and all(it == expected for it in loaded), f"{key} of {name}"


globals()[sys.argv[3]]()
