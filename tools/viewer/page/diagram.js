// The layer that is shown: what lights up in it, and what a click does.
import { find } from './dom.js';
import { drawLayer } from './picture.js';
import { Viewport } from './viewport.js';

/** @typedef {import('./session.js').Session} Session */
/** @typedef {ReturnType<typeof drawLayer>} Picture */

/** Seconds for which a transition stays lit, if its fade is over sooner. */
const AFTERGLOW = 1;

/**
 * @param {Session} session
 * @returns {number[]} the current node, and the sub-graphs around it
 */
function currentAndAbove({ graph, recording, layer }) {
    const ids = [];
    for (let id = recording.output.layers[layer].node; id >= 0; id = graph.nodes[id].parent) ids.push(id);
    return ids;
}

/**
 * @param {Session} session
 * @param {Picture} picture
 * @returns {Element[]} what was lit by weight
 */
function lightBoxes({ graph, recording, layer }, picture) {
    const lit = [];
    for (const { node, weight, position } of recording.output.layers[layer].playbacks) {
        const box = picture.boxes.get(node);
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
    const key = JSON.stringify([state.node, session.transition, route]);
    if (picture.root.dataset.marks === key) return;
    picture.root.dataset.marks = key;
    const current = currentAndAbove(session);
    for (const [id, box] of picture.boxes) box.group.classList.toggle('current', current.includes(id));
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
 */
function listenToDiagram(session, viewport) {
    const act = (/** @type {Event} */ event) => {
        const node = idUnder(event, 'node');
        const fade = Math.max(0, Math.min(find('#fade', HTMLInputElement).valueAsNumber || 0, 1e6));
        if (node >= 0 && session.graph.nodes[node].kind === 'plain')
            session.give({ node, fade, restart: true, force: true, inertial: false });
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
        if (event.key === 'Tab') session.change({ sought: idUnder(event, 'node') });
    });
}

/**
 * @param {Session} session
 * @returns {import('./types.js').Panel}
 */
export function diagramPanel(session) {
    const viewport = new Viewport(find('#diagram', SVGSVGElement));
    /** @type {Picture[]} Each is laid out when it is first shown. */
    const pictures = [];
    /** @type {Element[]} */
    let lit = [];
    let [shownLayer, shownNode, shownRoom] = [-1, -1, ''];
    listenToDiagram(session, viewport);
    return () => {
        const { graph, layer, data } = session;
        const picture = pictures[layer] = pictures[layer] || drawLayer(graph, layer, data.warnings, viewport.room);
        const node = session.recording.output.layers[layer].node;
        const [current, sought] = [picture.boxes.get(node), picture.boxes.get(session.sought)];
        const room = JSON.stringify(viewport.room);
        if (layer !== shownLayer) viewport.content.replaceChildren(picture.root);
        if (layer !== shownLayer || room !== shownRoom)
            viewport.open(picture.bounds, current ? current.shape : picture.bounds);
        if (current && node !== shownNode) viewport.reveal(current.shape);
        if (sought) viewport.reveal(sought.shape);
        [shownLayer, shownNode, shownRoom, session.sought] = [layer, node, room, -1];
        for (const it of lit) it.setAttribute(it.classList.contains('weight') ? 'opacity' : 'width', '0');
        lit = lightBoxes(session, picture);
        markRoutes(session, picture);
    };
}
