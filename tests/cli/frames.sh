#!/usr/bin/env bash
# Sprite clips in scenarios, in the table, in JSON and in recordings.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"
cd "$work" || exit

write graph.json <<'JSON'
{
  variables: { heading: 0 },
  sheets: { cut: { size: [64, 32], grid: [4, 2] }, sizeless: { grid: [2, 1] }, uncut: { image: 'a.png' } },
  clips: {
    walk: { sheet: 'cut', frames: [5, 6], frameDuration: 0.1, fadeIn: 0.2, facing: 'heading', facings: [{}, { mirror: 0 }] },
    blink: { sheet: 'sizeless', frames: [1], duration: 1 },
    spark: { sheet: 'uncut', frames: [7], duration: 1 },
    icon: { frames: [3], duration: 1 },
    bones: 1,
  },
  nodes: { walk: { motion: 'walk' }, blink: { motion: 'blink' }, spark: { motion: 'spark' }, icon: { motion: 'icon' },
    bones: { motion: 'bones' } },
}
JSON
write all.json "{ graph: 'graph.json', steps: [{ dt: 0.05 }, { set: { heading: 180 }, dt: 0.05 }, { play: 'blink' },
  { play: 'spark' }, { play: 'icon' }, { play: 'bones' }] }"

check 'a sample has what its sheet tells, and no more'
animgraph run all.json --json
samples="[line['layers'][0]['samples'][0] for line in lines]"
json_holds "{'frame': 5, 'opacity': 0.25, 'sheet': 'cut', 'uv': [0.25, 0.5, 0.5, 1], 'rect': [16, 16, 16, 16],
             'target': [-8, -8, 16, 16], 'flipX': False, 'flipY': False, 'facing': 0}.items() <= ${samples}[0].items()"
json_holds "{'frame': 6, 'flipX': True, 'facing': 1}.items() <= ${samples}[1].items()"
json_holds "[[key for key in ('frame', 'sheet', 'uv', 'rect') if key in it] for it in ${samples}[2:]] == [
    ['frame', 'sheet', 'uv'], ['frame', 'sheet'], ['frame'], []]"

check 'the table has a column for frames'
animgraph run all.json
stdout_has 'clip time  frame  weight'
stdout_matches 'walk +0\.100      6   1\.000  #+  \(flipX\)  \(opacity 0\.500\)$'
stdout_matches 'bones +0\.017          1\.000  #+$'

check 'a recording holds the frames'
animgraph run all.json --record recording.json
assert 'a frame is missing' test "$(grep -c '"frames"' recording.json)" -eq 5
animgraph test recording.json
status_is 0

expect_frames() {
    check "frames: $1"
    write scenario.json "{ graph: 'graph.json', steps: [{ dt: 0.15, expect: { frames: $1, tolerance: 5 } }] }"
    animgraph test scenario.json
    status_is "$2"
    stdout_has "$3"
}

expect_frames '{ walk: 6 }' 0 '(1 check)'
expect_frames '{ walk: 5 }' 1 "frame of 'walk': expected 5, got 6 (at 0.15 s of the clip)"
expect_frames '{ icon: 3 }' 1 "frame of 'icon': expected 3, but the clip is not playing"
expect_frames '{ bones: 0 }' 1 "the clip 'bones' has no frames"
expect_frames '{ wlak: 6 }' 1 "did you mean 'walk'?"
expect_frames '{ walk: 5.5 }' 1 'a frame must be a whole number'

finish
