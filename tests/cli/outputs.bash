# shellcheck shell=bash
# For the scripts of header, draw and schema.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "${BASH_SOURCE[0]}")/lib.bash"

# refused MESSAGE ARGUMENT...
refused() {
    check "animgraph ${*:2}"
    animgraph "${@:2}"
    status_is 2
    stderr_has "$1"
    stdout_is_empty
}
