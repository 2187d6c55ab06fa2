// Panning and zooming the diagram.
import { find, onArrows } from './dom.js';
import { scaleIn, SMALLEST_READABLE } from './layout.js';

/** @typedef {import('./types.js').Box} Box */

const CLICK_SLACK = 4;

export class Viewport {
    /** @param {SVGSVGElement} frame */
    constructor(frame) {
        this.frame = frame;
        this.content = find('#diagram > g', SVGGElement);
        this.place = { x: 0, y: 0, scale: 1 };
        /** @type {Box} */
        this.bounds = { x: 0, y: 0, width: 1, height: 1 };
        /** Whether the pointer has moved since it was pressed, so that its release is no click. */
        this.wasDragged = false;
        /** Whether the user has chosen the view, which a change of room then leaves alone. */
        this.isUsers = false;
        this.listenToPointer();
        this.listenToKeys();
    }

    get room() {
        return { width: this.frame.clientWidth || 1, height: this.frame.clientHeight || 1 };
    }

    get fittingScale() {
        return scaleIn(this.bounds, this.room);
    }

    /**
     * @param {number} x
     * @param {number} y
     */
    moveTo(x, y, scale = this.place.scale) {
        this.place = { x, y, scale };
        this.content.setAttribute('transform', `translate(${x} ${y}) scale(${scale})`);
    }

    /**
     * As near to the middle as it gets without showing more emptiness than it must.
     * @param {import('./types.js').Point} point
     */
    centreOn(point, scale = this.place.scale) {
        const along = (/** @type {'x' | 'y'} */ axis, /** @type {'width' | 'height'} */ size) => {
            const spare = this.room[size] - this.bounds[size] * scale;
            const wanted = this.room[size] / 2 - (point[axis] - this.bounds[axis]) * scale;
            return (spare >= 0 ? spare / 2 : Math.max(spare, Math.min(wanted, 0))) - this.bounds[axis] * scale;
        };
        this.moveTo(along('x', 'width'), along('y', 'height'), scale);
    }

    /** @param {Element} picture */
    show(picture) {
        if (this.content.querySelector(':focus-visible')) this.frame.focus();
        this.content.replaceChildren(picture);
    }

    fit() {
        this.isUsers = false;
        this.centreOn(this.bounds, this.fittingScale);
    }

    /**
     * All of it, if that can be read.
     * @param {Box} bounds
     * @param {import('./types.js').Point} focus
     */
    open(bounds, focus) {
        this.bounds = bounds;
        this.isUsers = false;
        this.centreOn(focus, this.fittingScale >= SMALLEST_READABLE * 0.85 ? this.fittingScale : 0.75);
    }

    /** @param {Box} shape by its centre */
    reveal(shape) {
        const { x, y, scale } = this.place;
        const { width, height } = this.room;
        const isOut = Math.abs(x + shape.x * scale - width / 2) > (width - shape.width * scale) / 2 ||
            Math.abs(y + shape.y * scale - height / 2) > (height - shape.height * scale) / 2;
        if (isOut) this.centreOn(shape);
    }

    /**
     * @param {number} x
     * @param {number} y
     */
    panTo(x, y, scale = this.place.scale) {
        this.isUsers = true;
        this.moveTo(x, y, scale);
    }

    /** @param {number} factor */
    zoom(factor, about = { x: this.room.width / 2, y: this.room.height / 2 }) {
        const { x, y, scale } = this.place;
        const next = Math.max(Math.min(this.fittingScale, 0.2), Math.min(scale * factor, 4));
        this.panTo(about.x - (about.x - x) * next / scale, about.y - (about.y - y) * next / scale, next);
    }

    listenToPointer() {
        /** @type {?{x: number, y: number, place: import('./types.js').Point}} */
        let press = null;
        this.frame.addEventListener('pointerdown', event => {
            press = { x: event.clientX, y: event.clientY, place: this.place };
            this.wasDragged = false;
        });
        addEventListener('pointermove', event => {
            if (!event.buttons) press = null;
            if (!press) return;
            const [right, down] = [event.clientX - press.x, event.clientY - press.y];
            this.wasDragged = this.wasDragged || Math.hypot(right, down) > CLICK_SLACK;
            if (this.wasDragged) this.panTo(press.place.x + right, press.place.y + down);
        });
        this.frame.addEventListener('wheel', event => {
            event.preventDefault();
            const { left, top } = this.frame.getBoundingClientRect();
            const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
            const pointer = { x: event.clientX - left, y: event.clientY - top };
            this.zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 500)), pointer);
        }, { passive: false });
    }

    listenToKeys() {
        onArrows(this.frame, (right, down) => this.panTo(this.place.x - right * 60, this.place.y - down * 60));
        this.frame.addEventListener('keydown', event => {
            if (event.ctrlKey || event.metaKey) return;
            if (event.key === '+' || event.key === '=') this.zoom(1.25);
            if (event.key === '-') this.zoom(0.8);
            if (event.key === '0') this.fit();
        });
        find('#zoom-in', HTMLElement).addEventListener('click', () => this.zoom(1.25));
        find('#zoom-out', HTMLElement).addEventListener('click', () => this.zoom(0.8));
        find('#fit', HTMLElement).addEventListener('click', () => this.fit());
    }
}
