"""Makes graphs/mannequin.glb: a figure of boxes, with its skin and animations. Run it from the repository's root.

usage: make_mannequin.py [--check]   with --check it writes nothing, and fails unless the file holds these bytes
"""

import itertools
import json
import struct
import sys
from collections.abc import Callable, Sequence
from math import acos, atan2, cos, hypot, pi, sin, tau
from pathlib import Path

Numbers = Sequence[float]
Pose = dict[str, Numbers]  # for each joint that it moves, a rotation (4 numbers) or a translation (3)
Json = dict[str, object]

# In metres. The figure faces +Z, with its left at +X, and at rest no joint is turned.
THIGH, SHIN, ANKLE = 0.45, 0.43, 0.08
STEP = 0.72  # how far the body goes while a foot is down
KEYS = 20

# name: parent, place in the parent, and the centre and size of its box
JOINTS: dict[str, tuple[str, Numbers, Numbers, Numbers]] = {
    "root": ("", (0, 0, 0), (), ()),
    "hips": ("root", (0, THIGH + SHIN + ANKLE, 0), (0, 0.03, 0), (0.32, 0.16, 0.18)),
    "spine": ("hips", (0, 0.12, 0), (0, 0.08, 0), (0.26, 0.16, 0.16)),
    "chest": ("spine", (0, 0.17, 0), (0, 0.13, 0), (0.36, 0.26, 0.2)),
    "head": ("chest", (0, 0.3, 0), (0, 0.12, 0.01), (0.19, 0.24, 0.21)),
}
for side, x in (("L", 1), ("R", -1)):
    JOINTS |= {
        f"arm.{side}": ("chest", (0.23 * x, 0.22, 0), (0, -0.13, 0), (0.09, 0.3, 0.09)),
        f"forearm.{side}": (f"arm.{side}", (0, -0.29, 0), (0, -0.12, 0), (0.08, 0.24, 0.08)),
        f"hand.{side}": (f"forearm.{side}", (0, -0.25, 0), (0, -0.06, 0), (0.05, 0.12, 0.09)),
        f"thigh.{side}": ("hips", (0.1 * x, 0, 0), (0, -0.24, 0), (0.13, 0.4, 0.14)),
        f"shin.{side}": (f"thigh.{side}", (0, -THIGH, 0), (0, -0.21, 0), (0.1, 0.42, 0.11)),
        f"foot.{side}": (f"shin.{side}", (0, -SHIN, 0), (0, -ANKLE / 2, 0.05), (0.1, ANKLE, 0.24)),
    }
NAMES = list(JOINTS)

# A box is its joint, its centre and its size. The visor shows which way the head looks.
Box = tuple[str, Numbers, Numbers]
BODY: list[Box] = [(name, *JOINTS[name][2:]) for name in NAMES[1:]]
VISOR: list[Box] = [("head", (0, 0.15, 0.115), (0.15, 0.05, 0.03))]
COLOURS = ((0.8, 0.55, 0.3, 1), (0.02, 0.05, 0.15, 1))


def about(axis: str, angle: float) -> Numbers:
    return (*(sin(angle / 2) * (axis == it) for it in "xyz"), cos(angle / 2))


def ease(part: float) -> float:
    part = min(max(part, 0), 1)
    return part * part * (3 - 2 * part)


def leg(side: str, hips: float, ahead: float, lift: float) -> Pose:
    """Bends the leg so that the sole is flat, `ahead` of the hips and `lift` above the ground."""
    drop = hips - ANKLE - lift
    reach = min(hypot(ahead, drop), THIGH + SHIN - 1e-6)
    thigh = -atan2(ahead, drop) - acos((THIGH**2 + reach**2 - SHIN**2) / (2 * THIGH * reach))
    knee = pi - acos((THIGH**2 + SHIN**2 - reach**2) / (2 * THIGH * SHIN))
    angles = {"thigh": thigh, "shin": knee, "foot": -thigh - knee}
    return {f"{part}.{side}": about("x", angle) for part, angle in angles.items()}


def arm(side: str, swing: float, elbow: float) -> Pose:
    return {f"arm.{side}": about("x", swing), f"forearm.{side}": about("x", -elbow)}


def stand(hips: float, left_lift: float = 0, right_lift: float = 0) -> Pose:
    legs = leg("L", hips, 0, left_lift) | leg("R", hips, 0, right_lift)
    return {"hips": (0, hips, 0), **legs, **arm("L", 0, 0.15), **arm("R", 0, 0.15)}


def idle(phase: float) -> Pose:
    return stand(0.94 + 0.008 * cos(tau * phase)) | {"head": about("y", 0.15 * sin(tau * phase))}


def gait(phase: float, stance: float, hips: float, lift: float, lean: float, elbow: float) -> Pose:
    """The left foot lands at phase 0 and the right at 0.5. While a foot is down, it stays where it is."""
    pose: Pose = {"root": (0, 0, STEP / stance * phase), "hips": (0, hips, 0), "spine": about("x", lean)}
    for side, own in (("L", phase % 1), ("R", (phase + 0.5) % 1)):
        swing = max(own - stance, 0) / (1 - stance)
        ahead = STEP * (0.5 - own / stance if own < stance else ease(swing) - 0.5)
        pose |= leg(side, hips, ahead, lift * sin(pi * swing)) | arm(side, (0.3 + elbow / 3) * cos(tau * own), elbow)
    return pose


def walk(phase: float) -> Pose:
    return gait(phase, 0.6, 0.895 - 0.025 * cos(2 * tau * (phase - 0.05)), 0.1, 0.05, 0.3)


def run(phase: float) -> Pose:
    return gait(phase, 0.3, 0.87 - 0.03 * cos(2 * tau * (phase - 0.15)), 0.3, 0.25, 1.4)


def turn(phase: float) -> Pose:
    lift = 0.08 * sin(tau * phase)
    return stand(0.94, max(lift, 0), max(-lift, 0)) | {"root": about("y", pi / 2 * ease(phase))}


def wave(phase: float) -> Pose:
    raised = ease(4 * phase) * ease(4 - 4 * phase)
    flap = 0.9 + 0.4 * sin(3 * tau * phase)
    return {"arm.R": about("z", -2 * raised), "forearm.R": about("z", -flap * raised)}


def pant(phase: float) -> Pose:
    """For an additive layer, so it starts at rest."""
    depth = sin(pi * phase) ** 2
    return {"chest": about("x", -0.12 * depth), "head": about("x", 0.08 * depth)}


# Each animation is a function from its phase, 0 to 1, to a pose.
DURATIONS: dict[Callable[[float], Pose], float] = {idle: 2, walk: 1, run: 0.6, turn: 0.8, wave: 1.5, pant: 1}


class Buffer:
    COMPONENTS = {"B": 5121, "f": 5126}
    TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}

    def __init__(self) -> None:
        self.data = b""
        self.views: list[Json] = []
        self.accessors: list[Json] = []
        self.known: dict[bytes, int] = {}

    def add(self, rows: Sequence[Numbers], code: str = "f", target: int = 0, bounded: bool = False) -> int:
        """Returns an accessor's index. Rounding hides the last bits, in which the sines of platforms differ."""
        rows = [[round(it, 5) + 0 for it in row] for row in rows]
        data = b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows)
        if data not in self.known:
            self.known[data] = len(self.accessors)
            accessor: Json = {"bufferView": len(self.views), "componentType": self.COMPONENTS[code], "count": len(rows)}
            bounds = {"min": list(map(min, zip(*rows))), "max": list(map(max, zip(*rows)))} if bounded else {}
            self.accessors.append(accessor | {"type": self.TYPES[len(rows[0])]} | bounds)
            view: Json = {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data)}
            self.views.append(view | ({"target": target} if target else {}))
            self.data += data + bytes(-len(data) % 4)
        return self.known[data]


def place_of(name: str) -> Numbers:
    parent, place = JOINTS[name][:2]
    return tuple(map(sum, zip(place, place_of(parent)))) if parent else place


def make_primitive(buffer: Buffer, boxes: list[Box], material: int) -> Json:
    vertices, elements = 34962, 34963
    faces = ((0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3))
    positions: list[Numbers] = []
    joints, indices = [], []
    for name, *box in boxes:
        indices += [(len(positions) + face[i],) for face in faces for i in (0, 1, 2, 0, 2, 3)]
        for corner in itertools.product((-0.5, 0.5), repeat=3):
            axes = zip(place_of(name), *box, corner)
            positions.append([at + centre + size * way for at, centre, size, way in axes])
            joints.append((NAMES.index(name), 0, 0, 0))
    attributes = {
        "POSITION": buffer.add(positions, "f", vertices, bounded=True),
        "JOINTS_0": buffer.add(joints, "B", vertices),
        "WEIGHTS_0": buffer.add([(1, 0, 0, 0)] * len(joints), "f", vertices),
    }
    return {"attributes": attributes, "indices": buffer.add(indices, "B", elements), "material": material}


def make_skin(buffer: Buffer) -> Json:
    matrices = [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, *(-it for it in place_of(name)), 1) for name in NAMES]
    return {"name": "body", "joints": list(range(len(NAMES))), "inverseBindMatrices": buffer.add(matrices)}


def make_animation(buffer: Buffer, pose_at: Callable[[float], Pose], duration: float, joints: list[str]) -> Json:
    poses = [pose_at(key / KEYS) for key in range(KEYS + 1)]
    times = buffer.add([(duration * key / KEYS,) for key in range(KEYS + 1)], bounded=True)
    channels: list[Json] = []
    samplers: list[Json] = []
    for name, value in poses[0].items():
        target = {"node": joints.index(name), "path": "rotation" if len(value) == 4 else "translation"}
        channels.append({"sampler": len(samplers), "target": target})
        samplers.append({"input": times, "output": buffer.add([pose[name] for pose in poses])})
    return {"name": pose_at.__name__, "channels": channels, "samplers": samplers}


def make_node(name: str) -> Json:
    children = [index for index, other in enumerate(NAMES) if JOINTS[other][0] == name]
    node: Json = {"name": name, "translation": [round(it, 5) for it in JOINTS[name][1]]}
    return node | ({"children": children} if children else {})


def pack(parts: Json, buffer: Buffer) -> bytes:
    """Makes a .glb of these members of the root, with the buffer and what describes it."""
    root = {
        "asset": {"version": "2.0", "generator": "animgraph make_mannequin.py"},
        "scene": 0,
        **parts,
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{"byteLength": len(buffer.data)}],
    }
    text = json.dumps(root, separators=(",", ":")).encode()
    chunks = ((b"JSON", text + b" " * (-len(text) % 4)), (b"BIN\0", buffer.data))
    body = b"".join(struct.pack("<I4s", len(data), kind) + data for kind, data in chunks)
    return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body


def make_glb(is_animated: bool = True) -> bytes:
    buffer = Buffer()
    parts: Json = {
        "scenes": [{"nodes": [0, len(NAMES)]}],
        "nodes": [*map(make_node, NAMES), {"name": "body", "mesh": 0, "skin": 0}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": it, "metallicFactor": 0}} for it in COLOURS],
        "meshes": [{"primitives": [make_primitive(buffer, BODY, 0), make_primitive(buffer, VISOR, 1)]}],
        "skins": [make_skin(buffer)],
    }
    if is_animated:
        parts["animations"] = [make_animation(buffer, *it, NAMES) for it in DURATIONS.items()]
    return pack(parts, buffer)


def main(arguments: list[str]) -> None:
    path = Path("graphs/mannequin.glb")
    if arguments not in ([], ["--check"]):
        sys.exit(__doc__)
    if not arguments:
        path.write_bytes(make_glb())
    elif path.read_bytes() != make_glb():
        sys.exit(f"{path} is not what {sys.argv[0]} makes")


if __name__ == "__main__":
    main(sys.argv[1:])
