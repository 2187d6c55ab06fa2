"""Reads drawings back, for draw.sh. Each function is a check that raises if it fails.

usage: pictures.py PATH_TO_animgraph FOLDER FUNCTION [ARGUMENT...]
"""

import json
import random
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

PROGRAM, WORK = sys.argv[1], Path(sys.argv[2])
SVG = "{http://www.w3.org/2000/svg}"


def output_of(*command, text=None):
    result = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=False)
    assert result.returncode == 0, (command, result.stderr)
    return result.stdout


def draw(*arguments):
    return output_of(PROGRAM, "draw", *arguments)


def saved(name, value):
    (WORK / name).write_text(json.dumps(value), encoding="utf-8")
    return WORK / name


def parse(svg):
    assert not re.search(r"[ M\"]-?(nan|inf)\b", svg)
    return ElementTree.fromstring(svg)


def texts(root):
    return [text.text for text in root.iter(SVG + "text")]


def outlines(path):
    """The corners of each part of a path that has only absolute M, V and H."""
    for part in path.get("d").split("M")[1:]:
        numbers = [float(number) for number in re.split("[VHz]", part)[0].split()]
        corners = list(zip(numbers[::2], numbers[1::2]))
        base = re.search(r"V([\d.]+)", part)
        yield corners + ([(corners[-1][0], float(base[1])), (corners[0][0], float(base[1]))] if base else [])


def crossings(path, x):
    """Where the path's outlines pass x."""
    for corners in outlines(path):
        for (x0, y0), (x1, y1) in zip(corners, corners[1:] + corners[:1]):
            if (x0 <= x) != (x1 <= x):
                yield y0 + (y1 - y0) * (x - x0) / (x1 - x0)


def thickness(path, x):
    passes = list(crossings(path, x))
    return max(passes) - min(passes) if passes else 0


def filled(root, colour):
    return [path for path in root.iter(SVG + "path") if path.get("fill") == colour]


def arrows(file, *options):
    """Prints each arrow as Graphviz reads it, with the sub-graphs and layers around its ends."""
    graph = json.loads(output_of("dot", "-Tdot_json", text=draw(file, *options)))
    objects = graph["objects"]
    words = [re.sub("<.*?>", "", it["label"].replace("<br/>", "; ")) for it in objects]

    def path(node):
        return "/".join([words[it["_gvid"]].split("; ")[0] for it in objects if node in it.get("nodes", [])] + [words[node]])

    arrow_ends = [(it["tail"], it["head"]) if it["dir"] != "back" else (it["head"], it["tail"]) for it in graph["edges"]]
    plain = [{it["tail"], it["head"]} for it in graph["edges"] if it["dir"] == "none"]
    for (tail, head), edge in zip(arrow_ends, graph["edges"]):
        if edge["dir"] != "none" and objects[tail]["name"].startswith("caption"):
            sources = " + ".join(path(source) for ends in plain if tail in ends for source in ends - {tail})
            print(f"{sources} -> {path(head)} [{words[tail]}]")
        elif edge["dir"] != "none":
            print(f"{path(tail)} -> {path(head)}")


def trees_of(scope, prefix=""):
    for name, node in scope["nodes"].items():
        if "nodes" in node:
            yield from trees_of(node, f"{prefix}{name}/")
        elif isinstance(node.get("motion"), dict) and "motions" in node["motion"]:
            yield prefix + name


def all_are_read(*files):
    """Graphviz renders each graph without a complaint, and each timeline and blend map is XML."""
    diagrams = "".join(draw(file, "--format", "dot") for file in files)
    rendered = subprocess.run(["dot", "-Tsvg"], input=diagrams, capture_output=True, encoding="utf-8", check=True)
    assert not rendered.stderr, rendered.stderr
    assert rendered.stdout.count("</svg>") == len(files)
    maps = 0
    for file in files:
        scenario = json.loads(Path(file).read_text(encoding="utf-8"))
        graph = scenario.get("graph", scenario)
        assert "steps" not in scenario or "layer base" in texts(parse(draw(file)))
        for layer in [graph, *graph.get("layers", [])]:
            for node in trees_of(layer):
                maps += bool(texts(parse(draw(file, "--layer", layer.get("name", "base"), "--node", node))))
    assert maps


def map_and_weights(tree, variables, inputs):
    """The map of a tree; its dots' places and colours; and what `run` gives for each input."""
    graph = {"variables": variables, "nodes": {"n": {"motion": tree}}}
    file = saved("tree.json", {"graph": graph, "steps": [{"set": dict(zip(variables, at))} for at in inputs]})
    lines = [json.loads(line) for line in output_of(PROGRAM, "run", file, "--json").splitlines()]
    root = parse(draw(file, "--node", "n"))
    dots = {dot[0].text.split()[0]: dot for dot in root.iter(SVG + "circle")}
    return root, dots, [{it["clip"]: it["weight"] for it in line["layers"][0]["samples"]} for line in lines]


def place(dots, attribute, value):
    """The motion o is at 0, and the motion i at 1."""
    start, end = (float(dots[name].get(attribute)) for name in "oi")
    return start + (end - start) * value


def curves_match_run(kind):
    tree = {"argument": "x", "motions": list("iboa"), "thresholds": [1, 4.5, 0, -2]}
    inputs = [[x] for x in (range(-2, 6) if kind == "int" else [i / 7 for i in range(-18, 36)])]
    root, dots, weights = map_and_weights(tree, {"x": {"type": kind}}, inputs)
    for (x,), expected in zip(inputs, weights):
        for name, dot in dots.items():
            (area,) = filled(root, dot.get("fill"))
            at = place(dots, "cx", x + 0.3 * (kind == "int"))
            assert abs(thickness(area, at) / 150 - expected.get(name, 0)) < 0.01, (x, name)


def plane_matches_run(algorithm, angle_scale="1"):
    thresholds = [[1, 1], [0, 0], [-1, 0.5], [0.2, -1], [1, -0.3]]
    tree = {"algorithm": algorithm, "argument": ["x", "y"], "motions": list("ioabc"), "thresholds": thresholds}
    generator = random.Random(1)
    inputs = [[generator.uniform(-1.2, 1.2), generator.uniform(-1.2, 1.2)] for _ in range(200)]
    root, dots, weights = map_and_weights({**tree, "angleScale": float(angle_scale)}, {"x": 0, "y": 0}, inputs)
    checked = 0
    for (x, y), expected in zip(inputs, weights):
        second, most = sorted([0, *expected.values()])[-2:]
        if min(abs(most - edge) for edge in (second, 0.5, 0.7, 0.9)) < 0.02:
            continue
        checked += 1
        for name, dot in dots.items():
            above = [sum(it < place(dots, "cy", y) for it in crossings(band, place(dots, "cx", x)))
                     for band in filled(root, dot.get("fill"))]
            bands = sum(most > edge for edge in (0, 0.5, 0.7, 0.9)) if expected.get(name) == most else 0
            assert sum(count % 2 for count in above) == bands, (x, y, name)
    assert checked > 100


def direct_plot_has_the_weight():
    """With b at 0.25, a at 0.5 weighs 0.5, or 2/3 if the tree normalizes."""
    for normalize, weight in ((False, 0.5), (True, 2 / 3)):
        tree = {"algorithm": "direct", "argument": ["a", "b"], "motions": ["a", "b"], "normalize": normalize}
        variables = {"a": {"type": "float", "min": 0, "max": 1}, "b": 0.25}
        root = parse(draw(saved("direct.json", {"variables": variables, "nodes": {"n": {"motion": tree}}}), "--node", "n"))
        area = next(path for path in root.iter(SVG + "path") if path.get("fill-opacity"))
        half = next(float(text.get("x")) for text in root.iter(SVG + "text") if text.text == "0.5" and "middle" in text.get("class"))
        assert abs(thickness(area, half) / 70 - weight) < 0.01


def lanes(root):
    """Each row's name, and the path that follows it."""
    shapes = list(root)
    return {name.text: path for name, path in zip(shapes, shapes[1:]) if name.tag == SVG + "text" and path.get("fill")}


def timeline_shows_the_fade():
    """One update of 4 s holds a whole fade. The damped x passes 0.9 at the update's first instant, and not later."""
    graph = {
        "variables": {"x": {"type": "float", "damping": 1}},
        "clips": {"a": 1, "b": {"duration": 4, "events": [{"time": 3, "name": "ring"}]}},
        "nodes": {"a": {"motion": "a"}, "b": {"motion": "b"}},
        "transitions": [{"from": "a", "to": "b", "when": "x > 0.9", "duration": 2}],
    }
    root = parse(draw(saved("fade.json", {"graph": graph, "steps": [{"dt": 1}, {"set": {"x": 1}, "dt": 4}]})))
    seconds = {text.text: float(text.get("x")) for text in root.iter(SVG + "text")}
    for time, weight in (("0.5 s", 0), ("1.5 s", 0.25), ("2.5 s", 0.75), ("4.5 s", 1)):
        assert abs(thickness(lanes(root)["b"], seconds[time]) / 16 - weight) < 0.03, time
        assert abs(thickness(lanes(root)["a"], seconds[time]) / 16 - (1 - weight)) < 0.03, time
    (ring,) = re.findall(r"M([\d.]+)", lanes(root)["event ring"].get("d"))
    assert abs(float(ring) - seconds["4 s"]) <= 1


def bars(root, path):
    """The seconds at which each of the path's bars starts and ends."""
    ticks = {text.text: float(text.get("x")) for text in root.iter(SVG + "text")}
    start, second = ticks["0 s"], ticks["1 s"] - ticks["0 s"]
    found = [(float(x) - start, float(width)) for x, width in re.findall(r"M([\d.]+) [\d.]+h(\d+)", path.get("d"))]
    return [(round(x / second, 1), round((x + width) / second, 1)) for x, width in found]


def timeline_shows_windows():
    """The second swing is cancelled, and the third is still open at the end. The blink is shorter than a column."""
    events = [{"time": 0.3, "end": 0.8, "name": "hit"}, {"time": 0.1, "end": 0.1001, "name": "blink"}]
    graph = {"clips": {"a": {"duration": 1, "events": events}}, "nodes": {"a": {"motion": "a"}, "b": {}}}
    steps = [{"dt": 1.5}, {"play": "b", "dt": 0.5}, {"play": "a", "dt": 0.3, "seconds": 0.7}]
    root = parse(draw(saved("windows.json", {"graph": graph, "steps": steps})))
    assert bars(root, lanes(root)["window hit"]) == [(0.3, 0.8), (1.3, 1.5), (2.3, 2.7)]
    assert bars(root, lanes(root)["window blink"]) == [(0.1, 0.1), (1.1, 1.1), (2.1, 2.1)]
    assert not {"variant", "finish"} & set(texts(root))


def timeline_shows_variants():
    graph = {"clips": {"a": 1, "b": 1}, "variants": {"heavy": {"a": "b"}}, "nodes": {"a": {"motion": "a"}}}
    steps = [{"dt": 1}, {"variant": {"name": "heavy", "fade": 1}, "dt": 2}, {"variant": None, "dt": 1}]
    root = parse(draw(saved("variants.json", {"graph": graph, "steps": steps})))
    assert {"variant", "heavy"} <= set(texts(root))
    assert bars(root, *filled(root, "#9aa4b1")) == [(1, 3)]
    middle = next(float(text.get("x")) for text in root.iter(SVG + "text") if text.text == "1.5 s")
    assert abs(thickness(lanes(root)["a: b"], middle) / 16 - 0.5) < 0.03


NAMES = {name: name for name in ['"a\'', "<b>", "&amp; &", "%s%n%%", "*\\N\\", "]]>", "#35;", "歩く", "مشي", "🏃"]}
NAMES.update({"a\nb": "a\\nb", "\x01\x1b[2J": "\\u0001\\u001b[2J", "\uffff\u202e": "\\uffff\\u202e", "": '""'})


def odd_scenario(name):
    line = {"argument": name, "motions": [name, "*/"], "thresholds": [0, 1]}
    plane = {"argument": [name, name], "motions": [name, line], "thresholds": [[0, 0], [1, 1]]}
    graph = {
        "variables": {name: 0},
        "clips": {name: {"duration": 1, "events": [{"time": 0, "name": name}, {"time": 0, "end": 1, "name": name}]}, "*/": 1},
        "variants": {name: {}},
        "nodes": {name: {"tags": name, "motion": {"algorithm": "direct", "argument": [name], "motions": [plane]}}},
        "transitions": [{"from": {"tag": name}, "to": "exit", "when": f"`{name}` > 1" if name else "false"}],
        "layers": [{"name": name, "mask": [name], "weight": name, "nodes": {name: {"nodes": {}}}}],
    }
    return {"description": name, "graph": graph, "steps": [{"description": name, "set": {name: 0.5}, "variant": name, "dt": 1}]}


def names_stay_text():
    for name, shown in NAMES.items():
        file = saved("odd.json", odd_scenario(name))
        words = [shown, f"mask: {shown}", f"weight: {shown}", f"`{shown}` > 1" if name else "false"]
        words += [f"tags: {shown}", f"from tag {shown}", f"variant: {shown}"]
        diagram = texts(parse(output_of("dot", "-Tsvg", text=draw(file, "--format", "dot", "--variant", name))))
        assert set(words) <= set(diagram), (shown, diagram)
        flowchart = draw(file, "--format", "mermaid", "--variant", name)
        labels = [re.sub("</?[bi]>|#8288;", "", it).replace("<br>", " ") for it in re.findall('"(.*?)"', flowchart)]
        assert not any(re.search(r"[<`%*\\\]]|&\w", label) for label in labels), labels
        labels = " ".join(re.sub(r"#(\d+);", lambda it: chr(int(it[1])), label) for label in labels)
        assert all(it in labels for it in words), (shown, labels)
        assert {f"{shown}: tree 1", shown, "*/"} <= set(texts(parse(draw(file, "--node", name)))), shown
        assert {shown, f"layer {shown}", f"event {shown}", f"window {shown}", f"{shown}: */"} <= set(texts(parse(draw(file)))), shown


def names_have_room():
    """In a crowded map each motion is still named, and no two texts start at one place or off the page."""
    generator = random.Random(2)
    for count, is_plane in ((30, False), (12, True), (64, True)):
        names = [f"motion-{i}" for i in range(count)]
        points = [[generator.gauss(0, 1) ** 3, generator.gauss(0, 1) ** 3] for _ in names]
        tree = {"argument": ["x", "y"] if is_plane else "x", "motions": names}
        tree["thresholds"] = points if is_plane else [x for x, _ in points]
        root = parse(draw(saved("crowd.json", {"variables": {"x": 0, "y": 0}, "nodes": {"n": {"motion": tree}}}), "--node", "n"))
        places = {}
        for text in root.iter(SVG + "text"):
            place_text = text.get("transform") or f"{text.get('x')} {text.get('y')}"
            places[text.text.split(" (")[0]] = [float(it) for it in re.findall(r"-?[\d.]+", place_text)[:2]]
        for i, (x, y) in enumerate(places[name] for name in names):
            assert 0 < x < float(root.get("width"))
            assert 0 < y < float(root.get("height"))
            assert all(abs(x - places[it][0]) >= 14 or abs(y - places[it][1]) >= 12 for it in names[:i])


def size_is_bounded():
    nodes = {f"n{i}": {"motion": f"n{i}", "next": f"n{(i + 1) % 200}"} for i in range(200)}
    graph = {"nodes": nodes, "layers": [{"name": f"l{i}", "nodes": {"a": {}}} for i in range(20)]}
    sizes = [len(svg := draw(saved("long.json", {"graph": graph, "steps": [{"dt": 0.7, "count": count}]})))
             for count in (3000, 30000)]
    assert max(sizes) < 700_000, sizes
    assert any("Choose a layer" in text for text in texts(parse(svg)))


globals()[sys.argv[3]](*sys.argv[4:])
