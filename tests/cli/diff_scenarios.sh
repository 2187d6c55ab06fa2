#!/usr/bin/env bash
# Seeded edits of the shipped graphs: the scenario from `diff -o` tells the two versions apart.
# It follows ANIMGRAPH_EFFORT and ANIMGRAPH_SEED, as the property tests do.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"

cp graphs/* "$work"
rm "$work"/*.test.json

check 'each scenario passes on the old graph and fails on the new'
assert 'it raised' python3 tests/cli/diff_scenarios.py "$program" $((20 * ${ANIMGRAPH_EFFORT:-1})) "$work"/*.json

finish
