"""Tests the game with no display, drawn in software. Run it from the repository's root.

usage: run.py GAME AUTOPLAY [SAMPLES]   with a folder of samples, it plays the real characters in that
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import odd_model

GAME_FOLDER = Path(__file__).parents[1]
MANNEQUIN = Path("graphs/mannequin.glb")
SAMPLES = (
    "KayKitKnight/Knight.glb",
    "Mesh2Motion/human-male.glb",
    "Mesh2Motion/human-base-animations.glb",
    "RobotExpressive/RobotExpressive.glb",
    "CesiumMan/CesiumMan.glb",
)
SKIPPED = 77
# Mesa keeps memory until the end, which LeakSanitizer would take for leaks.
ENVIRONMENT = {"SDL_VIDEODRIVER": "offscreen", "LIBGL_ALWAYS_SOFTWARE": "1", "ASAN_OPTIONS": "detect_leaks=0"}


def expect(status: int, message: str, *command: str | Path) -> None:
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if result.returncode != status or message not in result.stdout:
        wanted = f"the status {status}, not {result.returncode}, and '{message}'"
        sys.exit(f"{' '.join(map(str, command))}\nshould give {wanted}:\n{result.stdout}")


def copy_graph(work: Path) -> Path:
    shutil.copy(GAME_FOLDER / "moves.glb", work)
    return Path(shutil.copy(GAME_FOLDER / "hero.json", work))


def play(autoplay: str, work: Path, model: Path, *colors: str) -> None:
    expect(0, "error: there is no joint '@haed'", autoplay, model, copy_graph(work), *colors)


def play_own_models(autoplay: str, work: Path) -> None:
    play(autoplay, work, MANNEQUIN)
    for has_names in (True, False):
        model = work / f"odd {has_names}.glb"
        model.write_bytes(odd_model.make_glb(has_names))
        play(autoplay, work, model, "@chest", "101", "@head", "011")


def check_refusals(game: str, work: Path) -> None:
    box = work / "box.gltf"
    box.write_text('{"asset": {"version": "2.0"}, "nodes": [{"name": "box"}]}')
    expect(1, "this game needs a humanoid", game, box)
    expect(1, "there is no mesh to draw", game, "tools/examples/mixamo/moves/Idle.glb")
    quantized = work / "quantized.glb"
    quantized.write_bytes(MANNEQUIN.read_bytes().replace(b'"WEIGHTS_0":2', b'"WEIGHTS_0":1'))  # the joints' bytes
    expect(1, "a mesh's WEIGHTS_0 is quantized", game, quantized)
    expect(1, "missing.glb: error", game, work / "missing.glb")
    expect(1, "missing.json: error", game, "--graph", work / "missing.json")
    expect(1, "there is no node 'sword' to hide", game, "--hide", "sword")
    expect(2, "usage:", game, "--graph")


def check_screenshots(game: str, work: Path) -> None:
    model = work / "odd.glb"
    model.write_bytes(odd_model.make_glb())
    expect(0, "", game, model, "--screenshot", work / "all.png")
    expect(0, "", game, model, "--screenshot", work / "helmet.png", "--hide", "body")
    if (work / "all.png").read_bytes() == (work / "helmet.png").read_bytes():
        sys.exit("--hide changes nothing")


def check_main_loop(game: str, work: Path) -> None:
    """Saves the graph until the running game notices. SDL turns SIGTERM into a request to quit."""
    graph, log = copy_graph(work), work / "log"
    with log.open("w") as errors, subprocess.Popen([game, "--graph", graph], stderr=errors) as process:
        deadline = time.monotonic() + 60
        while "Reloaded" not in log.read_text() and process.poll() is None and time.monotonic() < deadline:
            graph.write_text(graph.read_text() + "\n")
            time.sleep(0.1)
        process.terminate()
    if process.returncode or "Reloaded" not in log.read_text():
        sys.exit(f"the game should reload and quit, but its status is {process.returncode}:\n{log.read_text()}")


def main(game: str, autoplay: str, samples: str = "") -> None:
    if samples and not Path(samples).is_dir():
        print(f"skipped: there is no {samples}")
        sys.exit(SKIPPED)
    os.environ.update(ENVIRONMENT)
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        if samples:
            for name in SAMPLES:
                play(autoplay, work, Path(samples, name))
            expect(1, "does not stand upright", game, Path(samples, "Fox/Fox.glb"))
        else:
            play_own_models(autoplay, work)
            check_refusals(game, work)
            check_screenshots(game, work)
            check_main_loop(game, work)


if __name__ == "__main__":
    main(*sys.argv[1:])
