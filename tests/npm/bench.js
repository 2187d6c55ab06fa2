// Prints the time of 200 blended characters in Chromium, with AnimationMixer and with the adapter. It judges nothing.
// usage: node tests/npm/bench.js [MODEL.glb CLIP CLIP]...   with the environment of harness.js
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { callInBrowser, root, write } = require('./harness.js');

const MANNEQUIN = [path.join(root, 'graphs/mannequin.glb'), 'walk', 'run'];
const words = process.argv.length > 2 ? process.argv.slice(2) : MANNEQUIN;

for (let i = 0; i < words.length; i += 3) {
    const [file, ...clips] = words.slice(i, i + 3);
    test(path.basename(file), async context => {
        write('timed.glb', fs.readFileSync(file));
        const times = await callInBrowser('mixer_bench.mjs', 'compare', 'timed.glb', clips);
        for (const [kind, [mixer, adapter]] of Object.entries(times)) {
            const [theirs, ours, ratio] = [mixer, adapter, adapter / mixer].map(it => it.toFixed(2));
            context.diagnostic(`${kind} frame: AnimationMixer ${theirs} ms, animgraph ${ours} ms, ratio ${ratio}`);
        }
    });
}
