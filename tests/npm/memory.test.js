// Leaks, garbage, and the growth of the module's memory.
const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { gzipSync } = require('node:zlib');
const { importInProject, project, run } = require('./harness.js');

/** The engine's own caches and compiled code vary by less than this. A leak of one word for each character does not. */
const SCRIPT_NOISE = 400000;
/** A little above the sizes in docs/javascript.md. */
const MOST_GZIPPED_BYTES = { 'animgraph.wasm': 330000, 'animgraph-2d.wasm': 200000 };

/** The optimiser runs on the main thread, so that the result does not depend on how busy the machine is. */
const measure = task => JSON.parse(run(process.execPath, '--expose-gc', '--single-threaded', 'memory.mjs', task));

test('100,000 characters that are created and freed leave no memory behind', context => {
    const growth = measure('characters');
    context.diagnostic(JSON.stringify(growth));
    assert.equal(growth.module, 0);
    assert.ok(growth.script < SCRIPT_NOISE, `${growth.script} bytes`);
});

test('graphs leave no memory behind, whether or not they load', () => assert.equal(measure('graphs').module, 0));

test('characters that are never freed are freed once they are collected', () => {
    assert.equal(measure('forgotten').module, 0);
});

test('a frame makes no garbage', context => {
    const bytes = measure('garbage');
    context.diagnostic(JSON.stringify(bytes));
    for (const [kind, perFrame] of Object.entries(bytes)) assert.ok(perFrame < 1, `${kind}: ${perFrame} bytes`);
});

test('characters, crowds and their arrays outlast the growth of the memory', async () => {
    const { loadGraph } = await importInProject('animgraph');
    const { heapBytes } = await importInProject('./node_modules/animgraph/lib/wasm.js');
    const graph = await loadGraph(path.join(project, 'mannequin.json'));
    const [hero, crowd] = [graph.createCharacter(), graph.createCrowd(2)];
    hero.update(0.3);
    crowd.set('tired', [0.25, 0.5]);
    const matrices = hero.skinningMatrices(), copy = matrices.slice(), size = heapBytes().length;
    const large = graph.createCrowd(10);
    while (heapBytes().length === size) large.resize(2 * large.size);
    large.free();
    assert.deepEqual(matrices, copy);
    assert.deepEqual(hero.skinningMatrices(), copy);
    assert.deepEqual([...crowd.get('tired')], [0.25, 0.5]);
    assert.equal(hero.samples[0].clip, 'idle');
});

for (const [name, most] of Object.entries(MOST_GZIPPED_BYTES)) {
    test(`${name} stays within its size`, context => {
        const { length } = gzipSync(fs.readFileSync(path.join(project, 'node_modules/animgraph', name)), { level: 9 });
        context.diagnostic(`${length} bytes gzipped`);
        assert.ok(length <= most, `${length} bytes`);
    });
}
