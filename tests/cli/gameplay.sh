#!/usr/bin/env bash
# Windows, variants, slots, seeds and the calls of conditions, in scenarios and in `run` and `test`.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"
cp graphs/mannequin.glb "$work"
cd "$work" || exit

write graph.json <<'JSON'
{
  variables: { vx: 0, vz: 0, attack: 'trigger', aiming: false },
  clips: {
    idle: 2, yawn: { duration: 1, loop: false }, stretch: { duration: 2, loop: false }, heavy_idle: 3,
    slash: { duration: 1, loop: false, events: [
      { time: 0.3, end: 0.55, name: 'hitbox', value: 10, text: 'blade' },
      { time: 0.5, end: 0.9, name: 'canChain' },
      { time: 0.2, name: 'sound', text: 'whoosh\u001b.ogg' } ] },
  },
  variants: { twoHanded: { idle: 'heavy_idle' } },
  nodes: {
    idle: { motion: 'idle', tags: 'free' },
    fidget: { motion: { random: ['yawn', 'stretch'] }, tags: 'free', next: 'idle' },
    slash: { motion: 'slash', next: 'idle' },
    chain: { motion: 'yawn', next: 'idle' },
    scripted: { slot: true, next: 'idle' },
  },
  transitions: [
    { from: 'idle', to: 'fidget', after: [4, 8], when: 'length(vx, vz) < 0.1' },
    { from: { tag: 'free' }, to: 'slash', when: 'attack' },
    { from: ['slash', 'scripted'], to: 'chain', when: 'attack && window(canChain)' },
  ],
  layers: [{ name: 'upper', nodes: {
      off: {}, aim: { motion: 'idle' },
      react: { nodes: { brace: {}, flinch: {} },
               transitions: [{ from: 'entry', to: 'brace', when: 'in(base, idle)' }, { from: 'entry', to: 'flinch' }] } },
    transitions: [
      { from: 'off', to: 'aim', when: 'aiming && tagged(base, free)' },
      { from: 'off', to: 'react', when: 'vz < 0' },
      { from: 'aim', to: 'off', when: '!aiming || in(base, slash)' } ] }],
}
JSON

# scenario STEPS [ROOT_KEYS]: the steps start at line 2, column 1.
scenario() { write scenario.json "{ graph: 'graph.json', ${2:-} steps: ["$'\n'"$1 ] }"; }

passes() {
    check "$1"
    scenario "$2"
    animgraph test scenario.json
    status_is 0
}

# fails STEPS TEXT...
fails() {
    check "$1"
    scenario "$1"
    animgraph test scenario.json
    status_is 1
    error_count_is 1
    for text in "${@:2}"; do stdout_has "$text"; done
}

passes 'windows open and close' "{ set: { attack: true }, seconds: 0.52,
      expect: [{ windows: ['canChain', 'hitbox'], includes: ['open hitbox'], excludes: ['close hitbox', 'clip hitbox'] },
               { layer: 'upper', windows: [] }] },
    { seconds: 0.1, expect: { windows: 'canChain', events: ['close hitbox'] } },
    { set: { attack: true }, expect: { windows: [], events: ['close canChain', 'leave slash', 'enter chain'] } }"
fails "{ play: 'slash', dt: 0.52, expect: { windows: ['hitbox'] } }" \
    "windows: expected ['hitbox'], got ['hitbox', 'canChain'] (the node is 'slash')"
fails "{ expect: { windows: ['hitbox'] } }" 'idle -> slash was not taken' 'attack is not fired'
fails "{ expect: { includes: 'open hitbox' } }" 'idle -> slash was not taken'
fails "{ expect: { windows: ['hitbx'] } }" "did you mean 'hitbox'?"
fails "{ expect: { events: ['close hitbx'] } }" "did you mean 'hitbox'?"

passes 'a variant, in each of its forms' "{ variant: 'twoHanded', dt: 1.5, expect: { weights: { heavy_idle: 1 } } },
    { variant: { name: null, fade: 1 }, dt: 0.25, expect: { weights: { heavy_idle: 0.75, idle: 0.25 } } },
    { dt: 1 }, { variant: { name: 'twoHanded' }, count: 0, expect: { weights: { heavy_idle: 1 } } },
    { variant: null, expect: { weights: { idle: 1 } } }"
fails "{ variant: 'twoHanded', expect: { times: { idle: 0 } } }" "the variant 'twoHanded' plays 'heavy_idle' in its place"
fails '{ expect: { times: { heavy_idle: 0 } } }' "it replaces 'idle' in the variant 'twoHanded', which is not the current one"
fails "{ variant: 'twohanded' }" "no variant 'twohanded'; did you mean 'twoHanded'? [unknown-variant]"
fails '{ variant: { fade: 1 } }' "needs 'name'"
fails '{ variant: false }' "'variant' must be text or an object or null"

passes "a slot plays its clip, in the step's variant, from an offset and at a speed" "
    { play: { node: 'scripted', clip: 'idle', offset: 0.5, speed: 2 }, variant: 'twoHanded', dt: 0.25,
      expect: { node: 'scripted', times: { heavy_idle: 2 } } },
    { dt: 0.6, expect: { node: 'idle', includes: 'finish scripted' } },
    { play: { node: 'slash', speed: -1 }, dt: 0.25, expect: { times: { slash: 0.75 } } },
    { play: { node: 'chain', offset: 0.999999999 }, expect: { includes: 'enter chain' } }"
fails "{ play: 'scripted' }" "2:9: error: the slot 'scripted' has no motion of its own, so it needs a clip"
fails "{ play: { node: 'idle', clip: 'yawn' } }" "only a slot can be given a 'clip'"
fails "{ play: { node: 'scripted', clip: 'yawm' } }" "did you mean 'yawn'?"
fails "{ play: { node: 'idle', offset: 1 } }" "'offset' must be at least 0 and below 1"
fails "{ play: { node: 'idle', speed: 0 } }" "'speed' must be other than 0"

check 'a slot plays any animation of the model, with its root motion'
write slot.json "{ graph: { model: 'mannequin.glb', nodes: { idle: { motion: 'idle' }, any_clip: { slot: true } } },
    rootJoint: 'root', steps: [{ play: { node: 'any_clip', clip: 'turn' }, seconds: 2, expect: { root: { turn: 1.5708 } } }] }"
animgraph test slot.json
status_is 0

fails "{ seconds: 3, expect: { node: 'fidget' } }" "idle -> fidget was not taken: at 3 s, its drawn 'after' of"
fails "{ set: { vx: 3, vz: 4 }, seconds: 9, expect: { node: 'fidget' } }" 'length(vx, vz) < 0.1 fails (the length is 5)'
fails "{ seconds: 8, expect: { excludes: 'enter fidget' } }" 'took idle -> fidget (when length(vx, vz) < 0.1, after 4 to 8 s)'
fails "{ play: 'slash', dt: 0.2 }, { set: { attack: true }, seconds: 0.5, expect: { node: 'chain' } }" \
    "at 0.2 s, window(canChain) fails (it is closed); the clip 'slash' has canChain from 0.5 s to 0.9 s" \
    'step 2 fires attack, which has no lifetime'
fails "{ play: 'slash' }, { dt: 0.95, expect: { node: 'chain' } }" 'slash -> chain was not taken: at 0.7'
stdout_lacks 'it is closed'
fails "{ play: { node: 'scripted', clip: 'yawn' } }, { set: { attack: true }, expect: { node: 'chain' } }" \
    "'scripted' plays no clip that has canChain"
fails "{}, { set: { aiming: true, attack: true }, expect: { layer: 'upper', node: 'aim' } }" \
    'tagged(base, free) fails (base is in slash)'
fails "{}, { set: { vz: -1, attack: true }, expect: { layer: 'upper', node: 'react/brace' } }" \
    '(when in(base, idle)), where base is in slash'

check 'the seed chooses among random motions, and --seed wins over the key'
for seed in 0 1 2 3 4 5 4294967295; do
    animgraph run graph.json --play fidget --seed $seed --json
    clip=$(python3 -c 'import json; print(json.load(open("stdout"))["layers"][0]["samples"][0]["clip"])')
    echo "$clip" >>drawn
    scenario "{ play: 'fidget', expect: { weights: { $clip: 1 } } }" "seed: $seed,"
    animgraph test scenario.json
    status_is 0
    animgraph run scenario.json --seed 0
    stdout_has "$(head -n 1 drawn)"
done
assert 'every seed draws the same' test "$(sort -u drawn | wc -l)" = 2
scenario '{}' 'seed: 4294967296,'
animgraph test scenario.json
stdout_has "'seed' must be from 0 to 4294967295"
refused '--seed must be a whole number from 0 to 4294967295' run graph.json --seed -1
refused "--variant two: the graph has no variant 'two'" run graph.json --variant two
refused '--variant is for a graph' run slot.json --variant twoHanded
refused 'it needs a clip' run graph.json --play scripted

check 'run --json has the variant, the windows, and the text of events'
animgraph run graph.json --json --variant twoHanded --play slash --dt 0.3 --steps 2
json_holds "last['variant'] == 'twoHanded'"
json_holds "[layer['windows'] for layer in last['layers']] == [['canChain'], []]"
json_holds "[it['text'] for it in lines[0]['events'] if it['name'] == 'sound'] == ['whoosh\x1b.ogg']"
json_holds "[(it['kind'], it['name'], it['clip'], it['value'], it.get('text')) for it in last['events']] ==
    [('open', 'canChain', 'slash', 0, None), ('close', 'hitbox', 'slash', 10, 'blade')]"
animgraph run graph.json --json --explain --set vx=2
json_holds "last['variant'] is None"
json_holds "[(it['reasons'], it['tests'][0]['variables']) for it in last['layers'][0]['candidates'] if it['to'] == 'fidget'] ==
    [(['condition', 'after'], {'vx': 2, 'vz': 0})]"

check 'a window that two playbacks have open is listed once'
scenario "{ play: 'slash', dt: 0.35 }, { play: { node: 'slash', restart: true, offset: 0.3, fade: 1 }, dt: 0.1 }"
animgraph run scenario.json --json
json_holds "last['layers'][0]['windows'] == ['hitbox']"

check 'the table has them too'
scenario "{ set: { vx: 1 }, variant: { name: 'twoHanded', fade: 0.5 },
    play: { node: 'scripted', clip: 'slash', offset: 0.1, speed: 2 }, dt: 0.15 }, { variant: null, set: { vx: 0 }, dt: 9 }" 'seed: 7,'
animgraph run scenario.json --explain
stdout_has '1. vx = 1, variant twoHanded over 0.5 s, play scripted with slash from 0.1 at speed 2'
stdout_has "> open hitbox (of slash, value 10, text 'blade')"
stdout_has "text 'whoosh\\u001b.ogg')"
stdout_has '(variant twoHanded)  (window hitbox)'
stdout_has '2. vx = 0, no variant'
stdout_has ', after 4 to 8 s'

check 'a recording plays the same, and notices an edit of a text or of a window'
animgraph run scenario.json --json --record recording.json
cp stdout played
animgraph run recording.json --json
stdout_is <played
assert 'it lacks the windows' grep -qF '"windows": ["hitbox"]' recording.json
animgraph test recording.json
status_is 0
cp graph.json original
for edit in s/blade/point/ s/whoosh/swish/ s/0.55/0.56/; do
    sed "$edit" original >graph.json
    animgraph test recording.json
    stdout_has 'checksum:'
done
cp original graph.json

passes 'a layer is stopped, in each of the forms' "{ set: { attack: true }, dt: 0.4 },
    { stop: false, dt: 0, expect: { node: 'slash' } },
    { stop: true, expect: { finished: true, events: ['close hitbox', 'leave slash', 'enter exit'] } },
    { set: { aiming: true }, play: 'idle', dt: 1, expect: { layer: 'upper', node: 'aim' } },
    { stop: { fade: 1 }, dt: 0.25, expect: [{ weights: { idle: 0.75 } }, { layer: 'upper', finished: false }] },
    { stop: 'upper', play: 'idle', expect: [{ node: 'idle' }, { layer: 'upper', finished: true }] }"
fails "{ stop: 'uper' }" "no layer 'uper'; did you mean 'upper'? [unknown-layer]"
fails '{ stop: { fade: -1 } }' "'fade' must"

check 'a stop is shown and recorded'
scenario "{ set: { aiming: true } }, { stop: { layer: 'upper', fade: 0.5 }, play: 'slash' }, { stop: true }"
animgraph run scenario.json --record stopped.json
stdout_has '2. stop upper over 0.5 s, play slash'
stdout_has '3. stop base'
assert 'it lacks the stop' grep -qF '"stop": "base"' stopped.json
animgraph test stopped.json
status_is 0

check '--update rewrites windows, and the clips of a variant'
scenario "{ variant: 'twoHanded', expect: { weights: { idle: 1 } } }, { play: 'slash', dt: 0.4, expect: { windows: ['canChain'] } }"
animgraph test --update scenario.json
status_is 0
stdout_has 'to { heavy_idle: 1 }'
stdout_has "changed windows from ['canChain'] to ['hitbox']"

check 'coverage counts the variants'
write small.json "{ clips: { a: 1, b: 1, c: 1 }, nodes: { a: { motion: 'a' } },
  variants: { one: { a: 'b' }, two: { a: 'c' } } }"
write small.test.json "{ graph: 'small.json', steps: [{ variant: 'two', count: 0 }, { variant: 'one', expect: { node: 'a' } }] }"
animgraph test small.test.json --min-coverage 100
status_is 1
stdout_has "small.json:2:32: warning: no scenario plays the variant 'two' [uncovered-variant]"
stdout_has '66.6% (nodes 1/1, transitions 0/0, variants 1/2)'
animgraph test small.test.json --coverage --json
json_holds "(last['coverage'][0]['variants'], last['coverage'][0]['variantsPlayed']) == (2, 1)"

finish
