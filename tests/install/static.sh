#!/usr/bin/env bash
# An install of the static library, which is the argument, still works in another place.
# shellcheck source=tests/install/lib.bash
source "$(dirname "${BASH_SOURCE[0]}")/lib.bash"

prefix=$work/moved
cp -r "$1" "$prefix"
libdir=$(dirname "$(find "$prefix" -name libanimgraph.a)")
# shellcheck source=tests/install/installed.bash
source "$root/tests/install/installed.bash"
check_install static 'Unix Makefiles'
