// Renders a layer, or one level of it, as SVG. diagram.js then highlights what plays.
import { svg } from '../dom.js';
import { gatherDrawing, LINE_HEIGHT, selfAndAncestors } from './drawing.js';
import { isBuiltIn, nodeDetails, transitionName, transitionText } from '../labels.js';
import { layOut } from '../layout/layout.js';

/** The baseline lies this share of a line's height below its top. */
const BASELINE = 0.78;
/** A folded sub-graph has a second edge, this many pixels within its first. */
const INNER_EDGE = 3;
const MANY_BOXES = 12;

/** @typedef {{node: number, transition: number, message: string}} Mark A warning on a node or an arrow. */

/** @type {Map<string, {outline: string, drawing: Drawing} & ReturnType<typeof layOut>>} The last of each view. */
const layouts = new Map();

/**
 * Returns the id of the node or the transition that an element is a part of, or -1.
 * @param {?EventTarget} element
 * @param {'node' | 'transition'} kind
 */
export function idOf(element, kind) {
    const part = element instanceof Element ? element.closest(`[data-${kind}]`) : null;
    return part ? Number(part.getAttribute(`data-${kind}`)) : -1;
}

/**
 * Most edits change no box and no label, and then the last layout still holds. One that adds or deletes a box starts
 * afresh, unless the drawing has so many that this would hold the edit up.
 * @param {LayerView} view
 * @param {Drawing} drawing
 */
function layoutFor(view, drawing) {
    const [key, outline] = [JSON.stringify(view), JSON.stringify([drawing.shapes, drawing.arrows])];
    const last = layouts.get(key);
    const boxes = drawing.shapes.length;
    const style = boxes >= MANY_BOXES || boxes === last?.drawing.shapes.length ? last?.style : undefined;
    const layout = last?.outline === outline ? last : { outline, drawing, ...layOut(drawing, style) };
    layouts.set(key, layout);
    return layout;
}

/**
 * @param {string[]} lines
 * @param {Point} centre
 * @param {(index: number) => string} classOf
 */
function textsAt(lines, { x, y }, classOf) {
    return lines.map((line, index) =>
        svg('text', { x, y: y + (index - lines.length / 2 + BASELINE) * LINE_HEIGHT, class: classOf(index) }, [line]));
}

/**
 * Draws arrows of one transition that share a label. That covers them, so it comes last.
 * @param {Graph} graph
 * @param {Arrow[]} arrows
 * @param {string[]} warnings
 */
function drawEdge(graph, arrows, warnings) {
    const [{ transition: id, label, lines }] = arrows;
    const transition = graph.transitions[id];
    const tip = [transitionName(graph, transition), transitionText(graph, transition), ...warnings].filter(it => it);
    const paths = arrows.map(arrow => {
        const path = svg('path', { class: 'line', d: arrow.path });
        path.classList.toggle('from-any', arrow.sources.every(it => graph.nodes[it].kind === 'any'));
        return { arrow, path };
    });
    const { x, y, width, height } = label;
    const backing = svg('rect', { x: x - width / 2, y: y - height / 2, width, height, rx: 4 });
    const text = svg('g', { class: 'label' }, [backing, ...textsAt(lines, label, () => '')]);
    const hitArea = svg('path', { class: 'hit-area', d: arrows.map(it => it.path).join('') });
    const group = svg('g', { class: 'edge', 'data-transition': id },
        [svg('title', {}, [tip.join('\n')]), hitArea, ...paths.map(it => it.path), text]);
    group.classList.toggle('warned', warnings.length > 0);
    return { transition: id, label, group, text, paths };
}

/**
 * @param {Graph} graph
 * @param {LayerView} view
 * @param {Shape} shape
 * @param {string[]} warnings
 */
function drawShape(graph, { isEditing }, shape, warnings) {
    const node = graph.nodes[shape.id];
    const { width, height } = shape;
    const hasTitle = !isBuiltIn(node);
    const box = { width, height, rx: hasTitle ? 6 : 11 };
    const tip = svg('title', {}, [[...nodeDetails(graph, node), ...warnings].filter(it => it).join('\n')]);
    const transform = `translate(${shape.x - width / 2} ${shape.y - height / 2})`;
    const group = svg('g', { class: shape.isFrame ? 'frame' : 'node', transform, 'data-node': shape.id }, [tip]);
    const weight = svg('rect', { ...box, class: 'weight', opacity: 0 });
    const progress = svg('rect', { class: 'progress', x: 5, y: height - 6, height: 3, width: 0 });
    if (shape.isFrame) {
        const name = svg('text', { class: 'title note', x: 8, y: 4 }, [shape.lines[0]]);
        group.append(svg('rect', box), name);
    } else {
        const classOf = (/** @type {number} */ index) => index || !hasTitle ? 'note' : 'title';
        const texts = textsAt(shape.lines, { x: width / 2, y: height / 2 }, classOf);
        group.classList.toggle('outside', shape.isOutside);
        group.append(svg('rect', { ...box, class: 'box' }), weight, progress, ...texts);
        const inner = { x: INNER_EDGE, y: INNER_EDGE, width: width - 2 * INNER_EDGE, height: height - 2 * INNER_EDGE };
        if (node.kind === 'sub-graph') weight.after(svg('rect', { ...inner, rx: 4, class: 'inner' }));
    }
    if (isEditing || (hasTitle && !shape.isFrame)) {
        group.setAttribute('role', 'button');
        group.setAttribute('tabindex', '0');
        const verb = isEditing ? 'Select' : node.kind === 'plain' ? 'Play' : 'Open';
        group.setAttribute('aria-label', `${verb} ${node.path}`);
    }
    if (warnings.length) {
        const sign = [svg('circle', { r: 8 }), svg('text', { y: 4 }, ['!'])];
        group.append(svg('g', { class: 'badge', transform: `translate(${width - 2} 2)` }, sign));
    }
    return { shape, group, weight, progress };
}

/**
 * Warnings come a moment after an edit. So in the mode Edit they add no sign to a label, which would move the boxes.
 * @param {Graph} graph
 * @param {Mark[]} warnings
 * @param {LayerView} view
 * @param {Size} room
 */
export function renderView(graph, warnings, view, room) {
    const gathered = gatherDrawing(graph, view, view.isEditing ? [] : warnings);
    const { drawing, bounds, isRouted } = layoutFor(view, { ...gathered, room });
    const texts = (/** @type {(it: typeof warnings[0]) => boolean} */ isAbout) =>
        warnings.filter(isAbout).map(it => `⚠ ${it.message}`);
    const boxes = new Map(drawing.shapes.map(shape => {
        const own = texts(it => (shape.isFrame ? [it.node] : selfAndAncestors(graph, it.node)).includes(shape.id));
        return [shape.id, drawShape(graph, view, shape, own)];
    }));
    /** @type {Map<Box, Arrow[]>} */
    const bundles = new Map(drawing.arrows.map(it => [it.label, []]));
    for (const it of drawing.arrows) bundles.get(it.label)?.push(it);
    const edges = [...bundles.values()].map(arrows =>
        drawEdge(graph, arrows, texts(it => it.transition === arrows[0].transition)));
    const groups = (/** @type {boolean} */ isFrame) =>
        [...boxes.values()].filter(it => it.shape.isFrame === isFrame).map(it => it.group);
    const root = svg('g', {}, [...groups(true), ...edges.map(it => it.group), ...groups(false)]);
    root.classList.toggle('straight', !isRouted);
    // A node that has no box of its own is shown by the folded sub-graph around it.
    const boxFor = (/** @type {number} */ node) => selfAndAncestors(graph, node).map(id => boxes.get(id)).find(Boolean);
    return { root, bounds, boxes, edges, boxFor };
}
