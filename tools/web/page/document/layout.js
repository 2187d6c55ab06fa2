// Finds what lies between the values of a text: commas, comments, indentation and line ends.

const BLANKS_AND_COMMENTS = /(?:\s+|\/\/[^\r\n]*|\/\*[^]*?\*\/)*/y;
const REST_OF_LINE = /((?:[ \t]|\/\*(?:(?!\*\/)[^])*\*\/)*(?:\/\/[^\r\n]*)?)(\r\n?|\n)/y;
const LINE_END = /\r\n?|\n/;
const KEY = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[^\s:/]+/y;

/**
 * @param {RegExp} pattern a sticky one
 * @param {string} text
 * @param {number} offset
 */
function matchAt(pattern, text, offset) {
    pattern.lastIndex = offset;
    return pattern.exec(text);
}

/**
 * @param {string} text
 * @param {Item} member
 */
export const endOfKey = (text, member) => member.start + (matchAt(KEY, text, member.start)?.[0].length || 0);

/**
 * Returns the offset of the comma after an item, or -1.
 * @param {string} text
 * @param {Item} item
 */
export function commaAfter(text, item) {
    const next = item.to + (matchAt(BLANKS_AND_COMMENTS, text, item.to)?.[0].length || 0);
    return text[next] === ',' ? next : -1;
}

/**
 * Returns where the spaces and tabs start that lie just before an offset.
 * @param {string} text
 * @param {number} offset
 */
export function startOfBlanks(text, offset) {
    while (text[offset - 1] === ' ' || text[offset - 1] === '\t') offset--;
    return offset;
}

/**
 * @param {string} text
 * @param {number} offset
 */
export function startOfLine(text, offset) {
    while (offset && text[offset - 1] !== '\n' && text[offset - 1] !== '\r') offset--;
    return offset;
}

/**
 * @param {string} text
 * @param {number} offset
 */
export const indentAt = (text, offset) => matchAt(/[ \t]*/y, text, startOfLine(text, offset))?.[0] || '';

/**
 * @param {string} text
 * @param {number} offset
 */
export const startsLine = (text, offset) => /[\r\n]/.test(text[startOfBlanks(text, offset) - 1] || '');

/**
 * If only blanks and comments follow an offset on its line, this returns those, and where the next line starts.
 * @param {string} text
 * @param {number} offset
 */
export function restOfLine(text, offset) {
    const match = matchAt(REST_OF_LINE, text, offset);
    return match && { remark: match[1], next: offset + match[0].length };
}

/**
 * Returns where an item ends, with its comma.
 * @param {string} text
 * @param {Item} item
 */
const endWithComma = (text, item) => Math.max(item.to, commaAfter(text, item) + 1);

/**
 * Returns the lines of an item, if it shares them with no other. The comments just above it start at `top`, and its
 * own lines at `from`. `remark` is the comment at its end.
 * @param {string} text
 * @param {Item} item
 */
export function ownLines(text, item) {
    const { parent } = item, end = endWithComma(text, item);
    const rest = restOfLine(text, end);
    if (!parent || !rest || !startsLine(text, item.start) || !/^[ \t]*,?$/.test(text.slice(item.to, end))) return null;
    const before = parent.children[parent.children.indexOf(item) - 1];
    const from = startOfLine(text, item.start);
    let line = restOfLine(text, before ? endWithComma(text, before) : parent.from + 1);
    let top = line ? line.next : from;
    while (line && line.next < from) {
        line = restOfLine(text, line.next);
        if (!line || !line.remark.trim()) top = line ? line.next : from;
    }
    return { top, from, to: rest.next, remark: rest.remark };
}

/**
 * Returns how the line of an offset ends. The last line is taken to end as the first.
 * @param {string} text
 * @param {number} offset
 */
export const lineEndAt = (text, offset) => (LINE_END.exec(text.slice(offset)) || LINE_END.exec(text))?.[0] || '\n';
