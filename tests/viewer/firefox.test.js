// The page in Firefox, whose path is ANIMGRAPH_FIREFOX.
const assert = require('node:assert/strict');
const path = require('node:path');
const { test } = require('node:test');
const { pathToFileURL } = require('node:url');
const { firefox } = require('playwright-core');
const { View, animgraph, nativeUpdates, work, write } = require('./harness.js');

const executablePath = process.env.ANIMGRAPH_FIREFOX;
const skip = !executablePath && 'ANIMGRAPH_FIREFOX is not set';
/** Firefox would otherwise call its own services. */
const firefoxUserPrefs = { 'network.dns.disabled': true, 'network.proxy.type': 0 };

test('Firefox plays a scenario, shows its model and takes an edit', { skip }, async () => {
    const scenario = write('walking.json', { graph: 'mannequin.json', steps: [{ set: { speed: 2 }, dt: 0.1 }] });
    animgraph('view', scenario, '-o', 'firefox.html');
    // This channel drives Firefox as it is released, by WebDriver BiDi.
    const browser = await firefox.launch({ channel: 'moz-firefox', executablePath, firefoxUserPrefs });
    try {
        const page = await browser.newPage({ viewport: { width: 1366, height: 720 } });
        const [view, faults] = [new View(page), []];
        const url = pathToFileURL(path.join(work, 'firefox.html')).href;
        page.on('request', it => it.url() === url || /^(data|blob):/.test(it.url()) || faults.push(it.url()));
        page.on('console', it => it.type() === 'error' && faults.push(it.text()));
        page.on('pageerror', it => faults.push(it.message));
        await page.goto(url);
        await page.waitForSelector('#model[aria-busy=false]');
        await page.waitForSelector('#pause:text("Play")');
        await view.assertWeightsEqual(nativeUpdates(scenario).pop());
        assert.match(await view.text('#model .message'), /^$|no WebGL/);
        const before = await view.pixels('#model canvas');
        await view.step(10);
        assert.ok(await view.pixels('#model canvas') !== before);

        await view.click('#show-text');
        await page.click('#text .cm-content');
        await page.keyboard.press('Control+A');
        await page.keyboard.type("{model:'mannequin.glb',variables:{x:0},nodes:{a:{motion:'wave',next:'a'}}}");
        await page.waitForSelector('.sample .name:text("wave")');
        await page.waitForSelector('#warnings li'); // These come from the worker.
        assert.deepEqual(faults, []);
    } finally {
        await browser.close();
    }
});
