#!/usr/bin/env bash
# Every kind of input reads alike however an editor saves it, and any other file gets an error.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"
cd "${work:?}" || exit

write plain/graph.json <<'TEXT'
{
    "variables": { "élan": 0.1, "hp": { "type": "int", "value": 2 }, "armed": false },
    "nodes": { "歩く": { "motion": "ход" }, "rest": {} },
    "transitions": [{ "from": "歩く", "to": "rest", "when": "élan > 0.1 && hp == 2" }]
}
TEXT
write plain/scenario.json <<'TEXT'
{
    "graph": "graph.json",
    "steps": [{ "dt": 0.1, "count": 2, "set": { "élan": 1, "hp": 2 }, "expect": { "node": "rest" } }]
}
TEXT
write plain/atlas.json <<'TEXT'
{
    "frames": { "élan": { "frame": { "x": 2, "y": 0, "w": 8, "h": 8 }, "duration": 100 } },
    "meta": { "image": "героя.png", "size": { "w": 16, "h": 8 } }
}
TEXT
write plain/clip.ini $'[Animation]\n    File=élan.png\nFrames=2\nDuration=0.1\nFrameWidth=8\nFrameHeight=8'
write plain/units.yaml $'élan:\n    idle:\n        Filename: 歩く.shp\n        Length: 2\n    run:\n        Start: 2'
readers=('run --json graph.json' 'test scenario.json' 'import atlas.json' 'import --sheet-size 16x8 clip.ini'
    'import units.yaml')

bom() { printf '\xEF\xBB\xBF' && cat; }
crlf() { sed 's/$/\r/'; }
old_mac() { tr '\n' '\r'; }
tabs() { sed 's/    /\t/g'; }
utf16() { bom | crlf | iconv -f UTF-8 -t UTF-16LE; }
utf16_big() { bom | iconv -f UTF-8 -t UTF-16BE; }
numbers() { sed -E 's/0\.1/1e-1/g; s/([ =])2\b/\12.0/g'; }

for reader in "${readers[@]}"; do
    read -ra words <<<"$reader"
    cd "$work/plain" && animgraph_into "$work/expected" "${words[@]}"
    for way in bom crlf old_mac tabs utf16 utf16_big numbers; do
        check "$reader, saved as $way in a folder with an odd name"
        mkdir -p "$work/Мои é 文件" && cd "$work/Мои é 文件" || exit
        for name in graph.json "${words[-1]}"; do "$way" <"../plain/$name" >"$name"; done
        animgraph "${words[@]}"
        status_is 0
        stdout_is <"$work/expected"
    done
done
cd "$work" || exit

windows_1252() { iconv -f UTF-8 -t WINDOWS-1252//TRANSLIT; }
no_bom() { iconv -f UTF-8 -t UTF-16LE; }
utf32() { bom | iconv -f UTF-8 -t UTF-32LE; }
conflict() { sed '2i<<<<<<< HEAD'; }
half_merged() { sed '3i======='; }
pointer() { printf 'version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n'; }
binary() { printf '\xC0\xDE\x01\x02\0\0\x03'; }
rich_text() { printf '%s\n' '{\rtf1\ansi' && cat && echo '}'; }
fenced() { echo '```' && cat; }
web_page() { echo '<!DOCTYPE html>'; }
empty() { :; }

says() { assert "neither stream has: $1" grep -qE -- "$1" stdout stderr; }

# is_refused_with WAY CAUSE [CAUSE_ON_IMPORT]. The causes are regular expressions.
is_refused_with() {
    local name command cause
    for name in graph.json scenario.json atlas.json clip.ini units.yaml; do
        check "$name as $1"
        "$1" <"plain/$name" >"$name"
        command=import cause=${3:-$2}
        if [[ $name == graph.json || $name == scenario.json ]]; then command=validate cause=$2; fi
        animgraph "$command" "$name"
        status_is 1
        says "$cause"
    done
}

is_refused_with windows_1252 'the byte 0xE9 is not UTF-8 text: save the file as UTF-8'
is_refused_with no_bom ':1:[12]: error: the byte 0x(00|E9) is not UTF-8 text: save the file as UTF-8'
is_refused_with utf32 'the byte 0x00 is not UTF-8 text: save the file as UTF-8'
is_refused_with conflict merge-conflict
is_refused_with half_merged merge-conflict
is_refused_with binary 'the byte 0xC0 is not UTF-8 text'
# Nothing guesses what these are. The parser stops at their first odd character, or no importer claims them.
unclaimed=':1:[12]: error: .*\[syntax\]|\[unknown-format\]'
is_refused_with rich_text ":1:2: error: .* but found '.'" "$unclaimed"
is_refused_with fenced ":1:1: error: .* but found '\`'" "$unclaimed"
is_refused_with web_page ":1:1: error: .* but found '<'" "$unclaimed"
is_refused_with empty 'the file is empty'
is_refused_with pointer 'git lfs pull'

mkdir folder.json
for command in run test draw header import; do
    check "$command, given a Git LFS pointer"
    animgraph "$command" graph.json
    status_is 1
    says 'git lfs pull'
    [[ $command == test ]] || refused 'it is a folder' "$command" folder.json
done

check "a folder's search and a scenario do not pass over such a file"
write assets/scenario.json <plain/scenario.json
cp graph.json assets
animgraph validate assets
stdout_has 'assets/graph.json:1:1: error: this is a Git LFS pointer'
animgraph test assets/scenario.json
stdout_has 'assets/graph.json:1:1: error: this is a Git LFS pointer'

check 'an image that is one'
pointer >plain/élan.png
animgraph import plain/clip.ini
stderr_has "'élan.png' is a Git LFS pointer"

check 'a path with backslashes'
write scenario.json '{ graph: "gone\\graph.json", steps: [] }'
animgraph run scenario.json
stderr_has 'only Windows takes a backslash'

check 'MiniYAML that is indented with no-break spaces keeps its levels'
animgraph_into expected import - <plain/units.yaml
animgraph import - < <(sed $'s/    /\xC2\xA0\xC2\xA0\xC2\xA0 /g' plain/units.yaml)
stdout_is <expected

check 'curly quotes do not become a part of a path'
animgraph import --sheet-size 16x8 - < <(sed $'s/élan.png/\xE2\x80\x9Ca.png\xE2\x80\x9D/' plain/clip.ini)
status_is 1
stderr_has 'is U+201C'

refused 'decimal comma' run plain/graph.json --set élan=0,5
refused 'must be finite' run plain/graph.json --set élan=NaN
refused 'in lower case' run plain/graph.json --set armed=True
refused 'decimal comma' run plain/graph.json --dt 0,02
refused 'decimal comma' test plain --min-coverage 99,5
refused 'decimal comma' import plain/atlas.json --fps 12,5
refused 'is U+2013' run plain/graph.json $'\xE2\x80\x93json'

finish
