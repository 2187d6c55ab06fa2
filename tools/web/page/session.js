// The state that all panels share: the text, the last graph that loaded, what is selected, and a player's takes.
import { AnimgraphError } from '../package/index.js';
import { Checks } from './checks.js';
import { GraphDocument } from './document/document.js';
import { GraphPaths } from './document/paths.js';
import { Engine } from './engine.js';
import { Player } from './player.js';

export class Session extends Player {
    /**
     * @param {import('./loader.js').Loader} loader
     * @param {PageData} data
     */
    constructor(loader, data) {
        super(new Engine(loader.load(data.text)), data);
        this.loader = loader;
        this.schema = data.schema;
        this.document = new GraphDocument(data.text);
        this.document.listeners.push(() => this.reload());
        /** These are for the last text that loaded. */
        this.paths = new GraphPaths(this.graph, this.document.version);
        /** @type {Array<(graph: Graph) => void>} */
        this.builders = [];
        this.checks = new Checks(data, this.document.version, () => this.change({}));
        this.checks.start(this.document.version);
        const first = this.graph.nodes.find(it => it.kind === 'plain');
        this.layer = first ? first.layer : 0;
        /**
         * Each choice makes a new object, so that the panels bring it into view even if it was chosen before.
         * @type {{node: number, transition: number, path: ?Path}}
         */
        this.selection = { node: -1, transition: -1, path: null };
        /** A message about the last edit or save. It is shown until the next edit or choice. */
        this.notice = '';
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
        this.change({ layer, paths: new GraphPaths(graph, this.document.version) });
        Object.assign(this.selection, this.paths.carry(this.selection, oldPaths));
        this.changeEngine(engine);
        for (const build of this.builders) build(graph);
        old.loaded.free();
    }

    /** @param {RuleResult} rule that is broken. This plays its counterexample, and selects the cause */
    showBreach(rule) {
        this.playCounterexample(rule);
        this.select({ path: this.paths.version.pathAtByte(rule.causePlace) });
    }
}
