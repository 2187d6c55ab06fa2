// One character, with working memory of its own, so that its results last until its next update.
import { checkInteger, checkOptions, checkSeconds, wrongType } from './arguments.js';
import { checkStatus } from './errors.js';
import { Instance } from './instance.js';
import { Resource } from './resource.js';
import { structs } from './structs.js';
import { c, heap, scratch } from './wasm.js';

/** @typedef {import('../index.js').Character} PublicCharacter */

const OPTIONS = { seed: 'number', maxEvents: 'number', maxTrace: 'number' };
export const MOST_EVENTS = 1 << 20;

/** @implements {PublicCharacter} */
export class Character extends Instance {
    /**
     * @param {import('./graph.js').Graph} graph
     * @param {import('../index.js').CharacterOptions} options
     */
    constructor(graph, options) {
        super(graph, 'character');
        checkOptions(options, OPTIONS);
        const { seed = 0, maxEvents = 0, maxTrace = 0 } = options;
        checkInteger("the option 'maxEvents'", maxEvents, 0, MOST_EVENTS);
        checkInteger("the option 'maxTrace'", maxTrace, 0, MOST_EVENTS);
        this.options = { maxEvents, maxTrace };
        this.resource = new Resource('character', graph.resource);
        structs.characterOptions.write(scratch, { outputMaxEvents: maxEvents, outputMaxTrace: maxTrace });
        this.address = this.resource.hold(c.ag_character_create(graph.rig, scratch), c.ag_character_destroy);
        this.instance = c.ag_character_instance(this.address);
        /** Whether the pose is up to date. It is made only when it is asked for. */
        this.isPosed = false;
        this.seed = seed;
        this.resample();
        this.outputAddress = heap().getInt32(scratch + structs.frame.at.output, true);
        this.poseAddress = heap().getInt32(scratch + structs.frame.at.pose, true);
    }

    read() {
        this.resource.check();
        return this.instance;
    }

    /** IK reads the variables as they are when the pose is made. */
    commit() {
        this.isPosed = false;
    }

    commitState() {
        this.resample();
        this.isPosed = false;
    }

    output() {
        this.resource.check();
        return this.outputAddress;
    }

    pose() {
        this.resource.check();
        if (!this.isPosed) c.ag_character_begin_pose(this.address, scratch);
        this.isPosed = true;
        return this.poseAddress;
    }

    stateOf() {
        return this.address;
    }

    /** @param {number} dt */
    update(dt) {
        this.resource.check();
        checkSeconds('dt', dt);
        c.ag_character_advance(this.address, dt, scratch);
        this.motion.read(scratch + structs.frame.at.rootMotion);
        this.isPosed = false;
    }

    resample() {
        this.resource.check();
        c.ag_character_resample(this.address, scratch);
        this.motion.read(scratch + structs.frame.at.rootMotion);
        this.isPosed = true;
    }

    get rootMotion() {
        this.resource.check();
        return this.motion;
    }

    clone() {
        this.resource.check();
        const copy = new Character(this.graph, this.options);
        copy.copyFrom(this);
        return copy;
    }

    /**
     * @param {unknown} before
     * @param {number} seconds
     */
    smooth(before, seconds) {
        this.resource.check();
        if (!(before instanceof Character)) throw wrongType('what is smoothed from', 'a character', before);
        before.resource.check();
        checkSeconds('the time to catch up', seconds);
        checkStatus(c.ag_character_smooth(this.address, before.address, seconds));
        this.isPosed = before.isPosed = false;
    }

    free() {
        this.resource.free();
    }
}
