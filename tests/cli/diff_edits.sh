#!/usr/bin/env bash
# Seeded edits of the shipped graphs and of every key: `diff` lists each, and lists nothing for another way of writing.
# It follows ANIMGRAPH_EFFORT and ANIMGRAPH_SEED, as the property tests do.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"
# shellcheck source=tools/scripts/common.bash
source tools/scripts/common.bash

python=$(python_for_schemas) || skip 'This needs python3-jsonschema and python3-json5.'
count=$((40 * ${ANIMGRAPH_EFFORT:-1}))
cp graphs/* tests/cli/every_key.json "$work"

check_with() {
    check "$1"
    assert 'it raised' "$python" tests/cli/diff_edits.py "$program" "$work" "$1" "$2"
}

check_with edits_are_listed "$count"
check_with rewriting_is_not_listed $((count / 3))
check_with renames_are_recognised $((count / 5))

finish
