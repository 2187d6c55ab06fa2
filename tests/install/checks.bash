# The CMake functions, in a game's build: they run when a file changes, and only then, and a mistake stops the build.

write_door() {
    echo "{ variables: { $1: false }, nodes: { shut: { motion: 'shut' }, ajar: { motion: 'ajar', meta: { final: true } }, ${3:-} },
        transitions: [{ from: 'shut', to: 'ajar', when: '$1', duration: $2 }] }" >art/door.json
}

write_scenario() {
    echo "{ graph: '../art/door.json', steps: [{ set: { ${3:-open}: true }, expect: { node: '$2' } }] }" >"scenarios/$1"
}

# builds_and_runs STEPS: which of header, test and validate the build is to run, and whether it compiles the game.
builds_and_runs() {
    cmake --build out >log 2>&1 || fail "the build failed: $(<log)"
    local steps
    steps=$(sed -nE 's/.*animgraph (header|test|validate): .*/\1/p; s/.*Building C .*game\.c.*/compile/p' log | sort | xargs)
    [[ $steps == "$1" ]] || fail "line ${BASH_LINENO[0]}: the build ran '$steps', not '$1'"
}

# Builds twice, since a check that failed must not count as done.
build_fails_with() {
    for _ in 1 2; do
        if cmake --build out >log 2>&1; then fail "the build passed, and was to fail with: $1"; fi
        grep -qF -- "$1" log || fail "the build did not fail with '$1': $(<log)"
    done
}

# check_odd_paths CMAKE_ARGUMENT...: a game still builds, and sees each change, where no depfile can name its files.
check_odd_paths() (
    local game="Bob's R&D"
    mkdir -p "$game"/{art,scenarios}
    cp "${root:?}"/tests/install/checked/* "$game"
    cp "$root"/tools/examples/mixamo/body.glb "$game/art"
    for out in beside "$game/inside"; do
        cp "$root"/tools/examples/mixamo/moves/Idle.glb "$game/art/it's.glb"
        (cd "$game" && write_door open 0.1 && write_scenario opens.json ajar)
        sed -i "1s/{/{ model: 'body.glb', animations: [\"it's.glb\"], /
            1s/variables/clips: { shut: { animation: \"it's\" }, ajar: { animation: \"it's\" } }, &/" "$game/art/door.json"
        quietly cmake -S "$game" -B "$out" "$@"
        quietly cmake --build "$out"
        echo damaged >"$game/art/it's.glb"
        for target in game check_graphs; do
            if cmake --build "$out" --target "$target" >log 2>&1; then fail "$target in '$out' missed a change"; fi
            grep -qF "it's.glb" log || fail "the build failed for another reason: $(<log)"
        done
    done
)

# check_cmake_functions FOLDER CMAKE_ARGUMENT...
check_cmake_functions() (
    mkdir -p "$1"/{art,scenarios/drafts}
    cd "$1" || exit
    cp "${root:?}"/tests/install/checked/* .
    write_door open 0.1
    write_scenario opens.json ajar
    echo '{ nodes' >scenarios/drafts/unfinished.json
    quietly cmake -S . -B out "${@:2}"
    builds_and_runs 'compile header test validate'
    out/game || fail "the header does not agree with the graph"
    builds_and_runs ''

    write_door open 0.2
    builds_and_runs 'header test validate'
    builds_and_runs ''

    cp "$root"/tools/examples/mixamo/body.glb "$root"/tools/examples/mixamo/moves/Idle.glb art
    cp art/Idle.glb art/shut.glb
    mv art/Idle.glb art/ajar.glb
    sed -i "1s/{/{ model: 'body.glb', animations: ['shut.glb', 'ajar.glb'],/" art/door.json
    builds_and_runs 'header test validate'
    touch art/ajar.glb
    builds_and_runs 'header test validate'
    builds_and_runs ''

    cp "$root"/graphs/sprite-hero.png art/door.png
    sed -i "1s/{/{ sheets: { door: { image: 'door.png' } },/" art/door.json
    builds_and_runs 'header test validate'
    touch art/door.png
    builds_and_runs 'validate'
    mv art/door.png art/moved.png
    build_fails_with '[missing-image]'
    mv art/moved.png art/door.png

    write_scenario new.json shut
    build_fails_with '[failed-expectation]'
    write_scenario new.json ajar
    quietly cmake --build out
    rm scenarios/new.json
    builds_and_runs 'test validate'
    builds_and_runs ''

    head -c 300 "$root/tests/engines/unity/Assets/Guard.controller" >scenarios/cut.controller
    build_fails_with cut.controller
    rm scenarios/cut.controller

    write_door open 0.2 "any: { motion: 'shut' }"
    build_fails_with '[no-effect]'
    write_door open 0.2 'emote: { priority: 1 }'
    build_fails_with '[low-coverage]'
    write_door opened 0.2
    write_scenario opens.json ajar opened
    build_fails_with GATE_BOOL_OPEN
)
