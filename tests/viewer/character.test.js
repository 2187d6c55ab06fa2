// Sprites and skeletons.
const assert = require('node:assert/strict');
const { existsSync } = require('node:fs');
const path = require('node:path');
const { animgraph, root, viewTest } = require('./harness.js');

viewTest('the sprite follows its frame and its facing', 'sprite-hero.json', async view => {
    await view.fill('#fade', 0);
    await view.click('[aria-label="Play run"]');
    await view.step(1);
    assert.match(await view.text('#sprite p'), /^run: frame \d+$/);
    const first = await view.pixels('#sprite canvas');
    await view.fill('[type=number][aria-label="facing"]', 90);
    const turned = await view.pixels('#sprite canvas');
    await view.step(12);
    assert.equal(new Set([first, turned, await view.pixels('#sprite canvas')]).size, 3);
});

async function checkSkeleton(view, node) {
    const canvas = '#skeleton canvas';
    const first = await view.pixels(canvas);
    await view.click(`[aria-label="Play ${node}"]`);
    await view.step(20);
    const moved = await view.pixels(canvas);
    await view.drag(canvas, [0.3, 0.5], [0.6, 0.5]);
    assert.equal(new Set([first, moved, await view.pixels(canvas)]).size, 3);
    await view.saveAndTest();
}

viewTest('the skeleton moves, and can be turned', 'mannequin.json', view => checkSkeleton(view, 'turn'));

const knight = path.join(root, '../shared/samples/gltf/KayKitKnight/Knight.glb');
const importKnight = () => {
    animgraph('import', knight, '-o', 'knight.json');
    return 'knight.json';
};

viewTest('so does that of a real model', importKnight, view => checkSkeleton(view, 'Cheer'),
    { skip: !existsSync(knight) && 'there is no ../shared/samples' });
