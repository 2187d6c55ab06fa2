#!/usr/bin/env bash
# Joints that are named by their roles, such as '@head', in graphs, scenarios and options.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"
cp graphs/mannequin.glb tools/examples/mixamo/moves/Idle.glb "$work"
cd "$work" || exit

# graph MODEL MASKED_JOINT LEFT_JOINT RIGHT_JOINT
graph() {
    write graph.json "{ model: '$1', animations: [{ file: 'mannequin.glb', prefix: 'my_' }], mirror: { joints: { '$3': '$4' } },
  nodes: { walk: { motion: { clip: 'my_walk', mirror: true } } },
  layers: [{ name: 'arm', mask: ['$2'], nodes: { wave: { motion: 'my_wave' } } }] }"
}

without_masks() { sed 's/"mask": \[[^]]*\]//g' "$1"; }

# plays_as_with_names MODEL ROOT_JOINT MASKED_JOINT LEFT_JOINT RIGHT_JOINT
plays_as_with_names() {
    check "roles play as the names in $1 do"
    graph "$1" "${@:3}"
    animgraph_into named run graph.json --pose --json --dt 0.3 --root "$2"
    graph "$1" @rightUpperArm @leftFoot @rightFoot
    animgraph run graph.json --pose --json --dt 0.3 --root @root
    status_is 0
    assert 'the poses differ' diff <(without_masks named) <(without_masks stdout)
}

plays_as_with_names mannequin.glb root arm.R foot.L foot.R
plays_as_with_names Idle.glb mixamorig:{Hips,RightArm,LeftFoot,RightFoot}

# is_unknown ROLE HINT
is_unknown() {
    check "$1 in a graph, a scenario and an option"
    graph mannequin.glb "$1" foot.L foot.R
    animgraph validate graph.json
    status_is 1
    stdout_has "graph.json:3:34: error: there is no joint '$1' in the model; $2"
    graph mannequin.glb chest foot.L foot.R
    write scenario.json "{ graph: 'graph.json', steps: [{ expect: { joints: { '$1': [0, 0, 0] } } }] }"
    animgraph test scenario.json
    assert 'the scenario gets no hint' grep -qF "the model has no joint '$1'; $2" stdout stderr
    animgraph run graph.json --root "$1"
    status_is 1
    stderr_has "$2"
}

is_unknown @leftToes 'no joint was recognised as that part of a humanoid'
is_unknown @LeftFoot "did you mean '@leftFoot'?"
is_unknown @pelvis "the roles of a humanoid have names such as '@hips'"

finish
