// Variants, seeds, slots, windows and the calls in conditions.
const assert = require('node:assert/strict');
const { nativeUpdates, viewTest, write } = require('./harness.js');

const once = (duration, events = []) => ({ duration, loop: false, events });
const graph = {
    variables: { vx: 0, vz: 0, attack: 'trigger' },
    clips: {
        idle: 2, heavy: 3, yawn: once(1), stretch: once(2),
        slash: once(1, [
            { time: 0.3, end: 0.55, name: 'hitbox', value: 10 },
            { time: 0.5, end: 0.9, name: 'canChain' },
            { time: 0.2, name: 'sound', text: 'whoosh.ogg' },
        ]),
    },
    variants: { twoHanded: { idle: 'heavy' }, sleepy: { idle: 'yawn' } },
    nodes: {
        idle: { motion: 'idle', tags: 'free' },
        fidget: { motion: { random: ['yawn', 'stretch'] }, tags: 'free', next: 'idle' },
        slash: { motion: 'slash', next: 'idle' },
        scripted: { slot: true, next: 'idle' },
    },
    transitions: [
        { from: 'idle', to: 'fidget', after: [4, 8], when: 'length(vx, vz) < 2' },
        { from: { tag: 'free' }, to: 'slash', when: 'attack' },
        { from: 'slash', to: 'slash', when: 'attack && window(canChain)' },
        { from: 'fidget', to: 'idle', when: 'vx > 1', exitTime: 0.75 },
    ],
    layers: [{ name: 'upper', nodes: { off: {}, on: {} }, transitions: [
        { from: 'off', to: 'on', when: 'in(base, slash) && !tagged(base, free)' }] }],
};
const fighter = () => write('fighter.json', graph);
const node = name => `[aria-label="Play ${name}"]`;

viewTest('a variant fades in, is undone by going back, and is saved', fighter, async (view, page) => {
    await view.step(10);
    await view.fill('#fade', 0.5);
    await view.choose('#variant', 'twoHanded');
    await view.step(15);
    assert.deepEqual(await view.weights(), [['idle', 0.5], ['heavy', 0.5]]);
    await view.choose('#variant', 'sleepy');
    await view.choose('#variant', '(none)');
    await view.step(5);
    const { text } = await view.saveAndTest();
    assert.deepEqual(JSON.parse(text).steps.flatMap(it => it.variant || []),
        ['twoHanded', 'sleepy', null].map(name => ({ name, fade: 0.5 })));
    await view.fill('#scrub', 24);
    assert.equal(await page.inputValue('#variant'), '0');
    assert.deepEqual((await view.weights()).map(([clip, it]) => [clip, it.toFixed(2)]),
        [['idle', '0.53'], ['heavy', '0.47']]);
    await view.fill('#scrub', 5);
    assert.equal(await page.inputValue('#variant'), '-1');
});

viewTest('a new seed plays the same inputs again, and is saved', fighter, async (view, page) => {
    await view.fill('#fade', 0);
    await view.step(70);
    await view.click(node('fidget'));
    await view.step(5);
    const drawn = new Set();
    for (const seed of [1, 2, 3, 4, 5, 6, 7, 4294967295]) {
        await view.fill('#seed', seed);
        const [[clip]] = await view.weights();
        assert.equal(await view.text('#samples .choices p'), `fidget drew option ${clip === 'yawn' ? 1 : 2}, ${clip}`);
        drawn.add(clip);
    }
    assert.equal(drawn.size, 2);
    assert.equal(await page.inputValue('#scrub'), '75');
    assert.equal(JSON.parse((await view.saveAndTest()).text).seed, 4294967295);
});

viewTest('a click plays a slot with a clip, and any node with an offset and a speed', fighter, async view => {
    await view.step(1);
    await view.fill('#fade', 0);
    await view.fill('#offset', 0.5);
    await view.fill('#play-speed', 2);
    await view.choose('#slot-clip', 'stretch');
    await view.click(node('scripted'));
    await view.step(6);
    assert.equal(await view.text('#samples .choices p'), 'scripted was given stretch at speed 2');
    assert.match(await view.text('.sample:not(.heading)'), /^stretch1\.20 s/);
    await view.fill('#offset', 7);
    await view.fill('#play-speed', -1);
    await view.click(node('idle'));
    await view.step(6);
    const requests = JSON.parse((await view.saveAndTest()).text).steps.flatMap(it => it.play || []);
    assert.deepEqual(requests, [
        { node: 'scripted', clip: 'stretch', offset: 0.5, speed: 2, restart: true, force: true },
        { node: 'idle', offset: 0.9999, speed: -1, restart: true, force: true },
    ]);
});

const fallback = () => write('fallback.json', {
    model: 'mannequin.glb',
    variants: { tired: { idle: 'walk' } },
    nodes: { own: { slot: true, motion: 'idle' }, bare: { slot: true } },
});

viewTest("a slot plays its own motion, or any of the model's animations", fallback, async (view, page) => {
    await view.fill('#fade', 0);
    await view.click(node('own'));
    await view.step(2);
    assert.deepEqual(await view.weights(), [['idle', 1]]);
    await view.click(node('bare'));
    assert.equal(await page.inputValue('#slot-clip'), '0');
    await view.choose('#slot-clip', 'wave');
    await view.click(node('bare'));
    await view.step(2);
    assert.deepEqual(await view.weights(), [['wave', 1]]);
    await view.saveAndTest();
});

viewTest('open windows and the texts of events are listed, and windows are bars', fighter, async (view, page) => {
    const hasBarAt = seconds => page.$eval('#timeline', (canvas, x) =>
        canvas.getContext('2d').getImageData(x * canvas.width, 96, 1, 1).data[3] > 0, seconds / 10);
    await view.step(60);
    await view.click('.trigger');
    await view.step(32);
    assert.deepEqual(await view.texts('.window'), ['hitbox 10', 'canChain']);
    assert.deepEqual(await view.texts('#events li'),
        ['1.50 sopencanChain', '1.30 sopenhitbox 10', '1.20 sclipsound “whoosh.ogg”']);
    await view.step(60);
    assert.deepEqual(await view.texts('.window'), []);
    assert.deepEqual(await Promise.all([1.25, 1.35, 1.5, 1.6].map(hasBarAt)), [false, true, true, false]);
    await view.fill('#scrub', 80);
    assert.deepEqual(await view.texts('.window'), ['hitbox 10']);
    await view.saveAndTest();
});

viewTest('waits and calls are labelled and explained', fighter, async (view, page) => {
    const detailOf = async label => {
        await view.choose('#why select', label);
        return view.text('#why .detail p');
    };
    await view.step(1);
    const labels = await view.texts('.edge text');
    assert.ok(labels.includes('after 4 to 8\u00a0s'));
    assert.ok(labels.includes('exit time 0.75'));
    assert.equal(await page.getAttribute('[type=range][aria-label="vz"]', 'min'), '-3');
    assert.match(await detailOf('idle → fidget: length(vx, vz) < 2'), /✓ .*\(the length is 0\)\nits drawn 'after' of/);
    assert.match(await detailOf('idle, fidget → slash: attack'), /^idle, fidget → slash\nfrom tag free/);
    assert.match(await detailOf('slash → slash: attack && window(canChain)'), /✗ window\(canChain\) \(it is closed\)/);
    await view.click('#layers button >> nth=1');
    assert.match(await detailOf('off → on: in(base, slash) && !tagged(base, free)'),
        /✗ in\(base, slash\) \(base is in idle\)\n✗ !tagged\(base, free\) \(base is in idle\)/);
});

const played = () => write('played.json', { graph, seed: 9, steps: [
    { variant: 'twoHanded', seconds: 0.51, dt: 0.1, expect: { weights: { heavy: 1 } } },
    { variant: { name: null, fade: 0.3 }, play: { node: 'scripted', clip: 'slash', offset: 0.25, speed: 0.5 },
        seconds: 0.2, dt: 0.1, expect: { windows: ['hitbox'], includes: ['open hitbox'] } },
    { dt: 0.5, count: 60 },
] });

viewTest("a scenario's seed, variants and requests are replayed", played, async (view, page) => {
    const updates = nativeUpdates('played.json');
    assert.equal(await view.text('#expectations h2'), '2 checked steps pass');
    await view.fill('#seed', 10);
    assert.match(await view.text('#expectations h2'), /before you took over/);
    await view.click('#restart');
    assert.equal(await page.inputValue('#seed'), '9');
    for (let count = updates.length; count > 0; count--) {
        await view.fill('#scrub', count);
        await view.assertWeightsEqual(updates[count - 1]);
    }
    await view.fill('#scrub', updates.length);
    assert.equal(JSON.parse((await view.saveAndTest()).text).seed, 9);
});

const stopped = () => write('stopped.json', { graph, steps: [
    { count: 2 },
    { stop: { fade: 1 }, dt: 0.25 },
    { stop: 'upper', play: 'slash', dt: 0.25 },
] });

viewTest("a scenario's stops are replayed and saved", stopped, async view => {
    await view.fill('#scrub', 3);
    assert.deepEqual(await view.weights(), [['idle', 0.75]]);
    await view.fill('#scrub', 4);
    const { text } = await view.saveAndTest();
    assert.deepEqual(JSON.parse(text).steps.flatMap(it => it.stop || []), [{ layer: 'base', fade: 1 }, 'upper']);
});

const plane = { argument: ['x', 'y'], motions: ['a', 'b', 'c'], thresholds: [[0, 0], [1, 0], [0, 1]] };
const blended = () => write('blended.json', {
    variables: { x: 0, y: 0 }, clips: { a: 1, b: 1, c: 1, d: 1 }, variants: { other: { a: 'd' } },
    nodes: { n: { motion: { random: ['d', plane], weights: [0, 1] } } },
});

viewTest("an option's tree is on the pad, with the variant's clips", blended, async view => {
    await view.step(1);
    assert.equal(await view.text('#samples .choices p'), 'n drew option 2, a blend by x, y');
    const before = await view.pixels('#pad canvas');
    await view.choose('#variant', 'other');
    assert.notEqual(await view.pixels('#pad canvas'), before);
    await view.drag('#pad canvas', [0.5, 0.5], [0.99, 0.85]);
    assert.ok(new Map(await view.weights()).get('b') > 0.9);
});

const MARKUP = '</script><img src=x onerror=alert(1)>';
const name = MARKUP.replace('/', '');
const marked = () => write('marked.json', {
    clips: { [MARKUP]: once(1, [{ time: 0, end: 1, name: MARKUP, text: MARKUP }]), other: 1 },
    variants: { [MARKUP]: { other: MARKUP } },
    nodes: { [name]: { motion: { random: [MARKUP] }, tags: MARKUP }, slot: { slot: true } },
    transitions: [{ from: { tag: MARKUP }, to: 'exit', after: 5 }],
});

viewTest('the names of variants, windows and tags, and the texts of events, stay text', marked, async (view, page) => {
    await view.step(2);
    await view.choose('#variant', MARKUP);
    await view.step(2);
    assert.equal(await view.text('.window'), `${MARKUP} “${MARKUP}”`);
    assert.equal(await view.text('#samples .choices p'), `${name} drew option 1, ${MARKUP}`);
    assert.equal(await page.locator('img').count(), 0);
    await view.saveAndTest();
});

viewTest('only the controls that a graph has a use for are shown', 'locomotion.json', async (view, page) => {
    for (const id of ['#variant', '#slot-clip', '#seed']) assert.equal(await page.isVisible(id), false, id);
});
