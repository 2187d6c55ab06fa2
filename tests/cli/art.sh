#!/usr/bin/env bash
# The checks on images and on the motion, as the command gives them.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"
cp graphs/{mannequin.glb,sprite-hero.png} "$work"
cd "$work" || exit

write faulty.json <<'JSON'
{
  model: 'mannequin.glb', root: { joint: 'root' }, variables: { speed: 0, go: 'trigger' },
  sheets: { gone: { image: 'gone.png' }, small: { image: 'sprite-hero.png', size: [240, 96], pivot: [20, 26] } },
  clips: { half: { animation: 'wave', end: 0.5 } },
  nodes: {
    move: { motion: { argument: 'speed', motions: ['idle', 'walk', 'run'], thresholds: [0, 1.2, 8] } },
    wave: { motion: 'half' },
  },
  transitions: [{ from: 'move', to: 'wave', when: 'go' }],
}
JSON
codes=(missing-image image-mismatch wrong-unit loop-seam foot-slide dead-end pose-jump)

for format in text json sarif github junit; do
    check "each warning comes out as $format"
    animgraph validate --strict --format "$format" faulty.json
    status_is 1
    for code in "${codes[@]}"; do stdout_has "$code"; done
done

check 'each can be allowed'
animgraph validate --strict --allow "$(IFS=,; echo "${codes[*]}")" faulty.json
status_is 0

if is_built view; then
    check "each is in the viewer's page"
    animgraph view faulty.json
    for code in "${codes[@]}"; do stdout_has "\"$code\""; done
fi

check 'the markers that it gives can be pasted in'
blend="model: 'mannequin.glb', variables: { speed: 0 },
  nodes: { move: { motion: { argument: 'speed', motions: ['walk', { clip: 'run', mirror: true }], thresholds: [1.2, 4] } } }"
write steps.json "{ $blend }"
animgraph validate steps.json
warning_count_is 1
write steps.json "{ $blend, clips: { $(sed -n "s/.*in 'clips': \(.*\) \[foot-slide\]/\1/p" stdout) } }"
animgraph validate --strict steps.json
status_is 0

check 'a command that only plays the graph leaves its art alone'
animgraph run faulty.json --steps 1
status_is 0
stderr_is_empty

check 'a graph inside a scenario is checked too'
write scenario.json "{ graph: { sheets: { s: { image: 'gone.png' } }, nodes: { a: {} } }, steps: [{}] }"
animgraph validate scenario.json
stdout_has 'scenario.json:1:22: warning:'
stdout_has '[missing-image]'

check "an atlas's image is checked against the atlas"
write art/hero.json '{ "frames": [{ "filename": "a", "frame": { "x": 0, "y": 0, "w": 8, "h": 8 } }],
  "meta": { "image": "../sprite-hero.png", "size": { "w": 8, "h": 8 } } }'
write packed.json "{ sheets: { s: { atlas: 'art/hero.json' } }, nodes: { a: {} } }"
animgraph validate packed.json
stdout_has 'is 480x96 pixels'
stdout_has 'export the image and its atlas together'

check 'a named pipe is no image, and is not waited for'
mkfifo pipe.png
write pipe.json "{ sheets: { s: { image: 'pipe.png' } }, nodes: { a: {} } }"
animgraph validate pipe.json
stdout_has '[missing-image]'

check 'the depfile names the images, and Make accepts one that is missing'
animgraph validate faulty.json --depfile check.d
status_is 0
assert 'it lacks the image' grep -q '^  sprite-hero.png' check.d
assert 'it lacks the missing image' grep -q '^  gone.png' check.d
assert 'Make refuses it' make --silent -f check.d

finish
