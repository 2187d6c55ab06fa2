// The package in a worker, in bundles, and under TypeScript.
const assert = require('node:assert/strict');
const { test } = require('node:test');
const { run, withPage, write } = require('./harness.js');

const program = from => `import { loadGraph } from '${from}';
    loadGraph('mannequin.json').then(graph => {
        const hero = graph.createCharacter();
        hero.snap('speed', 4);
        hero.update(0.5);
        (globalThis.postMessage || console.log)(hero.rootMotion.translation.z.toFixed(1));
    });`;

function runInWorker(file, type) {
    return withPage('empty.html', page => page.evaluate(it => new Promise((resolve, reject) => {
        const worker = new Worker(it.file, { type: it.type });
        worker.onmessage = event => resolve(event.data);
        worker.onerror = event => reject(new Error(event.message));
    }), { file, type }));
}

test('it runs in a worker', async () => {
    write('worker.js', program('./node_modules/animgraph/index.js'));
    assert.equal(await runInWorker('worker.js', 'module'), '2.0');
});

test('a minified bundle needs no setting, for a browser or for Node', async () => {
    write('game.js', program('animgraph'));
    run('esbuild', 'game.js', '--bundle', '--minify', '--outfile=bundle.js');
    assert.equal(await runInWorker('bundle.js', 'classic'), '2.0');
    run('esbuild', 'game.js', '--bundle', '--minify', '--platform=node', '--outfile=bundle.cjs');
    assert.equal(run(process.execPath, 'bundle.cjs'), '2.0\n');
});

test('TypeScript finds the types of each entry point', () => {
    write('typed.ts', `import { loadGraph } from 'animgraph';
        import { Animator, SceneObject } from 'animgraph/three';
        import { describeGraph } from 'animgraph/tools';
        declare const scene: SceneObject;
        const graph = await loadGraph('hero.json'), animator = new Animator(scene, graph);
        animator.character.update(describeGraph(graph).nodes.length);
        animator.objectOf('@leftHand')?.add(scene);
        new Blob([animator.character.save(), animator.character.pack()]);
        // @ts-expect-error
        animator.character.set('speed', 'fast');
        // @ts-expect-error
        new Animator(scene, graph.createCrowd(1).member(0)).character.update(1);`);
    run('tsc', '--noEmit', '--strict', '--target', 'es2022', '--module', 'node16', '--skipDefaultLibCheck', 'typed.ts');
});
