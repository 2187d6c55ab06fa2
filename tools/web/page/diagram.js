// The panel with the graph. It highlights what plays in the selected layer, and handles clicks on nodes and arrows.
import { find, html } from './dom.js';
import { selfAndAncestors } from './drawing.js';
import { ownName, shortened } from './labels.js';
import { COMFORTABLE_SCALE, scaleIn } from './layout.js';
import { playNode } from './play.js';
import { renderView } from './render.js';
import { Viewport } from './viewport.js';

/** A transition that was taken stays highlighted for at least this many seconds. */
const HIGHLIGHT_SECONDS = 1;
/** A layer with more nodes than this is folded without trying whether it fits. */
const MOST_UNFOLDED_NODES = 40;

/** Decides whether a layer is shown whole or one level at a time, and shows the breadcrumbs that lead back up. */
class Levels {
    /** @param {Session} session */
    constructor(session) {
        this.session = session;
        this.viewport = new Viewport(find('#diagram', SVGSVGElement));
        /** @type {Map<string, Rendering>} Each is laid out when it is first shown. */
        this.renderings = new Map();
        /** @type {boolean[]} This is set for a layer when it is first shown. */
        this.isFolded = [];
        /** @type {?number} See LayerView. */
        this.level = null;
        this.breadcrumbs = find('#levels', HTMLElement);
        this.button = find('#fold', HTMLElement);
        this.button.addEventListener('click', () => {
            this.isFolded[session.layer] = !this.isFolded[session.layer];
            this.follow(session.history.output.layers[session.layer].node);
        });
    }

    get rendering() {
        const view = { layer: this.session.layer, level: this.level };
        const key = JSON.stringify(view);
        const rendering = this.renderings.get(key) || renderView(this.session, view, this.viewport.room);
        this.renderings.set(key, rendering);
        return rendering;
    }

    /** @param {number} node whose level is to be shown */
    follow(node) {
        const { graph, layer } = this.session;
        const own = graph.nodes.filter(it => it.layer === layer);
        this.button.hidden = !own.some(it => it.kind === 'sub-graph');
        if (this.isFolded[layer] === undefined) {
            this.level = null;
            this.isFolded[layer] = !this.button.hidden && (own.length > MOST_UNFOLDED_NODES ||
                scaleIn(this.rendering.bounds, this.viewport.room) < COMFORTABLE_SCALE);
        }
        this.button.setAttribute('aria-pressed', `${this.isFolded[layer]}`);
        this.open(this.isFolded[layer] ? graph.nodes[node].parent : null);
    }

    /** @param {?number} level */
    open(level) {
        const { graph, layer } = this.session;
        const key = `${layer} ${level}`;
        this.level = level;
        this.session.change({});
        if (this.breadcrumbs.dataset.key === key) return;
        this.breadcrumbs.dataset.key = key;
        const levels = level === null || level < 0 ? [] : [-1, ...selfAndAncestors(graph, level).reverse()];
        if (this.breadcrumbs.querySelector(':focus-visible')) this.viewport.svg.focus();
        this.breadcrumbs.replaceChildren(...levels.map(it => {
            const name = shortened(it < 0 ? graph.layers[layer] : ownName(graph.nodes[it]));
            const button = html('button', { 'aria-pressed': `${it === level}` }, [name]);
            button.addEventListener('click', () => this.open(it));
            return button;
        }));
    }
}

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
 * @param {Session} session
 * @param {Rendering} rendering
 */
function highlight(session, rendering) {
    const { graph, history, layer } = session;
    const state = history.output.layers[layer];
    const taken = history.cursor ? history.updates[history.cursor - 1].routes[layer] : undefined;
    const route = taken && (state.fade < 1 || history.time - taken.time < HIGHLIGHT_SECONDS) ? taken.route : [];
    const requests = history.pending.flatMap(it => 'node' in it ? it.node : []);
    const requested = requests.filter(node => graph.nodes[node].layer === layer).pop();
    const key = JSON.stringify([state.node, session.transition, route, requested]);
    if (rendering.root.dataset.marks === key) return;
    rendering.root.dataset.marks = key;
    const current = selfAndAncestors(graph, state.node);
    const here = rendering.boxFor(state.node);
    for (const [id, box] of rendering.boxes) {
        box.group.classList.toggle('current', box === here || (box.shape.isFrame && current.includes(id)));
        box.group.classList.toggle('requested', id === requested);
    }
    for (const { arrow, group } of rendering.edges) {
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

/** @param {Levels} levels */
function listenToDiagram(levels) {
    const { session, viewport } = levels;
    const act = (/** @type {Event} */ event) => {
        const node = idUnder(event, 'node');
        const kind = node >= 0 && session.graph.nodes[node].kind;
        if (kind === 'plain') playNode(session, node);
        else if (kind === 'sub-graph' && levels.level !== null) levels.open(node);
        else session.change({ transition: idUnder(event, 'transition') });
    };
    viewport.svg.addEventListener('click', event => {
        if (!viewport.wasDragged) act(event);
    });
    viewport.svg.addEventListener('keydown', event => {
        if (idUnder(event, 'node') < 0 || (event.key !== 'Enter' && event.key !== ' ')) return;
        event.preventDefault();
        act(event);
    });
    addEventListener('keyup', event => {
        const box = event.key === 'Tab' && levels.rendering.boxes.get(idUnder(event, 'node'));
        if (box) viewport.reveal(box.shape);
    });
}

/** @param {Session} session */
export function diagramPanel(session) {
    const levels = new Levels(session);
    const { viewport } = levels;
    /** @type {Element[]} */
    let filled = [];
    let [shownLayer, shownNode, shownRoom] = [-1, -1, ''];
    listenToDiagram(levels);
    return () => {
        const node = session.history.output.layers[session.layer].node;
        const hasMoved = node !== shownNode || session.layer !== shownLayer;
        const wanted = session.nodeToReveal >= 0 ? session.nodeToReveal : node;
        const mustReveal = session.nodeToReveal >= 0 || hasMoved;
        if (mustReveal) levels.follow(wanted);
        const rendering = levels.rendering;
        const box = rendering.boxFor(wanted);
        const [room, isNew] = [JSON.stringify(viewport.room), !rendering.root.isConnected];
        if (isNew) viewport.show(rendering.root);
        if (isNew || (room !== shownRoom && !viewport.isUserPlaced))
            viewport.open(rendering.bounds, box ? box.shape : rendering.bounds);
        if (box && mustReveal) viewport.reveal(box.shape);
        [shownLayer, shownNode, shownRoom, session.nodeToReveal] = [session.layer, node, room, -1];
        for (const it of filled) it.setAttribute(it.classList.contains('weight') ? 'opacity' : 'width', '0');
        filled = showPlaybacks(session, rendering);
        highlight(session, rendering);
    };
}
