#!/usr/bin/env bash
# animgraph test: a wrong or misspelt expectation fails, and says what differed.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"

write graph.json <<'JSON'
{
  variables: { speed: 0, lives: { type: 'int' }, ready: false, jump: { type: 'trigger', lifetime: 'forever' },
               lean: { type: 'float', damping: 1 } },
  clips: {
    idle: 1,
    walk: { duration: 1, events: [{ time: 0.5, name: 'footstep' }] },
    leap: { duration: 1, loop: false },
  },
  nodes: {
    move: { motion: { argument: 'speed', motions: ['idle', 'walk'], thresholds: [0, 1] }, tags: ['free', 'ground'] },
    air: { tags: 'busy', nodes: { leap: { motion: 'leap', tags: 'up' } } },
  },
  transitions: [{ from: 'move', to: 'air', when: 'jump' }, { from: 'move', to: 'exit', when: 'lives < 0' }],
  layers: [{ name: 'upper', nodes: { rest: {}, wave: { motion: 'idle' } } }],
}
JSON

# The steps start at line 2, column 1.
test_steps() {
    write scenario.json "{ graph: 'graph.json', steps: ["$'\n'"$1 ] }"
    animgraph test "$work/scenario.json"
}

passes() {
    check "$1"
    test_steps "$2"
    status_is 0
    last_line_is '1 passed, 0 failed'
}

# fails STEPS MESSAGE
fails() {
    check "$1"
    test_steps "$1"
    status_is 1
    stdout_has "$2"
    error_count_is 1
    last_line_is '0 passed, 1 failed'
}

passes 'every kind of expectation, when it is right' "{ set: { speed: 0.75 }, dt: 0.25, count: 3, expect: [
    { node: 'move', finished: false, weights: { idle: 0.25, walk: 0.75, leap: 0 }, times: { walk: 0.75 },
      events: ['enter move', 'clip footstep'] },
    { layer: 'upper', node: 'rest', weights: {}, events: ['enter rest'] }] }"
stdout_has 'scenario.json (8 checks)'
passes 'one update of 1/60 s is the default' '{ expect: { times: { idle: 0.016667 }, tolerance: 0.00001 } }'
passes 'the default tolerance' '{ set: { speed: 0.0009 }, expect: { weights: { idle: 1 } } }'
passes 'a wider tolerance' '{ set: { speed: 0.1 }, expect: { weights: { idle: 1 }, tolerance: 0.11 } }'
passes 'a tolerance of 0' '{ dt: 0.1, expect: { times: { idle: 0.1 }, tolerance: 0 } }'
passes "a loop's end is its start" \
    '{ dt: 0.9999, expect: { times: { idle: 0 } } }, { dt: 0.0002, expect: { times: { idle: 1 } } }'
passes 'a finished layer' "{ set: { lives: -1 }, expect: { node: 'exit', finished: true, weights: {} } }"
passes 'count 0 does not update, and false clears a trigger' "{},
    { set: { jump: true }, count: 0, expect: { node: 'move', weights: { idle: 1 }, events: [] } },
    { set: { jump: false }, expect: { node: 'move' } }"
passes 'play in another layer, with a fade' "{}, { play: { node: 'wave', layer: 'upper', fade: 1 }, dt: 0.25,
    expect: { layer: 'upper', node: 'wave', weights: { idle: 0.25 } } }"
passes 'more events in an update than a game gets by default' "{}, { set: { speed: 1 }, dt: 200,
    expect: { events: [$(printf "'clip footstep', %.0s" {1..200})] } }"

fails "{ expect: { node: 'air/leap' } }" "scenario.json:2:19: error: step 1: node: expected 'air/leap', got 'move'"
fails "{}, { description: 'Wave', expect: { layer: 'upper', node: 'wave' } }" \
    "step 2 (Wave), layer 'upper': node: expected 'wave', got 'rest'"
fails "{ expect: [{ node: 'move' }, { finished: true }] }" 'finished: expected true, got false'
fails '{ expect: { weights: { idle: 0.998 } } }' "weight of 'idle': expected 0.998, got 1 (tolerance 0.001)"
fails '{ expect: { weights: { idle: 1, walk: 0.5 } } }' "weight of 'walk': expected 0.5, got 0"
fails '{ set: { speed: 0.25 }, expect: { weights: { idle: 0.75 } } }' \
    "weight of 'walk': expected 0 as it is not listed, got 0.25"
fails '{ dt: 0.25, expect: { times: { idle: 0.5 } } }' "time of 'idle': expected 0.5, got 0.25"
fails '{ dt: 1.25, expect: { times: { idle: 1.25 } } }' "time of 'idle': expected 1.25, got 0.25"
fails "{ play: 'air/leap', dt: 2, expect: { times: { leap: 0 } } }" "time of 'leap': expected 0, got 1"
fails '{ expect: { times: { walk: 0 } } }' "time of 'walk': expected 0, but the clip is not playing"
fails '{ expect: { events: [] } }' "events: expected [], got ['enter move']"
fails "{}, { expect: { events: ['enter move'] } }" "events: expected ['enter move'], got []"
fails "{ expect: { events: ['leave move'] } }" "events: expected ['leave move'], got ['enter move']"
fails "{}, { set: { jump: true }, expect: { events: ['enter air/leap', 'leave move'] } }" \
    "got ['leave move', 'enter air/leap'] (the first difference is at event 1)"
fails "{}, { set: { speed: 1 }, dt: 99, expect: { events: [$(printf "'clip footstep', %.0s" {1..50})] } }" \
    "'clip footstep', ...] (the first difference is at event 51)"
fails '{ set: { speed: 1 }, dt: 100000, expect: { events: [] } }' 'events: too many to compare'
stdout_has 'warning: step 1: an update had more than 65536 events'
fails '{ set: { speed: 1 }, dt: 50000, count: 21, expect: { events: [] } }' 'events: too many to compare'

passes 'seconds are updates of dt, and the last is shortened' "{ seconds: 0.25, dt: 0.1, expect: { times: { idle: 0.25 } } },
    { seconds: 0.001, expect: { times: { idle: 0.251 }, tolerance: 0.00001 } },
    { set: { jump: true }, seconds: 0, dt: 0, expect: { node: 'move' } }"
fails "{ seconds: 0.25, dt: 0.1, expect: { finished: true } }" 'step 1 runs from 0 s to 0.25 s'
fails '{ seconds: 1, count: 2 }' "a step takes 'count' or 'seconds', but not both"
fails '{ seconds: 1, dt: 0 }' "'dt' must be above 0 in a step with 'seconds'"
fails '{ seconds: -1 }' "'seconds' must be 0 or more"
fails '{ seconds: 1e30, dt: 1e-300 }' '2:12: error: the scenario has more updates than the limit'

passes 'includes and excludes ignore order, other events and other layers' "{ set: { speed: 1 }, seconds: 2,
    expect: [{ includes: ['clip footstep', 'enter move'], excludes: 'leave move' },
             { layer: 'upper', includes: 'enter rest', excludes: ['clip footstep'] }] },
    { expect: { includes: [], excludes: ['enter move'] } }"
fails "{ expect: { includes: ['enter move', 'enter air/leap'] } }" \
    "2:38: error: step 1: includes: expected 'enter air/leap', but the step has only ['enter move']"
stdout_has 'jump is not fired'
fails "{ dt: 0.25 }, { set: { speed: 1 }, seconds: 2, expect: { excludes: ['clip footstep'] } }" \
    "excludes: expected no 'clip footstep', but it came at 0.5 s"
fails "{ set: { speed: 1 }, dt: 100000, expect: { excludes: 'leave move' } }" 'excludes: too many to compare'
fails "{ set: { speed: 1 }, dt: 100000, expect: { includes: ['enter move', 'leave move'] } }" 'includes: too many to compare'
fails "{ expect: { excludes: ['clip footstap'] } }" "did you mean 'footstep'?"
fails "{ expect: { includes: 'footstep' } }" "an event must be 'clip NAME'"

passes "tags come in any order, and include a sub-graph's" "{ expect: [{ tags: ['ground', 'free'] }, { layer: 'upper', tags: [] }] },
    { set: { jump: true }, expect: { tags: ['up', 'busy'] } }"
fails "{ expect: { tags: 'free' } }" "tags: expected ['free'], got ['free', 'ground'] (the node is 'move')"
fails "{ expect: { tags: ['free', 'ground', 'up'] } }" '2:38: error: step 1: tags:'
stdout_has 'move -> air was not taken'
fails "{ expect: { tags: ['fre'] } }" "no tag 'fre'; did you mean 'free'?"
fails '{ expect: { tags: [1] } }' 'a tag must be text'

passes 'variables of every type' '{ set: { lean: 1, lives: 3, ready: true }, seconds: 1,
    expect: { variables: { lean: 0.5, lives: 3, ready: true, jump: false } } },
    { set: { jump: true }, count: 0, expect: { variables: { jump: true } } }'
fails '{ set: { lean: 1 }, dt: 1, expect: { variables: { lean: 1 } } }' \
    "variable 'lean': expected 1, got 0.5 (tolerance 0.001); it is damped, and on its way to 1"
fails '{ set: { lives: 2000000001 }, expect: { variables: { lives: 2000000000 }, tolerance: 5 } }' \
    "variable 'lives': expected 2000000000, got 2000000001"
fails '{ set: { jump: true }, expect: { variables: { jump: true } } }' "variable 'jump': expected true, got false"
fails '{ expect: { variables: { sped: 0 } } }' "did you mean 'speed'?"
fails '{ expect: { variables: { ready: 0 } } }' "the bool 'ready' must be true or false"

fails '{ expect: { joints: { hand: [0, 0, 0] } } }, { expect: { joints: {} } }' "2:13: error: 'joints' needs a model"
fails '{ expect: { root: { turn: 0 } } }' "'root' needs a model"

fails '{ expects: {} }' "2:3: error: a step has no key 'expects'; did you mean 'expect'? [unknown-key]"
fails '{ expect: { weight: {} } }' "no key 'weight'; did you mean 'weights'? [unknown-key]"
fails "{ expect: { node: 'move', node: 'move' } }" '[duplicate-key]'
fails "{ expect: { node: 'mvoe' } }" "has no node 'mvoe'; did you mean 'move'? [unknown-node]"
fails "{ expect: { node: 'rest' } }" "did you mean the one in the layer 'upper'?"
fails "{ expect: { layer: 'uper', node: 'rest' } }" "no layer 'uper'; did you mean 'upper'? [unknown-layer]"
fails "{ expect: { layr: 'upper', node: 'rest' } }" "did you mean 'layer'?"
fails "{ expect: { track: 'upper', node: 'rest' } }" "an expectation has no key 'track'"
fails "{ play: 'old', expect: { node: 'old', events: ['enter old'] } }" "2:9: error: the layer 'base' has no node 'old'"
fails '{ set: { old: 1 } }, { set: { old: 2 } }' "no variable 'old'"
fails '{ expect: { weights: { idle: 1, wlak: 0 } } }' "no clip 'wlak'; did you mean 'walk'? [unknown-clip]"
fails '{ expect: { times: { Idle: 0 } } }' "no clip 'Idle'; did you mean 'idle'?"
fails "{ expect: { weights: { idle: '1' } } }" 'a weight must be a number, not text (take away the quotes) [wrong-type]'
fails "{ expect: { events: ['entr move'] } }" "not 'entr move'; did you mean 'enter'?"
fails "{ expect: { events: ['footstep'] } }" "an event must be 'clip NAME'"
fails "{ expect: { events: ['enter mov'] } }" "did you mean 'move'?"
fails "{ expect: { events: ['clip footstap'] } }" "no clip event 'footstap'; did you mean 'footstep'? [unknown-event]"
fails '{ expect: { events: [1] } }' 'an event must be text'
fails '{ expect: { tolerance: -1 } }' '[out-of-range]'
fails '{ expect: [true] }' 'an expectation must be an object'
fails '{ set: { sped: 1 } }' "no variable 'sped'; did you mean 'speed'? [unknown-variable]"
fails '{ set: { speed: true } }' "the float 'speed' must be a number"
fails '{ set: { lives: 0.5 } }' "the int 'lives' must be a whole number"
fails '{ set: { ready: 1 } }' "the bool 'ready' must be true or false"
fails "{ expect: { node: 'air' } }" "'air' is a sub-graph, and a layer is in one of its nodes"
fails "{ expect: { events: ['leave any'] } }" "a layer is never in 'any'"
fails "{ play: 'air/lep' }" "did you mean 'air/leap'?"
fails "{ play: 'air' }" "only a plain node can be played, and 'air' is a sub-graph"
fails "{ play: 'exit' }" "'exit' is built in"
fails '{ play: { fade: 1 } }' '[missing-key]'
fails "{ play: { node: 'move', fade: -1 } }" '[out-of-range]'
fails '{ dt: -1 }' "'dt' must be 0 or more"
fails '{ count: 1.5 }' "'count' must be a whole number"
fails '{ count: 6000000 }, { count: 6000000 }' 'more updates than the limit of 10000000 [limit]'
fails "'wait'" 'a step must be an object'

check 'one unknown name is reported for each thing that it should be'
test_steps "{ set: { old: 1 }, expect: [{ node: 'old', times: { old: 0 } }, { layer: 'upper', node: 'old' }] }"
error_count_is 4

check 'a flood of differences is cut short'
test_steps "$(printf '{ expect: { finished: true } }, %.0s' {1..30})"
error_count_is 20
stdout_has '(30 differences, the first 20 shown)'

check 'several files are all run, and counted'
animgraph test "$work/scenario.json" graphs/locomotion.test.json graphs/hero.test.json
status_is 1
stdout_has 'pass  graphs/hero.test.json'
last_line_is '2 passed, 1 failed'

check 'a file that cannot be read outweighs a failure'
animgraph test "$work/absent.json" "$work/scenario.json" graphs/locomotion.test.json
status_is 2
last_line_is '1 passed, 2 failed'

check 'a graph is not a test'
animgraph test graphs/hero.json
status_is 1
stdout_has 'found only graphs, and no scenario'
error_count_is 1

finish
