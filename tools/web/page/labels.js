// The texts that the page shows for numbers, nodes and transitions.

/** The characters in one line of a label. */
const LONGEST_LINE = 30;
const MOST_CONDITION_LINES = 3;
const MOST_NAMED_SOURCES = 3;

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
    } else if (motion && motion.clip < 0) {
        const blendedBy = [motion.x, motion.y].filter(it => it >= 0).map(it => graph.variables[it].name);
        const clips = node.motions.filter(it => it.clip >= 0).length;
        lines.push(`${counted(clips, 'clip')}${blendedBy.length ? ` by ${blendedBy.join(', ')}` : ''}`);
    } else if (motion && graph.clips[motion.clip] !== lines[0]) {
        lines.push(graph.clips[motion.clip]);
    }
    return lines.map(it => shortened(it));
}

/** @param {Transition} it */
function timingText(it) {
    const start = it.exitTime < 0 ? '' : `${it.everyLoop ? 'at' : 'after'} ${numberText(it.exitTime)}`;
    return [start, it.until < 0 ? '' : `until ${numberText(it.until)}`].filter(part => part).join(' ');
}

/** @param {Transition} transition */
export function transitionLines(transition) {
    /** @type {string[]} */
    const lines = [];
    for (const part of transition.when ? transition.when.replace(/\s+/g, ' ').split(/ ?(?=&&|\|\|)/) : []) {
        const joined = lines.length ? `${lines[lines.length - 1]} ${part}` : null;
        if (joined !== null && (joined.length <= LONGEST_LINE || lines.length === MOST_CONDITION_LINES))
            lines[lines.length - 1] = joined;
        else lines.push(part);
    }
    return [...lines.map(it => shortened(it)), timingText(transition)].filter(it => it);
}

/**
 * @param {Graph} graph
 * @param {Transition} transition
 */
export function transitionName(graph, { from, to }) {
    const sources = from.slice(0, MOST_NAMED_SOURCES).map(it => graph.nodes[it].path).join(', ');
    return `${sources}${from.length > MOST_NAMED_SOURCES ? ', …' : ''} → ${graph.nodes[to].path}`;
}

/** @param {Transition} it */
export function transitionText(it) {
    const fade = it.duration ? `fades in ${numberText(it.duration)}\u00a0${it.relative ? 'cycles' : 's'}` : '';
    return [it.when, timingText(it), fade].filter(part => part).join(', ');
}
