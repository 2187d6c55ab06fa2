// A camera that orbits the character and follows it. three.js and the 2D canvas both draw through it. What it shows
// depends only on the moment and on the user, so scrubbing gives the same picture again.
import { onArrowKeys, onWheel } from '../dom.js';

/** @typedef {{centre: number[], size: number, floor: number}} Extent `size` is its longest side. */

/** Angles are radians. The field of view is that of the canvas's height. */
export const FIELD_OF_VIEW = 0.5;
const [FIRST_YAW, FIRST_PITCH, STEEPEST_PITCH, TURN_PER_PIXEL, PIXELS_PER_KEY] = [0.6, 0.2, 1.5, 1 / 100, 20];
const [SMALLEST_ZOOM, LARGEST_ZOOM, ZOOM_STEP] = [0.1, 4, 1.25];
/** At first the character's size is at most these shares of the canvas's width and height. */
const [SHOWN_WIDTH, SHOWN_HEIGHT] = [1, 0.72];
/** The pose may stray this share of the character's size before the camera follows, so that it does not bob along. */
const SLACK = 0.25;
/** Nothing is drawn nearer than this share of the camera's distance. */
export const NEAREST = 0.05;

/**
 * @param {number[]} a
 * @param {number[]} b
 */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/**
 * @param {number[][]} places
 * @returns {Extent}
 */
export function extentOf(places) {
    const least = [0, 1, 2].map(axis => places.reduce((it, place) => Math.min(it, place[axis]), Infinity));
    const most = [0, 1, 2].map(axis => places.reduce((it, place) => Math.max(it, place[axis]), -Infinity));
    const centre = least.map((it, axis) => (it + most[axis]) / 2);
    return { centre, floor: Math.min(least[1], 0), size: Math.max(...most.map((it, axis) => it - least[axis])) || 1 };
}

export class Camera {
    constructor() {
        this.yaw = FIRST_YAW;
        this.pitch = FIRST_PITCH;
        this.zoom = 1;
        /** What the user has added to the point that it looks at. */
        this.shift = [0, 0, 0];
        // `follow` sets the rest.
        this.target = [0, 0, 0];
        this.distance = 1;
        this.room = { width: 1, height: 1 };
        this.axes = { right: [1, 0, 0], up: [0, 1, 0], back: [0, 0, 1] };
    }

    /** The pixels of a unit that is one unit away. */
    get focalLength() {
        return this.room.height / 2 / Math.tan(FIELD_OF_VIEW / 2);
    }

    get position() {
        return this.target.map((it, axis) => it + this.axes.back[axis] * this.distance);
    }

    /**
     * The first two are at rest, where root motion has taken them.
     * @param {Extent} body all that is to be seen
     * @param {Extent} rest its joints
     * @param {Extent} pose its joints now
     * @param {Size} room
     */
    follow(body, rest, pose, room) {
        const [sin, cos] = [Math.sin(this.yaw), Math.cos(this.yaw)];
        const [rise, run] = [Math.sin(this.pitch), Math.cos(this.pitch)];
        this.axes = { right: [cos, 0, -sin], up: [-sin * rise, run, -cos * rise], back: [sin * run, rise, cos * run] };
        this.room = room;
        const beyondSlack = (/** @type {number} */ it) => Math.sign(it) * Math.max(Math.abs(it) - SLACK * body.size, 0);
        const size = body.size + Math.max(beyondSlack(pose.size - rest.size), 0);
        this.target = body.centre.map((it, i) => it + this.shift[i] + beyondSlack(pose.centre[i] - rest.centre[i]));
        const pixels = Math.min(room.width * SHOWN_WIDTH, room.height * SHOWN_HEIGHT) * this.zoom;
        this.distance = this.focalLength * size / pixels;
    }

    /**
     * Returns a place's pixel, and its depth as a share of the camera's distance.
     * @param {number[]} place
     */
    project(place) {
        const { axes, room, distance } = this, offset = place.map((it, axis) => it - this.target[axis]);
        const depth = 1 - dot(offset, axes.back) / distance;
        const scale = this.focalLength / distance / Math.max(depth, NEAREST);
        const [right, up] = [dot(offset, axes.right) * scale, dot(offset, axes.up) * scale];
        return { x: room.width / 2 + right, y: room.height / 2 - up, depth };
    }

    /**
     * @param {number} right pixels
     * @param {number} down
     * @param {boolean} isPan
     */
    drag(right, down, isPan) {
        if (isPan) {
            const { axes } = this, unit = this.distance / this.focalLength;
            this.shift = this.shift.map((it, axis) => it + (down * axes.up[axis] - right * axes.right[axis]) * unit);
        } else {
            this.yaw -= right * TURN_PER_PIXEL;
            this.pitch = Math.max(-STEEPEST_PITCH, Math.min(this.pitch + down * TURN_PER_PIXEL, STEEPEST_PITCH));
        }
    }

    /** @param {number} factor */
    zoomBy(factor) {
        this.zoom = Math.max(SMALLEST_ZOOM, Math.min(this.zoom * factor, LARGEST_ZOOM));
    }

    reset() {
        Object.assign(this, { yaw: FIRST_YAW, pitch: FIRST_PITCH, zoom: 1, shift: [0, 0, 0] });
    }
}

/**
 * @param {Camera} camera
 * @param {HTMLElement} canvas
 * @param {() => void} redraw
 */
export function steerCamera(camera, canvas, redraw) {
    let held = { x: 0, y: 0 };
    canvas.addEventListener('pointerdown', event => {
        canvas.setPointerCapture(event.pointerId);
        held = { x: event.clientX, y: event.clientY };
    });
    canvas.addEventListener('pointermove', event => {
        if (!canvas.hasPointerCapture(event.pointerId)) return;
        camera.drag(event.clientX - held.x, event.clientY - held.y, event.shiftKey || event.buttons > 1);
        held = { x: event.clientX, y: event.clientY };
        redraw();
    });
    canvas.addEventListener('contextmenu', event => event.preventDefault());
    canvas.addEventListener('dblclick', () => camera.reset());
    onWheel(canvas, factor => camera.zoomBy(factor));
    onArrowKeys(canvas, (right, down) => camera.drag(right * PIXELS_PER_KEY, down * PIXELS_PER_KEY, false));
    canvas.addEventListener('keydown', event => {
        if (event.ctrlKey || event.metaKey) return;
        if (event.key === '+' || event.key === '=') camera.zoomBy(ZOOM_STEP);
        if (event.key === '-') camera.zoomBy(1 / ZOOM_STEP);
        if (event.key === '0') camera.reset();
    });
    for (const type of ['dblclick', 'wheel', 'keydown']) canvas.addEventListener(type, redraw);
}
