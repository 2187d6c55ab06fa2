// Many characters of one graph, which take their variables as arrays and are updated in vectors.
import { checkInteger, checkOptions, checkSeconds, wrongType } from './arguments.js';
import { MOST_EVENTS } from './character.js';
import { checkStatus } from './errors.js';
import { Instance } from './instance.js';
import { poseBuffersOf } from './pose.js';
import { Resource } from './resource.js';
import { GraphEvent, RootMotion } from './results.js';
import { spriteIn } from './sprite.js';
import { structs } from './structs.js';
import { numberFor } from './variables.js';
import { HeapArray, c, out, readOut, scratch } from './wasm.js';

/** @typedef {import('./graph.js').Graph} Graph */
/** @typedef {import('../index.js').Crowd} PublicCrowd */
/** @typedef {import('../index.js').Member} PublicMember */

const OPTIONS = { maxEvents: 'number' };
const MOST_MEMBERS = 1 << 24;
const SETTERS = { float: 'ag_crowd_set_floats', int: 'ag_crowd_set_ints', bool: 'ag_crowd_set_bools' };
const GETTERS = {
    float: 'ag_crowd_get_floats', int: 'ag_crowd_get_ints', bool: 'ag_crowd_get_bools', trigger: 'ag_crowd_get_bools',
};
const NO_ROOT_MOTION = new RootMotion();

/** @implements {PublicMember} */
class Member extends Instance {
    /**
     * @param {Crowd} crowd
     * @param {number} index
     */
    constructor(crowd, index) {
        super(crowd.graph, 'instance');
        this.crowd = crowd;
        this.index = index;
    }

    read() {
        this.crowd.checkIndex(this.index);
        return c.ag_crowd_member(this.crowd.address, this.index);
    }

    edit() {
        this.crowd.checkIndex(this.index);
        c.ag_crowd_get_instance(this.crowd.address, this.index, this.graph.spareInstance);
        return this.graph.spareInstance;
    }

    commit() {
        c.ag_crowd_set_instance(this.crowd.address, this.index, this.graph.spareInstance);
    }

    output() {
        this.crowd.checkIndex(this.index);
        return this.crowd.room.output;
    }

    pose() {
        const { sparePose } = poseBuffersOf(this.graph), samples = c.ag_samples(this.output(), this.index, out);
        c.ag_pose_blend(sparePose, this.graph.rig, samples, readOut());
        c.ag_pose_apply_ik(sparePose, this.graph.rig, this.read());
        return sparePose;
    }

    /**
     * Only a character reads what a character has saved.
     * @param {unknown} saved
     */
    restore(saved) {
        this.read();
        const character = this.graph.createCharacter();
        try {
            const warnings = character.restore(saved);
            this.copyFrom(character);
            return warnings;
        } finally {
            character.free();
        }
    }

    get rootMotion() {
        const { crowd, index } = this;
        crowd.checkIndex(index);
        if (!crowd.hasResults || !this.graph.hasRootJoint) return NO_ROOT_MOTION;
        return this.motion.read(crowd.room.motions + index * structs.rootMotion.size);
    }
}

/** The module's memory for a crowd's results, and for one array on its way in or out. */
class Room {
    /**
     * @param {Crowd} crowd
     * @param {number} capacity
     */
    constructor({ graph, resource, maxEvents }, capacity) {
        this.capacity = capacity;
        this.resource = new Resource('crowd', resource);
        structs.outputOptions.write(scratch, { maxEvents });
        const output = c.ag_output_create_with(graph.address, capacity, scratch);
        this.output = this.resource.hold(output, c.ag_output_destroy);
        this.hasSprites = graph.clips.some(it => it.frameCount);
        const motionBytes = capacity * structs.rootMotion.size;
        const columnBytes = capacity * (this.hasSprites ? structs.sprite.size : 4);
        this.motions = this.resource.freeIfFailing(() => this.resource.allocate(motionBytes + columnBytes));
        this.column = this.motions + motionBytes;
    }
}

/** The arrays that have an item for each member. They are made anew when the number of members changes. */
class Columns {
    /**
     * @param {number} address
     * @param {number} size
     */
    constructor(address, size) {
        this.float = new HeapArray(Float32Array, address, size);
        this.int = new HeapArray(Int32Array, address, size);
        this.bool = this.trigger = new HeapArray(Uint8Array, address, size);
        /** @type {Array<Float32Array | Int32Array | Uint8Array>} What `get` returns, by variable. */
        this.values = [];
        /** @type {Array<Array<?import('./sprite.js').Sprite>>} What `sprites` returns, by layer. */
        this.sprites = [];
        /** @type {Float32Array[]} What `skinningMatrices` returns, by skin. */
        this.skinning = [];
    }
}

/** @implements {PublicCrowd} */
export class Crowd {
    /**
     * @param {Graph} graph
     * @param {number} size
     * @param {import('../index.js').CrowdOptions} options
     */
    constructor(graph, size, options) {
        checkOptions(options, OPTIONS);
        checkInteger('the size of a crowd', size, 0, MOST_MEMBERS);
        this.graph = graph;
        this.maxEvents = options.maxEvents || 0;
        checkInteger("the option 'maxEvents'", this.maxEvents, 0, MOST_EVENTS);
        this.resource = new Resource('crowd', graph.resource);
        this.address = this.resource.hold(c.ag_crowd_create(graph.address, size), c.ag_crowd_destroy);
        this.size = size;
        this.hasResults = false;
        /** @type {Room} */
        this.room = this.resource.freeIfFailing(() => new Room(this, Math.max(size, 1)));
        this.columns = new Columns(this.room.column, size);
        /** @type {Member[]} */
        this.members = [];
        /** @type {import('./sprite.js').Sprite[][]} By layer and member. */
        this.spritePools = [];
        this.event = new GraphEvent();
    }

    /** @param {number} index */
    checkIndex(index) {
        this.resource.check();
        if (Number.isInteger(index) && index >= 0 && index < this.size) return;
        if (typeof index !== 'number') throw wrongType('the index of a member', 'a number', index);
        throw new RangeError(`there is no member ${index} in a crowd of ${this.size}`);
    }

    /** @param {number} index */
    member(index) {
        this.checkIndex(index);
        return this.members[index] || (this.members[index] = new Member(this, index));
    }

    // ---- The number of members ----

    /** @param {number} size */
    makeRoom(size) {
        this.resource.check();
        checkInteger('the size of a crowd', size, 0, MOST_MEMBERS);
        if (size <= this.room.capacity) return;
        const room = new Room(this, Math.max(size, Math.min(2 * this.room.capacity, MOST_MEMBERS)));
        this.room.resource.free();
        this.room = room;
        this.followSize();
    }

    /** An update of no members empties the output, whose indices no longer fit. */
    followSize() {
        this.size = c.ag_crowd_count(this.address);
        this.columns = new Columns(this.room.column, this.size);
        this.hasResults = false;
        c.ag_crowd_update(this.address, 0, 0, 0, this.room.output);
    }

    /** @param {number} size */
    resize(size) {
        this.makeRoom(size);
        checkStatus(c.ag_crowd_resize(this.address, size));
        this.followSize();
    }

    add() {
        this.resize(this.size + 1);
        return this.member(this.size - 1);
    }

    /** @param {number} index */
    remove(index) {
        this.checkIndex(index);
        c.ag_crowd_remove(this.address, index);
        this.followSize();
    }

    /** @param {unknown} other */
    copyFrom(other) {
        if (!(other instanceof Crowd)) throw wrongType('what is copied', 'a crowd', other);
        if (other.graph !== this.graph) throw new TypeError('what is copied belongs to another graph');
        other.resource.check();
        this.makeRoom(other.size);
        checkStatus(c.ag_crowd_copy(this.address, other.address));
        this.followSize();
    }

    // ---- Variables ----

    /**
     * @param {string} what
     * @param {ArrayLike<unknown>} values
     */
    checkLength(what, values) {
        if (values.length === this.size) return;
        throw new RangeError(`the crowd has ${this.size} members, but the array for '${what}' has ${values.length}`);
    }

    /**
     * Puts a value for each member in the column. An array of the column's own type is taken as it is.
     * @param {import('../index.js').Variable} variable
     * @param {any} values one for all, or an array
     */
    fillColumn(variable, values) {
        const column = this.columns[variable.type], array = column.view();
        if (!Array.isArray(values) && !ArrayBuffer.isView(values)) {
            array.fill(numberFor(variable, values));
            return;
        }
        const items = /** @type {number[]} */ (values);
        this.checkLength(variable.name, items);
        if (values instanceof Uint8Array && column.Type === Uint8Array) {
            for (let i = 0; i < array.length; i++) array[i] = items[i] ? 1 : 0;
        } else if (values instanceof column.Type) {
            array.set(items);
        } else {
            for (let i = 0; i < array.length; i++) array[i] = numberFor(variable, items[i]);
        }
    }

    /**
     * @param {(...numbers: number[]) => number} set a function such as ag_crowd_set_floats
     * @param {number} id
     * @param {unknown} values
     */
    setColumn(set, id, values) {
        this.resource.check();
        const variable = this.graph.variables[id];
        this.fillColumn(variable, values);
        if (!set(this.address, id, 0, this.size, this.room.column)) return;
        throw new RangeError(`the float '${variable.name}' must be a finite number for every member`);
    }

    /**
     * @param {string} name
     * @param {unknown} values
     */
    set(name, values) {
        const id = this.graph.names.variables.id(name), { type } = this.graph.variables[id];
        if (type === 'trigger') throw new TypeError(`'${name}' is a trigger, so use fire()`);
        this.setColumn(c[SETTERS[type]], id, values);
    }

    /**
     * @param {string} name
     * @param {unknown} values
     */
    snap(name, values) {
        this.setColumn(c.ag_crowd_snap_floats, this.graph.variableOfType(name, 'float', 'snap'), values);
    }

    /**
     * @param {string} name
     * @param {unknown} which
     */
    fire(name, which = true) {
        this.setColumn(c.ag_crowd_fire, this.graph.variableOfType(name, 'trigger', 'fire'), which);
    }

    /** @param {string} name */
    get(name) {
        this.resource.check();
        const id = this.graph.names.variables.id(name), { type } = this.graph.variables[id], { columns } = this;
        c[GETTERS[type]](this.address, id, 0, this.size, this.room.column);
        const column = columns[type].view(), values = columns.values[id] || (columns.values[id] = column.slice());
        values.set(column);
        return values;
    }

    // ---- Updates ----

    /** @param {number | Float32Array} dt */
    update(dt) {
        this.resource.check();
        const { address, size, room: { output, motions, column }, graph: { rig, hasRootJoint } } = this;
        if (dt instanceof Float32Array) {
            this.checkLength('dt', dt);
            for (let i = 0; i < size; i++) checkSeconds('dt', dt[i]);
            this.columns.float.view().set(dt);
            if (!hasRootJoint) c.ag_crowd_update_each(address, 0, size, column, output);
            else c.ag_crowd_update_each_with_root_motion(address, 0, size, column, output, rig, motions);
        } else {
            checkSeconds('dt', dt);
            if (!hasRootJoint) c.ag_crowd_update(address, 0, size, dt, output);
            else c.ag_crowd_update_with_root_motion(address, 0, size, dt, output, rig, motions);
        }
        this.hasResults = true;
    }

    /** @param {(event: import('../index.js').GraphEvent, index: number) => void} visit */
    forEachEvent(visit) {
        this.resource.check();
        const { columns } = this;
        for (let index = 0; index < this.size; index++) {
            const first = c.ag_events(this.room.output, index, out), count = readOut();
            for (let i = 0; i < count; i++) {
                this.event.read(this.graph, first + i * structs.event.size);
                visit(this.event, index);
                this.resource.check();
                if (this.columns !== columns) throw new Error('add and remove members after forEachEvent, not in it');
            }
        }
    }

    /** @param {string} [layer] */
    sprites(layer) {
        this.resource.check();
        const id = this.graph.layerId(layer), { columns, graph, room, size } = this;
        const sprites = columns.sprites[id] || (columns.sprites[id] = new Array(size).fill(null));
        if (!this.hasResults || !room.hasSprites) return sprites;
        c.ag_crowd_get_sprites(this.address, 0, size, id, room.output, room.column);
        const pool = this.spritePools[id] || (this.spritePools[id] = []);
        for (let i = 0; i < size; i++) {
            sprites[i] = spriteIn(pool, i, graph).read(room.column + i * structs.sprite.size);
        }
        return sprites;
    }

    skinningMatrices(skin = 0) {
        this.resource.check();
        const buffers = poseBuffersOf(this.graph), { length } = buffers.skinBuffer(skin), { skinning } = this.columns;
        const all = skinning[skin] || (skinning[skin] = new Float32Array(this.size * length));
        for (let i = 0; i < this.size; i++) all.set(buffers.skinning(this.member(i).pose(), skin), i * length);
        return all;
    }

    free() {
        this.resource.free();
    }
}
