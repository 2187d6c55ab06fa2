#!/usr/bin/env bash
# What `view` writes and refuses. tests/viewer drives the page itself.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"
cp graphs/* "${work:?}"
cd "$work" || exit

# data_holds EXPRESSION: as json_holds, where `last` is the page's data.
data_holds() {
    [[ -s stdout && $(head -c 1 stdout) == '{' ]] || sed -i -n 's|^<script type="application/json" id="data">\(.*\)</script>$|\1|p' stdout
    json_holds "$1"
}

check 'the page of the locomotion graph is under 1 MB, the same each time, and tells nothing of this machine'
animgraph view "$work/locomotion.json" -o page.html
status_is 0
stdout_is_empty
stderr_is_empty
assert 'it is too large' test "$(wc -c <page.html)" -lt 1000000
animgraph view locomotion.json
assert 'the pages differ' cmp -s stdout page.html
stdout_lacks "$work"
[[ ! -f /usr/share/doc/node-dagre-layout/copyright ]] || stdout_has 'Permission is hereby granted'

check 'a graph from a pipe has no path to refer to'
animgraph view - <hero.json
status_is 0
data_holds "last['graphPath'] is None and 'combo' in last['graph']"

check 'names cannot end the script or fill a blank of the page'
write plain.json '{ nodes: { a: {} } }'
animgraph view plain.json
tags=$(tr -cd '<' <stdout | wc -c)
write '<b>{{script}}.json' '{ description: "</script><!--<script>{{data}}", nodes: { "<img src=x>": {} } }'
animgraph view '<b>{{script}}.json'
status_is 0
assert 'a name has become markup' test "$(tr -cd '<' <stdout | wc -c)" -eq "$tags"
data_holds "last['name'] == '<b>{{script}}.json' and '</script><!--<script>{{data}}' in last['graph']"

check 'a scenario whose expectation fails still gives a page'
write wrong.json "{ graph: 'platformer.json', steps: [{ expect: { node: 'idle' } }, { expect: { node: 'jump' } }] }"
animgraph view wrong.json
status_is 0
data_holds "[step['failures'] for step in last['steps']] == [0, 1]"

check 'a graph with an error gives no page'
write bad.json "{ nodes: { a: {} }, transitions: [{ from: 'a', to: 'b' }] }"
animgraph view bad.json -o bad.html
status_is 1
stderr_has 'bad.json:1:'
assert 'a page was written' test ! -e bad.html

check 'a sheet is taken in, but no other kind of file'
animgraph view sprite-hero.json
data_holds "last['images'][0].startswith('data:image/png;base64,') and set(last['images'][1:]) <= {0}"
write sprite-hero.png 'a secret'
animgraph view sprite-hero.json
status_is 0
stderr_has 'no PNG, JPEG, GIF or WebP image'
data_holds "last['images'][0] is None"
rm sprite-hero.png
animgraph view sprite-hero.json
status_is 0
stderr_has 'missing'

refused 'overwrite' view hero.json -o hero.json
refused 'overwrite' view hero.test.json -o hero.json
refused 'overwrite' view mannequin.json -o mannequin.glb
refused 'view takes one file' view hero.json platformer.json
refused 'cannot read the file' view absent.json

finish
