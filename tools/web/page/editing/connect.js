// Makes a transition by a drag from one node of the diagram to another.
import { selfAndAncestors } from '../diagram/drawing.js';
import { idOf } from '../diagram/render.js';
import { DRAG_THRESHOLD } from '../diagram/viewport.js';
import { svg } from '../dom.js';
import { showPanel } from '../stage/panels.js';
import { addTransition, canEnter, canLeave } from './add.js';
import { isEditing } from './mode.js';

/** @typedef {import('../diagram/levels.js').Levels} Levels */

/** A drag that rests this long on a folded sub-graph, or on a breadcrumb, opens that level. */
const OPENING_MILLISECONDS = 900;

class Connection {
    /**
     * @param {Levels} levels
     * @param {number} source
     * @param {PointerEvent} press
     */
    constructor(levels, source, press) {
        this.levels = levels;
        this.source = source;
        this.press = press;
        this.line = svg('line', { class: 'connection' });
        /** A drag leads back to its own node only if it has been outside. */
        this.hasLeft = false;
        this.target = -1;
        /** @type {?Element} The box or the breadcrumb under the pointer. */
        this.hovered = null;
        this.timer = 0;
    }

    /** @param {PointerEvent} event */
    move({ clientX, clientY }) {
        const { levels: { viewport, session: { graph } }, press, source } = this;
        const distance = Math.hypot(clientX - press.clientX, clientY - press.clientY);
        if (!viewport.wasDragged && distance <= DRAG_THRESHOLD) return;
        viewport.wasDragged = true;
        const { left, top } = viewport.svg.getBoundingClientRect();
        const start = this.levels.rendering.boxFor(source)?.group.getBoundingClientRect();
        const [x1, y1] = start ? [start.x + start.width / 2 - left, start.y + start.height / 2 - top] : [0, 0];
        for (const [name, value] of Object.entries({ x1, y1, x2: clientX - left, y2: clientY - top }))
            this.line.setAttribute(name, `${value}`);
        viewport.svg.append(this.line);
        const under = document.elementFromPoint(clientX, clientY)?.closest('[data-node], #levels button') ?? null;
        const node = idOf(under, 'node');
        this.hasLeft = this.hasLeft || node !== source;
        const isOwnFrame = under?.matches('.frame') && selfAndAncestors(graph, source).includes(node);
        this.target = node >= 0 && this.hasLeft && !isOwnFrame && canEnter(graph, node) ? node : -1;
        if (under !== this.hovered) this.hover(under);
    }

    /** @param {?Element} element */
    hover(element) {
        const { levels, target } = this;
        clearTimeout(this.timer);
        this.hovered?.classList.remove('target');
        this.hovered = element;
        if (target >= 0) element?.classList.add('target');
        const isFolded = levels.level !== null && levels.session.graph.nodes[target]?.kind === 'sub-graph';
        if (element instanceof HTMLElement) this.timer = window.setTimeout(() => element.click(), OPENING_MILLISECONDS);
        else if (isFolded) this.timer = window.setTimeout(() => levels.open(target), OPENING_MILLISECONDS);
    }

    end() {
        this.hover(null);
        this.line.remove();
    }
}

/** @param {Levels} levels */
export function listenForConnections(levels) {
    const { session, viewport } = levels;
    /** @type {?Connection} */
    let connection = null;
    const end = () => {
        connection?.end();
        connection = null;
    };
    viewport.svg.addEventListener('pointerdown', event => {
        const box = event.target instanceof Element ? event.target.closest('.node') : null;
        const source = idOf(box, 'node');
        if (!isEditing() || event.button || source < 0 || session.isStale || !canLeave(session.graph, source)) return;
        event.stopPropagation(); // The view must not pan.
        viewport.wasDragged = false;
        connection = new Connection(levels, source, event);
    }, { capture: true });
    addEventListener('pointermove', event => connection?.move(event));
    addEventListener('pointercancel', end);
    addEventListener('keyup', event => event.key === 'Escape' && end());
    addEventListener('pointerup', () => {
        const { source = -1, target = -1 } = connection ?? {};
        end();
        if (target < 0) return;
        session.select({ path: addTransition(session, source, target) });
        showPanel('inspector');
    });
    session.withGraph(end);
}
