#!/usr/bin/env bash
# The cases in tests/conformance.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"

# Sets `code` and `line` from a first line of "// expect: CODE on line N".
read_expected() { read -r _ _ code _ _ line <"$1"; }

for file in tests/conformance/{blends,transitions,full}/*.json; do
    check "$file"
    animgraph test "$file"
    status_is 0
    last_line_is '1 passed, 0 failed'
done

for file in tests/conformance/invalid/*.json; do
    check "$file"
    read_expected "$file"
    animgraph validate "$file"
    status_is 1
    stdout_matches "^$file:$line:[0-9]+: error: .* \[$code\]$"
done

for file in tests/conformance/warnings/*.json; do
    check "$file"
    read_expected "$file"
    animgraph validate "$file"
    status_is 0
    error_count_is 0
    stdout_matches "^$file:$line:[0-9]+: warning: .* \[$code\]$"
done

finish
