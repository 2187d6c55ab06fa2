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

for command in validate test run draw header import; do stops_at '16 MiB' $command /dev/zero; done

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

finish
