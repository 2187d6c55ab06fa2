#!/usr/bin/env bash
# Graphs whose animations come from several glTF files: importing them, and following every file.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"
cp -r tools/examples/mixamo "${work:?}/art"
cp graphs/mannequin.glb "$work"
cd "$work" || exit

check 'import writes the model, the files and a node for each animation'
animgraph import art/body.glb art/moves/*.glb --strict
status_is 0
stderr_has "'art/body.glb' is the model, since it has a skin"
stdout_is <<'JSON'
{
  "model": "art/body.glb",
  "animations": ["art/moves/Idle.glb", "art/moves/Running.glb", "art/moves/Walking.glb", "art/moves/Waving.glb"],
  "nodes": {
    "Idle": { "motion": "Idle" },
    "Running": { "motion": "Running" },
    "Walking": { "motion": "Walking" },
    "Waving": { "motion": "Waving" }
  },
  "transitions": [{ "from": "entry", "to": "Idle" }]
}
JSON
cp stdout imported.out

check 'neither the order nor a repeated file makes a difference'
animgraph import art/moves/{Waving,Idle,Running}.glb art/body.glb art/moves/*.glb art/body.glb
stdout_is <imported.out

check 'the paths lead from a folder that is not there yet'
animgraph import art/body.glb art/moves/*.glb -o new/graphs/
animgraph run new/graphs/body.json --json
json_holds "weighs(last['layers'][0], {'Idle': 1})"

# chooses MODEL REASON FILE...
chooses() {
    check "of ${*:3}, $1 is the model"
    animgraph import "${@:3}"
    status_is 0
    stdout_has "\"model\": \"$1\""
    stderr_has "'$1' is the model, since $2"
}
cp art/moves/Idle.glb Standing.glb
chooses mannequin.glb 'it has a skin' Standing.glb mannequin.glb
chooses art/body.glb 'it has no animation' mannequin.glb art/body.glb
chooses Standing.glb 'it is in the outer folder' art/moves/*.glb Standing.glb
write poses/Aim.gltf '{ "asset": { "version": "2.0" }, "nodes": [{ "name": "mixamorig:Hips" }],
  "buffers": [{ "byteLength": 12, "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAA" }],
  "bufferViews": [{ "buffer": 0, "byteLength": 12 }],
  "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 1, "type": "SCALAR" },
                { "bufferView": 0, "componentType": 5126, "count": 1, "type": "VEC3" }],
  "animations": [{ "samplers": [{ "input": 0, "output": 1 }],
                   "channels": [{ "sampler": 0, "target": { "node": 0, "path": "translation" } }] }] }'
chooses Standing.glb 'it is in the outer folder' Standing.glb poses/Aim.gltf
chooses art/moves/Waving.glb 'it comes first' art/moves/{Waving,Idle}.glb

check 'names that clash get a prefix'
mkdir art/sword && cp art/moves/Idle.glb art/sword && cp mannequin.glb art/spare.glb
animgraph import mannequin.glb art/spare.glb art/{moves,sword}/Idle.glb
status_is 0
stdout_has '{ "file": "art/spare.glb", "prefix": "spare_" }'
stdout_has '{ "file": "art/sword/Idle.glb", "prefix": "sword_" }'
stdout_has '"spare_walk": { "motion": "spare_walk" }'
stderr_has "another file has an animation 'Idle' too"

check 'a second file without animations is left out'
cp art/body.glb art/twin.glb
animgraph import art/body.glb art/twin.glb art/moves/Idle.glb
stdout_lacks twin
stderr_has 'art/twin.glb: warning: this file is left out'

check 'a damaged file stops the import'
head -c 3000 art/moves/Idle.glb >cut.glb
animgraph import art/body.glb cut.glb
status_is 1
stderr_has 'cut.glb: error:'
stdout_is_empty

python3 -c 'import struct, sys; sys.stdout.buffer.write(struct.pack("<8f", 0, 2, 0, 0, 0, 0, 4, 0))' >art/keys.bin
write art/Wag.gltf '{ "asset": { "version": "2.0" }, "nodes": [{ "name": "hips", "children": [1] }, { "name": "tail" }],
    "buffers": [{ "uri": "keys.bin", "byteLength": 32 }], "bufferViews": [{ "buffer": 0, "byteLength": 32 }],
    "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR" },
        { "bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC3" }],
    "animations": [{ "samplers": [{ "input": 0, "output": 1 }],
        "channels": [{ "sampler": 0, "target": { "node": 1, "path": "translation" } },
            { "sampler": 0, "target": { "node": 0, "path": "translation" } }] }] }'
graph="{ model: 'body.glb', animations: ['moves/Walking.glb', { file: 'Wag.gltf' }],
    clips: { step: { animation: 'Walking', end: 0.5, pingPong: true } }, nodes: { a: { motion: 'step' } } }"
write art/hero.json "$graph"

check 'import and validate name a moving joint that has no match'
animgraph import art/body.glb art/Wag.gltf
status_is 0
stderr_has 'tail'
animgraph validate art/hero.json
status_is 0
stdout_matches "^art/hero.json:1:64: warning: .*tail.*\[unmatched-joint\]"

for command in 'validate art/hero.json' 'header art/hero.json -o hero.h'; do
    check "the depfile of $command has every file"
    read -ra words <<<"$command"
    animgraph "${words[@]}" --depfile all.d
    assert 'the files differ' test "$(tr -d '\\\n' <all.d | xargs)" = \
        'all.d: art/hero.json art/body.glb art/moves/Walking.glb art/Wag.gltf art/keys.bin'
done

check 'a graph from a pipe finds its files from the current folder'
(cd art && "$program" run <(echo "$graph") --json) >stdout
json_holds "weighs(last['layers'][0], {'step': 1})"

check 'a recording that holds the graph leads to its files'
write art/inline.json "{ graph: $graph, steps: [{ count: 3 }] }"
animgraph run art/inline.json --record new/recorded.json
animgraph test new/recorded.json
status_is 0

if is_built view; then
    check 'the page holds no path but those in the graph'
    animgraph view "$work/art/hero.json"
    status_is 0
    stdout_lacks "$work"

    check 'a file of animations from outside the project has to be allowed'
    write game/hero.json "{ model: 'body.glb', animations: ['../Standing.glb'], nodes: { a: {} } }"
    mkdir game/.git && cp art/body.glb game
    animgraph view game/hero.json
    status_is 2
    stderr_has 'Standing.glb'
fi

for file in keys.bin moves/Walking.glb; do
    check "a missing $file is named, with the cause"
    mv "art/$file" away
    animgraph validate art/hero.json
    status_is 2
    stdout_has '1 error,'
    stderr_has "$file': cannot read the file: there is no such file"
    mkdir "art/$file"
    animgraph validate art/hero.json
    stderr_has "$file': cannot read the file: it is a folder"
    rmdir "art/$file" && mv away "art/$file"
done

check 'whichever joint is named as the root gets the travel'
write rooted.json "{ model: 'Standing.glb', animations: ['mannequin.glb'], nodes: { a: { motion: 'walk' } } }"
for joint in Armature mixamorig:Hips; do
    animgraph run rooted.json --json --dt 0.5 --root "$joint"
    json_holds "last['root']['translation'][2] > 0.3"
done

finish
