#!/usr/bin/env bash
# test --coverage and --min-coverage.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"
cd "$work" || exit

write game/door.json <<'JSON'
{
  variables: { open: false, kick: 'trigger' },
  nodes: {
    shut: {},
    ajar: { nodes: { swing: {} } },
    broken: { next: 'shut' },
  },
  transitions: [
    { from: 'shut', to: 'ajar', when: 'open' },
    { from: ['shut', 'ajar/swing'], to: 'broken', when: 'kick' },
  ],
  layers: [{ name: 'lamp', nodes: { off: { priority: 1 }, on: {} } }],
}
JSON
write game/opens.json "{ graph: 'door.json', steps: [{ set: { open: true }, expect: { node: 'ajar/swing' } },
  { play: { node: 'on', layer: 'lamp' } }] }"

check 'what was not reached is listed with its place, and a refused play reaches nothing'
animgraph test --coverage game
status_is 0
stdout_is <<'TEXT'
pass  game/opens.json (1 check)
game/door.json:6:5: warning: no scenario enters 'broken' [uncovered-node]
game/door.json:6:15: warning: no scenario takes broken -> shut (exit time 1) [uncovered-transition]
game/door.json:10:5: warning: no scenario takes shut, ajar/swing -> broken (when kick) [uncovered-transition]
game/door.json:12:59: warning: no scenario enters 'on' in the layer 'lamp' [uncovered-node]
cover game/door.json: 50% (nodes 3/5, transitions 1/3)
1 passed, 0 failed
TEXT

check 'the threshold may be met exactly'
animgraph test --min-coverage 50 game
status_is 0
animgraph test --min-coverage 50.01 game
status_is 1
stdout_has 'the scenarios reach 50% of the nodes and transitions, and 50.01% is required [low-coverage]'

check 'scenarios add up, by whatever path they name the graph, and a node counts even if it is left at once'
write game/more/breaks.json "{ graph: '../door.json', steps: [{ set: { kick: true } },
  { play: { node: 'on', layer: 'lamp', force: true } }] }"
animgraph test --min-coverage 100 game/opens.json "$work/game/more"
status_is 0
warning_count_is 0
stdout_has 'cover game/door.json: 100% (nodes 5/5, transitions 3/3)'

check 'a graph with no scenario is not covered'
write game/lone.json '{ nodes: { a: {} } }'
animgraph test --min-coverage 100 game
status_is 1
stdout_has "game/lone.json:1:12: warning: no scenario enters 'a'"
stdout_has 'cover all graphs: 88.8% (nodes 5/6, transitions 3/3)'

inline=$'{ // größe\r\n  description: \'größe\', graph: { nodes: { a: {}, b: {} } }, steps: [{ expect: { node: \'a\' } }] }'
for encoding in utf-8-sig utf-16; do
    check "an inline graph has the scenario's places, in $encoding"
    printf '%s' "$inline" | python3 -c "import sys
sys.stdout.buffer.write(sys.stdin.buffer.read().decode().encode('$encoding'))" | write scenario.json
    animgraph test --coverage scenario.json
    stdout_has "scenario.json:2:50: warning: no scenario enters 'b'"
done

check 'almost all is not shown as 100%'
write scenario.json "{ graph: { nodes: { $(printf 'n%d: {}, ' {0..2999}) } },
  steps: [$(printf "{ play: 'n%d' }, " {1..2999}) { expect: { finished: false } }] }"
animgraph test --min-coverage 100 scenario.json
status_is 1
stdout_has ': 99.9% (nodes 2999/3000'

finish
