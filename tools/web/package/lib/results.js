// The objects that hold an update's results. They are filled in again in every frame, and never made anew.
import { structs } from './structs.js';
import { c, heap, out, readOut } from './wasm.js';

/** @typedef {import('./graph.js').Graph} Graph */

/** These are in the order of ag_event_kind. */
const EVENT_KINDS = /** @type {const} */ (['clip', 'finish', 'leave', 'enter', 'open', 'close']);

export class Sample {
    constructor() {
        this.layer = this.node = this.clip = '';
        this.weight = this.time = this.delta = this.layerWeight = NaN;
        this.playback = 0;
        this.mirror = false;
    }

    /**
     * @param {Graph} graph
     * @param {number} address of an ag_sample
     */
    read(graph, address) {
        const memory = heap(), { at } = structs.sample;
        this.layer = graph.layers[memory.getUint16(address + at.layer, true)];
        this.node = graph.nodes[memory.getUint16(address + at.node, true)].path;
        this.clip = graph.names.clips.list[memory.getUint16(address + at.clip, true)];
        this.weight = memory.getFloat32(address + at.weight, true);
        this.time = memory.getFloat32(address + at.time, true);
        this.delta = memory.getFloat32(address + at.delta, true);
        this.layerWeight = memory.getFloat32(address + at.layerWeight, true);
        this.playback = memory.getUint32(address + at.playback, true);
        this.mirror = memory.getUint8(address + at.mirror) !== 0;
    }
}

export class GraphEvent {
    constructor() {
        /** @type {import('../index.js').EventKind} */
        this.kind = 'clip';
        this.name = this.layer = this.node = '';
        /** @type {?string} */
        this.clip = null;
        /** @type {?string} */
        this.text = null;
        this.time = this.weight = this.value = this.fade = NaN;
        this.playback = 0;
        this.inertial = false;
    }

    /**
     * @param {Graph} graph
     * @param {number} address of an ag_event
     */
    read(graph, address) {
        const memory = heap(), { at } = structs.event;
        const name = memory.getInt32(address + at.nameId, true), clip = memory.getInt32(address + at.clip, true);
        this.kind = EVENT_KINDS[memory.getInt32(address + at.kind, true)];
        this.layer = graph.layers[memory.getInt32(address + at.layer, true)];
        this.node = graph.nodes[memory.getInt32(address + at.node, true)].path;
        this.name = name < 0 ? this.node : graph.names.events.list[name];
        this.clip = clip < 0 ? null : graph.names.clips.list[clip];
        this.text = graph.textAt(memory.getInt32(address + at.text, true));
        this.time = memory.getFloat32(address + at.time, true);
        this.weight = memory.getFloat32(address + at.weight, true);
        this.value = memory.getFloat32(address + at.value, true);
        this.fade = memory.getFloat32(address + at.fade, true);
        this.playback = memory.getUint32(address + at.playback, true);
        this.inertial = memory.getUint8(address + at.inertial) !== 0;
    }
}

export class LayerState {
    constructor() {
        this.node = '';
        this.position = this.played = this.weight = this.fadeProgress = NaN;
        this.fading = this.over = this.finished = false;
    }

    /**
     * @param {Graph} graph
     * @param {number} address of an ag_layer_state
     */
    read(graph, address) {
        const memory = heap(), { at } = structs.layerState;
        this.node = graph.nodes[memory.getInt32(address + at.node, true)].path;
        this.position = memory.getFloat64(address + at.position, true);
        this.played = memory.getFloat64(address + at.played, true);
        this.weight = memory.getFloat32(address + at.weight, true);
        this.fadeProgress = memory.getFloat32(address + at.fadeProgress, true);
        this.fading = memory.getUint8(address + at.fading) !== 0;
        this.over = memory.getUint8(address + at.over) !== 0;
        this.finished = memory.getUint8(address + at.finished) !== 0;
    }
}

export class RootMotion {
    constructor() {
        this.translation = { x: 0, y: 0, z: 0 };
        this.rotation = { x: 0, y: 0, z: 0, w: 1 };
        this.turn = 0;
    }

    /** @param {number} address of an ag_root_motion */
    read(address) {
        const memory = heap(), { at } = structs.rootMotion, { translation, rotation } = this;
        translation.x = memory.getFloat32(address + at.translation, true);
        translation.y = memory.getFloat32(address + at.translation + 4, true);
        translation.z = memory.getFloat32(address + at.translation + 8, true);
        rotation.x = memory.getFloat32(address + at.rotation, true);
        rotation.y = memory.getFloat32(address + at.rotation + 4, true);
        rotation.z = memory.getFloat32(address + at.rotation + 8, true);
        rotation.w = memory.getFloat32(address + at.rotation + 12, true);
        this.turn = memory.getFloat32(address + at.turn, true);
        return this;
    }
}

/**
 * Reads an instance's samples or events into a real array. An array that shrinks gives up its memory, so there is one
 * for each length, and they all share their items.
 * @template {Sample | GraphEvent} T
 */
class ResultList {
    /**
     * @param {new () => T} Item
     * @param {(output: number, index: number, count: number) => number} find ag_samples or ag_events
     * @param {number} itemSize
     */
    constructor(Item, find, itemSize) {
        this.Item = Item;
        this.find = find;
        this.itemSize = itemSize;
        /** @type {T[]} */
        this.items = [];
        /** @type {T[][]} */
        this.byLength = [];
    }

    /** @param {number} length */
    arrayOf(length) {
        while (this.items.length < length) this.items.push(new this.Item());
        if (!this.byLength[length] || this.byLength[length].length !== length) {
            this.byLength[length] = this.items.slice(0, length);
        }
        return this.byLength[length];
    }

    /**
     * @param {Graph} graph
     * @param {number} output
     * @param {number} index
     */
    read(graph, output, index) {
        const first = this.find(output, index, out), array = this.arrayOf(readOut());
        for (let i = 0; i < array.length; i++) array[i].read(graph, first + i * this.itemSize);
        return array;
    }
}

export const sampleList = () => new ResultList(Sample, c.ag_samples, structs.sample.size);
export const eventList = () => new ResultList(GraphEvent, c.ag_events, structs.event.size);
