#!/usr/bin/env bash
# A model that gltfpack has compressed moves as the original does.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"
command -v gltfpack >/dev/null || skip 'This needs gltfpack.'
cp graphs/mannequin.glb "${work:?}"
cd "$work" || exit

pack() { gltfpack -i mannequin.glb -kn -af 30 "$@" >/dev/null 2>&1; }

pack -o probe.glb -c
animgraph validate probe.glb
! grep -q 'there is no decoder' stdout || skip 'This needs a build with meshoptimizer.'

# pose_of MODEL: prints each update of a walk as JSON.
pose_of() {
    write "$1.json" "{ model: '$1', nodes: { walk: { motion: 'walk' } } }"
    animgraph run "$1.json" --json --pose --steps 6 --dt 0.1
}

pose_of mannequin.glb
cp stdout original.out

moves_alike() {
    python3 - original.out stdout <<'PYTHON'
import json, sys

original, packed = ([json.loads(line)['joints'] for line in open(path)] for path in sys.argv[1:])
gaps = [abs(a - b) for one, other in zip(original, packed) for name in one if name in other
        for a, b in zip(one[name], other[name])]
sys.exit(len(gaps) < 200 or max(gaps) > 0.005)
PYTHON
}

for packing in 'c.glb -c' 'cc.glb -cc' 'cc.gltf -cc' 'cf.gltf -cf'; do
    check "gltfpack -o $packing"
    read -r name flag <<<"$packing"
    pack -o "$name" "$flag"
    assert 'it is not compressed' grep -q _meshopt_compression "$name"
    pose_of "$name"
    status_is 0
    assert 'the joints are elsewhere' moves_alike
    animgraph import "$name"
    stdout_has '"walk"'
done

check 'damaged data is an error that names the file'
python3 -c 'data = open("cc.bin", "rb").read(); open("cc.bin", "wb").write(bytes(len(data)))'
animgraph validate cc.gltf.json
status_is 1
stdout_matches 'cc.gltf:.*has damaged data'

finish
