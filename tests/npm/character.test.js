// One character: its variables, requests, results, states and errors.
const assert = require('node:assert/strict');
const path = require('node:path');
const { test } = require('node:test');
const { importInProject, project, run, write } = require('./harness.js');

const load = async (name, options) => (await importInProject('animgraph')).loadGraph(path.join(project, name), options);
const create = async (name, options) => (await load(name)).createCharacter(options);
const weightsOf = hero => hero.samples.map(({ clip, weight, time }) => [clip, weight, time]);

/** Plays steps through the package and through the command, which must agree to the bit. */
async function assertPlaysAsNative(graph, steps, ...flags) {
    const native = run(process.env.ANIMGRAPH, 'run', '--json', ...flags, write('steps.json', { graph, seed: 5, steps }))
        .trim().split('\n').map(line => JSON.parse(line));
    const hero = await create(graph, { seed: 5 });
    for (const { set = {}, play, variant, dt, count } of steps) {
        for (const [name, value] of Object.entries(set)) hero.set(name, value);
        if (variant) hero.setVariant(variant.name, variant.fade);
        if (play) hero.play(play.node, { clip: play.clip, fade: play.fade, speed: play.speed, offset: play.offset });
        for (let i = 0; i < count; i++) {
            const { layers, events, joints } = native.shift();
            hero.update(dt);
            const samples = layers.flatMap(it => it.samples);
            assert.deepEqual(weightsOf(hero),
                samples.map(it => [it.clip, Math.fround(it.weight), Math.fround(it.time)]));
            assert.deepEqual(hero.graph.layers.map(it => hero.node(it)), layers.map(it => it.node));
            assert.deepEqual(hero.events.map(it => [it.kind, it.name]), events.map(it => [it.kind, it.name]));
            hero.graph.joints.forEach(({ name }, id) =>
                assert.deepEqual([...hero.jointMatrices().subarray(16 * id + 12, 16 * id + 15)].map(it => it + 0),
                    joints[name].map(it => Math.fround(it) + 0)));
        }
    }
    assert.deepEqual(native, []);
}

test('the hero plays as in the command', () => assertPlaysAsNative('hero.json', [
    { set: { speed: 3.3, aiming: true, aimPitch: 20 }, dt: 0.05, count: 9 },
    { set: { attack: true }, variant: { name: 'twoHanded', fade: 0.3 }, dt: 0.07, count: 15 },
    { play: { node: 'scripted', clip: 'yawn', fade: 0.2, speed: 2, offset: 0.1 }, dt: 0.1, count: 12 },
    { set: { speed: 0 }, dt: 1.5, count: 15 },
    { set: { health: -5 }, dt: 0.1, count: 3 },
]));

test('the mannequin has the pose of the command', () => assertPlaysAsNative('mannequin.json', [
    { set: { speed: 2.5, tired: 0.7, wave: true }, dt: 0.06, count: 6 },
    { set: { turn: true }, dt: 0.04, count: 8 },
], '--pose'));

test('retargeted animations have the pose of the command', () => {
    const animations = ['mixamo/moves/Running.glb'];
    write('retargeted.json', { model: 'mannequin.glb', animations, nodes: { a: { motion: 'Running' } } });
    return assertPlaysAsNative('retargeted.json', [{ dt: 0.13, count: 3 }], '--pose');
});

test('variables are clamped, damped and read back with their types', async () => {
    const hero = await create('hero.json');
    hero.set('health', 1e12);
    hero.set('speed', 9);
    hero.fire('jump');
    assert.deepEqual(['health', 'speed', 'grounded', 'jump'].map(it => hero.get(it)), [100, 0, true, true]);
    hero.set('jump', false);
    hero.snap('speed', 9);
    assert.deepEqual([hero.get('jump'), hero.get('speed')], [false, 5]);
});

test('events, tags, layers and variants are given by name', async () => {
    const hero = await create('hero.json', { seed: 2 ** 32 - 1 });
    hero.update(0);
    hero.fire('attack');
    hero.play('wave', { fade: 1 });
    hero.update(0.25);
    const { kind, layer, node, clip, value, text } = hero.events.find(it => it.name === 'strike');
    assert.deepEqual([kind, layer, node, clip, value, text], ['clip', 'base', 'combo/slash', 'slash', 10, 'swish.ogg']);
    assert.deepEqual([hero.hasTag('busy'), hero.hasTag('busy', 'upper'), hero.isIn('wave')], [true, false, true]);
    assert.equal(hero.layer('upper').fadeProgress, 0.25);
    hero.stop('upper');
    hero.setVariant('twoHanded');
    hero.update(0);
    assert.deepEqual([hero.layer('upper').finished, hero.variant, hero.seed], [true, 'twoHanded', 2 ** 32 - 1]);
    hero.setVariant(null);
    assert.equal(hero.variant, null);
});

test('an update that has too many events says so', async () => {
    const graph = await load('hero.json');
    const counts = [{}, { maxEvents: 500 }].map(options => {
        const hero = graph.createCharacter(options);
        hero.snap('speed', 1.5);
        hero.update(100);
        return [hero.events.length > 64, hero.overflowed];
    });
    assert.deepEqual(counts, [[false, true], [true, false]]);
});

test("one character's results outlast another's update, and IK follows a variable at once", async () => {
    const ik = [{ type: 'aim', joints: ['head'], target: ['x', 1.5, 1] }];
    write('looking.json', { model: 'mannequin.glb', variables: { x: 0 }, nodes: { a: { motion: 'walk' } }, ik });
    const graph = await load('looking.json'), [first, second] = [graph.createCharacter(), graph.createCharacter()];
    first.update(0.2);
    const [samples, matrices] = [first.samples, first.jointMatrices()], before = matrices.slice();
    second.update(0.7);
    assert.notDeepEqual(second.jointMatrices(), before);
    assert.deepEqual([samples[0].time, matrices, first.jointMatrices()], [Math.fround(0.2), before, before]);
    first.set('x', 1);
    assert.notDeepEqual(first.jointMatrices(), before);
});

test('sprites have slices and equipment', async () => {
    const sheets = { hero: { atlas: 'aseprite/hero.json' }, hat: { atlas: 'aseprite/hat.json', follows: 'hero' } };
    const file = write('dressed.json', { sheets, nodes: { a: { motion: 'attack_right' } } });
    const hero = await create('dressed.json');
    hero.update(0.22);
    const [native] = JSON.parse(run(process.env.ANIMGRAPH, 'run', file, '--json', '--dt', '0.22')).layers[0].samples;
    const sprite = hero.sprite(), shapes = hero.graph.slices.filter(name => sprite.slice(name)).map(name => {
        const { rect, point } = sprite.slice(name);
        return [name, { rect: Object.values(rect), ...point && { point: Object.values(point) } }];
    });
    assert.deepEqual([sprite.frame, hero.sampleSprite(0).frame], [native.frame, native.frame]);
    assert.deepEqual(Object.fromEntries(shapes), native.slices);
    assert.deepEqual([sprite.equipment('hat').sheet, sprite.sheet], ['hat', 'hero']);
    assert.deepEqual(structuredClone(sprite), JSON.parse(JSON.stringify(sprite)));
    assert.equal((await create('hero.json')).sprite(), null);
});

test('a copy, a saved state and a packed one go on with the same pose', async () => {
    const graph = await load('mannequin.json'), hero = graph.createCharacter();
    hero.snap('speed', 3);
    hero.update(0.3);
    const baseline = hero.clone(), others = [0, 1, 2].map(() => graph.createCharacter());
    hero.fire('turn');
    hero.update(0.05);
    others[0].copyFrom(hero);
    assert.deepEqual(others[1].restore(hero.save()), []);
    others[2].unpack(hero.pack(baseline), baseline);
    for (const it of others) assert.deepEqual(it.jointMatrices(), hero.jointMatrices());
    for (const it of [hero, ...others]) it.update(0.05);
    for (const it of others) assert.deepEqual(it.skinningMatrices(), hero.skinningMatrices());
    hero.reset();
    hero.update(0);
    hero.smooth(others[0], 0.5);
    const jump = hero.jointMatrices().map((it, i) => Math.abs(it - others[0].jointMatrices()[i]));
    assert.ok(Math.max(...jump) < 1e-4);
    assert.equal(hero.node(), 'move');
});

test('a state from another graph is restored with warnings, and a damaged one is refused', async () => {
    const [hero, other] = [await create('hero.json'), await create('mannequin.json')];
    hero.update(0.1);
    assert.ok(other.restore(hero.save()).some(it => it.message.includes('health')));
    assert.throws(() => other.unpack(hero.pack()), { name: 'AnimgraphError', code: 'wrong-graph' });
    assert.throws(() => hero.restore(hero.save().subarray(0, 30)), { name: 'AnimgraphError' });
    assert.throws(() => hero.unpack(hero.pack(hero.clone())), { code: 'wrong-baseline' });
    assert.throws(() => hero.copyFrom(other), /belongs to another graph/);
});

test('a wrong name, type or number is explained, and changes nothing', async () => {
    const hero = await create('hero.json'), before = hero.save();
    const mistakes = [
        [() => hero.set('sped', 1), RangeError, /no variable 'sped'; did you mean 'speed'\?/],
        [() => hero.node('legs'), RangeError, /no layer 'legs'; it has 'base', 'upper'/],
        [() => hero.play('wave', { layer: 'base' }), RangeError, /the layer 'base' has no node 'wave'/],
        [() => hero.isIn('constructor'), RangeError, /the graph has no node 'constructor'/],
        [() => hero.set(0, 1), TypeError, /the name of the variable must be a string, but is 0/],
        [() => hero.set('speed', '3'), TypeError, /the float 'speed' must be a finite number, but is the string '3'/],
        [() => hero.set('speed', 1e39), RangeError, /finite number/],
        [() => hero.set('health', 0.5), RangeError, /whole number, but is 0.5/],
        [() => hero.fire('speed'), TypeError, /needs a trigger, but the type of 'speed' is float/],
        [() => hero.face('speed', NaN, 0), RangeError, /but is NaN/],
        [() => hero.update(), TypeError, /dt must be a number of seconds/],
        [() => hero.update(-1), RangeError, /0 or more, but is -1/],
        [() => hero.play('combo'), TypeError, /not a plain node/],
        [() => hero.play('scripted'), TypeError, /needs the option 'clip'/],
        [() => hero.play('jump', { clip: 'yawn' }), TypeError, /not a slot/],
        [() => hero.play('jump', { fadeIn: 1 }), TypeError, /no option 'fadeIn'/],
        [() => hero.play('jump', 0.2), TypeError, /the options must be an object/],
        [() => hero.play('jump', { offset: 1 }), RangeError, /below 1/],
        [() => hero.smooth(hero, 1), TypeError, /from itself/],
        [() => hero.sampleSprite(0), RangeError, /one of the 0 samples, but is 0/],
        [() => hero.seed = -1, RangeError, /the seed/],
        [() => hero.restore('text'), TypeError, /must be bytes/],
        [() => hero.jointMatrices(), TypeError, /has no 'model'/],
    ];
    for (const [mistake, { name }, message] of mistakes) assert.throws(mistake, { name, message });
    assert.deepEqual(hero.save(), before);
});

test('every use after free throws', async () => {
    const graph = await load('mannequin.json'), [hero, other] = [graph.createCharacter(), graph.createCharacter()];
    const state = hero.save(), crowd = graph.createCrowd(2), member = crowd.member(1);
    hero.free();
    hero.free();
    const uses = it => [
        () => it.set('speed', 1), () => it.get('speed'), () => it.fire('wave'), () => it.play('turn'), () => it.node(),
        () => it.events, () => it.samples, () => it.rootMotion, () => it.sprite(), () => it.layer(), () => it.explain(),
        () => it.jointMatrices(), () => it.save(), () => it.restore(state), () => it.reset(), () => it.seed,
    ];
    for (const use of [...uses(hero), () => hero.update(0), () => other.copyFrom(hero), () => other.smooth(hero, 1)]) {
        assert.throws(use, { message: 'this character has been freed' });
    }
    graph.free();
    for (const use of [...uses(other), ...uses(member), () => crowd.update(0), () => crowd.set('speed', 1)]) {
        assert.throws(use, /has been freed, and so has its graph/);
    }
    assert.throws(() => graph.createCrowd(1), /this graph has been freed/);
});
