// All that has been played. The library gives the same bits for the same inputs, so any moment is found again from the
// snapshot before it.

/** @typedef {import('./types.js').Input} Input */
/** @typedef {import('./types.js').Output} Output */

/**
 * One update, with what the timeline shows of it.
 * @typedef {object} Frame
 * @property {Input[]} inputs given just before it
 * @property {?number} dt null if it only looks at things as they stand
 * @property {number} end seconds from the start
 * @property {Float32Array[]} weights at even times in it: a layer, a clip and its weight, for each heavier sample
 * @property {import('./types.js').GraphEvent[]} events
 * @property {Array<{route: import('./types.js').Taken[], time: number}>} taken last in each layer, up to here
 */

const SNAPSHOT_SPACING = 60;
const LIGHTEST_SHOWN = 0.02;
/** A long update is looked into this often in a second, within a limit for it and one for all. */
const [LOOKS_PER_SECOND, MOST_LOOKS, MOST_LOOKS_IN_ALL] = [30, 200, 20000];
/** An hour at 60 Hz. */
export const MOST_FRAMES = 216000;
/** @type {never[]} */
const NOTHING = [];

/** @param {Output} output */
function heavierSamples({ samples }) {
    const shown = samples.filter(it => it.weight >= LIGHTEST_SHOWN);
    return Float32Array.from(shown.flatMap(it => [it.layer, it.clip, it.weight]));
}

export class Recording {
    /** @param {import('./engine.js').Engine} engine */
    constructor(engine) {
        this.engine = engine;
        this.snapshots = [engine.snapshot()];
        /** @type {Frame[]} */
        this.frames = [];
        /** How many of the frames the engine has done. */
        this.cursor = 0;
        /** @type {Input[]} Given since then. */
        this.pending = [];
        this.looksLeft = MOST_LOOKS_IN_ALL;
        engine.update(null);
        this.output = engine.output();
    }

    /** @param {number} count of frames */
    timeAfter(count) {
        return count ? this.frames[count - 1].end : 0;
    }

    get time() {
        return this.timeAfter(this.cursor);
    }

    get isAtEnd() {
        return this.cursor === this.frames.length;
    }

    /**
     * The fewest frames that reach a time; or all of them.
     * @param {number} time
     */
    countUpTo(time) {
        let [low, high] = [0, this.frames.length];
        while (low < high) {
            const middle = (low + high) >> 1;
            if (this.timeAfter(middle) < time) low = middle + 1;
            else high = middle;
        }
        return low;
    }

    /** @param {number} time */
    weightsAt(time) {
        const { weights, end, dt } = this.frames[Math.max(this.countUpTo(time) - 1, 0)];
        const back = dt ? Math.floor((end - time) / dt * weights.length) : 0;
        return weights[Math.max(0, weights.length - 1 - Math.max(back, 0))];
    }

    /** What came after this moment no longer follows from it. */
    forgetFuture() {
        this.frames.length = this.cursor;
        this.snapshots.length = Math.floor(this.cursor / SNAPSHOT_SPACING) + 1;
    }

    /** @param {Input} input */
    give(input) {
        this.forgetFuture();
        if ('variable' in input)
            this.pending = this.pending.filter(it => !('variable' in it) || it.variable !== input.variable);
        this.pending.push(input);
        this.engine.give(input);
    }

    /** Shows the inputs that were given, without moving time. */
    resample() {
        this.engine.update(null);
        this.output = this.engine.output();
    }

    /**
     * @param {Output} output
     * @param {number} end
     */
    lastTaken(output, end) {
        const before = this.cursor ? this.frames[this.cursor - 1].taken : NOTHING;
        if (!output.trace.length) return before;
        return output.layers.map((_, layer) => {
            const route = output.trace.filter(it => it.layer === layer);
            return route.length ? { route, time: end } : before[layer];
        });
    }

    /**
     * Plays most of an update in short ones, and takes them back.
     * @param {number} dt
     */
    lookInto(dt) {
        const count = Math.min(Math.floor(dt * LOOKS_PER_SECOND), MOST_LOOKS, this.looksLeft);
        if (count < 2) return NOTHING;
        this.looksLeft -= count;
        const before = this.engine.snapshot();
        const looks = Array.from({ length: count - 1 }, () => {
            this.engine.update(dt / count);
            return heavierSamples(this.engine.output());
        });
        this.engine.restore(before);
        return looks;
    }

    /**
     * Adds a frame at the end. Returns false if there is no room for it.
     * @param {?number} dt
     */
    append(dt) {
        if (this.cursor >= MOST_FRAMES) return false;
        const looks = this.lookInto(dt || 0);
        this.engine.update(dt);
        const output = this.output = this.engine.output();
        const end = this.time + (dt || 0);
        this.frames.push({
            inputs: this.pending.length ? this.pending : NOTHING,
            dt,
            end,
            weights: [...looks, heavierSamples(output)],
            events: output.events.length ? output.events : NOTHING,
            taken: this.lastTaken(output, end),
        });
        this.pending = [];
        if (++this.cursor % SNAPSHOT_SPACING === 0) this.snapshots.push(this.engine.snapshot());
        return true;
    }

    /** @param {number} count of frames to have done */
    seek(count) {
        count = Math.max(0, Math.min(count, this.frames.length));
        if (count <= this.cursor || count > this.cursor + SNAPSHOT_SPACING || this.pending.length) {
            const snapshot = Math.floor(Math.max(count - 1, 0) / SNAPSHOT_SPACING);
            this.engine.restore(this.snapshots[snapshot]);
            this.cursor = snapshot * SNAPSHOT_SPACING;
        }
        if (!count) this.engine.update(null);
        for (; this.cursor < count; this.cursor++) {
            for (const input of this.frames[this.cursor].inputs) this.engine.give(input);
            this.engine.update(this.frames[this.cursor].dt);
        }
        this.pending = [];
        this.output = this.engine.output();
    }
}
