// Reads and writes the library's structs, by the layouts that module/layouts.c gives.
import { c, heap, heapBytes, out, readOut, readText, scratch } from './wasm.js';

/** The layout of layout_row. */
const ROW = { name: 0, offset: 4, type: 6, count: 7, size: 8 };

/**
 * @typedef {object} FieldType
 * @property {number} size
 * @property {(address: number) => any} read
 * @property {(address: number, value: any) => void} write
 */

/** @type {FieldType} */
const INT = { size: 4, read: at => heap().getInt32(at, true), write: (at, it) => heap().setInt32(at, it, true) };

/** @type {Record<string, FieldType>} A text is read as a string or null, but written as its address. */
const TYPES = {
    i: INT,
    t: { ...INT, read: at => INT.read(at) ? readText(INT.read(at)) : null },
    b: { size: 1, read: at => heap().getUint8(at) !== 0, write: (at, it) => heap().setUint8(at, +it) },
    h: { size: 2, read: at => heap().getUint16(at, true), write: (at, it) => heap().setUint16(at, it, true) },
    f: { size: 4, read: at => heap().getFloat32(at, true), write: (at, it) => heap().setFloat32(at, it, true) },
    d: { size: 8, read: at => heap().getFloat64(at, true), write: (at, it) => heap().setFloat64(at, it, true) },
};

/** Its methods make garbage. What runs in every frame uses only the offsets in `at`. */
class Struct {
    /** @param {number} size */
    constructor(size) {
        this.size = size;
        /** @type {Record<string, number>} */
        this.at = {};
        /** @type {Map<string, { type: FieldType, count: number }>} */
        this.fields = new Map();
    }

    /**
     * @param {number} address
     * @returns {any}
     */
    read(address) {
        return Object.fromEntries(Array.from(this.fields, ([key, { type, count }]) => {
            const first = address + this.at[key];
            return [key, count ? times(count, i => type.read(first + i * type.size)) : type.read(first)];
        }));
    }

    /**
     * Zeroes the struct, and then writes the values that are not undefined.
     * @param {number} address
     * @param {Record<string, number | boolean | undefined>} values
     */
    write(address, values) {
        heapBytes().fill(0, address, address + this.size);
        for (const [key, { type }] of this.fields) type.write(address + this.at[key], values[key] || 0);
        return address;
    }

    /**
     * @param {number} address
     * @param {number} count
     */
    readArray(address, count) {
        return times(count, i => this.read(address + i * this.size));
    }

    /**
     * Reads the array of a function such as ag_trace, whose last argument receives the count.
     * @param {(...numbers: number[]) => number} call
     * @param {number[]} numbers its other arguments
     */
    list(call, ...numbers) {
        return this.readArray(call(...numbers, out), readOut());
    }

    /**
     * Reads what a function such as ag_describe_graph writes to its last argument. Returns null if it fails.
     * @param {(...numbers: number[]) => number} call
     * @param {number[]} numbers its other arguments
     */
    describe(call, ...numbers) {
        return call(...numbers, scratch) === 0 ? this.read(scratch) : null;
    }

    /**
     * As describe, with a further argument that counts from 0 until the function fails.
     * @param {(...numbers: number[]) => number} call
     * @param {number[]} numbers
     */
    describeAll(call, ...numbers) {
        const items = [];
        while (call(...numbers, items.length, scratch) === 0) items.push(this.read(scratch));
        return items;
    }
}

/** @type {Record<string, Struct>} By their names in camel case: ag_play_options is `playOptions`. */
export const structs = {};

/**
 * @template T
 * @param {number} count
 * @param {(index: number) => T} make
 */
export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/**
 * @param {number} address
 * @param {number} count
 * @returns {number[]}
 */
export const readInts = (address, count) => times(count, i => INT.read(address + i * INT.size));

/** @param {string} name such as `graph.file_name`, which becomes `graphFileName` */
const camelCase = name => name.replace(/^ag_/, '').replace(/[_.](.)/g, (_, letter) => letter.toUpperCase());

export function readLayouts() {
    let struct = new Struct(0);
    for (let row = c.js_layouts(); INT.read(row + ROW.name); row += ROW.size) {
        const name = camelCase(TYPES.t.read(row + ROW.name)), offset = TYPES.h.read(row + ROW.offset);
        const letter = String.fromCharCode(heapBytes()[row + ROW.type]);
        if (letter === 's') {
            struct = structs[name] = new Struct(offset);
        } else {
            struct.at[name] = offset;
            struct.fields.set(name, { type: TYPES[letter], count: heapBytes()[row + ROW.count] });
        }
    }
}
