#!/usr/bin/env bash
# A game that fetches the project from a Git URL, or adds its folder, gets the library alone, and the command on request.
# shellcheck source=tests/install/lib.bash
source "$(dirname "${BASH_SOURCE[0]}")/lib.bash"

snapshot repository
build_game 'From a Git URL' out -DANIMGRAPH_URL="file://$work/repository"
quietly cmake --install out --prefix "$work/prefix"
[[ ! -e prefix ]] || fail "installing the game installed files of the library"
[[ ! -e out/CPackConfig.cmake ]] || fail "the library has set up the game's packages"

# In the same build, so that the library is not compiled again.
check_cmake_functions . -DANIMGRAPH_SOURCE="$work/out/_deps/animgraph-src"

command=$(find . -type f -name animgraph -perm -u+x -print -quit)
status=0
advice=$("$command" view graphs/locomotion.json 2>&1) || status=$?
[[ $status == 2 ]] || fail "without its viewer, view exits with $status"
[[ $advice == *"apt-get install ${viewer_packages[*]}"* ]] || fail "without its viewer, view says: $advice"
