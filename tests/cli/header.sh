#!/usr/bin/env bash
# animgraph header: what it writes compiles, is true, and tells when it is out of date.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"

strict=(-Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wundef -Werror -Iinclude "-I$work")
as_c() { "${CC:-cc}" -std=c11 "${strict[@]}" "$@"; }
as_cpp() { "${CXX:-c++}" -x c++ -std=c++11 -Wold-style-cast "${strict[@]}" "$@"; }
compiles() {
    assert "$1 is not C" as_c -fsyntax-only "$work/$1"
    assert "$1 is not C++" as_cpp -fsyntax-only "$work/$1"
}
does_not_compile() { ! as_c -fsyntax-only "$work/$1" 2>/dev/null; }
identifier_of() { grep -F " \"$1\"" "$work/stdout" | cut -d ' ' -f 2; }

check "the example's header is up to date"
animgraph header graphs/platformer.json -o tools/examples/platformer.h --check
status_is 0
stdout_is_empty
stderr_is_empty

check 'every kind of name has an identifier'
animgraph header graphs/hero.json
status_is 0
for identifier in FLOAT_AIM_PITCH INT_HEALTH BOOL_GROUNDED TRIGGER_JUMP LAYER_BASE LAYER_UPPER NODE_EXIT NODE_COMBO \
    NODE_COMBO_SLASH NODE_UPPER_AIM CLIP_AIM_DOWN EVENT_FOOTSTEP; do
    stdout_matches "^    HERO_$identifier = [0-9]+,$"
    stdout_has "#define HERO_NAME_OF_$identifier \""
done
stdout_has 'HERO_COUNT_OF_CLIPS = 18,'
stdout_lacks _ANY
stdout_lacks COMBO_ENTRY

check 'variants have ids, and a change to them makes the header out of date'
write armed.json '{ clips: { a: 1, b: 1 }, variants: { twoHanded: { a: "b" }, bow: { b: "a" } }, nodes: {} }'
animgraph header "$work/armed.json" -o "$work/armed.h"
write armed.c <<'C'
#include "armed.h"
#include <assert.h>
static_assert(ARMED_VARIANT_TWO_HANDED == 0 && ARMED_VARIANT_BOW == 1 && ARMED_COUNT_OF_VARIANTS == 2, "the ids");
static_assert(sizeof ARMED_NAME_OF_VARIANT_BOW == sizeof "bow", "the name");
C
compiles armed.c
write armed.json '{ clips: { a: 1, b: 1 }, variants: { bow: { b: "a" }, twoHanded: { a: "b" } }, nodes: {} }'
animgraph header "$work/armed.json"
stdout_lacks "$(grep 'define ARMED_FINGERPRINT' "$work/armed.h")"
animgraph header "$work/armed.json" -o "$work/armed.h" --check
status_is 1

check 'the path that is typed changes nothing'
animgraph header graphs/hero.json -o "$work/hero.h"
mkdir "$work/elsewhere"
cp graphs/hero.json "$work/elsewhere"
animgraph header "$work/elsewhere/../elsewhere/hero.json"
stdout_is <"$work/hero.h"

check 'the headers of several graphs go in one file, and twice'
write bare.json '{ nodes: {} }'
for graph in graphs/platformer.json "$work/bare.json"; do animgraph header "$graph" -o "$work/$(basename "$graph" .json).h"; done
write several.c <<'C'
#include "bare.h"
#include "hero.h"
#include "platformer.h"
#include "hero.h"
#include <animgraph/debug.h>
int main(void) {
    const ag_event_name name = 0;
    switch (name) {
    case HERO_EVENT_STRIKE: return ag_fire(NULL, PLATFORMER_TRIGGER_JUMP) == AG_OK;
    default: return HERO_MATCHES(NULL) || BARE_MATCHES(NULL) || name == HERO_EVENT_RELEASE;
    }
}
C
compiles several.c

check 'two graphs with one prefix do not compile together'
animgraph header graphs/platformer.json --prefix hero -o "$work/other.h"
write clash.c $'#include "hero.h"\n#include "other.h"'
assert 'the second is skipped' does_not_compile clash.c

check 'a renamed or retyped variable breaks the build'
write game.c $'#include "game.h"\nint main(void) { return GAME_FLOAT_SPEED; }'
for variables in 'pace: 0' 'speed: { type: "int" }' 'speed: 0, Speed: 0' 'speed: 0'; do
    write game.json "{ variables: { $variables }, nodes: {} }"
    animgraph header "$work/game.json" -o "$work/game.h"
    [[ $variables == 'speed: 0' ]] || assert "it builds with $variables" does_not_compile game.c
done
compiles game.c

check 'any name gives a legal identifier, and keeps its bytes'
python3 - "$work" <<'PYTHON'
import itertools, json, sys
names = ['walk-left', 'walk_left', 'walkLeft', 'WALK LEFT', '', '+', '-', '_', '__x', 'x', '1', 'unnamed', 'count', '歩く',
         'U6B69', '歩', 'é', '🏃', '??/', '??=', 'a*/b', '/*', 'a\\', 'a\\\nb', '"', "'", '%s%n', '\x011', '\x7f', '\u202e', 'int',
         'z' * 255]
names += ['a' + ''.join(gap) + 'b' for gap in itertools.product('-+.:', repeat=5)]  # so many that some marks are equal
clips = {name: {'duration': 1, 'events': [{'time': 0, 'name': name}]} for name in names}
nodes = {name: {} for name in names if '/' not in name}
graph = {'variables': dict.fromkeys(names, 0), 'clips': clips, 'nodes': {**nodes, 'up': {'nodes': {'a': {}}}, 'Entry': {}},
         'layers': [{'name': name, 'nodes': {'a': {}}} for name in names[:20] + ['up']]}
with open(sys.argv[1] + '/odd.json', 'w') as file:
    json.dump(graph, file)
with open(sys.argv[1] + '/names', 'wb') as file:
    file.write(b''.join(b'%d %s\0' % (id, name.encode()) for id, name in enumerate(names)))
PYTHON
animgraph header "$work/odd.json" -o "$work/odd.h"
status_is 0
assert 'it is not ASCII, or has a reserved identifier' test -z "$(LC_ALL=C grep -E '[^ -~]|ODD\w*__' "$work/odd.h")"
assert 'no two marks were equal' grep -qE '_x\w{4}_x\w{4} =' "$work/odd.h"
{
    printf '#include "odd.h"\n#include <stdio.h>\nint main(void) {\n'
    sed -nE 's/^    ODD_(CLIP_\w+) = .*/printf("%d %s%c", ODD_\1, ODD_NAME_OF_\1, 0);/p' "$work/odd.h"
    echo '}'
} | write odd.c
compiles odd.c
as_c "$work/odd.c" -o "$work/odd"
assert 'the ids or the names differ' cmp <("$work/odd") "$work/names"

check "an identifier does not depend on the names' order, or on how many clash"
write first.json '{ clips: { "walk-left": 1, walkLeft: 1, IKTarget2D: 1, "歩く": 1 }, nodes: {} }'
write second.json '{ clips: { walk_left: 1, walkLeft: 1, "walk-left": 1 }, nodes: {} }'
animgraph header "$work/first.json" --prefix g
stdout_has 'G_CLIP_IK_TARGET2D = 2,'
stdout_has 'G_CLIP_U6B69_U304F = 3,'
before=$(identifier_of walk-left)
animgraph header "$work/second.json" --prefix g
assert "it was $before" test "$(identifier_of walk-left)" = "$before"
stdout_has 'G_CLIP_WALK_LEFT_x37B8 = 2,' # games' code holds the marks

check "the prefix follows from the file's name"
for pair in 'cave troll.v2.json=CAVE_TROLL_V2' 2d.json=GRAPH_2D ag.json=GRAPH_AG .json=GRAPH agent=AGENT; do
    write "${pair%=*}" '{ nodes: {} }'
    animgraph header "$work/${pair%=*}"
    stdout_has "#define ${pair#*=}_FINGERPRINT 0x"
done

check '--check fails on a change of names, and on nothing else'
write game.json '{ variables: { speed: 3 }, nodes: {}, description: "Tuned" }'
sed -i 's/$/\r/' "$work/game.h"
animgraph header "$work/game.json" -o "$work/game.h" --check
status_is 0
cp "$work/game.h" "$work/before.h"
write game.json '{ variables: { pace: 0 }, nodes: {} }'
animgraph header "$work/game.json" -o "$work/game.h" --check
status_is 1
stderr_has 'game.h: error: missing, or out of date'
assert 'it wrote' cmp "$work/game.h" "$work/before.h"
animgraph header "$work/game.json" -o "$work/absent.h" --check
status_is 1

check 'a header that is up to date is left alone, and one with more in it is not'
touch -t 200001010000 "$work/hero.h"
animgraph header graphs/hero.json -o "$work/hero.h"
assert 'it was written' test "$work/hero.h" -ot "$work/bare.json"
echo '#undef X' >>"$work/hero.h"
animgraph header graphs/hero.json -o "$work/hero.h"
assert 'it was not written' lacks '#undef' "$work/hero.h"

check 'a graph with errors leaves the header as it was'
write game.json '{ nodes: { a: { moton: "a" } } }'
animgraph header "$work/game.json" -o "$work/game.h"
status_is 1
stderr_has '[unknown-key]'
assert 'it wrote' cmp "$work/game.h" "$work/before.h"

refused 'would overwrite' header "$work/bare.json" -o "$work/elsewhere/../bare.json"
refused 'add --force' header graphs/platformer.json -o "$work/bare.json"
write commented.json $'/* a */ // b\n{ nodes: { a: {} '
refused 'add --force' header "$work/bare.json" -o "$work/commented.json"
refused '--check needs the header' header graphs/hero.json --check
refused 'is a scenario' header graphs/hero.test.json
for prefix in '' 2d ag ag_hero '*/'; do refused '--prefix must start with a letter' header graphs/hero.json --prefix "$prefix"; done

finish
