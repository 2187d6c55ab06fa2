#!/usr/bin/env bash
# The block that fetches everything gives the library and the checks, and no viewer. The argument is cJSON's source.
# shellcheck source=tests/install/lib.bash
source "$(dirname "${BASH_SOURCE[0]}")/lib.bash"

stand_in_dependencies "$1"
snapshot repository
cp -r "$root/graphs" assets
build_alone 'With its dependencies' out -DANIMGRAPH_URL="file://$work/repository"
quietly cmake --install out --prefix "$work/prefix"
[[ ! -e prefix ]] || fail "installing the game installed files of the library"
[[ ! -e out/CPackConfig.cmake ]] || fail "the library has set up the game's packages"
if find out -name '*.wasm' | grep .; then fail "the viewer was built, though the game did not ask for it"; fi
sed -i 's/motion/moton/' assets/locomotion.json
build_fails_with assets/locomotion.json:

# In the same build, so that the library is not compiled again.
sed '/^FetchContent_MakeAvailable/q' recipe.cmake >fetch.cmake
check_cmake_functions .

command=$(find . -type f -name animgraph -perm -u+x -print -quit)
status=0
advice=$("$command" view graphs/locomotion.json 2>&1) || status=$?
[[ $status == 2 ]] || fail "without its viewer, view exits with $status"
[[ $advice == *"apt-get install ${viewer_packages[*]}"*ANIMGRAPH_VIEWER* ]] || fail "without its viewer, view says: $advice"
