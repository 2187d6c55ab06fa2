#!/usr/bin/env bash
# animgraph test: the expectations `joints` and `root` see what `run --pose` shows.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"
cp graphs/mannequin.{glb,json} "$work"
cd "$work" || exit
mv mannequin.json rooted.json
grep -v '^  root:' rooted.json >mannequin.json

# scenario ROOT_KEYS STEPS: the steps start at line 2, column 1.
scenario() { write scenario.json "{ graph: 'mannequin.json', $1 steps: ["$'\n'"$2 ] }"; }

# fails ROOT_KEYS STEPS MESSAGE
fails() {
    check "$1 $2"
    scenario "$1" "$2"
    animgraph test scenario.json
    status_is 1
    stdout_has "$3"
    error_count_is 1
}

# The joints of the last line of `run --json`.
last_joints() { tail -n 1 stdout | python3 -c 'import json, sys; print(json.dumps(json.load(sys.stdin)["joints"]))'; }

for keys in '' "rootJoint: 'root',"; do
    check "joints have the bits of run --pose, in the middle of an inertial transition: $keys"
    scenario "$keys" '{ set: { speed: 4 }, seconds: 0.7 }, { set: { turn: true }, seconds: 0.06 }'
    animgraph run scenario.json --pose --json
    json_holds "('root' in last) == bool('${keys:0:4}')"
    joints=$(last_joints)
    scenario "$keys" "{ set: { speed: 4 }, seconds: 0.7 }, { set: { tired: 1 }, count: 0 },
        { set: { tired: 0, turn: true }, seconds: 0.06, expect: { joints: $joints, tolerance: 0 } },
        { count: 0, expect: { joints: $joints, tolerance: 0.00001 } }"
    animgraph test scenario.json
    status_is 0
done

check 'joints and run --pose have IK applied, also in a step with no update'
write reach.json "{ model: 'mannequin.glb', variables: { y: 1.2 }, nodes: { walk: { motion: 'walk' } },
    ik: [{ type: 'two-bone', joints: ['@leftUpperArm', '@leftLowerArm', '@leftHand'], target: [0.3, 'y', 0.2] }] }"
write scenario.json "{ graph: 'reach.json', steps: [{ seconds: 0.3, expect: { joints: { 'hand.L': [0.3, 1.2, 0.2] } } },
    { set: { y: 1.6 }, count: 0, expect: { joints: { 'hand.L': [0.3, 1.6, 0.2] } } }] }"
animgraph test scenario.json
status_is 0
animgraph run reach.json --pose --json
json_holds "abs(last['joints']['hand.L'][1] - 1.2) < 0.001"

check "root adds up the step's updates along the axes that it began with, at any frame rate"
for dt in 2 0.1 0.007; do
    scenario "rootJoint: 'root'," "{ set: { speed: 1.2 }, dt: 5 },
        { seconds: 1, dt: $dt, expect: { root: { translation: [0, 0, 1.2], turn: 0 }, joints: { root: [0, 0, 0] } } },
        { set: { turn: true }, seconds: 2, dt: $dt, expect: { root: { translation: [1.32, 0, 0], turn: 1.5708 }, tolerance: 0.03 } },
        { count: 0, expect: { root: { translation: [0, 0, 0], turn: 0 } } }"
    animgraph test scenario.json
    status_is 0
done

check "the graph's own root joint needs no flag and no rootJoint"
animgraph run rooted.json --pose --json --set turn=true --dt 1
json_holds "abs(last['root']['turn'] - 1.5708) < 1e-3"
json_holds "last['joints']['root'] == [0, 0, 0]"
write scenario.json "{ graph: 'rooted.json', steps: [{ set: { turn: true }, seconds: 1, expect: { root: { turn: 1.5708 } } }] }"
animgraph test scenario.json
status_is 0

check "rootJoint and --root win over the graph's joint"
# The hand swings forwards, and so goes 0.34 while the graph's joint goes 0.21.
write scenario.json "{ graph: 'rooted.json', rootJoint: 'hand.L', steps: [{ set: { speed: 1.2 }, dt: 0.25, expect: { root: { translation: [0, 0, 0.34] }, tolerance: 0.01 } }] }"
animgraph test scenario.json
status_is 0
animgraph run rooted.json --root hand.L --json --set speed=1.2 --dt 0.25
json_holds "abs(last['root']['translation'][2] - 0.34) < 0.01"

check 'scenarios with and without a root joint share a graph, and its coverage'
scenario "rootJoint: 'root'," '{ set: { turn: true }, seconds: 2, expect: { joints: { root: [0, 0, 0] } } }'
write plain.json "{ graph: 'mannequin.json', steps: [{ set: { wave: true }, seconds: 3, expect: { node: 'move' } }] }"
animgraph test scenario.json plain.json --min-coverage 100
status_is 0

check 'a recording keeps the root joint, and --root wins over it'
animgraph run scenario.json --record -
stdout_has '"rootJoint": "root"'
animgraph run scenario.json --root hipz
status_is 1
stderr_has "'hipz'"

fails '' '{ dt: 0, expect: { joints: { root: [0, 0.5, 0] } } }' \
    "2:36: error: step 1: joint 'root': expected [0, 0.5, 0], got [0, 0, 0], which is 0.5 away (tolerance 0.001)"
fails "rootJoint: 'root'," '{ set: { turn: true }, seconds: 1, expect: { root: { turn: 90 } } }' \
    "root 'turn': expected 90, got 1.5708 radians, which is 90.0 degrees"
fails "rootJoint: 'root'," '{ expect: { root: { translation: [0, 0, 1] } } }' \
    "root 'translation': expected [0, 0, 1], got [0, 0, 0], which is 1 away"
fails '' '{ expect: { joints: { hipz: [0, 0, 0] } } }' "the model has no joint 'hipz'; did you mean 'hips'? [unknown-joint]"
fails '' '{ expect: { joints: { hips: [0, 0] } } }' "'hips' must be a list of 3 numbers, but has 2"
fails '' '{ expect: { joints: { hips: 1 } } }' 'a position must be a list'
fails '' '{ expect: { root: { turn: 0 } } }, { expect: { root: { turn: 0 } } }' "'root' needs a root joint"
fails "rootJoint: 'root'," '{ expect: { root: {} } }' "'root' needs 'translation', 'turn' or both"
fails "rootJoint: 'root'," '{ expect: { root: { trun: 0 } } }' "did you mean 'turn'?"
fails "rootJoint: 'rot'," '{ expect: { root: { turn: 0 } } }' "1:39: error:"
stdout_has "did you mean 'root'?"

check 'a root joint needs a model'
write scenario.json "{ graph: { nodes: { a: {} } }, rootJoint: 'root', steps: [] }"
animgraph validate scenario.json
status_is 1
stdout_has "'rootJoint' needs a model"

check '--update rewrites only the numbers that are wrong'
scenario "rootJoint: 'root'," '{ set: { turn: true }, dt: 1, expect: { root: { turn: 1 }, joints: { root: [0.0, 7, -0] } } }'
animgraph test --update scenario.json
status_is 0
assert 'the file is wrong' grep -qF '{ root: { turn: 1.5708 }, joints: { root: [0.0, 0, -0] } }' scenario.json

finish
