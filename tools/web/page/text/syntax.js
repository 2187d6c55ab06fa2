// Reads a text that may be half typed: for its colours, and for where the cursor stands.

const TOKEN = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|[{}[\]:,]|[^\s{}[\]:,"'/]+/g;
const STRING = /^(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')/;

/** A stream parser for CodeMirror. */
export const relaxedJson = {
    startState: () => ({ isInComment: false }),
    languageData: { commentTokens: { line: '//' }, closeBrackets: { brackets: ['{', '[', "'", '"'] } },
    /**
     * @param {any} stream
     * @param {{isInComment: boolean}} state
     */
    token(stream, state) {
        if (state.isInComment || stream.match('/*')) {
            state.isInComment = !stream.match(/^.*?\*\//);
            if (state.isInComment) stream.skipToEnd();
            return 'comment';
        }
        if (stream.match(/^\/\/.*/)) return 'comment';
        const kind = stream.match(STRING) ? 'string' : stream.match(/^[^\s{}[\]:,"'/]+/) ? 'number' : null;
        if (!kind) stream.next();
        return kind && stream.match(/^\s*:/, false) ? 'propertyName' : kind;
    },
};

/**
 * A list or an object that is open at some offset. In an object, `step` is null until a key and its colon have come.
 * @typedef {{step: string | number | null, keys: string[]}} Level
 */

/** @param {string} token */
const unquoted = token => /^['"]/.test(token) ? token.slice(1, -1).replace(/\\(.)/g, '$1') : token;

/**
 * @param {Level[]} levels
 * @param {string} token
 * @param {string} before the last token that was no comment
 */
function follow(levels, token, before) {
    const level = levels[levels.length - 1];
    if (token === '{' || token === '[') levels.push({ step: token === '[' ? 0 : null, keys: [] });
    else if (token === '}' || token === ']') levels.pop();
    else if (level && token === ',') level.step = typeof level.step === 'number' ? level.step + 1 : null;
    else if (level && token === ':' && typeof level.step !== 'number') level.keys.push(level.step = unquoted(before));
}

/**
 * Returns all keys of the object that a text continues.
 * @param {Level} level that object
 * @param {string} rest
 */
function keysUpToEnd(level, rest) {
    const levels = [level];
    let before = '';
    for (const [token] of rest.matchAll(TOKEN)) {
        if (token.startsWith('/')) continue;
        if (before || token !== ':') follow(levels, token, before);
        if (!levels.length) break;
        before = token;
    }
    return level.keys;
}

/**
 * Says what is being typed at an offset, or returns null in a comment, after a closing quote or outside the root.
 * `path` is that of the value, or for a key that of its object, and `keys` are the others of that object.
 * @param {string} text
 * @param {number} offset
 */
export function cursorAt(text, offset) {
    /** @type {Level[]} */
    const levels = [];
    let [before, typed] = ['', ''];
    for (const { 0: token, index = 0 } of text.slice(0, offset).matchAll(TOKEN)) {
        const isLast = index + token.length === offset;
        if (token.startsWith('/')) {
            if (isLast) return null;
        } else if (isLast && !'{}[]:,'.includes(token)) {
            typed = token;
        } else {
            follow(levels, token, before);
            before = token;
        }
    }
    const level = levels[levels.length - 1];
    if (!level || STRING.test(typed) || !'{[:,'.includes(before)) return null;
    const path = levels.flatMap(it => it.step === null ? [] : [it.step]), isKey = level.step === null;
    const quote = /^['"]?/.exec(typed)?.[0] || '';
    const rest = text.slice(offset).replace(quote ? new RegExp(`^[^${quote}\\n]*${quote}?`) : /^\w*/, '');
    const keys = isKey ? keysUpToEnd(level, rest) : [];
    return { path, isKey, keys, quote, typed: typed.slice(quote.length), hasColon: /^\s*:/.test(rest) };
}
