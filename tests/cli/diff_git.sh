#!/usr/bin/env bash
# animgraph diff as Git's driver, and the recipes of docs/diff.md, in a game that has graphs/ as its assets.
# shellcheck disable=SC2016 # backticks are text here
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"

page=$PWD/docs/diff.md
mkdir "$work/game"
cp -r graphs "$work/game/assets"
cp -r tests/engines/unity/Assets "$work/game/unity"
cd "$work/game" || exit
PATH=$(dirname "$program"):$PATH
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_SYSTEM=/dev/null

perform() {
    "$@" >"$work/stdout" 2>"$work/stderr"
    status=$?
}

# recipe TEXT: runs the page's block of commands that has this text.
recipe() {
    perform bash -ec "$(awk -v wanted="$1" '
        /^```/ { if (index(block, wanted)) printf "%s", block; block = ""; inside = $0 == "```sh"; next }
        inside { block = block $0 "\n" }' "$page")"
}

commit() { git add -A && git commit -qm Change; }

git init -q -b main .
git config user.name Test
git config user.email test@example.invalid
recipe .gitattributes
commit
git switch -qc work

check 'Git goes on after a graph that plays differently, and after one with errors'
sed -i -E "s/(to: 'death'.*duration: )0.2/\10.1/" assets/hero.json
sed -i 's/motion:/moton:/' assets/locomotion.json
sed -i -E '0,/m_TransitionDuration: .*/ s//m_TransitionDuration: 0.75/' unity/Guard.controller
echo '// a note' >>assets/hero.test.json
perform git diff
status_is 0
stdout_has 'animgraph diff a/assets/hero.json b/assets/hero.json'
stdout_matches '^assets/hero\.json:[0-9]+:[0-9]+: changed transition any -> death: fade from 0\.2 s to 0\.1 s$'
stdout_matches '^assets/locomotion\.json:[0-9]+:[0-9]+: error: '
stdout_has '+// a note'
stdout_matches '^unity/Guard\.controller:[0-9]+:[0-9]+: changed transition '
assert 'the controller has lost its clips' test "$(grep -c '^1 change\. ' "$work/stdout")" -eq 2
git checkout -q assets/locomotion.json

check 'the recipe with a pipe'
recipe 'git show HEAD:'
stdout_has 'fade from 0.2 s to 0.1 s'

check 'the recipe with the whole old version'
recipe 'git worktree add'
stdout_has 'fade from 0.2 s to 0.1 s'
status_is 1
perform animgraph test before.test.json
status_is 0
rm before.test.json

check 'two temporary files find their model, from any folder'
sed -i -E "s/^  description: .*/  description: 'Another',/" assets/mannequin.json
commit
for command in 'show --ext-diff' '-C assets diff main work' '-C assets diff --relative main work'; do
    # shellcheck disable=SC2086
    perform git $command
    stdout_matches "mannequin\.json:.* changed the graph: description from .* to 'Another'"
done

check 'the recipe for a pull request'
recipe changes.md
status_is 0
mv changes.md "$work/stdout"
stdout_has '### `assets/hero.json`'
stdout_has '### `unity/Guard.controller`'
stdout_lacks hero.test.json

check 'an added, a deleted and a renamed file'
echo '{ nodes: { fresh: {} } }' >'assets/-ü new.json'
git rm -q assets/locomotion.json
git mv assets/platformer.json assets/jumper.json
sed -i 's/grounded/onGround/' assets/jumper.json
commit
perform git diff -M30% HEAD~ HEAD
status_is 0
stdout_has "assets/-ü new.json:1:12: added node 'fresh'"
stdout_has 'The graph is new.'
stdout_matches "^a/assets/locomotion\.json:[0-9]+:[0-9]+: removed node 'move'"
stdout_has 'The graph is gone.'
stdout_has 'animgraph diff a/assets/platformer.json b/assets/jumper.json'
stdout_has "renamed variable 'grounded' to 'onGround'"

check 'a graph that has moved with its model'
mkdir art
git mv assets/mannequin.json assets/mannequin.glb art
echo 'art/*.json diff=animgraph' >>.gitattributes
commit
perform git diff HEAD~ HEAD -- '*mannequin.json'
stdout_matches '^No changes\. '

check 'a file with a conflict'
git switch -q main
sed -i -E "s/(to: 'death'.*duration: )0.2/\10.3/" assets/hero.json
commit
git merge -q work >/dev/null
perform env GIT_EXTERNAL_DIFF='animgraph diff --' git diff --cached -- assets/hero.json
status_is 0
stderr_has 'Unmerged path assets/hero.json'

finish
