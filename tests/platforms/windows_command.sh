#!/usr/bin/env bash
# What differs for the command on Windows, under Wine: arguments, paths, streams and files.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/../cli/lib.bash"
export LC_ALL=C.UTF-8

# To test the npm package's command, give its script as the argument, and set ANIMGRAPH_WINDOWS_NODE to a node.exe.
animgraph_into() {
    timeout 120 wine ${ANIMGRAPH_WINDOWS_NODE:+"$ANIMGRAPH_WINDOWS_NODE"} "Z:$program" "${@:2}" >"$1" 2>"$work/stderr"
    status=$?
}

folder='héros 英雄'
mkdir "$work/$folder" "$work/other"
cp graphs/*.{json,glb} "$work/$folder"
cp graphs/sprite-hero.png "$work/$folder"
pictures=$PWD/docs/pictures
cd "$work" || exit

check 'each scenario of a folder whose name no code page can spell'
animgraph test "$folder\\"
status_is 0
stdout_has "$folder/hero.test.json"
stdout_has "$folder/platformer.test.json"

check 'standard output has the bytes that it has on Linux'
animgraph draw "$folder\\platformer.test.json" --format svg
status_is 0
stdout_is <"$pictures/platformer-timeline.svg"

check 'standard input is read as bytes'
printf '{ nodes: { "é": { motion: 3 } } }' | iconv -t UTF-16 >utf16
animgraph validate - <utf16
status_is 1
stdout_has '"é"'

check 'a backslash in a value that is no path stays'
animgraph run "$folder/locomotion.json" --set 'sp\eed=1'
status_is 2
stderr_has 'sp\eed'

check 'a file of another kind is replaced only with --force'
write other/ид.h old
animgraph header "$folder/locomotion.json" -o 'other\ид.h'
status_is 2
assert 'the file has changed' grep -qx old other/ид.h
animgraph header "$folder/locomotion.json" -o 'other\ид.h' --force
status_is 0

check 'an output file is replaced, and nothing else is left'
animgraph header "$folder/hero.json" -o 'other\ид.h'
status_is 0
assert 'it holds no header of the hero' grep -q 'HERO_' other/ид.h
assert 'it has carriage returns' lacks $'\r' other/ид.h
assert 'there are other files' test "$(ls -A other)" = ид.h

check 'an input is not overwritten through another spelling'
animgraph header "$folder/hero.json" -o "Z:$work/other/../$folder/HERO.JSON"
status_is 2
stderr_has overwrite

check 'a recording finds its graph by a relative path'
animgraph run "Z:${work//\//\\}\\$folder\\locomotion.json" --record 'other\walk.test.json'
status_is 0
assert 'the path differs' grep -qF "../$folder/locomotion.json" other/walk.test.json
animgraph test other
status_is 0

check 'and from another drive, by an absolute one'
animgraph run "$folder/locomotion.json" --record 'C:\walk.test.json'
status_is 0
assert 'the path differs' grep -qF "Z:$work/$folder/locomotion.json" "$WINEPREFIX/drive_c/walk.test.json"
rm -f "$WINEPREFIX/drive_c/walk.test.json"

check 'a pattern leaves files out, and a path with a drive becomes a URI'
write bad/drafts/a.json '{ nodes: 1 }'
write bad/b.json '{ nodes: 2 }'
animgraph validate "Z:$work\\bad" --exclude 'draft*' --format sarif
status_is 1
stdout_has "file:///Z:$work/bad/b.json"
stdout_lacks a.json

check 'a file may name another by a drive and backslashes'
write other/drive.json "{ model: 'Z:${work//\//\\\\}\\\\$folder\\\\mannequin.glb', nodes: { idle: {} } }"
animgraph validate other/drive.json
status_is 0

check 'a folder lists a name that is longer in UTF-8 than most'
long=$(printf '英%.0s' {1..80})
write "names/$long.json" '{ nodes: { idle: {} } }'
animgraph validate names
status_is 0
stdout_has '1 graph'

check 'NUL and standard error take output'
animgraph header "$folder/hero.json" -o NUL
status_is 0
animgraph header "$folder/hero.json" -o /dev/stderr
stderr_has HERO_

check 'an import makes its folders'
write units.yaml $'tank:\n\tidle:\n\t\tLength: 2\njeep:\n\tidle:\n\t\tLength: 3'
animgraph import units.yaml -o 'new\größer'
status_is 0
assert 'a graph is missing' test -f new/größer/tank.json -a -f new/größer/jeep.json

finish
