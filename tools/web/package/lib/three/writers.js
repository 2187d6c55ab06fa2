// Writes a pose to the objects of a scene. Only what the graph has moved at some time is written, so that the game may
// move the rest itself.
import { FLOATS_PER_TRANSFORM, MOVES_ROTATION, MOVES_SCALE, MOVES_TRANSLATION } from '../pose.js';
import { makeRotationLazy } from './rotation.js';

/** @typedef {any} Object3D */

/** Where the parts of an ag_transform start. */
const TRANSLATION = 0, ROTATION = 3, SCALE = 7;

export class TransformWriter {
    /** @param {Array<?Object3D>} objects by joint */
    constructor(objects) {
        this.objects = objects;
        /** @type {?Uint8Array} The MOVES_ bits from which the lists below were made. */
        this.moved = null;
        /** @type {any[]} Positions and scales. */
        this.vectors = [];
        /** @type {any[]} */
        this.quaternions = [];
        /** @type {number[]} Where each of the vectors starts among the transforms. */
        this.vectorPlaces = [];
        /** @type {number[]} */
        this.quaternionPlaces = [];
        this.clock = { writes: 0 };
    }

    /** @param {Uint8Array} moved */
    listTargets(moved) {
        Object.assign(this, { moved, vectors: [], quaternions: [], vectorPlaces: [], quaternionPlaces: [] });
        this.objects.forEach((object, joint) => {
            const parts = object ? moved[joint] : 0, first = joint * FLOATS_PER_TRANSFORM;
            if (parts & MOVES_TRANSLATION) this.addVector(object.position, first + TRANSLATION);
            if (parts & MOVES_SCALE) this.addVector(object.scale, first + SCALE);
            if (!(parts & MOVES_ROTATION)) return;
            this.quaternions.push(object.quaternion);
            this.quaternionPlaces.push(first + ROTATION);
            makeRotationLazy(object, this.clock);
        });
    }

    /**
     * @param {unknown} vector
     * @param {number} place
     */
    addVector(vector, place) {
        this.vectors.push(vector);
        this.vectorPlaces.push(place);
    }

    /**
     * @param {Float32Array} transforms
     * @param {Uint8Array} moved a new array whenever it has changed
     */
    write(transforms, moved) {
        if (moved !== this.moved) this.listTargets(moved);
        const { vectors, vectorPlaces, quaternions, quaternionPlaces } = this;
        for (let i = 0; i < vectors.length; i++) {
            const vector = vectors[i], at = vectorPlaces[i];
            vector.x = transforms[at];
            vector.y = transforms[at + 1];
            vector.z = transforms[at + 2];
        }
        for (let i = 0; i < quaternions.length; i++) {
            const quaternion = quaternions[i], at = quaternionPlaces[i];
            quaternion._x = transforms[at];
            quaternion._y = transforms[at + 1];
            quaternion._z = transforms[at + 2];
            quaternion._w = transforms[at + 3];
        }
        this.clock.writes++;
    }
}

/** The morph targets of one joint. */
export class MorphWriter {
    /**
     * @param {import('../pose.js').PoseBuffers} buffers
     * @param {number} curve
     * @param {Object3D[]} meshes
     */
    constructor(buffers, curve, meshes) {
        this.curve = curve;
        this.meshes = meshes;
        this.rest = buffers.curveRests[curve];
        this.moved = buffers.curvesMoved[curve];
    }

    /** @param {Float32Array} weights */
    write(weights) {
        const { meshes, rest, moved } = this;
        for (let target = 0; target < weights.length; target++) {
            if (weights[target] !== rest[target]) moved[target] = 1;
            if (!moved[target]) continue;
            for (let i = 0; i < meshes.length; i++) meshes[i].morphTargetInfluences[target] = weights[target];
        }
    }
}
