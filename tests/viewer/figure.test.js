// The model as three.js draws it, what is shown where it cannot, and the handles of IK.
const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const { readFileSync, rmSync } = require('node:fs');
const path = require('node:path');
const { viewTest, work, write } = require('./harness.js');

const CANVAS = '#model canvas', webGl = true;
/** A GIF of one magenta pixel. */
const MAGENTA = Buffer.from('47494638396101000100800000ff00ff0000002c00000000010001000002024401003b', 'hex');

/** A .gltf of a magenta triangle, which the animation `up` lifts. Its mesh, its keys and its image are side files. */
function flag(changes = {}) {
    const floats = (name, numbers) => write(name, Buffer.from(new Float32Array(numbers).buffer));
    floats('the mesh.bin', [-1, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 1, 0, 0, 1]);
    floats('keys.bin', [0, 0, 0, 0, 0, 0.4, 0]);
    write('cloth é.gif', MAGENTA);
    const accessor = (bufferView, byteOffset, count, type) =>
        ({ bufferView, byteOffset, count, type, componentType: 5126 });
    const animation = (name, output) => ({ name, samplers: [{ input: 2, output }],
        channels: [{ sampler: 0, target: { node: 0, path: 'translation' } }] });
    write('flag.gltf', {
        asset: { version: '2.0' },
        nodes: [{ name: 'flag', mesh: 0 }],
        meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 1 }, material: 0 }] }],
        materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
        textures: [{ source: 0 }],
        images: [{ uri: 'cloth%20é.gif' }],
        buffers: [{ uri: 'the%20mesh.bin', byteLength: 60 }, { uri: 'keys.bin', byteLength: 28 }],
        bufferViews: [{ buffer: 0, byteLength: 60 }, { buffer: 1, byteLength: 28 }],
        accessors: [{ ...accessor(0, 0, 3, 'VEC3'), min: [-1, 0, 0], max: [1, 2, 0] }, accessor(0, 36, 3, 'VEC2'),
            accessor(1, 0, 1, 'SCALAR'), accessor(1, 4, 1, 'VEC3'), accessor(1, 16, 1, 'VEC3')],
        animations: [animation('down', 3), animation('up', 4)],
        ...changes,
    });
    return write('flag.json', { model: 'flag.gltf', nodes: { a: { motion: 'down' } } });
}

/** Returns the highest row of the canvas that has a magenta pixel, or -1. */
const topOfFlag = page => page.$eval(CANVAS, canvas => {
    const { data, width } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    const first = data.findIndex((red, at) => at % 4 === 0 && Math.min(red, data[at + 2]) > data[at + 1] + 80);
    return Math.floor(first / 4 / width);
});

async function replaceText(view, text) {
    await view.click('#show-text');
    await view.click('#text .cm-content');
    await view.press('Control+A');
    await view.page.keyboard.insertText(text);
    await view.click('#show-text');
}

function flagInUtf16() {
    const graph = flag();
    write('flag.gltf', Buffer.from(`\uFEFF${readFileSync(path.join(work, 'flag.gltf'))}`, 'utf16le'));
    return graph;
}

viewTest('a .gltf is drawn with its side files, and follows an edit to a new clip', flagInUtf16, async (view, page) => {
    await view.step(1);
    assert.equal(await view.text('#model .message'), '');
    const low = await topOfFlag(page);
    assert.ok(low > 0);
    await replaceText(view, "{ model: 'flag.gltf', nodes: { a: { motion: 'up' } } }");
    assert.ok(await topOfFlag(page) < low - 40);
}, { webGl });

viewTest('what cannot be drawn is named, as text', () => flag({ images: [{ uri: '<b>.png' }] }), async (view, page) => {
    const message = async file => {
        await view.open(file);
        return view.text('#model .message');
    };
    assert.match(await view.text('#model .message'), /^Drawn without '<b>\.png'/);
    const compressed = { textures: [{ extensions: { KHR_texture_basisu: { source: 0 } } }],
        images: [{ uri: 'cloth.ktx2' }], extensionsRequired: ['KHR_texture_basisu'] };
    assert.match(await message(flag(compressed)), /^Drawn without 'cloth\.ktx2'/);
    assert.match(await message(flag({ extensionsUsed: ['KHR_draco_mesh_compression'] })), /skeleton.*Draco/);
    assert.match(await message(flag({ nodes: [{ name: 'flag' }] })), /skeleton.*no mesh/);
    flag();
    rmSync(path.join(work, 'the mesh.bin'));
    assert.match(await message('flag.json'), /skeleton.*'the mesh\.bin' was not found/);
    assert.ok(await page.isHidden('[aria-label="Show skeleton"]'));
}, { webGl });

viewTest('without WebGL the page says so', 'mannequin.json', async view => {
    assert.match(await view.text('#model .message'), /skeleton.*no WebGL/);
});

function packed() {
    execFileSync('gltfpack', ['-i', 'mannequin.glb', '-o', 'packed.glb', '-c', '-kn'], { cwd: work });
    return write('packed.json', { model: 'packed.glb', root: { joint: 'root' }, nodes: { a: { motion: 'walk' } } });
}

viewTest('a compressed, skinned model follows scrubbing and the camera', packed, async (view, page) => {
    assert.equal(await view.text('#model .message'), '');
    const pictures = [];
    const after = async action => pictures.push(await action.then(() => view.pixels(CANVAS)));
    await after(view.step(10));
    await after(view.step(10));
    await view.fill('#scrub', 10);
    assert.ok(await view.pixels(CANVAS) === pictures[0]);
    await after(view.click('[aria-label="Show skeleton"]'));
    await page.focus(CANVAS);
    for (const key of ['ArrowLeft', '+']) await after(view.press(key));
    assert.equal(new Set(pictures).size, 5);
    await view.press('0');
    assert.ok(await view.pixels(CANVAS) === pictures[2]);
}, { webGl });

viewTest('an edit on a compressed model gets its warnings and its handles', packed, async (view, page) => {
    await replaceText(view, `{ model: 'packed.glb', variables: { y: 1, spare: 0 }, nodes: { a: { motion: 'idle' } },
        ik: [{ type: 'aim', joints: ['head'], target: [0, 'y', 1] }] }`);
    await page.waitForSelector('#warnings li:has-text("spare")');
    assert.ok(await page.isVisible('[aria-label="Target: y"]'));
    await replaceText(view, '{ nodes: { a: {} } }');
    assert.ok(await page.isHidden('#stage'));
});

const reaching = () => write('reaching.json', { model: 'mannequin.glb', root: { joint: 'root' },
    variables: { x: 0.3, y: 1.2, z: 0.3, ground: { type: 'float', max: 0.2 } },
    nodes: { a: { motion: 'turn' } },
    ik: [
        { type: 'feet', pelvis: 'hips', legs: [{ joints: ['thigh.L', 'shin.L', 'foot.L'], ground: 'ground' }] },
        { type: 'aim', joints: ['head'], target: ['x', 'y', 'z'] },
        { type: 'two-bone', joints: ['arm.L', 'forearm.L', 'hand.L'], target: ['x', 'y', 'z'], pole: [1, 0, 0] },
    ] });

viewTest('a target of IK follows the pointer and the keys, and that is recorded', reaching, async (view, page) => {
    await view.step(30); // The character has turned by now.
    const [target, ground] = ['[aria-label="Target: x, y, z"]', '[aria-label="Ground: ground"]'];
    assert.equal(await page.locator('#model .target').count(), 2);
    const before = await page.locator(target).boundingBox();
    await view.drag(target, [0.5, 0.5], [3.5, -1.5]);
    await view.step(1);
    await page.press(target, 'ArrowDown');
    await view.step(1);
    const { x, y, width } = await page.locator(target).boundingBox();
    assert.ok(Math.hypot(x - before.x - 3 * width, y - before.y + 2 * width - 8) < 4);
    await view.drag(ground, [0.5, 0.5], [0.5, -20]);
    await view.step(1);
    assert.equal(await page.inputValue('[type=number][aria-label="ground"]'), '0.2');
    assert.match((await view.saveAndTest()).text, /\by"?: 1\.3/);
});
