// The package gives the same bits as the native library.
const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { build, callInBrowser, root, run, write } = require('./harness.js');

const [, hash] = fs.readFileSync(path.join(root, 'tests/plain/golden.c'), 'utf8').match(/GOLDEN UINT64_C\((\w+)\)/);
const expected = { status: 0, printed: `simd128: ${hash}, golden\n` };
write('golden.wasm', fs.readFileSync(path.join(build, 'tools/web/golden.wasm')));

test('the golden hash, in Node', () => {
    write('golden-in-node.js', `import { readFileSync } from 'node:fs';
        import { runGolden } from './golden.mjs';
        console.log(JSON.stringify(await runGolden(readFileSync('golden.wasm'))));`);
    assert.deepEqual(JSON.parse(run(process.execPath, 'golden-in-node.js')), expected);
});

test('the golden hash, in Chromium', async () => {
    assert.deepEqual(await callInBrowser('golden.mjs', 'fetchAndRunGolden'), expected);
});
