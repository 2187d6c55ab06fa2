#!/usr/bin/env bash
# animgraph run --json, with and without --explain.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"

write graph.json <<'JSON'
{
  variables: { go: 'trigger', 'a=b': 0, aim: 0.5, lives: { type: 'int', value: 3 }, ready: false },
  clips: { walk: { duration: 1, events: [{ time: 0.35, name: 'step', value: 2 }] }, leap: { duration: 1, loop: false } },
  nodes: { move: { motion: 'walk' }, air: { nodes: { leap: { motion: 'leap', priority: 1 } } } },
  transitions: [
    { from: 'move', to: 'air', when: 'go && lives > 0', duration: 0.5 },
    { from: 'move', to: 'exit', exitTime: 2 },
  ],
  layers: [{ name: 'upper', weight: 'aim', additive: true, mask: ['spine'], nodes: { rest: {} } }],
}
JSON
run() { animgraph run "$work/graph.json" --json "$@"; }

check 'one update of 1/60 s is the default'
run
status_is 0
stderr_is_empty
json_holds "len(lines) == 1"
json_holds "near(last['time'], 1 / 60)"

check 'a line for each update, on a clock that shows no rounding'
run --dt 0.1 --steps 4
json_holds "[line['time'] for line in lines] == [0.1, 0.2, 0.3, 0.4]"
run --dt=1/4 --steps=2
json_holds "[line['time'] for line in lines] == [0.25, 0.5]"
run --steps 0
status_is 0
stdout_is_empty

check 'the keys of an update'
run --dt 0.25 --steps 2
json_holds "list(last) == ['time', 'variant', 'layers', 'events', 'variables', 'overflow']"
json_holds "last['overflow'] == []"
json_holds "last['layers'][0] == {
    'name': 'base', 'node': 'move', 'finished': False, 'weight': 1, 'additive': False, 'mask': None,
    'position': 0.5, 'played': 0.5, 'fadeProgress': 1, 'windows': [],
    'samples': [{'clip': 'walk', 'time': 0.5, 'weight': 1, 'node': 'move', 'delta': 0.25,
                 'playback': lines[0]['events'][0]['playback']}]}"
json_holds "[last['layers'][1][key] for key in ('name', 'node', 'weight', 'additive', 'mask', 'samples')] == [
    'upper', 'rest', 0.5, True, ['spine'], []]"

check "an event's time counts from the start of the run"
run --dt 0.25 --steps 2
json_holds "[(it['kind'], it['name'], it['layer'], it['time']) for it in lines[0]['events']] == [
    ('enter', 'move', 'base', 0), ('enter', 'rest', 'upper', 0)]"
json_holds "[(it['kind'], it['name'], it['node'], it['clip'], it['weight'], it['value'], near(it['time'], 0.35))
             for it in last['events']] == [('clip', 'step', 'move', 'walk', 1, 2, True)]"

check '--set takes every type, and the last value wins'
run --set a=b=-.5 --set lives=1 --set=lives=7 --set ready=true --set go=true --dt 0.125
json_holds "last['variables'] == {'go': False, 'a=b': -0.5, 'aim': 0.5, 'lives': 7, 'ready': True}"
json_holds "last['layers'][0]['node'] == 'air/leap'"
json_holds "weighs(last['layers'][0], {'walk': 0.75, 'leap': 0.25})"

check 'a finished layer'
run --dt 3
json_holds "last['layers'][0]['node'] == 'exit'"
json_holds "last['layers'][0]['finished'] is True"

check 'a graph without clips, blended in two dimensions'
write blend.json "{ variables: { x: 0, y: 0 }, nodes: { move: { motion: { argument: ['x', 'y'],
    motions: ['idle', 'east', 'north'], thresholds: [[0, 0], [1, 0], [0, 1]] } } } }"
animgraph run "$work/blend.json" --set y=0.25 --json
json_holds "weighs(last['layers'][0], {'idle': 0.75, 'north': 0.25})"

check "a scenario's lines name their step, and its expectations are ignored"
write scenario.json "{ graph: 'graph.json', steps: [
    { dt: 0.25, count: 2, expect: { node: 'exit' } }, { count: 0 }, { dt: 1, expect: { nod: 'nowhere' } }] }"
animgraph run "$work/scenario.json" --json
status_is 0
json_holds "[(line['step'], line['time']) for line in lines] == [(1, 0.25), (1, 0.5), (3, 1.5)]"

check 'errors go to standard error, and nothing runs'
write scenario.json "{ graph: 'graph.json', steps: [{}, { set: { og: true } }] }"
animgraph run "$work/scenario.json" --json
status_is 1
stderr_has '[unknown-variable]'
stdout_is_empty

check 'warnings stay out of the JSON'
write warned.json "{ nodes: { a: { motion: 'a' }, any: { motion: 'a' } } }"
animgraph run "$work/warned.json" --json
status_is 0
stderr_has '[no-effect]'
json_holds 'len(lines) == 1'

check 'overflows are named'
write ring.json "{ nodes: { a: { motion: 'a', next: 'b' }, b: { motion: 'b', next: 'a' } } }"
animgraph run "$work/ring.json" --dt 1000 --json
json_holds "last['overflow'] == ['transitions']"
write ticks.json "{ clips: { a: { duration: 1, events: [{ time: 0.5, name: 'tick' }] } }, nodes: { a: { motion: 'a' } } }"
animgraph run "$work/ticks.json" --dt 3e38 --json
json_holds "last['overflow'] == ['events']"
json_holds "len(last['events']) == 65536"

check '--explain says why each candidate does not hold'
run --explain --dt 0.5
json_holds "[(it['from'], it['when'], it['reasons']) for it in last['layers'][0]['candidates']] == [
    ('move', 'go && lives > 0', ['condition']), ('move', None, ['exit-time'])]"
json_holds "last['layers'][0]['candidates'][0]['tests'] == [
    {'text': 'go', 'holds': False, 'toBlame': True, 'variables': {'go': False}},
    {'text': 'lives > 0', 'holds': True, 'toBlame': False, 'variables': {'lives': 3}}]"
json_holds "[(it['to'], it['secondsLeft'], it['earlier']) for it in last['layers'][0]['candidates']][1] == (
    'exit', 1.5, None)"

check '--explain traces transitions, hops and play'
write scenario.json "{ graph: 'graph.json', steps: [
    { dt: 0.5 }, { set: { go: true }, dt: 0.5 }, { play: 'move', dt: 0.5 },
    { play: { node: 'move', force: true, fade: 0.25 } }] }"
animgraph run "$work/scenario.json" --json --explain
json_holds "[(it['kind'], it['time'], it['from'], it['to']) for line in lines[1:] for it in line['trace']] == [
    ('transition', 0.5, 'move', 'air/leap'), ('hop', 0.5, 'move', 'air/leap'),
    ('play-refused', 1, 'air/leap', 'move'), ('play', 1.5, 'air/leap', 'move')]"
json_holds "[(it['transition'], it['when'], it['fade']) for it in last['trace']] == [(None, None, 0.25)]"

check 'an exit time that never comes has no seconds left'
write still.json "{ nodes: { a: { motion: 'a', speed: 0, next: 'exit' } } }"
animgraph run "$work/still.json" --json --explain
json_holds "last['layers'][0]['candidates'][0]['secondsLeft'] is None"

finish
