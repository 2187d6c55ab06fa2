#!/usr/bin/env bash
# Installs a static or a shared library, moves the install, deletes the build, and then uses it in every way.
# shellcheck source=tests/install/lib.bash
source "$(dirname "${BASH_SOURCE[0]}")/lib.bash"
kind=$1
prefix=$work/moved

install_and_move() {
    # Criterion can only be found through pkg-config, so this build cannot be using it.
    local options=(-DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON -DCMAKE_INSTALL_LIBDIR=lib -DANIMGRAPH_WERROR=ON)
    [[ $kind == static ]] || options+=(-DBUILD_SHARED_LIBS=ON -DCMAKE_C_COMPILER=clang)
    build_project "$root" library "${options[@]}"
    [[ -x library/animgraph ]] || fail "the build gave no command"
    quietly cmake --install library --prefix "$work/first"
    mv first "$prefix"
    rm -r library
    if grep -rlF -e "$root" -e "$work" "$prefix/lib/cmake" "$prefix/lib/pkgconfig"; then
        fail "those files name the checkout or the first place of the install"
    fi
}

defined_symbols() {
    nm --defined-only --extern-only --format=just-symbols "$@" | sort -u
}

check_static_symbols() {
    defined_symbols "$prefix/lib/libanimgraph.a" >symbols
    if grep -v '^ag_' symbols; then fail "those global symbols do not start with ag_"; fi
    if comm -23 declared symbols | grep .; then fail "those functions are declared, but not defined"; fi
}

check_shared_symbols() {
    defined_symbols --dynamic "$prefix/lib/libanimgraph.so" | diff declared - ||
        fail "the functions declared (<) are not the symbols exported (>)"
    local version
    version=$(pkg-config --modversion animgraph)
    [[ $(readelf --dynamic "$prefix/lib/libanimgraph.so") == *"soname: [libanimgraph.so.${version%%.*}]"* ]] ||
        fail "the soname does not end in the major version alone"
}

check_command() {
    "$prefix/bin/animgraph" validate graphs/locomotion.json
    "$prefix/bin/animgraph" schema graph | cmp - "$prefix/share/animgraph/graph.schema.json"
    [[ $("$prefix/bin/animgraph" --version) == *"$(pkg-config --modversion animgraph)"* ]] ||
        fail "the command and pkg-config give different versions"
}

check_pkg_config() {
    local flags header strict=(-Wall -Wextra -Wpedantic -Werror)
    read -ra flags <<<"$(pkg-config --cflags --libs animgraph)"
    gcc -std=c11 "${strict[@]}" minimal.c "${flags[@]}" -o as_c
    g++ -std=c++11 "${strict[@]}" minimal.cpp "${flags[@]}" -o as_cpp
    expect_minimal_output env LD_LIBRARY_PATH="$prefix/lib" ./as_c
    expect_minimal_output env LD_LIBRARY_PATH="$prefix/lib" ./as_cpp
    for header in "$prefix"/include/animgraph/*.h; do
        gcc -std=c11 "${strict[@]}" -I"$prefix/include" -fsyntax-only -x c "$header"
        g++ -std=c++11 "${strict[@]}" -I"$prefix/include" -fsyntax-only -x c++ "$header"
    done
}

check_cmake_package() {
    cp "$root/tests/install/consumer/CMakeLists.txt" .
    build_project . consumer -DCMAKE_PREFIX_PATH="$prefix"
    expect_minimal_output consumer/as_c
    expect_minimal_output consumer/as_cpp
}

install_and_move
export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
sed -nE 's/^AG_API [^(]*\b(ag_\w+)\(.*/\1/p' "$prefix"/include/animgraph/*.h | sort >declared
"check_${kind}_symbols"
check_command
check_pkg_config
check_cmake_package
if [[ $kind == static ]]; then generator='Unix Makefiles'; else generator=Ninja; fi
check_cmake_functions 'my game' -G "$generator" -DCMAKE_PREFIX_PATH="$prefix"
