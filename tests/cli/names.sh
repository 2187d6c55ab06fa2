#!/usr/bin/env bash
# Users' text stays text in every output, and numbers do not follow the locale.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"

# A quote, a format, a line break, a terminal's escape and another script.
name='a\"%s%n\\\n\u001b[2J歩'
shown='a"%s%n\\n\u001b[2J歩'
write graph.json <<JSON
{
  variables: { "$name": 0, go: 'trigger' },
  clips: { "$name": { duration: 1, events: [{ time: 0.25, name: "$name" }] } },
  nodes: { "$name": { motion: "$name" }, other: {} },
  transitions: [{ from: "$name", to: 'other', when: "go &&\\n\`$name\` > 1" }, { from: 'other', to: "$name", when: 'go' }],
  layers: [{ name: "$name", mask: ["$name"], nodes: { a: {} } }],
}
JSON
write scenario.json <<JSON
{ description: "$name", graph: 'graph.json', steps: [
  { description: "$name", set: { "$name": 2 }, play: "$name", dt: 0.5,
    expect: [{ node: 'other', weights: {}, times: { "$name": 0 }, events: [] }, { layer: "$name", finished: true }] },
  { set: { go: true } },
] }
JSON

stays_text() {
    stdout_has "$shown"
    stdout_lacks $'\e'
    assert 'a name breaks a line' lacks_line_start '\u001b'
}
lacks_line_start() { ! sed 's/^[ ?]*//' "$work/stdout" | cut -c "1-${#1}" | grep -qF -- "$1"; }

check 'in the table'
animgraph run "$work/scenario.json" --explain
status_is 0
stays_text

check 'in a failed test'
animgraph test "$work/scenario.json"
error_count_is 5
stays_text

check 'in a diagnostic'
write unknown.json "{ graph: { nodes: { a: {} } }, steps: [{ play: \"$name\" }] }"
animgraph validate "$work/unknown.json"
stays_text

check 'in JSON'
animgraph run "$work/scenario.json" --json --explain
stdout_lacks $'\e'
json_holds "{lines[0]['layers'][0]['node'], lines[0]['layers'][0]['samples'][0]['clip'], last['layers'][1]['name'],
             last['layers'][1]['mask'][0], lines[0]['events'][-1]['name'], list(last['variables'])[0]} == {\"$name\"}"

check "in a file's name"
animgraph test "$work/"$'two\nlines\e.json'
stdout_has 'two\nlines\u001b.json'
animgraph validate --json "$work/"$'\xff"\n.json'
json_holds "last['diagnostics'][0]['file'].endswith('\\ufffd\"\\n.json')"

check 'in a usage error'
animgraph $'\e[2J'
stderr_has '\u001b[2J'

# Any locale with a decimal comma will do.
for locale in $(locale -a); do
    [[ $(LC_ALL=$locale locale decimal_point) == , ]] || continue
    check "numbers under $locale"
    LC_ALL=$locale animgraph run graphs/locomotion.json --set speed=0.25 --dt 0.5
    stdout_matches '0\.500 .* 0\.500 '
    break
done

finish
