#!/usr/bin/env bash
# `npx animgraph` from the tarball, which is the first argument, does as the native command does, which is the second.
# ANIMGRAPH_NPM_SCRIPTS names the scripts of tests/cli to run with it, or is `all`.
# shellcheck source=tests/install/lib.bash
source "$(dirname "${BASH_SOURCE[0]}")/lib.bash"
native=$2
export npm_config_offline=true npm_config_audit=false npm_config_fund=false npm_config_cache=$work/cache

cp "$1" .
cp -r "$root/graphs" assets
echo '{}' >package.json
recipe 'The npm package' 2 >commands
quietly bash -e commands
command=$work/node_modules/.bin/animgraph

# The recipes of docs/ci.md, on a fresh checkout.
rm -r node_modules
sed -nE 's/^ +(run|entry): //p' "$root/docs/ci.md" >commands
quietly bash -e commands
grep -q '"name": "animgraph"' graphs.sarif || fail "the recipes wrote no SARIF"

for library in cglm cJSON libyaml meshoptimizer wasi-libc; do
    grep -A 12 -xF "======== $library ========" node_modules/animgraph/THIRD-PARTY-NOTICES.txt | grep -qi copyright ||
        fail "the package lacks the licence of $library"
done

# same ARGUMENT...: both commands give the same status and the same bytes in each stream.
same() {
    local own=0 expected=0
    "$native" "$@" >expected.out 2>expected.err || expected=$?
    "$command" "$@" >own.out 2>own.err || own=$?
    if ((own != expected)) || ! cmp expected.out own.out || ! diff expected.err own.err; then
        fail "animgraph $* differs, with the status $own for $expected"
    fi
}

same view assets/mannequin.json
same run --json --pose assets/mannequin.json --set speed=1 --steps 20
same import "$root/tests/engines/unity/Assets/Guard.controller"
same validate --color always "../${work##*/}/assets" missing.json
gltfpack -i assets/mannequin.glb -o packed.glb -c -kn
same import packed.glb
grep -q nodes own.out || fail "compressed animations are not read"

# An importer that runs out of memory leaves by an exception, and the next file is still read.
python3 -c 'print("%YAML 1.1\n--- !u!91 &1\nAnimatorController:\n  a: [" + "0," * 8000000 + "]")' >huge.controller
same validate huge.controller assets/hero.json
grep -q 'memory\|MiB' own.out || fail "the huge file is within the limit: $(<own.out)"

# A pipe that does not block, and that is full.
python3 - "$command" run --json assets/hero.json --steps 600 >own.out <<'PYTHON'
import os, subprocess, sys, time
reader, writer = os.pipe()
os.set_blocking(writer, False)
child = subprocess.Popen(sys.argv[1:], stdout=writer)
os.close(writer)
first = os.read(reader, 1)
time.sleep(0.2)
sys.stdout.buffer.write(first + os.fdopen(reader, "rb").read())
sys.exit(child.wait())
PYTHON
"$native" run --json assets/hero.json --steps 600 | cmp - own.out || fail "a full pipe loses output"

python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' env -u NO_COLOR TERM=xterm "$command" test assets </dev/null >own.out
grep -q $'\033\\[' own.out || fail "a terminal gets no colours"

# The scripts follow links, and some need a program that is named animgraph.
mkdir bin
printf '#!/usr/bin/env bash\nexec %q "$@"\n' "$command" >bin/animgraph
chmod +x bin/animgraph
cd "$root"
# These cap the address space below what Node reserves, pass an argument that is not UTF-8, or install a CMake build.
only_native='limits|diagnostics|tutorial|sprite_tutorial'
read -ra scripts <<<"${ANIMGRAPH_NPM_SCRIPTS:-folders lost_output pipes}"
[[ ${scripts[*]} != all ]] || mapfile -t scripts < <(basename --suffix=.sh tests/cli/*.sh | grep -vxE "$only_native")
for script in "${scripts[@]}"; do
    bash "tests/cli/$script.sh" "$work/bin/animgraph" || (($? == 77)) || fail "tests/cli/$script.sh fails"
done
