// CodeMirror shows the text with LF for each line end. This converts between its offsets and the document's.
import { lineEndAt } from '../document/layout.js';

/** @param {string} text */
export const withLineFeeds = text => text.replace(/\r\n?/g, '\n');

/**
 * @param {string} text the document's
 * @param {number} offset in that
 */
export const shownOffset = (text, offset) => withLineFeeds(text.slice(0, offset)).length;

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
 * Makes CodeMirror's changes in the document's text, whose other line ends stay as they are.
 * @param {string} text
 * @param {Array<{from: number, to: number, insert: string}>} changes in the order of the text
 */
export function withChanges(text, changes) {
    let [result, done] = ['', 0];
    for (const { from, to, insert } of changes) {
        const start = documentOffset(text, from);
        result += text.slice(done, start) + insert.replace(/\n/g, lineEndAt(text, start));
        done = documentOffset(text, to);
    }
    return result + text.slice(done);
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
