// The tree of a text, in which each value knows its place. It comes from the library's own parser.
import { c, copyIn, host, readText, withTemporaries } from '../../package/lib/wasm.js';

/** These are the values of cJSON's `type`. */
const [FALSE, TRUE, NULL, NUMBER, STRING, LIST] = [1, 2, 4, 8, 16, 32];

/**
 * Returns, for each byte of a text as UTF-8 and for its end, the offset of its character.
 * @param {string} text
 */
export function offsetsOfBytes(text) {
    const offsets = new Uint32Array(3 * text.length + 1);
    let byte = 0;
    for (let at = 0; at < text.length; at++) {
        const code = text.codePointAt(at) || 0;
        const end = byte + (code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4);
        while (byte < end) offsets[byte++] = at;
        if (code >= 0x10000) at++;
    }
    offsets[byte] = text.length;
    return offsets.subarray(0, byte + 1);
}

/**
 * An object has no prototype, so that any name may be its key.
 * @param {number} type
 * @param {number} text its address
 * @param {number} number
 */
function newValue(type, text, number) {
    if (type === FALSE || type === TRUE) return type === TRUE;
    if (type === NULL) return null;
    if (type === NUMBER) return number;
    if (type === STRING) return readText(text);
    return type === LIST ? [] : Object.create(null);
}

/**
 * Returns the root, or null if the text has a syntax error.
 * @param {string} text
 * @returns {?Item}
 */
export function parseTree(text) {
    const offsets = offsetsOfBytes(text);
    /** @type {Item[]} The last item at each depth. */
    const last = [];
    host.visitValue = (depth, type, name, string, number, start, from, to) => {
        const parent = last[depth - 1] || null, value = newValue(type, string, number);
        const key = name ? readText(name) : parent ? parent.children.length : 0;
        last[depth] = { parent, key, value, children: [], start: offsets[start], from: offsets[from], to: offsets[to] };
        if (parent) {
            parent.children.push(last[depth]);
            parent.value[key] = value;
        }
        return 0;
    };
    withTemporaries(keep => c.js_visit_json(keep(copyIn(text)), offsets.length - 1));
    delete host.visitValue;
    return last[0] || null;
}

/** @param {any} value */
export const isContainer = value => typeof value === 'object' && value !== null;
/** @param {any} value */
export const isObject = value => isContainer(value) && !Array.isArray(value);

/**
 * @param {?Item} root
 * @param {Path} path
 */
export function itemAt(root, path) {
    let item = root;
    for (const step of path) item = item && item.children.find(it => it.key === step) || null;
    return item;
}

/**
 * Returns the path of the innermost item whose key or value holds an offset.
 * @param {?Item} root
 * @param {number} offset
 */
export function pathAt(root, offset) {
    /** @type {Path} */
    const path = [];
    const holds = (/** @type {Item} */ it) => it.start <= offset && offset <= it.to;
    for (let item = root?.children.find(holds); item; item = item.children.find(holds)) path.push(item.key);
    return path;
}

/**
 * @param {Path} path
 * @param {Path} start
 */
export const startsWith = (path, start) => start.every((step, index) => path[index] === step);
