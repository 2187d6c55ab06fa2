// In every view of a graph, each label lies on its own arrow and on no other, and no arrow runs under a box.
// ANIMGRAPH_RANDOM_LAYERS is the number of random state machines that are drawn.
const assert = require('node:assert/strict');
const { existsSync, readdirSync, readFileSync } = require('node:fs');
const path = require('node:path');
const { animgraph, range, root, viewTest, write } = require('./harness.js');

/** Runs in the page, and returns what is drawn. Each arrow is a list of points a few pixels apart. */
function measureDrawing() {
    const STEP = 5;
    const toDrawing = document.querySelector('#diagram > g').getScreenCTM().inverse();
    const rectOf = elements => {
        const corners = elements.map(it => it.getBoundingClientRect())
            .flatMap(it => [new DOMPoint(it.left, it.top), new DOMPoint(it.right, it.bottom)])
            .map(it => it.matrixTransform(toDrawing));
        const [xs, ys] = [corners.map(it => it.x), corners.map(it => it.y)];
        return { left: Math.min(...xs), right: Math.max(...xs), top: Math.min(...ys), bottom: Math.max(...ys) };
    };
    // getPointAtLength is slow on a long path, so the path's own lines and curves are followed.
    const pointsOf = line => {
        let last = [];
        return line.getAttribute('d').match(/[A-Z][^A-Z]+/g).flatMap(command => {
            const controls = [...last, ...command.match(/-?[\d.]+ -?[\d.]+/g).map(it => it.split(' ').map(Number))];
            last = controls.slice(-1);
            const at = (points, t) => points.length === 1 ? points[0]
                : at(points.slice(1).map((it, i) => it.map((end, axis) => end * t + points[i][axis] * (1 - t))), t);
            const count = Math.ceil(2 * Math.hypot(last[0][0] - controls[0][0], last[0][1] - controls[0][1]) / STEP);
            return Array.from({ length: count }, (_, i) => at(controls, i / count));
        });
    };
    const all = (within, selector) => [...within.querySelectorAll(selector)];
    const nameOf = it => it.querySelector('title').textContent.split('\n')[0];
    return JSON.stringify({
        boxes: all(document, '.node').map(it => ({ name: nameOf(it), ...rectOf(all(it, '.weight')) })),
        frames: all(document, '.frame').map(it => ({ name: nameOf(it), ...rectOf(all(it, 'rect')) })),
        edges: all(document, '.edge').map(it => ({
            name: nameOf(it),
            label: it.querySelector('text') && rectOf(all(it, 'text')),
            arrows: all(it, '.line').map(pointsOf),
        })),
    });
}

const holds = (rect, [x, y], inset) =>
    x > rect.left + inset && x < rect.right - inset && y > rect.top + inset && y < rect.bottom - inset;
const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const standsFor = (box, node) => box === node || box === `${node}/entry` || node.startsWith(`${box}/`);

function findFaults({ boxes, frames, edges }) {
    const labels = edges.filter(it => it.label).map(it => ({ ...it.label, name: `the label of ${it.name}`, edge: it }));
    const solids = [...boxes, ...labels];
    const faults = solids.flatMap(a => solids.filter(b => overlap(a, b)).map(b => `${a.name} covers ${b.name}`));
    for (const edge of edges) {
        for (const points of edge.arrows) {
            const crossed = solids.filter(it => points.some(point => holds(it, point, 1)));
            faults.push(...crossed.filter(it => it.edge !== edge).map(it => `${edge.name} crosses ${it.name}`));
            if (edge.label && !crossed.some(it => it.edge === edge)) faults.push(`${edge.name} misses its label`);
            const [start, end] = [points[0], points.at(-1)].map(point => boxes.find(it => holds(it, point, -4)));
            if (!start) faults.push(`${edge.name} starts at no box`);
            if (!end || !standsFor(end.name, edge.name.split(' → ')[1])) faults.push(`${edge.name} misses its target`);
        }
    }
    for (const frame of frames) {
        const strays = boxes.filter(it => overlap(frame, it) !== it.name.startsWith(`${frame.name}/`));
        faults.push(...strays.map(it => `${it.name} is on the wrong side of the frame of ${frame.name}`));
    }
    return faults;
}

/** This is quicker than the mouse, and reaches what is out of view. */
const press = (page, selector, index = 0) => page.$$eval(selector, (all, at) => {
    all[at].dispatchEvent(new MouseEvent('click', { bubbles: true }));
    return new Promise(requestAnimationFrame);
}, index);

async function checkView(page) {
    assert.deepEqual(findFaults(JSON.parse(await page.evaluate(measureDrawing))), []);
}

/** Checks the level that is open, and all those within it. */
async function checkLevels(page, depth) {
    const closed = '.node:not(.outside)[aria-label^="Open "]';
    await checkView(page);
    for (const index of range(await page.locator(closed).count())) {
        await press(page, closed, index);
        await checkLevels(page, depth + 1);
        await press(page, '#levels button', depth);
    }
}

async function checkAllViews(view, page) {
    for (const layer of range(await page.locator('#layers button').count())) {
        await press(page, '#layers button', layer);
        if (await page.isVisible('#fold')) {
            if (await page.getAttribute('#fold', 'aria-pressed') === 'false') await press(page, '#fold');
            await checkLevels(page, 0);
            await press(page, '#fold');
        }
        await checkView(page);
    }
}

for (const name of ['hero', 'platformer']) viewTest(`the drawings of ${name} are clear`, `${name}.json`, checkAllViews);

/** Writes layers with nested sub-graphs, loops, parallel arrows, shared transitions and labels of many sizes. */
function randomLayers() {
    let seed = 1;
    const below = limit => (seed = seed * 48271 % 2147483647) % limit;
    const pick = list => list[below(list.length)];
    const conditions = ['go', 'speed > 0.5', 'go && speed < 2 && !go', 'length(speed, speed) > 10.125 || go'];
    const machine = depth => {
        const nodes = Object.fromEntries(range(1 + below(7)).map(i =>
            [`n${i}${'x'.repeat(below(3) * below(9))}`, depth && !below(4) ? machine(depth - 1) : {}]));
        const plainIn = within => Object.entries(within).flatMap(([name, it]) =>
            it.nodes ? plainIn(it.nodes).map(inner => `${name}/${inner}`) : name);
        const plain = plainIn(nodes);
        const transitions = range(below(2 * plain.length + 2)).map(() => ({
            from: [...new Set(range(pick([1, 1, 1, 3])).map(() => pick([...plain, 'any'])))],
            to: pick([...plain, ...Object.keys(nodes), 'exit']),
            when: pick(conditions),
        }));
        return { nodes, transitions };
    };
    const layers = range(Number(process.env.ANIMGRAPH_RANDOM_LAYERS) || 4).map(i => ({ name: `l${i}`, ...machine(2) }));
    return write('random.json', { variables: { go: false, speed: 0 }, nodes: { a: {} }, layers });
}

viewTest('the drawings of random graphs are clear', randomLayers, checkAllViews);

const samples = path.join(root, '../shared/samples/unity');

viewTest('the drawings of real controllers are clear', 'locomotion.json', async (view, page) => {
    const names = readdirSync(samples, { recursive: true }).filter(it => it.endsWith('.controller'));
    assert.ok(names.length > 0);
    for (const name of names) {
        const text = readFileSync(path.join(samples, name), 'utf8');
        if (!text.startsWith('%YAML')) continue; // A binary controller cannot be imported.
        await view.open(write('imported.json', animgraph('import', write('sample.controller', text))));
        await assert.doesNotReject(checkAllViews(view, page), name);
    }
}, { skip: !existsSync(samples) && 'there is no ../shared/samples' });
