#!/usr/bin/env bash
# Unity's override controllers and Cocos's variants become variants, however they are handed in.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"

cp -r tests/engines/{unity,cocos} "$work"
cd "$work" || exit
assets=unity/Assets

guid_of() { sed -n 's/^guid: //p' "$assets/$1.meta"; }

# asset PATH: saves standard input as a Unity asset, with a guid of its own.
asset() {
    { printf '%%YAML 1.1\n' && cat; } | write "$assets/$1"
    write "$assets/$1.meta" "guid: $(md5sum <<<"$1" | cut -c 1-32)"
}

# clip PATH SETTINGS [EVENTS]
clip() {
    asset "$1.anim" <<YAML
--- !u!74 &7400000
AnimationClip:
  m_Name: ${1##*/}
  m_AnimationClipSettings: {$2}
  m_Events: [${3:-}]
YAML
}

# override NAME PARENT_GUID [ORIGINAL REPLACEMENT]...
override() {
    {
        printf -- '--- !u!221 &22100000\nAnimatorOverrideController:\n  m_Name: %s\n' "$1"
        printf '  m_Controller: {fileID: 9100000, guid: %s, type: 2}\n  m_Clips:\n' "$2"
        local key=- path
        for path in "${@:3}"; do
            printf '  %s: {fileID: 7400000, guid: %s, type: 2}\n' \
                "$([[ $key == - ]] && echo '- m_OriginalClip' || echo '  m_OverrideClip')" "$(guid_of "$path.anim")"
            [[ $key == - ]] && key=+ || key=-
        done
    } | asset "$1.overrideController"
}

# graph_holds EXPRESSION: Python, in which `last` is the graph in stdout.
graph_holds() {
    python3 -m json.tool --compact stdout compact && mv compact stdout
    json_holds "$1"
}

guard=$(guid_of Guard.controller)
clip Orc/Idle 'm_StopTime: 3, m_LoopTime: 1' '{time: 1, functionName: Growl, data: grr.ogg}'
clip Orc/Charge 'm_StopTime: 2'
override Orc "$guard" Clips/Idle Orc/Idle
override Elder "$(guid_of Veteran.overrideController)" Clips/Run Orc/Charge
override Ancient "$(guid_of Elder.overrideController)" Clips/Limp Clips/Idle
all="{'Ancient': {'Walk': 'Idle', 'Run': 'Charge'}, 'Elder': {'Walk': 'Limp', 'Run': 'Charge'},
      'Orc': {'Idle': 'Idle (Orc)'}, 'Veteran': {'Walk': 'Limp'}}"

check "a controller gets its project's overrides, and those of overrides"
animgraph import --strict $assets/Guard.controller -o guard.json
status_is 0
stderr_has "several clips are called 'Idle', so this one is named after its variant, 'Idle (Orc)'"
cp guard.json stdout
graph_holds "last['variants'] == $all"
json_holds "last['nodes']['Idle'] == {'motion': 'Idle'}"

check "a replacement has only its own events and looping, and its events come during a fade"
write guard.test.json "{ graph: 'guard.json', steps: [
    { variant: 'Orc', dt: 0.9, expect: { weights: { 'Idle (Orc)': 1 } } },
    { set: { Speed: 1 }, dt: 0.2, expect: { node: 'Walk', includes: 'clip Growl' } },
    { variant: 'Veteran', dt: 9, expect: { weights: { Limp: 1 }, events: [] } },
    { variant: 'Elder', play: 'Run', dt: 3, expect: { times: { Charge: 2 }, excludes: 'clip Stomp' } },
    { variant: null, play: 'Walk', dt: 0.5, expect: { weights: { Walk: 1 }, includes: 'clip Step' } } ] }"
animgraph test guard.test.json
status_is 0

check 'files that share a base make one graph, with the base or without it, in any order'
animgraph import $assets/{Orc.overrideController,Guard.controller} -o with.json
assert 'it differs with the base' cmp guard.json with.json
animgraph import $assets/{Veteran,Ancient}.overrideController -o without.json
assert 'it differs without the base' cmp guard.json without.json

check 'an override alone plays its own clips, and can go back to the base'
animgraph import --strict $assets/Elder.overrideController
stderr_is_empty
graph_holds "last['variants'] == {'Elder': {}, 'Guard': {'Limp': 'Walk', 'Charge': 'Run'}}"
json_holds "[node['motion'] for node in last['nodes'].values()] == ['Idle', 'Limp', 'Charge']"
json_holds "last['clips']['Run']['loop'] is True"

check 'it cannot go back where one clip stands for two'
animgraph import --strict $assets/Ancient.overrideController
status_is 0
stderr_has "variant 'Guard': it is left out, since it has several clips where this graph has only 'Idle'"
graph_holds "last['variants'] == {'Ancient': {}}"

check 'a folder gets a graph for each input'
animgraph import $assets/{Guard.controller,Orc.overrideController} -o both
assert "the base's differs" cmp guard.json both/Guard.json
assert "the override's is missing" test -f both/Orc.json
animgraph import $assets/{Veteran,Orc}.overrideController -o pair
cp pair/Orc.json stdout
graph_holds "list(last['variants']) == ['Orc', 'Veteran', 'Guard']"

check 'what a variant cannot change is reported, and fails --strict only if an input has no graph of its own'
clip Orc/Skip 'm_StopTime: 1, m_LoopTime: 1, m_CycleOffset: 0.5'
override Skipper "$guard" Clips/Walk Orc/Skip
animgraph import --strict $assets/Guard.controller
status_is 0
stderr_has "Skipper.overrideController:8:5: warning: variant 'Skipper': 'Skip' plays with the cycle offset of 'Walk'"
animgraph import --strict $assets/{Guard.controller,Skipper.overrideController}
status_is 1
animgraph import $assets/Skipper.overrideController
stdout_has '"cycleOffset": 0.5'
rm $assets/Skipper.*

check 'a damaged override is an error only if it is named'
override Lost 0123456789abcdef
override First none
override Second "$(guid_of First.overrideController)"
override First "$(guid_of Second.overrideController)"
asset Torn.overrideController <<<$'--- !u!221 &1\nAnimatorOverrideController: [a'
animgraph import --strict $assets/Guard.controller
status_is 0
stdout_is <guard.json
animgraph import $assets/{Lost,First,Torn}.overrideController -o damaged
status_is 1
stderr_has 'the controller that this one overrides is not to be found'
stderr_has 'this overrides itself, by a cycle of references'
stderr_has 'Torn.overrideController:'

check 'a chain has a limit'
parent=$guard
for link in {1..33}; do
    override "Link$link" "$parent"
    parent=$(guid_of "Link$link.overrideController")
done
animgraph import $assets/Link32.overrideController
status_is 0
animgraph import $assets/Link33.overrideController
status_is 1
stderr_has 'the limit is 32 overrides of each other'

check "Cocos's variants go the same ways"
animgraph import cocos/assets/new.animgraph -o new.json
animgraph import cocos/assets/{injured.animgraphvari,new.animgraph}
stdout_is <new.json
graph_holds "[list(clips.values()) for clips in last['variants'].values()] == [['limp']]"
animgraph run --json --steps 1 --variant injured new.json
json_holds "weighs(last['layers'][0], {'limp': 1})"
animgraph import cocos/assets/injured.animgraphvari
graph_holds "list(last['variants']) == ['injured', 'new']"

refused 'each of these files makes a graph' import $assets/{Timing.controller,Orc.overrideController}

finish
