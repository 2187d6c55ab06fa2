#!/usr/bin/env bash
# Diagnostics for people: the source line, the caret, notes and colour.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"
cd "$work" || exit

# caret_is_under TEXT: in a line made of the text and a wrong key, by the columns that Unicode gives each character.
caret_is_under() {
    check "the caret, after: $1"
    write graph.json "{ nodes: { a: {} }, $1 wrong: 1 }"
    LC_ALL=C animgraph validate graph.json
    assert 'the caret is elsewhere' python3 - <<'PYTHON'
import unicodedata
_, source, caret = open('stdout', encoding='utf-8').read().split('\n')[:3]
before = source[:source.index('wrong')]
assert all(unicodedata.category(it) != 'Cc' for it in source), source
width = sum(0 if unicodedata.combining(it) else 2 if unicodedata.east_asian_width(it) in 'WF' else 1 for it in before)
assert width == caret.index('^'), (width, caret.index('^'))
PYTHON
}

caret_is_under ''
caret_is_under $'\t/* a\tb */\t\t'
caret_is_under "description: 'größe',"
caret_is_under "description: '歩く 🙂 ＡＢ',"
caret_is_under $'description: \'e\xcc\x81e\xcc\x81\xcc\xa3\','
caret_is_under $'/* \e[2J \a \xc2\x9b \xe2\x80\xae */'
caret_is_under "description: '$(printf '歩%.0s' {1..500})',"

check 'a related place is a note'
write graph.json $'{ nodes: {\r\n  a: {},\r\n  a: {} } }'
animgraph validate graph.json
stdout_is <<'TEXT'
graph.json:3:3: error: 'a' is given twice [duplicate-key]
    3 |   a: {} } }
      |   ^
graph.json:2:3: note: it was first given here
    2 |   a: {},
      |   ^
1 graph and 0 scenarios checked: 1 error, 0 warnings
TEXT
animgraph validate --json graph.json
json_holds "last['diagnostics'][0]['related'] == [
    {'file': 'graph.json', 'line': 2, 'column': 3, 'message': 'it was first given here'}]"

check "an inline graph's excerpt is the scenario's whole line, far down a file"
write scenario.json "$(printf '// größe\n%.0s' {1..900})"$'\n'"{ description: 'é', graph: { nodes: { a: { moton: 1 } } }, steps: [] }"
animgraph validate scenario.json
stdout_has "scenario.json:901:44: error:"
stdout_has "  901 | { description: 'é', graph: { nodes: { a: { moton: 1 } } }, steps: [] }"
stdout_matches '^      \| {44}\^$'

check 'invalid bytes and reordering marks are shown as escapes'
write graph.json $'{ nodes: { a: {} } /* \xe2\x80\xae caf\xe9 \x9b */ }'
animgraph validate graph.json
stdout_has '/* \u202e caf\xe9 \x9b */'
animgraph validate $'\x9b.json'
stderr_has '\x9b.json: error:'

check 'a source line does not pass for a diagnostic'
write graph.json "{ nodes: { a: {} }, description: 'x: error: y: warning: z', wrong: 1 }"
animgraph validate graph.json
error_count_is 1
warning_count_is 0

check 'warnings beyond what a report holds are counted'
write graph.json "{ nodes: { $(printf "s%d: { nodes: { a: {}, any: { motion: 'a' } } }, " {1..1005}) } }"
write scenario.json "{ graph: $(<graph.json), steps: [] }"
for file in graph.json scenario.json; do
    animgraph validate "$file"
    warning_count_is 1000
    more=$(sed -n 's/^and \([0-9]*\) more warnings$/\1/p' stdout)
    assert 'too few are left out' test "${more:-0}" -ge 5
    stdout_has " $((1000 + more)) warnings"
done

on_terminal() {
    python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' env -u NO_COLOR TERM=xterm "$@" >stdout </dev/null
}

write graph.json '{ nodes: { a: { moton: 1 } } }'
red=$'\e[1;31merror:'

check 'a terminal gets colour, from every command'
for command in validate test run; do
    on_terminal "$program" "$command" graph.json
    stdout_has "$red"
done

check 'unless the user says no'
for refusal in NO_COLOR=1 TERM=dumb; do
    on_terminal "$refusal" "$program" validate graph.json
    stdout_lacks $'\e'
    error_count_is 1
done
on_terminal "$program" validate --color never graph.json
stdout_lacks $'\e'
on_terminal NO_COLOR= "$program" validate graph.json
stdout_has "$red"

check 'a pipe gets it only when asked, and a report never'
animgraph validate graph.json
stdout_lacks $'\e'
NO_COLOR=1 animgraph validate --color always graph.json
stdout_has "$red"
for format in text json sarif github junit; do
    animgraph validate --color always --format "$format" -o report graph.json
    assert "$format has colour" lacks $'\e' report
done

finish
