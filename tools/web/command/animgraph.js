#!/usr/bin/env node
// The animgraph command, compiled to WebAssembly. It does not use node:wasi, which is experimental, prints a warning,
// and reaches only the folders that are opened for it beforehand.
import * as fs from 'node:fs';
import process from 'node:process';
import { hostCalls } from './host.js';
import { Memory } from './memory.js';
import { Exit, wasiCalls } from './wasi.js';

const STATUS_TROUBLE = 2;

function run() {
    const program = new WebAssembly.Module(fs.readFileSync(new URL('animgraph.wasm', import.meta.url)));
    const memory = new Memory();
    const { exports } = new WebAssembly.Instance(program, {
        host: hostCalls(memory),
        wasi_snapshot_preview1: wasiCalls(memory, ['animgraph', ...process.argv.slice(2)]),
    });
    memory.exports = /** @type {import('./memory.js').Exports} */ (exports);
    memory.exports._start();
}

try {
    run();
} catch (error) {
    // Node's own status for an uncaught error is 1, which would say that a file has errors.
    if (!(error instanceof Exit)) console.error('animgraph: the command has failed:', error);
    process.exitCode = error instanceof Exit ? error.status : STATUS_TROUBLE;
}
