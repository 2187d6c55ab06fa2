#!/usr/bin/env bash
# The docs' examples: a whole graph validates, a scenario passes, and a command prints what the page shows.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"

# tutorial.sh follows the tutorials, whose examples build on each other, and have mistakes on purpose.
pages=(README.md)
for page in docs/*.md; do
    [[ $page == docs/*tutorial.md ]] || pages+=("$page")
done

# Scenarios may name the files of graphs/ as their neighbours.
cp graphs/*.{json,glb,png} "$work"
cp -r tools/examples/mixamo/* "$work"
cp -r tests/engines/unity/Assets "$work"
cp -r tools/examples/aseprite "$work/art"
mkdir "$work/graphs"
cp graphs/*.{json,glb,png} "$work/graphs"

# A whole file has `{` alone on its first line. It is saved as example-PAGE-LINE.json.
extract() {
    awk -v prefix="$work/example-$(basename "$1" .md)" '
        /^```/ { file = ""; starts = $0 == "```json5"; next }
        starts && /^\/\// { next }
        starts && $0 == "{" { file = prefix "-" NR ".json" }
        { starts = 0 }
        file { print > file }' "$1"
}

for page in "${pages[@]}"; do extract "$page"; done

for example in "$work"/example-*.json; do
    check "$(basename "$example")"
    animgraph validate --strict --allow missing-image "$example" # an example may make its image's name up
    status_is 0
    if grep -qE '^ *"?steps"?:' "$example"; then
        animgraph test "$example"
        status_is 0
    fi
done

# The README shows the warning of this graph.
cat >"$work/guard.json" <<'END'
{
  variables: { speed: 0 },
  nodes: { idle: { motion: 'idle' }, walk: { motion: 'walk' } },
  transitions: [
    { from: 'idle', to: 'walk', when: 'speed > 0.1' },
    { from: 'walk', to: 'idle', when: 'speed < 0.2' },
  ],
}
END

# The page on rules swaps two transitions of its first example.
rules=("$work"/example-rules-*.json)
sed "/to: 'die'/ { h; d }; /to: 'attack'/ G" "${rules[0]}" >"$work/guard-with-rules.json"

# A console block is "$ animgraph ARGUMENTS", and then its output.
awk -v prefix="$work/transcript-" '
    /^```/ { file = $0 == "```console" ? prefix NR : ""; next }
    file { print > file }' "${pages[@]}"

cd "$work" || exit
for transcript in "$work"/transcript-*; do
    read -ra words <"$transcript"
    check "${words[*]}"
    animgraph "${words[@]:2}"
    stdout_is < <(tail -n +2 "$transcript")
done

finish
