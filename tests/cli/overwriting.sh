#!/usr/bin/env bash
# A command replaces its own kind of output, and any other file only with --force.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"
cp graphs/{locomotion.json,locomotion.test.json,mannequin.glb,sprite-hero.png} "${work:?}"
cd "$work" || exit
write walk.ini $'File=sprite-hero.png\nFrames=2\nDuration=1\nFrameWidth=8\nFrameHeight=8'

# Each is a kind, and a command that writes one to the path that follows.
writers=('page view locomotion.json -o' 'header header locomotion.json -o' 'schema schema -o' 'schema schema graph -o'
    'schema schema scenario -o' 'picture draw locomotion.json -o' 'picture draw locomotion.json --format mermaid -o'
    'picture draw locomotion.test.json -o' 'depfile validate locomotion.json --depfile'
    'depfile test locomotion.test.json --depfile' 'recording run locomotion.json --record'
    'recording run locomotion.test.json --record' 'graph import walk.ini -o')
for format in text json sarif github junit; do
    writers+=("report validate locomotion.json --format $format -o" "report test locomotion.test.json --format $format -o")
done

mkdir theirs
cp locomotion.json locomotion.test.json mannequin.glb sprite-hero.png walk.ini theirs
write theirs/a.controller $'%YAML 1.1\n--- !u!91 &9100000\nAnimatorController:'
write theirs/package.json '{ "name": "game" }'
write theirs/index.html $'<!doctype html>\n<title>Game</title>'
write theirs/game.h '/* The game. */'
write theirs/flow.mmd $'flowchart TB\n  a --> b'
write theirs/flow.dot 'digraph { a -> b }'
write theirs/logo.svg '<svg xmlns="http://www.w3.org/2000/svg"></svg>'
write theirs/game.d $'game.o: \\\n  game.c'
write theirs/Makefile $'out: \\\n  game.c\n\tcc game.c'
write theirs/notes.txt 'Three tests passed, two failed'
write theirs/by-hand.json '{ "graph": "locomotion.json", "steps": [{ "expect": { "node": "move", "weights": {} } }] }'

for writer in "${writers[@]}"; do
    read -r kind command <<<"$writer"
    read -ra words <<<"$command"
    is_built "${words[0]}" || continue
    check "$command writes to a new file, an empty one and a device, and over its own output"
    rm -f out
    for target in out out ./out /dev/null /dev/stdout; do
        animgraph "${words[@]}" $target
        status_is 0
    done
    : >out
    animgraph "${words[@]}" out
    status_is 0
    cp out "$kind.$RANDOM.ours"

    check "$command knows its output with CRLF, and as UTF-16"
    sed -i 's/$/\r/' out
    { printf '\xEF\xBB\xBF' && cat out; } | iconv -f UTF-8 -t UTF-16LE >wide
    for _ in crlf wide; do
        animgraph "${words[@]}" out
        status_is 0
        cp wide out
    done

    check "$command keeps what a log on standard output has"
    echo 'earlier line' >log
    "$program" "${words[@]}" /dev/stdout >>log
    "$program" "${words[@]}" /dev/stderr 2>>log >/dev/null
    assert 'it is lost' test "$(head -n 1 log)" = 'earlier line'
done

for writer in "${writers[@]}"; do
    read -r kind command <<<"$writer"
    read -ra words <<<"$command"
    is_built "${words[0]}" || continue
    check "$command replaces another kind of file only with --force"
    for other in theirs/* *.ours; do
        cp "$other" out
        animgraph "${words[@]}" out
        if [[ $other == "$kind".*.ours ]]; then
            status_is 0
        else
            assert "$other is replaced" cmp -s "$other" out
            stderr_has 'add --force'
        fi
    done
    cp theirs/notes.txt out
    animgraph "${words[@]}" out --force
    status_is 0
    assert 'it is not replaced' lacks Three out
done

for command in 'view -o' 'draw -o' 'header -o' 'validate -o' 'test --depfile' 'run --record'; do
    read -ra words <<<"$command"
    is_built "${words[0]}" || continue
    refused 'which this run reads' "${words[@]}" locomotion.json locomotion.json --force
done
write modelled.json "{ model: 'mannequin.glb', nodes: { idle: { motion: 'idle' } } }"
write drawn.json "{ sheets: { s: { image: 'sprite-hero.png', size: [8, 8], grid: [1, 1] } },
  clips: { a: { sheet: 's', frames: 0, frameDuration: 1 } }, nodes: { a: { motion: 'a' } } }"
for command in 'view -o' 'draw -o' 'header -o' 'validate -o' 'validate --depfile' 'run --record'; do
    read -ra words <<<"$command"
    is_built "${words[0]}" || continue
    check "$command keeps the files that its input leads to"
    animgraph "${words[@]}" ./mannequin.glb modelled.json --force
    status_is 2
    stderr_has 'which this run reads'
    assert 'the model is lost' cmp -s mannequin.glb theirs/mannequin.glb
    cp theirs/mannequin.glb .
done
check 'test keeps the graph of its scenario'
animgraph test locomotion.test.json -o locomotion.json --force
status_is 2
assert 'the graph is lost' cmp -s locomotion.json theirs/locomotion.json
cp theirs/locomotion.json .
! is_built view || refused 'which this run reads' view drawn.json -o sprite-hero.png --force
refused 'a file that is imported' import walk.ini -o sprite-hero.png --force
refused 'which is the report' validate locomotion.json -o both --depfile both

check 'a recording that has got a comment is kept'
animgraph run locomotion.json --record noted.json
sed -i '1a // The walk that we shipped.' noted.json
animgraph run locomotion.json --record noted.json
status_is 2

check 'import writes nothing while one of its graphs would change'
printf '%s:\n\twalk:\n\t\tStart: 0\n' ant bee >units.yaml
animgraph import units.yaml -o units/
sed -i '1a // Tuned by hand.' units/bee.json
rm units/ant.json
animgraph import units.yaml -o units/
status_is 2
stderr_has "would overwrite 'units/bee.json' with other content"
assert 'the edit is lost' grep -q Tuned units/bee.json
assert 'a part is written' test ! -e units/ant.json
animgraph import units.yaml -o units/ --force
status_is 0
assert 'it is not replaced' lacks Tuned units/bee.json

finish
