#!/usr/bin/env bash
# make_locales.sh FOLDER NAME...: compiles how these locales write numbers into a folder, for LOCPATH.
set -euo pipefail
folder=$1
mkdir -p "$folder"
for name in "${@:2}"; do
    printf 'LC_NUMERIC\ncopy "%s"\nEND LC_NUMERIC\n' "$name" >"$folder/$name.source"
    # It warns of each part that is left out, and fails for that. The other parts would take seconds.
    localedef --quiet --force --charmap=UTF-8 --inputfile="$folder/$name.source" "$folder/$name" || true
    test -f "$folder/$name/LC_NUMERIC"
done
