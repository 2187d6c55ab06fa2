// Paints a model's joints and bones.
import { fillDot, strokeLine, themeColour } from '../canvas.js';

/** This matches the names of IK and control handles. They are joints too, but no part of the body. */
const HANDLE = /(^|[^a-zA-Z])(ik|[cC]trl|CTRL|[cC]ontrol|[pP]ole)([^a-z]|$)|(^|[^A-Z])IK/;
const FEWEST_IN_A_BODY = 10;
/** Bones beyond this share of the camera's distance are paler, which tells the far side from the near. */
const FAR_SIDE = 1.01;

/**
 * Returns the skins' joints, or all joints if there is no skin. Each comes with its nearest shown ancestor, or -1.
 * @param {Graph} graph
 */
export function findBones({ joints, skinned }) {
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

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {import('./camera.js').Camera} camera
 * @param {ReturnType<typeof findBones>} bones
 * @param {number[][]} joints
 */
export function paintSkeleton(ctx, camera, bones, joints) {
    const placed = bones.map(it => ({ own: camera.project(joints[it.joint]), parent: it.parent }));
    Object.assign(ctx, { lineCap: 'round', fillStyle: themeColour('text') });
    for (const { own, parent } of placed.sort((a, b) => b.own.depth - a.own.depth)) {
        const isNear = own.depth < FAR_SIDE;
        Object.assign(ctx, { lineWidth: isNear ? 3 : 2, strokeStyle: themeColour(isNear ? 'accent' : 'edge') });
        if (parent >= 0) strokeLine(ctx, camera.project(joints[parent]), own);
        fillDot(ctx, own, 2.5);
    }
}
