#!/usr/bin/env bash
# validate and test on folders: what is found, what is passed over, and the counts.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"
cd "$work" || exit

graph="{ nodes: { a: { motion: 'a' } } }"
steps="steps: [{ expect: { node: 'a' } }]"

write assets/b.json "$graph"
write assets/b.test.json "{ graph: 'b.json', $steps }"
write assets/a/deep/c.JSON5 "$graph"
write assets/tests/c.json "{ graph: '../a/deep/c.JSON5', $steps }"
write assets/.cache/broken.json '{ nodes'
write assets/._b.json 'a resource fork'
write assets/notes.txt '{ nodes'
ln -s .. assets/a/up
ln -s ../.. assets/a/outside
ln -s deep assets/a/same
ln -s nowhere assets/dangling.png
ln -s b.json assets/twin.json
mkfifo assets/pipe.json
write stray.json '{ nodes'

check 'each file is found once, and hidden ones and links upwards are left out'
animgraph validate --strict assets assets/ assets/b.json
status_is 0
stdout_is <<<'2 graphs and 2 scenarios checked: 0 errors, 0 warnings'

check 'test runs the scenarios, in order'
animgraph test assets/
status_is 0
stdout_is <<'TEXT'
pass  assets/b.test.json (1 check)
pass  assets/tests/c.json (1 check)
2 passed, 0 failed
TEXT

check 'test takes graphs among the files that it is given'
animgraph test assets/b.json assets/b.test.json
status_is 0
last_line_is '1 passed, 0 failed'

check 'a link to a folder elsewhere is followed, and a hidden folder is searched if it is named'
mkdir linked
ln -s ../assets/a/deep linked/art
animgraph validate linked assets/.cache
last_line_is '2 graphs and 0 scenarios checked: 1 error, 0 warnings'

passed_over() {
    check "passed over: ${1:0:70}"
    write mixed/b.json "$graph"
    write mixed/other.json "$1"
    animgraph validate --verbose mixed
    status_is 0
    stdout_has 'skip  mixed/other.json'
    last_line_is '1 graph and 0 scenarios checked, 1 other JSON file passed over: 0 errors, 0 warnings'
    animgraph validate mixed mixed/other.json
    status_is "${2:-1}"
}

passed_over '{"name": "game", "version": "1.0.0", "description": "A game", "scripts": {"test": "make"}}'
passed_over '{"frames": {"run 0.ase": {"duration": 100}}, "meta": {"layers": [], "frameTags": []}}'
passed_over '{"type": "object", "properties": {"nodes": {"type": "object"}, "steps": {"type": "array"}}}'
passed_over '{"width": 8, "height": 8, "layers": [{"data": [1]}], "tilesets": [], "version": 1}'
passed_over '{"asset": {"version": "2.0"}, "nodes": [{"name": "hips"}], "scenes": []}' 0 # named, it is checked as a model
passed_over '{"nodes": [{"id": 1}], "edges": []}'
passed_over '{"title": "Rules", "gravity": 9.8, "modes": {"easy": {"lives": 9}}}'
passed_over '{"players": [1, 2]}'
passed_over '{"version": 3}'
passed_over '[{"nodes": {}}]'
passed_over '{}'

# caught CODE TEXT
caught() {
    check "caught: $2"
    write mixed/other.json "$2"
    animgraph validate mixed
    status_is 1
    stdout_matches "^mixed/other.json:.* \[$1\]$"
    error_count_is 1
}

caught syntax "{ nodes: { a: { motion: 'a' } }"
caught syntax "{ title: 'Hero', nodes { a: {} } }"
caught syntax "{ description: 'cut sh"
caught syntax $'<<<<<<< HEAD\n{ "nodes": { "a": {} } }'
caught syntax $'version https://git-lfs.example/spec/v1\noid sha256:4d7a\nsize 12\n'
caught syntax ''
caught syntax $'{"caf\xe9": 1, "title": "in Windows-1252"}'
caught syntax $'{"id": 1}\n{"id": 2}'
caught syntax "{ graph: 'b.json' steps: [] }"
caught unknown-key '{ nods: { a: {} } }'
caught unknown-key '{ Nodes: { a: {} } }'
caught unknown-key "{ name: 'Hero', nodes: { a: {} } }"
caught unknown-key "{ graph: 'b.json', step: [] }"
caught unknown-key "{ grap: 'b.json', steps: [] }"
caught unknown-key "{ graph: 'b.json', steps: [], nodes: {} }"
caught missing-key '{ variables: { speed: 0 } }'
caught missing-key '{ steps: [] }'
caught missing-key "{ graph: 'b.json' }"
caught wrong-type "{ nodes: ['idle'] }"

for text in "{ states: { a: {} }, transitions: [] }" "{ name: 'Hero', by: 'me', node: { a: {} }, transitions: [] }"; do
    check "caught, with more than one mistake: $text"
    write mixed/other.json "$text"
    animgraph validate mixed
    status_is 1
done

check 'test fails on a broken graph that no scenario names'
write assets/broken.json '{ nods: { a: {} } }'
animgraph test assets
status_is 1
stdout_has 'FAIL  assets/broken.json (has errors)'

check '--exclude takes a name, the end of a path, or a pattern'
for pattern in broken.json assets/broken.json 'bro*'; do
    animgraph test assets --exclude "$pattern"
    last_line_is '2 passed, 0 failed'
done
animgraph test assets --exclude roken.json --exclude ./assets/tests/
last_line_is '1 passed, 1 failed'

check 'a link to a graph that is gone cannot be read'
ln -s gone.json linked/hero.json
animgraph validate linked
status_is 2
stderr_has 'linked/hero.json: error: cannot read it'

check "a graph's diagnostics come once, under its plainest path"
write shared/z.json "{ nodes: { a: { motion: 'a' }, any: { motion: 'a' } } }"
write shared/tests/1.json "{ graph: '../z.json', $steps }"
write shared/tests/2.json "{ graph: '$work/shared/z.json', $steps }"
animgraph validate shared
warning_count_is 1
stdout_matches '^shared/z.json:1:'
last_line_is '1 graph and 2 scenarios checked: 0 errors, 1 warning'

check 'test is silent about warnings, and tells of errors once'
animgraph test shared
warning_count_is 0
write shared/z.json '{ nodes: { a: { motion: "a", nxet: "a" } } }'
animgraph test shared
error_count_is 1
stdout_has 'FAIL  shared/tests/2.json (its graph has errors)'

check 'finding nothing is a failure'
mkdir empty
write foreign/package.json '{"name": "game"}'
for command in validate test; do
    for folder in empty foreign; do
        animgraph "$command" "$folder"
        status_is 1
        stdout_matches "^$folder: error: .* \[nothing-to-check\]$"
    done
done
stdout_has '1 other JSON file passed over'

check 'and so is a test run with no expectation'
write idle.json "{ graph: $graph, steps: [{ count: 3 }, { expect: { tolerance: 1 } }] }"
animgraph test idle.json
status_is 1
stdout_has 'no scenario has an expectation'
animgraph test idle.json assets/b.test.json
status_is 0

check 'a depfile names all that was read, and is written only if all is well'
write 'odd dir/#$.json' "$graph"
write named/s.json "{ graph: '../odd dir/#\$.json', $steps }"
animgraph test named --depfile rule.d
assert 'the rule differs' diff - rule.d <<'RULE'
rule.d: \
  named/s.json \
  odd\ dir/\#$$.json
RULE
animgraph test shared --depfile failed.d
assert 'it was written' test ! -e failed.d

finish
