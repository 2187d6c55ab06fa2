// The character as a skeleton that can be turned. The camera follows it over a floor, so that travel shows.
import { find, onArrows, onDrag } from './dom.js';
import { fillDot, startPainting, strokeLine, themeColour } from './paint.js';

/** @typedef {(place: number[]) => import('./types.js').Point & {depth: number}} Projection */

/** What riggers call the handles that an animator drags. They are joints too, but no part of the body. */
const HANDLE = /(^|[^a-zA-Z])(ik|[cC]trl|CTRL|[cC]ontrol|[pP]ole)([^a-z]|$)|(^|[^A-Z])IK/;
const FEWEST_IN_A_BODY = 10;

/**
 * The joints of the skins, or all if there is none; each with the nearest of them above it, or -1.
 * @param {import('./types.js').Graph} graph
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
 * @param {CanvasRenderingContext2D} pen
 * @param {Projection} project
 * @param {number[]} middle
 * @param {number} spacing
 */
function paintFloor(pen, project, [x, y, z], spacing) {
    const reach = 3 * spacing;
    pen.strokeStyle = themeColour('line');
    for (let i = -3; i < 3; i++) {
        const [across, along] = [(Math.ceil(x / spacing) + i) * spacing, (Math.ceil(z / spacing) + i) * spacing];
        strokeLine(pen, project([across, y, z - reach]), project([across, y, z + reach]));
        strokeLine(pen, project([x - reach, y, along]), project([x + reach, y, along]));
    }
}

/**
 * @param {import('./session.js').Session} session
 * @returns {import('./types.js').Panel}
 */
export function skeletonPanel(session) {
    const bones = findBones(session.graph);
    if (!bones.length) return () => {};
    const canvas = find('#skeleton canvas', HTMLCanvasElement);
    find('#skeleton', HTMLElement).hidden = false;
    const shownOf = (/** @type {number[][]} */ joints) => bones.map(it => joints[it.joint]);
    const rest = extentOf(shownOf(session.engine.joints()));
    let [yaw, pitch, size, held] = [-0.6, 0.25, rest.size, [0, 0]];
    const turn = (/** @type {number} */ right, /** @type {number} */ down) => {
        [yaw, pitch] = [yaw + right, Math.max(-1.5, Math.min(pitch + down, 1.5))];
        session.change({});
    };
    onDrag(canvas, (x, y, isStart) => {
        if (!isStart) turn((x - held[0]) / 80, (y - held[1]) / 80);
        held = [x, y];
    });
    onArrows(canvas, (right, down) => turn(right / 5, down / 5));
    return () => {
        const { pen, width, height } = startPainting(canvas);
        const joints = session.engine.joints();
        const now = extentOf(shownOf(joints));
        const count = bones.length;
        const [x, z] = [0, 2].map(axis => shownOf(joints).reduce((sum, it) => sum + it[axis], 0) / count);
        size = Math.max(rest.size, size * 0.995, Math.min(now.size, 1e30) * 0.85 || 0);
        const y = Math.max(rest.centre[1], now.centre[1] - size * 0.15);
        /** @type {Projection} */
        const project = place => {
            const [right, up, near] = [place[0] - x, place[1] - y, place[2] - z].map(it => it * height * 0.78 / size);
            const depth = near * Math.cos(yaw) - right * Math.sin(yaw);
            return { x: width / 2 + right * Math.cos(yaw) + near * Math.sin(yaw), depth,
                y: height * 0.48 - up * Math.cos(pitch) + depth * Math.sin(pitch) };
        };
        paintFloor(pen, project, [x, rest.floor, z], rest.size / 4);
        const placed = bones.map(it => ({ own: project(joints[it.joint]), parent: it.parent }));
        pen.lineCap = 'round';
        for (const { own, parent } of placed.sort((a, b) => a.own.depth - b.own.depth)) {
            const isNear = own.depth > -height / 40;
            Object.assign(pen, { lineWidth: isNear ? 3 : 2, fillStyle: themeColour('text') });
            pen.strokeStyle = themeColour(isNear ? 'accent' : 'edge');
            if (parent >= 0) strokeLine(pen, project(joints[parent]), own);
            fillDot(pen, own, 2);
        }
    };
}
