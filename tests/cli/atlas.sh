#!/usr/bin/env bash
# A graph that refers to its atlases: what the commands show of them, and a new export that needs no edit.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"

cp -r tools/examples/aseprite "$work/art"
cp graphs/mannequin.glb "$work"
cd "$work" || exit

check 'an import into a new folder refers to the export'
animgraph import art/hero.json -o new/folder/ --strict
status_is 0
assert 'the path is wrong' grep -qF '"atlas": "../../art/hero.json"' new/folder/hero.json
animgraph validate --strict new/folder/hero.json
status_is 0

check 'an atlas that comes from a pipe is copied into the graph, and plays the same'
animgraph_into named.json import art/hero.json
cd art && animgraph import - -o ../copied.json < <(cat hero.json)
cd "$work" || exit
assert 'the image is not named from the graph' grep -qF '"image": "art/hero.png"' copied.json
animgraph_into named.txt run --json named.json --play attack
animgraph run --json copied.json --play attack
stdout_has '"body"'
stdout_is <named.txt
rm named.json copied.json

write graphs/hero.json "{
  variables: { facing: 0 },
  sheets: { hero: { atlas: '../art/hero.json' }, hat: { atlas: '../art/hat.json', follows: 'hero' } },
  clips: { attack: { tag: 'attack_{}', facings: ['right', 'up', { mirror: 0 }, 'down'], facing: 'facing',
                     events: [{ frame: 2, name: 'strike' }] } },
  nodes: { idle: { motion: 'idle_down' }, attack: { motion: 'attack', next: 'idle' } },
}"
write strike.json "{ graph: 'graphs/hero.json', steps: [
  { dt: 0.1 }, { set: { facing: 180 }, play: 'attack', dt: 0.25, expect: { events: ['leave idle', 'enter attack', 'clip strike'] } } ] }"

check 'run shows the slices that have an area, flipped'
animgraph run --json strike.json
json_holds "last['layers'][0]['samples'][0]['slices'] == {'blade': {'rect': [-17, -17, 12, 18]},
    'body': {'rect': [-5, -16, 10, 16]}, 'origin': {'rect': [-1, 0, 1, 1], 'point': [0, 0]}}"
json_holds "'blade' not in lines[-2]['layers'][0]['samples'][0]['slices']"

check 'run shows the equipment'
animgraph run --json strike.json
json_holds "last['layers'][0]['samples'][0]['equipment']['hat']['rect'] == [400, 0, 40, 32]"
json_holds "last['layers'][0]['samples'][0]['equipment']['hat']['target'] == [-20, -26, 40, 32]"

check 'pingPong on a tag is for the tag, also in a graph with a model'
write both.json "{ model: 'mannequin.glb', sheets: { hero: { atlas: 'art/hero.json' } },
  clips: { idle_down: { pingPong: true } }, nodes: { idle: { motion: 'idle_down' } } }"
animgraph run --json both.json
status_is 0
json_holds "last['layers'][0]['samples'][0]['sheet'] == 'hero'"

check 'the header has the slices, and its depfile the atlases'
animgraph header graphs/hero.json -o hero.h --depfile hero.d
status_is 0
assert 'there is no slice' grep -qF 'HERO_SLICE_BLADE = 0' hero.h
assert 'the atlas is not listed' grep -qF 'art/hero.json' hero.d
assert 'the equipment is not listed' grep -qF 'art/hat.json' hero.d

check 'no command overwrites an atlas that it reads'
cp art/hat.json hat.before
animgraph header graphs/hero.json -o art/hat.json
status_is 2
assert 'the atlas has changed' cmp -s art/hat.json hat.before

check 'a recording that holds its graph finds the atlas from its own folder'
mkdir -p deep/down
(cd graphs && animgraph run - --record ../deep/down/piped.json < <(cat hero.json))
animgraph test deep/down/piped.json
status_is 0

check 'with added frames and reordered tags, the same graph, scenario, recording and header hold'
write attack.json "{ graph: 'graphs/hero.json', steps: [{ play: 'attack', count: 20 }] }"
animgraph run attack.json --record recorded.json
animgraph run --json attack.json
json_holds "last['layers'][0]['samples'][0]['frame'] == 27"
cp art/revised/* art
animgraph run --json attack.json
json_holds "last['layers'][0]['samples'][0]['frame'] == 11"
animgraph test strike.json recorded.json
status_is 0
animgraph header graphs/hero.json
stdout_is <hero.h

check 'an atlas gives the same as UTF-16'
animgraph_into plain.txt run --json strike.json
{ printf '\xFF\xFE' && sed 's/$/\r/' art/revised/hero.json | iconv -t UTF-16LE; } >art/hero.json
animgraph run --json strike.json
stdout_is <plain.txt

check 'a damaged atlas is named'
head -c 300 art/revised/hero.json >art/hero.json
animgraph validate graphs/hero.json
status_is 1
error_count_is 1
stdout_has 'art/hero.json:4:'

check 'a missing atlas is named'
rm art/hero.json
animgraph validate graphs/hero.json
stderr_has "art/hero.json': cannot read the file: there is no such file"

finish
