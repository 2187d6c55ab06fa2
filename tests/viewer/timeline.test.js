// The timeline's names, colours, zoom and tooltip.
const assert = require('node:assert/strict');
const { range, viewTest, write } = require('./harness.js');

/** Keeps the texts that were last painted on the timeline in `window.painted`. */
const before = page => page.addInitScript(() => {
    const { clearRect, fillText } = CanvasRenderingContext2D.prototype;
    Object.assign(CanvasRenderingContext2D.prototype, {
        clearRect(...parts) {
            if (this.canvas.id === 'timeline') window.painted = [];
            clearRect.apply(this, parts);
        },
        fillText(...parts) {
            if (this.canvas.id === 'timeline') window.painted.push(parts[0]);
            fillText.apply(this, parts);
        },
    });
});
const painted = page => page.evaluate(() => window.painted);

const noisy = () => write('noisy.json', { steps: [{ dt: 0.1, count: 100 }], graph: {
    clips: { a: { duration: 0.25, events: [{ time: 0.2, name: 'a long footstep', value: 7 }] }, b: 1 },
    nodes: { first: { motion: 'a' }, second: { motion: 'b' } },
    transitions: [{ from: 'first', to: 'second', after: 5, duration: 2 }],
} });

async function pointAt(view, seconds) {
    const { x, y, width } = await view.page.locator('#timeline').boundingBox();
    await view.page.mouse.move(Math.round(x + width * seconds / 10.4), y + 40);
    await view.settle();
}

viewTest("events do not crowd out the nodes' names", noisy, async (view, page) => {
    const texts = await painted(page);
    for (const name of ['first', 'second', 'a long footstep']) assert.ok(texts.includes(name), name);
}, { before });

viewTest('the timeline has a tooltip, and zooms about the pointer', noisy, async (view, page) => {
    await pointAt(view, 2.2);
    assert.deepEqual(await view.texts('#tooltip p'), ['2.20 s in first', 'a 1.00', '2.20 s: clip a long footstep 7']);
    await pointAt(view, 6.5);
    const lines = await view.texts('#tooltip p');
    assert.match(lines.join(), /^6\.50 s in second,b 0\.7\d,a 0\.2\d/);
    await page.mouse.wheel(0, -1500);
    await page.waitForFunction(() => !window.painted.includes('0 s'));
    assert.equal((await view.texts('#tooltip p'))[0], lines[0]);
    assert.ok((await painted(page)).includes('6.55 s'));
    assert.ok((await painted(page)).includes('second'));
    for (let clicks = 0; clicks < 5; clicks++) await view.click('#time-out');
    assert.ok((await painted(page)).includes('9 s'));
    assert.equal(await page.isVisible('#tooltip'), false);
}, { before });

const manyClips = () => write('many.json', {
    clips: Object.fromEntries(range(25).map(i => [`c${i}`, 1])),
    nodes: Object.fromEntries(range(25).map(i => [`n${i}`, { motion: `c${i}` }])),
});

viewTest('the clips of a fade never have one colour', manyClips, async (view, page) => {
    await view.fill('#fade', 1);
    for (const name of ['n12', 'n24']) {
        await view.step(10);
        await view.click(`[aria-label="Play ${name}"]`);
    }
    await view.step(10);
    const colours = await page.$$eval('.sample .fill', all => all.map(it => it.style.background));
    assert.equal(new Set(colours).size, 3);
});
