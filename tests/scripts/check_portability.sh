#!/usr/bin/env bash
# tools/scripts/check_portability names each kind of fault, and allows what a system's own file needs.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# expect STATUS FILE LINE: checks a command whose only source is that line.
expect() {
    local status=0 output
    rm -rf "$work/tools"
    mkdir -p "$work/tools/cli/common/system"
    echo "$3" >"$work/tools/cli/common/$2"
    output=$(tools/scripts/check_portability "$work") || status=$?
    if ((status != $1)) || [[ $1 == 1 && $output != "tools/cli/common/$2:1: "* ]]; then
        echo "'$3' in $2 gives the status $status, and: $output"
        exit 1
    fi
}

expect 0 a.c '#include <stdio.h>'
expect 0 a.c 'files.system(path);'
expect 0 system/posix.c '#include <dirent.h>'
expect 0 system/windows.c '#include <io.h>'
for header in dirent unistd getopt strings sys/stat signal setjmp io; do expect 1 a.h "#include <$header.h>"; done
expect 1 system/windows.c '#include <unistd.h>'
expect 1 a.c '#define _XOPEN_SOURCE 700'
expect 1 a.c 'int a __attribute__((unused));'
expect 1 a.c 'rename(a, b);'
