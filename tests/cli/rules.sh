#!/usr/bin/env bash
# `validate` proves a graph's rules, tells how one is broken, and writes that as a scenario.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"

check 'the rules of the shipped graphs are all proved'
animgraph validate --strict graphs
status_is 0
stdout_matches ', ([1-9][0-9]*) of \1 rules proved: 0 errors, 0 warnings'

cd "$work" || exit

# guard FILE RULES: the attack is listed before the death, and a hit has no way out.
guard() {
    write "$1" <<END
{
  variables: { health: { type: 'int', value: 100 }, attack: 'trigger', hit: 'trigger' },
  clips: { idle: 1, swing: { duration: 0.5, loop: false } },
  nodes: { idle: { motion: 'idle' }, attack: { motion: 'swing', next: 'idle' }, stun: { motion: 'idle', priority: 1 },
           die: { motion: 'idle', meta: { final: true } }, cheer: { motion: 'swing', next: 'idle' } },
  transitions: [
    { from: 'any', to: 'attack', when: 'attack' },
    { from: 'any', to: 'die', when: 'health <= 0' },
    { from: 'idle', to: 'stun', when: 'hit' },
  ],
  allow: ['dead-end', 'instant-loop'],
  rules: [$2],
}
END
}

guard guard.json "{ never: 'attack', while: 'health <= 0' }, { reachable: 'idle' }, { from: 'attack', reaches: 'idle', within: 0.4 }"

check 'a broken rule is an error that tells the input'
animgraph validate guard.json
status_is 1
error_count_is 3
stdout_has "guard.json:12:11: error: the rule that 'attack' never plays while 'health <= 0' is broken: set health = 0, fire attack; enters attack [broken-rule]"
stdout_has "guard.json:7:5: note: this transition enters 'attack'"
stdout_has "is broken: fire hit; is in stun, with no way to get there"
stdout_has "is still in attack, and needs 0.5 s"
last_line_is '1 graph and 0 scenarios checked, 0 of 3 rules proved: 3 errors, 0 warnings'

check 'the graph still plays'
animgraph run guard.json
status_is 0

for format in json sarif github junit; do
    check "the format $format has it"
    animgraph validate --format "$format" guard.json
    status_is 1
    stdout_has 'broken-rule'
    stdout_has 'fire attack; enters attack'
done

check 'each counterexample plays into its breach'
animgraph validate guard.json --counterexamples out/new
status_is 1
stdout_has "the scenario 'out/new/guard.rule-1.json' plays this"
animgraph test out/new
status_is 0
last_line_is '3 passed, 0 failed'
animgraph run --json out/new/guard.rule-2.json
json_holds 'last["layers"][0]["node"] == "stun"'

check 'a graph is checked once, and earlier counterexamples are replaced'
animgraph validate . --counterexamples out/new
status_is 1
error_count_is 3

check 'a file that someone wrote is not replaced'
write out/own/guard.rule-1.json 'mine'
animgraph validate guard.json --counterexamples out/own
status_is 2
stderr_has 'add --force'
assert 'the file has changed' test "$(<out/own/guard.rule-1.json)" = mine

check 'graphs of one name get a file each'
guard a/guard.json "{ reachable: 'idle' }"
guard b/guard.json "{ reachable: 'idle' }"
animgraph validate a b --counterexamples out/both
assert 'a file is missing' test -s out/both/guard.rule-1.json -a -s out/both/guard-2.rule-1.json

check 'a graph inside a scenario is copied into its counterexample'
write inside.json "{ graph: $(<a/guard.json), steps: [] }"
animgraph validate inside.json --counterexamples out/inside
status_is 1
animgraph test out/inside
status_is 0

check 'a rule that cannot fail is a warning'
guard idle.json "{ from: 'cheer', reaches: 'idle', within: 1 }"
animgraph validate idle.json
status_is 0
stdout_has "never applies"
stdout_has '[never-true]'

check 'a rule that is past the budget is a warning, which can be allowed'
python3 - >large.json <<'END'
import json
count = 200
print(json.dumps({
    "variables": {"dead": False, **{f"t{i}": "trigger" for i in range(count)}},
    "nodes": {"die": {"motion": "a"}, **{f"n{i}": {"motion": "a"} for i in range(count)}},
    "transitions": [{"from": "any", "to": "die", "when": "dead"},
                    *({"from": "any", "to": f"n{i}", "when": f"t{i}"} for i in range(count))],
    "rules": [{"never": "n199", "while": "dead"}]}, indent=1))
END
animgraph validate --budget 1 large.json
status_is 0
stdout_has "was neither proved nor broken before the budget ran out [not-checked]"
animgraph validate --budget 1 --strict large.json
status_is 1
animgraph validate --budget 1 --strict --allow not-checked large.json
status_is 0
stdout_has '0 of 1 rule proved'

check 'names stay text'
write odd.json '{ nodes: { "a\u001b[31m\nb": {} }, rules: [{ never: "a\u001b[31m\nb" }] }'
animgraph validate odd.json
status_is 1
stdout_lacks $'\e'

finish
