#!/usr/bin/env bash
# animgraph draw: what it draws matches what is played, other tools can read it, and the docs' pictures are up to date.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"
command -v dot >/dev/null || skip 'This needs Graphviz.'

read_back() { python3 "$(dirname "$0")/pictures.py" "$program" "$work" "$@"; }
holds() { assert "$* fails" read_back "$@"; }

write graph.json <<'JSON'
{
  variables: { go: 'trigger', speed: 0, 'a || b': true },
  nodes: {
    idle: { motion: { clip: 'stand', speed: -2 }, speedMultiplier: 'speed', priority: 1 },
    b: { next: 'idle' }, c: {}, d: {},
    outer: { nodes: { inner: { nodes: { deep: { next: 'exit' } } } }, transitions: [{ from: 'inner', to: 'exit' }] },
  },
  transitions: [
    { from: ['b', 'c'], to: 'outer', when: 'go\n&&  `a || b`', exitTime: 0.25, until: 0.5, duration: 0.1, sync: true },
    { from: 'outer', to: 'exit' },
    { from: ['b', 'c', 'd', 'outer/inner/deep', 'outer/any'], to: 'c', when: 'speed == 1' },
    { from: 'd', to: 'd', exitTime: 1, everyLoop: true, duration: 0.5, relativeDuration: true },
  ],
  layers: [{ name: 'top', nodes: { idle: { motion: { argument: 'speed', motions: ['x', 'y'], thresholds: [0, 1] } } } }],
}
JSON

check 'a diagram has every arrow, between the right boxes'
read_back arrows "$work/graph.json" | LC_ALL=C sort >"$work/stdout"
stdout_is <<'TEXT'
base/b + base/c + base/d + base/outer/any + base/outer/inner/deep -> base/c [speed == 1; 2nd]
base/b -> base/idle; stand × -2; speed × speed; priority 1 [next; 3rd]
base/b -> base/outer/entry [go &amp;&amp; `a || b`; exit time 0.25; until 0.5; 1st, fade 0.1 s, sync]
base/c -> base/outer/entry [go &amp;&amp; `a || b`; exit time 0.25; until 0.5; 1st, fade 0.1 s, sync]
base/d -> base/d [exit time 1, every loop; 3rd, fade 0.5 cycles]
base/entry -> base/idle; stand × -2; speed × speed; priority 1
base/outer/entry -> base/outer/inner/entry
base/outer/exit -> base/exit
base/outer/inner/deep -> base/outer/inner/exit [next; 1st]
base/outer/inner/entry -> base/outer/inner/deep
base/outer/inner/exit -> base/outer/exit
top/entry -> top/idle; by speed:; x, y
TEXT

write order.json <<'JSON'
{
  variables: { x: 0 },
  nodes: {
    a: {}, b: {}, c: { next: 'a' }, d: {},
    sub: { nodes: { e: {}, f: {} }, transitions: [{ from: 'any', to: 'f', when: 'x == 0' }] },
  },
  transitions: [
    { from: 'a', to: 'b', when: 'x == 1' },
    { from: ['a', 'b'], to: 'c', when: 'x == 2', duration: 1 },
    { from: 'any', to: 'd', when: 'x == 3' },
    { from: 'b', to: 'sub', when: 'x == 4' },
  ],
}
JSON

check 'arrows are numbered in the order in which they are tried, except a lone one that comes last'
read_back arrows "$work/order.json" | LC_ALL=C sort >"$work/stdout"
stdout_is <<'TEXT'
a -> b [x == 1; 1st]
a -> c [x == 2; 2nd, fade 1 s]
any -> d [x == 3; 3rd]
b -> c [x == 2; 1st, fade 1 s]
b -> sub/entry [x == 4; 4th]
c -> a [next]
entry -> a
sub/any -> sub/f [x == 0; 1st]
sub/entry -> sub/e
TEXT
write many.json "{ nodes: { a: {} }, transitions: [$(printf "{ from: 'a', to: 'a', exitTime: %s }," {1..113})] }"
animgraph draw "$work/many.json" --format mermaid
for ordinal in 11th 12th 13th 21st 22nd 23rd 101st 111th; do stdout_has "<i>$ordinal<"; done

write gameplay.json <<'JSON'
{
  variables: { x: 0, go: 'trigger' },
  clips: { idle: 1, heavy: 2, once: { duration: 1, loop: false }, yawn: { duration: 1, loop: false }, a: 1, b: 1 },
  variants: { twoHanded: { idle: 'heavy', a: 'heavy' }, brief: { idle: 'once' } },
  nodes: {
    idle: { motion: 'idle', tags: ['free', 'calm'] },
    fidget: { tags: 'free', motion: { weights: [2, 1, 1], repeat: false, random: [
      'yawn', { argument: 'x', motions: ['a', 'b'], thresholds: [0, 1] },
      { argument: 'x', motions: ['b', { argument: 'x', motions: ['a', 'b'], thresholds: [1, 2] }], thresholds: [0, 1] }] } },
    dice: { motion: { random: ['yawn', 'once'] } },
    scripted: { slot: true },
  },
  transitions: [
    { from: 'idle', to: 'fidget', after: [4, 8] },
    { from: [{ tag: 'free' }, { tag: 'calm' }], to: 'dice', when: 'go', after: 0.5 },
    { from: 'dice', to: 'exit', when: 'go' },
  ],
}
JSON

check 'a diagram shows options, waits and tags, and sources by tag meet at one caption'
animgraph draw "$work/gameplay.json" --format mermaid
assert 'the flowchart differs' diff - <(grep -v classDef "$work/stdout") <<'TEXT'
@FLOW@
TEXT

check '--variant names the replacements, and colours a node by them'
animgraph draw "$work/gameplay.json" --format mermaid --variant twoHanded
stdout_has 'twoHanded</i>'
stdout_matches '<b>idle</b><br><i>heavy</i>.*:::loop$'
stdout_has ' heavy, b</i>'
animgraph draw "$work/gameplay.json" --format mermaid --variant brief
stdout_matches '<b>idle</b><br><i>once</i>.*:::once$'

check 'each option that is a tree has a map'
animgraph draw "$work/gameplay.json" --node fidget --variant twoHanded
for text in '>fidget, option 2: tree 1<' '>fidget, option 3: tree 2<' '>tree 3<' 'its weight in tree 2' '>heavy'; do
    stdout_has "$text"
done

check '--layer draws one layer, and an any or an exit that is not used is left out'
animgraph draw "$work/graph.json" --layer top --format mermaid
assert 'the flowchart differs' diff - <(grep -v classDef "$work/stdout") <<'TEXT'
flowchart TB
  subgraph layer1["<b>top</b>"]
    direction TB
    node16(["entry"]):::entry
    node19("<b>idle</b><br><i>by speed:</i><br><i>x, y</i>"):::blend
    node16 --> node19
  end
TEXT
animgraph draw graphs/hero.test.json --layer upper
stdout_has '>layer upper<'
stdout_lacks 'layer base'

check 'Mermaid has the captions on its arrows'
animgraph draw graphs/platformer.json --format mermaid
stdout_has 'node4 -->|"speed #60;= 0.1<br><i>5th, fade 0.2 s</i>"| node3'
stdout_has 'node7 -.->|"exit time 1<br><i>6th, fade 0.1 s</i>"| node3'

check 'the format follows from the option, the extension, or the kind of file'
for case in 'a.dot:digraph' 'a.GV:digraph' 'a.mmd:flowchart' 'a.svg:<svg' 'a.txt:digraph' 'b.svg:flowchart:--format=mermaid' \
    'b.txt:<svg:--node=idle'; do
    IFS=: read -r name start option <<<"$case"
    animgraph draw "$work/graph.json" -o "$work/$name" ${option:+"$option"}
    assert "$name does not start with $start" grep -q "^$start " "$work/$name"
done
animgraph draw graphs/hero.test.json --format dot
stdout_is < <("$program" draw graphs/hero.json)

check 'Graphviz and an XML parser read the drawings of every conformance graph'
holds all_are_read tests/conformance/{blends,full,transitions}/*.json
for graph in tests/conformance/warnings/*.json; do
    animgraph draw "$graph"
    assert "Graphviz refuses $graph" dot -Tsvg -o /dev/null "$work/stdout"
done

check 'a map shows the weights that run gives'
holds curves_match_run float
holds curves_match_run int
holds direct_plot_has_the_weight
for algorithm in freeform-cartesian freeform-directional simple-directional; do holds plane_matches_run "$algorithm"; done
holds plane_matches_run freeform-directional 3

check 'a map marks what min and max rule out, and counts the trees that it leaves out'
tree="{ argument: 'x', motions: ['a', 'b'], thresholds: [0, 2] }"
write limited.json "{ variables: { x: { type: 'float', max: 1 } }, nodes: { n: { motion: $tree } } }"
animgraph draw "$work/limited.json" --format svg
stdout_has "outside the variable's min and max"
write forest.json "{ variables: { x: 0 }, nodes: { n: { motion: { argument: 'x', thresholds: [$(seq -s, 20)],
    motions: [$(for _ in {1..20}; do echo "$tree,"; done)] } } } }"
animgraph draw "$work/forest.json" --format svg
stdout_lacks 'min and max'
stdout_has '>tree 16<'
stdout_has 'The first 16 of 21 trees are shown'

check 'a crowded map names every motion'
holds names_have_room

check 'a timeline shows what happens inside an update'
holds timeline_shows_the_fade

check 'a timeline shows windows as bars, and the variants'
holds timeline_shows_windows
holds timeline_shows_variants

check 'a timeline has a bounded size'
holds size_is_bounded

check 'a timeline says that no time passes, or that an update overflowed'
write still.json '{ graph: { nodes: { a: {} } }, steps: [] }'
animgraph draw "$work/still.json"
stdout_has 'No time passes'
write racing.json '{ graph: { nodes: { a: { motion: "a", next: "a" } } }, steps: [{ dt: 3e38, count: 2 }] }'
animgraph draw "$work/racing.json"
stdout_has 'An update overflowed'
stdout_has '>6e+38 s<'

check 'names stay text'
holds names_stay_text

check "the docs' pictures are up to date; if not, run tools/scripts/pictures"
mkdir "$work/pictures"
assert 'they cannot be made' tools/scripts/pictures "$program" "$work/pictures"
# Those that Graphviz lays out differ with its version and the fonts. The sprite game draws the PNG.
assert 'they differ' diff -rq --exclude='*-graph.svg' --exclude='*.json' --exclude='*.png' docs/pictures "$work/pictures"
animgraph draw graphs/hero.json --layer upper --format mermaid
stdout_is < <(awk '/^```/ { shown = $0 == "```mermaid"; next } shown' docs/drawing.md)

check 'a graph with errors leaves the picture as it was'
write broken.json '{ nodes: { a: { moton: "a" } } }'
animgraph draw "$work/broken.json" -o "$work/a.dot"
status_is 1
stderr_has '[unknown-key]'
assert 'it wrote' grep -q digraph "$work/a.dot"

write scenario.json '{ graph: "graph.json", steps: [] }'
refused 'would overwrite' draw "$work/scenario.json" -o "$work/scenario.json"
refused 'would overwrite' draw "$work/scenario.json" -o "$work/./graph.json"
refused 'add --force' draw graphs/hero.json -o "$work/graph.json"
refused "did you mean 'mermaid'?" draw graphs/hero.json --format mermaud
refused 'pass that to dot' draw graphs/hero.json -o "$work/hero.png"
refused "there is no layer 'uper'; did you mean 'upper'?" draw graphs/hero.json --layer uper
refused "there is no node 'mve'; did you mean 'move'?" draw graphs/hero.json --node mve
refused "there is no node 'move' in that layer" draw graphs/hero.json --node move --layer upper
refused "the node 'jump' has no blend tree" draw graphs/hero.json --node jump
refused "the node 'dice' has no blend tree" draw "$work/gameplay.json" --node dice
refused "there is no variant 'breif'; did you mean 'brief'?" draw "$work/gameplay.json" --variant breif
write timed.json '{ graph: "gameplay.json", steps: [] }'
refused '--variant is not for a timeline' draw "$work/timed.json" --variant brief
refused 'svg only' draw graphs/hero.json --node move --format dot
refused "as in --node 'move'" draw graphs/hero.json --format svg
refused 'there is no blend tree to map' draw graphs/platformer.json --format svg

finish
