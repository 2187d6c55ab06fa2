// The page's one character, played by the npm package. Every weight, time and reason on the page comes from it.
import { readNames } from '../package/lib/names.js';
import { c } from '../package/lib/wasm.js';
import * as tools from '../package/tools.js';
import { Placement } from './placement.js';

const [MOST_EVENTS, MOST_TRACE_STEPS] = [4096, 1024];
/** A matrix has 16 numbers, and its translation starts at the 13th. */
const [MATRIX, TRANSLATION] = [16, 12];

export class Engine {
    /** @param {import('../package/lib/graph.js').Graph} loaded */
    constructor(loaded) {
        this.loaded = loaded;
        this.character = this.loaded.createCharacter({ maxEvents: MOST_EVENTS, maxTrace: MOST_TRACE_STEPS });
        this.placement = new Placement();
        this.graph = tools.describeGraph(this.loaded);
    }

    /** @param {KeptInput} input */
    applyInput(input) {
        if (!('lost' in input)) tools.applyInput(this.character, input);
    }

    /** @param {number} seed */
    setSeed(seed) {
        this.character.seed = seed;
    }

    /**
     * Returns the clip that a variant plays in place of another, or -1 for -1.
     * @param {number} variant
     * @param {number} clip
     */
    variantClip(variant, clip) {
        return tools.variantClip(this.loaded, variant, clip);
    }

    /** @param {?number} dt seconds, or null to get the samples without advancing */
    update(dt) {
        if (dt === null) {
            this.character.resample();
        } else {
            this.character.update(dt);
            if (this.loaded.hasRootJoint) this.placement = this.placement.after(this.character.rootMotion);
        }
    }

    /**
     * Plays the steps on a new instance with the same seed, and returns them as a scenario. The text is empty if
     * that is too large.
     * @param {PlayedStep[]} steps
     * @param {string} graph as JSON: a path, or the graph itself
     */
    record(steps, graph) {
        return tools.recordScenario(this.loaded, steps, { graph, seed: this.character.seed });
    }

    snapshot() {
        return { state: this.character.save(), placement: this.placement };
    }

    /** @param {Snapshot} snapshot */
    restore({ state, placement }) {
        this.character.restore(state);
        this.placement = placement;
    }

    output() {
        return tools.readOutput(this.character);
    }

    /**
     * @param {number} variant
     * @param {number} least
     */
    quietWeights(variant, least) {
        return tools.readQuietWeights(this.character, variant, least);
    }

    animationNames() {
        return readNames(c.js_animation_name, this.loaded.model);
    }

    variables() {
        return tools.readVariables(this.character);
    }

    /** Returns each joint's position in model space. */
    modelJoints(character = this.character) {
        const matrices = character.jointMatrices();
        return this.loaded.joints.map((_, id) => [0, 1, 2].map(axis => matrices[id * MATRIX + TRANSLATION + axis]));
    }

    /** The same, with the character moved by its root motion so far. */
    joints() {
        return this.modelJoints().map(it => this.placement.place(it));
    }

    /** @param {number} layer */
    candidates(layer) {
        return tools.readCandidates(this.character, layer);
    }

    /** @param {number} transition */
    tests(transition) {
        return tools.readTests(this.character, transition);
    }

    /**
     * Returns the weights of a 2D tree's motions at the middle of each cell of an area, row by row from the top.
     * @param {number} node
     * @param {number} tree
     * @param {Box} area
     * @param {number} cells
     */
    weights(node, tree, area, cells) {
        return tools.treeWeights(this.loaded, node, tree, area, cells);
    }
}
