// The diagram of the graph, and the "Why not?" panel beside it.
const assert = require('node:assert/strict');
const { nodesNamed, range, viewTest, write } = require('./harness.js');

/** Writes a graph in which each node leads to the next one and to two others. */
function tangle(count) {
    const transitions = range(count).flatMap(i => [1, 7, 31].map((stride, way) =>
        ({ from: `n${i}`, to: `n${(i * (way + 1) + stride) % count}`, when: `way == ${way}`, exitTime: 0.1 })));
    const nodes = nodesNamed(range(count).map(i => `n${i}`));
    return write('tangle.json', { variables: { way: { type: 'int' } }, nodes, transitions });
}

async function assertAreApart(page, selector, count) {
    const boxes = await page.$$eval(selector, all => all.map(it => it.getBoundingClientRect().toJSON()));
    assert.equal(boxes.length, count);
    const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    assert.deepEqual(boxes.filter(it => !(it.width > 0)), []);
    assert.deepEqual(boxes.filter(a => boxes.some(b => overlap(a, b))), []);
}

const assertBoxesAreApart = (page, count) => assertAreApart(page, '.weight', count);

async function assertIsInView(page, selector) {
    const [frame, box] = [await page.locator('#diagram').boundingBox(), await page.locator(selector).boundingBox()];
    assert.ok(box.x >= frame.x, 'it sticks out on the left');
    assert.ok(box.x + box.width <= frame.x + frame.width, 'it sticks out on the right');
    assert.ok(box.y >= frame.y, 'it sticks out at the top');
    assert.ok(box.y + box.height <= frame.y + frame.height, 'it sticks out at the bottom');
}

const jumper = () => write('jumper.json', {
    variables: { jump: 'trigger', grounded: true, health: 100 },
    nodes: nodesNamed(['idle', 'jump', 'death']),
    transitions: [
        { from: 'any', to: 'death', when: 'health <= 0' },
        { from: 'idle', to: 'jump', when: 'jump && grounded' },
    ],
});

viewTest('"Why not?" tells which part of a condition fails', jumper, async (view, page) => {
    await view.step(1);
    await page.uncheck('.flag:has-text("grounded") input');
    await view.click('.trigger:text-is("jump")');
    await view.click('.candidates button:has-text("→ jump")');
    assert.deepEqual(await view.texts('#why .detail .bad'), ['✗ grounded (grounded is false)']);
    assert.deepEqual(await view.texts('#why .detail .good'), ['✓ jump (jump is fired)']);
    await view.click('.edge text:text-is("health <= 0")');
    assert.deepEqual(await view.texts('#why .detail .bad'), ['✗ health <= 0 (health is 100)']);
    assert.match(await view.text('.edge.selected title'), /any → death/);
});

const crowded = () => write('crowded.json', {
    variables: { n: -1, ready: false },
    nodes: { a: {}, ...nodesNamed(range(30).map(i => `e${i}`)),
        inner: { nodes: { b: {} }, transitions: [{ from: 'entry', to: 'b', when: 'ready' }] } },
    transitions: [...range(30).map(i => ({ from: 'any', to: `e${i}`, when: `n == ${i}` })),
        { from: 'a', to: 'inner', when: 'n < 0' }],
});

viewTest('"Why not?" lists a node\'s own transition among many, and looks into its route', crowded, async view => {
    await view.step(1);
    assert.match(await view.text('#why .more'), /^7 more/);
    await view.click('.candidates button:has-text("a → inner")');
    assert.deepEqual(await view.texts('#why .detail .bad'), ['✗ ready (ready is false)']);
});

const looping = () => write('looping.json', { variables: { first: 'trigger', second: 'trigger' },
    nodes: nodesNamed(['a', 'b']), transitions: ['first', 'second'].flatMap(when =>
        [{ from: 'a', to: 'a', when }, { from: 'b', to: 'b', when }, { from: 'a', to: 'b', when }]) });

viewTest('the labels of loops cover nothing', looping, (view, page) => assertAreApart(page, '.weight, .edge text', 9));

const flawed = () => write('flawed.json', { variables: { go: 'trigger' }, nodes: nodesNamed(['a', 'b', 'lost']),
    transitions: [{ from: 'a', to: 'b', when: 'go' }, { from: ['b', 'lost'], to: 'a', when: 'go' }] });

viewTest('a warning shows on its node', flawed, async view => {
    assert.deepEqual(await view.boxes(':has(.badge)'), ['lost']);
    assert.match(await view.text('#warnings li'), /lost/);
});

viewTest('the diagram pans, zooms and fits, and the theme changes', 'platformer.json', async (view, page) => {
    const place = () => page.locator('.node.current').boundingBox();
    const first = await place();
    await view.drag('#diagram', [0.02, 0.9], [0.12, 0.9]);
    assert.ok((await place()).x > first.x + 50);
    await view.press('+');
    assert.ok((await place()).width > first.width * 1.2);
    const zoomed = await place();
    await page.setViewportSize({ width: 1300, height: 720 });
    await view.settle();
    assert.deepEqual(await place(), zoomed);
    await page.setViewportSize({ width: 1366, height: 720 });
    await view.click('#fit');
    assert.deepEqual(await place(), first);
    const background = () => page.$eval('body', it => getComputedStyle(it).backgroundColor);
    const dark = await background();
    await view.click('#theme');
    assert.deepEqual([dark, await background()], ['rgb(20, 23, 27)', 'rgb(251, 251, 250)']);
}, { before: page => page.emulateMedia({ colorScheme: 'dark' }) });

const nested = () => write('nested.json', {
    variables: { go: 'trigger' },
    nodes: { rest: {}, ...Object.fromEntries(range(6).map(i =>
        [`group${i}`, { nodes: nodesNamed(range(8).map(j => `n${i}${j}`)) }])) },
    transitions: [{ from: 'rest', to: 'group2/n23', when: 'go' }],
});

viewTest('a large layer is shown one level at a time, and the view follows the play', nested, async (view, page) => {
    assert.deepEqual(await view.boxes(), ['rest', ...range(6).map(i => `group${i}`)]);
    await view.click('.trigger');
    await view.step(1);
    assert.deepEqual(await view.boxes('.current'), ['n23']);
    assert.deepEqual(await view.boxes('.outside'), ['rest']);
    await view.click('#levels button >> nth=0');
    assert.deepEqual(await view.boxes('.current'), ['group2']);
    await view.click('[aria-label="Open group4"]');
    assert.deepEqual(await view.texts('#levels button'), ['base', 'group4']);
    await view.click('#fold');
    await assertBoxesAreApart(page, 1 + 6 * 8 + 7);
});

for (const count of [200, 1000]) {
    viewTest(`${count} nodes lie apart, with the current one in view`, () => tangle(count), async (view, page) => {
        await assertBoxesAreApart(page, count + 1);
        await view.step(200);
        assert.notDeepEqual(await view.boxes('.current'), ['n0']);
        await assertIsInView(page, '.node.current .weight');
    });
}

const fan = () => write('fan.json', { variables: { n: 0 }, nodes: nodesNamed(range(50).map(i => `n${i}`)),
    transitions: range(50).map(i => ({ from: 'any', to: `n${i}`, when: `n == ${i}` })) });

viewTest('a wide fan is spread out so that it fits', fan, async (view, page) => {
    await assertBoxesAreApart(page, 52);
    await assertIsInView(page, '#diagram > g');
});

const loose = () => write('loose.json', { nodes: nodesNamed(range(70).map(i => `animation ${i}`)) });

viewTest('nodes without transitions all fit', loose, async (view, page) => {
    await assertBoxesAreApart(page, 71);
    await assertIsInView(page, '#diagram > g');
});

viewTest('the hero opens whole, with labels that can be read', 'hero.json', async (view, page) => {
    assert.ok((await view.boxes()).includes('backslash'));
    await assertIsInView(page, '#diagram > g');
    assert.ok(await page.isVisible('.edge text:text-is("health <= 0")'));
    assert.ok(await page.$eval('#diagram > g', it => it.getCTM().a) > 0.6);
});

/** Returns the box at which each arrow starts that is drawn as taken. */
const startsOfTaken = page => page.$$eval('.edge .line', lines => lines
    .filter(it => getComputedStyle(it).strokeWidth === '3px').map(line => {
        const start = line.getPointAtLength(0).matrixTransform(line.getScreenCTM());
        const distance = node => {
            const { left, right, top, bottom } = node.getBoundingClientRect();
            return Math.max(left - start.x, start.x - right, top - start.y, start.y - bottom);
        };
        const [nearest] = [...document.querySelectorAll('.node')].sort((a, b) => distance(a) - distance(b));
        return nearest.querySelector('title').textContent.split('\n')[0];
    }).sort());

viewTest('of the arrows of a transition, only the one that was taken lights up', 'hero.json', async (view, page) => {
    await view.step(2);
    await view.click('.flag:has-text("grounded") input');
    await view.step(1);
    assert.deepEqual(await startsOfTaken(page), ['move']);
    await view.click('[aria-label="Play combo/slash"]');
    await view.step(1);
    assert.deepEqual(await startsOfTaken(page), ['combo/any']);
});

const twins = () => {
    const group = { nodes: { a: {} }, transitions: [{ from: 'a', to: 'exit', when: 'go' }] };
    return write('twins.json', { variables: { go: 'trigger' }, nodes: { left: group, right: group, end: {} },
        transitions: [{ from: 'entry', to: 'right' }, { from: ['left', 'right'], to: 'end' }] });
};

viewTest('a hop lights up only out of the sub-graph that was left', twins, async (view, page) => {
    await view.step(1);
    await view.click('.trigger');
    await view.step(1);
    assert.deepEqual(await startsOfTaken(page), ['right/a', 'right/exit']);
});

const [OUTER, INNER] = ['a sub-graph with a very long name', 'another one within the first of them'];
const deep = () => write('deep.json', {
    variables: { grip: 0 },
    nodes: { ...nodesNamed(range(50).map(i => `n${i}`)), [OUTER]: { nodes: { [INNER]: {
        nodes: nodesNamed(['hang', 'drop']), transitions: [{ from: 'hang', to: 'drop', when: 'grip < 1' }] } } } },
    layers: [{ name: 'arms', nodes: nodesNamed(['rest', 'dropped']) }],
});

viewTest('the menu shows a nested transition in full, opens its level and marks it', deep, async view => {
    assert.match(await view.text('#why option'), /drop: grip < 1$/m);
    await view.choose('#why select', 'hang → drop: grip < 1');
    assert.deepEqual(await view.boxes(), ['hang', 'drop']);
    await view.assertIsOnScreen('.edge.selected');
    assert.equal(await view.text('.detail .heading'), `${OUTER}/${INNER}/hang → ${OUTER}/${INNER}/drop`);
});

viewTest('a node is found in any level or layer, and a key goes up again', deep, async (view, page) => {
    await view.step(1);
    await view.press('/');
    await page.keyboard.type('DROP');
    assert.deepEqual(await view.texts('#search button span:first-child'), [`${OUTER}/${INNER}/drop`, 'dropped']);
    await view.press('Enter');
    assert.deepEqual(await view.boxes('.found'), ['drop']);
    await view.press('Escape');
    assert.equal(await page.locator('#levels button').count(), 2);
    await view.press('Backspace');
    assert.deepEqual(await view.boxes('.current'), ['n0']);
    await view.fill('#search input', 'no such node');
    assert.match(await view.text('#search li'), /^No node/);
    await view.fill('#search input', 'dropp');
    await view.click('#search button');
    assert.deepEqual(await view.boxes('.found'), ['dropped']);
});

viewTest('a click on an arrow brings its reasons onto the screen', 'mannequin.json', async (view, page) => {
    // The later clicks are on the arrow that is selected already.
    for (const [width, height] of [[1366, 560], [1366, 560], [683, 720]]) {
        await page.setViewportSize({ width, height });
        await page.$eval('#outputs', it => it.scrollTo(0, 0));
        await view.click('.edge text:text-is("turn")');
        await view.assertIsOnScreen('#why .detail');
        await view.assertIsOnScreen('#diagram');
    }
});

const nearlyThere = () => write('nearly.json', { variables: { speed: 0.99999 }, nodes: nodesNamed(['a', 'b']),
    transitions: [{ from: 'a', to: 'b', when: 'speed >= 1 || length(speed, speed) > 2', exitTime: 0.99999 }] });

viewTest('a reason does not round away why a test fails', nearlyThere, async view => {
    await view.step(1);
    await view.click('.candidates button');
    assert.match(await view.text('#why .detail p'), /exit time 0\.99999\n.*\(speed is 0\.99999\)\n.*is 1\.414199\d\)/);
});
