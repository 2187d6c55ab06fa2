#!/usr/bin/env bash
# prints_the_same.sh PROGRAM EXPECTED_FILE: run in that file's folder, the program succeeds and prints just that text.
set -euo pipefail
cd "$(dirname "$2")"
"$1" 2>&1 | diff --unified "$2" -
