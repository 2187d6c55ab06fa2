// Edits graphs in the inspector.
const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { animgraph, nodesNamed, work, write } = require('./harness.js');
const { editTest, Mouse } = require('./mouse.js');

const small = () => write('small.json', {
    variables: { speed: 0, armed: false },
    clips: { idle: 2, walk: 1, run: 1 },
    nodes: {
        move: { motion: { argument: 'speed', motions: ['walk', 'run'], thresholds: [0, 4] } },
        idle: { motion: 'idle' },
    },
    transitions: [{ from: 'move', to: 'idle', when: 'speed < 1' }, { from: 'idle', to: 'move', when: 'armed' }],
});

editTest('a short form stays for as long as it can say the same', small, async (mouse, view) => {
    await mouse.click('Open speed');
    await mouse.enter('value', 2);
    assert.equal(JSON.parse(await mouse.save()).variables.speed, 2);
    await mouse.enter('max', 5);
    assert.deepEqual(JSON.parse(await mouse.save()).variables.speed, { type: 'float', value: 2, max: 5 });
    await mouse.click('Delete');
    assert.match(await view.text('#notice'), /'speed' is still used in 2 places/);
    await mouse.enter('Name', 'ground speed');
    await mouse.click('Open Graph');
    await mouse.click('Open armed');
    await mouse.choose('type', 'trigger');
    await mouse.click('Open Graph');
    await view.click(`${Mouse.control('Open idle')} >> nth=1`);
    await mouse.click('loop');
    const graph = JSON.parse(await mouse.save());
    assert.equal(graph.variables.armed, 'trigger');
    assert.equal(graph.nodes.move.motion.argument, 'ground speed');
    assert.equal(graph.transitions[0].when, '`ground speed` < 1');
    assert.deepEqual(graph.clips.idle, { duration: 2, loop: false });
});

editTest('a condition is built from menus', small, async mouse => {
    await mouse.click('Open move → idle');
    await mouse.choose('Relation for speed', '>=');
    await mouse.choose('Add test', 'armed');
    await mouse.choose('Value for armed', 'is false');
    await mouse.choose('Add test', 'New int');
    await mouse.choose('How the tests are joined', 'one must hold');
    const graph = JSON.parse(await mouse.save());
    assert.equal(graph.transitions[0].when, 'speed >= 1 || !armed || idle > 0');
    assert.deepEqual(graph.variables.idle, { type: 'int' });
});

editTest("a tree's motions, thresholds and arguments stay in step", small, async mouse => {
    const motion = async () => JSON.parse(await mouse.save()).nodes.move.motion;
    await mouse.select('move');
    await mouse.choose('Add clip', 'idle');
    await mouse.click('Move motions 3 up');
    await mouse.click('Remove motions 1');
    assert.deepEqual(await motion(), { argument: 'speed', motions: ['idle', 'run'], thresholds: [5, 4] });
    await mouse.choose('algorithm', 'freeform-cartesian');
    assert.deepEqual(await motion(), {
        argument: ['speed', 'blend'], motions: ['idle', 'run'], thresholds: [[0, 0], [0, 1]],
        algorithm: 'freeform-cartesian',
    });
    await mouse.choose('Form of motion', 'random motion');
    assert.deepEqual(await motion(), { random: ['idle', 'run'] });
    await mouse.choose('Form of motion', 'clip');
    assert.equal(await motion(), 'idle');
});

editTest("IK, rules and masks are made of the graph's own names", 'mannequin.json', async (mouse, view) => {
    await mouse.choose('Add ik', 'aim');
    await mouse.choose('joints 1', 'chest');
    await mouse.choose('Form of target 1', 'variable');
    await mouse.click('Open Graph');
    await mouse.choose('Add rule', "rule with 'reachable'");
    await mouse.choose('reachable', 'turn');
    await mouse.click('Open Graph');
    await mouse.click('Open upper');
    await mouse.choose('Form of mask', 'by name');
    await mouse.enter('chest', 7);
    assert.match(await view.text('#inspector .help'), /joints that it moves/);
    const text = await mouse.save();
    assert.match(text, /type: 'aim', joints: \['chest'], target: \['speed', 0, 0]/);
    assert.match(text, /reachable: 'turn'/);
    assert.match(text, /mask: { chest: 1 }/);
    animgraph('validate', 'saved.json');
});

const sketch = () => write('sketch.json', { nodes: nodesNamed(['a', 'b']) });

editTest("a sketch's first event lists all its clips, and a name can be typed", sketch, async mouse => {
    await mouse.select('a');
    await mouse.click('Add event');
    const { clips } = JSON.parse(await mouse.save());
    assert.deepEqual(clips, { a: { duration: 1, events: [{ time: 0.5, name: 'event' }] }, b: 1 });
    await mouse.choose('motion', 'Type a name…');
    await mouse.enter('motion', 'b');
    assert.equal(JSON.parse(await mouse.save()).nodes.a.motion, 'b');
});

editTest('the keyboard reaches every control, and keeps its place over an edit', small, async (mouse, view, page) => {
    await page.focus(Mouse.node('move'));
    await view.press('Enter');
    assert.equal(await page.locator('#inspector :is(input, select, button, [role])[tabindex="-1"]').count(), 0);
    await page.focus(Mouse.control('thresholds 2'));
    await view.press('ArrowUp');
    await view.press('ArrowUp');
    assert.deepEqual(JSON.parse(await mouse.save()).nodes.move.motion.thresholds, [0, 4.02]);
});

editTest('a new key of the schema gets a field, with its help and default', small, async (mouse, view, page) => {
    const file = path.join(work, 'page.html');
    const key = '"wobble": {"description": "How much it wobbles.", "default": 3, "type": "number"}, ';
    fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(/"speedMultiplier": ?{/, it => key + it));
    await page.reload();
    await view.click('#mode button:text("Edit")');
    await mouse.select('idle');
    await view.click('#inspector summary:text("More")');
    assert.equal(await page.getAttribute(Mouse.control('wobble'), 'placeholder'), '3');
    await mouse.enter('wobble', 4);
    assert.equal(await view.text('#inspector .help'), 'How much it wobbles. Default: 3.');
    assert.match(await view.text('#inspector .message.error'), /wobble/);
    await mouse.click('Remove wobble');
    assert.equal(await view.text('#inspector .message.error'), '');
});

const withAtlas = () => {
    const frames = [0, 1].map(at => ({ filename: `${at}`, frame: { x: 8 * at, y: 0, w: 8, h: 8 }, duration: 100 }));
    const frameTags = ['stand', 'swim'].map((name, at) => ({ name, from: at, to: at, direction: 'forward' }));
    write('atlas.json', { frames, meta: { image: 'sprite-hero.png', size: { w: 480, h: 96 }, frameTags } });
    return write('tags.json', { sheets: { hero: { atlas: 'atlas.json' } }, nodes: nodesNamed(['stand']) });
};

editTest('a tag that nothing plays yet can be picked, and a renamed clip keeps its tag', withAtlas, async mouse => {
    await mouse.select('stand');
    await mouse.choose('motion', 'swim');
    await mouse.click('Add event');
    await mouse.click('Open the clip swim');
    await mouse.enter('Name', 'dive');
    const graph = JSON.parse(await mouse.save());
    assert.equal(graph.nodes.stand.motion, 'dive');
    assert.deepEqual(graph.clips, { dive: { events: [{ frame: 0, name: 'event' }], tag: 'swim' } });
});
