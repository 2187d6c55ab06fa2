// The adapter for three.js, and the page that shows it.
const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { awkwardModel } = require('./awkward_model.js');
const { callInBrowser, importInProject, project, root, run, samples, withPage, write } = require('./harness.js');

/** Paths in the samples' folder `gltf`. No node of the first has a name, and the second has morph targets. */
const MODELS = process.env.ANIMGRAPH_MODELS || 'CesiumMan/CesiumMan.glb RobotExpressive/RobotExpressive.glb';

async function assertMatchesMixer(context, file) {
    const { difference, movement } = await callInBrowser('against_mixer.mjs', 'compare', file);
    context.diagnostic(`differs by ${(100 * difference).toFixed(4)}%`);
    assert.ok(difference < 0.001, `it differs by ${difference} of its size`);
    assert.ok(movement > 0.005, `it moves by only ${movement}`);
}

test("the mannequin's joints match AnimationMixer's", context => assertMatchesMixer(context, 'mannequin.glb'));

test('nodes with awkward names, and morph targets, match too', context => {
    write('awkward.gltf', awkwardModel());
    return assertMatchesMixer(context, 'awkward.gltf');
});

test('a compressed model matches too', context => {
    run('gltfpack', '-i', 'mannequin.glb', '-o', 'compressed.glb', '-cc');
    return assertMatchesMixer(context, 'compressed.glb');
});

for (const name of MODELS.split(' ')) {
    test(`${name} matches too`, { skip: !fs.existsSync(samples) && 'there are no samples' }, context => {
        fs.cpSync(path.join(samples, 'gltf', path.dirname(name)), path.join(project, path.dirname(name)),
            { recursive: true });
        return assertMatchesMixer(context, name);
    });
}

/** Loads the mannequin in Node, which is enough for all that is not drawn. */
async function setUp() {
    const [three, { GLTFLoader }, { loadGraph }, { Animator }] = await Promise.all(
        ['three', 'three/addons/loaders/GLTFLoader.js', 'animgraph', 'animgraph/three'].map(importInProject));
    const bytes = new Uint8Array(fs.readFileSync(path.join(project, 'mannequin.glb')));
    const { scene } = await new GLTFLoader().parseAsync(bytes.buffer, '');
    return { three, Animator, scene, graph: await loadGraph(path.join(project, 'mannequin.json')) };
}

const rounded = vector => vector.toArray().map(it => +it.toFixed(3) + 0);

test('root motion moves the scene, the object that holds it, or nothing', async () => {
    const { three, Animator, scene, graph } = await setUp(), holder = new three.Group().add(scene);
    const walk = rootMotion => {
        const animator = new Animator(scene, graph, { rootMotion });
        animator.character.snap('speed', 1.2);
        animator.update(1);
        animator.free();
        return [scene.position, holder.position].map(rounded);
    };
    scene.rotateY(Math.PI / 2).scale.setScalar(2);
    assert.deepEqual(walk(false), [[0, 0, 0], [0, 0, 0]]);
    assert.deepEqual(walk(holder), [[0, 0, 0], [2.4, 0, 0]]);
    assert.deepEqual(walk(undefined), [[2.4, 0, 0], [2.4, 0, 0]]);
    const animator = new Animator(scene, graph);
    animator.character.fire('turn');
    animator.update(3);
    assert.deepEqual(rounded(scene.getWorldDirection(new three.Vector3())), [0, 0, -1]);
});

test('a mirrored character turns the other way', async () => {
    const { three, Animator, scene, graph } = await setUp(), holder = new three.Group().add(scene);
    for (const [mirrored, rootMotion] of [[scene, scene], [scene, holder], [holder, holder]]) {
        const facings = [1, -1].map(sign => {
            for (const it of [scene, holder]) it.copy(new three.Group(), false);
            mirrored.scale.x = sign;
            const animator = new Animator(scene, graph, { rootMotion });
            animator.character.fire('turn');
            animator.update(0.4);
            return rounded(scene.getWorldDirection(new three.Vector3()));
        });
        assert.deepEqual(facings, [[0.707, 0, 0.707], [-0.707, 0, 0.707]]);
    }
});

test("a bone's Euler angles follow the pose, and can be changed after it", async () => {
    const { three, Animator, scene, graph } = await setUp(), animator = new Animator(scene, graph);
    const thigh = animator.objectOf('thigh.L');
    animator.character.snap('speed', 4);
    animator.update(0.1);
    const { x } = new three.Euler().setFromQuaternion(thigh.quaternion);
    assert.ok(Math.abs(x) > 0.1);
    assert.deepEqual([thigh.rotation.x, thigh.clone().rotation.x, thigh.rotation.clone().x], [x, x, x]);
    animator.update(0.1);
    const expected = new three.Euler().setFromQuaternion(thigh.quaternion);
    thigh.rotation.y += 0.5;
    expected.y += 0.5;
    assert.ok(thigh.quaternion.angleTo(new three.Quaternion().setFromEuler(expected)) < 1e-6);
    thigh.quaternion.identity();
    assert.equal(thigh.rotation.y + 0, 0);
});

test('what the graph does not move is left to the game, and free restores the rest', async () => {
    const { Animator, scene, graph } = await setUp(), thigh = scene.getObjectByName('thighL');
    const rest = thigh.quaternion.toArray(), animator = new Animator(scene, graph);
    thigh.scale.setScalar(3);
    animator.character.snap('speed', 4);
    animator.update(0.1);
    assert.equal(thigh.scale.x, 3);
    assert.notDeepEqual(thigh.quaternion.toArray(), rest);
    animator.free();
    assert.deepEqual(thigh.quaternion.toArray(), rest);
    assert.throws(() => animator.update(0.1), /this animator has been freed/);
    assert.throws(() => animator.character.node(), /this character has been freed/);
});

test('an animator shows a member of a crowd, in a scene that has lost its userData', async () => {
    const { Animator, scene, graph } = await setUp(), crowd = graph.createCrowd(2);
    scene.traverse(it => it.userData = {});
    const animator = new Animator(scene, crowd.member(1));
    crowd.snap('speed', [0, 4]);
    crowd.update(0.1);
    animator.applyRootMotion();
    animator.applyPose();
    const at = 10 * graph.findJoint('shin.R') + 3;
    assert.deepEqual(animator.objectOf('shin.R').quaternion.toArray(),
        [...crowd.member(1).jointTransforms().subarray(at, at + 4)]);
    assert.deepEqual(rounded(scene.position), [0, 0, 0.4]);
    assert.throws(() => animator.update(0.1), /the crowd's update/);
});

test('a scene that does not fit is refused', async () => {
    const { three, Animator, scene, graph } = await setUp();
    assert.throws(() => new Animator(new three.Group(), graph), /has no 'root', 'hips', .* and 12 more/);
    assert.throws(() => new Animator(scene.clone(), graph), /with SkeletonUtils.clone/);
    assert.throws(() => new Animator(scene, graph, { rootMotion: null }), /the option 'rootMotion' must be/);
    scene.getObjectByName('footL').removeFromParent();
    assert.throws(() => new Animator(scene, graph), /not the graph's model: it has no 'foot\.L'$/);
    assert.throws(() => new Animator(graph, scene), /must be a graph/);
    assert.throws(() => new Animator('mannequin.glb', graph), /must be a loaded glTF file/);
});

test('the example page plays by the keys', async () => {
    fs.cpSync(path.join(root, 'tools/examples/three_game'), project, { recursive: true });
    await withPage('index.html', async page => {
        const shows = text =>
            page.waitForFunction(it => document.getElementById('status').textContent.includes(it), text);
        await shows('idle  1.00');
        await page.keyboard.down('Shift');
        await page.keyboard.down('KeyW');
        await shows('run   1.00');
        await page.keyboard.press('Space');
        await shows('upper   wave  1.00');
        if (process.env.ANIMGRAPH_SCREENSHOT) await page.screenshot({ path: process.env.ANIMGRAPH_SCREENSHOT });
    });
});
