#!/usr/bin/env bash
# The graphs in graphs/, and their scenarios.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"

# The ids of the transitions taken have no gap up to the last that was ever a candidate.
covered="(taken := {step['transition'] for line in lines for step in line['trace']} - {None})
    == set(range(1 + max(taken | {it['transition'] for line in lines for layer in line['layers']
                                  for it in layer['candidates']})))"

for graph in graphs/*.json; do
    [[ $graph != *.test.json ]] || continue
    scenario=${graph%.json}.test.json

    check "$graph has no warnings"
    animgraph validate --strict "$graph" "$scenario"
    status_is 0
    stdout_is_empty

    check "$scenario passes"
    animgraph test "$scenario"
    status_is 0

    check "$scenario takes every transition"
    animgraph run --json --explain "$scenario"
    json_holds "$covered"
done

finish
