// The state that all panels share: the text and its graph, the takes, how time runs, and what is selected.
import { AnimgraphError } from '../package/index.js';
import { Checks } from './checks.js';
import { GraphDocument } from './document/document.js';
import { GraphPaths } from './document/paths.js';
import { Engine } from './engine.js';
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

export class Session {
    /**
     * @param {import('./loader.js').Loader} loader
     * @param {PageData} data
     */
    constructor(loader, data) {
        this.loader = loader;
        this.data = data;
        this.schema = data.schema;
        this.document = new GraphDocument(data.text);
        this.document.listeners.push(() => this.reload());
        /** This and the next two are those of the last text that loaded. */
        this.engine = new Engine(loader.load(data.text));
        this.graph = this.engine.graph;
        this.paths = new GraphPaths(this.graph, this.document.version);
        /** @type {Array<(graph: Graph) => void>} */
        this.builders = [];
        this.checks = new Checks(data, this.document.version, () => this.change({}));
        this.checks.start(this.document.version);
        this.history = new PlayHistory(this.engine);
        const first = this.graph.nodes.find(it => it.kind === 'plain');
        this.layer = first ? first.layer : 0;
        /**
         * Each choice makes a new object, so that the panels bring it into view even if it was chosen before.
         * @type {{node: number, transition: number, path: ?Path}}
         */
        this.selection = { node: -1, transition: -1, path: null };
        /** A message about the last edit or save. It is shown until the next edit or choice. */
        this.notice = '';
        this.isPaused = false;
        this.slowness = 1;
        this.hasChanged = true;
        /** Seconds that have passed, and are not yet played. */
        this.backlog = 0;
        /** @type {Array<{step: Step, number: number, end: number}>} `end` counts the updates up to its end. */
        this.checkedSteps = [];
        /** @type {?Take} The take of the scenario that is viewed. It never changes. */
        this.scenario = data.steps ? this.playScenario(data.steps) : null;
        /** @type {Array<{take: Take, number: number}>} The user's takes, oldest first. */
        this.takes = this.scenario ? [] : [{ take: this.history.take, number: 1 }];
    }

    /** @param {Partial<Session>} changes to make, after which the panels are redrawn */
    change(changes) {
        Object.assign(this, changes, { hasChanged: true });
    }

    /**
     * Selects a node, a transition, both or neither, or else any place in the text, and shows its layer.
     * @param {{node?: number, transition?: number, layer?: number, path?: ?Path}} choice
     */
    select(choice) {
        const { node = -1, transition = -1, layer = -1 } = choice.path ? this.paths.partAround(choice.path) : choice;
        const place = this.graph.nodes[node >= 0 || transition < 0 ? node : this.graph.transitions[transition].to];
        const selection = { node, transition, path: choice.path || this.pathOf({ node, transition }) };
        this.change({ selection, layer: place ? place.layer : layer < 0 ? this.layer : layer, notice: '' });
    }

    // ---- The graph ----

    /** Whether the text has errors, so that an earlier graph plays. */
    get isStale() {
        return this.checks.errors.length > 0;
    }

    get diagnostics() {
        return this.checks.diagnostics;
    }

    get modelAnimations() {
        return this.engine.animationNames();
    }

    /** @param {(graph: Graph) => void} build is called now, and after each edit that loads */
    withGraph(build) {
        this.builders.push(build);
        build(this.graph);
    }

    /** @param {import('./document/paths.js').Part} part */
    pathOf(part) {
        return this.paths.pathOf(part);
    }

    reload() {
        const { version } = this.document;
        this.change({ notice: '' });
        try {
            this.useEngine(new Engine(this.loader.load(version.text)));
            this.checks.start(version);
        } catch (failure) {
            if (!(failure instanceof AnimgraphError)) throw failure;
            this.checks.refuse(version, failure.diagnostics);
        }
    }

    /** @param {Engine} engine of the document's text */
    useEngine(engine) {
        const { graph } = engine, [old, oldPaths] = [this.engine, this.paths];
        const named = graph.layers.indexOf(old.graph.layers[this.layer]);
        const layer = named < 0 ? Math.min(this.layer, graph.layers.length - 1) : named;
        this.change({ engine, graph, layer, paths: new GraphPaths(graph, this.document.version) });
        Object.assign(this.selection, this.paths.carry(this.selection, oldPaths));
        this.history.changeEngine(engine);
        this.history.catchUp(FIRST_REPLAY_MILLISECONDS);
        for (const build of this.builders) build(graph);
        old.loaded.free();
    }

    // ---- Playing ----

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
     * Plays the inputs that break a rule in a new take, which pauses at the breach, and selects the cause.
     * @param {RuleResult} rule
     */
    playCounterexample({ seed, inputs, causePlace }) {
        const { history } = this;
        history.startTake(seed);
        for (const call of inputs) {
            if (call.kind !== 'update') history.addInput(inputOfCall(this.graph, call));
            else for (let i = 0; i < call.count && history.append(call.value);) i++;
        }
        history.take.pausesAtEnd = true;
        this.keepTake();
        this.seek(history.take.momentAt(Math.max(history.take.duration - COUNTEREXAMPLE_SECONDS, 0)));
        this.select({ path: this.paths.version.pathAtByte(causePlace) });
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
