// CodeMirror shows the text with LF for each CRLF. This converts between its offsets and the document's.

/** @param {string} text */
export const withoutCrlf = text => text.replace(/\r\n/g, '\n');

/**
 * @param {string} text the document's
 * @param {number} offset in that
 */
export const shownOffset = (text, offset) => withoutCrlf(text.slice(0, offset)).length;

/**
 * @param {string} text the document's
 * @param {number} shown an offset in CodeMirror
 */
export function documentOffset(text, shown) {
    let offset = shown;
    for (let at = text.indexOf('\r\n'); at >= 0 && at < offset; at = text.indexOf('\r\n', at + 2)) offset++;
    return offset;
}

/**
 * Returns the one change that turns a text into another, with as much as can stay at both ends left out.
 * @param {string} old
 * @param {string} text
 */
export function changeBetween(old, text) {
    const shorter = Math.min(old.length, text.length);
    let [from, tail] = [0, 0];
    while (from < shorter && old[from] === text[from]) from++;
    while (from + tail < shorter && old[old.length - 1 - tail] === text[text.length - 1 - tail]) tail++;
    return { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
}
