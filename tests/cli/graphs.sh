#!/usr/bin/env bash
# The graphs in graphs/, and their scenarios.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"

check 'they have no warnings'
animgraph validate --strict graphs
status_is 0
stdout_lacks 'passed over'

check 'their scenarios pass, and reach every node and transition'
animgraph test --min-coverage 100 graphs
status_is 0
stdout_lacks '(0 checks)'

finish
