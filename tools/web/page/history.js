// Everything that has been played. The library gives the same bits for the same inputs, so any moment can be reached
// again by replaying from the snapshot before it.

/**
 * One update, with what the timeline shows of it.
 * @typedef {object} Update
 * @property {Input[]} inputs those that were applied just before it
 * @property {?number} dt seconds, or null if it only resamples
 * @property {number} end seconds from the start of the history
 * @property {Float32Array[]} weights for evenly spaced times in it: the layer, clip and weight of each visible sample
 * @property {GraphEvent[]} events
 * @property {Payload[][]} windows for each layer, those that are open at its end; empty if no layer has any
 * @property {number} variant
 * @property {Array<{route: TraceStep[], time: number}>} routes for each layer, the last that it has taken so far
 */

const UPDATES_PER_SNAPSHOT = 60;
const LEAST_VISIBLE_WEIGHT = 0.02;
/** The timeline shows the inside of a long update by playing it in substeps. */
const [SUBSTEPS_PER_SECOND, MOST_SUBSTEPS, MOST_SUBSTEPS_IN_ALL] = [30, 200, 20000];
/** This is an hour at 60 Hz. */
export const MOST_UPDATES = 216000;
/** @type {never[]} All updates share this empty list, which saves memory. */
const NOTHING = [];

/** @param {Output} output */
function visibleSamples({ samples }) {
    const shown = samples.filter(it => it.weight >= LEAST_VISIBLE_WEIGHT);
    return Float32Array.from(shown.flatMap(it => [it.layer, it.clip, it.weight]));
}

export class PlayHistory {
    /** @param {import('./engine.js').Engine} engine */
    constructor(engine) {
        this.engine = engine;
        this.seed = 0;
        this.snapshots = [engine.snapshot()];
        /** @type {Update[]} */
        this.updates = [];
        /** The engine stands after this many of the updates. */
        this.cursor = 0;
        /** @type {Input[]} These have been applied since the last of those updates. */
        this.pending = [];
        this.substepsLeft = MOST_SUBSTEPS_IN_ALL;
        engine.update(null);
        this.output = engine.output();
    }

    /** @param {number} count of updates */
    timeAfter(count) {
        return count ? this.updates[count - 1].end : 0;
    }

    get time() {
        return this.timeAfter(this.cursor);
    }

    get isAtEnd() {
        return this.cursor === this.updates.length;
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

    /** @param {number} time */
    weightsAt(time) {
        const { weights, end, dt } = this.updates[Math.max(this.countUpTo(time) - 1, 0)];
        const back = dt ? Math.floor((end - time) / dt * weights.length) : 0;
        return weights[Math.max(0, weights.length - 1 - Math.max(back, 0))];
    }

    /** Drops the updates after the cursor. */
    forgetFuture() {
        this.updates.length = this.cursor;
        this.snapshots.length = Math.floor(this.cursor / UPDATES_PER_SNAPSHOT) + 1;
    }

    /** @param {Input} input */
    applyInput(input) {
        this.forgetFuture();
        if ('variable' in input)
            this.pending = this.pending.filter(it => !('variable' in it) || it.variable !== input.variable);
        this.pending.push(input);
        this.engine.applyInput(input);
    }

    /** Shows the effect of the pending inputs, without moving time. */
    resample() {
        this.engine.update(null);
        this.output = this.engine.output();
    }

    /**
     * @param {Output} output
     * @param {number} end
     */
    lastRoutes(output, end) {
        const before = this.cursor ? this.updates[this.cursor - 1].routes : NOTHING;
        if (!output.trace.length) return before;
        return output.layers.map((_, layer) => {
            const route = output.trace.filter(it => it.layer === layer);
            return route.length ? { route, time: end } : before[layer];
        });
    }

    /**
     * Returns the samples of all substeps of an update but the last, and leaves the engine as it was.
     * @param {number} dt
     */
    playSubsteps(dt) {
        const count = Math.min(Math.floor(dt * SUBSTEPS_PER_SECOND), MOST_SUBSTEPS, this.substepsLeft);
        if (count < 2) return NOTHING;
        this.substepsLeft -= count;
        const before = this.engine.snapshot();
        const substeps = Array.from({ length: count - 1 }, () => {
            this.engine.update(dt / count);
            return visibleSamples(this.engine.output());
        });
        this.engine.restore(before);
        return substeps;
    }

    /**
     * Plays a new update at the end. Returns false if there is no room for it.
     * @param {?number} dt
     */
    append(dt) {
        if (this.cursor >= MOST_UPDATES) return false;
        const substeps = this.playSubsteps(dt || 0);
        this.engine.update(dt);
        const output = this.output = this.engine.output();
        const end = this.time + (dt || 0);
        this.updates.push({
            inputs: this.pending.length ? this.pending : NOTHING,
            dt,
            end,
            weights: [...substeps, visibleSamples(output)],
            events: output.events.length ? output.events : NOTHING,
            windows: output.layers.some(it => it.windows.length) ? output.layers.map(it => it.windows) : NOTHING,
            variant: output.variant,
            routes: this.lastRoutes(output, end),
        });
        this.pending = [];
        if (++this.cursor % UPDATES_PER_SNAPSHOT === 0) this.snapshots.push(this.engine.snapshot());
        return true;
    }

    /**
     * Plays all inputs again with another seed, and comes back to the same moment. The seed is not an input, since a
     * scenario has only one.
     * @param {number} seed
     */
    reseed(seed) {
        const { updates, cursor, pending } = this;
        this.engine.restore(this.snapshots[0]);
        this.engine.setSeed(seed);
        Object.assign(this, { seed, snapshots: [this.engine.snapshot()], updates: [], cursor: 0, pending: [] });
        this.substepsLeft = MOST_SUBSTEPS_IN_ALL;
        for (const { inputs, dt } of updates) {
            for (const input of inputs) this.applyInput(input);
            this.append(dt);
        }
        this.seek(cursor);
        for (const input of pending) this.applyInput(input);
        if (pending.length) this.resample();
    }

    /** Returns what was played up to the cursor, with each run of like updates as one step. */
    toSteps() {
        /** @type {PlayedStep[]} */
        const steps = [];
        for (const { inputs, dt } of this.updates.slice(0, this.cursor)) {
            const last = steps[steps.length - 1];
            if (last && last.count && last.dt === dt && !inputs.length) last.count++;
            else steps.push({ inputs, dt: dt || 0, count: dt === null ? 0 : 1 });
        }
        if (this.pending.length || !steps.length) steps.push({ inputs: this.pending, dt: 0, count: 0 });
        return steps;
    }

    /** @param {number} count of updates after which the engine is to stand */
    seek(count) {
        count = Math.max(0, Math.min(count, this.updates.length));
        if (count <= this.cursor || count > this.cursor + UPDATES_PER_SNAPSHOT || this.pending.length) {
            const snapshot = Math.floor(Math.max(count - 1, 0) / UPDATES_PER_SNAPSHOT);
            this.engine.restore(this.snapshots[snapshot]);
            this.cursor = snapshot * UPDATES_PER_SNAPSHOT;
        }
        if (!count) this.engine.update(null);
        for (; this.cursor < count; this.cursor++) {
            for (const input of this.updates[this.cursor].inputs) this.engine.applyInput(input);
            this.engine.update(this.updates[this.cursor].dt);
        }
        this.pending = [];
        this.output = this.engine.output();
    }
}
