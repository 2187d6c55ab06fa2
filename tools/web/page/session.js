// The state that all panels share: the history, how time runs, and what is selected.
import { PlayHistory } from './history.js';

const UPDATES_PER_SECOND = 60;
/** One animation frame plays at most this many seconds, so a tab that was hidden does not try to catch up. */
const LONGEST_FRAME = 0.1;
const MOST_UPDATES_PER_FRAME = 1000;
/** A scenario's long update is replayed after at most this many seconds, so that the page does not seem stuck. */
const LONGEST_WAIT = 0.5;
/** An update is played once this share of its time has passed. Otherwise the screen's own jitter would show. */
const NEARLY_DUE = 0.75;

export class Session {
    /**
     * @param {import('./engine.js').Engine} engine
     * @param {PageData} data
     */
    constructor(engine, data) {
        this.engine = engine;
        this.graph = engine.graph;
        this.data = data;
        this.history = new PlayHistory(engine);
        const first = this.graph.nodes.find(it => it.kind === 'plain');
        this.layer = first ? first.layer : 0;
        this.transition = -1;
        /** A node that the diagram is to bring into view. */
        this.nodeToReveal = -1;
        this.isPaused = false;
        this.slowness = 1;
        this.hasChanged = true;
        /** Seconds that have passed, and are not yet played. */
        this.backlog = 0;
        /** @type {Array<{step: Step, number: number, end: number}>} `end` counts the updates up to its end. */
        this.checkedSteps = [];
        /** The history follows the scenario for this many updates. After them the user has taken over. */
        this.scenarioUpdates = 0;
        /** The count of updates at which a scenario turned out too large to save. */
        this.tooLargeAt = -1;
        if (data.steps) this.replayScenario(data.steps);
    }

    /** @param {Step[]} steps */
    replayScenario(steps) {
        const history = this.history;
        history.reseed(this.data.seed || 0);
        this.checkedSteps = [];
        for (const [index, step] of steps.entries()) {
            for (const input of step.inputs) history.applyInput(input);
            let fits = step.count ? true : history.append(null);
            const lastDt = step.lastDt ?? step.dt;
            for (let i = 1; i <= step.count && fits; i++) fits = history.append(i < step.count ? step.dt : lastDt);
            if (step.checks) this.checkedSteps.push({ step, number: index + 1, end: fits ? history.cursor : Infinity });
        }
        this.scenarioUpdates = history.updates.length;
        history.seek(0);
    }

    /** @param {Partial<Session>} changes to make, after which the panels are redrawn */
    change(changes) {
        Object.assign(this, changes, { hasChanged: true });
    }

    /** @param {Input} input */
    applyInput(input) {
        this.scenarioUpdates = Math.min(this.scenarioUpdates, this.history.cursor);
        this.history.applyInput(input);
        if (this.isPaused) this.history.resample();
        this.change({});
    }

    /** @param {number} seed */
    setSeed(seed) {
        if (seed === this.history.seed) return;
        this.scenarioUpdates = 0;
        this.history.reseed(seed);
        this.change({});
    }

    /** @param {number} count of updates */
    seek(count) {
        this.history.seek(count);
        this.backlog = 0;
        this.change({ isPaused: true });
    }

    /** Goes back to the start. A scenario will play again, and anything else is forgotten. */
    restart() {
        const isWholeScenario = this.scenarioUpdates && this.scenarioUpdates === this.history.updates.length;
        this.history.seek(0);
        if (!isWholeScenario) this.history.forgetFuture();
        if (!isWholeScenario && this.data.steps) this.replayScenario(this.data.steps);
        this.change({});
    }

    /** Slow motion takes shorter updates, which by the library's rules does not change what happens. */
    nextDt() {
        const history = this.history;
        return history.isAtEnd ? 1 / (UPDATES_PER_SECOND * this.slowness) : history.updates[history.cursor].dt || 0;
    }

    step() {
        const history = this.history;
        if (!history.isAtEnd) history.seek(history.cursor + 1);
        else if (!history.append(this.nextDt())) this.isPaused = true;
        if (this.data.steps && history.isAtEnd && history.cursor === this.scenarioUpdates) this.isPaused = true;
        this.change({});
    }

    /** @param {number} seconds of real time since the last call */
    advance(seconds) {
        if (this.isPaused) return;
        this.backlog += Math.min(seconds, LONGEST_FRAME) / this.slowness;
        for (let left = MOST_UPDATES_PER_FRAME; !this.isPaused && left; left--) {
            const dt = Math.min(this.nextDt(), LONGEST_WAIT);
            if (this.backlog < dt * NEARLY_DUE) break;
            this.backlog -= dt;
            this.step();
        }
    }
}
