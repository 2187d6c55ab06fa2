# Building for other platforms and compilers, for tools/test. Each has a folder in build/checks/platforms.
# shellcheck source=tools/scripts/common.bash
source "$(dirname "${BASH_SOURCE[0]}")/common.bash"

platforms=$build/checks/platforms
cjson_source=${ANIMGRAPH_CJSON_SOURCE:-$platforms/cjson}
export WINEPREFIX=$platforms/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='

# Unpacks Debian's source package of cJSON. apt gets a state folder of its own, so the system's stays unchanged.
fetch_cjson() {
    [[ ! -f $cjson_source/cJSON.c ]] || return 0
    local state=$platforms/apt list parts file
    local apt=(apt-get -o "Dir::State::lists=$state/lists" -o "Dir::Cache=$state/cache"
        -o Dir::Etc::sourcelist=/dev/null -o "Dir::Etc::sourceparts=$state/sources")
    rm -rf "$state"
    mkdir -p "$state"/{sources,lists/partial,cache/archives/partial}
    eval "$(apt-config shell list Dir::Etc::sourcelist/f parts Dir::Etc::sourceparts/d)"
    for file in "$list" "$parts"*.{list,sources}; do
        [[ ! -f $file ]] || sed 's/^Types:.*/Types: deb-src/; s/^deb /deb-src /' "$file" >"$state/sources/${file##*/}"
    done
    quietly "${apt[@]}" update || true
    if ! (cd "$state" && quietly "${apt[@]}" source cjson); then
        echo "Cannot get Debian's source of cJSON. Set ANIMGRAPH_CJSON_SOURCE to a folder that holds it." >&2
        return 1
    fi
    mv "$state"/cjson-*/ "$cjson_source"
    rm -rf "$state"
}

# A cross compiler must see cglm's headers, but not the others of the system.
expose_cglm() {
    local header
    header=$(echo '#include <cglm/cglm.h>' | "${CC:-cc}" -M -E - | grep -o '[^ ]*/cglm/cglm\.h')
    mkdir -p "$platforms/include"
    ln -sfn "${header%/*}" "$platforms/include/cglm"
}

# Builds the project SOURCE in FOLDER for the toolchain NAME of tools/cmake, with any further arguments for CMake.
cross_build() {
    fetch_cjson
    expose_cglm
    build_project "${@:2}" --toolchain "$root/tools/cmake/$1.cmake" -DANIMGRAPH_CJSON_SOURCE="$cjson_source" \
        -DANIMGRAPH_CGLM_INCLUDE_DIR="$platforms/include"
}

# A platform is a toolchain's name, windows-as-msvc, or a native compiler with its level, such as gcc-O0.
build_platform() {
    local project=("$root/tests/platforms" "$platforms/$1" -DANIMGRAPH_WERROR=ON)
    case $1 in
    *-O?) build_project "${project[@]}" -DCMAKE_C_COMPILER="${1%-*}" -DCMAKE_C_FLAGS="-${1##*-}" ;;
    windows) cross_build "$1" "${project[@]}" -DCMAKE_BUILD_TYPE=Release -DANIMGRAPH_CLI=ON ;;
    windows-as-msvc) cross_build windows "${project[@]}" -DCMAKE_BUILD_TYPE=Release -DAS_MSVC=ON ;;
    *) cross_build "$1" "${project[@]}" -DCMAKE_BUILD_TYPE=Release ;;
    esac
}

# Runs a PLATFORM's PROGRAM, with any further arguments.
run_on() {
    local folder=$platforms/$1 program=$platforms/$1/$2 emulator
    shift 2
    mapfile -t emulator <"$folder/emulator"
    [[ -f $program ]] || program+=.exe
    "${emulator[@]}" "$program" "$@"
}

# Checks that each platform gives the golden hash, and can continue from the states that every other has saved.
check_platforms() {
    local platform
    for platform in "$@"; do
        echo "-- $platform"
        build_platform "$platform"
        # Two programs that set Wine up at once get in each other's way.
        [[ $platform != windows* ]] || wine wineboot >/dev/null 2>&1
        ctest --test-dir "$platforms/$platform" --parallel "$jobs" --output-on-failure --no-tests=error \
            --exclude-regex '^exchange$'
    done
    mkdir -p "$platforms/states"
    cd "$platforms/states" || return
    for platform in "$@"; do run_on "$platform" exchange save "$platform"; done
    for platform in "$@"; do
        echo "-- $platform, from the states of"
        run_on "$platform" exchange restore "$@"
    done
}
