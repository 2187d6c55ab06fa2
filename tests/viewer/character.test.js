// Sprites and skeletons.
const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const { cpSync, existsSync, readFileSync } = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { animgraph, root, viewTest, work, write } = require('./harness.js');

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

viewTest('both sides of a fade are drawn', 'sprite-hero.json', async view => {
    const afterFade = async seconds => {
        await view.click('#restart');
        await view.step(1);
        await view.fill('#fade', seconds);
        await view.click('[aria-label="Play attack"]');
        await view.step(3);
        return view.pixels('#sprite canvas');
    };
    const cut = await afterFade(0);
    assert.ok(await afterFade(0.08) !== cut);
    assert.match(await view.text('#sprite p'), /^idle: frame \d+ × 0\.3\d, attack: frame \d+ × 0\.6\d$/);
});

function dressed() {
    cpSync(path.join(root, 'tools/examples/aseprite'), path.join(work, 'art'), { recursive: true });
    return write('dressed.json', { nodes: { attack: { motion: 'attack_right', meta: { final: true } } },
        sheets: { hero: { atlas: 'art/hero.json' }, hat: { atlas: 'art/hat.json', follows: 'hero' } } });
}

viewTest('an atlas is played, with slices and equipment that can be hidden', dressed, async view => {
    await view.step(13);
    assert.equal(await view.text('#sprite p'), 'attack_right: frame 26');
    const pictures = [await view.pixels('#sprite canvas')];
    for (const name of ['slices', 'hat']) {
        await view.click(`[aria-label="Show ${name}"]`);
        pictures.push(await view.pixels('#sprite canvas'));
    }
    assert.equal(new Set(pictures).size, 3);
});

const sizeless = () => write('sizeless.json', { sheets: { all: { image: 'sprite-hero.png', grid: [12, 3] } },
    clips: { a: { sheet: 'all', frames: [12], duration: 1 } }, nodes: { a: { motion: 'a' } } });

viewTest('a grid needs no size to be drawn', sizeless, async (view, page) => {
    await view.step(1);
    await page.waitForFunction(() => {
        const canvas = document.querySelector('#sprite canvas');
        const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        return data.some((red, at) => at % 4 === 0 && red > data[at + 2] + 80);
    });
});

async function checkSkeleton(view, node) {
    const canvas = '#model canvas';
    const first = await view.pixels(canvas);
    await view.page.press(`[aria-label="Play ${node}"]`, 'Enter');
    await view.step(20);
    const moved = await view.pixels(canvas);
    await view.drag(canvas, [0.3, 0.5], [0.6, 0.5]);
    assert.equal(new Set([first, moved, await view.pixels(canvas)]).size, 3);
    await view.saveAndTest();
}

viewTest('the skeleton moves, and can be turned', 'mannequin.json', view => checkSkeleton(view, 'turn'));

const inertial = () => write('inertial.json', { model: 'mannequin.glb', variables: { go: 'trigger', other: false },
    nodes: { a: { motion: 'run' }, b: { motion: 'wave' } },
    transitions: [{ from: 'a', to: 'b', when: 'go', duration: 2, inertial: true }] });

viewTest('an input in a pause keeps the pose of an inertial transition', inertial, async view => {
    await view.step(20);
    await view.click('.trigger');
    await view.step(3);
    const before = await view.pixels('#model canvas');
    await view.click('.flag input');
    assert.ok(await view.pixels('#model canvas') === before);
});

const reaching = () => write('reaching.json', { model: 'mannequin.glb', variables: { go: 'trigger', height: 1 },
    nodes: { a: { motion: 'run' }, b: { motion: 'wave' } },
    transitions: [{ from: 'a', to: 'b', when: 'go', duration: 2, inertial: true }],
    ik: [{ type: 'two-bone', joints: ['@leftUpperArm', '@leftLowerArm', '@leftHand'],
        target: [0.3, 'height', 0.2] }] });

viewTest('the skeleton follows a variable of IK, and scrubbing shows each pose again', reaching, async view => {
    const canvas = '#model canvas';
    await view.step(54);
    const low = await view.pixels(canvas);
    await view.step(1);
    const before = await view.pixels(canvas);
    await view.fill('[type=number][aria-label="height"]', 1.7);
    assert.ok(await view.pixels(canvas) !== before);
    await view.click('.trigger');
    await view.step(10);
    const inTransition = await view.pixels(canvas);
    await view.step(10);
    await view.fill('#scrub', 54);
    assert.ok(await view.pixels(canvas) === low);
    await view.fill('#scrub', 65);
    assert.ok(await view.pixels(canvas) === inTransition);
});

const knight = path.join(root, '../shared/samples/gltf/KayKitKnight/Knight.glb');
const skip = !existsSync(knight) && 'there is no ../shared/samples';
const importKnight = () => {
    animgraph('import', write('Knight.glb', readFileSync(knight)), '-o', 'knight.json');
    return 'knight.json';
};

viewTest('the skeleton of a real model moves', importKnight, view => checkSkeleton(view, 'Cheer'), { skip });

/** The page's own engine, without a browser. */
async function startEngine(graph) {
    const bundle = path.join(work, 'engine.mjs');
    const input = "export { Engine } from './engine.js'; export { Loader } from './loader.js';";
    execFileSync('esbuild', ['--bundle', '--format=esm', '--external:./embedded*.js', '--log-level=warning',
        `--outfile=${bundle}`], { input, cwd: path.join(root, 'tools/web/page') });
    const { Engine, Loader } = await import(bundle);
    const data = JSON.parse(animgraph('view', graph).match(/id="data">(.*)<\/script>/)[1]);
    return new Engine((await Loader.start(data)).load(data.text));
}

/** The page must put each joint where the command does. */
async function checkPose(graph) {
    const engine = await startEngine(graph);
    engine.update(0.3);
    const native = JSON.parse(animgraph('run', graph, '--json', '--pose', '--dt', '0.3')).joints;
    assert.deepEqual(engine.joints(), engine.graph.joints.map(it => native[it.name].map(Math.fround)));
}

const blend = (model, motions) => write('blend.json', { model, variables: { x: 0.4 },
    nodes: { a: { motion: { argument: 'x', motions, thresholds: [0, 1] } } } });

test('root motion carries the skeleton on from loop to loop, and a snapshot holds its place', async () => {
    const engine = await startEngine(write('rooted.json',
        { model: 'mannequin.glb', root: { joint: 'root' }, nodes: { a: { motion: 'walk' } } }));
    const distance = () => engine.joints()[engine.graph.joints.findIndex(it => it.name === 'root')][2].toFixed(2);
    engine.update(2.5);
    const snapshot = engine.snapshot();
    engine.update(2.5);
    assert.equal(distance(), '6.00');
    engine.restore(snapshot);
    engine.update(null);
    assert.equal(distance(), '3.00');
});

test('the page has the native pose', () => checkPose(blend('mannequin.glb', ['run', 'wave'])));

test('the page has the native pose with IK', () => checkPose(reaching()));

const fromMixamo = name => write(path.basename(name), readFileSync(path.join(root, 'tools/examples/mixamo', name)));

test('the page has the native pose of retargeted files, and of a part of one', () => checkPose(write('moves.json', {
    model: fromMixamo('body.glb'),
    animations: [fromMixamo('moves/Running.glb'), { file: fromMixamo('moves/Waving.glb'), prefix: 'arm' }],
    clips: { flap: { animation: 'armWaving', start: 0.5, end: 0.7, pingPong: true } },
    variables: { x: 0.4 },
    nodes: { a: { motion: { argument: 'x', motions: ['Running', 'flap'], thresholds: [0, 1] } } },
})));

/** A file with a face that can smile, and a further node. Its one animation, if it has channels, lasts 1 s. */
const faceFile = (node, channels) => {
    const keys = Buffer.from(new Float32Array([0, 1, 0, 0, 0, 1, 0, 0]).buffer).toString('base64');
    return write(`${node}.gltf`, {
        asset: { version: '2.0' },
        nodes: [{ name: 'face', mesh: 0 }, { name: node }],
        meshes: [{ primitives: [{ targets: [{}] }], extras: { targetNames: ['smile'] } }],
        buffers: [{ uri: `data:;base64,${keys}`, byteLength: 32 }],
        bufferViews: [{ buffer: 0, byteLength: 32 }],
        accessors: [{ bufferView: 0, componentType: 5126, count: 2, type: 'SCALAR' },
            { bufferView: 0, byteOffset: 8, componentType: 5126, count: 2, type: 'VEC3' }],
        animations: [{ channels, samplers: [{ input: 0, output: 0 }, { input: 0, output: 1 }] }],
    });
};

test('the page combines a file of which only the morph weights have a match', () => checkPose(write('face.json', {
    model: faceFile('hat', []),
    animations: [faceFile('camera', [{ sampler: 0, target: { node: 0, path: 'weights' } },
        { sampler: 1, target: { node: 1, path: 'translation' } }])],
    nodes: { a: { motion: 'camera' } },
})));

test('the page has the native pose of a real model, of which it plays two animations', { skip },
    () => checkPose(blend(write('Knight.glb', readFileSync(knight)), ['Cheer', 'Running_A'])));
