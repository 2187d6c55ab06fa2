#!/usr/bin/env bash
# A graph may come from a stranger, and name any file. No command waits for such a file, or shows what it holds.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"
cp graphs/mannequin.glb "${work:?}"
cd "$work" || exit

# gltf URI: a model whose keys are the first 32 bytes of that buffer.
gltf() {
    echo '{ "asset": { "version": "2.0" }, "nodes": [{}], "buffers": [{ "uri": "'"$1"'", "byteLength": 32 }],
        "bufferViews": [{ "buffer": 0, "byteLength": 32 }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR" },
            { "bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC3" }],
        "animations": [{ "name": "a", "samplers": [{ "input": 0, "output": 1 }],
            "channels": [{ "sampler": 0, "target": { "node": 0, "path": "translation" } }] }] }'
}
atlas() { echo '{ "frames": { "a1": { "frame": { "x": 0, "y": 0, "w": 8, "h": 8 } } }, "meta": { "image": "a.png",
    "size": { "w": 8, "h": 8 }, "related_multi_packs": ["'"$1"'"] } }'; }

mkfifo pipe
write model.json "{ model: 'pipe', nodes: {} }"
write graph.json "{ graph: 'pipe', steps: [] }"
gltf pipe >buffer.gltf
write buffer.json "{ model: 'buffer.gltf', nodes: {} }"
write device.json "{ model: '/dev/zero', nodes: {} }"
for arguments in {validate,test,run,draw,header,view}\ {pipe,model.json,graph.json,buffer.json,device.json} \
    'import pipe' {import,validate}\ buffer.gltf; do
    read -ra words <<<"$arguments"
    is_built "${words[0]}" || continue
    check "$arguments refuses what is no regular file"
    timeout 10 "$program" "${words[@]}" >stdout 2>stderr
    status=$?
    status_is 2
    stderr_has 'not a regular file'
done

is_silent() { assert "it is quoted by: $*" test "$("$program" "$@" 2>&1 | grep -c canary)" = 0; }

write private/object.json '{ "token": "canary" }'
write private/text.json 'canary = 1'
write private/broken.json '{ token: canary'
write private/list.json '["canary"]'
write private/cluster.json '{ "nodes": { "db": { "password": "canary" } } }'
write private/job.json '{ "steps": [{ "run": "canary" }] }'
write private/config.yaml $'%YAML 1.1\n---\ntoken: canary'
for secret in private/*; do
    rm -rf pull
    write pull/scenario/a.json "{ graph: '../../$secret', steps: [{}] }"
    write pull/model/a.json "{ model: '../../$secret', nodes: {} }"
    mkdir pull/{link,controller,folder}
    ln -s "../../$secret" pull/link/a.json
    ln -s "../../$secret" pull/controller/a.controller
    ln -s ../../private pull/folder/more
    atlas "../$secret" >pull/atlas.json
    check "$secret is not quoted"
    for format in text json sarif github junit; do
        is_silent validate --format $format pull
        is_silent test --format $format pull
    done
    for command in validate run draw header view; do
        for file in pull/{scenario,model,link}/a.json; do is_silent $command "$file"; done
    done
    is_silent import pull/atlas.json
    animgraph validate pull/scenario
    status_is 1
    animgraph validate pull/model
    status_is 1
done

check "nor is a file that stands in for a Cocos project's asset"
write cocos/assets/variant.animgraphvari '[{ "__type__": "cc.animation.AnimationGraphVariant", "_graph": { "__uuid__": "11111111-2222-3333-4444-555555555555" } }]'
write cocos/assets/graph.dat.meta '{ "uuid": "11111111-2222-3333-4444-555555555555" }'
ln -s ../../private/object.json cocos/assets/graph.dat
is_silent validate cocos/assets

check "nor are a buffer's numbers"
gltf private/text.json | sed 's/"byteLength": 32/"byteLength": 8/g
    s/"bufferView": 0, "componentType": 5126, "count": 2,/"componentType": 5126, "count": 2, "sparse": { "count": 1,\
    "indices": { "bufferView": 0, "componentType": 5125 }, "values": { "bufferView": 0 } },/' >sparse.gltf
animgraph validate sparse.gltf
stdout_has 'must rise'
stdout_lacks $((0x616e6163))

check 'a graph with a mistake is still quoted, through a scenario or a link'
write art/typo.json "{ nodes: { a: { motion: 'a', nxet: 'a' } } }"
write art/comma.json "{ nodes: { a: { motion: 'a' } b: {} } }"
for name in typo comma; do
    write tests/a.json "{ graph: '../art/$name.json', steps: [{}] }"
    ln -sf "art/$name.json" link.json
    for file in tests/a.json link.json; do
        animgraph validate $file
        stdout_has "motion: 'a'"
    done
done

check "another tool's JSON is passed over, however large"
write big/a.json '{ nodes: { a: {} } }'
{ printf '{ "frames": [' && head -c 17000000 /dev/zero | tr '\0' ' ' && echo ']}'; } >big/b.json
animgraph validate big
status_is 0

finish
