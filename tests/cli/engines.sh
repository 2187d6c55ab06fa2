#!/usr/bin/env bash
# Unity's and Cocos Creator's files, from the projects in tests/engines. Their scenarios hold each engine's behaviour.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"

check 'every state, transition and parameter is accounted for'
assert 'the census fails' python3 tests/cli/census.py "$program" tests/engines

cp -r tests/engines/{unity,cocos,cocos_measured} "$work"
cd "$work" || exit

check "Unity's controllers behave as in Unity"
animgraph import unity/Assets/*ontroller -o unity/graphs
status_is 0
animgraph test unity
status_is 0

check "Cocos's graphs behave as in Cocos"
animgraph import cocos/assets/*.animgraph cocos/assets/*.animgraphvari -o cocos/graphs
status_is 0
stderr_has "layer 'body', state 'posed': its pose graph is left out"
stderr_has "the method 'onHurt' is not called"
stderr_has "parameter 'aim': it is no float"
animgraph test cocos
status_is 0

# What these scenarios expect was measured in Cocos Creator 3.8.5, at 240 updates a second.
check 'small graphs play as they did in the engine itself'
animgraph import cocos_measured/assets/*.animgraph -o cocos_measured/graphs
status_is 0
animgraph test cocos_measured
status_is 0

check 'every layer and sub-graph lists its entry, so sorting the keys changes nothing'
mkdir sorted
cp -r unity cocos cocos_measured sorted
for graph in {unity,cocos,cocos_measured}/graphs/*.json; do
    python3 -m json.tool --sort-keys "$graph" "sorted/$graph"
done
animgraph test sorted
status_is 0

check 'where one plays differently, the import says so'
for name in back-into-loop back-into-oneshot; do
    animgraph import "cocos_measured/assets/$name.animgraph"
    stderr_has 'a transition back may interrupt it'
done
animgraph import cocos_measured/assets/interrupt.animgraph
stderr_has "transition 'idle' -> 'run': another fade may interrupt it"
animgraph import --strict cocos_measured/assets/self.animgraph
status_is 0

check 'a graph reads as if it were written by hand'
animgraph import --strict unity/Assets/Guard.controller
stderr_is_empty
stdout_is <<'JSON'
{
  "variables": { "Speed": 0, "Alert": false },
  "clips": {
    "Idle": 2,
    "Walk": { "duration": 1, "events": [{ "time": 0.25, "name": "Step", "value": 2 }] },
    "Run": { "duration": 0.5, "events": [{ "time": 0.25, "name": "Stomp" }] },
    "Limp": { "duration": 4, "events": [] }
  },
  "variants": { "Veteran": { "Walk": "Limp" } },
  "nodes": {
    "Idle": { "motion": "Idle" },
    "Walk": { "motion": "Walk" },
    "Run": { "motion": "Run" }
  },
  "transitions": [
    { "from": "entry", "to": "Idle" },
    { "from": "Idle", "to": "Walk", "when": "Speed > 0.1", "duration": 0.25, "interruptible": "any" },
    { "from": "Walk", "to": "Idle", "when": "Speed < 0.1", "duration": 0.25, "interruptible": "any", "cancels": false },
    {
      "from": "Walk",
      "to": "Run",
      "when": "Speed > 3 && Alert && Speed < 2",
      "duration": 0.25,
      "interruptible": "any",
      "cancels": false
    }
  ],
  "meta": { "base": { "name": "Base Layer" } }
}
JSON

check 'how layers are applied, and what is kept in meta'
animgraph import unity/Assets/Layers.controller --fps 15
stderr_has "layer 'Base Layer', state 'Walk': the script 'Footsteps' does not run"
stdout_has '"scripts": [{ "script": "Footsteps", "settings": { "volume": 0.5, "surface": "stone" } }]'
stdout_has '"footIK": true'
stdout_has '"ikPass": true'
stdout_has '"Wave": 3'
animgraph run --json --steps 1 unity/graphs/Layers.json
json_holds "[(it['weight'], it['additive'], it['mask'], it.get('exclude')) for it in last['layers']] ==
    [(1, False, None, None), (0.5, True, ['Spine'], ['Head']), (1, False, None, None)]"
animgraph run --json --steps 1 cocos/graphs/new.json
json_holds "[(it['weight'], it['additive'], it['mask'], it.get('exclude')) for it in last['layers']] ==
    [(1, False, None, None), (0.5, True, None, ['spine'])]"

check 'mirrors and tags reach the output'
animgraph run --json --steps 1 --set X=-1 unity/graphs/Blends.json
json_holds "last['layers'][0]['samples'][0]['mirror']"
animgraph run --json --steps 1 --set Attack=true unity/graphs/Order.json
json_holds "last['layers'][0]['tags'] == ['Attack']"

check 'a pattern that matches one controller still fills a folder'
animgraph import unity/Assets/Guar*.controller -o lone
assert 'there is no lone/Guard.json' test -f lone/Guard.json

check '--strict makes a loss a failure'
animgraph import --strict unity/Assets/Order.controller -o strict.json
status_is 1
stderr_has "transition 'Idle' -> 'Roll': it is left out, since it is muted"
assert 'it is written' test ! -e strict.json

check "the project is found from anywhere, or is named"
cd unity/Assets/Clips || exit
animgraph import ../Guard.controller
assert 'it differs' cmp "$work/stdout" "$work/unity/graphs/Guard.json"
cd "$work" || exit
write lone/Guard.controller <unity/Assets/Guard.controller
animgraph import lone/Guard.controller
stderr_has "state 'Idle': a stand-in that loops in 1 s replaces its motion, since no .meta file has the guid"
stdout_has '"standIn": true'
animgraph import - --project unity <unity/Assets/Timing.controller
assert 'it differs' cmp stdout unity/graphs/Timing.json

check "a package's folders have .meta files, and a link may lead round in a circle"
mkdir -p package/Graphs
cp -r unity/Assets/Clips package
cp lone/Guard.controller package/Graphs
write package/Graphs.meta 'guid: 1'
ln -s .. package/Clips/up
animgraph import --strict package/Graphs/Guard.controller
status_is 0

check 'files as Windows saves them'
cp -r unity windows
find windows/Assets -type f ! -name '*.fbx' -exec sed -i '1s/^/\xEF\xBB\xBF/; s/$/\r/' {} +
iconv -t UTF-16 unity/Assets/Blends.controller >windows/Assets/Blends.controller
animgraph import windows/Assets/*ontroller -o windows/graphs
assert 'the graphs differ' diff -r {unity,windows}/graphs

check "validate names the engine's own parts, at their lines"
animgraph validate --json unity/Assets/Guard.controller
status_is 0
line=$(grep -n 'm_Name: Run' unity/Assets/Guard.controller | cut -d: -f1)
json_holds "any(it['line'] == $line and it['code'] == 'unreachable-node' and it['file'] == 'unity/Assets/Guard.controller' and
    it['message'].startswith(\"layer 'Base Layer', state 'Run': \") for it in last['diagnostics'])"
animgraph validate --strict unity/Assets/Guard.controller
status_is 1

check 'validate finds them in folders, and can leave out what the import loses'
animgraph validate unity/Assets cocos/assets --allow not-imported,adjusted,unreachable-node --depfile checked.d
status_is 0
stdout_matches '^10 graphs and 0 scenarios checked'
stdout_lacks '[not-imported]'
stdout_lacks '[unreachable-node]'
stdout_has '[never-true]'
assert 'a clip is no dependency' grep -q 'Clips/Walk.anim' checked.d

check 'a damaged or binary one is not passed over, and a graph of ours may have such a name'
mkdir odd
printf '\0\0\0\x10\0\0\0\x40\0\0\0\x11%052d' 0 >odd/binary.controller
write odd/pointer.controller 'version https://git-lfs.github.com/spec/v1'
write odd/ours.animgraph '{ nodes: { a: {} } }'
animgraph validate odd
status_is 1
stdout_has 'odd/binary.controller: error: this is a binary Unity file: save it as text'
stdout_has 'git lfs pull'
error_count_is 2

check 'other commands say what to do with one'
animgraph run cocos/assets/new.animgraph
status_is 1
stderr_has "this is a Cocos animation graph: 'animgraph import' writes a graph for it"

check 'no file of the project is overwritten'
animgraph import unity/Assets/Guard.controller -o unity/Assets/Clips/Idle.anim
status_is 2

refused "each of these files makes a graph" import unity/Assets/{Guard,Timing}.controller
refused "--project must be a folder" validate --project nowhere unity/Assets

finish
