// The takes, and how time runs in them.
import { PlayHistory } from './history.js';
import { inputOfCall, withoutLost } from './inputs.js';
import { FRAMES_PER_SECOND } from './take.js';

/** @typedef {import('./take.js').Take} Take */

/** One animation frame plays at most this many seconds, so a tab that was hidden does not try to catch up. */
const LONGEST_FRAME = 0.1;
const MOST_UPDATES_PER_FRAME = 1000;
/** An update is played once this share of its time has passed. Otherwise the screen's own jitter would show. */
const NEARLY_DUE = 0.75;
const MOST_TAKES = 30;
/** A counterexample is shown from this long before its end. */
const COUNTEREXAMPLE_SECONDS = 5;
/** An edit waits this long for the take to be played again. A longer take then catches up a little in each frame. */
const [FIRST_REPLAY_MILLISECONDS, FURTHER_REPLAY_MILLISECONDS] = [40, 25];

export class Player {
    /**
     * @param {import('./engine.js').Engine} engine
     * @param {PageData} data
     */
    constructor(engine, data) {
        this.data = data;
        this.history = new PlayHistory(engine);
        this.isPaused = false;
        this.slowness = 1;
        this.hasChanged = true;
        /** Seconds that have passed, and are not yet played. */
        this.backlog = 0;
        /** @type {Array<{step: Step, number: number, end: number}>} `end` counts the updates up to its end. */
        this.checkedSteps = [];
        /** @type {?Take} The take of the scenario that is viewed. Its inputs never change. */
        this.scenario = data.steps ? this.playScenario(data.steps) : null;
        /** @type {Array<{take: Take, number: number}>} The user's takes, oldest first. */
        this.takes = this.scenario ? [] : [{ take: this.history.take, number: 1 }];
    }

    get engine() {
        return this.history.engine;
    }

    get graph() {
        return this.engine.graph;
    }

    /** @param {Partial<Session>} changes to make, after which the panels are redrawn */
    change(changes) {
        Object.assign(this, changes, { hasChanged: true });
    }

    /**
     * A new name is recognised only from one graph to the next, so the takes that are not shown follow each edit too.
     * @param {import('./engine.js').Engine} engine of an edited graph, on which the take is played again
     */
    changeEngine(engine) {
        for (const take of [this.scenario, ...this.takes.map(it => it.take)]) {
            if (take && take !== this.history.take) take.carryTo(engine.graph);
        }
        this.history.changeEngine(engine);
        this.history.catchUp(FIRST_REPLAY_MILLISECONDS);
    }

    /** @param {Step[]} steps */
    playScenario(steps) {
        const { history } = this;
        history.startTake(this.data.seed || 0);
        for (const [index, step] of steps.entries()) {
            const dtOf = (/** @type {number} */ i) => i < step.count ? step.dt : step.lastDt ?? step.dt;
            let fits = history.append(step.count ? dtOf(1) : null, step.inputs);
            for (let i = 2; i <= step.count && fits; i++) fits = history.append(dtOf(i));
            if (step.checks) this.checkedSteps.push({ step, number: index + 1, end: fits ? history.count : Infinity });
        }
        history.take.scenarioUpdates = history.count;
        history.take.pausesAtEnd = true;
        history.seek({ count: 0, frame: 0 });
        return history.take;
    }

    /**
     * Plays the inputs that break a rule in a new take, which pauses at the breach.
     * @param {RuleResult} rule
     */
    playCounterexample({ seed, inputs }) {
        const { history } = this;
        history.startTake(seed);
        for (const call of inputs) {
            if (call.kind !== 'update') history.addInput(inputOfCall(this.graph, call));
            else for (let i = 0; i < call.count && history.append(call.value);) i++;
        }
        history.take.pausesAtEnd = true;
        this.keepTake();
        this.seek(history.take.momentAt(Math.max(history.take.duration - COUNTEREXAMPLE_SECONDS, 0)));
        this.change({ isPaused: false });
    }

    /** Lists the take that the history has just begun. Takes in which the user has done nothing make way for it. */
    keepTake() {
        const worthKeeping = this.takes.filter(it => it.take.inputs.length).slice(1 - MOST_TAKES);
        const number = worthKeeping.length ? worthKeeping[worthKeeping.length - 1].number + 1 : 1;
        this.change({ takes: [...worthKeeping, { take: this.history.take, number }] });
    }

    /** What has been played is never changed. So the user goes on in a new take, unless at the end of their own. */
    takeOver() {
        this.history.catchUp();
        if (this.history.isAtEnd && !this.history.take.pausesAtEnd) return;
        this.history.branch();
        this.keepTake();
    }

    /** @param {Input} input */
    applyInput(input) {
        this.takeOver();
        this.history.addInput(input);
        if (this.isPaused) this.history.resample();
        this.change({});
    }

    /** @param {number} seed */
    setSeed(seed) {
        if (seed === this.history.take.seed) return;
        this.history.catchUp();
        this.history.replayWith(seed);
        this.keepTake();
    }

    /** @param {Take} take to pause in, at the moment where it was left */
    showTake(take) {
        if (take !== this.history.take) this.history.show(take);
        this.change({ isPaused: true, backlog: 0 });
    }

    /** @param {import('./take.js').Moment} moment to pause at */
    seek(moment) {
        this.history.catchUp();
        this.history.seek(moment);
        this.change({ isPaused: true, backlog: 0 });
    }

    /** The variables and the variant that the user set before the first update. */
    get startingValues() {
        return withoutLost(this.history.take.inputs[0] || []).filter(it =>
            'variant' in it || ('variable' in it && this.graph.variables[it.variable].type !== 'trigger'));
    }

    /**
     * Starts a new take. Without starting values, a scenario plays again instead.
     * @param {Input[]} startingValues
     */
    restart(startingValues) {
        const { history, scenario, isPaused } = this;
        if (scenario && !startingValues.length) {
            this.showTake(scenario);
            this.seek({ count: 0, frame: 0 });
        } else {
            history.startTake(history.take.seed);
            for (const input of startingValues) history.addInput(input);
            history.resample();
            this.keepTake();
        }
        this.change({ isPaused });
    }

    /** The seconds up to the next frame. Slow motion takes shorter updates, which does not change what happens. */
    get frameSeconds() {
        const { take, count, isAtEnd } = this.history;
        if (isAtEnd) return 1 / (FRAMES_PER_SECOND * this.slowness);
        const frames = take.framesIn(count);
        return frames > 1 ? 1 / FRAMES_PER_SECOND : take.updates[count].dt || 0;
    }

    stepBack() {
        this.history.catchUp();
        const { take } = this.history;
        const { count, frame } = take.moment;
        if (frame || !count) this.seek({ count, frame: Math.max(frame - 1, 0) });
        else this.seek({ count: count - 1, frame: take.framesIn(count - 1) - 1 });
    }

    stepForward() {
        const { history } = this;
        const { take } = history;
        history.catchUp();
        if (history.isAtEnd) {
            this.takeOver();
            if (!history.append(this.frameSeconds)) this.isPaused = true;
        } else {
            history.seek(take.momentAfter(history.count + (take.moment.frame + 1) / take.framesIn(history.count)));
            if (history.isAtEnd && take.pausesAtEnd) this.isPaused = true;
        }
        this.change({});
    }

    /** @param {number} seconds of real time since the last call */
    advance(seconds) {
        if (this.history.take.replay) {
            this.history.catchUp(FURTHER_REPLAY_MILLISECONDS);
            this.change({});
            return;
        }
        if (this.isPaused) return;
        this.backlog += Math.min(seconds, LONGEST_FRAME) / this.slowness;
        for (let left = MOST_UPDATES_PER_FRAME; !this.isPaused && left; left--) {
            if (this.backlog < this.frameSeconds * NEARLY_DUE) break;
            this.backlog -= this.frameSeconds;
            this.stepForward();
        }
    }
}
