#!/usr/bin/env bash
# Follows docs/tutorial.md in an empty home folder, and compares what each command prints with what the page shows.
#
#   sh block         its commands must succeed, but those that install packages or build animgraph are left out
#   console block    each "$ COMMAND" must print the lines below it, and fail only if those report an error
#   json5, c block   is saved as the file that the text last named in backticks
#   diff block       is applied to that file
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"

page=$PWD/${2:-docs/tutorial.md}
build=$(dirname "$program")
unlike_the_readers='ANIMGRAPH_SANITIZE:.*=.|(ANIMGRAPH_COVERAGE|BUILD_SHARED_LIBS):.*=ON|ANIMGRAPH_INSTALL:.*=OFF'
if grep -qE "^($unlike_the_readers|CMAKE_INSTALL_LIBDIR:.*=lib.)" "$build/CMakeCache.txt"; then
    skip "The tutorial's game needs a plain, static library that installs into lib/."
fi

# The build under test stands in for the one that the reader makes.
export HOME=$work/home
mkdir -p "$HOME" "$work/checkout"
ln -s "$build" "$work/checkout/build"
ln -s "$PWD/tools" "$work/checkout/tools"
cd "$work/checkout" || exit
unset -f animgraph

# Runs in this shell, so that `cd` and `export` last.
perform() {
    check "line $line_number: $1"
    eval "$1" </dev/null >"$work/stdout" 2>&1
    status=$?
}

follow_sh() {
    local command
    for command in "$@"; do
        [[ $command =~ ^(sudo|tools/scripts/install_|cmake\ -S|cmake\ --build) ]] && continue
        perform "$command"
        status_is 0
    done
}

follow_console() {
    while (($#)); do
        local command=${1#'$ '} expected=''
        shift
        while (($#)) && [[ $1 != '$ '* ]]; do
            expected+=$1$'\n'
            shift
        done
        [[ $command == 'animgraph view'* ]] && ! is_built view && continue
        perform "$command"
        stdout_is < <(printf %s "$expected")
        if [[ $expected == *': error: '* ]]; then status_is 1; else status_is 0; fi
    done
}

follow_diff() {
    local before after text
    before=$(printf '%s\n' "$@" | sed -n 's/^[- ]//p')
    after=$(printf '%s\n' "$@" | sed -n 's/^[+ ]//p')
    text=$(<"$file")
    check "line $line_number: the edit of $file"
    assert 'the file lacks the lines to replace' test "${text/"$before"/}" != "$text"
    printf '%s\n' "${text%%"$before"*}$after${text#*"$before"}" >"$file"
}

# shellcheck disable=SC2016 # the backticks are Markdown's
file_pattern='`([a-z/.]+\.(json|c))`'
language='' file='' block=() line_number=0
while IFS= read -r line; do
    line_number=$((line_number + 1))
    if [[ -z $language ]]; then
        [[ $line =~ $file_pattern ]] && file=${BASH_REMATCH[1]}
        [[ $line == '```'* ]] && language=${line:3} block=()
    elif [[ $line != '```' ]]; then
        block+=("$line")
    else
        case $language in
        json5 | c) printf '%s\n' "${block[@]}" >"$file" ;;
        *) "follow_$language" "${block[@]}" ;;
        esac
        language=''
    fi
done <"$page"

check 'the tutorial ends with a game, and used the command that it installed'
assert 'there is no game' test -x "$HOME/my-game/game"
assert 'another command was used' test "$(command -v animgraph)" = "$HOME/.local/bin/animgraph"

finish
