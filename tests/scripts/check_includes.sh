#!/usr/bin/env bash
# tools/scripts/check_includes.py passes a small tree that keeps its rules, and fails when any one of them is broken.
set -euo pipefail
checker=$(realpath "$(dirname "$0")/../../tools/scripts/check_includes.py")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# add FILE [HEADER]: makes the file, and has it include the header.
add() {
    mkdir -p "${1%/*}"
    echo "${2:+#include $2}" >>"$1"
}

# refuses FILE HEADER REASON: with that include added, the check fails and gives the place and the reason.
refuses() {
    local output
    add "$1" "$2"
    if output=$(python3 "$checker" 2>&1) || [[ $output != *"$1:1: "*"$3"* ]]; then
        echo "$1 includes $2. The check was to fail with '$3', but says: $output" >&2
        exit 1
    fi
    rm "$1"
}

add include/animgraph/public.h '<stddef.h>'
add src/base/base.h '<animgraph/public.h>'
add src/json/json.h '"base/base.h"'
add src/eval/eval.h '"json/json.h"'
add src/load/format.h
add src/load/loader.h '"eval/eval.h"'
add tools/cli/common/common.h '"load/format.h"'
add tools/cli/draw/draw.h '"common/common.h"'
add tools/cli/run/run.h '"draw/draw.h"'
add tools/cli/view/view.h '"run/run.h"'
add tools/bench/bench.h '<animgraph/public.h>'
add tools/bench/main.c '"bench.h"'
python3 "$checker"

refuses src/eval/bad.c '"load/format.h"' 'is not below'
refuses src/eval/bad.c '"../load/loader.h"' 'is not below'
refuses src/load/bad.c '"common/common.h"' 'is not below'
refuses src/unlisted/bad.c '"base/base.h"' 'is not below'
refuses src/base/bad.c '"json/json.h"' circle
refuses include/animgraph/bad.h '"base/base.h"' 'only the public headers'
refuses tools/cli/run/bad.c '"load/loader.h"' private
refuses tools/web/module/bad.c '<eval/eval.h>' private
refuses tools/cli/common/reading/bad.c '"run/run.h"' 'includes no command'
refuses tools/cli/draw/bad.c '"view/view.h"' circle
refuses tools/examples/game/bad.c '"base/base.h"' 'only the public headers'
refuses tools/bench/bad.c '"common/common.h"' 'only the public headers'
