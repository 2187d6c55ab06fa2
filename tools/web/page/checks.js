// What is wrong with the text: its errors at once, and its warnings and broken rules as the worker finds them.
import { find } from './dom.js';
import { IMAGE_WARNINGS } from './loader.js';

/** @typedef {import('./document/version.js').Version} Version */

/** The worker gets a text once there has been no edit for this long, so that it leaves the processor to a drag. */
const QUIET_MILLISECONDS = 150;

/**
 * @param {string} text
 * @param {{line: number, column: number}} place both count from 1, and a column is a whole character
 */
function offsetOfLine(text, { line, column }) {
    const lineEnds = /\r\n?|\n/g;
    let start = 0;
    for (let left = line - 1; left > 0 && lineEnds.test(text); left--) start = lineEnds.lastIndex;
    return start + [...text.slice(start, start + 2 * column)].slice(0, Math.max(column - 1, 0)).join('').length;
}

/**
 * Gives a finding the place of the word or the text in quotes that starts at an offset.
 * @param {Version} version
 * @param {number} from
 * @param {{severity: string, code: string, message: string, line: number, node: number, transition: number}} found
 * @returns {Diagnostic}
 */
function placed(version, from, { severity, code, message, line, node, transition }) {
    const word = /^(?:"[^"\r\n]*"|'[^'\r\n]*'|[\w.+-]+|[^\r\n])?/u.exec(version.text.slice(from))?.[0] || '';
    const path = version.pathAt(from);
    return { severity, code, message, line, node, transition, version, path, from, to: from + word.length };
}

/**
 * @param {Version} version
 * @param {import('../package/index.js').Diagnostic[]} diagnostics
 */
const allPlaced = (version, diagnostics) => diagnostics.map(it => placed(version, offsetOfLine(version.text, it), it));

export class Checks {
    /**
     * @param {PageData} data
     * @param {Version} version of the file, which the command has searched for warnings
     * @param {() => void} onChange
     */
    constructor(data, version, onChange) {
        this.data = data;
        this.onChange = onChange;
        this.originalText = version.text;
        this.originalWarnings = data.warnings.map(it => {
            const found = placed(version, version.offsetOfByte(Math.max(it.place, 0)), { ...it, severity: 'warning' });
            return it.place < 0 ? { ...found, version: null, path: null } : found;
        });
        /** The last text that loaded. */
        this.version = version;
        /** @type {Diagnostic[]} */
        this.errors = [];
        /** @type {Diagnostic[]} They may be those of an earlier text, until the worker has those of this one. */
        this.warnings = [];
        /** @type {Array<?RuleResult>} A rule has null until it is checked. */
        this.rules = [];
        /** Why the worker could not check the text, or nothing. */
        this.failure = '';
        /** @type {Diagnostic[]} A new list after each change. */
        this.diagnostics = [];
        /** @type {?Worker} It is started for the first job. */
        this.worker = null;
        this.job = 0;
        this.timer = 0;
    }

    /**
     * @param {Version} version that does not load
     * @param {import('../package/index.js').Diagnostic[]} diagnostics
     */
    refuse(version, diagnostics) {
        this.errors = allPlaced(version, diagnostics.filter(it => it.severity === 'error'));
        this.publish();
    }

    /** @param {Version} version that has loaded */
    start(version) {
        const wantsWarnings = version.text !== this.originalText, ruleCount = version.value.rules?.length || 0;
        Object.assign(this, { version, errors: [], failure: '', rules: Array(ruleCount).fill(null) });
        if (!wantsWarnings) this.warnings = this.originalWarnings;
        const job = { id: ++this.job, text: version.text, wantsWarnings };
        clearTimeout(this.timer);
        if (wantsWarnings || ruleCount) this.timer = window.setTimeout(() => this.send(job), QUIET_MILLISECONDS);
        this.publish();
    }

    /** @param {CheckJob} job */
    send(job) {
        if (!this.worker) {
            // A compressed model needs the decoder that comes with three.js.
            const three = document.querySelector('#three')?.textContent || '';
            const script = new Blob([three, find('#worker', HTMLScriptElement).text], { type: 'text/javascript' });
            this.worker = new Worker(URL.createObjectURL(script));
            this.worker.addEventListener('message', ({ data }) => data.id === this.job && this.receive(data));
            this.worker.addEventListener('error', () => this.receive({ failure: 'the browser runs no worker here' }));
            const { files, module } = this.data;
            this.worker.postMessage({ files, module });
        }
        this.worker.postMessage(job);
    }

    /** @param {CheckReply} reply */
    receive({ warnings, rule = 0, result, failure = '' }) {
        const ofImages = this.originalWarnings.filter(it => IMAGE_WARNINGS.includes(it.code));
        if (warnings) this.warnings = [...allPlaced(this.version, warnings), ...ofImages];
        if (result) this.rules = this.rules.map((it, index) => index === rule ? result : it);
        this.failure = failure;
        this.publish();
    }

    /** @param {RuleResult} result */
    diagnoseRule({ verdict, message, place, isAllowed }) {
        if (verdict === 'proved' || (isAllowed && verdict !== 'broken')) return [];
        const code = verdict === 'broken' ? 'broken-rule' : verdict === 'never-applies' ? 'never-true' : 'not-checked';
        const severity = verdict === 'broken' ? 'error' : 'warning', from = this.version.offsetOfByte(place);
        return [placed(this.version, from, { severity, code, message, line: 0, node: -1, transition: -1 })];
    }

    publish() {
        const ofRules = this.rules.flatMap(it => it ? this.diagnoseRule(it) : []);
        this.diagnostics = this.errors.length ? this.errors : [...this.warnings, ...ofRules];
        this.onChange();
    }
}
