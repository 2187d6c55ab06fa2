// Keeps the engine at one moment of a take. The library gives the same bits for the same inputs, so any moment can be
// reached again by replaying from the snapshot before it.
import { ClipColours } from './colours.js';
import { withoutLost } from './inputs.js';
import { Take, UPDATES_PER_SNAPSHOT } from './take.js';

/** @typedef {import('./take.js').Update} Update */
/** @typedef {import('./take.js').Moment} Moment */

const LEAST_VISIBLE_WEIGHT = 0.02;
/** The timeline shows the inside of a long update by playing it in substeps. */
const [SUBSTEPS_PER_SECOND, MOST_SUBSTEPS, MOST_SUBSTEPS_IN_ALL] = [30, 200, 20000];
/** This is an hour at 60 Hz. */
export const MOST_UPDATES = 216000;
/** @type {never[]} All updates share this empty list, which saves memory. */
const NOTHING = [];

export class PlayHistory {
    /** @param {import('./engine.js').Engine} engine */
    constructor(engine) {
        this.engine = engine;
        this.colours = new ClipColours();
        /** The character before any input. */
        this.start = engine.snapshot();
        this.take = new Take(0, this.start, engine.graph);
        /** @type {?Update} If the moment is inside an update, this is the part of that which has been played. */
        this.part = null;
        this.substepsLeft = MOST_SUBSTEPS_IN_ALL;
        engine.update(null);
        this.output = engine.output();
    }

    /** The number of whole updates before the moment. */
    get count() {
        return this.take.moment.count;
    }

    /** The update that ends at the moment, unless that is the start. */
    get last() {
        return this.part || /** @type {Update | undefined} */ (this.take.updates[this.count - 1]);
    }

    get time() {
        return this.last ? this.last.end : 0;
    }

    get isAtEnd() {
        return this.count === this.take.updates.length;
    }

    /** The inputs that the user gave at this moment. They have been applied, and no update has followed. */
    get pending() {
        return !this.part && this.take.inputs[this.count] || NOTHING;
    }

    /** @param {number} seed */
    startWith(seed) {
        this.engine.restore(this.start);
        this.engine.setSeed(seed);
        this.substepsLeft = MOST_SUBSTEPS_IN_ALL;
        return this.engine.snapshot();
    }

    /** @param {number} seed of a new, empty take */
    startTake(seed) {
        this.show(new Take(seed, this.startWith(seed), this.engine.graph));
    }

    /**
     * Goes on with another graph. The take then has to catch up.
     * @param {import('./engine.js').Engine} engine
     */
    changeEngine(engine) {
        if (`${engine.graph.clips}` !== `${this.engine.graph.clips}`) this.colours = new ClipColours();
        this.engine = engine;
        this.start = engine.snapshot();
        this.take.carryTo(engine.graph);
        this.rewindTake();
    }

    rewindTake() {
        this.take.rewind(this.startWith(this.take.seed));
        this.part = null;
    }

    /**
     * Plays a take again that was played on another graph, and comes back to its moment.
     * @param {number} milliseconds after which the rest is left for the next call
     */
    catchUp(milliseconds = Infinity) {
        const { take, engine } = this, deadline = performance.now() + milliseconds;
        if (!take.replay) return;
        const { updates, moment } = take.replay;
        while (this.count < updates.length) {
            for (const input of this.pending) engine.applyInput(input);
            this.play(updates[this.count].dt, updates[this.count].inputs, true);
            if (this.count % UPDATES_PER_SNAPSHOT || performance.now() < deadline) continue;
            this.output = engine.output();
            return;
        }
        take.replay = null;
        this.seek(moment);
    }

    /** Goes on in a new take that ends at this moment. If that is inside an update, the update is cut short. */
    branch() {
        const { part } = this;
        this.show(this.take.copyUpTo(this.count));
        if (part) this.append(part.dt, part.inputs);
    }

    /**
     * Plays all inputs again in a new take, and comes back to the same moment. The seed is not an input, since a
     * scenario has only one.
     * @param {number} seed
     */
    replayWith(seed) {
        const { updates, inputs, moment } = this.take;
        this.startTake(seed);
        Object.assign(this.take, { inputs: inputs.slice(), replay: { updates, moment } });
        this.catchUp();
    }

    /** @param {Input} input to give at the end of the take */
    addInput(input) {
        const isReplaced = (/** @type {KeptInput} */ it) =>
            'variable' in input && 'variable' in it && it.variable === input.variable;
        this.take.inputs[this.count] = [...this.pending.filter(it => !isReplaced(it)), input];
        this.engine.applyInput(input);
    }

    /** Shows the effect of the pending inputs, without moving time. */
    resample() {
        this.engine.update(null);
        this.output = this.engine.output();
    }

    /**
     * Plays a new update at the end. Returns false if there is no room for it.
     * @param {?number} dt
     * @param {KeptInput[]} inputs a scenario's
     */
    append(dt, inputs = NOTHING) {
        if (this.count >= MOST_UPDATES) return false;
        this.play(dt, inputs, false);
        return true;
    }

    /**
     * @param {?number} dt
     * @param {KeptInput[]} inputs
     * @param {boolean} isUnseen the output is read only if something happens, since that takes most of the time
     */
    play(dt, inputs, isUnseen) {
        const { take, engine, last } = this;
        for (const input of inputs) engine.applyInput(input);
        const substeps = this.playSubsteps(dt || 0);
        engine.update(dt);
        const quiet = isUnseen && last && engine.quietWeights(last.variant, LEAST_VISIBLE_WEIGHT);
        if (quiet) {
            const weights = [...substeps, quiet];
            take.updates.push({ ...last, inputs, dt, weights, end: last.end + (dt || 0), events: NOTHING });
        } else {
            this.output = engine.output();
            take.updates.push(this.describeUpdate(dt, inputs, [...substeps, this.visibleSamples(this.output)]));
        }
        take.moment = { count: take.updates.length, frame: 0 };
        if (this.count % UPDATES_PER_SNAPSHOT === 0) take.snapshots.push(engine.snapshot());
    }

    /** @param {Output} output */
    visibleSamples({ samples }) {
        const shown = samples.filter(it => it.weight >= LEAST_VISIBLE_WEIGHT);
        this.colours.keepApart(shown);
        return Float32Array.from(shown.flatMap(it => [it.layer, it.clip, it.weight]));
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
            return this.visibleSamples(this.engine.output());
        });
        this.engine.restore(before);
        return substeps;
    }

    /**
     * Describes the update that the engine has just played, which follows the whole updates before the moment.
     * @param {?number} dt
     * @param {KeptInput[]} inputs
     * @param {Float32Array[]} weights
     * @returns {Update}
     */
    describeUpdate(dt, inputs, weights) {
        const { layers, events, trace, variant } = this.output;
        const start = this.take.timeAfter(this.count);
        const before = this.count ? this.take.updates[this.count - 1].routes : NOTHING;
        const lastRoute = (/** @type {number} */ layer) => {
            const steps = trace.filter(it => it.layer === layer && it.kind !== 'play-refused');
            if (!steps.length) return before[layer];
            const { time } = steps[steps.length - 1];
            return { steps: steps.filter(it => it.time === time), time: start + time, node: layers[layer].node };
        };
        return {
            inputs, dt, weights, variant,
            end: start + (dt || 0),
            events: events.length ? events : NOTHING,
            windows: layers.some(it => it.windows.length) ? layers.map(it => it.windows) : NOTHING,
            routes: trace.length ? [...layers.keys()].map(lastRoute) : before,
        };
    }

    /** Returns what was played up to the moment, with each run of like updates as one step. */
    toSteps() {
        /** @type {PlayedStep[]} */
        const steps = [];
        [...this.take.updates.slice(0, this.count), ...this.part ? [this.part] : []].forEach(({ dt }, index) => {
            const [last, inputs] = [steps[steps.length - 1], withoutLost(this.take.inputsBefore(index))];
            if (last && last.count && last.dt === dt && !inputs.length) last.count++;
            else steps.push({ inputs, dt: dt || 0, count: dt === null ? 0 : 1 });
        });
        const pending = withoutLost(this.pending);
        if (pending.length || !steps.length) steps.push({ inputs: pending, dt: 0, count: 0 });
        return steps;
    }

    /**
     * @param {number} index of the update that the engine stands before
     * @param {?number} dt
     */
    replayUpdate(index, dt) {
        for (const input of this.take.inputsBefore(index)) this.engine.applyInput(input);
        this.engine.update(dt);
    }

    /** @param {Take} take to show at the moment where it was left */
    show(take) {
        this.take = take;
        if (take.replay) {
            this.rewindTake();
            this.catchUp();
        } else {
            this.seek(take.moment);
        }
    }

    /**
     * Inside an update, the engine shows what a shorter one would have given.
     * @param {Moment} moment
     */
    seek({ count, frame }) {
        const { take, engine } = this;
        let index = this.count;
        // The output is that of the last update, so at least one is played.
        if (count <= index || count > index + UPDATES_PER_SNAPSHOT || this.part || this.pending.length) {
            const snapshot = Math.floor(Math.max(count - +!frame, 0) / UPDATES_PER_SNAPSHOT);
            engine.restore(take.snapshots[snapshot]);
            index = snapshot * UPDATES_PER_SNAPSHOT;
        }
        for (; index < count; index++) this.replayUpdate(index, take.updates[index].dt);
        take.moment = { count, frame };
        this.part = frame ? this.playPart() : null;
        for (const input of this.pending) engine.applyInput(input);
        if (this.pending.length || !this.last) engine.update(null);
        this.output = engine.output();
    }

    playPart() {
        const { count, frame } = this.take.moment;
        const { dt, inputs } = this.take.updates[count];
        const seconds = (dt || 0) * frame / this.take.framesIn(count);
        this.replayUpdate(count, seconds);
        this.output = this.engine.output();
        return this.describeUpdate(seconds, inputs, NOTHING);
    }
}
