// Reads and changes the text of a condition. What a change does not concern keeps its spelling.

/** @typedef {{text: string, from: number, to: number, name?: string}} Token */
/** @typedef {{kind: string, name: string, layer?: string, token: Token, call: Token[]}} Mention */

const WORD = '[A-Za-z_\\u0080-\\uffff][\\w\\u0080-\\uffff]*';
const NUMBER = '[-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?';
const TOKEN = new RegExp(`\`([^\`]*)\`|(${WORD}(?:/${WORD})*)|${NUMBER}|&&|\\|\\||[<>=!]=|\\S`, 'g');
const PLAIN_PATH = new RegExp(`^${WORD}(?:/${WORD})*$`);
/** What the arguments of a call name. Those of other calls are variables. */
const ARGUMENT_KINDS = new Map([['in', ['layer', 'node']], ['tagged', ['layer', 'tag']], ['window', ['window']]]);

export const RELATIONS = ['>', '>=', '<', '<=', '==', '!='];

/**
 * @param {string} text
 * @returns {Token[]}
 */
export function tokensOf(text) {
    return [...text.matchAll(TOKEN)].map(({ 0: all, 1: quoted, 2: word, index: from = 0 }) => {
        const name = ['true', 'false'].includes(word) ? undefined : quoted ?? word;
        return { text: all, from, to: from + all.length, name };
    });
}

/**
 * Returns a name as a condition must spell it.
 * @param {string} name
 */
export function spelled(name, isNodePath = false) {
    const isPlain = PLAIN_PATH.test(name) && (isNodePath || !name.includes('/')) && !['true', 'false'].includes(name);
    return isPlain ? name : `\`${name}\``;
}

/**
 * @param {string} text
 * @param {{from: number, to: number}} range
 * @param {string} replacement
 */
export function spliced(text, { from, to }, replacement) {
    return text.slice(0, from) + replacement + text.slice(to);
}

/**
 * Lists the names in a condition. `call` has the tokens of the call that one is an argument of.
 * @param {string} text
 * @returns {Mention[]}
 */
export function mentionsIn(text) {
    const tokens = tokensOf(text);
    /** @type {Mention[]} */
    const mentions = [];
    for (let at = 0; at < tokens.length; at++) {
        const { name } = tokens[at];
        if (name === undefined) continue;
        if (tokens[at + 1]?.text !== '(') {
            mentions.push({ kind: 'variable', name, token: tokens[at], call: [] });
            continue;
        }
        const start = at;
        while (at < tokens.length - 1 && tokens[at].text !== ')') at++;
        const call = tokens.slice(start, at + 1);
        const given = call.slice(1).filter(it => it.name !== undefined);
        given.forEach((token, index) => {
            const kind = ARGUMENT_KINDS.get(name)?.[index] ?? 'variable';
            mentions.push({ kind, name: `${token.name}`, layer: given[0].name, token, call });
        });
    }
    return mentions;
}

/**
 * Splits a condition at an operator, wherever that is outside all parentheses.
 * @param {string} text
 * @param {'&&' | '||'} operator
 */
function splitAt(text, operator) {
    const parts = [];
    let [depth, from] = [0, 0];
    for (const token of tokensOf(text)) {
        depth += +(token.text === '(') - +(token.text === ')');
        if (depth || token.text !== operator) continue;
        parts.push(text.slice(from, token.from).trim());
        from = token.to;
    }
    return [...parts, text.slice(from).trim()];
}

/**
 * Returns the tests that a condition joins, and the operator that joins them.
 * @param {string} text
 */
export function partsOf(text) {
    const operator = splitAt(text, '||').length > 1 ? '||' : '&&';
    return { operator, parts: splitAt(text, operator).filter(it => it) };
}

/**
 * Works out what `true` and `false` decide, so that `a && !false` becomes `a`.
 * @param {string} text
 * @returns {string}
 */
export function simplified(text) {
    const { operator, parts } = partsOf(text);
    if (parts.length > 1) {
        const [neutral, decisive] = operator === '&&' ? ['true', 'false'] : ['false', 'true'];
        const kept = parts.map(simplified).filter(it => it !== neutral);
        return kept.includes(decisive) ? decisive : kept.join(` ${operator} `) || neutral;
    }
    const [part = ''] = parts;
    if (part.startsWith('!')) {
        const rest = simplified(part.slice(1));
        return rest === 'true' ? 'false' : rest === 'false' ? 'true' : `!${rest}`;
    }
    if (!part.startsWith('(') || !part.endsWith(')')) return part;
    const inner = simplified(part.slice(1, -1));
    return tokensOf(inner).length > 1 ? `(${inner})` : inner;
}
