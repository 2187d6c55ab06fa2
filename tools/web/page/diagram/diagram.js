// The panel with the graph. It highlights what plays in the selected layer, and handles clicks on nodes and arrows.
import { onShortcuts } from '../dom.js';
import { listenForConnections } from '../editing/connect.js';
import { isEditing } from '../editing/mode.js';
import { setUpTools } from '../editing/toolbar.js';
import { playNode } from '../play.js';
import { showPanel } from '../stage/panels.js';
import { gatewayAfter, selfAndAncestors } from './drawing.js';
import { Levels } from './levels.js';
import { idOf } from './render.js';

/** A transition that was taken stays highlighted for at least this many seconds. */
const HIGHLIGHT_SECONDS = 1;

/**
 * @param {Session} session
 * @param {Rendering} rendering
 * @returns {Element[]} the elements that it has filled, which the next redraw must empty
 */
function showPlaybacks({ graph, history, layer }, rendering) {
    const filled = [];
    for (const { node, weight, position, loops, slotClip } of history.output.layers[layer].playbacks) {
        const box = rendering.boxFor(node);
        if (!box) continue;
        const share = loops ? position - Math.floor(position) : position;
        box.weight.setAttribute('opacity', `${Number(box.weight.getAttribute('opacity')) + weight}`);
        const hasMotion = graph.nodes[node].motions.length || slotClip >= 0;
        box.progress.setAttribute('width', `${hasMotion ? share * (box.shape.width - 10) : 0}`);
        filled.push(box.weight, box.progress);
    }
    return filled;
}

/**
 * A transition may have several sources. This returns the one by which a step of a route took it.
 * @param {Graph} graph
 * @param {TraceStep} step
 * @param {TraceStep | undefined} before
 */
function sourceOf(graph, step, before) {
    const { from } = graph.transitions[step.transition];
    const earlier = step.kind === 'hop' && before && graph.transitions[before.transition];
    const gateway = earlier ? gatewayAfter(graph, earlier.to) : -1;
    const around = selfAndAncestors(graph, step.from);
    const anys = [...around, -1].map(level =>
        from.find(it => graph.nodes[it].kind === 'any' && graph.nodes[it].parent === level));
    return [gateway, step.from, ...anys].find(it => it !== undefined && from.includes(it)) ?? from[0];
}

/**
 * @param {Session} session
 * @param {Rendering} rendering
 * @param {TraceStep[]} route
 */
function highlightEdges({ graph, history, layer, selection }, rendering, route) {
    for (const { transition, group, text, paths } of rendering.edges) {
        const sources = route.flatMap((it, index) =>
            it.transition === transition ? sourceOf(graph, it, route[index - 1]) : []);
        for (const { arrow, path } of paths) {
            path.classList.toggle('open', arrow.sources.includes(history.output.layers[layer].node));
            // Where arrows have joined, the one that was taken must lie on top.
            if (path.classList.toggle('taken', arrow.sources.some(it => sources.includes(it)))) text.before(path);
        }
        group.classList.toggle('taken', paths.some(it => it.path.classList.contains('taken')));
        group.classList.toggle('selected', transition === selection.transition);
    }
}

/**
 * @param {Session} session
 * @param {Rendering} rendering
 */
function highlight(session, rendering) {
    const { graph, history, layer } = session;
    const state = history.output.layers[layer];
    const taken = history.last?.routes[layer];
    const route = taken && (state.fade < 1 || history.time - taken.time < HIGHLIGHT_SECONDS) ? taken.steps : [];
    const requests = history.pending.flatMap(it => 'node' in it ? it.node : []);
    const requested = requests.filter(node => graph.nodes[node].layer === layer).pop();
    const key = JSON.stringify([state.node, session.selection, route, requested]);
    if (rendering.root.dataset.marks === key) return;
    rendering.root.dataset.marks = key;
    const current = selfAndAncestors(graph, state.node);
    const here = rendering.boxFor(state.node);
    for (const [id, box] of rendering.boxes) {
        box.group.classList.toggle('current', box === here || (box.shape.isFrame && current.includes(id)));
        box.group.classList.toggle('requested', id === requested);
        box.group.classList.toggle('found', id === session.selection.node);
    }
    highlightEdges(session, rendering, route);
}

/** @param {Levels} levels */
function listenToDiagram(levels) {
    const { session, viewport } = levels;
    const act = (/** @type {Event} */ { target }) => {
        const [node, transition] = [idOf(target, 'node'), idOf(target, 'transition')];
        const kind = node >= 0 && session.graph.nodes[node].kind;
        const isFolded = kind === 'sub-graph' && levels.level !== null;
        if (isFolded && (!isEditing() || node === session.selection.node)) {
            levels.open(node);
            levels.shownSelection = session.selection;
        } else if (isEditing()) {
            session.select({ node, transition });
            showPanel('inspector');
        } else if (kind === 'plain') {
            playNode(session, node);
        } else {
            session.select({ transition });
        }
    };
    viewport.svg.addEventListener('click', event => {
        if (!viewport.wasDragged) act(event);
    });
    viewport.svg.addEventListener('keydown', event => {
        if (idOf(event.target, 'node') < 0 || (event.key !== 'Enter' && event.key !== ' ')) return;
        event.preventDefault();
        act(event);
    });
    addEventListener('keyup', event => {
        const box = event.key === 'Tab' && levels.rendering.boxes.get(idOf(event.target, 'node'));
        if (box) viewport.reveal(box.shape);
    });
    onShortcuts({ Escape: () => levels.goUp(), Backspace: () => levels.goUp() });
}

/**
 * Puts the rendering on the screen. After an edit the view stays where it was, unless it showed the whole drawing.
 * @param {Levels} levels
 * @param {Point} focus
 * @param {{isSameView: boolean, isResized: boolean}} changes
 */
function placeRendering({ viewport, rendering }, focus, { isSameView, isResized }) {
    const isNew = !rendering.root.isConnected;
    if (isNew) viewport.show(rendering.root);
    if (isNew && isSameView) viewport.keep(rendering.bounds, focus);
    else if (isNew || (isResized && !viewport.isUserPlaced)) viewport.open(rendering.bounds, focus);
}

/**
 * In the mode Edit the view does not follow the character, so that what one works on stays put.
 * @param {Session} session
 */
export function diagramPanel(session) {
    const levels = new Levels(session);
    const { viewport } = levels;
    /** @type {Element[]} */
    let filled = [];
    let shown = { layer: -1, path: '', view: '', room: '' };
    listenToDiagram(levels);
    listenForConnections(levels);
    const showTools = setUpTools(levels);
    return () => {
        const { graph, layer } = session;
        const { node } = session.history.output.layers[layer];
        const { path } = graph.nodes[node];
        showTools();
        levels.catchUp();
        const hasMoved = layer !== shown.layer || (path !== shown.path && !isEditing());
        if (hasMoved) levels.follow(node);
        const selected = levels.showSelection();
        const { rendering, level } = levels;
        const focus = selected || rendering.boxFor(node)?.shape;
        const room = JSON.stringify(viewport.room);
        const view = JSON.stringify([layer, graph.nodes[level ?? -1]?.path ?? level, isEditing()]);
        const changes = { isSameView: view === shown.view, isResized: room !== shown.room };
        placeRendering(levels, focus || rendering.bounds, changes);
        if (focus && (selected || hasMoved)) viewport.reveal(focus);
        shown = { layer, path, view, room };
        for (const it of filled) it.setAttribute(it.classList.contains('weight') ? 'opacity' : 'width', '0');
        filled = showPlaybacks(session, rendering);
        highlight(session, rendering);
    };
}
