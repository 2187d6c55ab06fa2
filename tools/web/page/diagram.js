// The layer that is shown: what lights up in it, and what a click does.
import { find } from './dom.js';
import { nodeAndAbove } from './drawing.js';
import { Levels } from './levels.js';
import { Viewport } from './viewport.js';

/** @typedef {import('./session.js').Session} Session */
/** @typedef {import('./levels.js').Picture} Picture */

/** Seconds for which a transition stays lit, if its fade is over sooner. */
const AFTERGLOW = 1;

/**
 * @param {Session} session
 * @param {Picture} picture
 * @param {number} node
 * @returns its box, or that of a folded sub-graph around it
 */
function boxFor({ graph }, picture, node) {
    return nodeAndAbove(graph, node).map(id => picture.boxes.get(id)).find(it => it);
}

/**
 * @param {Session} session
 * @param {Picture} picture
 * @returns {Element[]} what was lit by weight
 */
function lightBoxes(session, picture) {
    const { graph, recording, layer } = session;
    const lit = [];
    for (const { node, weight, position } of recording.output.layers[layer].playbacks) {
        const box = boxFor(session, picture, node);
        if (!box) continue;
        const share = graph.nodes[node].loops ? position - Math.floor(position) : position;
        box.weight.setAttribute('opacity', `${Number(box.weight.getAttribute('opacity')) + weight}`);
        box.progress.setAttribute('width', `${graph.nodes[node].motions.length ? share * (box.shape.width - 10) : 0}`);
        lit.push(box.weight, box.progress);
    }
    return lit;
}

/**
 * @param {Session} session
 * @param {Picture} picture
 */
function markRoutes(session, picture) {
    const { graph, recording, layer } = session;
    const state = recording.output.layers[layer];
    const taken = recording.cursor ? recording.frames[recording.cursor - 1].taken[layer] : undefined;
    const route = taken && (state.fade < 1 || recording.time - taken.time < AFTERGLOW) ? taken.route : [];
    const asked = recording.pending.flatMap(it => 'node' in it && graph.nodes[it.node].layer === layer ? it.node : []);
    const key = JSON.stringify([state.node, session.transition, route, asked]);
    if (picture.root.dataset.marks === key) return;
    picture.root.dataset.marks = key;
    const current = nodeAndAbove(graph, state.node);
    const here = boxFor(session, picture, state.node);
    for (const [id, box] of picture.boxes) {
        box.group.classList.toggle('current', box === here || (box.shape.isFrame && current.includes(id)));
        box.group.classList.toggle('requested', id === asked[asked.length - 1]);
    }
    for (const { arrow, group } of picture.edges) {
        const own = route.filter(it => it.transition === arrow.transition);
        const isShared = graph.nodes[arrow.source].kind !== 'plain';
        group.classList.toggle('taken', own.some(it => isShared || it.from === arrow.source));
        group.classList.toggle('open', arrow.source === state.node);
        group.classList.toggle('selected', arrow.transition === session.transition);
    }
}

/**
 * @param {Event} event
 * @param {'node' | 'transition'} kind
 */
function idUnder(event, kind) {
    const part = event.target instanceof Element ? event.target.closest(`[data-${kind}]`) : null;
    return part ? Number(part.getAttribute(`data-${kind}`)) : -1;
}

/**
 * @param {Session} session
 * @param {Viewport} viewport
 * @param {Levels} levels
 */
function listenToDiagram(session, viewport, levels) {
    const act = (/** @type {Event} */ event) => {
        const node = idUnder(event, 'node');
        const fade = Math.max(0, Math.min(find('#fade', HTMLInputElement).valueAsNumber || 0, 1e6));
        const kind = node >= 0 && session.graph.nodes[node].kind;
        if (kind === 'plain') session.give({ node, fade, restart: true, force: true, inertial: false });
        else if (kind === 'sub-graph' && levels.level !== null) levels.open(node);
        else session.change({ transition: idUnder(event, 'transition') });
    };
    viewport.frame.addEventListener('click', event => {
        if (!viewport.wasDragged) act(event);
    });
    viewport.frame.addEventListener('keydown', event => {
        if (idUnder(event, 'node') < 0 || (event.key !== 'Enter' && event.key !== ' ')) return;
        event.preventDefault();
        act(event);
    });
    addEventListener('keyup', event => {
        const box = event.key === 'Tab' && levels.picture.boxes.get(idUnder(event, 'node'));
        if (box) viewport.reveal(box.shape);
    });
}

/**
 * @param {Session} session
 * @returns {import('./types.js').Panel}
 */
export function diagramPanel(session) {
    const viewport = new Viewport(find('#diagram', SVGSVGElement));
    const levels = new Levels(session, viewport);
    /** @type {Element[]} */
    let lit = [];
    let [shownLayer, shownNode, shownRoom] = [-1, -1, ''];
    listenToDiagram(session, viewport, levels);
    return () => {
        const node = session.recording.output.layers[session.layer].node;
        const hasMoved = node !== shownNode || session.layer !== shownLayer;
        const wanted = session.sought >= 0 ? session.sought : node;
        const isSought = session.sought >= 0 || hasMoved;
        if (isSought) levels.follow(wanted);
        const picture = levels.picture;
        const box = boxFor(session, picture, wanted);
        const [room, isNew] = [JSON.stringify(viewport.room), !picture.root.isConnected];
        if (isNew) viewport.show(picture.root);
        if (isNew || (room !== shownRoom && !viewport.isUsers))
            viewport.open(picture.bounds, box ? box.shape : picture.bounds);
        if (box && isSought) viewport.reveal(box.shape);
        [shownLayer, shownNode, shownRoom, session.sought] = [session.layer, node, room, -1];
        for (const it of lit) it.setAttribute(it.classList.contains('weight') ? 'opacity' : 'width', '0');
        lit = lightBoxes(session, picture);
        markRoutes(session, picture);
    };
}
