// Scenarios that are given to the page.
const assert = require('node:assert/strict');
const { nativeUpdates, viewTest, write } = require('./harness.js');

for (const name of ['hero', 'locomotion', 'mannequin', 'platformer', 'sprite-hero']) {
    viewTest(`the scenario of ${name} has the native weights`, `${name}.test.json`, async (view, page) => {
        const updates = nativeUpdates(`${name}.test.json`);
        assert.equal(await page.getAttribute('#scrub', 'max'), `${updates.length}`);
        assert.match(await view.text('#expectations h2'), /checked steps pass/);
        // Backwards, so that each comes from a snapshot.
        for (let count = updates.length; count > 0; count -= Math.ceil(updates.length / 12)) {
            await view.fill('#scrub', count);
            await view.assertWeighsAs(updates[count - 1]);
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
