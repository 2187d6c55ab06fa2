"""Makes the tutorial's files in tools/examples/mixamo. Run it from the repository's root.

body.glb is the mannequin without its animations. Each file in moves/ has one of them, in the style of a download from
Mixamo: it is called "mixamo.com", and plays in place on a skeleton of its own, in a T-pose and in centimetres.

usage: make_mixamo_files.py [--check]   with --check it writes nothing, and fails unless the files hold these bytes
"""

import sys
from collections.abc import Callable
from math import pi
from pathlib import Path

import make_mannequin as mannequin
from make_mannequin import Json, Numbers, Pose, about

FOLDER = Path("tools/examples/mixamo")
CENTIMETRES = 110  # for each metre of the mannequin, so this skeleton is a tenth taller

# name: parent, place in the parent in the mannequin's metres, and the mannequin's joint that it follows
JOINTS: dict[str, tuple[str, Numbers, str]] = {
    "Hips": ("", (0, 0.96, 0), "hips"),
    "Spine": ("Hips", (0, 0.1, 0), "spine"),
    "Spine1": ("Spine", (0, 0.11, 0), ""),
    "Spine2": ("Spine1", (0, 0.12, 0), "chest"),
    "Neck": ("Spine2", (0, 0.16, 0), ""),
    "Head": ("Neck", (0, 0.1, 0), "head"),
}
for side, x in (("Left", 1), ("Right", -1)):
    JOINTS |= {
        f"{side}Shoulder": ("Spine2", (0.06 * x, 0.12, 0), ""),
        f"{side}Arm": (f"{side}Shoulder", (0.13 * x, 0, 0), f"arm.{side[0]}"),
        f"{side}ForeArm": (f"{side}Arm", (0.27 * x, 0, 0), f"forearm.{side[0]}"),
        f"{side}Hand": (f"{side}ForeArm", (0.26 * x, 0, 0), ""),
        f"{side}UpLeg": ("Hips", (0.09 * x, 0, 0), f"thigh.{side[0]}"),
        f"{side}Leg": (f"{side}UpLeg", (0, -mannequin.THIGH, 0), f"shin.{side[0]}"),
        f"{side}Foot": (f"{side}Leg", (0, -mannequin.SHIN, 0), f"foot.{side[0]}"),
    }
NAMES = list(JOINTS)

MOVES = {"Idle": mannequin.idle, "Walking": mannequin.walk, "Running": mannequin.run, "Waving": mannequin.wave}


def product(a: Numbers, b: Numbers) -> Numbers:
    """The rotation b, and then a."""
    return (
        a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1],
        a[3] * b[1] - a[0] * b[2] + a[1] * b[3] + a[2] * b[0],
        a[3] * b[2] + a[0] * b[1] - a[1] * b[0] + a[2] * b[3],
        a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2],
    )


def convert(pose: Pose) -> Pose:
    """The mannequin's arms hang at rest, whereas these are stretched out and so have to be lowered first."""
    pose = mannequin.stand(0.94) | pose
    converted: Pose = {"Hips": [CENTIMETRES * it for it in pose.pop("hips")]}
    for name, (_, place, followed) in JOINTS.items():
        if followed not in pose:
            continue
        converted[name] = pose[followed]
        angle = pi / 2 if place[0] > 0 else -pi / 2
        if name.endswith("Arm"):
            converted[name] = product(converted[name], about("z", -angle))
        if name.endswith("ForeArm"):
            converted[name] = product(about("z", angle), converted[name])
    return converted


def make_node(name: str) -> Json:
    children = [index for index, other in enumerate(NAMES) if JOINTS[other][0] == name]
    node: Json = {"name": f"mixamorig:{name}", "translation": [round(CENTIMETRES * it, 3) for it in JOINTS[name][1]]}
    return node | ({"children": children} if children else {})


def make_move(pose_at: Callable[[float], Pose]) -> bytes:
    buffer = mannequin.Buffer()
    animation = mannequin.make_animation(buffer, lambda it: convert(pose_at(it)), mannequin.DURATIONS[pose_at], NAMES)
    root: Json = {
        "scenes": [{"nodes": [len(NAMES)]}],
        "nodes": [*map(make_node, NAMES), {"name": "Armature", "scale": [0.01] * 3, "children": [0]}],
        "animations": [animation | {"name": "mixamo.com"}],
    }
    return mannequin.pack(root, buffer)


def main(arguments: list[str]) -> None:
    if arguments not in ([], ["--check"]):
        sys.exit(__doc__)
    files = {FOLDER / "moves" / f"{name}.glb": make_move(pose_at) for name, pose_at in MOVES.items()}
    for path, contents in (files | {FOLDER / "body.glb": mannequin.make_glb(is_animated=False)}).items():
        if not arguments:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(contents)
        elif path.read_bytes() != contents:
            sys.exit(f"{path} is not what {sys.argv[0]} makes")


if __name__ == "__main__":
    main(sys.argv[1:])
