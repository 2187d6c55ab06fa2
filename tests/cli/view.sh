#!/usr/bin/env bash
# What `view` writes and refuses. tests/viewer drives the page itself.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"
is_built view || skip 'This needs a build with the viewer.'
cp graphs/* "${work:?}"
cd "$work" || exit

# data_holds EXPRESSION: as json_holds, where `last` is the page's data.
data_holds() {
    [[ -s stdout && $(head -c 1 stdout) == '{' ]] || sed -i -n 's|^<script type="application/json" id="data">\(.*\)</script>$|\1|p' stdout
    json_holds "$1"
}

check 'the page of the locomotion graph is under 2 MB, the same each time, and tells nothing of this machine'
animgraph view "$work/locomotion.json" -o page.html
status_is 0
stdout_is_empty
stderr_is_empty
assert 'it is too large' test "$(wc -c <page.html)" -lt 2000000
animgraph view locomotion.json
assert 'the pages differ' cmp -s stdout page.html
stdout_lacks "$work"
stdout_lacks "$OLDPWD/tools"

check 'a graph from a pipe has no path to refer to'
animgraph view - <hero.json
status_is 0
data_holds "last['graphPath'] is None"
data_holds "'combo' in last['text'] and last['file'] is None"

check 'names cannot end the script or fill a placeholder of the page'
write plain.json '{ nodes: { a: {} } }'
animgraph view plain.json
tags=$(tr -cd '<' <stdout | wc -c)
write '<b>{{data}}.json' '{ description: "</script><!--<script>{{data}}", nodes: { "<img src=x>": {} } }'
animgraph view '<b>{{data}}.json'
status_is 0
assert 'a name has become markup' test "$(tr -cd '<' <stdout | wc -c)" -eq "$tags"
data_holds "last['name'] == '<b>{{data}}.json'"
data_holds "'</script><!--<script>{{data}}' in last['text']"

check 'a scenario whose expectation fails still gives a page'
write wrong.json "{ graph: 'platformer.json', steps: [{ expect: { node: 'idle' } }, { expect: { node: 'jump' } }] }"
animgraph view wrong.json
status_is 0
data_holds "[step['failures'] for step in last['steps']] == [0, 1]"

check 'a graph with an error gives no page'
write bad.json "{ nodes: { a: {} }, transitions: [{ from: 'a', to: 'b' }] }"
animgraph view bad.json -o bad.html
status_is 1
stderr_has 'bad.json:1:'
assert 'a page was written' test ! -e bad.html

check 'a sheet is taken in, but no other kind of file'
animgraph view sprite-hero.json
data_holds "last['images'][0]['url'].startswith('data:image/png;base64,')"
data_holds "sum('url' in image for image in last['images']) == 1"
write sprite-hero.png 'a secret'
animgraph view sprite-hero.json
status_is 0
stderr_has 'no PNG, JPEG, GIF or WebP image'
data_holds "'url' not in last['images'][0]"
rm sprite-hero.png
animgraph view sprite-hero.json
status_is 0
stderr_has 'missing'

check 'a warning about an image does not tell in which folder the graph is'
animgraph view "$work/sprite-hero.json"
data_holds "last['warnings'][0]['message'].startswith(\"the image 'sprite-hero.png' of the sheet\")"
stdout_lacks "$work"

cp "$OLDPWD/graphs/sprite-hero.png" .
sheet() { echo "{ sheets: { s: { image: '$1', grid: [1, 1] } }, clips: { a: { sheet: 's', frames: [0], duration: 1 } },
    nodes: { a: { motion: 'a' } } }"; }
# gltf BUFFER IMAGE...: a model with these URIs, which has its keys in the buffer.
gltf() {
    local images='' uri
    for uri in "${@:2}"; do images+="${images:+,} { \"uri\": \"$uri\" }"; done
    echo '{ "asset": { "version": "2.0" }, "nodes": [{}], "images": ['"$images"'],
        "buffers": [{ "uri": "'"$1"'", "byteLength": 32 }], "bufferViews": [{ "buffer": 0, "byteLength": 32 }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR" },
            { "bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC3" }],
        "animations": [{ "name": "a", "samplers": [{ "input": 0, "output": 1 }],
            "channels": [{ "sampler": 0, "target": { "node": 0, "path": "translation" } }] }] }'
}
python3 -c 'import struct, sys; sys.stdout.buffer.write(struct.pack("<8f", 0, 2, 0, 0, 0, 0, 4, 0))' >keys.bin

check "a model's side files are taken in, but no other kind of file as a texture"
write notes.txt 'a secret'
gltf keys.bin sprite%2Dhero.png notes.txt absent.png "$work/sprite-hero.png" >lift.gltf
write lift.json "{ model: 'lift.gltf', nodes: { a: { motion: 'a' } } }"
animgraph view lift.json
status_is 0
data_holds "[file['path'] for file in last['files']] == ['lift.gltf', 'keys.bin', 'sprite-hero.png']"

# No browser could open a page with this image.
python3 -c 'open("huge.png", "wb").write(b"\x89PNG"); open("huge.png", "ab").truncate(257 << 20)'
gltf keys.bin huge.png >lift.gltf
refused "huge.png' takes the files of the page past their limit" view lift.json
rm huge.png
gltf keys.bin >lift.gltf

check 'a page with no model leaves three.js out'
animgraph view hero.json
stdout_lacks '<script id="three">'

check 'an image is taken in once by whatever paths, and not at all if no clip shows it'
ln -s sprite-hero.png linked.png
cp sprite-hero.png unused.png
write twice.json "{ sheets: { a: { image: 'sprite-hero.png', grid: [1, 1] }, b: { image: './linked.png', grid: [1, 1] },
    c: { image: 'unused.png' } }, nodes: { a: { motion: 'a', next: 'b' }, b: { motion: 'b' } },
    clips: { a: { sheet: 'a', frames: [0], duration: 1, loop: false }, b: { sheet: 'b', frames: [0], duration: 1 } } }"
animgraph view twice.json
data_holds "last['images'][1:] == [{'path': './linked.png', 'sameAs': 'sprite-hero.png'}]"

mkdir -p game/{.git,.private,graphs,art} game-private
for folder in game/.private game/art game-private; do cp sprite-hero.png keys.bin lift.gltf plain.json "$folder"; done
ln -s ../game-private game/linked
cd game || exit
for folder in ../art ../.private ../../game-private ../linked "$work/game-private"; do
    sheet "$folder/sprite-hero.png" >graphs/image.json
    echo "{ model: '$folder/lift.gltf', nodes: {} }" >graphs/model.json
    echo "{ graph: '$folder/plain.json', steps: [] }" >graphs/scenario.json
    gltf "${folder/#$work/../..}/keys.bin" >graphs/m.gltf
    echo "{ model: 'm.gltf', nodes: {} }" >graphs/buffer.json
    cp ../keys.bin graphs
    gltf keys.bin "${folder/#$work/../..}/sprite-hero.png" >graphs/t.gltf
    echo "{ model: 't.gltf', nodes: {} }" >graphs/texture.json
    ln -sf "$folder/plain.json" graphs/link.json
    for kind in image model scenario buffer texture link; do
        check "the $kind in $folder is taken in only from the work tree, or if it is allowed"
        animgraph view graphs/$kind.json
        if [[ $folder != ../art ]]; then
            status_is 2
            stdout_is_empty
            stderr_has "private/"
            animgraph view graphs/$kind.json --allow-path .private --allow-path ../game-private
        fi
        status_is 0
    done
done

check 'the work tree is the project wherever the command runs'
sheet ../art/sprite-hero.png >graphs/inside.json
cd graphs || exit
animgraph view inside.json
status_is 0
cd ../.. || exit
animgraph view game/graphs/image.json
status_is 2

check "without Git it is the current folder, or the graph's own"
rmdir game/.git
animgraph view game/graphs/image.json
status_is 0
cd game-private || exit
sheet sprite-hero.png >../game/art/own.json
animgraph view ../game/art/own.json
status_is 0
animgraph view ../game/graphs/inside.json
stderr_has 'is outside the project'
animgraph view ../game/graphs/inside.json --allow-path ../game/art/sprite-hero.png
status_is 0
cd .. || exit

refused 'overwrite' view hero.json -o hero.json
refused 'overwrite' view hero.test.json -o hero.json
refused 'overwrite' view mannequin.json -o mannequin.glb
refused 'view takes one file' view hero.json platformer.json
refused 'cannot read the file' view absent.json

finish
