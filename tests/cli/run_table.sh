#!/usr/bin/env bash
# The table that animgraph run prints for people.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"

check 'a row and a bar for each sample'
animgraph run graphs/locomotion.json --set speed=0.125 --dt 0.35 --steps 2
status_is 0
stdout_is <<'TABLE'
   time  node   clip        clip time  weight

speed = 0.125
  0.000  > enter move
  0.350  move   idle            0.400   0.750  ###############.....
                walk            0.200   0.250  #####...............
  0.700  move   idle            0.800   0.750  ###############.....
                walk            0.400   0.250  #####...............
TABLE

check '--play asks for a node, in the first layer that has it'
animgraph run graphs/mannequin.json --play wave --set tired=1
status_is 0
stdout_has 'tired = 1, play wave'
stdout_matches 'upper +> enter wave'
animgraph run graphs/mannequin.json --play turn --record -
stdout_has '"play": "turn"'
refused "--play trun: the layer 'base' has no node 'trun'; did you mean 'turn'?" run graphs/mannequin.json --play trun
refused "'exit' is built in" run graphs/mannequin.json --play exit
refused '--play is for a graph' run graphs/mannequin.test.json --play turn

check 'a step with seconds has the updates of one with a count, but for its last'
write seconds.json "{ graph: '$PWD/graphs/locomotion.json', steps: [{ seconds: 0.7, dt: 0.1 }, { seconds: 0.25, dt: 0.1 }] }"
animgraph run "$work/seconds.json" --json
json_holds "[line['time'] for line in lines] == [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95]"
json_holds "[line['layers'][0]['samples'][0]['delta'] for line in lines] == [0.1] * 9 + [0.05]"
animgraph run "$work/seconds.json" --record "$work/recorded.json"
assert 'the recording lacks them' grep -qF '"seconds": 0.25' "$work/recorded.json"
animgraph test "$work/recorded.json"
status_is 0

write scenario.json <<'JSON'
{
  description: 'Two layers.',
  graph: {
    variables: { go: 'trigger', tired: false },
    clips: { gehen: { duration: 1, events: [{ time: 0.25, name: 'step', value: 2 }] }, hüpfen: 1 },
    nodes: { walk: { motion: 'gehen' }, hop: { motion: 'hüpfen', next: 'exit' } },
    transitions: [{ from: 'walk', to: 'hop', when: 'go && !tired', duration: 0.5 }],
    layers: [{ name: 'arms', weight: 0.5, nodes: { rest: {} } }],
  },
  steps: [{ dt: 0.5 }, { description: 'Hop', set: { go: true, tired: false }, dt: 0.25 }, { dt: 1 }],
}
JSON

check 'layers, steps, events and fades'
animgraph run "$work/scenario.json"
stdout_is <<'TABLE'
Two layers.

   time  layer  node   clip    clip time  weight
  0.000  base   > enter walk
  0.000  arms   > enter rest
  0.250  base   > clip step (of gehen, value 2)
  0.500  base   walk   gehen       0.500   1.000  ####################
         arms   rest   -  (layer weight 0.500)

2. Hop (fire go, tired = false)
  0.500  base   > leave walk
  0.500  base   > enter hop
  0.750  base   walk   gehen       0.750   0.500  ##########..........
                hop    hüpfen      0.250   0.500  ##########..........
         arms   rest   -  (layer weight 0.500)
  1.500  base   > leave hop
  1.500  base   > enter exit
  1.750  base   exit   -  (finished)
         arms   rest   -  (layer weight 0.500)
TABLE

check '--explain shows what was taken, and why the rest is not'
animgraph run "$work/scenario.json" --explain
stdout_has '  0.500  base   = took walk -> hop, when go && !tired, fade 0.5 s'
stdout_has '  1.500  base   = took hop -> exit, exit time 1'
stdout_matches '^ +\? .*hop.*go'

check 'a resumed node, whose samples are not the last, gets no empty row'
write resume.json "{ graph: { nodes: { a: { motion: 'a' }, b: { motion: 'b' } } },
  steps: [{ dt: 0.1 }, { play: { node: 'b', fade: 1 }, dt: 0.5 }, { play: { node: 'a', fade: 1 }, dt: 0.5 }] }"
animgraph run "$work/resume.json"
last_line_is '         b      b         0.000   0.250  #####...............'

check 'a mirrored sample says so'
write mirror.json "{ nodes: { a: { motion: { clip: 'a', mirror: true } } } }"
animgraph run "$work/mirror.json"
stdout_has '#  (mirror)'

check 'an overflow is shown'
write ring.json "{ nodes: { a: { motion: 'a', next: 'b' }, b: { motion: 'b', next: 'a' } } }"
animgraph run "$work/ring.json" --dt 1000
status_is 0
stdout_has '! overflow: a layer took 256 transitions'

finish
