#!/usr/bin/env bash
# glTF models in the commands: import, validate and run --pose.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"
mkdir "$work/art"
cp graphs/mannequin.{glb,json} "$work/art"
cd "$work" || exit

# lift NAME ANIMATION_NAME...: a model whose `cab` rises from 0 to 4 in 2 s, with a `lamp` 1 to its side.
lift() {
    local name animations=()
    for name in "${@:2}"; do
        animations+=("{ \"name\": \"$name\", \"samplers\": [{ \"input\": 0, \"output\": 1 }],
            \"channels\": [{ \"sampler\": 0, \"target\": { \"node\": 0, \"path\": \"translation\" } }] }")
    done
    python3 -c 'import struct, sys; sys.stdout.buffer.write(struct.pack("<8f", 0, 2, 0, 0, 0, 0, 4, 0))' >'art/lift keys.bin'
    write "art/$1" "{ \"asset\": { \"version\": \"2.0\" },
        \"nodes\": [{ \"name\": \"cab\", \"children\": [1] }, { \"name\": \"lamp\", \"translation\": [1, 0, 0] }],
        \"buffers\": [{ \"uri\": \"lift%20keys.bin\", \"byteLength\": 32 }],
        \"bufferViews\": [{ \"buffer\": 0, \"byteLength\": 32 }],
        \"accessors\": [{ \"bufferView\": 0, \"componentType\": 5126, \"count\": 2, \"type\": \"SCALAR\" },
            { \"bufferView\": 0, \"byteOffset\": 8, \"componentType\": 5126, \"count\": 2, \"type\": \"VEC3\" }],
        \"animations\": [$(IFS=, && echo "${animations[*]}")] }"
}

check 'import writes a node for each animation, and the path of the model'
lift lift.gltf up ''
animgraph import art/lift.gltf
status_is 0
stderr_is_empty
stdout_is <<'JSON'
{
  "model": "art/lift.gltf",
  "clips": {
    "up": { "loop": false },
    "animation1": { "loop": false }
  },
  "nodes": {
    "up": { "motion": "up" },
    "animation1": { "motion": "animation1" }
  },
  "transitions": [{ "from": "entry", "to": "up" }]
}
JSON

check 'the path leads from the output, even into a new folder, and the graph poses its model'
animgraph import art/lift.gltf -o graphs/new/
status_is 0
animgraph validate --strict graphs/new/lift.json
status_is 0
animgraph run graphs/new/lift.json --json --pose --dt 0.5
json_holds "last['joints'] == {'cab': [0, 1, 0], 'lamp': [1, 1, 0]}"
json_holds "'root' not in last"
animgraph run graphs/new/lift.json --json --dt 2.5
json_holds "'joints' not in last"
json_holds "near(last['layers'][0]['samples'][0]['time'], 2)"

check 'a .glb is known by its content, whatever its size'
{ cat art/mannequin.glb && head -c 17000000 /dev/zero; } >art/padded.dat
animgraph import art/padded.dat
status_is 0
stdout_has '"wave": { "motion": "wave" }'
animgraph validate art/padded.dat
status_is 0

check 'a name that no node may have is changed for the node alone'
lift odd.gltf 'rig/up' exit up up "$(printf 'x%.0s' {1..256})"
animgraph import art/odd.gltf -o odd.json
status_is 0
stderr_has "the node for 'rig/up' is called 'rig_up'"
stderr_has "the node for 'exit' is called 'exit_'"
stderr_has 'animation 4 is left out'
assert 'a repeated name is lost' grep -q '"up_1": { "motion": "up_1" }' odd.json
animgraph validate --strict odd.json
status_is 0
animgraph import art/odd.gltf --strict
status_is 1
stdout_is_empty

check 'a model without animations gives a graph of its rest pose'
lift still.gltf
animgraph import art/still.gltf -o still.json
stderr_has 'there is no animation to play'
animgraph run still.json --json --pose
json_holds "last['joints']['lamp'] == [1, 0, 0]"

refused 'would overwrite a file that is imported' import art/lift.gltf -o 'art/lift keys.bin'
for asset in mannequin.glb lift.gltf 'lift keys.bin'; do
    cp "art/$asset" kept
    for writer in 'header -o' 'draw -o' 'validate --json -o' 'validate --depfile' 'run --record'; do
        check "$writer spares $asset"
        read -ra words <<<"$writer"
        animgraph "${words[@]}" "art/$asset" art/mannequin.json
        status_is 2
        stderr_has 'add --force'
        assert 'it is changed' cmp kept "art/$asset"
    done
done

for order in LE BE; do
    check "a .gltf in UTF-16$order is known too"
    { printf '\xEF\xBB\xBF' && cat art/lift.gltf; } | iconv -f UTF-8 -t UTF-16$order >art/wide.gltf
    animgraph import art/wide.gltf
    stdout_has '"up": { "motion": "up" }'
done

refused 'it cannot be a pipe' import <(cat art/mannequin.glb)
refused '--pose needs a model' run <(echo '{ nodes: { a: {} } }') --pose

head -c 3000 art/mannequin.glb >cut.glb
for command in import validate; do
    check "$command names what is wrong with a model"
    animgraph $command cut.glb
    status_is 1
    assert 'it does not say that the file is cut short' grep -qF 'the .glb is cut short' stdout stderr
    cp art/lift.gltf moved.gltf
    animgraph $command moved.gltf
    assert 'it passes' test "$status" -ne 0
    assert 'it does not name the buffer' grep -qF "keys.bin': cannot read the file: there is no such file" stdout stderr
done

for name in junk.glb junk.gltf; do
    check "$name is taken for a model by its name, so the error is not about encodings"
    printf 'Kaydara FBX Binary  \0\x1A\0\xFF' >$name
    animgraph validate $name
    status_is 1
    stdout_has 'this is not glTF'
    stdout_lacks 'UTF-8'
done

check 'a graph is still a graph under the name of a model'
write misnamed.glb '{ nodes: { a: {} } }'
animgraph run misnamed.glb
status_is 0

for command in run test draw header; do
    check "$command points from a model to import"
    animgraph $command art/mannequin.glb
    status_is 1
    assert 'it does not' grep -qF "'animgraph import' writes a graph" stdout stderr
done

check 'validate counts models, and lists their files as read'
animgraph validate art/mannequin.json art/lift.gltf --depfile checked.d
last_line_is '1 graph, 0 scenarios and 1 model checked: 0 errors, 0 warnings'
assert 'the model is not listed' grep -qF 'art/mannequin.glb' checked.d
assert 'the buffer is not listed' grep -qF 'keys.bin' checked.d

check "a header's depfile lists the model and its buffer"
write art/lifting.json "{ model: 'lift.gltf', nodes: { a: {} } }"
animgraph header art/lifting.json -o lifting.h --depfile lifting.d
status_is 0
assert 'the rule differs' diff - lifting.d <<<$'lifting.d: \\\n  art/lifting.json \\\n  art/lift.gltf \\\n  art/lift\\ keys.bin'
refused 'which is the header' header art/lifting.json -o lifting.h --depfile lifting.h

check 'validate checks clips and masks against the model'
write art/typos.json "{ model: 'mannequin.glb', nodes: { a: { motion: 'idel' } },
    layers: [{ name: 'upper', mask: ['chets'], nodes: { b: { motion: 'wave' } } }] }"
animgraph validate art/typos.json
status_is 1
stdout_matches "^art/typos.json:1:49: error: .*did you mean 'idle'\? \[unknown-clip\]$"
stdout_matches "^art/typos.json:2:38: error: .*did you mean 'chest'\? \[unknown-joint\]$"

check 'a missing model is a file that cannot be read'
write lost.json "{ model: 'lost.glb', nodes: { a: { motion: 'idle' } } }"
animgraph validate lost.json
status_is 2
stderr_has "in the model 'lost.glb'"

check 'the model of a graph within a scenario lies beside the scenario'
write art/inline.json "{ graph: { model: 'lift.gltf', nodes: { a: { motion: 'up' } } }, steps: [{ dt: 1.5 }] }"
animgraph run art/inline.json --json --pose
json_holds "last['joints']['cab'] == [0, 3, 0]"

check 'an inertial request does not pop, and a recording keeps it'
write art/back.json "{ graph: { model: 'lift.gltf', nodes: { a: { motion: 'up' }, b: {} } },
    steps: [{ dt: 0.1, count: 10 }, { play: { node: 'b', fade: 0.5, inertial: true }, dt: 0.001 }, { dt: 0.5 }] }"
animgraph run art/back.json --record recorded.json
status_is 0
animgraph run recorded.json --json --pose
json_holds "abs(lines[-2]['joints']['cab'][1] - 2.002) < 1e-3"
json_holds "not lines[-2]['layers'][0]['samples']"
json_holds "last['joints']['cab'] == [0, 0, 0]"

check '--root takes the motion out of the pose, and gives the same turn at any frame rate'
for steps in 1 7 240; do
    animgraph run art/mannequin.json --json --root root --set turn=true --steps $steps --dt "$(python3 -c "print(2 / $steps)")"
    json_holds "abs(sum(line['root']['turn'] for line in lines) - 1.5708) < 1e-3"
    json_holds "last['joints']['root'] == [0, 0, 0]"
done

finish
