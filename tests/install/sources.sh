#!/usr/bin/env bash
# A game without system packages supplies cJSON, whose source is the argument, and cglm. Its flags change no bit.
# shellcheck source=tests/install/lib.bash
source "$(dirname "${BASH_SOURCE[0]}")/lib.bash"

# Stand-ins for their repositories, with the tags that the page names.
cp -r "$1" cJSON
mkdir -p cglm/include
cp -rL "$(pkg-config --variable=includedir cglm)/cglm" cglm/include
printf '%s\n' 'add_library(cglm_headers INTERFACE)' 'target_include_directories(cglm_headers INTERFACE include)' \
    >cglm/CMakeLists.txt
for name in cJSON cglm; do
    commit_folder $name
    git -C $name tag "$(recipe 'Fetched sources' | sed -nE "s/.*$name.git GIT_TAG (\S+).*/\1/p")"
done
ln -s "$root" animgraph

# As build_game, and nothing is taken from the system's packages.
build_alone() {
    build_game "$@" -DCMAKE_DISABLE_FIND_PACKAGE_cJSON=ON
    ninja -C "$2" -t deps >used
    ldd "$2/game" >>used
    grep -q "$work/.*cJSON\.h" used || fail "'$1' does not use the cJSON that it is given"
    if grep -E ' (/usr|/lib)\S*(cjson|cglm)' used; then fail "'$1' uses those files of the system"; fi
}

build_alone 'Source folders' plain -DANIMGRAPH_INSTALL=ON -DCMAKE_INSTALL_LIBDIR=lib
quietly cmake --install plain --prefix "$work/prefix"
read -ra flags <<<"$(PKG_CONFIG_LIBDIR=prefix/lib/pkgconfig pkg-config --cflags --libs animgraph)"
gcc minimal.c "${flags[@]}" -o installed
expect_minimal_output ./installed

build_alone 'Fetched sources' fast -DFAST_MATHS=ON -DBUILD_SHARED_LIBS=ON -DCMAKE_C_FLAGS="-Ofast -march=native"
plain/sweep >plain.txt
fast/sweep >fast.txt
cmp plain.txt fast.txt || fail "the game's fast maths changed the samples"
nm fast/animgraph/libanimgraph.so >symbols
if grep set_fast_math symbols; then fail "the library would turn on flush-to-zero in its host"; fi
if grep ' T cJSON' symbols; then fail "the library exports cJSON"; fi

build_alone 'Existing targets' targets

quietly cmake -S animgraph -B relative -DANIMGRAPH_CJSON_SOURCE=cJSON -DANIMGRAPH_CGLM_INCLUDE_DIR=cglm/include
grep -qF "$work/cglm/include" relative/build.ninja || fail "a relative folder does not lead from the current one"
if cmake -S animgraph -B relative -DANIMGRAPH_CGLM_INCLUDE_DIR=cglm >/dev/null 2>&1; then fail "a wrong folder passes"; fi

recipe 'Without CMake' | sed 's/-O2/-O0/' | bash -e
expect_minimal_output ./game
