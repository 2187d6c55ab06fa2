// Opens pages in Chromium. ANIMGRAPH and ANIMGRAPH_CHROMIUM are the paths of the two programs.
const assert = require('node:assert/strict');
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const { tmpdir } = require('node:os');
const path = require('node:path');
const { after, test } = require('node:test');
const { pathToFileURL } = require('node:url');
const { chromium } = require('playwright-core');

const root = path.join(__dirname, '../..');
const work = fs.mkdtempSync(path.join(tmpdir(), 'animgraph-'));
fs.cpSync(path.join(root, 'graphs'), work, { recursive: true });
const pageUrl = pathToFileURL(path.join(work, 'page.html')).href;
const browser = chromium.launch({ executablePath: process.env.ANIMGRAPH_CHROMIUM });

after(async () => {
    fs.rmSync(work, { recursive: true });
    await (await browser).close();
});

/** Runs the command in the folder of the files, and returns what it prints. */
function animgraph(...words) {
    const result = spawnSync(process.env.ANIMGRAPH, words, { cwd: work, encoding: 'utf8', maxBuffer: 1 << 28 });
    assert.equal(result.status, 0, `animgraph ${words.join(' ')}:\n${result.stdout}${result.stderr}`);
    return result.stdout;
}

function write(name, content) {
    const isRaw = typeof content === 'string' || Buffer.isBuffer(content);
    fs.writeFileSync(path.join(work, name), isRaw ? content : JSON.stringify(content));
    return name;
}

/** Returns every update of a scenario, as the native library plays it. */
function nativeUpdates(scenario) {
    return animgraph('run', '--json', scenario).trim().split('\n').map(line => JSON.parse(line));
}

class View {
    constructor(page) {
        this.page = page;
    }

    /** Opens the page of a file, paused at its start. */
    async open(file) {
        animgraph('view', file, '-o', 'page.html');
        await this.page.goto(pageUrl);
        await this.page.waitForSelector('body[data-ready]:not(:has(#model[aria-busy=true]))');
        await this.page.evaluate(() => ['back', 'restart'].forEach(id => document.getElementById(id).click()));
        await this.settle();
    }

    /** Waits for the next animation frame, in which the page draws what has changed. */
    settle() {
        return this.page.evaluate(() => new Promise(requestAnimationFrame));
    }

    async click(selector) {
        await this.page.click(selector);
        await this.settle();
    }

    async fill(selector, value) {
        await this.page.fill(selector, `${value}`);
        await this.settle();
    }

    async press(key) {
        await this.page.keyboard.press(key);
        await this.settle();
    }

    /** Drags between two points of an element, which are given as shares of its size. */
    async drag(selector, from, to) {
        const { x, y, width, height } = await this.page.locator(selector).boundingBox();
        await this.page.mouse.move(x + from[0] * width, y + from[1] * height);
        await this.page.mouse.down();
        await this.page.mouse.move(x + to[0] * width, y + to[1] * height, { steps: 4 });
        await this.page.mouse.up();
        await this.settle();
    }

    async step(count) {
        await this.page.$eval('#step', (button, length) => Array.from({ length }, () => button.click()), count);
        await this.settle();
    }

    async choose(menu, label) {
        await this.page.selectOption(menu, { label });
        await this.settle();
    }

    /** Requires all of an element to be visible: within the window, and within each panel around it. */
    async assertIsOnScreen(selector) {
        const share = await this.page.$eval(selector, element => new Promise(resolve =>
            new IntersectionObserver(([it]) => resolve(it.intersectionRatio)).observe(element)));
        assert.ok(share > 0.99, `only ${share} of ${selector} is on the screen`);
    }

    texts(selector) {
        return this.page.locator(selector).allTextContents();
    }

    async text(selector) {
        return (await this.texts(selector)).join('\n');
    }

    /** The titles of the boxes that match. */
    boxes(selector = '') {
        return this.texts(`#diagram .node${selector} text.title`);
    }

    pixels(selector) {
        return this.page.$eval(selector, canvas => canvas.toDataURL());
    }

    /** Each sample's clip and weight. */
    weights() {
        return this.page.$$eval('.sample:not(.heading)', rows =>
            rows.map(row => [row.querySelector('.name').textContent, Math.fround(row.dataset.weight)]));
    }

    /** The weights must equal those of the native update to the bit. */
    async assertWeightsEqual(update) {
        const native = update.layers.flatMap(it => it.samples).map(it => [it.clip, Math.fround(it.weight)]);
        assert.deepEqual(await this.weights(), native);
    }

    /** Saves what was played, which must then pass, and end with the weights that the page shows. */
    async saveAndTest() {
        const [download] = await Promise.all([this.page.waitForEvent('download'), this.click('#save')]);
        const name = download.suggestedFilename();
        await download.saveAs(path.join(work, name));
        assert.match(animgraph('test', name), /^pass /);
        const updates = nativeUpdates(name);
        await this.assertWeightsEqual(updates[updates.length - 1]);
        return { name, updates, text: fs.readFileSync(path.join(work, name), 'utf8') };
    }
}

/** Runs in the page, which then finds no WebGL. */
function hideWebGl() {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...others) {
        return kind.startsWith('webgl') ? null : getContext.call(this, kind, ...others);
    };
}

/**
 * A test on the page of a file, which is paused at its start. It also fails if the page asks for anything, opens a
 * dialog, or logs an error. WebGL is slow without a GPU, so the page has it only with the option `webGl`.
 */
function viewTest(name, file, body, options = {}) {
    test(name, { skip: options.skip }, async () => {
        const viewport = { width: options.width || 1366, height: 720 };
        const page = await (await browser).newPage({ viewport, offline: true });
        const faults = [];
        page.setDefaultTimeout(20000);
        page.on('request', it => it.url() === pageUrl || /^(data|blob):/.test(it.url()) || faults.push(it.url()));
        page.on('console', it => it.type() === 'error' && faults.push(it.text()));
        page.on('pageerror', it => faults.push(it.message));
        page.on('dialog', it => faults.push(it.message()) && it.dismiss());
        try {
            if (!options.webGl) await page.addInitScript(hideWebGl);
            if (options.before) await options.before(page);
            const view = new View(page);
            await view.open(typeof file === 'function' ? file() : file);
            await body(view, page);
        } finally {
            await page.close();
            assert.deepEqual(faults, []);
        }
    });
}

/** Requires a scenario to fail after each edit that changes what it plays. There must be `least` such edits. */
function assertNoticesEdits(graph, scenario, least) {
    const words = [path.join(root, 'tests/cli/edits.py'), process.env.ANIMGRAPH, graph, scenario, `${least}`];
    const result = spawnSync('python3', words, { cwd: work, encoding: 'utf8' });
    assert.equal(result.status, 0, result.stdout + result.stderr);
}

const range = length => [...Array(length).keys()];
const nodesNamed = names => Object.fromEntries(names.map(name => [name, { motion: name }]));

module.exports = { View, animgraph, assertNoticesEdits, nativeUpdates, nodesNamed, range, root, viewTest, work, write };
