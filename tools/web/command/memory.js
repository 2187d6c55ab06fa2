// Reads and writes the memory of the command's module.
import { Buffer } from 'node:buffer';

/**
 * @typedef {{
 *     memory: WebAssembly.Memory,
 *     _start: () => void,
 *     allocate: (size: number) => number,
 *     run_work: (route: number) => void,
 * }} Exports
 */

// WebAssembly passes an address above 2 GiB as a negative number, which `>>> 0` undoes. No view of the memory is kept,
// since growing the memory ends them all.
export class Memory {
    constructor() {
        /** Set once the module is instantiated. */
        this.exports = /** @type {Exports} */ ({});
    }

    /** @param {number} address @param {number} [size] up to the memory's end by default */
    bytes(address, size) {
        return Buffer.from(this.exports.memory.buffer, address >>> 0, size);
    }

    /**
     * A copy of a C string. It stays bytes, because a file's name need not be UTF-8.
     * @param {number} address
     */
    string(address) {
        const bytes = this.bytes(address);
        return Buffer.from(bytes.subarray(0, bytes.indexOf(0)));
    }

    /** @param {number} address */
    word(address) {
        return this.bytes(address, 4).readUInt32LE(0);
    }

    /** @param {number} address @param {number} value */
    setWord(address, value) {
        this.bytes(address, 4).writeUInt32LE(value >>> 0, 0);
    }

    /**
     * Copies strings into one block from malloc, each with its NUL, and writes the block's address to `pointer`.
     * @param {number} pointer @param {Buffer[]} strings
     */
    giveStrings(pointer, strings) {
        const block = Buffer.concat(strings.flatMap((string) => [string, Buffer.alloc(1)]));
        const address = this.exports.allocate(block.length);
        if (!address) throw Object.assign(new Error('out of memory'), { code: 'ENOMEM' });
        this.bytes(address, block.length).set(block);
        this.setWord(pointer, address);
    }
}
