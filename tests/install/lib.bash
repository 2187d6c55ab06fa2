# Moves to a new folder outside the checkout that holds the minimal program, as C and as C++, and its graph.
set -euo pipefail
# shellcheck source=tools/scripts/common.bash
source "$(dirname "${BASH_SOURCE[0]}")/../../tools/scripts/common.bash"
# shellcheck source=tests/install/checks.bash
source "$root/tests/install/checks.bash"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir graphs
cp "$root/graphs/locomotion.json" graphs
cp "$root/tools/examples/minimal.c" minimal.c
cp minimal.c minimal.cpp

fail() {
    echo "$*" >&2
    exit 1
}

# A speed of 0.7 lies between the thresholds of walk, 0.5, and run, 1.
expect_minimal_output() {
    local clips
    clips=$("$@" | cut -d ' ' -f 1 | sort | xargs)
    [[ $clips == "run walk" ]] || fail "$* gave the clips '$clips', not run and walk"
}

# recipe HEADING [NUMBER]: the first code block after a heading of docs/packages.md, or a later one.
recipe() {
    awk -v heading="# $1" -v wanted="${2:-1}" '/^```/ && found { if (++fences == 2 * wanted) exit; next }
        fences == 2 * wanted - 1 { print; printed = 1 }
        /^#/ && substr($0, index($0, "# ")) == heading { found = 1 } END { exit !printed }' "$root/docs/packages.md"
}

# Makes a folder into a Git repository with one commit, whatever the user's settings for Git are.
commit_folder() {
    git -C "$1" init --quiet --initial-branch=main
    git -C "$1" add --all
    git -C "$1" -c user.name=test -c user.email= commit --quiet --message=Snapshot
}
unset "${!GIT_@}"
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 GIT_ALLOW_PROTOCOL=file

# Copies the project into a new repository in FOLDER. A clone would miss uncommitted changes, and need a history.
snapshot() {
    mkdir "$1"
    (cd "$root" && tar --create --exclude-tag-all=CMakeCache.txt --exclude={__pycache__,node_modules,.DS_Store} \
        --exclude='*'{~,.o,.orig,.rej,.swp} .ci .clang-* .eslintrc* .gitignore CMakeLists.txt ./*.md \
        docs graphs include src tests tools) | tar --extract --directory="$1"
    commit_folder "$1"
}

# build_game HEADING FOLDER CMAKE_ARGUMENT...: builds tests/install/parent with that recipe, and runs it.
build_game() {
    cp "$root"/tests/install/parent/* .
    cp minimal.c game.c
    recipe "$1" | sed "s|https://github.com/[^/]*/\([^.]*\)\.git|file://$work/\1|" >recipe.cmake
    build_project . "$2" -G Ninja -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON "${@:3}"
    expect_minimal_output "$2/game"
}

# stand_in_dependencies CJSON_SOURCE: makes the repositories cJSON and cglm, with the tags that the page names.
stand_in_dependencies() {
    local name
    cp -r "$1" cJSON
    mkdir -p cglm/include
    cp -rL "$(pkg-config --variable=includedir cglm)/cglm" cglm/include
    printf '%s\n' 'add_library(cglm_headers INTERFACE)' 'target_include_directories(cglm_headers INTERFACE include)' \
        >cglm/CMakeLists.txt
    for name in cJSON cglm; do
        commit_folder $name
        git -C $name tag "$(recipe 'With its dependencies' | sed -nE "s/.*$name.git GIT_TAG (\S+).*/\1/p")"
    done
}

# As build_game, and nothing is taken from the system's packages.
build_alone() {
    build_game "$@" -DCMAKE_DISABLE_FIND_PACKAGE_cJSON=ON
    ninja -C "$2" -t deps >used
    ldd "$2/game" >>used
    grep -q "$work/.*cJSON\.h" used || fail "'$1' does not use the cJSON that it is given"
    if grep -E ' (/usr|/lib)\S*(cjson|cglm)' used; then fail "'$1' uses those files of the system"; fi
}
