// Writes a character's pose and root motion to a scene of three.js.
import { NO_OPTIONS, checkOptions, wrongType } from '../arguments.js';
import { Character } from '../character.js';
import { Graph } from '../graph.js';
import { Instance } from '../instance.js';
import { poseBuffersOf } from '../pose.js';
import { findMorphedMeshes, findObjects } from './objects.js';
import { MorphWriter, TransformWriter } from './writers.js';

/** @typedef {any} Object3D */

const OPTIONS = { rootMotion: 'any' };
const MOST_LISTED = 5;

/**
 * A file may have several scenes, so whole skins may be absent. But a part of one means that the model is another.
 * @param {Graph} graph
 * @param {Array<?Object3D>} objects
 */
function checkFit(graph, objects) {
    const isFound = (/** @type {number} */ id) => !!objects[id];
    const skinned = graph.skins.flatMap(skin => skin.joints), needed = skinned.length ? skinned : [...objects.keys()];
    const partial = graph.skins.find(({ joints }) => joints.some(isFound) && !joints.every(isFound));
    if (!partial && needed.some(isFound)) return;
    const missing = (partial ? partial.joints : needed).filter(id => !isFound(id));
    const names = missing.slice(0, MOST_LISTED).map(id => `'${graph.joints[id].name}'`).join(', ');
    const more = missing.length > MOST_LISTED ? ` and ${missing.length - MOST_LISTED} more` : '';
    throw new RangeError(`the scene is not the graph's model: it has no ${names}${more}`);
}

/**
 * Object3D.clone copies the bones, but leaves the meshes bound to those of the original. They would never move.
 * @param {Object3D} scene
 * @param {Array<?Object3D>} objects
 */
function checkBinding(scene, objects) {
    /** @type {Object3D[]} */
    const bones = [];
    scene.traverse((/** @type {Object3D} */ it) => it.skeleton && bones.push(...it.skeleton.bones));
    const byName = new Map(objects.flatMap(it => it ? [[it.name, it]] : []));
    const namesakes = bones.filter(it => it && byName.has(it.name));
    if (namesakes.length && !namesakes.some(it => objects.includes(it))) {
        throw new RangeError("the scene's meshes follow the bones of another scene: copy it with SkeletonUtils.clone");
    }
}

/**
 * @param {string} what
 * @param {any} given
 */
function sceneOf(what, given) {
    const scene = given && !given.isObject3D && given.scene ? given.scene : given;
    if (!scene || !scene.isObject3D) throw wrongType(what, 'a loaded glTF file or an Object3D', given);
    return scene;
}

/**
 * @param {Object3D} ancestor
 * @param {Object3D} object
 */
function holds(ancestor, object) {
    while (object && object !== ancestor) object = object.parent;
    return object === ancestor;
}

/**
 * Makes the axis of a turn that of its mirror image, if the scale has negative parts.
 * @param {any} axis
 * @param {{x: number, y: number, z: number}} scale
 */
function mirrorAxis(axis, scale) {
    if (scale.y * scale.z < 0) axis.x = -axis.x;
    if (scale.x * scale.z < 0) axis.y = -axis.y;
    if (scale.x * scale.y < 0) axis.z = -axis.z;
    return axis;
}

export class Animator {
    /**
     * @param {unknown} given
     * @param {unknown} driver
     * @param {import('../../three.js').AnimatorOptions} options
     */
    constructor(given, driver, options = NO_OPTIONS) {
        checkOptions(options, OPTIONS);
        if (!(driver instanceof Graph || driver instanceof Instance)) {
            throw wrongType('the second argument', 'a graph, a character or a member of a crowd', driver);
        }
        const graph = driver instanceof Graph ? driver : driver.graph, { rootMotion = true } = options;
        graph.resource.check();
        this.scene = sceneOf('the scene', given);
        /** @type {?Object3D} What root motion moves. */
        this.mover = rootMotion === true ? this.scene
            : rootMotion === false ? null : sceneOf("the option 'rootMotion'", rootMotion);
        if (!graph.hasRootJoint) this.mover = null;
        this.buffers = poseBuffersOf(graph);
        this.objects = findObjects(this.scene, graph);
        checkFit(graph, this.objects);
        checkBinding(this.scene, this.objects);
        this.transforms = new TransformWriter(this.objects);
        const jointObjects = new Set(this.objects);
        this.morphs = graph.curves.flatMap(({ joint }, curve) => joint >= 0 && this.objects[joint]
            ? [new MorphWriter(this.buffers, curve, findMorphedMeshes(this.objects[joint], jointObjects))]
            : []);
        this.step = this.scene.position.clone();
        this.turn = this.scene.quaternion.clone();
        this.ownsCharacter = driver instanceof Graph;
        this.character = driver instanceof Graph ? driver.createCharacter() : driver;
        this.isFreed = false;
        this.applyPose();
    }

    check() {
        if (this.isFreed) throw new Error('this animator has been freed');
    }

    /** @param {number} dt */
    update(dt) {
        this.check();
        if (!(this.character instanceof Character)) {
            throw new TypeError("for a member of a crowd, call the crowd's update(), and then applyPose()");
        }
        this.character.update(dt);
        this.applyRootMotion();
        this.applyPose();
    }

    applyRootMotion() {
        this.check();
        const { mover, scene, step, turn } = this;
        if (!mover) return;
        const { translation, rotation, turn: angle } = this.character.rootMotion;
        const first = holds(mover, scene) ? scene : mover;
        if (translation.x !== 0 || translation.y !== 0 || translation.z !== 0) {
            step.x = translation.x;
            step.y = translation.y;
            step.z = translation.z;
            // From the model's axes to those of the mover's parent, through every object between them.
            for (let it = first; it !== mover; it = it.parent) {
                step.multiply(it.scale).applyQuaternion(it.quaternion);
            }
            mover.position.add(step.multiply(mover.scale).applyQuaternion(mover.quaternion));
        }
        if (angle !== 0) {
            step.x = rotation.x;
            step.y = rotation.y;
            step.z = rotation.z;
            for (let it = first; it !== mover; it = it.parent) {
                mirrorAxis(step, it.scale).applyQuaternion(it.quaternion);
            }
            mirrorAxis(step, mover.scale);
            turn._x = step.x;
            turn._y = step.y;
            turn._z = step.z;
            turn._w = rotation.w;
            mover.quaternion.multiply(turn).normalize();
        }
    }

    applyPose() {
        this.check();
        const { buffers, morphs } = this, pose = this.character.pose();
        this.transforms.write(buffers.transforms(pose), buffers.markMoved());
        for (let i = 0; i < morphs.length; i++) morphs[i].write(buffers.curve(pose, morphs[i].curve));
    }

    /** @param {string} joint */
    objectOf(joint) {
        return this.objects[this.character.graph.findJoint(joint)];
    }

    free() {
        if (this.isFreed) return;
        this.isFreed = true;
        const { buffers } = this;
        this.transforms.write(buffers.restTransforms, buffers.moved);
        for (const morphs of this.morphs) morphs.write(morphs.rest);
        if (this.ownsCharacter && this.character instanceof Character) this.character.free();
    }
}
