#!/usr/bin/env bash
# The limits of the commands, under a cap of 1 GiB. The cap on CPU time is a backstop, far above what a case needs.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"
cd "$work" || exit

if ASAN_OPTIONS=help=1 "$program" --version 2>&1 | grep -q AddressSanitizer; then
    echo 'A sanitizer needs more address space than the cap.'
    exit 77
fi
ulimit -v 1048576 -t 60

# repeat COUNT TEXT: the text so many times, with # counting from 1.
repeat() { seq "$1" | awk -v text="$2" 'BEGIN { n = split(text, parts, "#") } { printf "%s", parts[1]; for (i = 2; i <= n; i++) printf "%s%s", $0, parts[i] }'; }

# stops_at MESSAGE ARGUMENT...
stops_at() {
    check "animgraph ${*:2} stops at $1"
    animgraph "${@:2}"
    status_is 1
    assert "it does not say: $1" grep -qE -- "$1.*\[limit\]$" stdout stderr
}

passes() {
    check "animgraph $* is within the limits"
    animgraph "$@"
    status_is 0
}

truncate -s 17M large.json
for command in validate test run draw header import; do
    stops_at '16 MiB' $command large.json
    stops_at '16 MiB' $command - </dev/zero
done

check 'a model or a buffer that is too large is not read, which would pass this cap on memory'
printf glTF >large.glb && truncate -s 513M large.glb
cp "$OLDPWD/tests/compat/stored/crane.gltf" .
sed -i -E 's/"uri": *"[^"]*"/"uri": "large.glb"/' crane.gltf
write named.json "{ model: 'large.glb', nodes: {} }"
for arguments in 'validate named.json' 'validate large.glb' 'import large.glb' 'validate crane.gltf' 'import crane.gltf'; do
    read -ra words <<<"$arguments"
    (ulimit -v 131072 && exec "$program" "${words[@]}") >stdout 2>&1
    stdout_matches '512 MiB.*\[limit\]$'
done

check 'graphs that share a model share its memory'
mkdir crowd
python3 - <<'PYTHON'
import json, struct
keys = 200000
open('crowd/keys.bin', 'wb').write(struct.pack(f'<{keys}f', *range(keys)) + struct.pack('<3f', 0, 1, 2) * (keys // 2) + bytes(6 * keys))
json.dump({'asset': {'version': '2.0'}, 'nodes': [{}], 'buffers': [{'uri': 'keys.bin', 'byteLength': 16 * keys}],
           'bufferViews': [{'buffer': 0, 'byteLength': 16 * keys}],
           'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': keys, 'type': 'SCALAR'},
                         {'bufferView': 0, 'byteOffset': 4 * keys, 'componentType': 5126, 'count': keys, 'type': 'VEC3'}],
           'animations': [{'name': 'a', 'samplers': [{'input': 0, 'output': 1}],
                           'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}}]}]},
          open('crowd/model.gltf', 'w'))
PYTHON
for number in {1..100}; do
    write "crowd/$number/graph.json" "{ model: '../model.gltf', nodes: { a: { motion: 'a' } } }"
    write "crowd/$number/test.json" "{ graph: 'graph.json', steps: [{ expect: { node: 'a' } }] }"
done
for command in validate test; do
    (ulimit -v 262144 && exec "$program" $command crowd) >stdout 2>stderr
    status=$?
    status_is 0
done

write loop.json "{ clips: { a: { duration: 1e-4, events: [{ time: 0, name: 'e' }] } }, nodes: { a: { motion: 'a' } } }"
write still.json "{ nodes: { a: { motion: 'a' } } }"
write most.json "{ graph: 'still.json', steps: [{ count: 1e7, expect: { node: 'a' } }] }"
passes test most.json
write more.json "{ graph: 'still.json', steps: [{ count: 1e7 }, {}] }"
stops_at 'limit of 10000000' test more.json

# An update of 7 s is full, with 65,536 events and a sample.
busy() { write busy.json "{ graph: 'loop.json', steps: [{ dt: 7, count: $1, expect: { node: 'a' } }] }"; }
busy 305
passes test busy.json
busy 1e7
stops_at '200000000 samples' test busy.json
stops_at '200000000 samples' draw busy.json

values() { echo "{ graph: { nodes: {}, meta: [$(repeat $(($1 - 8)) 0,)] }, steps: [{ expect: { finished: false } }] }"; }
values 2000000 >values.json
passes test values.json
values 2000001 >values.json
stops_at 'limit of 2000000' test values.json

check 'expectations on thousands of clips take no time with their square'
tree="{ algorithm: 'direct', argument: [$(repeat 1000 "'x',")], motions: [$(repeat 1000 "'c#',")] },"
echo "{ graph: { variables: { x: 1 }, nodes: { a: { motion: { algorithm: 'direct', argument: [$(repeat 200 "'x',")],
    motions: [$(repeat 200 "$tree")] } } } }, steps: [{ expect: [$(repeat 200 '{ weights: {}, tolerance: 1 },')] }] }" >wide.json
animgraph test wide.json
status_is 0

arrows() { echo "{ nodes: { a: {} }, transitions: [{ to: 'a', exitTime: 1, from: [$(repeat $(($1 - 1)) "'a',")] }] }"; }
arrows 131072 >arrows.json
passes draw arrows.json
arrows 131073 >arrows.json
stops_at '131072 arrows' draw arrows.json

names() { echo "{ clips: { a: { duration: 1, events: [$(repeat "$1" "{ time: 0, name: 'e#' },")] } }, nodes: {} }"; }
names 65536 >names.json
passes header names.json
names 65537 >names.json
stops_at '65536 names' header names.json

# Units without a sequence count too, and get no file.
units() { printf 'a:\n\ts:\n\t\tStart: 0\n' && repeat $(($1 - 1)) 'u#:\n'; }
units 16384 >units.yaml
passes import units.yaml -o units
units 16385 >units.yaml
stops_at '16384 units' import units.yaml -o units
units 65536 >units.yaml
passes import units.yaml --unit a
units 65537 >units.yaml
stops_at '65536 keys' import units.yaml --unit a

{ printf 'File=a.png\nFrames=1\nDuration=1\nFrameWidth=1\nFrameHeight=1\n' && repeat 1000000 'k=1\n'; } >keys.ini
stops_at '4194304 frames, keys and warnings' import keys.ini
echo "{ frames: [], meta: { extra: [$(repeat 1000000 0,0,0,0,0,0,0,0,)] } }" >atlas.json
stops_at '512 MiB' import atlas.json

# An engine's object with very many keys must not be searched again and again at no cost.
echo "[{ __type__: 'cc.animation.AnimationGraph', _layers: [{ __type__: 'Layer', _stateMachine: { __type__: 'StateMachine',
    _states: [{ __type__: 'EmptyState', _components: [{ $(repeat 300000 'k#: 0,') }] }] } }] }]" >script.animgraph
passes import script.animgraph
printf '%%YAML 1.1\n--- !u!91 &1\nAnimatorController:\n  m_AnimatorLayers: [{ %s }, %s]\n' \
    "$(repeat 40000 'k#: 0, ')" "$(repeat 10000 '{ m_SyncedLayerIndex: 0 }, ')" >layers.controller
stops_at '4194304 frames, keys and warnings' import layers.controller

finish
