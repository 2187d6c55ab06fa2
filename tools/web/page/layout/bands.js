// Cuts a drawing into bands, and gives everything in a band a slot of its own.
//
// Each rank of boxes is a band, and between two ranks lies a band for labels. An arrow has a slot in each band that it
// crosses, and its label is in one of those. It bends only between bands, so it can cross no box and no other label.
// `along` is the direction in which the bands follow each other, and `across` is the other.

/**
 * @typedef {object} Slot
 * @property {number} band
 * @property {number} across its size
 * @property {number} at the place of its centre across the band
 * @property {number} frame the sub-graph that is drawn around it, or -1
 * @property {Slot[]} before the slots in the band before that an arrow joins it to
 * @property {Slot[]} after those in the next band
 * @property {Box} [content] its box or its label
 */

/**
 * A frame reaches from its first band to its last. Its two walls are slots in each of those.
 * @typedef {{shape: Shape, first: number, last: number, slots: Slot[], walls: Slot[]}} Frame
 */

/** A box keeps this many pixels free beside it, on both sides together. */
export const BOX_SPACE = 16;
/** These are the same for a label, and for a bare arrow. */
const [LABEL_SPACE, ARROW_SPACE] = [6, 9];
/** The two sides of a loop are this far apart. */
export const LOOP_WIDTH = 10;
/** A box grows so that each arrow has this much of its side, up to a limit. */
const [PORT_WIDTH, LONGEST_GROWN_SIDE] = [9, 240];
/** A frame is this much larger on each side than what it holds. Its wall also has room for its name. */
export const FRAME_PADDING = 10;
const WALL = 2 * FRAME_PADDING;

/**
 * @param {number} band
 * @param {number} frame
 * @param {number} across
 * @returns {Slot}
 */
function makeSlot(band, frame, across) {
    return { band, frame, across, at: 0, before: [], after: [] };
}

/**
 * Arrows of one transition that come to a box from the same side are a bundle. They join, and share one label.
 * @param {Arrow[]} arrows
 * @param {(shape: Shape) => number} bandOf
 */
function findBundles(arrows, bandOf) {
    /** @type {Map<string, Arrow[]>} */
    const bundles = new Map();
    for (const it of arrows) {
        const key = `${it.transition} ${it.to.id} ${Math.sign(bandOf(it.to) - bandOf(it.from))}`;
        bundles.set(key, [...bundles.get(key) || [], it]);
    }
    return [...bundles.values()];
}

export class Bands {
    /**
     * @param {Drawing} drawing
     * @param {Map<Shape, number>} ranks
     * @param {boolean} runsDown whether the bands are rows, and not columns
     */
    constructor(drawing, ranks, runsDown) {
        this.runsDown = runsDown;
        /** @type {Map<number, Frame>} */
        this.frames = new Map(drawing.shapes.filter(it => it.isFrame).map(shape => {
            const walls = [0, 1].map(() => makeSlot(-1, shape.id, WALL));
            return [shape.id, { shape, first: Infinity, last: -Infinity, slots: [], walls }];
        }));
        /** @type {Array<{slots: Slot[], across: number, along: number}>} Each has the room that its slots need. */
        this.list = [];
        /** @type {Map<Shape, Slot>} */
        this.boxes = new Map();
        /** @type {Array<{arrow: Arrow, label: Box, slots: Slot[]}>} The slots go from its source to its target. */
        this.routes = [];
        const used = [...new Set(ranks.values())].sort((a, b) => a - b);
        this.lastBand = 2 * used.length - 2;
        for (const [shape, rank] of ranks) {
            const slot = this.addSlot(2 * used.indexOf(rank), shape.parent);
            this.boxes.set(shape, this.fill(slot, shape, BOX_SPACE));
        }
        // A short arrow has no choice of a band for its label, so it goes first.
        const bandOf = (/** @type {Shape} */ it) => this.slotOf(it).band;
        const span = (/** @type {Arrow[]} */ [it]) => Math.abs(bandOf(it.to) - bandOf(it.from));
        for (const bundle of findBundles(drawing.arrows, bandOf).sort((a, b) => span(a) - span(b))) {
            if (span(bundle)) this.addBundle(bundle);
            else this.addLoop(bundle[0]);
        }
        for (const slot of this.boxes.values()) this.makeRoomForArrows(slot);
    }

    /** @param {Slot} box */
    makeRoomForArrows(box) {
        const side = Math.min((Math.max(box.before.length, box.after.length) + 1) * PORT_WIDTH, LONGEST_GROWN_SIDE);
        const growth = Math.max(side + BOX_SPACE - box.across, 0);
        box.across += growth;
        this.list[box.band].across += growth;
    }

    /** @param {Shape} shape */
    slotOf(shape) {
        return /** @type {Slot} */ (this.boxes.get(shape));
    }

    /**
     * @param {number} id
     * @returns {Frame[]} the frame, and those around it
     */
    framesFrom(id) {
        const frame = this.frames.get(id);
        return frame ? [frame, ...this.framesFrom(frame.shape.parent)] : [];
    }

    /**
     * @param {number} band
     * @param {number} frame
     */
    addSlot(band, frame) {
        const slot = makeSlot(band, frame, ARROW_SPACE);
        while (this.list.length <= band) this.list.push({ slots: [], across: 0, along: 0 });
        this.list[band].slots.push(slot);
        this.list[band].across += slot.across;
        for (const it of this.framesFrom(frame)) {
            it.slots.push(slot);
            [it.first, it.last] = [Math.min(it.first, band), Math.max(it.last, band)];
        }
        return slot;
    }

    /**
     * @param {Arrow} arrow
     * @param {Box} label
     * @param {Slot[]} slots
     */
    addRoute(arrow, label, slots) {
        this.routes.push({ arrow, label, slots });
        for (let i = 1; i < slots.length; i++) {
            const [first, second] = [slots[i - 1], slots[i]].sort((a, b) => a.band - b.band);
            if (first.after.includes(second)) continue;
            first.after.push(second);
            second.before.push(first);
        }
    }

    /**
     * @param {Slot} slot
     * @param {Box} content
     * @param {number} space
     */
    fill(slot, content, space) {
        const { width, height } = content;
        const [across, along] = this.runsDown ? [width, height] : [height, width];
        const size = this.list[slot.band];
        size.across += across + space - slot.across;
        size.along = Math.max(size.along, along);
        return Object.assign(slot, { across: across + space, content });
    }

    /** @param {Arrow} arrow */
    addLoop(arrow) {
        const box = this.slotOf(arrow.from);
        const slot = this.addSlot(box.band && box.band === this.lastBand ? box.band - 1 : box.band + 1, box.frame);
        this.fill(slot, arrow.label, LABEL_SPACE + LOOP_WIDTH);
        this.addRoute(arrow, arrow.label, [box, slot, box]);
    }

    /** @param {Arrow[]} bundle */
    addBundle(bundle) {
        const { to, label } = bundle[0];
        const target = this.slotOf(to);
        const sources = bundle.map(it => this.slotOf(it.from));
        const around = this.framesFrom(target.frame).find(frame => sources.every(it => frame.slots.includes(it)));
        const backwards = Math.sign(sources[0].band - target.band);
        const counts = sources.map(it => Math.abs(it.band - target.band) - 1);
        // The lane runs from the target back to the furthest source, and the other sources join it on the way.
        const lane = Array.from({ length: Math.max(...counts) },
            (_, index) => this.addSlot(target.band + backwards * (index + 1), around ? around.shape.id : -1));
        const shared = lane.slice(0, Math.min(...counts)).filter(it => it.band % 2);
        const emptiest = shared.reduce((a, b) => this.list[b.band].across < this.list[a.band].across ? b : a);
        if (label.width) this.fill(emptiest, label, LABEL_SPACE);
        bundle.forEach((arrow, index) =>
            this.addRoute(arrow, label, [sources[index], ...lane.slice(0, counts[index]).reverse(), target]));
    }
}
