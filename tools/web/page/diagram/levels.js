// Decides whether a layer is shown whole or one level at a time, and shows the breadcrumbs that lead back up.
import { find, html } from '../dom.js';
import { isEditing } from '../editing/mode.js';
import { ownName, shortened } from '../labels.js';
import { selfAndAncestors } from './drawing.js';
import { renderView } from './render.js';
import { Viewport } from './viewport.js';

/** A layer with sub-graphs opens folded if it has more plain nodes than this. */
const MOST_UNFOLDED_NODES = 16;

/**
 * Until an edit has been checked, the warnings are those of an earlier text, whose ids may no longer hold.
 * @param {Session} session
 */
function marksOf({ diagnostics, paths }) {
    return diagnostics.filter(it => it.node >= 0 || it.transition >= 0).map(({ version, path, message, ...own }) => {
        const { node, transition } = version === paths.version || !path ? own : paths.partAround(path);
        return { node: node < paths.graph.nodes.length ? node : -1, transition, message };
    });
}

export class Levels {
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
        /** What the renderings show. */
        this.shown = { graph: session.graph, diagnostics: session.diagnostics, marks: marksOf(session) };
        this.shownSelection = session.selection;
        this.breadcrumbs = find('#levels', HTMLElement);
        this.button = find('#fold', HTMLElement);
        this.button.addEventListener('click', () => {
            this.isFolded[session.layer] = !this.isFolded[session.layer];
            this.follow(session.history.output.layers[session.layer].node);
        });
    }

    /** After an edit, the level of the same path stays open. */
    catchUp() {
        const { graph, diagnostics, layer } = this.session;
        if (graph === this.shown.graph && diagnostics === this.shown.diagnostics) return;
        // New warnings wait while the pointer is pressed, since replacing what it is on would lose the click.
        if (graph === this.shown.graph && this.viewport.svg.matches(':active')) return;
        const old = this.shown;
        this.shown = { graph, diagnostics, marks: marksOf(this.session) };
        if (graph === old.graph && JSON.stringify(this.shown.marks) === JSON.stringify(old.marks)) return;
        const { path } = old.graph.nodes[this.level ?? -1] ?? {};
        this.renderings.clear();
        const level = graph.nodes.findIndex(it => it.layer === layer && it.path === path && it.kind === 'sub-graph');
        this.showFoldButton();
        this.open(this.isFolded[layer] ? level : null);
    }

    get rendering() {
        this.catchUp();
        const view = { layer: this.session.layer, level: this.level, isEditing: isEditing() };
        const key = JSON.stringify(view);
        const { graph, marks } = this.shown;
        const rendering = this.renderings.get(key) || renderView(graph, marks, view, this.viewport.room);
        this.renderings.set(key, rendering);
        return rendering;
    }

    showFoldButton() {
        const { graph, layer } = this.session;
        const own = graph.nodes.filter(it => it.layer === layer);
        const plainCount = own.filter(it => it.kind === 'plain').length;
        this.button.hidden = !own.some(it => it.kind === 'sub-graph');
        if (this.isFolded[layer] === undefined)
            this.isFolded[layer] = !this.button.hidden && plainCount > MOST_UNFOLDED_NODES;
        this.button.setAttribute('aria-pressed', `${this.isFolded[layer]}`);
    }

    /** @param {number} node whose level is to be shown */
    follow(node) {
        const { graph, layer } = this.session;
        this.showFoldButton();
        this.open(this.isFolded[layer] ? graph.nodes[node].parent : null);
    }

    /**
     * Opens the level of what is newly selected. A transition that is on the screen already leaves the level as it is.
     * @returns {Box | undefined} the place to bring into view
     */
    showSelection() {
        if (this.shownSelection === this.session.selection) return undefined;
        this.shownSelection = this.session.selection;
        const { graph, selection: { node, transition } } = this.session;
        const findLabel = () => this.rendering.edges.find(it => it.transition === transition)?.label;
        if (node >= 0) {
            this.follow(node);
            return this.rendering.boxFor(node)?.shape;
        }
        if (transition >= 0 && !findLabel()) {
            const { from, to } = graph.transitions[transition];
            this.follow(from.length ? from[0] : to);
        }
        return findLabel();
    }

    /** Opens the level around this one, and selects the sub-graph that was open. */
    goUp() {
        if (this.level !== null && this.level >= 0) this.session.select({ node: this.level });
    }

    /** @param {?number} level */
    open(level) {
        const { graph, layer } = this.session;
        const key = JSON.stringify([graph.layers[layer], level, graph.nodes[level ?? -1]?.path]);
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
