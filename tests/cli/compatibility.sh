#!/usr/bin/env bash
# What users have written against an earlier release still works: programs, scripts, graphs and scenarios.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"

check 'the stored graphs load whole, and play as they did'
animgraph validate tests/compat/stored
status_is 0
stdout_lacks '[no-effect]'
animgraph test tests/compat/stored
status_is 0

check 'the stored graphs keep their ids'
for graph in crane:0x0B75B2D4795F6495 knight:0x5D41AB605D50EE72 slime:0x3E809533EEA2EE41; do
    animgraph header "tests/compat/stored/${graph%:*}.json"
    stdout_has "${graph#*:}"
done

finish
