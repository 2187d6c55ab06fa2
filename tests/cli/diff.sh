#!/usr/bin/env bash
# animgraph diff: the words for each kind of change, the formats, engines' files and bad input.
# shellcheck disable=SC2016 # backticks are text here
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"

page=$PWD/docs/diff.md
cp -r graphs/* tests/engines/unity/Assets tests/engines/cocos/assets "$work"
cd "$work" || exit

changes_are() { assert 'the changes differ' diff - <(sed -nE 's/^[^ ].*:[0-9]+:[0-9]+: //p' stdout); }

# compare OLD_TEXT NEW_TEXT
compare() {
    write old.json "$1"
    write new.json "$2"
    animgraph diff old.json new.json --budget 1
}

# edit FILE SED_SCRIPT [OPTION...]: compares a file with its edited copy.
edit() {
    local copy=${1%"${1##*/}"}new.${1##*.}
    sed -E "$2" "$1" >"$copy"
    animgraph diff "$1" "$copy" --budget 1 "${@:3}"
}

# same WHAT OLD_TEXT NEW_TEXT
same() {
    check "$1 is no change"
    compare "$2" "$3"
    stdout_matches '^No changes\. '
    status_is 0
}

# listed CHANGE OLD_TEXT NEW_TEXT
listed() {
    check "$1"
    compare "$2" "$3"
    changes_are <<<"$1"
}

swap_death_and_hit="/from: 'any', to: 'death'/ { h; d }; /from: 'any', to: 'hit'/ G"

check "the example of docs/diff.md"
awk '/^```/ && seen { exit } seen; $0 == "```json5" { seen = 1 }' "$page" >old.json
edit old.json "/to: 'die'/ { h; d }; /to: 'attack'/ G; s/duration: 0.2/duration: 0.3/" -o corpse.test.json
stdout_is < <(awk '/^```/ && seen { exit } seen; /^\$ animgraph diff old/ { seen = 1 }' "$page")

check 'two swapped lines are one change, with its place'
edit hero.json "$swap_death_and_hit"
stdout_matches '^new\.json:[0-9]+:5: reordered transition any -> hit: it is now tried before any -> death \(when health <= 0\)$'
stdout_has '1 change. '

check 'a rename is one change, wherever the name is used'
edit hero.json 's/grounded/onGround/; s/\bcombo([^,])/chain\1/g; s/\bdeath([^ ,])/dead\1/g; s/upper/arms/'
changes_are <<'END'
renamed variable 'grounded' to 'onGround'
renamed clip 'death' to 'dead'
renamed sub-graph 'combo' to 'chain'
renamed node 'death' to 'dead'
renamed layer 'upper' to 'arms'
END

check 'a clip that is renamed in a variant'
edit hero.json "s/heavy-idle/big-idle/; s/\bbackslash: 'heavy/other: 'heavy/; s/^    backslash:/    other:/; s/motion: 'backslash'/motion: 'other'/"
changes_are <<'END'
renamed clip 'backslash' to 'other'
renamed clip 'heavy-idle' to 'big-idle'
END

check 'a trigger that goes and another that comes are no rename'
compare "{ variables: { a: 'trigger' }, nodes: { x: {}, y: {} }, transitions: [{ from: 'x', to: 'y', when: 'a' }] }" \
    "{ variables: { b: 'trigger' }, nodes: { x: {}, y: {} }, transitions: [{ from: 'y', to: 'x', when: 'b' }] }"
stdout_has "removed variable 'a': type 'trigger'"
stdout_has "added transition y -> x: condition 'b'"

check 'a new layer lists what it holds'
compare '{ nodes: {} }' "{ nodes: {}, layers: [{ name: 'top', weight: 0.5, nodes: { s: { nodes: { a: { next: 'exit' } } } } }] }"
changes_are <<'END'
added layer 'top': weight 0.5
added layer 'top', sub-graph 's'
added layer 'top', transition entry -> s
added layer 'top', node 's/a'
added layer 'top', transition s/entry -> s/a
added layer 'top', transition s/a -> s/exit: exit time 1
END

# Each of these makes a graph around the part that a case is about.
with_transitions() { echo "{ variables: { p: true, q: true, r: true, x: 0 }, nodes: { a: {}, b: {} }, transitions: [$1] }"; }
when() { with_transitions "{ from: 'a', to: 'b', when: '$1' }"; }
with_clip() { echo "{ clips: { c: $1, d: 1 }, nodes: { a: { motion: 'c' } }, ${2:-} }"; }
with_motion() { echo "{ variables: { x: 0 }, nodes: { a: { motion: $1 } } }"; }
with_layer() { echo "{ nodes: {}, layers: [{ name: 'top', nodes: {}, $1 }] }"; }
to_b="{ from: 'a', to: 'b', when: 'p' }" to_a="{ from: 'b', to: 'a', when: 'q' }"
early="{ time: 0.1, name: 'e' }" late="{ time: 0.2, name: 'f' }" twin="{ time: 0.1, name: 'f' }"

same 'a needless parenthesis' "$(when 'p && q || !r && x > 0.5')" "$(when '((p) && `q`) || (!(r)&&(x>.50))')"
same 'the order of events at different times' "$(with_clip "{ duration: 1, events: [$early, $late] }")" \
    "$(with_clip "{ duration: 1, events: [$late, $early] }")"
same 'a default algorithm' "$(with_motion "{ argument: 'x', motions: ['c'], thresholds: [0] }")" \
    "$(with_motion "{ argument: ['x'], algorithm: '1d', motions: [{ clip: 'c' }], thresholds: [-0] }")"
same 'equal weights' "$(with_motion "{ random: ['c', 'd'] }")" "$(with_motion "{ random: ['c', 'd'], weights: [1, 1] }")"
same 'a duration for each frame' "$(with_clip '{ frames: { length: 2 }, frameDuration: 0.1 }')" \
    "$(with_clip '{ frames: [0, 1], frameDuration: [0.1, 0.1], loop: true, events: [] }')"
same 'the order of the keys of meta' '{ nodes: {}, meta: { a: 1, b: [2] } }' '{ meta: { b: [2.0], a: 1 }, nodes: {} }'

listed "changed transition a -> b: condition from '(p || q) && r' to 'p || q && r'" "$(when '(p || q) && r')" "$(when 'p || q && r')"
listed "changed transition a -> b: condition from '!(p && q)' to '!p && q'" "$(when '!(p && q)')" "$(when '!p && q')"
listed 'changed transition a -> b: offset set to 0' "$(with_transitions "$to_b")" "$(with_transitions "${to_b%\}}, offset: 0 }")"
listed 'changed transition a -> b: fade from 0.25 s to 0 s' "$(with_transitions "${to_b%\}}, duration: 0.25 }")" "$(with_transitions "$to_b")"
check 'each fade has its own unit'
compare "$(with_transitions "${to_b%\}}, duration: 1 }")" "$(with_transitions "${to_b%\}}, duration: 2, relativeDuration: true }")"
stdout_has 'fade from 1 s to 2 cycles'
listed 'reordered transition b -> a: it has passed no transition that leaves the same node' \
    "$(with_transitions "$to_b, $to_a")" "$(with_transitions "$to_a, $to_b")"
listed "changed transition entry -> b: destination from 'a' to 'b'" '{ nodes: { a: {}, b: {} } }' '{ nodes: { b: {}, a: {} } }'
listed "reordered clip 'c', event 'f': it is now listed before event 'e'" \
    "$(with_clip "{ duration: 1, events: [$early, $twin] }")" "$(with_clip "{ duration: 1, events: [$twin, $early] }")"
listed "changed clip 'c': loop set to true" "$(with_clip 1 "variants: { v: { d: 'c' } }")" \
    "$(with_clip '{ duration: 1, loop: true }' "variants: { v: { d: 'c' } }")"
listed "changed clip 'c': events set to []" "$(with_clip 1 "variants: { v: { d: 'c' } }")" \
    "$(with_clip '{ duration: 1, events: [] }' "variants: { v: { d: 'c' } }")"
listed "changed node 'a', clip motion 'd': threshold from 1 to 2" \
    "$(with_motion "{ argument: 'x', motions: ['c', 'd'], thresholds: [0, 1] }")" \
    "$(with_motion "{ argument: 'x', motions: ['c', 'd'], thresholds: [0, 2] }")"
listed "changed node 'a': motion from 'c' to { random: ['c'] }" "$(with_motion "'c'")" "$(with_motion "{ random: ['c'] }")"
listed "changed layer 'top': mask set to []" "$(with_layer '')" "$(with_layer 'mask: []')"
listed "changed the graph: meta from 1 to '1'" '{ nodes: {}, meta: 1 }' "{ nodes: {}, meta: '1' }"

with_rules() { echo "{ variables: { $1: true }, nodes: { $2: {}, b: {} }, rules: [$3] }"; }
same 'the order of rules' "$(with_rules p a "{ never: 'a', while: 'p' }, { reachable: ['a', 'b'] }")" \
    "$(with_rules p a "{ reachable: ['b', 'a'], layer: 'base' }, { never: ['a'], while: '(p)' }")"
listed "renamed variable 'p' to 'q'" "$(with_rules p a "{ never: 'a', while: 'p' }")" "$(with_rules q a "{ never: 'a', while: 'q' }")"
listed "renamed node 'a' to 'c'" "$(with_rules p a "{ never: 'a' }")" "$(with_rules p c "{ never: 'c' }")"
listed "changed rule 1 (never 'a'): while set to 'p'" "$(with_rules p a "{ never: 'a' }")" "$(with_rules p a "{ never: 'a', while: 'p' }")"
listed "removed rule 1 (reaches 'b'): from 'a', within 1" "$(with_rules p a "{ from: 'a', reaches: 'b', within: 1 }")" "$(with_rules p a '')"

check 'a long value is shown where it differs'
numbers=$(seq -s ', ' 300)
compare "{ nodes: {}, meta: [$numbers] }" "{ nodes: {}, meta: [${numbers/200/-7}] }"
stdout_matches 'meta from ….*199, 200, 201.*… to ….*199, -7, 201.*…$'

# ---- Playing alike ----

check 'a difference in play has the status 1, and a scenario that passes only on the old graph'
mkdir out
edit hero.json "$swap_death_and_hit" -o out/swap.test.json
status_is 1
stdout_matches '^  input: .*health'
stdout_has '  scenario: out/swap.test.json'
assert 'it does not name the old graph' grep -q '"graph": "../hero.json"' out/swap.test.json
animgraph test out/swap.test.json
status_is 0
sed 's/hero\.json/new.json/' out/swap.test.json >out/new.test.json
animgraph test out/new.test.json
status_is 1
stdout_has failed-expectation

check 'a scenario replaces an earlier one, or the report'
edit hero.json "$swap_death_and_hit" -o out/swap.test.json
stderr_is_empty
edit hero.json "$swap_death_and_hit" -o -
stdout_matches '^  "steps": '
stdout_lacks reordered

check 'a change that does not show in play has the status 0, and no scenario'
edit hero.json "s/Degrees above/Degrees over/" -o out/none.json --json
status_is 0
json_holds "last['verdict'] == 'alike' and len(last['diagnostics']) == 1"
assert 'a scenario was written' test ! -e out/none.json

check 'a difference in play is an error in the reports'
edit hero.json "$swap_death_and_hit" --json
json_holds "last['verdict'] == 'different' and last['diagnostics'][-1]['code'] == 'plays-differently'"
edit hero.json "$swap_death_and_hit" --format junit
stdout_matches '<failure .* type="plays-differently">'

# ---- Formats ----

faster="s/(to: 'death'.*duration: )0.2/\10.1/"

check 'JSON has both places of a change'
edit hero.json "$faster" --json
json_holds "last['diagnostics'][0]['code'] == 'changed' and last['diagnostics'][0]['file'] == 'new.json'"
json_holds "last['diagnostics'][0]['related'][0]['file'] == 'hero.json'"
json_holds "last['diagnostics'][0]['line'] == $(grep -n "to: 'death'" hero.json | cut -d: -f1)"

check 'SARIF and GitHub have a note for a change'
edit hero.json "$faster" --format sarif
json_holds "last['runs'][0]['results'][0]['level'] == 'note'"
edit hero.json "$faster" --format github
stdout_matches '^::notice file=new\.json,line=[0-9]+,col=[0-9]+,title=changed::.*fade from 0\.2 s to 0\.1 s'

check 'Markdown marks the change in a diagram'
edit hero.json "$faster; /^    cheer: \{ motion/ s/$/ bow: { motion: 'cheer' },/" --format markdown
stdout_has '! changed transition any -> death: fade from 0.2 s to 0.1 s'
stdout_has '("<b>bow</b><br><i>added</i>"):::added'
stdout_has '<i>fade from 0.2 s to 0.1 s</i>"|'
stdout_lacks fidget

check 'Markdown has no diagram if only a clip has changed'
edit hero.json 's/idle: 2.0/idle: 3/' --format markdown
stdout_has "! changed clip 'idle': duration from 2 s to 3 s"
stdout_lacks mermaid

check 'names stay text in Markdown'
write old.json '{ nodes: { a: {} } }'
write '`@b`.json' '{ nodes: { a: {}, "x\n```\n<img src=x> @team\"]": { speed: 2 } } }'
animgraph diff old.json '`@b`.json' --format markdown
stdout_has '### `` `@b`.json ``'
stdout_has '``````diff'
assert 'a name is outside the code' lacks @team <(awk '/^``+/ { inside = !inside; next } !inside' stdout)
assert 'the diagram has raw HTML' lacks '<img' <(sed -n '/^```mermaid/,$p' stdout)

check 'Markdown for thousands of changes fits in a comment'
write large.json "{ nodes: { $(printf "node%d: { next: 'node1' }, " $(seq 2000)) } }"
animgraph diff /dev/null large.json --format markdown
stdout_has '**4001 changes. The graph is new.**'
stdout_has 'There are too many changes to draw them all.'
assert 'it is too long' test "$(wc -c <stdout)" -lt 65536
status_is 1

# ---- Engines ----

check 'a change in a Unity controller has its line there'
edit Assets/Guard.controller '0,/m_TransitionDuration: .*/ s//m_TransitionDuration: 0.75/'
stdout_matches '^Assets/new\.controller:[1-9][0-9]+:[0-9]+: changed transition .*: fade from .* to 0\.75 '
stdout_has '1 change. '

check 'a likeness says that it leaves out what an import loses'
edit Assets/Timing.controller 's/^$//'
stdout_has 'What an import loses is not compared'
edit Assets/Guard.controller 's/^$//'
stdout_lacks 'an import loses'

check "the scenario for a controller holds its graph"
edit Assets/Guard.controller '0,/m_TransitionDuration: .*/ s//m_TransitionDuration: 0.75/' -o out/guard.test.json
status_is 1
animgraph test out/guard.test.json
status_is 0

check 'a copy of a controller finds the clips of the original'
mkdir elsewhere
cp assets/new.animgraph elsewhere
animgraph diff elsewhere/new.animgraph assets/new.animgraph --budget 1
stdout_matches '^No changes\. '

check 'a controller is the same as its import'
"$program" import Assets/Order.controller -o order.json 2>/dev/null
animgraph diff Assets/Order.controller order.json --budget 1
stdout_matches '^No changes\. '
status_is 0

# ---- Where a version lies, and bad input ----

check 'a copy and a pipe find the model beside the other version'
mkdir art
mv mannequin.glb mannequin.json art
cp art/mannequin.json elsewhere
animgraph diff elsewhere/mannequin.json art/mannequin.json --budget 1
stdout_matches '^No changes\. '
animgraph diff - art/mannequin.json --budget 1 <elsewhere/mannequin.json
stdout_matches '^No changes\. '

check 'the scenario for a copy finds the model too'
sed -i -E 's/duration: 0\.[0-9]+/duration: 0.9/' art/mannequin.json
animgraph diff elsewhere/mannequin.json art/mannequin.json -o out/copy.test.json
status_is 1
animgraph test out/copy.test.json
status_is 0

check 'the errors of both files are shown'
compare '{ nodes: { a: { moton: 1 } } }' '{ nodes: '
stdout_has 'old.json:1:17: error: '
stdout_has 'new.json:'
status_is 1
animgraph diff old.json hero.json --format markdown
stdout_has '**The two versions could not be compared.**'
stdout_has 'old.json:1:17: error: '

check 'a scenario and a model are no graphs'
animgraph diff hero.test.json art/mannequin.glb
stdout_has 'hero.test.json: error: this is a scenario'
stdout_has 'mannequin.glb: error: this is a 3D model'
status_is 1

check 'a link to another kind of file is not quoted'
write notes.txt 'private words'
ln -s notes.txt link.json
animgraph diff hero.json link.json
stdout_has 'a link leads to this file'
stdout_lacks private

refused 'absent.json: error: ' diff absent.json hero.json
refused 'diff takes two files' diff hero.json
refused 'diff takes two files' diff a b c d e f g
refused 'only one of the two files' diff - -
refused "did you mean 'markdown'?" diff hero.json hero.json --format markdwon
refused 'which this run reads' diff hero.json platformer.json -o hero.json --force
refused 'add --force' diff hero.json platformer.json -o hero.test.json

finish
