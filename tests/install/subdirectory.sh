#!/usr/bin/env bash
# A game that adds the checkout with add_subdirectory gets the library alone, and its own flags change no bit.
# shellcheck source=tests/install/lib.bash
source "$(dirname "${BASH_SOURCE[0]}")/lib.bash"

cp "$root"/tests/install/parent/* .
options=(-DANIMGRAPH_SOURCE="$root" -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON)
build_project . plain "${options[@]}"
build_project . fast "${options[@]}" -DFAST_MATHS=ON -DBUILD_SHARED_LIBS=ON -DCMAKE_C_FLAGS="-Ofast -march=native"

expect_minimal_output plain/minimal
plain/sweep >plain.txt
fast/sweep >fast.txt
cmp plain.txt fast.txt || fail "the game's fast maths changed the samples"
nm fast/animgraph/libanimgraph.so >symbols
if grep set_fast_math symbols; then fail "the library would turn on flush-to-zero in its host"; fi

quietly cmake --install plain --prefix "$work/prefix"
[[ ! -e prefix ]] || fail "installing the game installed files of the library"

check_cmake_functions checked -DANIMGRAPH_SOURCE="$root"
