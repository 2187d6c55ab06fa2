// All that a character and a member of a crowd do alike. Each call checks its arguments before it changes anything.
import { NO_OPTIONS, checkInteger, checkOptions, checkSeconds, isBytes, isFloat, toBytes, wrongNumber, wrongType }
    from './arguments.js';
import { checkStatus, errorOf, takeReport } from './errors.js';
import { copyOut, poseBuffersOf } from './pose.js';
import { explain } from './reasons.js';
import { LayerState, RootMotion, eventList, sampleList } from './results.js';
import { spriteIn } from './sprite.js';
import { structs } from './structs.js';
import { assign, numberFor } from './variables.js';
import { allocate, c, copyIn, heap, heapBytes, out, readOut, scratch, withTemporaries } from './wasm.js';

/** AG_NO_VARIANT */
export const NO_VARIANT = -2;
const MOST_SEED = 2 ** 32 - 1;
/** The numbers are checked where they are written, since to read a fraction by a key in a variable makes garbage. */
const PLAY_OPTIONS = {
    layer: 'string', clip: 'string', fade: 'any', offset: 'any', speed: 'any', restart: 'boolean',
    force: 'boolean', inertial: 'boolean',
};

/** @param {import('../index.js').PlayOptions} options */
function writePlayOptions({ fade = 0, offset = 0, speed = 1, restart, force, inertial }) {
    checkSeconds("the option 'fade'", fade);
    const isInCycle = isFloat(offset) && offset >= 0 && Math.fround(offset) < 1;
    if (!isInCycle) throw wrongNumber("the option 'offset'", '0 or more, and below 1', offset);
    if (!isFloat(speed) || !Math.fround(speed)) throw wrongNumber("the option 'speed'", 'finite, and not 0', speed);
    const memory = heap(), { at } = structs.playOptions;
    memory.setFloat32(scratch + at.fade, fade, true);
    memory.setFloat32(scratch + at.offset, offset, true);
    memory.setFloat32(scratch + at.speed, speed, true);
    memory.setUint8(scratch + at.restart, restart ? 1 : 0);
    memory.setUint8(scratch + at.force, force ? 1 : 0);
    memory.setUint8(scratch + at.inertial, inertial ? 1 : 0);
    return scratch;
}

/**
 * @param {import('../index.js').GraphNode} node
 * @param {boolean} hasClip
 */
function unplayable({ path, kind }, hasClip) {
    if (kind !== 'plain') return new TypeError(`'${path}' cannot be played, since it is not a plain node`);
    if (hasClip) return new TypeError(`'${path}' takes no clip, since it is not a slot`);
    return new TypeError(`the slot '${path}' needs the option 'clip'`);
}

/**
 * Returns what a function such as ag_instance_save writes. Its first call only finds the size.
 * @param {(buffer: number, capacity: number) => number} write
 */
function writtenBytes(write) {
    write(0, 0);
    const size = readOut();
    return withTemporaries(keep => {
        const buffer = keep(allocate(size));
        checkStatus(write(buffer, size));
        return heapBytes().slice(buffer, buffer + readOut());
    });
}

/** @param {unknown} state */
function stateBytes(state) {
    if (!isBytes(state)) throw wrongType('the state', 'bytes, such as a Uint8Array', state);
    return toBytes(state);
}

/**
 * A subclass says where its instance, its results and its pose are.
 * @abstract
 */
export class Instance {
    /**
     * @param {import('./graph.js').Graph} graph
     * @param {'character' | 'instance'} kind of the library's object that holds the whole state
     */
    constructor(graph, kind) {
        this.graph = graph;
        this.kind = kind;
        this.sampleList = sampleList();
        this.eventList = eventList();
        this.motion = new RootMotion();
        /** @type {LayerState[]} */
        this.layerStates = [];
        /** @type {import('./sprite.js').Sprite[]} One for each layer, and then one for each sample. */
        this.sprites = [];
        /** @type {Float32Array[]} The transforms, the matrices, each skin's matrices, and each curve. */
        this.arrays = [];
        /** The place of its results in the output. */
        this.index = 0;
    }

    // ---- For a subclass. Each of these throws if the instance has been freed. ----

    /** @returns {number} the ag_instance, to be read */
    read() {
        throw new Error('abstract');
    }

    /** @returns {number} the ag_instance, to be changed. A change counts once `commit` is called. */
    edit() {
        return this.read();
    }

    commit() {}

    /** @returns {number} the ag_output that holds its results */
    output() {
        return this.read();
    }

    /** @returns {number} an ag_pose that shows it */
    pose() {
        return this.read();
    }

    /**
     * @param {number} instance from `read` or `edit`
     * @returns {number} the ag_character or ag_instance that holds the whole state
     */
    stateOf(instance) {
        return instance;
    }

    /** Is called in place of `commit` when the whole state has been replaced. */
    commitState() {
        this.commit();
    }

    // ---- Variables ----

    /**
     * @param {string} name
     * @param {number | boolean} value
     */
    set(name, value) {
        const instance = this.edit(), id = this.graph.names.variables.id(name), variable = this.graph.variables[id];
        assign(instance, id, variable.type, numberFor(variable, value));
        this.commit();
    }

    /**
     * @param {string} name
     * @param {number} value
     */
    snap(name, value) {
        const instance = this.edit(), id = this.graph.variableOfType(name, 'float', 'snap');
        c.ag_snap_float(instance, id, numberFor(this.graph.variables[id], value));
        this.commit();
    }

    /** @param {string} name */
    fire(name) {
        c.ag_fire(this.edit(), this.graph.variableOfType(name, 'trigger', 'fire'));
        this.commit();
    }

    /**
     * @param {string} name
     * @param {number} x
     * @param {number} y
     */
    face(name, x, y) {
        if (!isFloat(x) || !isFloat(y)) throw wrongNumber('a direction', 'two finite numbers', isFloat(x) ? y : x);
        c.ag_face(this.edit(), this.graph.variableOfType(name, 'float', 'face'), x, y);
        this.commit();
    }

    /** @param {string} name */
    get(name) {
        const instance = this.read(), id = this.graph.names.variables.id(name), { type } = this.graph.variables[id];
        c.ag_get_variable(instance, id, scratch);
        const value = heap().getFloat64(scratch + structs.variableState.at.value, true);
        return type === 'float' || type === 'int' ? value : value !== 0;
    }

    // ---- Requests ----

    /**
     * @param {string} path
     * @param {import('../index.js').PlayOptions} options
     */
    play(path, options = NO_OPTIONS) {
        checkOptions(options, PLAY_OPTIONS);
        const instance = this.edit(), node = this.graph.nodeId(path, options.layer), { clip } = options;
        const status = clip === undefined
            ? c.ag_play(instance, node, writePlayOptions(options))
            : c.ag_play_clip(instance, node, this.graph.names.clips.id(clip), writePlayOptions(options));
        if (status) throw unplayable(this.graph.nodes[node], clip !== undefined);
        this.commit();
    }

    /** @param {string} [layer] */
    stop(layer, fade = 0) {
        checkSeconds('the fade', fade);
        c.ag_stop(this.edit(), this.graph.layerId(layer), fade);
        this.commit();
    }

    /** @param {?string} name */
    setVariant(name, fade = 0) {
        checkSeconds('the fade', fade);
        c.ag_set_variant(this.edit(), name === null ? NO_VARIANT : this.graph.names.variants.id(name), fade);
        this.commit();
    }

    get variant() {
        const id = c.ag_get_variant(this.read());
        return id < 0 ? null : this.graph.variants[id];
    }

    get seed() {
        return c.ag_get_seed(this.read()) >>> 0;
    }

    set seed(seed) {
        checkInteger('the seed', seed, 0, MOST_SEED);
        c.ag_set_seed(this.edit(), seed);
        this.commit();
    }

    // ---- Where it is ----

    /** @param {string} [layer] */
    node(layer) {
        return this.graph.nodes[c.ag_current_node(this.read(), this.graph.layerId(layer))].path;
    }

    /**
     * @param {string} path
     * @param {string} [layer]
     */
    isIn(path, layer) {
        return c.ag_is_in(this.read(), this.graph.nodeId(path, layer)) !== 0;
    }

    /**
     * @param {string} tag
     * @param {string} [layer]
     */
    hasTag(tag, layer) {
        return c.ag_has_tag(this.read(), this.graph.layerId(layer), this.graph.names.tags.id(tag)) !== 0;
    }

    /**
     * @param {string} name
     * @param {string} [layer]
     */
    isWindowOpen(name, layer) {
        return c.ag_is_window_open(this.read(), this.graph.layerId(layer), this.graph.names.events.id(name)) !== 0;
    }

    /** @param {string} [name] */
    layer(name) {
        const instance = this.read(), id = this.graph.layerId(name);
        const state = this.layerStates[id] || (this.layerStates[id] = new LayerState());
        c.ag_get_layer(instance, id, scratch);
        state.read(this.graph, scratch);
        return state;
    }

    /** @param {string} [layer] */
    explain(layer) {
        return explain(this.graph, this.read(), this.graph.layerId(layer));
    }

    // ---- The last update ----

    get samples() {
        return this.sampleList.read(this.graph, this.output(), this.index);
    }

    get events() {
        return this.eventList.read(this.graph, this.output(), this.index);
    }

    get rootMotion() {
        this.read();
        return this.motion;
    }

    get overflowed() {
        return c.ag_overflow(this.output(), this.index) !== 0;
    }

    /** @param {string} [layer] */
    sprite(layer) {
        const instance = this.read(), id = this.graph.layerId(layer);
        if (!c.ag_get_sprite(instance, id, this.output(), this.index, scratch)) return null;
        return spriteIn(this.sprites, id, this.graph).read(scratch);
    }

    /** @param {number} index */
    sampleSprite(index) {
        const first = c.ag_samples(this.output(), this.index, out), count = readOut();
        const isSample = Number.isInteger(index) && index >= 0 && index < count;
        if (!isSample) throw wrongNumber('the index', `that of one of the ${count} samples`, index);
        if (c.ag_sample_sprite(this.read(), first + index * structs.sample.size, scratch)) return null;
        return spriteIn(this.sprites, this.graph.layers.length + index, this.graph).read(scratch);
    }

    // ---- The pose ----

    jointTransforms() {
        return copyOut(this.arrays, 0, poseBuffersOf(this.graph).transforms(this.pose()));
    }

    jointMatrices() {
        return copyOut(this.arrays, 1, poseBuffersOf(this.graph).matrices(this.pose()));
    }

    skinningMatrices(skin = 0) {
        return copyOut(this.arrays, 2 + skin, poseBuffersOf(this.graph).skinning(this.pose(), skin));
    }

    /** @param {string} name */
    curve(name) {
        const buffers = poseBuffersOf(this.graph), pose = this.pose(), id = this.graph.names.curves.id(name);
        return copyOut(this.arrays, 2 + this.graph.skins.length + id, buffers.curve(pose, id));
    }

    // ---- States ----

    /**
     * Returns the state of another instance of the same graph, as this one's own kind of object.
     * @param {string} what
     * @param {unknown} other
     */
    stateOfOther(what, other) {
        const isFit = other instanceof Instance && (this.kind === 'instance' || other.kind === this.kind);
        if (!isFit) throw wrongType(what, 'a character', other);
        if (other.graph !== this.graph) throw new TypeError(`${what} belongs to another graph`);
        return this.kind === 'instance' ? other.read() : other.stateOf(other.read());
    }

    reset() {
        c[`ag_${this.kind}_reset`](this.stateOf(this.edit()));
        this.commitState();
    }

    /** @param {unknown} other */
    copyFrom(other) {
        const copy = this.kind === 'character' ? c.ag_character_copy : c.ag_instance_copy;
        checkStatus(copy(this.stateOf(this.edit()), this.stateOfOther('what is copied', other)));
        this.commitState();
    }

    save() {
        const state = this.stateOf(this.read());
        return writtenBytes((buffer, capacity) => c[`ag_${this.kind}_save`](state, buffer, capacity, out));
    }

    /** @param {unknown} saved */
    restore(saved) {
        const bytes = stateBytes(saved), state = this.stateOf(this.edit());
        const status = withTemporaries(keep =>
            c[`ag_${this.kind}_restore`](state, keep(copyIn(bytes)), bytes.length, out));
        const report = takeReport(readOut());
        if (status) throw errorOf(report);
        this.commitState();
        return report.diagnostics;
    }

    /** @param {unknown} [baseline] */
    pack(baseline) {
        const state = this.stateOf(this.read()), earlier = baseline ? this.stateOfOther('the baseline', baseline) : 0;
        return writtenBytes((buffer, capacity) => c[`ag_${this.kind}_pack`](state, earlier, buffer, capacity, out));
    }

    /**
     * @param {unknown} packed
     * @param {unknown} [baseline]
     */
    unpack(packed, baseline) {
        const bytes = stateBytes(packed), state = this.stateOf(this.edit());
        const earlier = baseline ? this.stateOfOther('the baseline', baseline) : 0;
        checkStatus(withTemporaries(keep =>
            c[`ag_${this.kind}_unpack`](state, earlier, keep(copyIn(bytes)), bytes.length)));
        this.commitState();
    }
}
