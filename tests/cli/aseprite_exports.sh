#!/usr/bin/env bash
# Aseprite's export settings, in random combinations.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"

check 'each export gives its tags their own frames, or is refused'
assert 'a tag shows other frames' python3 tests/cli/aseprite_exports.py "$program"

finish
