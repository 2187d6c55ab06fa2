#!/usr/bin/env bash
# A failing test says what happened, and why the expected transition was not taken.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"
cd "$work" || exit

write graph.json <<'JSON'
{
  variables: { speed: { type: 'float', damping: 1 }, grounded: true, heavy: false, armed: true, open: false,
    jump: 'trigger', attack: 'trigger', hit: 'trigger', knock: 'trigger', dodge: { type: 'trigger', lifetime: 0.1 } },
  nodes: { idle: { motion: 'idle' }, run: {}, jump: { motion: 'jump' }, fall: {}, land: {}, roll: {}, cheer: {},
    flip: {}, hurt: { priority: 1 }, rest: { motion: 'idle' },
    fight: { nodes: { smash: {}, jab: {} },
      transitions: [{ from: 'entry', to: 'smash', when: 'heavy && armed' }, { from: 'entry', to: 'jab' }] },
    house: { nodes: { hall: {} }, transitions: [{ from: 'entry', to: 'hall', when: 'open' }] } },
  transitions: [
    { from: 'any', to: 'hurt', when: 'hit' },
    { from: 'idle', to: 'jump', when: 'jump && grounded' },
    { from: 'idle', to: 'run', when: 'speed > 0.9' },
    { from: 'idle', to: 'fight', when: 'attack' },
    { from: 'idle', to: 'house', when: 'knock' },
    { from: 'jump', to: 'flip', when: 'jump' },
    { from: 'jump', to: 'roll', when: 'dodge', exitTime: 0.25, until: 0.5 },
    { from: 'jump', to: 'fall', exitTime: 1 },
    { from: 'jump', to: 'rest', exitTime: 1 },
    { from: 'fall', to: 'land', when: '!heavy' },
    { from: 'land', to: 'exit', when: 'open' },
  ],
}
JSON

# explains WHAT STEPS NOTE...
explains() {
    check "$1"
    write scenario.json "{ graph: 'graph.json', steps: ["$'\n'"$2 ] }"
    animgraph test scenario.json
    status_is 1
    error_count_is 1
    for note in "${@:3}"; do stdout_has "$note"; done
}

explains 'the whole of a failure' $'{ dt: 0.5 },\n{ description: \'Leap\', dt: 0.25, set: { jump: true, grounded: false },
  expect: { node: \'jump\' } }'
stdout_is <<'TEXT'
scenario.json:4:19: error: step 2 (Leap): node: expected 'jump', got 'idle' [failed-expectation]
    4 |   expect: { node: 'jump' } } ] }
      |                   ^
scenario.json:3:1: note: step 2 runs from 0.5 s to 0.75 s, and stays in 'idle'
graph.json:11:5: note: idle -> jump was not taken: at 0.5 s, grounded is false
FAIL  scenario.json (1 difference)
0 passed, 1 failed
TEXT

explains "a trigger is inspected while it is set, even in the node that the first instant enters" \
    "{ set: { jump: true, grounded: false }, count: 30, expect: { node: 'jump' } }" \
    'at 0 s, took entry -> idle' 'idle -> jump was not taken: at 0 s, grounded is false'
stdout_lacks 'not fired'
explains 'a trigger of the step before' \
    "{ set: { jump: true, grounded: false } }, { set: { grounded: true }, expect: { node: 'jump' } }" \
    'jump is not fired' 'scenario.json:2:1: note: step 1 fires jump, which has no lifetime'
explains 'a trigger that another transition used' "{}, { set: { jump: true }, expect: { node: 'flip' } }" \
    'jump -> flip was not taken: at 0.0167 s, a transition before it had used up jump'
explains 'a press that lapses before its window' \
    "{ set: { jump: true }, dt: 0.05 }, { set: { dodge: true }, dt: 0.05, count: 8, expect: { node: 'roll' } }" \
    'its exit time 0.25 comes in 0.' 'step 2 fires dodge, which waits for 0.1 s at most'
stdout_lacks 'not fired'
explains 'a press after its window' \
    "{ set: { jump: true }, dt: 0.6 }, { set: { dodge: true }, dt: 0.3, expect: { node: 'roll' } }" \
    "jump -> roll was not taken: at 0.6 s, its 'until' of 0.5 has passed"
explains 'an earlier transition' "{}, { set: { jump: true, hit: true }, expect: { node: 'jump' } }" \
    'graph.json:10:5: note: at 0.0167 s, took idle -> hurt (when hit)' 'passed over for the earlier one to hurt'
explains 'an earlier one with the same exit time, inside one long update' \
    "{ set: { jump: true }, dt: 5, expect: { node: 'rest' } }" \
    'jump -> rest was not taken: at 1 s, its exit time came, but an earlier one was taken'
explains 'an exit time that is still to come' "{ set: { jump: true }, dt: 0.25, count: 3, expect: { node: 'fall' } }" \
    'jump -> fall was not taken: at 0.75 s, its exit time 1 comes in 0.25 s'
explains 'a damped value, as far as it got' "{ set: { speed: 1 }, dt: 0.001, count: 2000, expect: { node: 'run' } }" \
    'at 2 s, speed > 0.9 fails (speed is 0.7'
explains 'a node that was entered, and left again' "{ set: { jump: true }, dt: 2, expect: { node: 'jump' } }" \
    "'jump' is left at 1 s" 'at 1 s, took jump -> fall (exit time 1)'
stdout_lacks 'was not taken'
explains 'a node that is left at the instant it is entered' \
    "{ set: { jump: true, grounded: false, attack: true }, expect: { node: 'jump' } }" \
    'the one to fight was taken, as this one did not hold (when jump && grounded), where grounded is false'
explains 'another way into a sub-graph' "{}, { set: { attack: true }, expect: { node: 'fight/smash' } }" \
    'by way of fight/entry -> fight/jab' 'graph.json:7:21: note: fight/entry -> fight/smash was not taken' \
    'where heavy is false and armed is true'
explains 'no way into a sub-graph' "{}, { set: { knock: true }, expect: { node: 'house/hall' } }" \
    'no route through house holds; not the one to house/hall (when open), where open is false'
explains 'the first leg of a longer way' "{ expect: { node: 'land' } }" \
    "idle -> jump, on the way to 'land', was not taken"
stdout_lacks 'idle -> run'
explains 'no way from here' "{ set: { hit: true }, expect: { node: 'land' } }" \
    "no transitions lead from 'hurt' to 'land'"
explains 'no way at all' "{ expect: { node: 'cheer' } }" "no transition leads to 'cheer'"
explains 'a play that is refused' "{ set: { hit: true } }, { play: 'cheer', expect: { node: 'cheer' } }" \
    'did not play cheer: hurt has a higher priority'
explains 'a step with no update' "{}, { set: { jump: true }, count: 0, expect: { node: 'jump' } }" \
    'step 2 has no update' 'holds: the next update takes it'
explains 'a layer that has not finished' "{ play: 'land', expect: { finished: true } }" \
    'land -> exit was not taken' 'open is false'
explains 'an event that did not come' "{}, { expect: { events: ['leave idle', 'enter jump'] } }" \
    'idle -> jump was not taken'
explains 'a clip that is not playing' "{}, { expect: { times: { jump: 0 } } }" 'idle -> jump was not taken'

explains 'no way out of exit' "{ play: 'land', set: { open: true }, expect: { node: 'idle' } }" \
    'the layer has finished, and only play leads on from exit'

check "a way through a sub-graph's any, which is entered by a node's path"
write scenario.json "{ graph: { variables: { go: false }, nodes: { a: {}, s: { nodes: { b: {}, c: {} } }, z: {} },
  transitions: [{ from: 'a', to: 's/c', when: 'go' }, { from: 's/any', to: 'z', when: 'go' }] },
  steps: [{ expect: { node: 'z' } }] }"
animgraph test scenario.json
stdout_has "a -> s/c, on the way to 'z', was not taken"

check 'a long history is cut to its end'
write scenario.json "{ graph: { nodes: { a: { motion: 'a', next: 'b' }, b: { motion: 'a', next: 'a' }, c: {} } },
  steps: [{ dt: 1, count: 5000, expect: { node: 'c' } }] }"
animgraph test scenario.json
stdout_has 'the last 6 of its 5001 moves follow'
stdout_has 'scenario.json:1:70: note: at 5000 s, took b -> a'
assert 'there are not 8 notes' test "$(grep -c ': note: ' stdout)" -eq 8

finish
