// Decides which boxes and arrows show a layer, or one level of it, and measures them.
import { contextOf, FONT } from '../canvas.js';
import { isBuiltIn, nodeLines, transitionLines } from '../labels.js';

export const LINE_HEIGHT = 14;
/** A label is this much wider than its text. */
const LABEL_PADDING = 6;
/** A browser cannot keep up with more arrows than this. The rest are still listed under "Why not?". */
const MOST_ARROWS = 4000;
/** A sub-graph's entry and exit have the ids that follow its own. */
const [ENTRY_OFFSET, EXIT_OFFSET] = [1, 2];
const ruler = contextOf(document.createElement('canvas'));

/**
 * @param {string[]} lines
 * @param {boolean} hasTitle
 */
function measure(lines, hasTitle) {
    const widths = lines.map((line, index) => {
        ruler.font = hasTitle && !index ? `600 14px ${FONT}` : `12px ${FONT}`;
        return ruler.measureText(line).width;
    });
    return { width: Math.max(0, ...widths), height: lines.length * LINE_HEIGHT };
}

/**
 * @param {Graph} graph
 * @param {number} id
 * @returns {number[]} the node, and the sub-graphs around it
 */
export function selfAndAncestors(graph, id) {
    return id < 0 ? [] : [id, ...selfAndAncestors(graph, graph.nodes[id].parent)];
}

/**
 * Returns the node from which a route goes on once it has reached a sub-graph or a sub-graph's exit, or else -1.
 * @param {Graph} graph
 * @param {number} id
 */
export function gatewayAfter(graph, id) {
    const { kind, parent } = graph.nodes[id];
    return kind === 'sub-graph' ? id + ENTRY_OFFSET : kind === 'exit' ? parent : -1;
}

/**
 * @param {Graph} graph
 * @param {LayerView} view
 * @param {number} id
 */
function makeShape(graph, { level }, id) {
    const node = graph.nodes[id];
    const isOutside = level !== null && node.parent !== level;
    const hasTitle = !isBuiltIn(node);
    const lines = nodeLines(graph, id).slice(0, isOutside ? 1 : 2);
    const { width, height } = measure(lines, hasTitle);
    const size = { x: 0, y: 0, width: width + 20, height: height + (hasTitle ? 16 : 8) };
    const isFrame = level === null && node.kind === 'sub-graph';
    return { ...size, id, lines, isOutside, isFrame, parent: level === null ? node.parent : -1 };
}

/**
 * @param {Transition} transition
 * @param {boolean} isWarned
 */
function makeLabel(transition, isWarned) {
    const lines = transitionLines(transition);
    if (isWarned) lines[0] = `⚠ ${lines[0] || ''}`.trim();
    const { width, height } = measure(lines, false);
    return { lines, label: { x: 0, y: 0, width: width && width + LABEL_PADDING, height } };
}

/**
 * Returns the node whose box stands for one end of a transition. That is a folded sub-graph around it, if there is one.
 * @param {Graph} graph
 * @param {LayerView} view
 * @param {number} id
 * @param {number} offset from an open sub-graph to the node at which the arrow meets it
 */
function findEnd(graph, { level }, id, offset) {
    if (level === null || id === level) return graph.nodes[id].kind === 'sub-graph' ? id + offset : id;
    const open = selfAndAncestors(graph, level);
    const closed = selfAndAncestors(graph, id).filter(it => !open.includes(it));
    return closed.length ? closed[closed.length - 1] : id;
}

/**
 * An exit or an any is drawn only if it is used, or may come to be in the mode Edit. A node outside the level is drawn
 * only if an arrow joins it to one inside.
 * @param {Graph} graph
 * @param {LayerView} view
 * @param {Array<{transition: number}>} warnings
 */
export function gatherDrawing(graph, view, warnings) {
    /** @type {Map<number, Shape>} */
    const shapes = new Map();
    const shapeOf = (/** @type {number} */ id) => {
        const shape = shapes.get(id) || makeShape(graph, view, id);
        shapes.set(id, shape);
        return shape;
    };
    const isInside = (/** @type {number} */ id) =>
        graph.nodes[id].layer === view.layer && (view.level === null || graph.nodes[id].parent === view.level);
    graph.nodes.forEach((node, id) => {
        const isOptional = (node.kind === 'exit' || node.kind === 'any') && !node.motions.length;
        if (isInside(id) && (!isOptional || view.isEditing)) shapeOf(id);
    });
    /** @type {Arrow[]} */
    const arrows = [];
    const warned = new Set(warnings.map(it => it.transition));
    graph.transitions.forEach((it, transition) => {
        const first = arrows.length;
        for (const source of new Set(it.from)) {
            const from = findEnd(graph, view, source, EXIT_OFFSET);
            const to = findEnd(graph, view, it.to, ENTRY_OFFSET);
            const isFoldedAway = from === to && (source !== from || it.to !== to);
            if (isFoldedAway || !(isInside(from) || isInside(to)) || arrows.length >= MOST_ARROWS) continue;
            const same = arrows.slice(first).find(arrow => arrow.from.id === from);
            const ends = { from: shapeOf(from), to: shapeOf(to), sources: [source] };
            if (same) same.sources.push(source);
            else arrows.push({ ...ends, ...makeLabel(it, warned.has(transition)), transition, path: '' });
        }
    });
    return { shapes: [...shapes.values()], arrows };
}
