#!/usr/bin/env bash
# animgraph schema: a real validator takes the schemas, and with them judges files as the loader does.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"
# shellcheck source=tools/scripts/common.bash
source tools/scripts/common.bash

python=$(python_for_schemas) || skip 'This needs python3-jsonschema and python3-json5.'

for property in are_complete accept_what_is_valid reject_misspelt_keys agree_with_the_loader defaults_change_nothing; do
    check "the schemas: $property"
    assert 'it fails' "$python" "$(dirname "$0")/schemas.py" "$program" "$work" "$property"
done

check 'a schema may be written over an older one'
animgraph schema graph -o "$work/schema.json"
animgraph schema -o "$work/schema.json"
status_is 0
animgraph schema
stdout_is <"$work/schema.json"

check 'a schema in a folder of graphs is not taken for one'
write a.json "{ \$schema: 'schema.json', nodes: { a: {} } }"
mkdir "$work/folder"
cp "$work/schema.json" "$work/a.json" "$work/folder"
animgraph validate "$work/folder"
status_is 0

refused 'add --force' schema -o "$work/a.json"
refused "did you mean 'scenario'?" schema scenarios
refused 'takes one kind' schema graph scenario

finish
