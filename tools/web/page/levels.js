// Whether a layer is shown whole or one level at a time, and the way back up.
import { find, html } from './dom.js';
import { nodeAndAbove } from './drawing.js';
import { scaleIn, SMALLEST_READABLE } from './layout.js';
import { drawPicture } from './picture.js';
import { ownName, shortened } from './words.js';

/** @typedef {ReturnType<typeof drawPicture>} Picture */

/** More than these cannot be read on one screen, so it is not tried. */
const MOST_UNFOLDED_NODES = 40;

export class Levels {
    /**
     * @param {import('./session.js').Session} session
     * @param {import('./viewport.js').Viewport} viewport
     */
    constructor(session, viewport) {
        this.session = session;
        this.viewport = viewport;
        /** @type {Map<string, Picture>} Each is laid out when it is first shown. */
        this.pictures = new Map();
        /** @type {boolean[]} For each layer that has been shown. */
        this.isFolded = [];
        /** @type {?number} */
        this.level = null;
        this.trail = find('#levels', HTMLElement);
        this.button = find('#fold', HTMLElement);
        this.button.addEventListener('click', () => {
            this.isFolded[session.layer] = !this.isFolded[session.layer];
            this.follow(session.recording.output.layers[session.layer].node);
        });
    }

    get picture() {
        const { graph, layer, data } = this.session;
        const key = `${layer} ${this.level}`;
        const picture = this.pictures.get(key) ||
            drawPicture(graph, { layer, level: this.level }, data.warnings, this.viewport.room);
        this.pictures.set(key, picture);
        return picture;
    }

    /** @param {number} node that is to be in the picture */
    follow(node) {
        const { graph, layer } = this.session;
        const own = graph.nodes.filter(it => it.layer === layer);
        this.button.hidden = !own.some(it => it.kind === 'sub-graph');
        if (this.isFolded[layer] === undefined) {
            this.level = null;
            this.isFolded[layer] = !this.button.hidden && (own.length > MOST_UNFOLDED_NODES ||
                scaleIn(this.picture.bounds, this.viewport.room) < SMALLEST_READABLE * 1.1);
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
        if (this.trail.dataset.key === key) return;
        this.trail.dataset.key = key;
        const levels = level === null || level < 0 ? [] : [-1, ...nodeAndAbove(graph, level).reverse()];
        if (this.trail.querySelector(':focus-visible')) this.viewport.frame.focus();
        this.trail.replaceChildren(...levels.map(it => {
            const name = shortened(it < 0 ? graph.layers[layer] : ownName(graph.nodes[it]));
            const button = html('button', { 'aria-pressed': `${it === level}` }, [name]);
            button.addEventListener('click', () => this.open(it));
            return button;
        }));
    }
}
