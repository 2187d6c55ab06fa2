// Writes new values in the style of the text around them.
import { endOfKey, indentAt, lineEndAt, startsLine } from './layout.js';
import { isContainer, isObject } from './tree.js';

const PLAIN_WORD = /^[A-Za-z_]\w*$/;
const LONGEST_LINE = 120;

/**
 * @param {Item} item
 * @param {(item: Item) => boolean} fits
 * @returns {Item | undefined}
 */
function findWithin(item, fits) {
    for (const child of item.children) {
        const found = fits(child) ? child : findWithin(child, fits);
        if (found) return found;
    }
    return undefined;
}

/**
 * Looks for an example in an item, and then further and further out.
 * @param {Item} item
 * @param {(item: Item) => boolean} fits
 * @returns {Item | undefined}
 */
function findNear(item, fits) {
    return fits(item) ? item : findWithin(item, fits) || (item.parent ? findNear(item.parent, fits) : undefined);
}

/**
 * @param {string} string
 * @param {string} quote
 */
export function quoted(string, quote) {
    const json = JSON.stringify(string);
    if (quote === '"') return json;
    return `'${json.slice(1, -1).replace(/\\.|'/g, it => it === '\\"' ? '"' : it === "'" ? "\\'" : it)}'`;
}

export class Style {
    /**
     * @param {string} text
     * @param {Item} item whose style is to be followed
     */
    constructor(text, item) {
        const near = (/** @type {(it: Item) => boolean} */ fits) => findNear(item, fits);
        const isSpread = (/** @type {Item} */ it) => it.children.length > 0 && startsLine(text, it.children[0].start);
        // Only a list or an object without further ones shows whether the author spreads those that would fit a line.
        const isFlat = (/** @type {Item} */ it) =>
            !!it.parent && it.children.length > 0 && !it.children.some(child => isContainer(child.value));
        const string = near(it => typeof it.value === 'string');
        const word = near(it => typeof it.key === 'string' && PLAIN_WORD.test(it.key));
        const object = near(it => isObject(it.value) && isFlat(it));
        const list = near(it => Array.isArray(it.value) && isFlat(it));
        const spread = near(isSpread);
        const inline = near(it => isObject(it.value) && it.children.length > 0 && !isSpread(it));
        const keyQuote = word ? /['"]/.exec(text[word.start])?.[0] || '' : '"';
        const colon = word ? text.slice(endOfKey(text, word), word.from) : '';

        this.lineEnd = lineEndAt(text, item.from);
        this.quote = string ? text[string.from] : keyQuote || "'";
        this.keyQuote = keyQuote;
        this.colon = /^ ?: ?$/.test(colon) ? colon : ': ';
        this.comma = this.colon.endsWith(' ') ? ', ' : ',';
        this.padding = (inline ? text[inline.from + 1] === ' ' : this.comma !== ',') ? ' ' : '';
        /** One level of indentation, or nothing if the whole text is on one line. */
        this.indent = spread ? indentAt(text, spread.children[0].start).slice(indentAt(text, spread.from).length) : '';
        this.endsWithComma = !!spread && /^\s*,/.test(text.slice(spread.children[spread.children.length - 1].to));
        this.spreadsObjects = object ? isSpread(object) : !!spread && !inline;
        this.spreadsLists = list ? isSpread(list) : this.spreadsObjects;
    }

    /** @param {string} name */
    key(name) {
        return !this.keyQuote && PLAIN_WORD.test(name) ? name : quoted(name, this.keyQuote || this.quote);
    }

    /**
     * Writes an item of a list, or a member of an object.
     * @param {string | number} key
     * @param {any} value
     * @param {?string} indent of its line, or null if it must stay on that
     */
    item(key, value, indent) {
        const start = typeof key === 'string' ? this.key(key) + this.colon : '';
        return start + this.value(value, indent, (indent || '').length + start.length);
    }

    /**
     * @param {any} value
     * @param {?string} indent as above
     * @param {number} column at which it starts
     * @returns {string}
     */
    value(value, indent, column) {
        if (typeof value === 'string') return quoted(value, this.quote);
        if (!isContainer(value)) return JSON.stringify(value);
        const isList = Array.isArray(value), [open, close] = isList ? '[]' : '{}';
        const members = isList ? [...value.entries()] : Object.entries(value).filter(([, it]) => it !== undefined);
        if (!members.length) return open + close;
        const padding = isList ? '' : this.padding;
        const line = open + padding + members.map(([key, it]) => this.item(key, it, null)).join(this.comma) +
            padding + close;
        const spreads = isList && !value.some(isObject) ? this.spreadsLists : this.spreadsObjects;
        if (indent === null || !this.indent || (!spreads && column + line.length < LONGEST_LINE)) return line;
        return open + this.lines(members.map(([key, it]) => this.item(key, it, indent + this.indent)), indent) + close;
    }

    /**
     * Returns what stands between two brackets if each item has its own line.
     * @param {string[]} items
     * @param {string} indent of the brackets
     */
    lines(items, indent) {
        const lines = items.map(it => this.lineEnd + indent + this.indent + it).join(',');
        return lines + (this.endsWithComma ? ',' : '') + this.lineEnd + indent;
    }
}
