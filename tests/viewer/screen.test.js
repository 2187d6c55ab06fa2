// What can be seen and read: in a narrow window, and in both themes.
const assert = require('node:assert/strict');
const { range, viewTest, write } = require('./harness.js');

const plane = { argument: ['v0', 'v1'], motions: ['idle', 'walk', 'run'], thresholds: [[0, 0], [1, 0], [0, 1]] };
const failing = () => write('failing.json', { steps: [{ expect: { node: 'b' } }], graph: {
    model: 'mannequin.glb',
    variables: Object.fromEntries(range(12).map(i => [`v${i}`, 0])),
    nodes: { a: { motion: plane }, b: { motion: 'wave' } },
} });

for (const width of [683, 1366]) {
    viewTest(`the pad and the failures start on the screen in a window ${width} wide`, failing, async view => {
        for (const it of ['#pad canvas', '#expectations li', '.variable', '#diagram', '#timeline', '#time-in'])
            await view.assertIsOnScreen(it);
    }, { width });
}

/** Runs in the page. Returns the lowest contrast of a sample's texts with its bar, by WCAG's formula. */
function lowestContrast() {
    const partsOf = colour => colour.match(/[\d.]+/g).slice(0, 3).map(it => it / 255);
    const luminance = parts => parts.map(it => it <= 0.04045 ? it / 12.92 : ((it + 0.055) / 1.055) ** 2.4)
        .reduce((sum, it, index) => sum + it * [0.2126, 0.7152, 0.0722][index], 0.05);
    const panel = partsOf(getComputedStyle(document.querySelector('#outputs')).backgroundColor);
    return Math.min(...[...document.querySelectorAll('.sample:not(.heading)')].flatMap(row => {
        const [fill, ...texts] = [...row.children].map(it => getComputedStyle(it));
        const bar = luminance(partsOf(fill.backgroundColor).map((it, i) => panel[i] + (it - panel[i]) * fill.opacity));
        return texts.map(it => luminance(partsOf(it.color))).map(it => Math.max(it / bar, bar / it));
    }));
}

const twelveClips = { algorithm: 'direct', argument: range(12).map(() => 'x'), motions: range(12).map(String) };
const allColours = () => write('colours.json', { variables: { x: 1 }, nodes: { a: { motion: twelveClips } } });

viewTest('samples have a contrast of 4.5 on every colour, in both themes', allColours, async (view, page) => {
    await view.step(1);
    assert.equal((await view.weights()).length, 12);
    assert.ok(await page.evaluate(lowestContrast) >= 4.5);
    await view.click('#theme');
    assert.ok(await page.evaluate(lowestContrast) >= 4.5);
});

viewTest('a number box shows the value that was accepted', 'hero.json', async (view, page) => {
    const health = '[type=number][aria-label="health"]';
    const cases = [[health, 500, 100], [health, 2.4, 2], [health, -1, 0], ['#offset', 7, 0.9999], ['#fade', -1, 0],
        ['#seed', 1e12, 2 ** 32 - 1]];
    for (const [box, typed, accepted] of cases) {
        await view.fill(box, typed);
        assert.equal(await page.inputValue(box), `${accepted}`);
    }
});
