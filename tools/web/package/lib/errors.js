// Turns the library's reports and statuses into diagnostics and exceptions.
import { structs } from './structs.js';
import { c, readText } from './wasm.js';

/** @typedef {import('../index.js').Diagnostic} Diagnostic */

/** These are in the order of ag_severity. */
const SEVERITIES = /** @type {const} */ (['error', 'warning', 'note']);

/** @type {Record<number, string>} The values of ag_status that checked arguments can still give. */
const STATUS_CODES = {
    5: 'wrong-graph', 6: 'out-of-memory', 7: 'damaged-state', 8: 'newer-state', 9: 'wrong-baseline',
};

export class AnimgraphError extends Error {
    /**
     * @param {string} message
     * @param {string} code
     * @param {Diagnostic[]} diagnostics
     */
    constructor(message, code, diagnostics = []) {
        super(message);
        this.name = 'AnimgraphError';
        this.code = code;
        this.diagnostics = diagnostics;
    }
}

/** @param {number} status */
export function checkStatus(status) {
    if (status) throw new AnimgraphError(readText(c.ag_status_text(status)), STATUS_CODES[status] || 'bad-argument');
}

/**
 * @param {any} it an ag_diagnostic
 * @returns {Diagnostic}
 */
function toDiagnostic(it) {
    const related = it.related ? toDiagnostic(structs.diagnostic.read(it.related)) : null;
    return { ...it, severity: SEVERITIES[it.severity], related };
}

/**
 * Reads a report, and destroys it.
 * @param {number} address
 */
export function takeReport(address) {
    const diagnostics = structs.diagnostic.list(c.ag_report_diagnostics, address).map(toDiagnostic);
    const text = readText(c.ag_report_text(address)).trimEnd();
    c.ag_report_destroy(address);
    return { diagnostics, text };
}

/** @param {{ diagnostics: Diagnostic[], text: string }} report of a call that has failed */
export function errorOf({ diagnostics, text }) {
    const first = diagnostics.find(it => it.severity === 'error');
    return new AnimgraphError(text || 'out of memory', first ? first.code : 'out-of-memory', diagnostics);
}
