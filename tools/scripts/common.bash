# Shared by the scripts that build. It sets `root` and `build`, and installs missing packages.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=${ANIMGRAPH_BUILD_DIR:-$root/build}
[[ $build == /* ]] || build=$PWD/$build
export ANIMGRAPH_BUILD_DIR=$build
jobs=$(getconf _NPROCESSORS_ONLN)
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$jobs}

# shellcheck disable=SC2034 # for the scripts that source this one
library_packages=(gcc libc6-dev make cmake libcjson-dev libcglm-dev libyaml-dev libmeshoptimizer-dev)
# shellcheck disable=SC2034
viewer_packages=(clang lld wasi-libc libclang-rt-dev-wasm32 esbuild)

has_header() {
    echo "#include <$1>" | "${CC:-cc}" -E -
}

# Prints a Python that has these modules. The python3 on the path may not see those of Debian's packages.
python_for_schemas() {
    local python
    for python in python3 /usr/bin/python3; do
        "$python" -c 'import json5, jsonschema' 2>/dev/null && echo "$python" && return
    done
}

# Looks for a program or a header of the Debian package, so that a copy from any other source also counts.
has_package() {
    case $1 in
    gcc) command -v "${CC:-cc}" ;;
    libc6-dev) has_header stdio.h ;;
    libcjson-dev) has_header cjson/cJSON.h ;;
    libcglm-dev) has_header cglm/cglm.h ;;
    libyaml-dev) has_header yaml.h ;;
    libmeshoptimizer-dev) has_header meshoptimizer.h ;;
    libcriterion-dev) has_header criterion/criterion.h ;;
    libsdl2-dev) has_header SDL2/SDL.h ;;
    libstb-dev) has_header stb/stb_image.h ;;
    libclang-rt-dev) echo 'int main(void) {}' | clang -fsanitize=address -x c - -o /dev/null ;;
    graphviz) command -v dot ;;
    python3-json5 | python3-jsonschema) python_for_schemas ;;
    llvm) command -v llvm-symbolizer ;;
    gcc-*-linux-gnu) command -v "${1#gcc-}-gcc" ;;
    libc6-dev-arm64-cross) [[ -f $(aarch64-linux-gnu-gcc -print-file-name=crt1.o) ]] ;;
    libc6-dev-i386-cross) [[ -f $(i686-linux-gnu-gcc -print-file-name=crt1.o) ]] ;;
    gcc-mingw-w64-x86-64-win32) command -v x86_64-w64-mingw32-gcc ;;
    wine64) command -v wine ;;
    wasi-libc) echo '#include <stdio.h>' | clang --target=wasm32-wasi -E - ;;
    libclang-rt-dev-wasm32) [[ -f $(clang --target=wasm32-wasi -print-libgcc-file-name) ]] ;;
    dpkg-dev) [[ ${ANIMGRAPH_CJSON_SOURCE:-} ]] || command -v dpkg-source ;;
    locales) [[ -f /usr/share/i18n/locales/ps_AF ]] ;;
    nodejs) command -v node ;;
    chromium-headless-shell) command -v "${ANIMGRAPH_CHROMIUM:-chromium-headless-shell}" ;;
    firefox-esr) command -v "${ANIMGRAPH_FIREFOX:-firefox-esr}" ;;
    node-typescript) command -v tsc ;;
    ninja-build) command -v ninja ;;
    qemu-user) command -v qemu-aarch64 ;;
    *) command -v "$1" ;;
    esac >/dev/null 2>&1
}

# Installs those of the Debian packages that are missing, or names them and exits if it lacks the right to.
need_packages() {
    local package missing=() as_root=()
    for package in "$@"; do
        [[ " ${missing[*]} " == *" $package "* ]] || has_package "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    ((EUID == 0)) || as_root=(sudo -n)
    if ! command -v apt-get >/dev/null || ! "${as_root[@]}" true 2>/dev/null; then
        echo "Some packages are missing. On Debian or Ubuntu, install them with:" >&2
        echo "  sudo apt-get install ${missing[*]}" >&2
        exit 2
    fi
    echo "Installing ${missing[*]}" >&2
    # One source that is out of reach fails the update, yet the packages may well come from another.
    quietly "${as_root[@]}" apt-get update || true
    quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y --no-install-recommends "${missing[@]}"
}

# Shows a command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1 </dev/null) && return
    echo "$output" >&2
    return 1
}

# Installs into FOLDER what the lock file in SOURCE pins, unless that is there already. No package's scripts are run.
install_from_npm() {
    local source=$1 folder=$2
    ! cmp -s "$source/package-lock.json" "$folder/installed.json" || return 0
    need_packages nodejs npm
    mkdir -p "$folder"
    cp "$source"/package{,-lock}.json "$folder"
    (cd "$folder" && quietly npm ci --ignore-scripts --no-audit --no-fund)
    cp "$source/package-lock.json" "$folder/installed.json"
}

# Configures and builds the project SOURCE in FOLDER, with any further arguments for CMake.
build_project() {
    local source=$1 folder=$2
    shift 2
    quietly cmake -S "$source" -B "$folder" "$@"
    quietly cmake --build "$folder"
}
