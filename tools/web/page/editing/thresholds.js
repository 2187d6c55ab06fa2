// The handles on the pad, by which a tree's thresholds are dragged in the mode Edit.
import { find, html, keepRows, onArrowKeys } from '../dom.js';
import { onSlide, snapped, stepFor } from '../inspector/widgets.js';
import { numberText } from '../labels.js';
import { isEditing } from './mode.js';

/** @typedef {import('../pad.js').Tree} Tree */

const STEPS_ACROSS = 40;

/**
 * Two thresholds may not be equal, so a handle passes over the place of another.
 * @param {Session} session
 * @param {Tree} tree as it was before the drag
 * @param {number} child
 * @param {number[]} shares of the pad's size by which it moves, right and up
 * @param {object} [mergeKey]
 */
function moveThreshold(session, { node, index, children, area, dimensions }, child, shares, mergeKey) {
    const point = [area.width, area.height].slice(0, dimensions).map((size, axis) => {
        const [from, step] = [children[child].threshold[axis], stepFor(size, STEPS_ACROSS)];
        return Math.abs(shares[axis] * size) < step / 2 ? from : snapped(from + shares[axis] * size, step);
    });
    const others = children.filter((_, other) => other !== child);
    const isTaken = others.some(it => point.every((value, axis) => value === it.threshold[axis]));
    const tree = session.pathOf({ node, motion: index });
    if (isTaken || !tree) return;
    const { document } = session;
    document.change(() => document.set([...tree, 'thresholds', child], dimensions === 1 ? point[0] : point), mergeKey);
}

export class ThresholdHandles {
    /**
     * @param {Session} session
     * @param {() => Tree} chosen
     */
    constructor(session, chosen) {
        this.session = session;
        this.chosen = chosen;
        this.holder = html('div', { class: 'thresholds' });
        /** @type {?Box} The pad keeps this area during a drag, so that the handle stays under the pointer. */
        this.heldArea = null;
        const canvas = find('#pad canvas', HTMLCanvasElement);
        const frame = html('div', { class: 'pad-frame' });
        canvas.replaceWith(frame);
        frame.append(canvas, this.holder);
    }

    /** @param {number} child */
    makeHandle(child) {
        const { session, holder } = this;
        const handle = html('button');
        onSlide(handle, () => {
            const tree = this.chosen();
            this.heldArea = tree.area;
            const { clientWidth: width, clientHeight: height } = holder;
            return (right, down, key) => moveThreshold(session, tree, child, [right / width, -down / height], key);
        });
        handle.addEventListener('lostpointercapture', () => {
            this.heldArea = null;
            session.change({});
        });
        onArrowKeys(handle, (right, down) => {
            const tree = this.chosen();
            const [across, up] = [tree.area.width, tree.area.height].map(size => stepFor(size, STEPS_ACROSS) / size);
            if (!session.isStale) moveThreshold(session, tree, child, [right * across, -down * up]);
        });
        return handle;
    }

    /** @param {string[]} names of the tree's motions */
    show(names) {
        const { children, area, dimensions } = this.chosen();
        const { holder } = this;
        const count = isEditing() && (this.heldArea || !this.session.isStale) ? children.length : 0;
        keepRows(holder, count, () => this.makeHandle(holder.children.length)).forEach((handle, child) => {
            const { threshold } = children[child];
            const percent = (/** @type {number} */ share) => `${100 * Math.max(0, Math.min(share, 1))}%`;
            handle.style.left = percent((threshold[0] - area.x) / area.width);
            handle.style.top = percent(1 - (threshold[1] - area.y) / area.height);
            const numbers = threshold.slice(0, dimensions).map(numberText).join(', ');
            handle.title = `The threshold of ${names[child]}: ${numbers}`;
        });
    }
}
