#!/usr/bin/env bash
# The golden hash notices a small change in the kernel of any one instruction set. Each case compiles that one kernel
# from a copy of src/ in which one constant is changed, and links it ahead of the library that tools/test has built.
set -euo pipefail
# shellcheck source=tools/scripts/platforms.bash
source "$(dirname "${BASH_SOURCE[0]}")/../../tools/scripts/platforms.bash"
cd "$root"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# mutant ISA FILE OLD NEW: fails unless the hash changes.
mutant() {
    local isa=$1 kernels=blend platform=gcc-O0 compiler=gcc libraries=(-lcjson -lm) expected=WRONG text result
    [[ $isa != neon ]] || platform=two-files-aarch64 compiler=aarch64-linux-gnu-gcc libraries=(-lm)
    [[ $2 != pose/* ]] || kernels=pose
    rm -rf "$work/src"
    cp -r src "$work"
    text=$(<"src/$2")
    [[ $text == *"$3"* ]] || { echo "src/$2 no longer has '$3'" && return 1; }
    echo "${text/"$3"/"$4"}" >"$work/src/$2"
    "$compiler" -std=c11 -ffp-contract=off -I"$work/src" -Iinclude -Itests -o "$platforms/$platform/mutant" \
        "$work/src/$kernels/$isa.c" tests/plain/golden.c "$platforms/$platform"/{libsupport.a,animgraph/libanimgraph.a} \
        "${libraries[@]}" -Wl,--allow-multiple-definition
    result=$(run_on "$platform" mutant "$isa") || true
    echo "$result, with $4"
    [[ $3 != "$4" ]] || expected=golden
    [[ $result == *"$expected" || $result == *"not on this machine" ]]
}

# A control: without a change, the hash is still the golden one.
mutant portable blend/polar.h 0.1999355085F 0.1999355085F
# The last bit of a coefficient of the arc tangent, which all kernels share, and then code that each has of its own.
mutant portable blend/polar.h 0.1999355085F 0.19993552F
mutant sse2 base/wide.h '_mm_shuffle_ps(a, a, 0xB1)' '_mm_shuffle_ps(a, a, 0xB0)'
mutant avx2 base/wide.h '_mm256_permute2f128_ps(a, a, 1)' '_mm256_permute2f128_ps(a, a, 0)'
mutant avx512 base/wide.h 'wide_set(-0.0F)' 'wide_set(-0x1p-149F)'
mutant neon base/wide.h '{1, 2, 4, 8}' '{1, 2, 4, 0}'
# The series for a slerp.
mutant sse2 pose/wide_sample.h '1.0F / 21' '1.0F / 22'
