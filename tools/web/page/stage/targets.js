// Handles for the points of IK that variables give. Dragging one sets those variables, as their sliders would.
import { describeIk } from '../../package/tools.js';
import { strokeLine, themeColour } from '../canvas.js';
import { html, onArrowKeys } from '../dom.js';
import { roundedFor } from '../labels.js';

/** @typedef {import('../../package/tools.js').IkInput} IkInput */
/** @typedef {import('./camera.js').Camera} Camera */

/**
 * @typedef {object} Target
 * @property {string} role such as 'Pole'
 * @property {Array<?IkInput>} inputs x, y and z in model space. Null stands for the joint's own
 * @property {number} joint what it acts on
 */

const KEY_PIXELS = 8;
/** A handle that would be off the canvas stays this many pixels inside it. */
const EDGE_PIXELS = 10;
const SOLVER_STEPS = 8;
/** This keeps a variable whose axis points at the camera from running away. */
const DAMPING = 0.02;

/** @param {Target} target */
const variablesOf = ({ inputs }) => [...new Set(inputs.flatMap(it => it && it.variable >= 0 ? it.variable : []))];

/**
 * Solvers that share a point share its handle.
 * @param {import('../../package/index.js').Graph} graph
 * @returns {Target[]}
 */
function findTargets(graph) {
    const all = describeIk(graph).flatMap(({ type, joints, target, pole, grounds }) => [
        ...type === 'feet' ? [] : [{ role: 'Target', inputs: target, joint: joints[joints.length - 1] }],
        ...pole ? [{ role: 'Pole', inputs: pole, joint: joints[1] }] : [],
        ...grounds.map((it, leg) => ({ role: 'Ground', inputs: [null, it, null], joint: joints[3 * leg + 3] })),
    ]);
    return [...new Map(all.filter(it => variablesOf(it).length).map(it => [JSON.stringify(it.inputs), it])).values()];
}

/**
 * Returns the values nearest to `start` that put a point under the pointer, or as close to it as they can. So three
 * variables move it across the view, two in their plane and one along its axis. The method is damped least squares.
 * @param {(values: number[]) => Point} pixelOf
 * @param {number[]} start
 * @param {Point} pointer
 * @param {number} unit the length that is a pixel
 */
function solve(pixelOf, start, pointer, unit) {
    let values = start;
    for (let step = 0; step < SOLVER_STEPS; step++) {
        const [now, here] = [values, pixelOf(values)];
        const slopes = now.map((_, index) => pixelOf(now.map((it, i) => i === index ? it + unit : it)))
            .map(it => ({ x: it.x - here.x, y: it.y - here.y }));
        const sum = (/** @type {'x' | 'y'} */ a, /** @type {'x' | 'y'} */ b) =>
            slopes.reduce((total, it) => total + it[a] * it[b], a === b ? DAMPING : 0);
        const [xx, xy, yy] = [sum('x', 'x'), sum('x', 'y'), sum('y', 'y')];
        const [right, down] = [pointer.x - here.x, pointer.y - here.y];
        const [pullX, pullY] = [yy * right - xy * down, xx * down - xy * right].map(it => it / (xx * yy - xy * xy));
        values = now.map((it, i) => it + (slopes[i].x * pullX + slopes[i].y * pullY) * unit);
    }
    return values;
}

class Handle {
    /**
     * @param {Session} session
     * @param {Camera} camera
     * @param {Target} target
     */
    constructor(session, camera, target) {
        this.session = session;
        this.camera = camera;
        this.target = target;
        this.variables = variablesOf(target);
        /** As last painted: the variables' values, the joint in model space, and the handle's pixel. */
        this.shown = { values: [0], joint: [0, 0, 0], pixel: { x: 0, y: 0 } };
        const label = `${target.role}: ${this.variables.map(it => session.graph.variables[it].name).join(', ')}`;
        const looks = `target ${target.role.toLowerCase()}`;
        this.element = html('button', { class: looks, title: label, 'aria-label': label });
        this.listen();
    }

    listen() {
        const { element } = this;
        let [press, before] = [{ x: 0, y: 0 }, this.shown];
        const move = (/** @type {typeof before} */ from, /** @type {number} */ right, /** @type {number} */ down) =>
            this.moveTo(from.values, { x: from.pixel.x + right, y: from.pixel.y + down });
        element.addEventListener('pointerdown', event => {
            element.setPointerCapture(event.pointerId);
            [press, before] = [{ x: event.clientX, y: event.clientY }, this.shown];
        });
        element.addEventListener('pointermove', event => {
            if (!element.hasPointerCapture(event.pointerId)) return;
            move(before, event.clientX - press.x, event.clientY - press.y);
        });
        onArrowKeys(element, (right, down) => move(this.shown, right * KEY_PIXELS, down * KEY_PIXELS));
    }

    /** @param {number[]} values of its variables */
    pixelOf(values) {
        const point = this.target.inputs.map((it, axis) =>
            !it ? this.shown.joint[axis] : it.variable < 0 ? it.number : values[this.variables.indexOf(it.variable)]);
        return this.camera.project(this.session.engine.placement.place(point));
    }

    /**
     * @param {number[]} start
     * @param {Point} pixel
     */
    moveTo(start, pixel) {
        const { session, camera } = this, unit = camera.distance / camera.focalLength;
        solve(it => this.pixelOf(it), start, pixel, unit).forEach((wanted, index) => {
            const variable = this.variables[index], { min, max } = session.graph.variables[variable];
            const value = Math.max(min, Math.min(roundedFor(unit * camera.room.height, wanted), max));
            if (Number.isFinite(value)) session.applyInput({ variable, value });
        });
    }

    /**
     * Places the handle, and draws a line from its joint to it.
     * @param {CanvasRenderingContext2D} ctx
     */
    paint(ctx) {
        const { engine } = this.session, { width, height } = this.camera.room;
        const [variables, joint] = [engine.variables(), engine.modelJoints()[this.target.joint]];
        this.shown = { ...this.shown, joint, values: this.variables.map(it => variables[it].target) };
        const point = this.pixelOf(this.shown.values);
        const within = (/** @type {number} */ it, /** @type {number} */ size) =>
            Math.max(EDGE_PIXELS, Math.min(it, size - EDGE_PIXELS));
        const pixel = this.shown.pixel = { x: within(point.x, width), y: within(point.y, height) };
        Object.assign(this.element.style, { left: `${pixel.x}px`, top: `${pixel.y}px` });
        ctx.save();
        Object.assign(ctx, { strokeStyle: themeColour('taken'), lineWidth: 1.5 }).setLineDash([4, 4]);
        strokeLine(ctx, this.camera.project(engine.placement.place(joint)), point);
        ctx.restore();
    }
}

/**
 * @param {Session} session
 * @param {Camera} camera
 */
export function makeHandles(session, camera) {
    return findTargets(session.engine.loaded).map(target => new Handle(session, camera, target));
}
