#!/usr/bin/env bash
# animgraph test --update rewrites the expectations that fail, and nothing else.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"
root=$PWD
cd "$work" || exit

write graph.json <<'JSON'
{
  variables: { speed: 0, lives: { type: 'int', value: 3 }, ready: false, jump: 'trigger' },
  clips: {
    idle: 1,
    walk: { duration: 1, events: [{ time: 0.5, name: 'footstep' }] },
    "it's up": { duration: 1, loop: false },
    blink: { frames: [4, 5], frameDuration: 0.5 },
  },
  nodes: {
    move: { motion: { argument: 'speed', motions: ['idle', 'walk'], thresholds: [0, 1] }, tags: ['free', 'ground'] },
    "l'air": { motion: "it's up" },
  },
  transitions: [{ from: 'move', to: "l'air", when: 'jump' }],
  layers: [{ name: 'face', nodes: { eyes: { motion: 'blink' } } }],
}
JSON

steps_in() { write "$1" "{ graph: 'graph.json', steps: ["$'\n'"$2 ] }"; }
file_is() { assert "$1 differs" diff "$2" "$1"; }

# becomes STEPS NEW_STEPS
becomes() {
    check "$1"
    steps_in scenario.json "$1"
    steps_in wanted.json "$2"
    for _ in first second; do
        animgraph test --update scenario.json
        status_is 0
        file_is scenario.json wanted.json
    done
    warning_count_is 0
}

becomes "{ set: { jump: true }, expect: { node: 'move', finished: true } }" \
    "{ set: { jump: true }, expect: { node: 'l\\'air', finished: false } }"
becomes '{ set: { jump: true }, expect: { "node": "move", "weights": {} } }' \
    "{ set: { jump: true }, expect: { \"node\": \"l'air\", \"weights\": { \"it's up\": 1 } } }"
becomes '{ set: { speed: 0.25 }, expect: { weights: { walk: .250, idle: 1 }, times: { walk: 0.0170, idle: 5 } } }' \
    '{ set: { speed: 0.25 }, expect: { weights: { walk: .250, idle: 0.75 }, times: { walk: 0.0170, idle: 0.0167 } } }'
becomes '{ set: { speed: 1 }, dt: 0.5, expect: { weights: { idle: 1 }, times: {idle: 0.5} } }' \
    '{ set: { speed: 1 }, dt: 0.5, expect: { weights: { walk: 1 }, times: {walk: 0.5} } }'
becomes '{ set: { speed: 0.5 }, expect: { weights: { idle: 0.5, blink: 0 } } }' \
    '{ set: { speed: 0.5 }, expect: { weights: { idle: 0.5, blink: 0, walk: 0.5 } } }'
becomes '{ expect: [{ times: { idle: 1 }, tolerance: 1e-5 }, { times: { idle: 1 }, tolerance: 0 }] }' \
    '{ expect: [{ times: { idle: 0.016667 }, tolerance: 1e-5 }, { times: { idle: 0.016666668 }, tolerance: 0 }] }'
becomes "{ dt: 0.6, expect: [{ frames: { blink: 4 }, layer: 'face' }, { frames: { blink: 4 } }] }" \
    "{ dt: 0.6, expect: [{ frames: { blink: 5 }, layer: 'face' }, { frames: {} }] }"
becomes '{ expect: { variables: { speed: 1, lives: 0, ready: true, jump: false } } }' \
    '{ expect: { variables: { speed: 0, lives: 3, ready: false, jump: false } } }'
becomes "{ expect: [{ tags: 'free' }, { tags: [] }, { layer: 'face', tags: ['free', 'ground'] }] }" \
    "{ expect: [{ tags: ['free', 'ground'] }, { tags: ['free', 'ground'] }, { layer: 'face', tags: [] }] }"
becomes "{ expect: { includes: ['leave move', 'enter move', 'clip footstep'], excludes: 'enter move' } }" \
    "{ expect: { includes: ['enter move'], excludes: [] } }"
becomes "{ set: { speed: 1 }, dt: 1, expect: { events: ['clip footstep', 'leave move',] } }" \
    "{ set: { speed: 1 }, dt: 1, expect: { events: ['enter move', 'clip footstep',] } }"
becomes "{ set: { speed: 1 }, dt: 2, expect: { events: [ // all of them
    'leave move',
    // the left foot
    'clip footstep', // lands
    'finish move' // never
  ], weights: {
    idle /* a */ : /* b */ 1, // c
    blink: 1,
  } } }" "{ set: { speed: 1 }, dt: 2, expect: { events: [ // all of them
    'enter move',
    // the left foot
    'clip footstep', // lands
    'clip footstep' // never
  ], weights: {
    /* a */ /* b */ // c
    walk: 1,
  } } }"
becomes "{ set: { speed: 1 }, dt: 1, expect: { events: [
    'enter move' // first
  ] } }" "{ set: { speed: 1 }, dt: 1, expect: { events: [
    'enter move', // first
    'clip footstep'
  ] } }"

check 'each change is reported, in every format'
for format in text github junit sarif json; do
    steps_in scenario.json "{}, { description: 'Wink', expect: { layer: 'face', node: 'exit', weights: {} } }"
    animgraph test --update scenario.json --format $format
    status_is 0
    stdout_has "step 2 (Wink), layer 'face': changed node from 'exit' to 'eyes'"
done
stdout_has 'changed weights from {} to { blink: 1 }'
json_holds "[(it['line'], it['column'], it['code']) for it in last['diagnostics']][0] == (2, 59, 'updated-expectation')"
json_holds "last['tests'] == [{'file': 'scenario.json', 'outcome': 'passed', 'checks': 2, 'differences': 0, 'updated': 2}]"

check 'a recording is updated to a new recording, checksums included'
animgraph run graph.json --set speed=0.5 --steps 20 --record recording.json
sed 's/idle: 1,/idle: 2,/' graph.json >slower.json
sed -i 's/graph.json/slower.json/' recording.json
animgraph test --update recording.json
stdout_has 'changed checksum'
animgraph run recording.json --record again.json
file_is recording.json again.json

for encoding in UTF-8 UTF-16LE UTF-16BE; do
    check "$encoding with a byte order mark and CRLF stays so"
    encoded() {
        printf "\xEF\xBB\xBF// é 😀\r\n{ graph: 'graph.json', steps: [{ expect: { tags: [\r\n\t'free',\r\n%b] } }] }" "$1" |
            iconv -f UTF-8 -t $encoding
    }
    encoded '' >scenario.json
    encoded "\t'ground',\r\n" >wanted.json
    animgraph test --update scenario.json
    status_is 0
    file_is scenario.json wanted.json
done

check 'a folder is updated file by file, through links, and an inline graph is covered once'
inline() { echo "{ steps: [{ expect: { node: '$1' } }], graph: { nodes: { a: {} /* kept */ } } }"; }
write folder/inline.json "$(inline exit)"
write folder/broken.json "$(inline misspelt)"
write folder/fine.json "$(inline a)"
write target.json "$(inline exit)"
ln -s ../target.json folder/link.json
chmod 640 folder/inline.json
touch -d 2001-01-01 folder/fine.json
animgraph test --update folder --coverage
status_is 1
stdout_has 'pass  folder/inline.json (1 check, 1 updated)'
last_line_is '3 passed, 1 failed'
assert 'a graph is covered twice' test "$(grep -c '^cover folder/inline' stdout)" = 1
file_is folder/inline.json <(inline a)
file_is target.json <(inline a)
file_is folder/broken.json <(inline misspelt)
assert 'the link is replaced' test -L folder/link.json
assert 'the mode is lost' test "$(stat -c %a folder/inline.json)" = 640
assert 'a file that passes is written' test "$(date -r folder/fine.json +%Y)" = 2001

check 'a file that would still fail is left alone'
steps_in scenario.json "{ expect: { finished: true } }, { set: { speed: 1 }, dt: 100000, expect: { events: [] } }"
cp scenario.json wanted.json
animgraph test --update scenario.json
status_is 1
stdout_has 'the file is left as it is: it would still fail'
stdout_has 'finished: expected true, got false'
file_is scenario.json wanted.json

check 'a file that would be too large to read is left alone'
steps_in scenario.json "{ set: { speed: 1 }, dt: 49999, count: 20, expect: { events: [] } }"
cp scenario.json wanted.json
animgraph test --update scenario.json
status_is 1
stdout_has 'with the new values, the file is larger than the limit'
file_is scenario.json wanted.json

check 'a file that cannot be written whole is left alone'
steps_in scenario.json "{ set: { speed: 1 }, dt: 1000, expect: { events: [] } }"
cp scenario.json wanted.json
(ulimit -f 4 && animgraph test --update scenario.json && exit "$status")
status=$?
status_is 2
stderr_has "cannot write 'scenario.json'"
file_is scenario.json wanted.json

check 'a pipe cannot be updated'
animgraph test --update - <scenario.json
status_is 2
stdout_has 'a pipe cannot be rewritten [not-updated]'

check 'scenarios with random layouts keep their comments and all that passes'
assert 'one does not' python3 "$root/tests/cli/update.py" "$program"

finish
