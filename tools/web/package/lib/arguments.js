// Checks what a caller has passed, since WebAssembly would turn anything into a number. A check that passes makes no
// garbage.

/** The options of a call that is given none. */
export const NO_OPTIONS = Object.freeze({});

/**
 * Shows a value in a message.
 * @param {unknown} value
 */
export function shown(value) {
    if (typeof value === 'string') return `the string '${value}'`;
    if (typeof value === 'function') return 'a function';
    if (value instanceof Promise) return 'a promise, which needs an await';
    if (Array.isArray(value)) return 'an array';
    return value && typeof value === 'object' ? 'an object' : String(value);
}

/**
 * @param {string} what
 * @param {string} wanted
 * @param {unknown} value
 */
export function wrongType(what, wanted, value) {
    return new TypeError(`${what} must be ${wanted}, but is ${shown(value)}`);
}

/**
 * @param {string} what
 * @param {string} wanted
 * @param {unknown} value
 */
export function wrongNumber(what, wanted, value) {
    if (typeof value !== 'number') return wrongType(what, wanted, value);
    return new RangeError(`${what} must be ${wanted}, but is ${value}`);
}

/** @param {unknown} value */
export const isFloat = value => typeof value === 'number' && Number.isFinite(Math.fround(value));

/**
 * @param {string} what
 * @param {number} value
 */
export function checkSeconds(what, value) {
    if (!isFloat(value) || value < 0) throw wrongNumber(what, 'a number of seconds, 0 or more', value);
}

/**
 * @param {string} what
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function checkInteger(what, value, least, most) {
    if (Number.isInteger(value) && value >= least && value <= most) return;
    throw wrongNumber(what, `a whole number from ${least} to ${most}`, value);
}

/**
 * Checks the keys of an object of options, and the type of each that is not undefined.
 * @param {any} options
 * @param {Record<string, string>} types what `typeof` must give for each key, or 'any'
 */
export function checkOptions(options, types) {
    if (!options || typeof options !== 'object') throw wrongType('the options', 'an object', options);
    for (const key in options) {
        const type = types[key];
        if (typeof type !== 'string') {
            throw new TypeError(`there is no option '${key}'; the options are ${Object.keys(types).join(', ')}`);
        }
        if (type !== 'any' && options[key] !== undefined && typeof options[key] !== type) {
            throw wrongType(`the option '${key}'`, type === 'object' ? 'an object' : `a ${type}`, options[key]);
        }
    }
}

/**
 * This also knows a buffer from another frame or context, which `instanceof` does not.
 * @param {unknown} value
 * @returns {value is ArrayBuffer | ArrayBufferView}
 */
export function isBytes(value) {
    return ArrayBuffer.isView(value) || Object.prototype.toString.call(value) === '[object ArrayBuffer]';
}

/** @param {ArrayBuffer | ArrayBufferView} bytes */
export function toBytes(bytes) {
    if (ArrayBuffer.isView(bytes)) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    return new Uint8Array(bytes);
}
