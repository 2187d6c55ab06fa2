#!/usr/bin/env bash
# IK, masks with weights and layers in model space, in the commands.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"
cp graphs/mannequin.glb "$work"
cd "$work" || exit

write graph.json "{ model: 'mannequin.glb', variables: { grab: 1, x: 0.3, ground: -0.05 }, nodes: { idle: { motion: 'idle' } },
  layers: [{ name: 'upper', space: 'model', mask: { '@spine': 0.3, '@chest': 1 }, nodes: { wave: { motion: 'wave' } } }],
  ik: [{ type: 'feet', pelvis: '@hips', legs: [{ joints: ['@leftUpperLeg', '@leftLowerLeg', '@leftFoot'], ground: 'ground' }] },
       { type: 'aim', joints: ['@head'], target: [1000, 0, 0], limit: 20 },
       { type: 'two-bone', joints: ['@leftUpperArm', '@leftLowerArm', '@leftHand'], target: ['x', 1.2, 0.3], weight: 'grab' }] }"

check 'variables that only IK reads are used'
animgraph validate --strict graph.json
status_is 0

check 'a scenario sees the solved pose'
write reach.test.json "{ graph: 'graph.json', steps: [{ expect: { joints: { '@leftHand': [0.3, 1.2, 0.3] } } },
  { set: { x: 0.1 }, expect: { joints: { '@leftHand': [0.1, 1.2, 0.3] } } }] }"
animgraph test reach.test.json
status_is 0

check 'each solver says how near it got'
animgraph run graph.json --steps 1 --pose --explain
stdout_has '? feet: @hips is lowered by 0.050'
stdout_matches '\? aim: @head points [67][0-9]\.[0-9] degrees from its target, with a limit of 20$'
stdout_matches '\? two-bone: @leftHand is 0.000 from its target$'
animgraph run graph.json --steps 1 --pose --explain --set grab=0
stdout_matches 'is 0.[1-9][0-9]* from its target, at a weight of 0 \(grab\)$'
animgraph run graph.json --steps 1 --pose
stdout_lacks '? feet'

check 'the JSON has the solvers, the weights and the space'
animgraph run graph.json --steps 1 --pose --explain --json --set x=5
stdout_has '"space": "model"'
stdout_has '"maskWeights": [0.3, 1]'
stdout_has '{"type": "feet", "joint": "@hips", "weight": 1, "drop": 0.05}'
stdout_matches '"type": "two-bone", "joint": "@leftHand", "weight": 1, "distance": 4\.'

check 'a diagram names the weights and the space'
animgraph draw graph.json --format mermaid
stdout_has 'in model space'
stdout_has 'spine at 0.3'

finish
