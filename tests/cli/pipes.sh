#!/usr/bin/env bash
# `-` is standard input, and the paths in a file that comes from a pipe lead from the current folder.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"

cd "${work:?}" || exit 1
write art/door.json "{ nodes: { shut: { motion: 'shut' } } }"
write door.test.json "{ graph: 'art/door.json', steps: [{ expect: { node: 'shut' } }] }"
write walk.ini $'File=art/hero.png\nFrames=2\nDuration=1\nFrameWidth=8\nFrameHeight=8'

for command in run validate draw header; do
    check "$command reads a graph from -"
    animgraph "$command" - < <(cat art/door.json)
    status_is 0
    stderr_is_empty
done

check 'after --, it is the name of a file'
animgraph validate -- - <art/door.json
status_is 2

check "a piped scenario's graph is found"
animgraph test - <door.test.json
status_is 0
animgraph test <(cat door.test.json)
status_is 0

check "a piped import's image is found"
animgraph import - --sheet-size 16x8 <walk.ini
stdout_has '"image": "art/hero.png"'
animgraph import <(cat walk.ini) --sheet-size 16x8 -o art/walk.json
assert 'the path is wrong' grep -qF '"image": "hero.png"' art/walk.json

finish
