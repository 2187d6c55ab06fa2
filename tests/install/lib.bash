# Moves to a new folder outside the checkout that holds the minimal program, as C and as C++, and its graph.
set -euo pipefail
# shellcheck source=tools/common.bash
source "$(dirname "${BASH_SOURCE[0]}")/../../tools/common.bash"
# shellcheck source=tests/install/checks.bash
source "$root/tests/install/checks.bash"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir graphs
cp "$root/graphs/locomotion.json" graphs
cp "$root/tools/examples/minimal.c" minimal.c
cp minimal.c minimal.cpp

fail() {
    echo "$*" >&2
    exit 1
}

# A speed of 0.7 lies between the thresholds of walk, 0.5, and run, 1.
expect_minimal_output() {
    local clips
    clips=$("$@" | cut -d ' ' -f 1 | sort | xargs)
    [[ $clips == "run walk" ]] || fail "$* gave the clips '$clips', not run and walk"
}
