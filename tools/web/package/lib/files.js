// Reads a graph's file and those that it names: from the disk in Node, and with fetch elsewhere.
import { isBytes, toBytes, wrongType } from './arguments.js';

/** In a variable, so that bundlers leave the import alone. */
const NODE_FILES = 'node:fs/promises';

const environment = /** @type {any} */ (globalThis);

/** Where relative URLs start from, as for fetch. Node has none. */
function baseUrl() {
    if (environment.document) return environment.document.baseURI;
    return environment.location ? environment.location.href : undefined;
}

/** @param {string} text */
function decoded(text) {
    try {
        return decodeURIComponent(text);
    } catch (failure) {
        return text; // a lone % stands for itself
    }
}

/**
 * A string is a URL, except in Node, where one without a scheme is a path.
 * @param {string | URL} source
 */
export function locate(source) {
    const isPath = typeof source === 'string' && !baseUrl() && !/^(https?|file|data|blob):/i.test(source);
    return isPath ? source : new URL(source, baseUrl());
}

/**
 * What messages call the file. The library joins the paths in a graph to the folder of this.
 * @param {string | URL} place
 */
export function nameOf(place) {
    if (typeof place === 'string') {
        return environment.process && environment.process.platform === 'win32' ? place.replace(/\\/g, '/') : place;
    }
    return place.pathname.startsWith('/') ? `${place.protocol}//${place.host}${decoded(place.pathname)}` : '<memory>';
}

/**
 * @param {string | URL} graph where the graph is
 * @param {string} path as the graph gives it
 */
export function locateBeside(graph, path) {
    if (typeof graph === 'string') return /^(\/|[a-z]:[\\/])/i.test(path) ? path : folderOf(nameOf(graph)) + path;
    // Every other character is escaped, so a graph cannot name another site.
    const escaped = path.split(/[\\/]+/).map(encodeURIComponent).join('/');
    return new URL(escaped, graph.pathname.startsWith('/') ? graph : baseUrl());
}

/** @param {string} name */
export const folderOf = name => name.slice(0, name.lastIndexOf('/') + 1);

/** @param {string | URL} place */
async function readFromDisk(place) {
    const files = await import(/* webpackIgnore: true */ /* @vite-ignore */ NODE_FILES);
    // Reading a named pipe would wait for a writer.
    if (!(await files.stat(place)).isFile()) throw new Error('it is not a regular file');
    return toBytes(await files.readFile(place));
}

/** @param {string | URL} place */
export async function readFile(place) {
    if (typeof place === 'string' || place.protocol === 'file:' && !baseUrl()) return readFromDisk(place);
    const response = await fetch(place.href);
    if (!response.ok) throw new Error(`the server answers ${response.status} ${response.statusText}`.trim());
    return new Uint8Array(await response.arrayBuffer());
}

/**
 * @param {string} what
 * @param {unknown} contents text, bytes, or what JSON.parse gives
 */
export function bytesOf(what, contents) {
    if (isBytes(contents)) return toBytes(contents);
    if (typeof contents === 'string') return new TextEncoder().encode(contents);
    const isPlain = Object.prototype.toString.call(contents) === '[object Object]';
    if (!isPlain) throw wrongType(what, 'text, bytes or a plain object', contents);
    return new TextEncoder().encode(JSON.stringify(contents, null, 2));
}
