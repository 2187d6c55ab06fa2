# shellcheck shell=bash
# Shared by the scripts here. Each is run from the repository's root as `bash SCRIPT PATH_TO_animgraph`, and is a list
# of cases:
#
#   check 'what should hold'
#   animgraph validate some.json
#   status_is 1
#   stdout_has 'some text'
#
# and ends with `finish`. Files that a case writes go in $work.

set -u
program=$(realpath "${1:?usage: bash $0 PATH_TO_animgraph}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

passed=0 failed=0 status=0
case_name='' case_failed=0 case_assertions=0

fail() {
    case_failed=1
    printf 'FAIL  %s: %s\n' "$case_name" "$1"
    head -n 20 "$work/stdout" | cut -c 1-400 | sed 's/^/  stdout: /'
    head -n 20 "$work/stderr" | cut -c 1-400 | sed 's/^/  stderr: /'
}

end_case() {
    [[ -n $case_name ]] || return 0
    ((case_assertions)) || fail 'it asserts nothing'
    if ((case_failed)); then failed=$((failed + 1)); else passed=$((passed + 1)); fi
}

check() {
    end_case
    case_name=$1 case_failed=0 case_assertions=0
    : >"$work/stdout"
    : >"$work/stderr"
}

finish() {
    end_case
    echo "$passed passed, $failed failed"
    ((passed > 0 && failed == 0))
}

# Runs the program, and keeps its status and both streams.
animgraph() { animgraph_into "$work/stdout" "$@"; }

animgraph_into() {
    timeout 120 "$program" "${@:2}" >"$1" 2>"$work/stderr"
    status=$?
}

# skip REASON: ends the script, which CTest then lists as skipped.
skip() { echo "$1" && exit 77; }

# is_built COMMAND: false only for `view`, in a build without the viewer.
is_built() { [[ $1 != view || $("$program" view "$work/none" 2>&1) != *'has no viewer'* ]]; }

# write NAME [TEXT]: makes $work/NAME from the text, or from standard input.
write() {
    mkdir -p "$(dirname "$work/$1")"
    if (($# > 1)); then printf '%s\n' "$2"; else cat; fi >"$work/$1"
}

# assert COMPLAINT COMMAND...
assert() {
    case_assertions=$((case_assertions + 1))
    "${@:2}" || fail "$1"
}

lacks() { ! grep -qF -- "$1" "$2"; }

status_is() { assert "the status is $status, not $1" test "$status" -eq "$1"; }
stdout_has() { assert "stdout lacks: $1" grep -qF -- "$1" "$work/stdout"; }
stderr_has() { assert "stderr lacks: $1" grep -qF -- "$1" "$work/stderr"; }
stdout_lacks() { assert "stdout has: $1" lacks "$1" "$work/stdout"; }
stdout_matches() { assert "no line of stdout matches: $1" grep -qE -- "$1" "$work/stdout"; }
stdout_is_empty() { assert 'stdout is not empty' test ! -s "$work/stdout"; }
stderr_is_empty() { assert 'stderr is not empty' test ! -s "$work/stderr"; }
stdout_is() { assert 'stdout differs' diff - "$work/stdout"; }
last_line_is() { assert "the last line is not: $1" test "$(tail -n 1 "$work/stdout")" = "$1"; }
warning_count_is() { assert "there are not $1 warnings" test "$(grep -c ': warning: ' "$work/stdout")" -eq "$1"; }
error_count_is() { assert "there are not $1 errors" test "$(grep -c ': error: ' "$work/stdout")" -eq "$1"; }

# refused MESSAGE ARGUMENT...
refused() {
    check "animgraph ${*:2}"
    animgraph "${@:2}"
    status_is 2
    stderr_has "$1"
    stdout_is_empty
}

# json_holds EXPRESSION: Python, in which `lines` are the strict JSON values of stdout, and `last` is the last of them.
json_holds() { assert "the JSON fails: $1" evaluate_json "$1"; }

evaluate_json() {
    python3 - "$work/stdout" "$1" <<'PYTHON'
import json, sys

def refuse(constant):
    raise ValueError(constant + ' is not JSON')

def near(a, b):
    return abs(a - b) < 1e-4

def weighs(layer, expected):
    actual = {sample['clip']: sample['weight'] for sample in layer['samples']}
    return actual.keys() == expected.keys() and all(near(actual[clip], expected[clip]) for clip in expected)

with open(sys.argv[1], encoding='utf-8') as file:
    lines = [json.loads(line, parse_constant=refuse) for line in file]
last = lines[-1] if lines else None
sys.exit(not eval('(' + sys.argv[2] + ')'))
PYTHON
}
