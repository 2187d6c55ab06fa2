#!/usr/bin/env bash
# animgraph validate, and how a scenario finds its graph.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"

write clean.json "{ nodes: { a: { motion: 'a' } } }"
write warned.json "{ nodes: { a: { motion: 'a' }, any: { motion: 'a' } } }"
write broken.json <<'JSON'
{
  nodes: { a: { moton: 'a' } },
  transitions: [{ from: 'a', to: 'b', exitTime: 1 }],
}
JSON

check 'a clean graph gets only the count'
animgraph validate --strict "$work/clean.json"
status_is 0
stdout_is <<<'1 graph and 0 scenarios checked: 0 errors, 0 warnings'
stderr_is_empty

check 'a warning fails only with --strict'
animgraph validate "$work/warned.json"
status_is 0
stdout_has '[no-effect]'
animgraph validate "$work/warned.json" --strict
status_is 1

check '--allow leaves out the warnings that it names, and no others'
animgraph validate --strict --allow marker-mismatch "$work/warned.json"
status_is 1
for allowed in '--allow=no-effect' '--allow=marker-mismatch,no-effect' '--allow=no-effect --allow=marker-mismatch'; do
    read -ra words <<<"$allowed"
    animgraph validate --strict "${words[@]}" "$work/warned.json"
    status_is 0
    warning_count_is 0
done

check '--budget bounds the search for warnings, which run and test do not make'
python3 - >"$work/pigeons.json" <<'PYTHON'
import itertools, json
pigeons, holes = range(7), range(6)
terms = ['(%s)' % ' || '.join(f'p{pigeon}h{hole}' for hole in holes) for pigeon in pigeons]
terms += [f'(!p{a}h{hole} || !p{b}h{hole})' for a, b in itertools.combinations(pigeons, 2) for hole in holes]
print(json.dumps({'variables': {f'p{pigeon}h{hole}': False for pigeon in pigeons for hole in holes},
                  'nodes': {'a': {}, 'b': {}}, 'transitions': [{'from': 'a', 'to': 'b', 'when': ' && '.join(terms)}]}))
PYTHON
animgraph validate --budget 1 "$work/pigeons.json"
stdout_has '[not-checked]'
animgraph validate --budget 1000 "$work/pigeons.json"
stdout_has '[never-true]'
animgraph run "$work/pigeons.json"
stderr_is_empty

check 'every error of every file is reported'
animgraph validate "$work/broken.json" "$work/clean.json" "$work/warned.json"
status_is 1
stdout_matches 'broken.json:2:17: error: .* \[unknown-key\]$'
stdout_matches 'broken.json:3:34: error: .* \[unknown-node\]$'
stdout_has 'warned.json:1:'

check 'the JSON of a clean graph'
animgraph validate --json "$work/clean.json"
status_is 0
json_holds "lines == [{'diagnostics': []}]"

check 'the JSON of several files is one list'
animgraph validate --json "$work/broken.json" "$work/warned.json" "$work/absent.json"
status_is 2
json_holds "len(lines) == 1"
json_holds "all(list(it) == ['file', 'line', 'column', 'severity', 'code', 'message']
                                    for it in last['diagnostics'])"
json_holds "[(it['file'].split('/')[-1], it['line'], it['severity'], it['code']) for it in last['diagnostics']] == [
    ('broken.json', 2, 'error', 'unknown-key'), ('broken.json', 3, 'error', 'unknown-node'),
    ('warned.json', 1, 'warning', 'no-effect'), ('absent.json', 0, 'error', 'unreadable')]"

for text in '' '[]' '{}' '{ nodes: ' '{ steps: [] }' "{ graph: 'clean.json' }" '{ graph: 1, steps: [] }'; do
    check "one error for: $text"
    write odd.json "$text"
    animgraph validate "$work/odd.json"
    status_is 1
    error_count_is 1
done

check "a scenario's names are checked, but it is not run"
write scenario.json "{ graph: 'clean.json', steps: [{ expect: { node: 'exit', weights: { b: 1 } } }] }"
animgraph validate "$work/scenario.json"
status_is 1
stdout_has '[unknown-clip]'
error_count_is 1

check "a graph's path is relative to its scenario, or absolute"
write deep/relative.json "{ graph: '../clean.json', steps: [] }"
write deep/absolute.json "{ graph: '$work/clean.json', steps: [] }"
animgraph validate "$work/deep/relative.json" "$work/deep/absolute.json"
status_is 0

check 'a graph that is not there is reported where it is named'
write scenario.json "{ graph: 'absent.json', steps: [] }"
animgraph validate "$work/scenario.json"
status_is 2
stderr_has "scenario.json:1:10: error: the graph '$work/absent.json': cannot read the file"

check 'with the name of a neighbour that is close'
write scenario.json "{ graph: 'claen.json', steps: [] }"
animgraph validate "$work/scenario.json"
stderr_has "there is no such file; did you mean 'clean.json'? [unreadable]"

check "a named graph's errors are reported in its own file"
write scenario.json "{ graph: 'broken.json', steps: [] }"
animgraph test "$work/scenario.json"
status_is 1
stdout_has 'broken.json:2:17: error:'

inline=$'{ // größe\r\n  description: \'größe\', graph: { nodes: { a: { moton: \'a\' } } }, steps: [] }'
for encoding in utf-8 utf-8-sig utf-16; do
    check "an inline graph's errors have the scenario's lines and columns, in $encoding"
    printf '%s' "$inline" | python3 -c "import sys
sys.stdout.buffer.write(sys.stdin.buffer.read().decode().encode('$encoding'))" | write scenario.json
    animgraph validate "$work/scenario.json"
    stdout_matches 'scenario.json:2:48: error: .* \[unknown-key\]$'
done

check 'a repeated key hides no other error'
write scenario.json "{ graph: 'clean.json', steps: [{ dt: 1, dt: 2 }, { play: 'b' }] }"
animgraph validate "$work/scenario.json"
stdout_has '[duplicate-key]'
stdout_has '[unknown-node]'
error_count_is 2

check 'a scenario that names a scenario as its graph gets one error'
write scenario.json "{ graph: 'scenario.json', steps: [] }"
animgraph validate "$work/scenario.json"
stdout_has "1:10: error: 'scenario.json' is a scenario, not a graph"
error_count_is 1

check 'a repeated key in an inline graph is reported once'
write scenario.json '{ graph: { nodes: { a: {}, a: {} } }, steps: [] }'
animgraph validate "$work/scenario.json"
error_count_is 1

# A graph that is nested $1 deep.
nested() { python3 -c "print('{ nodes: { a: {} }, meta: ' + '[' * ($1 - 1) + ']' * ($1 - 1) + ' }')"; }

check 'a graph may nest as deep inline as in its own file'
write scenario.json "{ graph: $(nested 64), steps: [] }"
write deep.json "$(nested 64)"
animgraph validate "$work/scenario.json" "$work/deep.json"
status_is 0

check 'and no deeper'
write scenario.json "{ graph: $(nested 65), steps: [] }"
write deep.json "$(nested 65)"
animgraph validate "$work/scenario.json" "$work/deep.json"
error_count_is 2
stdout_matches 'deep.json:.* 64 \[limit\]$'

finish
