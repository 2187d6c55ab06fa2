#!/usr/bin/env bash
# A game is built from the two files in the folder that is the first argument. The second is cJSON's source.
# tests/platforms checks their results when they are optimised.
# shellcheck source=tests/install/lib.bash
source "$(dirname "${BASH_SOURCE[0]}")/lib.bash"

stand_in_dependencies "$2"
mkdir animgraph
cp "$1"/animgraph.[ch] animgraph
cp minimal.c game.c
recipe 'Two files' | sed 's/-O2/-O0/' | bash -e
expect_minimal_output ./game

g++ -std=c++11 -Wall -Wextra -Wpedantic -Werror -I. minimal.cpp animgraph.o cJSON.o -o as_cpp
expect_minimal_output ./as_cpp

declared() { sed -nE 's/^AG_API [^(]*\b(ag_\w+)\(.*/\1/p' "$@" | sort; }
declared "$root"/include/animgraph/*.h >public
declared animgraph/animgraph.h | diff public - || fail "the header does not declare every public function (<)"
nm --defined-only --extern-only --format=just-symbols animgraph.o | sort >symbols
if grep -v '^ag_' symbols; then fail "those global symbols do not start with ag_"; fi
if comm -23 public symbols | grep .; then fail "those functions are declared, but not defined"; fi

# The refusals come before the first #include, so that much is enough.
sed '/^#include/,$d' animgraph/animgraph.c >start.c
for compile in {gcc,clang}\ {-ffast-math,-Ofast,-ffinite-math-only} \
    gcc\ {-funsafe-math-optimizations,-freciprocal-math,-fno-signed-zeros,-fsingle-precision-constant}; do
    if $compile -fsyntax-only start.c 2>errors; then fail "$compile is not refused"; fi
    grep -q 'animgraph needs exact floats' errors || fail "$compile fails for another reason: $(<errors)"
done
