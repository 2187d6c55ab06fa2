// One layer as SVG, before anything lights up.
import { svg } from './dom.js';
import { layOut } from './layout.js';
import { FONT, penOf } from './paint.js';
import { nodeLines, ownName, shortened, transitionLines, transitionName, transitionText } from './words.js';

/** @typedef {import('./types.js').Graph} Graph */
/** @typedef {import('./layout.js').Shape} Shape */
/** @typedef {import('./layout.js').Arrow & {transition: number, source: number, lines: string[]}} Link */

const LINE_HEIGHT = 15;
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
 * A transition to a sub-graph is drawn to its entry, and one from it starts at its exit. Those two follow it among the
 * nodes. A built-in node is drawn if it is used.
 * @param {Graph} graph
 * @param {number} layer
 */
function gatherShapes(graph, layer) {
    /** @type {Map<number, Shape>} */
    const shapes = new Map();
    const shapeOf = (/** @type {number} */ id) => {
        const node = graph.nodes[id];
        const { width, height } = measure(nodeLines(graph, node), node.kind === 'plain');
        const [across, down] = node.kind === 'plain' ? [28, 20] : [22, 10];
        const shape = shapes.get(id) || { id, parent: node.parent, isFrame: node.kind === 'sub-graph', x: 0, y: 0,
            width: width + across, height: height + down };
        shapes.set(id, shape);
        return shape;
    };
    graph.nodes.forEach((node, id) => {
        if (node.layer === layer && ((node.kind !== 'exit' && node.kind !== 'any') || node.motions.length)) shapeOf(id);
    });
    const endOf = (/** @type {number} */ id, /** @type {number} */ inside) => {
        const own = graph.nodes[id].kind === 'sub-graph' ? id + inside : id;
        return shapes.get(own) || shapeOf(own);
    };
    /** @type {Link[]} */
    const arrows = [];
    graph.transitions.forEach((it, transition) => {
        if (graph.nodes[it.to].layer !== layer || arrows.length >= MOST_ARROWS) return;
        const lines = transitionLines(it);
        for (const source of new Set(it.from)) {
            const label = measure(lines, false);
            const ends = { from: endOf(source, 2), to: endOf(it.to, 1) };
            arrows.push({ ...ends, label, points: [], isRouted: false, transition, source, lines });
        }
    });
    return { shapes: [...shapes.values()], arrows };
}

/**
 * Rounded at each corner.
 * @param {import('./types.js').Point[]} points
 */
function pathThrough(points) {
    const text = (/** @type {import('./types.js').Point} */ it) => `${it.x.toFixed(1)} ${it.y.toFixed(1)}`;
    const bends = points.slice(1, -1).map((it, index) => {
        const next = points[index + 2];
        const isLast = index + 3 === points.length;
        return `Q${text(it)} ${text(isLast ? next : { x: (it.x + next.x) / 2, y: (it.y + next.y) / 2 })}`;
    });
    return `M${text(points[0])}${bends.join('') || `L${text(points[1])}`}`;
}

/**
 * @param {string[]} lines
 * @param {import('./types.js').Point} centre
 * @param {(index: number) => string} classOf
 */
function textsAt(lines, { x, y }, classOf) {
    return lines.map((line, index) =>
        svg('text', { x, y: y + (index - lines.length / 2 + 0.78) * LINE_HEIGHT, class: classOf(index) }, [line]));
}

/**
 * @param {Graph} graph
 * @param {Link} arrow
 * @param {string[]} warnings
 * @param {boolean} isCrowded
 */
function drawArrow(graph, arrow, warnings, isCrowded) {
    const transition = graph.transitions[arrow.transition];
    const d = pathThrough(arrow.points);
    const tip = [transitionName(graph, transition), transitionText(transition), ...warnings].filter(it => it);
    const lines = warnings.length ? [`⚠ ${arrow.lines[0] || ''}`, ...arrow.lines.slice(1)] : arrow.lines;
    const group = svg('g', { class: 'edge', 'data-transition': arrow.transition }, [
        svg('title', {}, [tip.join('\n')]), svg('path', { class: 'reach', d }), svg('path', { class: 'line', d }),
        ...textsAt(lines, arrow.label, () => '')]);
    group.classList.toggle('from-any', graph.nodes[arrow.source].kind === 'any');
    group.classList.toggle('warned', warnings.length > 0);
    if (isCrowded && !arrow.isRouted) group.classList.add('faint', 'terse');
    return group;
}

/**
 * @param {Graph} graph
 * @param {Shape} shape
 * @param {string[]} warnings
 */
function drawShape(graph, shape, warnings) {
    const node = graph.nodes[shape.id];
    const { width, height } = shape;
    const box = { width, height, rx: node.kind === 'plain' || shape.isFrame ? 6 : height / 2 };
    const tip = svg('title', {}, [[node.path, node.description, ...warnings].filter(it => it).join('\n')]);
    const transform = `translate(${shape.x - width / 2} ${shape.y - height / 2})`;
    const group = svg('g', { class: shape.isFrame ? 'frame' : 'node', transform, 'data-node': shape.id }, [tip]);
    const weight = svg('rect', { ...box, class: 'weight', opacity: 0 });
    const progress = svg('rect', { class: 'progress', x: 5, y: height - 6, height: 3, width: 0 });
    if (shape.isFrame) {
        const name = svg('text', { class: 'title note', x: 6, y: -4 }, [shortened(ownName(node))]);
        group.append(svg('rect', box), name);
    } else {
        const classOf = (/** @type {number} */ index) => index || node.kind !== 'plain' ? 'note' : 'title';
        const texts = textsAt(nodeLines(graph, node), { x: width / 2, y: height / 2 }, classOf);
        group.append(svg('rect', { ...box, class: 'box' }), weight, progress, ...texts);
    }
    if (node.kind === 'plain') {
        group.setAttribute('role', 'button');
        group.setAttribute('tabindex', '0');
        group.setAttribute('aria-label', `Play ${node.path}`);
    }
    if (warnings.length) {
        const sign = [svg('circle', { r: 8 }), svg('text', { y: 4 }, ['!'])];
        group.append(svg('g', { class: 'badge', transform: `translate(${width - 2} 2)` }, sign));
    }
    return { shape, group, weight, progress };
}

/**
 * @param {Graph} graph
 * @param {number} layer
 * @param {import('./types.js').Warning[]} warnings
 * @param {import('./layout.js').Size} room
 */
export function drawLayer(graph, layer, warnings, room) {
    const drawing = gatherShapes(graph, layer);
    const bounds = layOut(drawing, room);
    const about = (/** @type {'node' | 'transition'} */ key, /** @type {number} */ id) =>
        warnings.filter(it => it[key] === id).map(it => `⚠ ${it.message}`);
    const isCrowded = drawing.arrows.filter(it => !it.isRouted && it.from !== it.to).length > 20;
    const boxes = new Map(drawing.shapes.map(it => [it.id, drawShape(graph, it, about('node', it.id))]));
    const edges = drawing.arrows.map(arrow =>
        ({ arrow, group: drawArrow(graph, arrow, about('transition', arrow.transition), isCrowded) }));
    const groups = (/** @type {boolean} */ isFrame) =>
        [...boxes.values()].filter(it => it.shape.isFrame === isFrame).map(it => it.group);
    const root = svg('g', {}, [...groups(true), ...edges.map(it => it.group), ...groups(false)]);
    return { root, bounds, boxes, edges };
}
