// Scenarios that are given to the page.
const assert = require('node:assert/strict');
const { animgraph, assertNoticesEdits, nativeUpdates, viewTest, write } = require('./harness.js');

for (const name of ['hero', 'locomotion', 'mannequin', 'platformer', 'sprite-hero']) {
    viewTest(`the scenario of ${name} has the native weights`, `${name}.test.json`, async (view, page) => {
        const updates = nativeUpdates(`${name}.test.json`);
        assert.equal(await page.getAttribute('#scrub', 'max'), `${updates.length}`);
        assert.match(await view.text('#expectations h2'), /checked steps pass/);
        // This goes backwards, so that each update is replayed from a snapshot.
        for (let count = updates.length; count > 0; count -= Math.ceil(updates.length / 12)) {
            await view.fill('#scrub', count);
            await view.assertWeightsEqual(updates[count - 1]);
        }
        await view.fill('#scrub', updates.length);
        await view.saveAndTest();
    });
}

const failing = () => write('failing.json', { graph: 'platformer.json', steps: [
    { count: 10, expect: { node: 'idle' } },
    { description: 'Leap', set: { jump: true, grounded: false }, count: 3, expect: { node: 'jump' } },
    { count: 10 },
] });

viewTest('an expectation that fails is marked, and leads to its moment', failing, async (view, page) => {
    assert.equal(await view.text('#expectations h2'), '1 of 2 checked steps fail');
    assert.match(await view.text('#expectations li'), /^✗ Step 2: Leap.*'jump', got 'fall'.*grounded is false/);
    await view.click('#expectations button');
    assert.equal(await page.inputValue('#scrub'), '13');
    assert.deepEqual(await view.boxes('.current'), ['fall']);
});

const lengthy = () => write('lengthy.json', {
    graph: {
        clips: { a: { duration: 9, loop: false }, b: 1 },
        nodes: { a: { motion: 'a', next: 'b' }, b: { motion: 'b' } },
        layers: [{ name: 'arms', nodes: { rest: {}, wave: {} } }],
    },
    steps: [{ dt: 10 }, { dt: 1000, expect: { layer: 'arms', node: 'wave' } }],
});

viewTest('long updates show what played within them, and are not waited out', lengthy, async (view, page) => {
    const colourAt = share => page.$eval('#timeline', (canvas, x) =>
        canvas.getContext('2d').getImageData(x * canvas.width, 56, 1, 1).data.join(), share);
    assert.notEqual(await colourAt(5 / 30), await colourAt(9.6 / 30));
    await view.fill('#scrub', 1.98);
    await view.click('#pause');
    await page.waitForFunction(() => document.getElementById('scrub').value === '2');
    await view.click('#expectations button');
    assert.deepEqual(await view.boxes('.current'), ['rest']);
});

viewTest('a saved scenario fails after any edit that changes what was played', 'hero.json', async view => {
    await view.fill('[type=number][aria-label="speed"]', 3);
    await view.step(50);
    for (const trigger of ['jump', 'attack', 'dodge']) {
        await view.click(`.trigger:text("${trigger}")`);
        await view.step(70);
    }
    assertNoticesEdits('hero.json', (await view.saveAndTest()).name, 60);
});

const steps = [{ set: { speed: 5 }, dt: 40 }, { dt: 0.25, count: 40 }];
const eventful = () => write('eventful.json', { graph: 'hero.json', steps });

viewTest('a saved scenario may have a hundred events in an update', eventful, async view => {
    await view.fill('#scrub', 41);
    const { name, text } = await view.saveAndTest();
    assert.ok(JSON.parse(text).steps[0].expect[0].events.length > 90);
    assert.equal(animgraph('run', name, '--record', '-'), text);
    assertNoticesEdits('hero.json', name, 10);
});

viewTest('a saved scenario may hold a copy of the graph', 'mannequin.json', async (view, page) => {
    await view.step(5);
    await page.uncheck('#refer input');
    assert.ok(JSON.parse((await view.saveAndTest()).text).graph.nodes);
});

const busy = () => write('busy.json', { steps: [{ dt: 1, count: 400 }], graph: {
    clips: { a: { duration: 1e-3, events: [{ time: 0, name: 'a'.repeat(60) }] } }, nodes: { a: { motion: 'a' } } } });

viewTest('a scenario that would be too large is not saved, and the page says so', busy, async view => {
    await view.fill('#scrub', 400);
    await view.click('#save');
    assert.match(await view.text('#notice'), /larger than 16 MiB/);
    await view.fill('#scrub', 2);
    await view.saveAndTest();
});
