// Completes keys and words from the schema, and the graph's own names. Those come from the last text that loaded.
import { Style, quoted } from '../document/style.js';
import { itemAt } from '../document/tree.js';
import { spelled } from '../editing/conditions.js';
import { kindAt } from '../editing/references.js';
import { formsOf, partAt } from '../inspector/forms.js';
import { namesFor } from '../inspector/names.js';
import { documentOffset } from './offsets.js';
import { cursorAt } from './syntax.js';

/** @typedef {NonNullable<ReturnType<typeof cursorAt>>} Cursor */
/** @typedef {{label: string, apply?: string, info?: string}} Option */

const CONDITION_WORDS = ['abs', 'length', 'window', 'in', 'tagged', 'true', 'false'];

/**
 * Returns the forms that the value at a path may have, and the help text of its key.
 * @param {any} schema
 * @param {Path} path
 */
function lookUp(schema, path) {
    let [forms, help] = [formsOf(schema, schema), ''];
    for (const step of path) {
        const parts = forms.filter(it => it.type === (typeof step === 'number' ? 'array' : 'object'))
            .map(form => partAt(form, step));
        forms = [...new Set(parts)].flatMap(part => formsOf(schema, part));
        help = parts.find(it => it?.description)?.description ?? help;
    }
    return { forms, help };
}

/**
 * @param {Session} session
 * @param {Path} path
 * @param {string} kind
 */
function namesOf({ paths, graph, modelAnimations, loader, schema }, path, kind) {
    const session = { document: paths.version, graph, modelAnimations, loader };
    return namesFor(/** @type {any} */ ({ session, path, help: lookUp(schema, path).help }), kind);
}

/**
 * @param {Session} session
 * @param {Cursor} cursor
 * @returns {Option[]}
 */
function keysAt(session, { path, keys }) {
    const all = lookUp(session.schema, path).forms.filter(it => it.properties);
    const fitting = all.filter(form => keys.every(key => partAt(form, key)));
    const listed = (fitting.length ? fitting : all).flatMap(form => Object.entries(form.properties));
    const namesClips = path.length === (path[0] === 'clips' ? 1 : path[0] === 'variants' ? 2 : NaN);
    const options = namesClips ? namesOf(session, path, 'clip').map(label => ({ label }))
        : [...new Map(listed)].map(([label, part]) => ({ label, info: part.description }));
    return options.filter(it => !keys.includes(it.label));
}

/**
 * @param {Session} session
 * @param {string} typed the condition up to the cursor
 */
function namesInCondition({ graph }, typed) {
    const [, call, comma] = /(\w+)\s*\([^(),]*(,[^(),]*)?$/.exec(typed) || [];
    if (call === 'window') return graph.windows.map(id => spelled(graph.events[id]));
    if (call !== 'in' && call !== 'tagged') return [...graph.variables.map(it => spelled(it.name)), ...CONDITION_WORDS];
    if (!comma) return graph.layers.map(it => spelled(it));
    return call === 'in' ? graph.nodes.map(it => spelled(it.path, true)) : graph.tags.map(it => spelled(it));
}

/**
 * @param {Session} session
 * @param {Cursor} cursor
 * @param {Style} style
 * @returns {{options: Option[], typed: string}} `typed` is what an option replaces
 */
function optionsAt(session, cursor, style) {
    const { path, quote, typed } = cursor;
    const inQuotes = (/** @type {string} */ name) =>
        quote ? quoted(name, quote).slice(1, -1) : quoted(name, style.quote);
    const textOptions = (/** @type {string[]} */ names) =>
        [...new Set(names)].map(label => ({ label, apply: inQuotes(label) }));
    if (cursor.isKey) {
        const colon = cursor.hasColon ? '' : style.colon;
        const written = (/** @type {string} */ name) => quote ? inQuotes(name) : style.key(name) + colon;
        return { options: keysAt(session, cursor).map(it => ({ ...it, apply: written(it.label) })), typed };
    }
    const { forms, help } = lookUp(session.schema, path);
    const kind = forms.some(it => it.type === 'string' && !it.enum) ? kindAt(path, help) : '';
    if (kind === 'condition' && quote) {
        const isInBackticks = typed.split('`').length % 2 === 0;
        const last = isInBackticks ? /`[^`]*$/ : /[\w\u0080-\uffff/]*$/;
        return { options: textOptions(namesInCondition(session, typed)), typed: last.exec(typed)?.[0] || '' };
    }
    const texts = [...forms.flatMap(it => it.enum || []), ...namesOf(session, path, kind)];
    const bools = !quote && forms.some(it => it.type === 'boolean') ? [{ label: 'true' }, { label: 'false' }] : [];
    return { options: [...textOptions(texts), ...bools], typed };
}

/**
 * A completion source for CodeMirror.
 * @param {Session} session
 * @param {{pos: number, explicit: boolean}} context
 */
export function complete(session, { pos, explicit }) {
    const [{ text }, { version }] = [session.document, session.paths];
    const cursor = cursorAt(text, documentOffset(text, pos));
    if (!cursor || !version.root) return null;
    const style = new Style(version.text, itemAt(version.root, cursor.path) || version.root);
    const { options, typed } = optionsAt(session, cursor, style);
    const hasBegun = typed || (cursor.quote && !cursor.typed);
    return hasBegun || explicit ? { from: pos - typed.length, options } : null;
}
