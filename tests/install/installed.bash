# Uses an install that has been moved, in every way. The caller sets `prefix` and `libdir`.
: "${prefix:?}" "${libdir:?}" "${root:?}"

defined_symbols() {
    nm --defined-only --extern-only --format=just-symbols "$@" | sort -u
}

check_static_symbols() {
    defined_symbols "$libdir/libanimgraph.a" >symbols
    if grep -v '^ag_' symbols; then fail "those global symbols do not start with ag_"; fi
    if comm -23 declared symbols | grep .; then fail "those functions are declared, but not defined"; fi
}

check_shared_symbols() {
    defined_symbols --dynamic "$libdir/libanimgraph.so" | diff declared - ||
        fail "the functions declared (<) are not the symbols exported (>)"
    local version
    version=$(pkg-config --modversion animgraph)
    [[ $(readelf --dynamic "$libdir/libanimgraph.so") == *"soname: [libanimgraph.so.${version%.*}]"* ]] ||
        fail "the soname does not end in the major and the minor version"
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
    expect_minimal_output env LD_LIBRARY_PATH="$libdir" ./as_c
    expect_minimal_output env LD_LIBRARY_PATH="$libdir" ./as_cpp
    gcc -std=c11 "${strict[@]}" "$root/tools/examples/skeleton.c" "${flags[@]}" -lm -o skeleton
    (cd "$root" && LD_LIBRARY_PATH=$libdir "$OLDPWD/skeleton" >/dev/null) || fail "a character does not play"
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

# accepts VERSION: whether find_package takes the install for it.
accepts() {
    local parts
    IFS=. read -ra parts <<<"$1"
    printf '%s\n' "include(\"$libdir/cmake/animgraph/animgraph-config-version.cmake\")" \
        'if(NOT PACKAGE_VERSION_COMPATIBLE)' 'message(FATAL_ERROR refused)' 'endif()' >version.cmake
    cmake -DPACKAGE_FIND_VERSION="$1" -DPACKAGE_FIND_VERSION_MAJOR="${parts[0]}" \
        -DPACKAGE_FIND_VERSION_MINOR="${parts[1]}" -P version.cmake 2>/dev/null
}

check_versions() {
    local major minor
    IFS=. read -r major minor _ < <(pkg-config --modversion animgraph)
    accepts "$major.$minor" || fail "a game that asks for this minor version does not find the package"
    accepts 0.1 || fail "a game that was written for release 0.1 does not find the package"
    if accepts "$major.$((minor + 1))"; then fail "a game that asks for a later version finds the package"; fi
}

# check_install static|shared GENERATOR
check_install() {
    if grep -rlF -e "$root" -e "${work:?}" -e "${build:?}" "$libdir/cmake" "$libdir/pkgconfig"; then
        fail "those files name the checkout, the build or the first place of the install"
    fi
    export PKG_CONFIG_PATH=$libdir/pkgconfig
    sed -nE 's/^AG_API [^(]*\b(ag_\w+)\(.*/\1/p' "$prefix"/include/animgraph/*.h | sort >declared
    "check_$1_symbols"
    check_command
    check_pkg_config
    check_cmake_package
    check_versions
    check_cmake_functions 'my game' -G "$2" -DCMAKE_PREFIX_PATH="$prefix"
    check_odd_paths -G "$2" -DCMAKE_PREFIX_PATH="$prefix"
}
