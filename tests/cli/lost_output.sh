#!/usr/bin/env bash
# Output that cannot be written is status 2 for every command, and the file that it was to replace stays as it was.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"
cp graphs/locomotion.json graphs/locomotion.test.json "${work:?}"
cd "$work" || exit
write walk.ini $'File=hero.png\nFrames=2\nDuration=1\nFrameWidth=8\nFrameHeight=8'
writers=('draw locomotion.json' 'view locomotion.json' 'header locomotion.json' schema 'import walk.ini --sheet-size 16x8'
    'validate --json locomotion.json' 'test locomotion.test.json')

# A pipe whose reader has gone. Opening it for both first keeps the second opening from waiting.
mkfifo pipe
# shellcheck disable=SC2094
exec 3<>pipe 4>pipe 3<&-

for arguments in --version --help 'run locomotion.json --steps 10000000' 'run --json locomotion.test.json' "${writers[@]}"; do
    read -ra words <<<"$arguments"
    is_built "${words[0]}" || continue
    check "$arguments into a closed pipe"
    timeout 120 "$program" "${words[@]}" >&4 2>stderr
    status=$?
    status_is 2
    stderr_is_empty
    [[ -c /dev/full ]] || continue
    check "$arguments onto a full disk"
    animgraph_into /dev/full "${words[@]}"
    status_is 2
    stderr_has 'cannot write to standard output'
done

if [[ -c /dev/full ]]; then
    check "an import's warnings onto a full disk"
    "$program" import walk.ini >stdout 2>/dev/full
    status=$?
    status_is 2
fi

# No file may grow, which is how a full disk looks to a program. The limit does not hold for pipes.
for arguments in "${writers[@]/%/ -o}" 'run locomotion.json --record' 'validate locomotion.json --depfile'; do
    read -ra words <<<"$arguments"
    is_built "${words[0]}" || continue
    check "$arguments, where the write fails"
    write out/result.txt 'as it was'
    (ulimit -f 0 && exec "$program" "${words[@]}" out/result.txt --force) 2>&1 | cat >stderr
    status=${PIPESTATUS[0]}
    status_is 2
    stderr_has "cannot write 'out/result.txt'"
    assert 'the file was changed' test "$(<out/result.txt)" = 'as it was'
    assert 'a temporary file is left' test "$(ls -A out)" = result.txt
done

finish
