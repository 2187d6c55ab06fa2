// Reads an ag_pose into the module's memory, from where it is copied into arrays that the caller may keep.
import { checkInteger } from './arguments.js';
import { HeapArray, c } from './wasm.js';

export const FLOATS_PER_TRANSFORM = 10, FLOATS_PER_MATRIX = 16;
/** Bits, as in module/poses.c. */
export const MOVES_TRANSLATION = 1, MOVES_ROTATION = 2, MOVES_SCALE = 4;

/** What all characters of a graph share. A view that a method returns lasts until the next call. */
export class PoseBuffers {
    /** @param {import('./graph.js').Graph} graph */
    constructor({ resource, rig, model, joints, skins, curves }) {
        const floats = (/** @type {number} */ count) =>
            new HeapArray(Float32Array, resource.allocate(4 * count), count);
        this.jointCount = joints.length;
        this.transformBuffer = floats(joints.length * FLOATS_PER_TRANSFORM);
        this.matrixBuffer = floats(joints.length * FLOATS_PER_MATRIX);
        this.skinBuffers = skins.map(skin => floats(skin.joints.length * FLOATS_PER_MATRIX));
        this.curveBuffers = curves.map(curve => floats(curve.width));
        this.restTransforms =
            Float32Array.from(joints.flatMap(({ rest }) => [...rest.translation, ...rest.rotation, ...rest.scale]));
        this.restBuffer = floats(this.restTransforms.length);
        this.restBuffer.view().set(this.restTransforms);
        this.movedBuffer = new HeapArray(Uint8Array, resource.allocate(joints.length), joints.length);
        /** A byte of MOVES_ bits for each joint. It covers all transforms that `markMoved` has seen. */
        this.moved = new Uint8Array(joints.length);
        /** Characters are posed in this one's memory, which stays in the processor's cache. */
        this.workspace = resource.hold(c.ag_workspace_create(rig, 0), c.ag_workspace_destroy);
        /** The address of the character whose pose that holds, or 0. */
        this.posed = 0;
        /** Members of crowds have no pose of their own, and take turns with this one. */
        this.sparePose = resource.hold(c.ag_pose_create(model, 0), c.ag_pose_destroy);
        this.curveRests = curves.map((_, curve) => this.curve(this.sparePose, curve).slice());
        /** As `moved`, with a byte for each number of each curve. */
        this.curvesMoved = curves.map(curve => new Uint8Array(curve.width));
    }

    /** @param {number} pose */
    transforms(pose) {
        c.ag_pose_transforms(pose, this.transformBuffer.address, this.jointCount);
        return this.transformBuffer.view();
    }

    /** Takes the last transforms into `moved`, and returns that. It is a new array if it has changed. */
    markMoved() {
        const { transformBuffer, restBuffer, movedBuffer } = this;
        if (c.js_mark_moved(transformBuffer.address, restBuffer.address, movedBuffer.address, this.jointCount)) {
            this.moved = movedBuffer.view().slice();
        }
        return this.moved;
    }

    /** @param {number} pose */
    matrices(pose) {
        c.ag_pose_matrices(pose, this.matrixBuffer.address, this.jointCount);
        return this.matrixBuffer.view();
    }

    /** @param {number} skin */
    skinBuffer(skin) {
        if (!this.skinBuffers.length) throw new RangeError('the model has no skin');
        checkInteger('the skin', skin, 0, this.skinBuffers.length - 1);
        return this.skinBuffers[skin];
    }

    /**
     * @param {number} pose
     * @param {number} skin
     */
    skinning(pose, skin) {
        const buffer = this.skinBuffer(skin);
        this.matrices(pose);
        c.ag_pose_skin(pose, skin, this.matrixBuffer.address, buffer.address, buffer.length / FLOATS_PER_MATRIX);
        return buffer.view();
    }

    /**
     * @param {number} pose
     * @param {number} curve
     */
    curve(pose, curve) {
        const buffer = this.curveBuffers[curve];
        c.ag_pose_curve(pose, curve, buffer.address, buffer.length);
        return buffer.view();
    }
}

/** @param {import('./graph.js').Graph} graph */
export function poseBuffersOf(graph) {
    if (!graph.poseBuffers) throw new TypeError("the graph has no 'model', so there is no pose");
    return graph.poseBuffers;
}

/**
 * Copies numbers out of the module into an item of `arrays`, which is made when it is first needed.
 * @param {Float32Array[]} arrays
 * @param {number} index
 * @param {Float32Array} numbers
 */
export function copyOut(arrays, index, numbers) {
    const copy = arrays[index] || (arrays[index] = new Float32Array(numbers.length));
    copy.set(numbers);
    return copy;
}
