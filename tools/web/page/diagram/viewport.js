// Pans and zooms the diagram.
import { find, onArrowKeys, onWheel } from '../dom.js';
import { scaleIn } from '../layout/layout.js';

/** A pointer that moves further than this many pixels drags, and does not click. */
export const DRAG_THRESHOLD = 4;
const [ZOOM_STEP, SMALLEST_ZOOM, LARGEST_ZOOM] = [1.25, 0.2, 4];
/** A drawing opens whole if it fits at the first scale. Otherwise a part of it is shown at the second. */
const [SMALLEST_WHOLE_SCALE, PARTIAL_SCALE] = [0.55, 0.75];
const KEY_PAN_PIXELS = 60;

export class Viewport {
    /** @param {SVGSVGElement} svg */
    constructor(svg) {
        this.svg = svg;
        this.content = find('#diagram > g', SVGGElement);
        this.transform = { x: 0, y: 0, scale: 1 };
        /** @type {Box} */
        this.bounds = { x: 0, y: 0, width: 1, height: 1 };
        /** Whether the pointer has moved since it was pressed, so that its release is no click. */
        this.wasDragged = false;
        /** Whether the user has panned or zoomed. A change of the window's size then leaves the view alone. */
        this.isUserPlaced = false;
        /** Whether the drawing was fitted when it was last opened. */
        this.isWhole = true;
        this.listenToPointer();
        this.listenToKeys();
    }

    get room() {
        return { width: this.svg.clientWidth || 1, height: this.svg.clientHeight || 1 };
    }

    get fittingScale() {
        return scaleIn(this.bounds, this.room);
    }

    /** @param {Point} origin where the drawing's origin is to lie */
    moveTo({ x, y }, scale = this.transform.scale) {
        this.transform = { x, y, scale };
        this.content.setAttribute('transform', `translate(${x} ${y}) scale(${scale})`);
    }

    /**
     * Brings a point as near to the middle as it can without showing needless empty space.
     * @param {Point} point
     */
    centreOn(point, scale = this.transform.scale) {
        const along = (/** @type {'x' | 'y'} */ axis, /** @type {'width' | 'height'} */ size) => {
            const spare = this.room[size] - this.bounds[size] * scale;
            const wanted = this.room[size] / 2 - (point[axis] - this.bounds[axis]) * scale;
            return (spare >= 0 ? spare / 2 : Math.max(spare, Math.min(wanted, 0))) - this.bounds[axis] * scale;
        };
        this.moveTo({ x: along('x', 'width'), y: along('y', 'height') }, scale);
    }

    /** @param {Element} rendering */
    show(rendering) {
        if (this.content.querySelector(':focus-visible')) this.svg.focus();
        this.content.replaceChildren(rendering);
    }

    fit() {
        this.isWhole = true;
        this.isUserPlaced = false;
        this.centreOn(this.bounds, this.fittingScale);
    }

    /**
     * Shows the whole drawing if that can be read, and otherwise the part around `focus`.
     * @param {Box} bounds
     * @param {Point} focus
     */
    open(bounds, focus) {
        this.bounds = bounds;
        this.isUserPlaced = false;
        this.isWhole = this.fittingScale >= SMALLEST_WHOLE_SCALE;
        this.centreOn(focus, this.isWhole ? this.fittingScale : PARTIAL_SCALE);
    }

    /**
     * Takes a new drawing of the same view. The pan and the zoom stay, unless the view had fitted the old one.
     * @param {Box} bounds
     * @param {Point} focus
     */
    keep(bounds, focus) {
        if (!this.isUserPlaced && this.isWhole) this.open(bounds, focus);
        else this.bounds = bounds;
    }

    /** @param {Box} shape whose `x` and `y` are its centre */
    reveal(shape) {
        const { x, y, scale } = this.transform;
        const { width, height } = this.room;
        const isOut = Math.abs(x + shape.x * scale - width / 2) > (width - shape.width * scale) / 2 ||
            Math.abs(y + shape.y * scale - height / 2) > (height - shape.height * scale) / 2;
        if (isOut) this.centreOn(shape);
    }

    /** @param {Point} origin */
    panTo(origin, scale = this.transform.scale) {
        this.isUserPlaced = true;
        this.moveTo(origin, scale);
    }

    /** @param {number} factor */
    zoom(factor, about = { x: this.room.width / 2, y: this.room.height / 2 }) {
        const { x, y, scale } = this.transform;
        const next = Math.max(Math.min(this.fittingScale, SMALLEST_ZOOM), Math.min(scale * factor, LARGEST_ZOOM));
        this.panTo({ x: about.x - (about.x - x) * next / scale, y: about.y - (about.y - y) * next / scale }, next);
    }

    listenToPointer() {
        /** @type {?{x: number, y: number, transform: Point}} */
        let press = null;
        this.svg.addEventListener('pointerdown', event => {
            press = { x: event.clientX, y: event.clientY, transform: this.transform };
            this.wasDragged = false;
        });
        addEventListener('pointermove', event => {
            if (!event.buttons) press = null;
            if (!press) return;
            const [right, down] = [event.clientX - press.x, event.clientY - press.y];
            this.wasDragged = this.wasDragged || Math.hypot(right, down) > DRAG_THRESHOLD;
            if (this.wasDragged) this.panTo({ x: press.transform.x + right, y: press.transform.y + down });
        });
        onWheel(this.svg, (factor, pointer, sideways) => {
            if (sideways) this.panTo({ x: this.transform.x - sideways, y: this.transform.y });
            else this.zoom(factor, pointer);
        });
    }

    listenToKeys() {
        onArrowKeys(this.svg, (right, down) =>
            this.panTo({ x: this.transform.x - right * KEY_PAN_PIXELS, y: this.transform.y - down * KEY_PAN_PIXELS }));
        this.svg.addEventListener('keydown', event => {
            if (event.ctrlKey || event.metaKey) return;
            if (event.key === '+' || event.key === '=') this.zoom(ZOOM_STEP);
            if (event.key === '-') this.zoom(1 / ZOOM_STEP);
            if (event.key === '0') this.fit();
        });
        find('#zoom-in', HTMLElement).addEventListener('click', () => this.zoom(ZOOM_STEP));
        find('#zoom-out', HTMLElement).addEventListener('click', () => this.zoom(1 / ZOOM_STEP));
        find('#fit', HTMLElement).addEventListener('click', () => this.fit());
    }
}
