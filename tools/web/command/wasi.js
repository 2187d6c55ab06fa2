// The calls of WASI that the C library makes for arguments, the environment and open files. Each returns an errno.
import { Buffer } from 'node:buffer';
import process from 'node:process';
import { isatty } from 'node:tty';
import { ERRNO, returningErrno } from './errors.js';
import { close, read, write } from './streams.js';

/** @typedef {import('./memory.js').Memory} Memory */

const WORD = 4, FDSTAT_SIZE = 24;
const FILETYPE_UNKNOWN = 0, FILETYPE_CHARACTER_DEVICE = 2;

/** Thrown to end the program. */
export class Exit {
    /** @param {number} status */
    constructor(status) {
        this.status = status;
    }
}

/**
 * The pair of calls by which a program gets a list of strings.
 * @param {Memory} memory @param {string[]} texts
 */
function listCalls(memory, texts) {
    const strings = texts.map((text) => Buffer.from(`${text}\0`));
    return {
        /** @param {number} count @param {number} size */
        measure(count, size) {
            memory.setWord(count, strings.length);
            memory.setWord(size, Buffer.concat(strings).length);
        },
        /** @param {number} pointers @param {number} address */
        copy(pointers, address) {
            strings.forEach((string, index) => {
                memory.setWord(pointers + index * WORD, address);
                memory.bytes(address, string.length).set(string);
                address += string.length;
            });
        },
    };
}

/**
 * The non-empty parts of a list of iovecs.
 * @param {Memory} memory @param {number} list @param {number} count
 */
function partsOf(memory, list, count) {
    const vectors = Array.from({ length: count }, (_, index) => list + index * 2 * WORD);
    return vectors.map((at) => memory.bytes(memory.word(at), memory.word(at + WORD))).filter((part) => part.length);
}

/** @param {Memory} memory @param {string[]} words the command line */
export function wasiCalls(memory, words) {
    const commandLine = listCalls(memory, words);
    const environment = listCalls(memory, Object.entries(process.env).map(([name, value]) => `${name}=${value}`));
    const calls = returningErrno(1, {
        args_sizes_get: commandLine.measure,
        args_get: commandLine.copy,
        environ_sizes_get: environment.measure,
        environ_get: environment.copy,
        fd_read(descriptor, list, count, result) {
            const [first] = partsOf(memory, list, count);
            memory.setWord(result, first ? read(descriptor, first) : 0);
        },
        fd_write(descriptor, list, count, result) {
            const bytes = Buffer.concat(partsOf(memory, list, count));
            write(descriptor, bytes);
            memory.setWord(result, bytes.length);
        },
        fd_close: close,
        fd_fdstat_get(descriptor, result) {
            const status = memory.bytes(result, FDSTAT_SIZE).fill(0);
            status[0] = isatty(descriptor) ? FILETYPE_CHARACTER_DEVICE : FILETYPE_UNKNOWN;
        },
        fd_fdstat_set_flags() {}, // only ever to append, and Node has opened the file for that
        fd_seek: () => ERRNO.ESPIPE, // the command reads and writes every file from start to end
    });
    /** @param {number} status */
    const exit = (status) => {
        throw new Exit(status);
    };
    return { ...calls, proc_exit: exit };
}
