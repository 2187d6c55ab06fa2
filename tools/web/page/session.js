// The state that all panels share: the takes, how time runs, and what is selected.
import { PlayHistory } from './history.js';
import { FRAMES_PER_SECOND } from './take.js';

/** @typedef {import('./take.js').Take} Take */

/** One animation frame plays at most this many seconds, so a tab that was hidden does not try to catch up. */
const LONGEST_FRAME = 0.1;
const MOST_UPDATES_PER_FRAME = 1000;
/** An update is played once this share of its time has passed. Otherwise the screen's own jitter would show. */
const NEARLY_DUE = 0.75;
const MOST_TAKES = 30;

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
        /** Each choice makes a new object, so that the panels bring it into view even if it was chosen before. */
        this.selection = { node: -1, transition: -1 };
        this.isPaused = false;
        this.slowness = 1;
        this.hasChanged = true;
        /** Seconds that have passed, and are not yet played. */
        this.backlog = 0;
        /** @type {Array<{step: Step, number: number, end: number}>} `end` counts the updates up to its end. */
        this.checkedSteps = [];
        /** The count of updates at which a scenario turned out too large to save. */
        this.tooLargeAt = -1;
        /** @type {?Take} The take of the scenario that is viewed. It never changes. */
        this.scenario = data.steps ? this.playScenario(data.steps) : null;
        /** @type {Array<{take: Take, number: number}>} The user's takes, oldest first. */
        this.takes = this.scenario ? [] : [{ take: this.history.take, number: 1 }];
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
        history.seek({ count: 0, frame: 0 });
        return history.take;
    }

    /** @param {Partial<Session>} changes to make, after which the panels are redrawn */
    change(changes) {
        Object.assign(this, changes, { hasChanged: true });
    }

    /**
     * Selects a node, a transition, both or neither, and shows their layer.
     * @param {{node?: number, transition?: number, layer?: number}} choice
     */
    select({ node = -1, transition = -1, layer = this.layer }) {
        const place = this.graph.nodes[node >= 0 || transition < 0 ? node : this.graph.transitions[transition].to];
        this.change({ selection: { node, transition }, layer: place ? place.layer : layer });
    }

    /** Lists the take that the history has just begun. Takes in which the user has done nothing make way for it. */
    keepTake() {
        const worthKeeping = this.takes.filter(it => it.take.inputs.length).slice(1 - MOST_TAKES);
        const number = worthKeeping.length ? worthKeeping[worthKeeping.length - 1].number + 1 : 1;
        this.change({ takes: [...worthKeeping, { take: this.history.take, number }] });
    }

    /** What has been played is never changed. So the user goes on in a new take, unless at the end of their own. */
    takeOver() {
        if (this.history.isAtEnd && this.history.take !== this.scenario) return;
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
        this.history.replayWith(seed);
        this.keepTake();
    }

    /** @param {import('./take.js').Moment} moment to pause at */
    seek(moment, take = this.history.take) {
        if (take !== this.history.take) this.history.show(take);
        this.history.seek(moment);
        this.change({ isPaused: true, backlog: 0 });
    }

    /** The variables and the variant that the user set before the first update. */
    get startingValues() {
        return (this.history.take.inputs[0] || []).filter(it =>
            'variant' in it || ('variable' in it && this.graph.variables[it.variable].type !== 'trigger'));
    }

    /**
     * Starts a new take. Without starting values, a scenario plays again instead.
     * @param {Input[]} startingValues
     */
    restart(startingValues) {
        const { history, scenario, isPaused } = this;
        if (scenario && !startingValues.length) {
            this.seek({ count: 0, frame: 0 }, scenario);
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
        const { take } = this.history;
        const { count, frame } = take.moment;
        if (frame || !count) this.seek({ count, frame: Math.max(frame - 1, 0) });
        else this.seek({ count: count - 1, frame: take.framesIn(count - 1) - 1 });
    }

    stepForward() {
        const { history } = this;
        const { take } = history;
        if (history.isAtEnd) {
            this.takeOver();
            if (!history.append(this.frameSeconds)) this.isPaused = true;
        } else {
            history.seek(take.momentAfter(history.count + (take.moment.frame + 1) / take.framesIn(history.count)));
            if (history.isAtEnd && take === this.scenario) this.isPaused = true;
        }
        this.change({});
    }

    /** @param {number} seconds of real time since the last call */
    advance(seconds) {
        if (this.isPaused) return;
        this.backlog += Math.min(seconds, LONGEST_FRAME) / this.slowness;
        for (let left = MOST_UPDATES_PER_FRAME; !this.isPaused && left; left--) {
            if (this.backlog < this.frameSeconds * NEARLY_DUE) break;
            this.backlog -= this.frameSeconds;
            this.stepForward();
        }
    }
}
