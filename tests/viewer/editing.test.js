// Edits graphs with the mouse in the diagram, on the pad and on a clip's bar.
const assert = require('node:assert/strict');
const { animgraph, nodesNamed, range, write } = require('./harness.js');
const { editTest, Mouse } = require('./mouse.js');

const importedModel = () => write('imported.json', animgraph('import', 'mannequin.glb'));

editTest('the mouse alone turns an imported model into a blend and a jump', importedModel, async (mouse, view) => {
    for (const name of ['walk', 'run', 'wave', 'pant']) {
        await mouse.select(name);
        await view.click('#tools button:text("Delete")');
    }
    await mouse.select('idle');
    await mouse.choose('Blend with…', 'walk');
    await mouse.choose('Add clip', 'run');
    await mouse.dragBy('.thresholds button[title*=run]', 30);
    await mouse.connect('idle', 'turn');
    await mouse.choose('Add test', 'New trigger');
    await mouse.connect('turn', 'idle');
    await mouse.dragBy('#inspector .key[title=exitTime]', -82);
    const graph = JSON.parse(await mouse.save());
    assert.match(animgraph('validate', '--strict', 'saved.json'), /0 errors, 0 warnings/);
    assert.deepEqual(graph.variables, { blend: 0, turn: 'trigger' });
    assert.deepEqual(Object.keys(graph.nodes), ['idle', 'turn']);
    assert.deepEqual(graph.nodes.idle.motion.motions, ['idle', 'walk', 'run']);
    assert.ok(graph.nodes.idle.motion.thresholds[2] > 2.2);
    assert.deepEqual(graph.transitions.slice(1), [
        { from: 'idle', to: 'turn', when: 'turn', duration: 0.2 },
        { from: 'turn', to: 'idle', exitTime: 0.8, duration: 0.2 },
    ]);
    await view.click('button.trigger');
    await view.step(2);
    assert.deepEqual(await view.boxes('.current'), ['turn']);
});

const nested = () => write('nested.json', {
    variables: { go: false, speed: 0 },
    nodes: {
        a: { motion: 'a', next: 'group/c' },
        b: { motion: 'b' },
        group: { nodes: { c: { motion: 'c', tags: 'busy', next: 'd' }, d: { motion: 'd' } } },
    },
    transitions: [
        { from: ['a', 'group/c'], to: 'b', when: 'go' },
        { from: { tag: 'busy' }, to: 'a', when: 'speed > 1' },
        { from: 'b', to: 'group/c', when: '!go' },
    ],
    layers: [{
        name: 'top', nodes: nodesNamed(['a', 'c']),
        transitions: [
            { from: 'a', to: 'c', when: 'go && in(base, group/c)' },
            { from: 'c', to: 'a', when: '!in(base, group/c) && (speed > 2 || tagged(base, busy))' },
        ],
    }],
    rules: [
        { never: ['b', 'group/c'], while: 'speed > 9' }, { reachable: 'group/c' }, { layer: 'top', reachable: 'c' },
    ],
});

editTest('a new name follows into all that names the node, and stays text', nested, async (mouse, view, page) => {
    const before = await mouse.save();
    const name = '<img src=x> y';
    await page.dblclick(Mouse.node('group/c'));
    await page.keyboard.type(name);
    await view.press('Enter');
    assert.ok((await view.boxes()).includes(name));
    assert.equal(await page.locator('img').count(), 0);
    const expected = before.replaceAll('base, group/c', 'base, `group/c`').replaceAll('group/c', `group/${name}`)
        .replace('"c":{"motion":"c","tags"', `"${name}":{"motion":"c","tags"`);
    assert.equal(await mouse.save(), expected);
    await mouse.enter('Name', 'd');
    assert.match(await view.text('#notice'), /'d' is taken/);
    assert.equal(await page.inputValue(Mouse.control('Name')), name);
    await mouse.click('Open group');
    await mouse.enter('Name', 'set');
    assert.equal(await mouse.save(), expected.replaceAll('group', 'set'));
});

editTest('deleting a node leaves no name that dangles', nested, async (mouse, view) => {
    await mouse.select('group/c');
    await view.press('Delete');
    const graph = JSON.parse(await mouse.save());
    assert.deepEqual(graph.nodes.a, { motion: 'a' });
    assert.deepEqual(graph.transitions, [{ from: ['a'], to: 'b', when: 'go' }]);
    assert.deepEqual(graph.layers[0].transitions, [{ from: 'c', to: 'a', when: '(speed > 2)' }]);
    assert.deepEqual(graph.rules, [{ never: ['b'], while: 'speed > 9' }, { layer: 'top', reachable: 'c' }]);
    assert.equal(await view.text('#inspector .message.error'), '');
});

editTest('a double click or a held key deletes only one part', nested, async (mouse, view, page) => {
    const twice = button => async () => {
        await view.click(button);
        await page.dispatchEvent(button, 'click', { detail: 2 });
    };
    const hold = async () => {
        await page.keyboard.down('Delete');
        await view.press('Delete');
    };
    for (const remove of [twice(Mouse.control('Delete')), twice('#tools button:text("Delete")'), hold]) {
        await mouse.select('group/c');
        await remove();
        await view.settle();
        assert.equal(await page.locator(Mouse.node('group/d')).count(), 1);
        await page.dispatchEvent(Mouse.control('Name'), 'keydown', { key: 'я', code: 'KeyZ', ctrlKey: true });
        await view.settle();
        assert.ok(await page.isDisabled('#undo'));
    }
});

editTest('a drag lists its transition in the sub-graph that holds both ends', nested, async (mouse, view) => {
    const pairs = [['group/d', 'group/exit'], ['group/d', 'b'], ['any', 'b'], ['group/exit', 'a'], ['entry', 'b'],
        ['entry', 'group/entry'], ['a', 'any']];
    for (const [from, to] of pairs) await mouse.connect(from, to);
    const graph = JSON.parse(await mouse.save());
    const waiting = { when: false, duration: 0.2 };
    assert.deepEqual(graph.nodes.group.transitions, [{ from: 'd', to: 'exit', ...waiting }]);
    assert.deepEqual(graph.transitions.slice(3), [{ from: 'group/d', to: 'b', ...waiting },
        { from: 'any', to: 'b', ...waiting }, { from: 'group', to: 'a' }, { from: 'entry', to: 'group' }]);
    assert.equal(await view.text('#inspector .message.error'), '');
});

editTest('nodes go into the selected sub-graph, and transitions are moved', nested, async (mouse, view) => {
    await mouse.select('b');
    await view.choose('#tools [aria-label="Add node"]', 'Sub-graph');
    await view.choose('#tools [aria-label="Add node"]', 'd');
    await mouse.select('group/c');
    await mouse.click('Move #busy → a up');
    await mouse.click('Open a, group/c → b');
    await view.click('#tools button:text("Delete")');
    const graph = JSON.parse(await mouse.save());
    assert.deepEqual(graph.nodes.group2, { nodes: { d: { motion: 'd' } } });
    assert.deepEqual(graph.transitions.map(it => it.to), ['a', 'group/c']);
});

editTest('a click selects in the mode Edit, and plays in the mode Play', nested, async (mouse, view) => {
    await mouse.select('group/d');
    assert.deepEqual(await view.boxes('.found'), ['d']);
    assert.deepEqual(await view.boxes('.requested'), []);
    await view.click('#mode button:text("Play")');
    await view.click('#diagram [aria-label="Play group/d"]');
    assert.deepEqual(await view.boxes('.requested'), ['d']);
});

const folded = () => write('folded.json', {
    nodes: { start: {}, many: { nodes: nodesNamed(range(17).map(it => `n${it}`)) } },
});

editTest('a folded sub-graph opens at a double click, and under a drag', folded, async (mouse, view, page) => {
    await page.mouse.dblclick(...await mouse.centreOf(Mouse.node('many')));
    await view.settle();
    assert.deepEqual(await view.texts('#levels button'), ['base', 'many']);
    await view.click('#levels button');
    await page.mouse.move(...await mouse.centreOf(Mouse.node('start')));
    await page.mouse.down();
    await page.mouse.move(...await mouse.centreOf(Mouse.node('many')), { steps: 2 });
    await page.mouse.move(...await mouse.centreOf(Mouse.node('many/n3')), { steps: 2 });
    await page.mouse.up();
    assert.equal(JSON.parse(await mouse.save()).transitions[0].to, 'many/n3');
});

editTest('a drag on the pad moves one threshold, in one step', 'locomotion.json', async (mouse, view) => {
    const before = await mouse.save();
    await mouse.dragBy('.thresholds button:nth-child(2)', 15, -12);
    const [old, now] = [before, await mouse.save()].map(it => it.split('\n'));
    assert.equal(now.filter((line, index) => line !== old[index]).length, 1);
    await view.click('#undo');
    assert.equal(await mouse.save(), before);
});

editTest("windows and markers are edited on a clip's bar", 'hero.json', async (mouse, view, page) => {
    const before = await mouse.save();
    await mouse.select('dodge');
    const { width } = await page.locator('.clip-bar .ruler').boundingBox();
    await mouse.dragBy(Mouse.control('End of the window invulnerable'), width / 10);
    await mouse.dragBy('.clip-bar .track:has([aria-label$=canAttack]) .span', -width / 5);
    await mouse.click('Add marker');
    await page.focus(Mouse.control('The marker marker'));
    await view.press('ArrowRight');
    await view.press('ArrowRight');
    assert.match(await mouse.save(), /markers: \[{ time: 0.27, name: 'marker' }]/);
    await mouse.click('Remove the marker marker');
    assert.equal(await mouse.save(), before.replace('time: 0.05, end: 0.3,', 'time: 0.05, end: 0.35,')
        .replace('time: 0.3, end: 0.5,', 'time: 0.2, end: 0.4,'));
});

editTest("a sprite clip's bar counts frames", 'sprite-hero.json', async (mouse, view, page) => {
    await mouse.select('attack');
    const { width } = await page.locator('.clip-bar .ruler').boundingBox();
    await mouse.dragBy(Mouse.control('The event strike'), -width / 4);
    await mouse.click('Add window');
    await mouse.dragBy(Mouse.control('The window window'), -width);
    const text = await mouse.save();
    assert.match(text, /events: \[{ frame: 1, name: 'strike' }, { frame: 0, endFrame: 3, name: 'window' }]/);
});
