// Which boxes and arrows show a layer, or one level of it, and how large they are.
import { FONT, penOf } from './paint.js';
import { isBuiltIn, nodeLines, transitionLines } from './words.js';

/** @typedef {import('./types.js').Graph} Graph */
/** @typedef {import('./layout.js').Shape & {lines: string[], isOutside: boolean}} NodeShape */
/** @typedef {import('./layout.js').Arrow & {transition: number, source: number, lines: string[]}} Link */

/**
 * A level is a sub-graph, or -1 for the top: the sub-graphs in it are folded into boxes. Null is all levels, in frames.
 * @typedef {{layer: number, level: ?number}} Part
 */

export const LINE_HEIGHT = 15;
/** Past this many, a browser no longer keeps up. The rest are still in "Why not?". */
const MOST_ARROWS = 4000;
const ruler = penOf(document.createElement('canvas'));

/**
 * @param {string[]} lines
 * @param {boolean} hasTitle
 */
function measure(lines, hasTitle) {
    const widths = lines.map((line, index) => {
        ruler.font = hasTitle && !index ? `600 14px ${FONT}` : `12px ${FONT}`;
        return ruler.measureText(line).width;
    });
    return { x: 0, y: 0, width: Math.max(0, ...widths), height: lines.length * LINE_HEIGHT };
}

/**
 * @param {Graph} graph
 * @param {number} id
 * @returns {number[]} the node, and the sub-graphs around it
 */
export function nodeAndAbove(graph, id) {
    return id < 0 ? [] : [id, ...nodeAndAbove(graph, graph.nodes[id].parent)];
}

/**
 * @param {Graph} graph
 * @param {Part} part
 * @param {number} id
 * @returns {NodeShape}
 */
function makeShape(graph, { level }, id) {
    const node = graph.nodes[id];
    const isOutside = level !== null && node.parent !== level;
    const hasTitle = !isBuiltIn(node);
    const lines = nodeLines(graph, id).slice(0, isOutside ? 1 : 2);
    const { width, height } = measure(lines, hasTitle);
    const size = { x: 0, y: 0, width: width + 20, height: height + (hasTitle ? 18 : 10) };
    const isFrame = level === null && node.kind === 'sub-graph';
    return { ...size, id, lines, isOutside, isFrame, parent: level === null ? node.parent : -1 };
}

/**
 * The node whose box stands for one end of a transition. An open sub-graph is reached at its entry and left at its
 * exit, which follow it among the nodes.
 * @param {Graph} graph
 * @param {Part} part
 * @param {number} id
 * @param {1 | 2} inside
 */
function findEnd(graph, { level }, id, inside) {
    if (level === null || id === level) return graph.nodes[id].kind === 'sub-graph' ? id + inside : id;
    const open = nodeAndAbove(graph, level);
    const closed = nodeAndAbove(graph, id).filter(it => !open.includes(it));
    return closed.length ? closed[closed.length - 1] : id;
}

/**
 * An exit or an any is drawn if it is used, and a node outside the level if an arrow joins it to one inside.
 * @param {Graph} graph
 * @param {Part} part
 */
export function gatherDrawing(graph, part) {
    /** @type {Map<number, NodeShape>} */
    const shapes = new Map();
    const shapeOf = (/** @type {number} */ id) => {
        const shape = shapes.get(id) || makeShape(graph, part, id);
        shapes.set(id, shape);
        return shape;
    };
    const isInside = (/** @type {number} */ id) =>
        graph.nodes[id].layer === part.layer && (part.level === null || graph.nodes[id].parent === part.level);
    graph.nodes.forEach((node, id) => {
        if (isInside(id) && ((node.kind !== 'exit' && node.kind !== 'any') || node.motions.length)) shapeOf(id);
    });
    /** @type {Link[]} */
    const arrows = [];
    graph.transitions.forEach((it, transition) => {
        for (const source of new Set(it.from)) {
            const [from, to] = [findEnd(graph, part, source, 2), findEnd(graph, part, it.to, 1)];
            const isFoldedAway = from === to && (source !== from || it.to !== to);
            if (isFoldedAway || !(isInside(from) || isInside(to)) || arrows.length >= MOST_ARROWS) continue;
            const lines = transitionLines(it);
            const parts = { from: shapeOf(from), to: shapeOf(to), label: measure(lines, false) };
            arrows.push({ ...parts, points: [], isRouted: false, transition, source, lines });
        }
    });
    return { shapes: [...shapes.values()], arrows };
}
