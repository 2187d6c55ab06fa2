// Writes a quaternion without the cost of its Euler angles.
//
// three.js works out `object.rotation` whenever `object.quaternion` changes, which takes longer than all the rest of
// an update. So a joint gets a `rotation` that does this only when it is used.

/** The fields in which THREE.Euler keeps its state. */
const EULER_FIELDS = ['_x', '_y', '_z', '_order'];

/** @type {WeakMap<object, object>} The prototype of lazy rotations, for each THREE.Euler.prototype. */
const prototypes = new WeakMap();

/** @param {any} lazy */
function freshEuler(lazy) {
    if (lazy.writesSeen !== lazy.clock.writes) lazy.euler.setFromQuaternion(lazy.quaternion, undefined, false);
    lazy.writesSeen = lazy.clock.writes;
    return lazy.euler;
}

/** @param {object} base */
function lazyPrototype(base) {
    if (!prototypes.has(base)) {
        const prototype = Object.create(base);
        for (const field of EULER_FIELDS) {
            Object.defineProperty(prototype, field, {
                get() {
                    return freshEuler(this)[field];
                },
                set(value) {
                    freshEuler(this)[field] = value;
                },
            });
        }
        prototypes.set(base, prototype);
    }
    return /** @type {object} */ (prototypes.get(base));
}

/**
 * Replaces an object's `rotation`, unless that has been done.
 * @param {any} object
 * @param {{ writes: number }} clock which must be advanced after the quaternion's fields have been written
 */
export function makeRotationLazy(object, clock) {
    const { rotation: euler, quaternion } = object;
    if (!euler.clock) {
        const lazy = Object.create(lazyPrototype(Object.getPrototypeOf(euler)));
        Object.assign(lazy, { euler, quaternion, isEuler: true, _onChangeCallback: euler._onChangeCallback });
        Object.defineProperty(object, 'rotation', { value: lazy });
    }
    Object.assign(object.rotation, { clock, writesSeen: -1 });
}
