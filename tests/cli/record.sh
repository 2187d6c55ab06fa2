#!/usr/bin/env bash
# run --record writes a scenario that passes today, and fails when the graph behaves otherwise.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"

check 'the recording of every scenario passes, with the same run'
mkdir "$work/all"
for file in tests/conformance/{blends,transitions,full}/*.json graphs/*.test.json; do
    [[ $file != *generated-[1-4]* && $file != *six-days* ]] || continue
    recording=$work/all/${file//\//-}
    animgraph_into "$work/first" run --json "$file" --record "$recording"
    animgraph run --json "$recording"
    assert "$file runs otherwise" cmp "$work/first" "$work/stdout"
done
animgraph test "$work/all"
status_is 0

check 'a recording fails after every edit that changes what was played'
mkdir "$work/edited"
cp graphs/hero.json graphs/hero.test.json "$work/edited"
notices_edits() {
    "$program" run "${@:2}" --record "$work/edited/recorded.json" >/dev/null
    assert "an edit goes unnoticed by: run ${*:2}" \
        python3 tests/cli/edits.py "$program" "$work"/edited/{hero,recorded}.json "$1"
}
notices_edits 150 "$work/edited/hero.test.json"
notices_edits 30 "$work/edited/hero.json" --set speed=3 --set attack=true --set aiming=true --steps 150
write edited/long.json "{ graph: 'hero.json', steps: [{ set: { speed: 4, jump: true }, count: 120 },
    { set: { grounded: false }, count: 30 }, { set: { grounded: true }, dt: 0.1, count: 400 }] }"
notices_edits 30 "$work/edited/long.json"

check 'it still passes after edits that change nothing that was played'
sed -i "s/^  clips: {/&\n    first: 1,/; s/^  nodes: {/&\n    unused: { motion: 'first' },/
    s/cheer: { duration: 2.0/cheer: { duration: 3/; s/damping: 0.1,/damping: 0.1000001,/" "$work/edited/hero.json"
animgraph test "$work/edited/recorded.json"
status_is 0

cd "$work" || exit
door() {
    write art/door.json "{ variables: { open: false }, clips: { shut: 1, swing: { duration: $1, loop: false } },
      nodes: { shut: { motion: 'shut' }, swing: { motion: 'swing' } },
      transitions: [{ from: 'shut', to: 'swing', when: 'open' }] }"
}

check "a graph's run gets a step for each update with events, and one for each stretch between"
door 0.25
mkdir -p tests/deep
animgraph run art/door.json --set open=false --set open=true --dt 0.1 --steps 5 --record tests/deep/door.json
stdout_has '> finish swing'
# Users' recordings hold such checksums, so these must stay as they are.
assert 'the recording differs' diff - tests/deep/door.json <<'JSON'
{
  "graph": "../../art/door.json",
  "steps": [
    {
      "set": { "open": true },
      "dt": 0.1,
      "expect": {
        "node": "swing",
        "weights": { "swing": 1 },
        "times": { "swing": 0.1 },
        "events": ["enter shut", "leave shut", "enter swing"],
        "checksum": [995.0427, 4.5812]
      }
    },
    {
      "dt": 0.1,
      "expect": {
        "node": "swing",
        "weights": { "swing": 1 },
        "times": { "swing": 0.2 },
        "events": [],
        "checksum": [996.7509, 1.2111]
      }
    },
    {
      "dt": 0.1,
      "expect": {
        "node": "swing",
        "weights": { "swing": 1 },
        "times": { "swing": 0.25 },
        "events": ["finish swing"],
        "checksum": [994.6306, 999.793]
      }
    },
    {
      "dt": 0.1,
      "count": 2,
      "expect": {
        "node": "swing",
        "weights": { "swing": 1 },
        "times": { "swing": 0.25 },
        "events": [],
        "checksum": [995.331, 2.8938]
      }
    }
  ]
}
JSON

check 'it fails once the graph has changed'
animgraph test tests
status_is 0
door 0.35
animgraph test tests
status_is 1

recorded() {
    check "$1"
    animgraph run "${@:3}" --record "$2"
    status_is 0
    animgraph test "$2"
    status_is 0
}

ln -s tests/deep linked
recorded 'from a scenario whose expectations are wrong, into another folder' again.json tests/deep/door.json
recorded 'over an earlier recording' again.json art/door.json --dt 1/7 --steps 20
recorded 'through a link' linked/other.json art/door.json
recorded 'with no update' again.json art/door.json --steps 0
recorded 'from a pipe' again.json <(cat art/door.json)
recorded 'from standard input' again.json /dev/stdin <art/door.json
assert 'it names standard input' lacks stdin again.json
write odd.json '{ variables: { "\"=\n": 0 }, nodes: { "<\u001b歩>": { motion: "%s\\" } }, layers: [{ name: "\t", nodes: { a: {} } }] }'
recorded 'with odd names' again.json odd.json --set $'"=\n=0.1'

images_are() { assert "the images are not $2" test "$(grep -oP '"image": "\K[^"]*' "$1" | xargs)" = "$2"; }
sheets="{ sheets: { a: { image: 'skins/a.png' }, b: { image: '../b.png' }, c: { image: '/c.png' }, d: {},
                    e: { image: 'res://e.png' }, f: { image: 'C:/f.png' } }, nodes: { a: {} } }"
write art/inline.json "{ graph: $sheets, steps: [{}] }"
recorded "a graph that is copied in keeps its images" tests/deep/inline.json art/inline.json
images_are tests/deep/inline.json '../../art/skins/a.png ../../b.png /c.png res://e.png C:/f.png'
recorded "and so does one from a pipe" art/piped.json <(echo "$sheets")
images_are art/piped.json '../skins/a.png ../../b.png /c.png res://e.png C:/f.png'

check 'to standard output, in place of the table'
animgraph_into piped.json run art/door.json --record -
animgraph test piped.json
status_is 0

check 'too many events are left to the checksum, with a word'
write busy.json "{ clips: { a: { duration: 1, events: [{ time: 0, name: 'x' }] } }, nodes: { a: { motion: 'a' } } }"
animgraph_into again.json run busy.json --dt 100000 --record -
stderr_has 'step 1 has too many events'
animgraph test again.json
status_is 0
sed -i 's/time: 0,/time: 0.5,/' busy.json
animgraph test again.json
stdout_has 'step 1: checksum: '

check 'a request that is inertial but has no fade is recorded as it was'
write cut.json "{ graph: 'art/door.json', steps: [{}, { play: { node: 'swing', inertial: true } }] }"
animgraph run cut.json --record cut-recorded.json
assert 'it is not' grep -qF '"inertial": true' cut-recorded.json

check 'a checksum is two numbers'
write short.json "{ graph: 'art/door.json', steps: [{ expect: { checksum: [1] } }, { expect: { checksum: [1, 'a'] } }] }"
animgraph test short.json
error_count_is 2

refused "larger than a file's limit" run busy.json --dt 60000 --steps 100 --record huge.json
assert 'it was written' test ! -e huge.json

cp -r art tests "$work/all"
ln art/door.json twin.json
refused 'which this run reads' run art/door.json --force --record twin.json
refused 'which this run reads' run tests/deep/door.json --record linked/door.json
refused 'which this run reads' run tests/deep/door.json --record art/door.json
refused 'which is not a recording' run odd.json --record art/door.json
assert 'the graph is lost' diff -r art all/art
assert 'the scenario is lost' diff -r tests all/tests
refused "cannot write 'absent/door.json'" run art/door.json --record absent/door.json

finish
