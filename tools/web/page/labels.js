// The texts that the page shows for numbers, nodes and transitions.

/** The characters in one line of a label. */
const LONGEST_LINE = 30;
/** The parts of a condition share a line only up to this length, since narrow labels make a compact drawing. */
const LONGEST_JOINED_LINE = 20;
const MOST_CONDITION_LINES = 4;
const MOST_NAMED_SOURCES = 3;
const MOST_LISTED_OPTIONS = 12;
/** This many digits tell any two 32-bit floats apart. */
const FLOAT_DIGITS = 9;

/**
 * @param {string} text
 * @param {number} most characters
 */
export function shortened(text, most = LONGEST_LINE) {
    const letters = [...text.slice(0, 2 * most + 1)];
    return letters.length > most ? `${letters.slice(0, most - 1).join('')}…` : text;
}

/** @param {number} number */
export function numberText(number) {
    return `${Number.isInteger(number) ? number : +number.toPrecision(4)}`;
}

/**
 * Returns the shortest text that stands for the same 32-bit float, so that rounding never hides why a test fails.
 * @param {number} number
 */
export function floatText(number) {
    let digits = 1;
    while (digits < FLOAT_DIGITS && Math.fround(+number.toPrecision(digits)) !== Math.fround(number)) digits++;
    return `${+number.toPrecision(digits)}`;
}

/**
 * Rounds to about a thousandth of a range, since a pointer is no more exact than that.
 * @param {number} size of the range
 * @param {number} value
 */
export function roundedFor(size, value) {
    return +value.toFixed(Math.max(0, Math.min(3 - Math.floor(Math.log10(size)), 20)));
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
    return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** @param {GraphNode} node */
export function isBuiltIn(node) {
    return node.kind !== 'plain' && node.kind !== 'sub-graph';
}

/** @param {GraphNode} node */
export function ownName(node) {
    return node.path.slice(node.path.lastIndexOf('/') + 1) || '""';
}

/**
 * Names a motion's clip, or the variables of its tree.
 * @param {Graph} graph
 * @param {Motion} motion
 */
export function motionText(graph, { clip, x, y }) {
    return clip >= 0 ? graph.clips[clip] : `a blend${argumentsText(graph, [x, y])}`;
}

/**
 * @param {Graph} graph
 * @param {number[]} variables
 */
function argumentsText(graph, variables) {
    const names = variables.filter(it => it >= 0).map(it => graph.variables[it].name);
    return names.length ? ` by ${names.join(', ')}` : '';
}

/**
 * @param {Graph} graph
 * @param {number[]} tags
 */
function tagNames(graph, tags) {
    return tags.map(it => graph.tags[it]).join(', ');
}

/**
 * Returns the lines of a node's tooltip: what its box has no room for.
 * @param {Graph} graph
 * @param {GraphNode} node
 */
export function nodeDetails(graph, { path, description, tags, options, motions }) {
    const total = options.reduce((sum, it) => sum + it.weight, 0);
    const shares = options.slice(0, MOST_LISTED_OPTIONS).map(it =>
        `${numberText(100 * it.weight / total)}% ${motionText(graph, motions[it.motion])}`);
    const more = options.length > shares.length ? `and ${options.length - shares.length} more` : '';
    return [path, description, tags.length ? `tags: ${tagNames(graph, tags)}` : '', ...shares, more];
}

/** @param {Payload} it */
export function payloadText({ name, value, text }) {
    return [name, value ? numberText(value) : '', text === null ? '' : `“${text}”`].filter(part => part).join(' ');
}

/**
 * Returns the node's name, and then what it plays, unless that is just the clip of the same name.
 * @param {Graph} graph
 * @param {number} id
 */
export function nodeLines(graph, id) {
    const node = graph.nodes[id];
    const [motion] = node.motions;
    const lines = [ownName(node)];
    if (node.kind === 'sub-graph') {
        const inside = graph.nodes.filter(it => it.parent === id && !isBuiltIn(it));
        lines.push(counted(inside.length, 'node'));
    } else if (node.isSlot) {
        lines.push('slot');
    } else if (node.options.length) {
        lines.push(`1 of ${node.options.length} at random`);
    } else if (motion && motion.clip < 0) {
        const clips = node.motions.filter(it => it.clip >= 0).length;
        lines.push(`${counted(clips, 'clip')}${argumentsText(graph, [motion.x, motion.y])}`);
    } else if (motion && graph.clips[motion.clip] !== lines[0]) {
        lines.push(graph.clips[motion.clip]);
    }
    return lines.map(it => shortened(it));
}

/**
 * @param {Transition} transition
 * @param {(number: number) => string} textOf
 */
function timingLines({ exitTime, everyLoop, until, after: [least, most] }, textOf) {
    return [
        exitTime < 0 ? '' : `exit time ${textOf(exitTime)}`,
        everyLoop ? 'every loop' : '',
        until < 0 ? '' : `until ${textOf(until)}`,
        least < 0 ? '' : `after ${textOf(least)}${least < most ? ` to ${textOf(most)}` : ''}\u00a0s`,
    ];
}

/** @param {Transition} transition */
export function transitionLines(transition) {
    /** @type {string[]} */
    const lines = [];
    for (const part of transition.when ? transition.when.replace(/\s+/g, ' ').split(/ ?(?=&&|\|\|)/) : []) {
        const joined = lines.length ? `${lines[lines.length - 1]} ${part}` : null;
        if (joined !== null && (joined.length <= LONGEST_JOINED_LINE || lines.length === MOST_CONDITION_LINES))
            lines[lines.length - 1] = joined;
        else lines.push(part);
    }
    return [...lines.map(it => shortened(it)), ...timingLines(transition, numberText)].filter(it => it);
}

/**
 * Returns the path of the innermost sub-graph that holds both ends of a transition, with its slash. It may be empty.
 * @param {Graph} graph
 * @param {Transition} transition
 */
export function sharedPath(graph, { from, to }) {
    for (let level = graph.nodes[to].parent; level >= 0; level = graph.nodes[level].parent) {
        const path = `${graph.nodes[level].path}/`;
        if (from.every(it => graph.nodes[it].path.startsWith(path))) return path;
    }
    return '';
}

/**
 * @param {Graph} graph
 * @param {Transition} transition
 * @param {(node: GraphNode) => string} nameOf
 */
export function transitionName(graph, { from, to }, nameOf = it => it.path) {
    const sources = from.slice(0, MOST_NAMED_SOURCES).map(it => nameOf(graph.nodes[it])).join(', ');
    return `${sources}${from.length > MOST_NAMED_SOURCES ? ', …' : ''} → ${nameOf(graph.nodes[to])}`;
}

/**
 * @param {Graph} graph
 * @param {Transition} it
 */
export function transitionText(graph, it) {
    const tags = it.tags.length ? `from tag ${tagNames(graph, it.tags)}` : '';
    const fade = it.duration ? `fades in ${floatText(it.duration)}\u00a0${it.relative ? 'cycles' : 's'}` : '';
    return [tags, it.when, ...timingLines(it, floatText), fade].filter(part => part).join(', ');
}
