#!/usr/bin/env bash
# Files from real games, which their licences keep out of the repository. Without them the test is skipped.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"

shared=../shared
if [[ ! -d $shared/samples ]]; then
    echo "skipped: there is no $shared/samples"
    exit 77
fi

# The same file as Windows and a careless hand would save it.
retype() {
    printf '\xEF\xBB\xBF'
    if [[ $1 == *.ini ]]; then
        sed -E '/^File=/! { s/.*/\U&/; s/\./,/ }; s/^File/file/' "$1"
    else
        cat "$1"
    fi | sed 's/\r$//; s/$/  \r/'
}

for sample in "$shared"/samples/{aseprite/*/*.json,openra/*/*.yaml} "$shared"/examples/*.{ini,yaml}; do
    check "${sample#"$shared"/} imports, and gives the same when it is retyped"
    rm -rf "$work"/{plain,retyped}
    mkdir "$work"/{plain,retyped}
    name=$(basename "$sample")
    cp "$sample" "$work/plain/$name"
    retype "$sample" >"$work/retyped/$name"
    for form in plain retyped; do
        animgraph import "$work/$form/$name" -o "$work/$form/out/"
        status_is 0
    done
    assert 'the graphs differ' diff -r "$work"/{plain,retyped}/out
    animgraph validate --strict --allow missing-image "$work"/plain/out/*.json
    status_is 0
done

check 'the one-shots of real models are marked, and their cycles are not'
animgraph import "$shared/samples/gltf/RobotExpressive/RobotExpressive.glb" -o "$work/robot.json"
animgraph import "$shared/samples/gltf/Mesh2Motion/human-base-animations.glb" -o "$work/human.json"
assert 'the wrong clips loop' python3 -c '
import json, sys
robot, human = (set(json.load(open(path))["clips"]) for path in sys.argv[1:])
assert robot == {"Death", "Sitting", "Standing"}, robot
assert {"Death01", "Roll", "Hit_Head"} <= human and not any("_Loop" in name for name in human), human
' "$work"/{robot,human}.json

for sample in "$shared"/samples/gltf/*/*.gl{b,tf}; do
    check "${sample#"$shared"/} imports, and gives poses"
    animgraph import "$sample" -o "$work/model.json" --force
    status_is 0
    # One cube of this sample ends a little below where it starts, which the importer overlooks.
    [[ $sample == */InterpolationTest.gltf ]] && allowed=loop-seam || allowed=''
    animgraph validate --strict --allow "$allowed" "$sample" "$work/model.json"
    status_is 0
    animgraph run "$work/model.json" --json --pose --dt 0.3 --steps 5
    json_holds "len(lines) == 5 and last['joints']"
done

check 'controllers and animation graphs import whole, validate and run'
assert 'the census fails' python3 tests/cli/census.py "$program" "$shared"/samples/{unity,cocos}

check 'the binary controller is refused, with advice'
animgraph import "$shared/samples/unity/redrunner-binary/Coin.controller"
status_is 1
stderr_has 'Force Text'

check 'the unfinished INI file is refused'
animgraph import "$shared/samples/ini/TestAnimation.ini"
status_is 1
stderr_has "TestAnimation.ini:6:8: error: 'Frames' must be the number of frames"
stdout_is_empty

finish
