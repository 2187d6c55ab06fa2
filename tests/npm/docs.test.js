// Runs each ```js block of the docs. If a ```text block follows at once, that is what it must print.
const assert = require('node:assert/strict');
const { readFileSync } = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { root, run, withPage, write } = require('./harness.js');

function runInNode(file) {
    return run(process.execPath, file);
}

function runInChromium(file) {
    return withPage('empty.html', async page => {
        let printed = '';
        page.on('console', it => printed += `${it.text()}\n`);
        await page.evaluate(name => import(`/${name}`).then(() => {}), file);
        return printed;
    });
}

const PAGES = {
    'docs/javascript.md': runInNode,
    'docs/three.md': runInChromium,
    'tools/web/package/README.md': runInNode,
};

for (const [page, runExample] of Object.entries(PAGES)) {
    const text = readFileSync(path.join(root, page), 'utf8');
    const blocks = [...text.matchAll(/^```js\n([^]*?)^```\n(?:\n```text\n([^]*?)^```$)?/gm)];
    assert.ok(blocks.length, `${page} has no examples`);
    for (const { 1: code, 2: expected, index } of blocks) {
        test(`${page}:${text.slice(0, index).split('\n').length}`, async () => {
            write('example.js', code);
            const printed = await runExample('example.js');
            if (expected !== undefined) assert.equal(printed, expected);
        });
    }
}
