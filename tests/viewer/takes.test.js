// Nothing that was played is lost: by going back, by a restart, or by returning to a scenario.
const assert = require('node:assert/strict');
const { nativeUpdates, nodesNamed, viewTest, write } = require('./harness.js');

const box = name => `[type=number][aria-label="${name}"]`;

const checked = () => write('checked.json', { graph: 'platformer.json', steps: [
    { count: 10, expect: { node: 'idle' } },
    { count: 10, expect: { node: 'idle' } },
] });

viewTest('after a click on a later step, one can go back to what was played', checked, async (view, page) => {
    await view.step(5);
    await view.fill(box('speed'), 3);
    await view.step(30);
    await view.click('#expectations button >> nth=1');
    assert.equal(await page.inputValue('#scrub'), '20');
    assert.deepEqual(await view.boxes('.current'), ['idle']);
    await view.choose('#takes', 'Take 1 (0.6 s)');
    assert.equal(await page.inputValue('#scrub'), '35');
    assert.deepEqual(await view.boxes('.current'), ['run']);
    assert.equal((await view.saveAndTest()).updates.length, 35);
});

viewTest('an input in the past, or a restart, keeps the earlier take', 'platformer.json', async (view, page) => {
    await view.step(70);
    await view.fill(box('speed'), 3);
    await view.step(20);
    await view.fill('#scrub', 30);
    await view.click('.flag:has-text("grounded") input');
    await view.step(30);
    await view.click('#restart');
    assert.deepEqual(await view.texts('#takes option'), ['Take 1 (1.5 s)', 'Take 2 (1.0 s)', 'Take 3']);
    await view.choose('#takes', 'Take 2 (1.0 s)');
    assert.deepEqual(await view.boxes('.current'), ['fall']);
    await view.choose('#takes', 'Take 1 (1.5 s)');
    await view.fill('#scrub', 90);
    assert.deepEqual(await view.boxes('.current'), ['run']);
    assert.equal(await page.isChecked('.flag:has-text("grounded") input'), true);
});

viewTest('an input that is given in a pause stays with its moment', 'platformer.json', async (view, page) => {
    await view.step(5);
    await view.fill(box('speed'), 3);
    await view.click('#back');
    assert.equal(await page.inputValue(box('speed')), '0');
    await view.step(1);
    assert.equal(await page.inputValue(box('speed')), '3');
    await view.step(1);
    await view.click('#back');
    assert.equal(await page.inputValue(box('speed')), '3');
    await view.fill(box('verticalSpeed'), 1);
    await view.step(1);
    assert.deepEqual(await view.boxes('.current'), ['run']);
    await view.saveAndTest();
});

for (const file of ['hero.json', 'hero.test.json']) {
    viewTest(`Restart keeps the starting values of ${file}, unless Shift is held`, file, async (view, page) => {
        const values = () => Promise.all([box('health'), box('speed'), '#variant'].map(it => page.inputValue(it)));
        await view.fill(box('health'), 40);
        await view.fill('#fade', 0);
        await view.choose('#variant', 'twoHanded');
        await view.click('.trigger:text-is("jump")');
        await view.step(5);
        await view.fill(box('speed'), 2);
        await view.step(5);
        await view.click('#restart');
        assert.deepEqual(await values(), ['40', '0', '0']);
        await view.step(1);
        assert.deepEqual(await view.weights(), [['heavy-idle', 1]]);
        await page.click('#restart', { modifiers: ['Shift'] });
        await view.settle();
        assert.deepEqual(await values(), ['100', '0', '-1']);
    });
}

const passing = () => write('passing.json', { steps: [{ dt: 3.1 }], graph: {
    nodes: nodesNamed(['a', 'b', 'c']),
    transitions: [{ from: 'a', to: 'b', after: 1 }, { from: 'b', to: 'c', after: 1.5 }],
} });

viewTest('within a long step, an arrow lights up only when it has just been taken', passing, async view => {
    const takenAt = async seconds => {
        await view.fill('#scrub', (seconds / 3.1).toFixed(2));
        return (await view.texts('.edge.taken title')).map(it => it.split('\n')[0]);
    };
    assert.deepEqual(await takenAt(1.2), ['a → b']);
    assert.deepEqual(await takenAt(2.2), []);
    assert.deepEqual(await takenAt(2.7), ['b → c']);
});

const graph = { variables: { go: false, other: 0 },
    clips: { a: 1, b: { duration: 9, events: [{ time: 0.4, name: 'early' }, { time: 1.5, name: 'late' }] } },
    nodes: { a: { motion: 'a' }, b: { motion: 'b' } },
    transitions: [{ from: 'a', to: 'b', when: 'go', duration: 1 }] };
const lasting = (name, dt) => write(name, { graph, steps: [{ dt: 0.01 }, { set: { go: true }, dt }] });

viewTest('one can look inside a long step, and take over there', () => lasting('long.json', 2), async (view, page) => {
    await view.step(32);
    await view.click('#back');
    assert.equal(await view.text('#clock'), '0.510 s · in 2');
    await view.assertWeightsEqual(nativeUpdates(lasting('short.json', 0.5))[1]);
    assert.deepEqual(await view.texts('#events .name'), ['early']);
    assert.equal((await view.saveAndTest()).updates.length, 2);
    await view.drag('#timeline', [0.1, 0.3], [0.35, 0.3]);
    assert.match(await view.text('#clock'), /^0\.7\d+ s · in 2/);
    await view.fill(box('other'), 1);
    await view.step(1);
    assert.equal(await page.inputValue('#scrub'), '3');
    assert.equal((await view.saveAndTest()).updates.length, 3);
    await view.choose('#takes', 'Scenario');
    await view.fill('#scrub', 2);
    await view.assertWeightsEqual(nativeUpdates('long.json')[1]);
});
