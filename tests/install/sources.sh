#!/usr/bin/env bash
# A game without system packages supplies cJSON, whose source is the argument, and cglm. Its flags change no bit.
# shellcheck source=tests/install/lib.bash
source "$(dirname "${BASH_SOURCE[0]}")/lib.bash"

stand_in_dependencies "$1"
ln -s "$root" animgraph

build_alone 'Source folders' plain -DANIMGRAPH_INSTALL=ON -DCMAKE_INSTALL_LIBDIR=lib
quietly cmake --install plain --prefix "$work/prefix"
read -ra flags <<<"$(PKG_CONFIG_LIBDIR=prefix/lib/pkgconfig pkg-config --cflags --libs animgraph)"
gcc minimal.c "${flags[@]}" -o installed
expect_minimal_output ./installed

snapshot repository
build_alone 'From a Git URL' fast -DANIMGRAPH_URL="file://$work/repository" -DFAST_MATHS=ON -DBUILD_SHARED_LIBS=ON \
    -DCMAKE_C_FLAGS="-Ofast -march=native" -DANIMGRAPH_CJSON_SOURCE=cJSON -DANIMGRAPH_CGLM_INCLUDE_DIR=cglm/include
plain/sweep >plain.txt
fast/sweep >fast.txt
cmp plain.txt fast.txt || fail "the game's fast maths changed the samples"
nm fast/_deps/animgraph-build/libanimgraph.so >symbols
if grep set_fast_math symbols; then fail "the library would turn on flush-to-zero in its host"; fi
if grep ' T cJSON' symbols; then fail "the library exports cJSON"; fi

build_alone 'Existing targets' targets

quietly cmake -S animgraph -B relative -DANIMGRAPH_CJSON_SOURCE=cJSON -DANIMGRAPH_CGLM_INCLUDE_DIR=cglm/include
grep -qF "$work/cglm/include" relative/build.ninja || fail "a relative folder does not lead from the current one"
if cmake -S animgraph -B relative -DANIMGRAPH_CGLM_INCLUDE_DIR=cglm >/dev/null 2>&1; then fail "a wrong folder passes"; fi

recipe 'All the source files' | sed 's/-O2/-O0/' | bash -e
expect_minimal_output ./game
