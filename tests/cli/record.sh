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
        "events": ["enter shut", "leave shut", "enter swing"]
      }
    },
    { "dt": 0.1, "expect": { "node": "swing", "weights": { "swing": 1 }, "times": { "swing": 0.2 }, "events": [] } },
    {
      "dt": 0.1,
      "expect": { "node": "swing", "weights": { "swing": 1 }, "times": { "swing": 0.25 }, "events": ["finish swing"] }
    },
    {
      "dt": 0.1,
      "count": 2,
      "expect": { "node": "swing", "weights": { "swing": 1 }, "times": { "swing": 0.25 }, "events": [] }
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

check 'too many events are left out, with a word'
write busy.json "{ clips: { a: { duration: 1, events: [{ time: 0, name: 'x' }] } }, nodes: { a: { motion: 'a' } } }"
animgraph_into again.json run busy.json --dt 100000 --record -
stderr_has 'step 1 has too many events'
animgraph test again.json
status_is 0

refused "larger than a file's limit" run busy.json --dt 60000 --steps 100 --record huge.json
assert 'it was written' test ! -e huge.json

cp -r art tests "$work/all"
ln art/door.json twin.json
refused 'which this run reads' run art/door.json --record twin.json
refused 'which this run reads' run tests/deep/door.json --record linked/door.json
refused 'which this run reads' run tests/deep/door.json --record art/door.json
refused 'which is a graph' run odd.json --record art/door.json
assert 'the graph is lost' diff -r art all/art
assert 'the scenario is lost' diff -r tests all/tests
refused "cannot write 'absent/door.json'" run art/door.json --record absent/door.json

finish
