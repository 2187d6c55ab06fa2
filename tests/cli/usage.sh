#!/usr/bin/env bash
# Help, the version, wrong usage, and streams that fail.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"

graph=graphs/platformer.json

for request in --help -h help; do
    check "animgraph $request lists the commands"
    animgraph "$request"
    status_is 0
    for command in run test validate; do stdout_matches "^  $command  "; done
    stderr_is_empty
done

for command in run test validate; do
    check "$command has help of its own"
    animgraph "$command" --help
    status_is 0
    stdout_has "Usage: animgraph $command"
    animgraph help "$command"
    stdout_has "Usage: animgraph $command"

    check "docs/cli.md has every option of $command"
    animgraph "$command" --help
    while read -r option; do
        assert "$option is missing" grep -qF -- "\`$option" docs/cli.md
    done < <(grep -oE -- '--[a-z-]+' "$work/stdout")

    refused "$command needs a file" "$command"

    check "$command of a file that is not there"
    animgraph "$command" "$work/absent.json"
    status_is 2
    stderr_has 'absent.json: error: cannot read the file: there is no such file [unreadable]'
done

check 'run of a folder'
animgraph run "$work"
status_is 2
stderr_has 'it is a folder'

check 'the version'
animgraph --version
status_is 0
stdout_matches '^animgraph [0-9]+\.[0-9]+\.[0-9]+$'

refused 'Usage: animgraph COMMAND'
refused "there is no command 'valdate'; did you mean 'validate'?" valdate "$graph"
refused "there is no option '--verison'; did you mean '--version'?" --verison
refused "'--json' goes after the command" --json run "$graph"
refused "run has no option '--step'; did you mean '--steps'?" run "$graph" --step 3
refused "test has no option '--strict'" test --strict "$graph"
refused "run has no option '-json'; did you mean '--json'?" run "$graph" -json
refused "draw has no option '-output'; did you mean '--output'?" draw "$graph" -output "$work/picture.dot"
refused "'-v' takes no value" validate -v=1 "$graph"
refused "'-o' needs a value: -o FILE" draw "$graph" -o
refused "'--json' takes no value" run "$graph" --json=yes
refused "'--dt' needs a value" run "$graph" --dt
refused 'run takes one file' run "$graph" "$graph"
refused '--steps is for a graph' run graphs/platformer.test.json --steps 2

refused "--color must be auto, always or never, not 'allways'; did you mean 'always'?" run "$graph" --color allways
refused "--format must be text, json, sarif, github or junit, not 'xml'" test --format xml "$graph"
refused '--json is short for --format json' validate --json --format sarif "$graph"
refused "there is no warning 'no-efect'; did you mean 'no-effect'?" validate --allow no-effect,no-efect "$graph"
refused "'syntax' is an error" validate --allow syntax "$graph"
refused '--budget must be a whole number from 1' validate --budget 0 "$graph"
for percent in -1 101 nan '' 90%; do
    refused '--min-coverage must be a number from 0 to 100' test --min-coverage "$percent" "$graph"
done
for dt in -1 nan inf 1e39 0,5 1/0 -1/-2 1/ '' 1s; do
    refused "--dt must be 0 or more seconds" run "$graph" --dt "$dt"
done
for count in -1 1.5 many 10000001 1e999 ''; do
    refused '--steps must be a whole number from 0 to 10000000' run "$graph" --steps "$count"
done

refused "--set takes NAME=VALUE, not 'jump'" run "$graph" --set jump
refused "no variable 'sped'; did you mean 'speed'?" run "$graph" --set sped=1
refused "the float 'speed' must be a number" run "$graph" --set speed=fast
refused "the float 'speed' must be a number" run "$graph" --set speed=true
refused 'within the range of a 32-bit float' run "$graph" --set speed=1e39
refused "the bool 'grounded' must be true or false" run "$graph" --set grounded=1
refused "the int 'health' must be a whole number" run graphs/hero.json --set health=1.5

check 'a value may be joined to its option with =, and options may follow files even with POSIXLY_CORRECT'
POSIXLY_CORRECT=1 animgraph draw "$graph" --format=mermaid -o="$work/joined.txt"
status_is 0
assert 'the picture is missing' grep -q '^flowchart' "$work/joined.txt"

check 'after --, a word that starts with a dash is a file'
animgraph validate -- --strict
status_is 2
stderr_has '--strict: error: cannot read the file'

check 'a file may be a pipe'
animgraph run <(cat "$graph")
status_is 0
stdout_has 'enter idle'

finish
