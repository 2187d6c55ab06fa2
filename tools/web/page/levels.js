// Decides whether a layer is shown whole or one level at a time, and shows the breadcrumbs that lead back up.
import { find, html } from './dom.js';
import { selfAndAncestors } from './drawing.js';
import { ownName, shortened } from './labels.js';
import { COMFORTABLE_SCALE, scaleIn } from './layout.js';
import { renderView } from './render.js';

/** A layer with more nodes than this is folded without trying whether it fits. */
const MOST_UNFOLDED_NODES = 40;

export class Levels {
    /**
     * @param {Session} session
     * @param {import('./viewport.js').Viewport} viewport
     */
    constructor(session, viewport) {
        this.session = session;
        this.viewport = viewport;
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
