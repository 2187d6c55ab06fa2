// Shows the character as a skeleton that can be turned. The camera follows it over a floor grid, so that travel shows.
import { fillDot, startPainting, strokeLine, themeColour } from './canvas.js';
import { find, onArrowKeys, onDrag } from './dom.js';

/** @typedef {(place: number[]) => Point & {depth: number}} Projection */

/** This matches the names of IK and control handles. They are joints too, but no part of the body. */
const HANDLE = /(^|[^a-zA-Z])(ik|[cC]trl|CTRL|[cC]ontrol|[pP]ole)([^a-z]|$)|(^|[^A-Z])IK/;
const FEWEST_IN_A_BODY = 10;
/** The camera's angles are radians. */
const [FIRST_YAW, FIRST_PITCH, STEEPEST_PITCH, TURN_PER_PIXEL, TURN_PER_KEY] = [-0.6, 0.25, 1.5, 1 / 80, 0.2];
/** The camera zooms out at once for a larger pose, and back in by this factor at each redraw. */
const ZOOM_RETURN = 0.995;
/** These are shares of the canvas's height: the character's size, and how far down its middle is. */
const [SHOWN_SIZE, SHOWN_MIDDLE] = [0.78, 0.48];

/**
 * Returns the skins' joints, or all joints if there is no skin. Each comes with its nearest shown ancestor, or -1.
 * @param {Graph} graph
 */
function findBones({ joints, skinned }) {
    const all = skinned.length ? skinned : [...joints.keys()];
    const body = all.filter(it => !HANDLE.test(joints[it].name));
    const shown = new Set(body.length > all.length / 4 ? body : all);
    const bones = [...shown].map(joint => {
        let parent = joints[joint].parent;
        while (parent >= 0 && !shown.has(parent)) parent = joints[parent].parent;
        return { joint, parent };
    });
    // A root with one child is the point on the floor that carries the hips, and would look like a third leg.
    const roots = new Set(bones.filter(it => it.parent < 0).map(it => it.joint));
    const carried = bones.filter(it => roots.has(it.parent));
    if (carried.length === 1 && bones.length > FEWEST_IN_A_BODY) carried[0].parent = -1;
    return bones;
}

/** @param {number[][]} places */
function extentOf(places) {
    const least = [0, 1, 2].map(axis => places.reduce((it, place) => Math.min(it, place[axis]), Infinity));
    const most = [0, 1, 2].map(axis => places.reduce((it, place) => Math.max(it, place[axis]), -Infinity));
    const centre = least.map((it, axis) => (it + most[axis]) / 2);
    return { centre, floor: Math.min(least[1], 0), size: Math.max(...most.map((it, axis) => it - least[axis])) || 1 };
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Projection} project
 * @param {number[]} middle
 * @param {number} spacing
 */
function paintFloor(ctx, project, [x, y, z], spacing) {
    const reach = 3 * spacing;
    ctx.strokeStyle = themeColour('line');
    for (let i = -3; i < 3; i++) {
        const [across, along] = [(Math.ceil(x / spacing) + i) * spacing, (Math.ceil(z / spacing) + i) * spacing];
        strokeLine(ctx, project([across, y, z - reach]), project([across, y, z + reach]));
        strokeLine(ctx, project([x - reach, y, along]), project([x + reach, y, along]));
    }
}

/** @param {Session} session */
export function skeletonPanel(session) {
    const bones = findBones(session.graph);
    if (!bones.length) return () => {};
    const canvas = find('#skeleton canvas', HTMLCanvasElement);
    find('#skeleton', HTMLElement).hidden = false;
    const shownOf = (/** @type {number[][]} */ joints) => bones.map(it => joints[it.joint]);
    const rest = extentOf(shownOf(session.engine.joints()));
    let [yaw, pitch, size, held] = [FIRST_YAW, FIRST_PITCH, rest.size, [0, 0]];
    const turn = (/** @type {number} */ right, /** @type {number} */ down) => {
        [yaw, pitch] = [yaw + right, Math.max(-STEEPEST_PITCH, Math.min(pitch + down, STEEPEST_PITCH))];
        session.change({});
    };
    onDrag(canvas, (x, y, isStart) => {
        if (!isStart) turn((x - held[0]) * TURN_PER_PIXEL, (y - held[1]) * TURN_PER_PIXEL);
        held = [x, y];
    });
    onArrowKeys(canvas, (right, down) => turn(right * TURN_PER_KEY, down * TURN_PER_KEY));
    return () => {
        const { ctx, width, height } = startPainting(canvas);
        const joints = session.engine.joints();
        const now = extentOf(shownOf(joints));
        const [x, z] = [0, 2].map(axis => shownOf(joints).reduce((sum, it) => sum + it[axis], 0) / bones.length);
        size = Math.max(rest.size, size * ZOOM_RETURN, Math.min(now.size, 1e30) * 0.85 || 0);
        const y = Math.max(rest.centre[1], now.centre[1] - size * 0.15);
        const scale = height * SHOWN_SIZE / size;
        /** @type {Projection} */
        const project = place => {
            const [right, up, near] = [place[0] - x, place[1] - y, place[2] - z].map(it => it * scale);
            const depth = near * Math.cos(yaw) - right * Math.sin(yaw);
            return { x: width / 2 + right * Math.cos(yaw) + near * Math.sin(yaw), depth,
                y: height * SHOWN_MIDDLE - up * Math.cos(pitch) + depth * Math.sin(pitch) };
        };
        paintFloor(ctx, project, [x, rest.floor, z], rest.size / 4);
        const placed = bones.map(it => ({ own: project(joints[it.joint]), parent: it.parent }));
        ctx.lineCap = 'round';
        for (const { own, parent } of placed.sort((a, b) => a.own.depth - b.own.depth)) {
            const isNear = own.depth > -height / 40;
            Object.assign(ctx, { lineWidth: isNear ? 3 : 2, fillStyle: themeColour('text') });
            ctx.strokeStyle = themeColour(isNear ? 'accent' : 'edge');
            if (parent >= 0) strokeLine(ctx, project(joints[parent]), own);
            fillDot(ctx, own, 2);
        }
    };
}
