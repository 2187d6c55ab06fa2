// Each edit takes a text and an item of its tree, and returns a text that differs only at that place.
import { commaAfter, endOfKey, indentAt, lineEndAt, ownLines, restOfLine, startOfBlanks, startOfLine, startsLine }
    from './layout.js';
import { Style, quoted } from './style.js';
import { isContainer } from './tree.js';

/**
 * An item that is about to be put in. `above` has whole lines of comments, and `remark` is a comment for its end.
 * @typedef {{write: (style: Style, indent: ?string) => string, isLarge: boolean, above: string, remark: string}} Entry
 * @typedef {[from: number, to: number, replacement: string]} Splice
 */

/**
 * @param {string} text
 * @param {Splice[]} splices in the order of the text
 */
function spliced(text, ...splices) {
    return splices.reduceRight((result, [from, to, part]) => result.slice(0, from) + part + result.slice(to), text);
}

/**
 * @param {string} text
 * @param {Item} item
 * @param {any} value
 */
export function replaceValue(text, item, value) {
    const hasPoint = Number.isInteger(value) && /^-?\d+\.0$/.test(text.slice(item.from, item.to));
    const indent = !item.parent || startsLine(text, item.start) ? indentAt(text, item.start) : null;
    const column = item.from - startOfLine(text, item.from);
    const written = hasPoint ? value.toFixed(1) : new Style(text, item).value(value, indent, column);
    return spliced(text, [item.from, item.to, written]);
}

/**
 * @param {string} text
 * @param {Item} member
 * @param {string} name
 */
export function renameKey(text, member, name) {
    const style = new Style(text, member);
    const keepsQuotes = style.keyQuote && /['"]/.test(text[member.start]);
    const written = keepsQuotes ? quoted(name, text[member.start]) : style.key(name);
    return spliced(text, [member.start, endOfKey(text, member), written]);
}

/**
 * @param {string | number} key
 * @param {any} value
 * @returns {Entry}
 */
export function newEntry(key, value) {
    const isLarge = isContainer(value);
    return { write: (style, indent) => style.item(key, value, indent), isLarge, above: '', remark: '' };
}

/**
 * @param {string} text
 * @param {Item} container
 * @param {Entry} entry
 */
function insertFirst(text, container, entry) {
    const style = new Style(text, container), end = container.to - 1, indent = indentAt(text, container.from);
    const inner = indent + (style.indent || '  ');
    if (startsLine(text, end)) {
        const line = inner + entry.write(style, inner) + (style.endsWithComma ? ',' : '') + style.lineEnd;
        return spliced(text, [startOfLine(text, end), startOfLine(text, end), line]);
    }
    const isList = Array.isArray(container.value), padding = isList ? '' : style.padding;
    const spreads = entry.isLarge || (isList ? style.spreadsLists : style.spreadsObjects);
    const written = spreads && style.indent && startsLine(text, container.start)
        ? style.lines([entry.write(style, inner)], indent) : padding + entry.write(style, null) + padding;
    return spliced(text, [startOfBlanks(text, end), end, written]);
}

/**
 * @param {string} text
 * @param {Item} container
 * @param {number} index that the new item gets
 * @param {Entry} entry
 */
export function insertItem(text, container, index, entry) {
    const { children } = container;
    if (!children.length) return insertFirst(text, container, entry);
    const neighbour = children[Math.max(index - 1, 0)], isLast = index === children.length;
    const style = new Style(text, neighbour), lines = ownLines(text, neighbour);
    if (!lines) {
        const written = entry.write(style, null), at = isLast ? neighbour.to : children[index].start;
        return spliced(text, [at, at, isLast ? style.comma + written : written + style.comma]);
    }
    const indent = indentAt(text, neighbour.start), at = index ? lines.to : lines.top;
    const lacksComma = isLast && commaAfter(text, neighbour) < 0;
    const line = entry.above + indent + entry.write(style, indent) + (lacksComma ? '' : ',') + entry.remark +
        lineEndAt(text, neighbour.to);
    const inserted = spliced(text, [at, at, line]);
    return lacksComma ? spliced(inserted, [neighbour.to, neighbour.to, ',']) : inserted;
}

/**
 * Returns the splices that take out an item that shares its line, with its comma.
 * @param {string} text
 * @param {Item} item
 * @returns {Splice[]}
 */
function cutFromLine(text, item) {
    const comma = commaAfter(text, item);
    if (comma < 0) return [[startOfBlanks(text, item.start), item.to, '']];
    const blanks = text.slice(comma + 1).search(/[^ \t]/);
    if (restOfLine(text, comma + 1)) return [[startOfBlanks(text, item.start), item.to, ''], [comma, comma + 1, '']];
    return [[item.start, item.to, ''], [comma, comma + 1 + blanks, '']];
}

/**
 * @param {string} text
 * @param {Item} item
 * @param {Splice[]} cuts that take it out. If it is the last and has no comma, the one before it loses its own
 */
function cutOut(text, item, cuts) {
    const parent = /** @type {Item} */ (item.parent), before = parent.children[parent.children.indexOf(item) - 1];
    const comma = before && commaAfter(text, item) < 0 ? commaAfter(text, before) : -1;
    const result = comma < 0 ? spliced(text, ...cuts) : spliced(text, [comma, comma + 1, ''], ...cuts);
    const end = parent.to - 1 - (text.length - result.length);
    return result.slice(parent.from + 1, end).trim() ? result : spliced(result, [parent.from + 1, end, '']);
}

/**
 * The comment at the end of the item's own line goes with it. Those above it stay, since they may be about others too.
 * @param {string} text
 * @param {Item} item
 */
export function removeItem(text, item) {
    const lines = ownLines(text, item);
    return cutOut(text, item, lines ? [[lines.from, lines.to, '']] : cutFromLine(text, item));
}

/**
 * Takes an item out, to put it in at another index. Its comments go along if all items have their own lines, and
 * otherwise stay where they are.
 * @param {string} text
 * @param {Item} item
 * @returns {{rest: string, entry: Entry}}
 */
export function liftItem(text, item) {
    const lines = ownLines(text, item), written = text.slice(item.start, item.to);
    const entry = { write: () => written, isLarge: true, above: '', remark: '' };
    if (lines && item.parent?.children.every(it => ownLines(text, it))) {
        const comments = { above: text.slice(lines.top, lines.from), remark: lines.remark };
        return { rest: cutOut(text, item, [[lines.top, lines.to, '']]), entry: { ...entry, ...comments } };
    }
    return { rest: lines?.remark.trim() ? cutOut(text, item, cutFromLine(text, item)) : removeItem(text, item), entry };
}
