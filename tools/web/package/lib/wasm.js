// Starts the WebAssembly module, and gives access to its functions and its memory.
import { isBytes, toBytes } from './arguments.js';

const WASI_BAD_DESCRIPTOR = 8;
const SCRATCH_BYTES = 1024;

/**
 * The functions of include/animgraph and of tools/web/module. An id of AG_NONE is -1 here.
 * @type {Record<string, (...numbers: number[]) => number>}
 */
export let c;

/** The address of room for one struct, which any call may overwrite. */
export let scratch = 0;
/** The address of room for one count or address that a function gives beside its result. */
export let out = 0;

/**
 * What the module calls during a load, which load.js sets for that time.
 * @type {Record<string, (...numbers: number[]) => number>}
 */
export const host = {};

/** @type {WebAssembly.Memory} */
let memory;
let bytesOfMemory = new Uint8Array(0);
let viewOfMemory = new DataView(bytesOfMemory.buffer);
const encoder = new TextEncoder(), decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** @typedef {() => Promise<{ default: string }>} ImportModule */

/**
 * The package holds a module in a script, compressed, so that no bundler has to be told about it.
 * @param {ImportModule} importModule
 */
async function unpackModule(importModule) {
    const { default: base64 } = await importModule();
    const binary = atob(base64), packed = new Uint8Array(binary.length);
    for (let i = 0; i < packed.length; i++) packed[i] = binary.charCodeAt(i);
    const { DecompressionStream } = /** @type {any} */ (globalThis); // which tsc does not know yet
    return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
}

/**
 * @param {unknown} source
 * @param {ImportModule} importModule
 */
async function compile(source, importModule) {
    if (source instanceof WebAssembly.Module) return source;
    if (source === undefined) return WebAssembly.compile(await unpackModule(importModule));
    if (isBytes(source)) return WebAssembly.compile(toBytes(source));
    throw new TypeError('init() takes nothing, the bytes of animgraph.wasm, or a WebAssembly.Module');
}

export const lackingError = () =>
    new Error("animgraph/2d has no models, checks or tools; import 'animgraph' in its place throughout the program");

/** Stands for each function that the module without models lacks. A load is told, and must fail afterwards. */
function lacking() {
    if (!host.lacking) throw lackingError();
    return host.lacking();
}

/**
 * @param {string} from
 * @param {string} name
 * @returns {(...numbers: number[]) => number}
 */
function importFor(from, name) {
    if (from === 'animgraph') return (...numbers) => host[name](...numbers);
    // Every system call fails, so the C library finds no folder and no terminal.
    return from === 'env' ? lacking : () => WASI_BAD_DESCRIPTOR;
}

/**
 * @param {unknown} source
 * @param {ImportModule} importModule gives the module if `source` does not
 */
export async function startModule(source, importModule) {
    const module = await compile(source, importModule);
    /** @type {Record<string, WebAssembly.ModuleImports>} */
    const imports = { animgraph: {}, env: {}, wasi_snapshot_preview1: {} };
    for (const it of WebAssembly.Module.imports(module)) imports[it.module][it.name] = importFor(it.module, it.name);
    const { exports } = await WebAssembly.instantiate(module, imports);
    memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    c = /** @type {typeof c} */ (exports);
    c._initialize();
    scratch = allocate(SCRATCH_BYTES);
    out = allocate(8);
}

/** The module's memory. It is replaced when it grows, so never keep this across a call that may allocate. */
export function heapBytes() {
    if (bytesOfMemory.length === 0) {
        bytesOfMemory = new Uint8Array(memory.buffer);
        viewOfMemory = new DataView(memory.buffer);
    }
    return bytesOfMemory;
}

/** As heapBytes. Its numbers are little-endian. */
export function heap() {
    heapBytes();
    return viewOfMemory;
}

export const readOut = () => heap().getInt32(out, true);

/**
 * Throws unless a call that allocates has succeeded.
 * @param {number} address
 */
export function allocated(address) {
    if (!address) throw new RangeError('animgraph has run out of memory');
    return address;
}

/**
 * Returns zeroed memory, with a further byte that ends a text. Free it with c.free.
 * @param {number} size
 */
export const allocate = size => allocated(size < 2 ** 31 ? c.calloc(size + 1, 1) : 0);

/** @param {string | Uint8Array} contents */
export function copyIn(contents) {
    const bytes = typeof contents === 'string' ? encoder.encode(contents) : contents;
    const address = allocate(bytes.length);
    heapBytes().set(bytes, address);
    return address;
}

/** @param {number} address of UTF-8 that ends in a NUL */
export function readText(address) {
    const bytes = heapBytes();
    return decoder.decode(bytes.subarray(address, bytes.indexOf(0, address)));
}

/**
 * Calls a function, and then frees each address that it has passed to `keep`.
 * @template T
 * @param {(keep: (address: number) => number) => T} body
 */
export function withTemporaries(body) {
    /** @type {number[]} */
    const addresses = [];
    try {
        return body(address => {
            addresses.push(address);
            return address;
        });
    } finally {
        for (const address of addresses) c.free(address);
    }
}

/**
 * A typed array in the module's memory, which follows that memory when it grows.
 * @template {Float32Array | Int32Array | Uint8Array} T
 */
export class HeapArray {
    /**
     * @param {new (buffer: ArrayBuffer, address: number, length: number) => T} Type
     * @param {number} address
     * @param {number} length
     */
    constructor(Type, address, length) {
        this.Type = Type;
        this.address = address;
        this.length = length;
        this.array = new Type(memory.buffer, address, length);
    }

    /** Never keep this across a call that may allocate. */
    view() {
        const isDetached = this.array.length !== this.length;
        if (isDetached || this.length === 0 && this.array.buffer !== memory.buffer) {
            this.array = new this.Type(memory.buffer, this.address, this.length);
        }
        return this.array;
    }
}
