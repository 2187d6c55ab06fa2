// The libraries from npm. Each is a script of its own in the page, which a build may lack: see tools/web/libraries.

const TITLES = { codemirror: 'CodeMirror', three: 'three.js' };

/**
 * Returns what tools/web/libraries exports of a library, or null if the page lacks it.
 * @param {keyof TITLES} name
 * @returns {any}
 */
export function library(name) {
    return /** @type {any} */ (globalThis)[`animgraph_${name}`] || null;
}

/** @param {keyof TITLES} name */
export function missingLibrary(name) {
    return `animgraph was built without ${TITLES[name]}. Run tools/scripts/install_libraries, and then CMake again.`;
}
