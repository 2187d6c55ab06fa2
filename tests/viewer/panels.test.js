// The panels' sizes, and the switches between them.
const assert = require('node:assert/strict');
const { nodesNamed, range, viewTest, write } = require('./harness.js');

const sizeOf = async (page, panel, side) => Math.round((await page.locator(panel).boundingBox())[side]);

/** Each edge, its panel, and the direction in which a drag makes that larger. */
const EDGES = {
    1366: [['#inputs-edge', '#inputs', 1, 0], ['#side-edge', '#side', -1, 0], ['#stage-edge', '#stage', 1, 0],
        ['#text-edge', '#text', 0, -1]],
    683: [['#lower-edge', '#inputs', 0, -1], ['#lower-side-edge', '#side', -1, 0], ['#stage-edge', '#stage', 1, 0]],
};

for (const [width, edges] of Object.entries(EDGES)) {
    viewTest(`pointer and keys resize the panels of a window ${width} wide`, 'sprite-hero.json', async (view, page) => {
        await view.click('#show-text');
        for (const [edge, panel, right, down] of edges) {
            const size = () => sizeOf(page, panel, right ? 'width' : 'height');
            const usual = await size();
            await view.drag(edge, [0.5, 0.5], [0.5 + 6 * right, 0.5 + 6 * down]);
            assert.equal(await size(), usual + 42, edge);
            await page.press(edge, right ? right > 0 ? 'ArrowLeft' : 'ArrowRight' : 'ArrowDown');
            assert.equal(await size(), usual + 18, edge);
            await page.press(edge, 'Enter');
            assert.equal(await size(), usual, edge);
        }
    }, { width: +width });
}

viewTest('no panel can be dragged over another, or away', 'sprite-hero.json', async (view, page) => {
    await view.drag('#stage-edge', [0.5, 0.5], [100, 0.5]);
    await view.drag('#inputs-edge', [0.5, 0.5], [-30, 0.5]);
    for (const it of ['#diagram', '#inputs']) assert.ok(await sizeOf(page, it, 'width') > 100, it);
});

const withNodes = count => () => write('nodes.json', { nodes: nodesNamed(range(count).map(i => `n${i}`)),
    sheets: { all: { image: 'sprite-hero.png', grid: [12, 3] } },
    clips: Object.fromEntries(range(count).map(i => [`n${i}`, { sheet: 'all', frames: [i], duration: 1 }])) });

viewTest('the character gets the room when the graph is small', withNodes(2), async (view, page) => {
    const isLarger = async () => await sizeOf(page, '#stage', 'width') > await sizeOf(page, '#diagram', 'width');
    assert.ok(await isLarger());
    await view.open(withNodes(12)());
    assert.ok(!await isLarger());
    await view.open('locomotion.json');
    assert.ok(await page.isHidden('#stage'));
});
