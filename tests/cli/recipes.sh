#!/usr/bin/env bash
# The commands and the Git hook of docs/ci.md, in a game that has graphs/ as its assets.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"

page=$PWD/docs/ci.md
mkdir "$work/game"
cp -r graphs "$work/game/assets"
cd "$work/game" || exit
PATH=$(dirname "$program"):$PATH
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_SYSTEM=/dev/null

perform() {
    "$@" >"$work/stdout" 2>"$work/stderr"
    status=$?
}

mapfile -t commands < <(sed -nE 's/^( +run: | +entry: )?(npx --no-install )?(animgraph (validate|test) .*)/\3/p' "$page" | sort -u)
check 'the page has commands'
assert 'too few were found' test "${#commands[@]}" -ge 5
for command in "${commands[@]}"; do
    check "$command"
    perform bash -ec "$command"
    status_is 0
done

commit() { perform git -c user.name=Test -c user.email=test@example.invalid commit --allow-empty -m Change; }

check 'the hook checks what is staged, and not the working tree'
git init -q .
mkdir -p .git/hooks
awk '/^#!\/bin\/sh/ { inside = 1 } /^```/ { inside = 0 } inside' "$page" >.git/hooks/pre-commit
chmod +x .git/hooks/pre-commit
git add assets
sed -i 's/motion/moton/' assets/locomotion.json
commit
status_is 0
git add assets
git show HEAD:assets/locomotion.json >assets/locomotion.json
commit
status_is 1
stderr_has "assets/locomotion.json:"

check 'the hook sees every kind of file that a folder is searched for'
echo '{ nodes: { a: { moton: "a" } } }' >assets/other.json5
git add assets
commit
status_is 1
stderr_has 'assets/other.json5:'
git mv assets/other.json5 assets/OTHER.JSON
commit
stderr_has 'assets/OTHER.JSON:'

finish
