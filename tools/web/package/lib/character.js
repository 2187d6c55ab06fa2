// One character, with working memory of its own, so that its results last until its next update.
import { checkInteger, checkOptions, checkSeconds, wrongType } from './arguments.js';
import { checkStatus } from './errors.js';
import { Instance } from './instance.js';
import { poseBuffersOf } from './pose.js';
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
        /** Whether its own pose is up to date, which it is only after `resample`. */
        this.isResampled = false;
        /** The address of the graph's shared pose, if this character was put in that after its last change; or 0. */
        this.sharedPose = 0;
        this.seed = seed;
        this.resample();
        this.outputAddress = heap().getInt32(scratch + structs.frame.at.output, true);
        this.ownPose = heap().getInt32(scratch + structs.frame.at.pose, true);
    }

    read() {
        this.resource.check();
        return this.instance;
    }

    /** IK reads the variables as they are when the pose is made. */
    commit() {
        this.isResampled = false;
        this.sharedPose = 0;
    }

    commitState() {
        this.resample();
        this.commit();
    }

    output() {
        this.resource.check();
        return this.outputAddress;
    }

    pose() {
        this.resource.check();
        const buffers = poseBuffersOf(this.graph);
        if (this.isResampled) return this.ownPose;
        if (this.sharedPose && buffers.posed === this.address) return this.sharedPose;
        buffers.posed = this.address;
        this.sharedPose = c.js_pose_in(this.address, buffers.workspace);
        return this.sharedPose;
    }

    stateOf() {
        return this.address;
    }

    /** @param {number} dt */
    update(dt) {
        this.resource.check();
        checkSeconds('dt', dt);
        c.ag_character_advance(this.address, dt, scratch);
        if (this.graph.hasRootJoint) this.motion.read(scratch + structs.frame.at.rootMotion);
        this.commit();
    }

    resample() {
        this.resource.check();
        c.ag_character_resample(this.address, scratch);
        this.motion.read(scratch + structs.frame.at.rootMotion);
        this.isResampled = true;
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
        if (before === this) throw new TypeError('a character cannot be smoothed from itself, so clone it first');
        before.resource.check();
        checkSeconds('the time to catch up', seconds);
        checkStatus(c.ag_character_smooth(this.address, before.address, seconds));
        this.commit();
        before.commit();
    }

    free() {
        this.resource.free();
    }
}
