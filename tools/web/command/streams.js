// Reads and writes descriptors as a C program expects: a call waits until it is done, whatever is behind them.
import { Buffer } from 'node:buffer';
import * as fs from 'node:fs';
import process from 'node:process';
import { isatty } from 'node:tty';
import { codeOf, isWindows } from './errors.js';

export const STANDARD_INPUT = 0, STANDARD_OUTPUT = 1, STANDARD_ERROR = 2;
const PAUSE_MILLISECONDS = 2;

let isPipeClosed = false;
export const hasMetClosedPipe = () => isPipeClosed;

/**
 * Another process may have made a shared pipe non-blocking.
 * @param {() => number} transfer
 */
function whenReady(transfer) {
    for (;;) {
        try {
            return transfer();
        } catch (error) {
            if (codeOf(error) !== 'EAGAIN') throw error;
            Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MILLISECONDS);
        }
    }
}

/**
 * Returns how many bytes it read, which is 0 at the end.
 * @param {number} descriptor @param {Buffer} bytes
 */
export function read(descriptor, bytes) {
    try {
        return whenReady(() => fs.readSync(descriptor, bytes, 0, bytes.length, null));
    } catch (error) {
        if (codeOf(error) === 'EOF') return 0; // the end of a pipe on Windows
        throw error;
    }
}

/** @param {number} descriptor @param {Buffer} bytes */
export function write(descriptor, bytes) {
    // A console of Windows shows UTF-8 and colours only through Node's stream.
    if (isWindows && descriptor <= STANDARD_ERROR && isatty(descriptor)) {
        (descriptor === STANDARD_OUTPUT ? process.stdout : process.stderr).write(Buffer.from(bytes));
        return;
    }
    try {
        for (let done = 0; done < bytes.length;) done += whenReady(() => fs.writeSync(descriptor, bytes, done));
    } catch (error) {
        if (['EPIPE', 'EOF', 'ECONNRESET'].includes(codeOf(error))) isPipeClosed = true;
        throw error;
    }
}

/**
 * The standard streams stay open, since the command may open them again by their paths.
 * @param {number} descriptor
 */
export function close(descriptor) {
    if (descriptor > STANDARD_ERROR) fs.closeSync(descriptor);
}
