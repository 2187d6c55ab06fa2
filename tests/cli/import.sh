#!/usr/bin/env bash
# Where `import` writes, what it refuses, and its paths. tests/import has the formats.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"

manual=$PWD/docs/importing.md
cd "${work:?}" || exit 1

ini() { printf 'File=%s\nFrames=%s\nDuration=0.4\nFrameWidth=8\nFrameHeight=8\n' "$1" "${2:-4}"; }
ini hero.png | write art/walk.ini
printf '\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x20\0\0\0\x10' >art/hero.png
printf 'tank:\n\tgo:\n\t\tStart: 1\n\t\tLength: *\n\tstop:\n\t\tStart: 0\n' | write tank.yaml
printf '../car:\n\tgo:\n\t\tStart: 2\n' | write car.yaml

holds() { assert "$1 lacks: $2" grep -qF -- "$2" "$1"; }
is_absent() { assert "$1 was written" test ! -e "$1"; }

check 'the graph goes to standard output, as strict JSON that validates'
animgraph_into walk.json import art/walk.ini
status_is 0
stderr_is_empty
assert 'it is not strict JSON' python3 -m json.tool walk.json /dev/null
holds walk.json '"hero": { "image": "art/hero.png", "size": [32, 16], "frameSize": [8, 8] }'
animgraph validate --strict walk.json
status_is 0

# image_is PATH INPUT OUTPUT
image_is() {
    check "from $2, $3 has the image $1"
    animgraph import "$2" -o "$3" --force
    status_is 0
    stdout_is_empty
    holds "$3" "\"image\": \"$1\""
}

mkdir -p deep/down
ln -s deep/down short
ln -s art pictures
ini "$work/art/hero.png" | write elsewhere/absolute.ini
ini '..\art\hero.png' | write elsewhere/backslashed.ini
ini 'gone/./hero.png' | write elsewhere/missing.ini
image_is hero.png art/walk.ini art/walk.json
image_is ../../art/hero.png "$work/art/walk.ini" deep/down/walk.json
image_is ../../art/hero.png art/walk.ini short/walk.json
image_is ../art/hero.png short/../../art/walk.ini deep/walk.json
image_is hero.png pictures/walk.ini pictures/linked.json
image_is ../art/hero.png elsewhere/absolute.ini deep/walk.json
image_is art/hero.png elsewhere/backslashed.ini walk.json
image_is ../elsewhere/gone/hero.png elsewhere/missing.ini deep/walk.json

check 'an image that is a pipe is not waited for'
mkfifo art/pipe.png
ini pipe.png | write art/pipe.ini
animgraph import art/pipe.ini --sheet-size 16X16
status_is 0
stdout_has '"size": [16, 16]'

check 'a loss is a warning with its place'
animgraph import tank.yaml
status_is 0
stderr_has "tank.yaml:4:3: warning: 'go' of 'tank' is left out"
stdout_has '"stop"'

check 'with --strict, a loss leaves the old output alone'
write tank.json 'old'
animgraph import tank.yaml --strict -o tank.json --force
status_is 1
holds tank.json old
animgraph import tank.yaml --strict -o tank.json --force --frame-count other=2 --frame-count tank.shp=9
status_is 0
holds tank.json '"frames": { "start": 1, "length": 8 }'

check 'all units go into a new folder, and nowhere else'
animgraph import tank.yaml car.yaml -o mods/units
status_is 0
assert 'the folder has other files' test "$(cd mods && find . -type f | LC_ALL=C sort | xargs)" = \
    './units/_._car.json ./units/tank.json'

check 'one unit or one graph goes into a folder too'
animgraph import tank.yaml -o lone
holds lone/tank.json '"stop"'
animgraph import art/walk.ini -o lone
holds lone/walk.json '"../art/hero.png"'

check 'an error in one unit writes none'
printf 'van:\n\tgo:\n\t\tStart: x\n' | write van.yaml
animgraph import tank.yaml van.yaml -o none
status_is 1
stderr_has 'van.yaml:3:10: error:'
is_absent none

check 'a unit with nothing to import fails, and says what would help'
printf 'fire:\n\tgo:\n\t\tStart: 0\n\t\tLength: *\n' | write fire.yaml
animgraph import fire.yaml --unit fire
status_is 1
stderr_has '--frame-count fire=N'
stdout_is_empty

check 'a graph past the limits is not written'
ini gone.png 600000 | write long.ini
animgraph import long.ini -o long.json
status_is 1
stderr_has "the graph 'long' would not be valid"
is_absent long.json

check 'the era decides which file wins'
printf 'tank:\n\tstop:\n\t\tStart: 7\n' | write map.yaml
animgraph import tank.yaml map.yaml --era old
stdout_has '"frames": 0'
animgraph import tank.yaml map.yaml --era new
stdout_has '"frames": 7'

check 'a pack is followed on disk, at the rate given'
page() { printf '{"frames": {"%s": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}}, "meta": {%s}}' "$@"; }
page a1 '"related_multi_packs": ["second.json"]' | write art/first.json
page a2 '' | write art/second.json
animgraph import art/first.json --fps 25
stdout_has '"atlas": "art/first.json", "size": [1, 1], "frameDuration": 0.04'
stderr_has 'art/second.json:1:'

ln art/walk.ini twin.json
refused 'would overwrite' import art/walk.ini -o twin.json
refused 'would overwrite' import art/walk.ini -o pictures/hero.png
refused 'would overwrite' import art/first.json -o art/second.json
refused 'would overwrite' import art/first.json -o art
write walk.test.json "{ graph: 'walk.json', steps: [] }"
refused 'add --force' import art/walk.ini -o walk.test.json
refused "pick one with '--unit NAME'" import tank.yaml car.yaml
refused "'-o FOLDER'" import tank.yaml car.yaml -o both.json
refused "there is no unit 'tnak'; did you mean 'tank'?" import tank.yaml --unit tnak
refused 'there is no such file' import art/walk.ini absent.ini
refused 'cannot write' import art/walk.ini -o absent/walk.json
for value in 16 0x16 16x 16x16x16; do refused '--sheet-size must be' import art/walk.ini --sheet-size "$value"; done
for value in tank =3 tank=0 tank=2.5; do refused '--frame-count must be' import tank.yaml --frame-count "$value"; done
refused '--fps must be' import art/first.json --fps 0
refused '--era must be' import tank.yaml --era 2011

check 'it does not offer to search a folder'
animgraph import
assert 'it asks for a folder' lacks folder "$work/stderr"
animgraph import --help
stdout_has '[OPTIONS] FILE...'

check 'the manual has every option, and its INI file imports'
animgraph import --help
while read -r option; do holds "$manual" "\`$option"; done < <(grep -oE -- '--[a-z-]+' "$work/stdout" | grep -vE 'help|color')
awk '/^```/ { inside = $0 == "```ini"; next } inside' "$manual" | write manual.ini
animgraph import manual.ini --strict --sheet-size 250x280
status_is 0

finish
