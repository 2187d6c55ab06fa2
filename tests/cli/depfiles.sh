#!/usr/bin/env bash
# Make and Ninja read each name in a depfile as that one file, or else the name is refused.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"
cd "${work:?}" || exit
if ! command -v make >/dev/null || ! command -v ninja >/dev/null; then
    echo 'This needs Make and Ninja.'
    exit 77
fi
unset MAKEFLAGS MAKELEVEL

graph='{ nodes: { a: {} } }'
write Makefile $'rule.d:\n\t@touch rule.d && echo again\ninclude rule.d'
write build.ninja $'rule check\n  command = cp rule.d ninja.d && touch rule.d\n  depfile = ninja.d\nbuild rule.d: check'

make_runs() { make 2>&1 | grep -qx again; }
make_rests() { [[ $(make 2>&1) == *'is up to date'* ]]; }
ninja_runs() { ninja -n 2>&1 | grep -q 'cp rule.d'; }
ninja_rests() { [[ $(ninja -n 2>&1) == *'no work to do'* ]]; }

# Both tools rest while the file is older than the depfile, and run once it is newer.
is_followed() {
    touch -d '1 hour ago' -- "$1" z.json
    ninja >/dev/null
    assert 'Ninja does not rest' ninja_rests
    assert 'Make does not rest' make_rests
    touch -d '1 minute ago' rule.d
    touch -- "$1"
    assert 'Ninja misses a change' ninja_runs
    assert 'Make misses a change' make_runs
}

write z.json "$graph"
written=''
for code in 9 10 {32..46} {58..64} {91..96} {123..127}; do
    printf -v character '%b' "\\0$(printf %o "$code")"
    for name in "a${character}b.json" "${character}a.json" "a.json$character" "a(b$character"; do
        check "the name $(printf %q "$name")"
        write "$name" "$graph"
        rm -f rule.d ninja.d .ninja_log
        animgraph validate --depfile rule.d -- "$name" z.json
        if ((status)); then
            stderr_has 'a depfile cannot name'
            assert 'it is written' test ! -e rule.d
        else
            [[ $name != a?b.json ]] || written+=$character
            is_followed "$name"
        fi
        rm -- "$name"
    done
done

check 'the characters that are common in names are written'
assert "these are: $written" test "$written" = ' !#$%()+,-.@]_{}~'

check 'a folder above the build may have any name'
write "Bob's [game]/art/a.json" "$graph"
(cd "Bob's [game]" && "$program" validate "$PWD/art" --depfile "$PWD/rule.d" >/dev/null)
assert 'the paths are not relative' diff - "Bob's [game]/rule.d" <<<$'rule.d: \\\n  art/a.json'

check 'with --or-always, Ninja never rests on a name that cannot be written'
write 'R&D.json' "$graph"
rm -f rule.d ninja.d .ninja_log
animgraph validate --depfile rule.d --or-always 'R&D.json' z.json
status_is 0
ninja >/dev/null
assert 'Ninja rests' ninja_runs

refused '--or-always needs --depfile' validate z.json --or-always

refused_target() {
    check "the target $1 is refused"
    animgraph validate z.json --depfile "$1"
    status_is 2
    stderr_has 'a depfile cannot name'
}
refused_target '%.d'
refused_target 'a;b.d'

finish
