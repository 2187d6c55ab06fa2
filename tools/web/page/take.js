// A take is one run of the graph from its start: its seed, its inputs, and what each update gave.
import { inputCarrier } from './inputs.js';

/**
 * One update, with what the timeline shows of it.
 * @typedef {object} Update
 * @property {KeptInput[]} inputs a scenario's, which are applied just before it
 * @property {?number} dt seconds, or null if it only resamples
 * @property {number} end seconds from the start of the take
 * @property {Float32Array[]} weights for evenly spaced times in it: the layer, clip and weight of each visible sample
 * @property {GraphEvent[]} events
 * @property {Payload[][]} windows for each layer, those that are open at its end; empty if no layer has any
 * @property {number} variant
 * @property {Route[]} routes for each layer, the last that it has taken so far
 */

/** @typedef {{steps: TraceStep[], time: number, node: number}} Route It led to `node`, `time` seconds into the take. */

/**
 * A moment lies after `count` updates, and `frame` frames into the next one.
 * @typedef {{count: number, frame: number}} Moment
 */

export const FRAMES_PER_SECOND = 60;
export const UPDATES_PER_SNAPSHOT = 60;
/** An update that is longer than a frame has at most this many, so that none takes more than 10 s to replay. */
const MOST_FRAMES = 600;

export class Take {
    /**
     * @param {number} seed
     * @param {Snapshot} start the character with that seed, before any input
     * @param {Graph} graph whose ids it uses
     */
    constructor(seed, start, graph) {
        this.seed = seed;
        this.graph = graph;
        this.snapshots = [start];
        /** @type {Update[]} */
        this.updates = [];
        /** @type {KeptInput[][]} The user's inputs, by the number of updates before them. It has holes. */
        this.inputs = [];
        /** It follows a scenario for this many updates. After them the user has taken over. */
        this.scenarioUpdates = 0;
        /** A scenario and a counterexample do, and what is played after that is another take. */
        this.pausesAtEnd = false;
        /** @type {Moment} The page was here when it last showed this take. */
        this.moment = { count: 0, frame: 0 };
        /**
         * Until it has been played again: all that it had, and the moment to come back to.
         * @type {?{updates: Array<Pick<Update, 'dt' | 'inputs'>>, moment: Moment}}
         */
        this.replay = null;
    }

    /**
     * Gives the inputs the ids of another graph. The take has to be played again before it is shown.
     * @param {Graph} graph
     */
    carryTo(graph) {
        const carry = inputCarrier(this.graph, graph), { updates, moment } = this.replay || this;
        const carried = updates.map(it => it.inputs.length ? { dt: it.dt, inputs: it.inputs.map(carry) } : it);
        this.replay = { updates: carried, moment };
        this.inputs = this.inputs.map(inputs => inputs.map(carry));
        this.graph = graph;
    }

    /** @param {Snapshot} start from which it is played again, once it has been carried to another graph */
    rewind(start) {
        Object.assign(this, { snapshots: [start], updates: [], moment: { count: 0, frame: 0 } });
    }

    /** @param {number} count of updates */
    timeAfter(count) {
        return count ? this.updates[count - 1].end : 0;
    }

    get duration() {
        return this.timeAfter(this.updates.length);
    }

    /**
     * Returns the fewest updates that reach a time, or all of them if none does.
     * @param {number} time
     */
    countUpTo(time) {
        let [low, high] = [0, this.updates.length];
        while (low < high) {
            const middle = (low + high) >> 1;
            if (this.timeAfter(middle) < time) low = middle + 1;
            else high = middle;
        }
        return low;
    }

    /** @param {number} index of an update */
    framesIn(index) {
        return Math.max(1, Math.min(Math.round((this.updates[index]?.dt || 0) * FRAMES_PER_SECOND), MOST_FRAMES));
    }

    /**
     * @param {number} updates from the start. The fraction is a share of the next update.
     * @returns {Moment} the nearest
     */
    momentAfter(updates) {
        const within = Math.max(0, Math.min(updates, this.updates.length));
        const count = Math.floor(within);
        const frame = Math.round((within - count) * this.framesIn(count));
        return frame < this.framesIn(count) ? { count, frame } : { count: count + 1, frame: 0 };
    }

    /** @param {number} time */
    momentAt(time) {
        const count = this.countUpTo(time);
        const { end, dt } = this.updates[count - 1] || { end: 0, dt: 0 };
        return this.momentAfter(dt ? count - (end - time) / dt : count);
    }

    /** @param {number} time */
    weightsAt(time) {
        const { weights, end, dt } = this.updates[Math.max(this.countUpTo(time) - 1, 0)];
        const back = dt ? Math.floor((end - time) / dt * weights.length) : 0;
        return weights[Math.max(0, weights.length - 1 - Math.max(back, 0))];
    }

    /**
     * Returns all that is applied before an update, or after the last one.
     * @param {number} index
     */
    inputsBefore(index) {
        return [...this.inputs[index] || [], ...this.updates[index]?.inputs || []];
    }

    /**
     * Returns a new take that is the same up to a moment.
     * @param {number} count of updates
     * @returns {Take}
     */
    copyUpTo(count) {
        return Object.assign(new Take(this.seed, this.snapshots[0], this.graph), {
            snapshots: this.snapshots.slice(0, Math.floor(count / UPDATES_PER_SNAPSHOT) + 1),
            updates: this.updates.slice(0, count),
            inputs: this.inputs.slice(0, count + 1),
            scenarioUpdates: Math.min(this.scenarioUpdates, count),
            moment: { count, frame: 0 },
        });
    }
}
