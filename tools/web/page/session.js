// What the panels share: the recording, how time runs, and what is selected.
import { Recording } from './recording.js';

/** @typedef {import('./types.js').Step} Step */

export const RATE = 60;
/** A tab that was hidden does not make up for the time. */
const LONGEST_WAIT = 0.1;
/** A scenario's longer update is replayed after this many seconds, so that the page does not seem stuck. */
const LONGEST_STILL = 0.5;

export class Session {
    /**
     * @param {import('./engine.js').Engine} engine
     * @param {import('./types.js').PageData} data
     */
    constructor(engine, data) {
        this.engine = engine;
        this.graph = engine.graph;
        this.data = data;
        this.recording = new Recording(engine);
        const first = this.graph.nodes.find(it => it.kind === 'plain');
        this.layer = first ? first.layer : 0;
        this.transition = -1;
        /** A node that the diagram is to bring into view. */
        this.sought = -1;
        this.isPaused = false;
        this.slowness = 1;
        this.hasChanged = true;
        /** Seconds that have passed, and are not yet played. */
        this.owed = 0;
        /** @type {Array<{step: Step, number: number, end: number}>} The scenario's steps, with their last frames. */
        this.judged = [];
        this.scenarioFrames = 0;
        /** The moment, in frames, up to which a scenario turned out too large to save. */
        this.unsavedFrames = -1;
        if (data.steps) this.replayScenario(data.steps);
    }

    /** @param {Step[]} steps */
    replayScenario(steps) {
        const recording = this.recording;
        for (const [index, step] of steps.entries()) {
            for (const input of step.inputs) recording.give(input);
            let fits = step.count ? true : recording.append(null);
            for (let i = 0; i < step.count && fits; i++) fits = recording.append(step.dt);
            if (step.checks) this.judged.push({ step, number: index + 1, end: fits ? recording.cursor : Infinity });
        }
        this.scenarioFrames = recording.frames.length;
        recording.seek(0);
    }

    /**
     * @param {Partial<Pick<Session, 'layer' | 'transition' | 'sought' | 'isPaused' | 'slowness' |
     *     'unsavedFrames'>>} changes
     */
    change(changes) {
        Object.assign(this, changes, { hasChanged: true });
    }

    /** @param {import('./types.js').Input} input */
    give(input) {
        this.scenarioFrames = Math.min(this.scenarioFrames, this.recording.cursor);
        this.recording.give(input);
        if (this.isPaused) this.recording.resample();
        this.change({});
    }

    /** @param {number} count of frames */
    seek(count) {
        this.recording.seek(count);
        this.owed = 0;
        this.change({ isPaused: true });
    }

    /** A scenario starts again; anything else is forgotten. */
    restart() {
        const isWholeScenario = this.scenarioFrames && this.scenarioFrames === this.recording.frames.length;
        this.recording.seek(0);
        if (!isWholeScenario) this.recording.forgetFuture();
        if (!isWholeScenario && this.data.steps) {
            this.judged = [];
            this.replayScenario(this.data.steps);
        }
        this.change({});
    }

    /** Slow motion takes shorter steps, which by the library's rules changes nothing. */
    nextDt() {
        const recording = this.recording;
        return recording.isAtEnd ? 1 / (RATE * this.slowness) : recording.frames[recording.cursor].dt || 0;
    }

    step() {
        const recording = this.recording;
        if (!recording.isAtEnd) recording.seek(recording.cursor + 1);
        else if (!recording.append(this.nextDt())) this.isPaused = true;
        if (this.data.steps && recording.isAtEnd && recording.cursor === this.scenarioFrames) this.isPaused = true;
        this.change({});
    }

    /** @param {number} seconds on the wall's clock */
    pass(seconds) {
        if (this.isPaused) return;
        this.owed += Math.min(seconds, LONGEST_WAIT) / this.slowness;
        // A frame that is nearly due is played now, or the screen's own jitter would show.
        for (let left = 1000; !this.isPaused && left; left--) {
            const dt = Math.min(this.nextDt(), LONGEST_STILL);
            if (this.owed < dt * 0.75) break;
            this.owed -= dt;
            this.step();
        }
    }
}
