// The entry point without models. A process has one module, so these tests run in their own.
const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { project, run, write } = require('./harness.js');

test('animgraph/2d gives the same results as animgraph', () => {
    const [small, whole] = ['animgraph/2d', 'animgraph'].map(it => run(process.execPath, 'without_models.mjs', it));
    assert.match(small, /"clip":"attack_right","sheet":"hero"/);
    assert.equal(small, whole);
});

test('animgraph/2d refuses models and checks, and goes on working', () => {
    write('refusals.js', `import assert from 'node:assert/strict';
        import { loadGraph } from 'animgraph/2d';
        const loads = [['mannequin.json'], ['hero.json', { checks: true }], ['hero.json', { model: 'mannequin.glb' }]];
        for (const words of loads) await assert.rejects(loadGraph(...words), /animgraph.2d has no models/);
        console.log((await loadGraph('hero.json')).layers.join());`);
    assert.equal(run(process.execPath, 'refusals.js'), 'base,upper\n');
});

test('a bundle of animgraph/2d holds only its own module', () => {
    write('flat.js', "export { loadGraph } from 'animgraph/2d';");
    run('esbuild', 'flat.js', '--bundle', '--minify', '--format=esm', '--outfile=flat-bundle.js');
    const sizeOf = name => fs.statSync(path.join(project, name)).size;
    assert.ok(sizeOf('flat-bundle.js') < sizeOf('node_modules/animgraph/lib/embedded.js'));
});
