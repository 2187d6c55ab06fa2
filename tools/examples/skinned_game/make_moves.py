"""Makes moves.glb, the game's animations, on the mannequin's skeleton. Run it from the repository's root.

The arms are held away from the body, so that the moves also suit a stout one.

usage: make_moves.py [--check]   with --check it writes nothing, and fails unless the file holds these bytes
"""

import sys
from collections.abc import Callable, Sequence
from functools import reduce
from math import cos, sin, tau
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent))
import make_mannequin as mannequin  # noqa: E402
from make_mannequin import Json, Numbers, Pose, about, ease  # noqa: E402
from make_mixamo_files import product  # noqa: E402

PATH = Path("tools/examples/skinned_game/moves.glb")


def turns(**angles: float) -> Numbers:
    """Radians about each axis, with the first that is given applied last."""
    return reduce(product, (about(axis, angle) for axis, angle in angles.items()))


def arm(side: str, swing: float, spread: float, elbow: float, wrist: float = 0, roll: float = 0) -> Pose:
    """A swing below 0 is forwards, and a roll below 0 turns the forearm to the right."""
    outwards = 1 if side == "L" else -1
    return {
        f"arm.{side}": turns(x=swing, z=spread * outwards, y=roll),
        f"forearm.{side}": about("x", -elbow),
        f"hand.{side}": about("x", wrist),
    }


def leg_apart(side: str, hips: float, ahead: float, spread: float) -> Pose:
    """A leg that leans outwards, with its sole flat on the ground."""
    pose = mannequin.leg(side, mannequin.ANKLE + (hips - mannequin.ANKLE) / cos(spread), ahead, 0)
    angle = spread if side == "L" else -spread
    thigh, foot = f"thigh.{side}", f"foot.{side}"
    return pose | {thigh: product(about("z", angle), pose[thigh]), foot: product(pose[foot], about("z", -angle))}


def trunk(lean: float, twist: float) -> Pose:
    """The head stays level, and looks ahead."""
    return {"spine": turns(x=lean, y=twist / 2), "chest": about("y", twist / 2), "head": turns(y=-twist, x=-lean)}


def idle(phase: float) -> Pose:
    breath = sin(tau * phase)
    hips = 0.93 + 0.006 * breath
    legs = leg_apart("L", hips, 0.07, 0.14) | leg_apart("R", hips, -0.07, 0.14)
    arms = arm("L", -0.4, 0.8 + 0.02 * breath, 1.1, roll=-0.5) | arm("R", 0.1, 0.5 + 0.02 * breath, 0.9, roll=-0.8)
    return {"root": (0, 0, 0), "hips": (0, hips, 0)} | legs | arms | trunk(0.03 - 0.015 * breath, 0)


def upper_body(phase: float, lean: float, swing: float, elbow: float) -> Pose:
    """Each arm swings against the leg on its side."""
    beat = cos(tau * phase)
    return trunk(lean, 0.3 * swing * beat) | arm("L", swing * beat, 0.5, elbow) | arm("R", -swing * beat, 0.5, elbow, roll=-0.3)


def walk(phase: float) -> Pose:
    return mannequin.walk(phase) | upper_body(phase, 0.05, 0.35, 0.5)


def run(phase: float) -> Pose:
    return mannequin.run(phase) | upper_body(phase, 0.2, 0.6, 0.9)


def between(keys: Sequence[Numbers], phase: float) -> Numbers:
    """Each key is a phase, followed by its values."""
    start, end = next(pair for pair in zip(keys, keys[1:]) if phase <= pair[1][0])
    part = ease((phase - start[0]) / (end[0] - start[0]))
    return [a + (b - a) * part for a, b in zip(start[1:], end[1:])]


def slash(phase: float) -> Pose:
    """A slanting blow with the right arm."""
    keys = (  # phase, lean, twist, and the arm's swing, spread, elbow, wrist and roll
        (0.0, 0.03, 0.0, 0.1, 0.5, 0.9, 0.0, -0.8),
        (0.3, -0.12, -0.6, -1.7, 1.15, 0.7, 0.5, -0.5),
        (0.5, 0.25, 0.55, -1.4, 0.45, 0.1, 1.0, -0.4),
        (0.65, 0.28, 0.6, -1.0, 0.35, 0.1, 0.9, -0.4),
        (1.0, 0.03, 0.0, 0.1, 0.5, 0.9, 0.0, -0.8),
    )
    lean, twist, *right = between(keys, phase)
    return trunk(lean, twist) | arm("R", *right) | arm("L", -0.4 + 0.5 * twist, 0.8, 1.1, roll=-0.5)


DURATIONS: dict[Callable[[float], Pose], float] = {idle: 2.4, walk: 0.9, run: 0.55, slash: 0.7}


def make_glb() -> bytes:
    buffer = mannequin.Buffer()
    parts: Json = {
        "scenes": [{"nodes": [0]}],
        "nodes": list(map(mannequin.make_node, mannequin.NAMES)),
        "animations": [mannequin.make_animation(buffer, *it, mannequin.NAMES) for it in DURATIONS.items()],
    }
    return mannequin.pack(parts, buffer)


def main(arguments: list[str]) -> None:
    if arguments not in ([], ["--check"]):
        sys.exit(__doc__)
    if not arguments:
        PATH.write_bytes(make_glb())
    elif PATH.read_bytes() != make_glb():
        sys.exit(f"{PATH} is not what {sys.argv[0]} makes")


if __name__ == "__main__":
    main(sys.argv[1:])
