// Finds the object of each joint in a scene that GLTFLoader made, or in a clone of one.
//
// GLTFLoader changes names, but keeps each node's own in `userData.name`. A name that only one object has settles a
// joint, and so does a bone's place in its skeleton. Other nodes that have no name, or share one, are then told apart
// by their parents, their descendants and their rest transforms.

/** @typedef {import('../../index.js').Joint} Joint */
/** @typedef {any} Object3D */

/** An object may have more descendants than its joint, such as meshes, but hardly fewer. */
const COST_OF_MISSING = 1e9, COST_OF_EXTRA = 1e-6;

/**
 * As PropertyBinding.sanitizeNodeName, for objects that have lost their userData.
 * @param {string} name
 */
const sanitized = name => name.replace(/\s/g, '_').replace(/[[\].:/]/g, '');

/** @param {Object3D} object */
const nameInFile = object => object.userData && typeof object.userData.name === 'string' ? object.userData.name : '';

/**
 * Returns a map from each key to its only item, or to null if several have it.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => string} keyOf
 */
function byUniqueKey(items, keyOf) {
    /** @type {Map<string, ?T>} */
    const found = new Map();
    for (const item of items) found.set(keyOf(item), found.has(keyOf(item)) ? null : item);
    return found;
}

/**
 * The library calls a node without a name `node3`, and adds `_1` to a name that is taken.
 * @param {Object3D} object
 * @param {Joint} joint
 * @param {number} id
 */
function mayBe(object, joint, id) {
    const names = [joint.name, joint.name.replace(/_\d+$/, '')], own = nameInFile(object);
    if (own) return names.includes(own);
    if (names.includes(`node${id}`)) return true;
    return names.map(sanitized).some(it => it === object.name || it === object.name.replace(/_\d+$/, ''));
}

/**
 * @param {Object3D} object
 * @param {Joint} joint
 */
function distanceFromRest(object, { rest }) {
    const apart = (/** @type {any} */ vector, /** @type {number[]} */ numbers) =>
        Math.hypot(...vector.toArray().map((/** @type {number} */ it, /** @type {number} */ i) => it - numbers[i]));
    const turned = Math.min(...[1, -1].map(sign => apart(object.quaternion, rest.rotation.map(it => sign * it))));
    return apart(object.position, rest.translation) + turned + apart(object.scale, rest.scale);
}

/**
 * Counts an item and its descendants.
 * @template T
 * @param {T} top
 * @param {(item: T) => T[]} childrenOf
 */
function countOf(top, childrenOf) {
    const items = [top];
    for (const item of items) items.push(...childrenOf(item));
    return items.length;
}

class Matcher {
    /**
     * @param {Object3D} scene
     * @param {readonly Joint[]} joints
     */
    constructor(scene, joints) {
        this.joints = joints;
        /** @type {Object3D[]} */
        this.all = [];
        scene.traverse((/** @type {Object3D} */ it) => this.all.push(it));
        /** @type {Array<?Object3D>} */
        this.objects = joints.map(() => null);
        this.taken = new Set();
        /** @type {number[][]} */
        this.children = joints.map(() => []);
        joints.forEach(({ parent }, id) => parent < 0 || this.children[parent].push(id));
    }

    /**
     * @param {number} id
     * @param {?Object3D} object
     */
    match(id, object) {
        if (!object || this.objects[id] || this.taken.has(object)) return false;
        this.objects[id] = object;
        this.taken.add(object);
        return true;
    }

    matchUniqueNames() {
        const byOwnName = byUniqueKey(this.all, nameInFile);
        const bySanitizedName = byUniqueKey(this.all.filter(it => !nameInFile(it)), it => it.name);
        const jointsBySanitizedName = byUniqueKey([...this.joints], it => sanitized(it.name));
        this.joints.forEach(({ name }, id) => {
            if (byOwnName.has(name)) this.match(id, byOwnName.get(name));
            else if (jointsBySanitizedName.get(sanitized(name))) this.match(id, bySanitizedName.get(sanitized(name)));
        });
    }

    /** @param {readonly number[]} ids a skin's joints */
    matchSkeleton(ids) {
        const fits = (/** @type {Object3D[]} */ bones) => bones.length === ids.length && ids.every((id, i) => {
            if (this.objects[id]) return this.objects[id] === bones[i];
            const parent = ids.indexOf(this.joints[id].parent);
            const isFree = !this.taken.has(bones[i]) && mayBe(bones[i], this.joints[id], id);
            return isFree && (parent < 0 || bones[parent] === bones[i].parent);
        });
        const inScene = new Set(this.all);
        const mesh = this.all.find(({ skeleton }) =>
            skeleton && skeleton.bones.every((/** @type {Object3D} */ it) => inScene.has(it)) && fits(skeleton.bones));
        if (mesh) ids.forEach((id, i) => this.match(id, mesh.skeleton.bones[i]));
    }

    matchAncestors() {
        for (let first = 0; first < this.joints.length; first++) {
            for (let id = first; this.objects[id] && this.joints[id].parent >= 0; id = this.joints[id].parent) {
                const { parent } = this.joints[id], object = this.objects[id].parent;
                if (!object || !mayBe(object, this.joints[parent], parent) || !this.match(parent, object)) break;
            }
        }
    }

    /**
     * Of equally good candidates it takes the first, since siblings are mostly listed in the order of their ids.
     * @param {number} id
     * @param {Object3D[]} candidates
     */
    matchBest(id, candidates) {
        const joint = this.joints[id];
        let best = null, leastCost = Infinity;
        for (const object of this.objects[id] ? [] : candidates) {
            if (this.taken.has(object) || !mayBe(object, joint, id)) continue;
            const extra = countOf(object, it => it.children) - countOf(id, it => this.children[it]);
            const cost = distanceFromRest(object, joint) + extra * (extra < 0 ? -COST_OF_MISSING : COST_OF_EXTRA);
            if (cost < leastCost) [best, leastCost] = [object, cost];
        }
        this.match(id, best);
    }

    matchDescendants() {
        const queue = [...this.joints.keys()].filter(id => this.joints[id].parent < 0);
        const [scene] = this.all, tops = scene.isGroup || scene.isScene ? scene.children : [...scene.children, scene];
        for (const id of queue) {
            const { parent } = this.joints[id];
            this.matchBest(id, parent < 0 ? tops : this.objects[parent] ? this.objects[parent].children : []);
            queue.push(...this.children[id]);
        }
    }
}

/**
 * Returns an object or null for each joint.
 * @param {Object3D} scene
 * @param {import('../../index.js').Graph} graph
 */
export function findObjects(scene, { joints, skins }) {
    const matcher = new Matcher(scene, joints);
    matcher.matchUniqueNames();
    for (const skin of skins) matcher.matchSkeleton(skin.joints);
    matcher.matchAncestors();
    matcher.matchDescendants();
    return matcher.objects;
}

/**
 * Returns the meshes that have a joint's morph targets. A node with several primitives has a mesh for each below it.
 * @param {Object3D} object
 * @param {Set<Object3D>} joints the objects of all joints
 * @returns {Object3D[]}
 */
export function findMorphedMeshes(object, joints) {
    if (object.morphTargetInfluences) return [object];
    const below = object.children.filter((/** @type {Object3D} */ it) => !joints.has(it) && !nameInFile(it));
    return below.flatMap((/** @type {Object3D} */ it) => findMorphedMeshes(it, joints));
}
