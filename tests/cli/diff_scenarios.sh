#!/usr/bin/env bash
# Seeded edits of the shipped graphs: the scenario from `diff -o` tells the two versions apart.
# It follows ANIMGRAPH_EFFORT and ANIMGRAPH_SEED, as the property tests do.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"

cp graphs/* "$work"
rm "$work"/*.test.json

check 'each scenario passes on the old graph and fails on the new'
assert 'it raised' python3 tests/cli/diff_scenarios.py "$program" $((20 * ${ANIMGRAPH_EFFORT:-1})) "$work"/*.json

# differs_in_pose SCRIPT KEY: after that edit, the scenario expects KEY, and tells the two graphs apart.
differs_in_pose() {
    sed "$1" "$work/mannequin.json" >"$work/new.json"
    animgraph diff "$work/old.json" "$work/new.json" -o "$work/pose.test.json"
    status_is 1
    assert "it does not expect $2" grep -q "\"$2\":" "$work/pose.test.json"
    animgraph test "$work/pose.test.json"
    status_is 0
    sed -i 's/old\.json/new.json/' "$work/pose.test.json"
    animgraph test "$work/pose.test.json"
    status_is 1
}

check 'a change of root motion is shown by the root'
cp "$work/mannequin.json" "$work/old.json"
differs_in_pose 's/turn: { loop: false,/& root: false,/' root

check 'another part of an animation with the same length is shown by a joint'
sed 's/wave: { loop: false/&, start: 0, end: 0.5/' "$work/mannequin.json" >"$work/old.json"
differs_in_pose 's/wave: { loop: false/&, start: 0.25, end: 0.75/' joints

finish
