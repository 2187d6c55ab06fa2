# Building for other platforms and compilers, for tools/test. Each has a folder in build/checks/platforms.
# shellcheck source=tools/scripts/common.bash
source "$(dirname "${BASH_SOURCE[0]}")/common.bash"

platforms=$build/checks/platforms
cjson_source=${ANIMGRAPH_CJSON_SOURCE:-$platforms/cjson}
two_files=$build/checks/generated/amalgamation
export WINEPREFIX=$platforms/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='

fetch_cjson() {
    [[ -f $cjson_source/cJSON.c ]] || "$root/tools/scripts/fetch_sources" "$platforms" cjson
}

# Writes the two files in `two_files`.
amalgamate() {
    quietly cmake -S "$root" -B "${two_files%/*}" -DANIMGRAPH_CLI=OFF
    quietly cmake --build "${two_files%/*}" --target amalgamation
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
    build_project "${@:2}" --toolchain "$root/tools/cmake/$1.cmake" -DANIMGRAPH_CJSON_SOURCE="$cjson_source" \
        -DANIMGRAPH_CGLM_INCLUDE_DIR="$platforms/include"
}

# build_two_files COMPILER FLAGS ARGUMENT...: COMPILER may be a toolchain's name. The rest is as for build_project.
build_two_files() {
    local project=("${@:3}" -DTWO_FILES="$two_files" -DTWO_FILES_FLAGS="$2")
    case $1 in
    gcc | clang) build_project "${project[@]}" -DCMAKE_C_COMPILER="$1" ;;
    *) cross_build "$1" "${project[@]}" ;;
    esac
}

# A platform is a toolchain's name, windows-as-msvc, a native compiler with its level, such as gcc-O0, or two-files-
# and a compiler or toolchain. The two files get flags under which a compiler would fuse operations.
build_platform() {
    local project=("$root/tests/platforms" "$platforms/$1" -DANIMGRAPH_WERROR=ON)
    case $1 in
    two-files-gcc) build_two_files gcc '-O2 -march=native' "${project[@]}" ;;
    two-files-clang) build_two_files clang '-O3 -march=native -ffp-contract=fast' "${project[@]}" ;;
    two-files-aarch64) build_two_files aarch64 '-O2 -fPIC' "${project[@]}" ;; # so that a mutant can replace a kernel
    two-files-*) build_two_files "${1#two-files-}" -O2 "${project[@]}" ;;
    *-O?) build_project "${project[@]}" -DCMAKE_C_COMPILER="${1%-*}" -DCMAKE_C_FLAGS="-${1##*-}" ;;
    windows) cross_build "$1" "${project[@]}" -DCMAKE_BUILD_TYPE=Release -DANIMGRAPH_CLI=ON ;;
    windows-as-msvc) cross_build windows "${project[@]}" -DCMAKE_BUILD_TYPE=Release -DAS_MSVC=ON ;;
    *) cross_build "$1" "${project[@]}" -DCMAKE_BUILD_TYPE=Release ;;
    esac
}

# The two files compile on one core, so the platforms are built side by side.
build_platforms() {
    local platform builds=() build_process status=0
    fetch_cjson
    expose_cglm
    [[ $* != *two-files* ]] || amalgamate
    for platform in "$@"; do
        build_platform "$platform" &
        builds+=($!)
    done
    for build_process in "${builds[@]}"; do wait "$build_process" || status=1; done
    return $status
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
    build_platforms "$@"
    for platform in "$@"; do
        echo "-- $platform"
        # Two programs that set Wine up at once get in each other's way.
        [[ $platform != *windows* ]] || wine wineboot >/dev/null 2>&1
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
