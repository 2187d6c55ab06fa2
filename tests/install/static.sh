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

# A game that only wants samples links nothing of pose.h or character.h, nor what lies behind them.
sed -nE 's/^AG_API [^(]*\b(ag_\w+)\(.*/\1/p' "$prefix"/include/animgraph/{pose,character}.h >of_poses
defined_symbols "$libdir/libanimgraph.a" | grep -E 'gltf|pose_kernels|ag_build_model' >>of_poses
if defined_symbols as_c | grep -xFf of_poses; then fail "the minimal program has those symbols of the pose module"; fi
