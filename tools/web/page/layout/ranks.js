// Gives each box a rank, which is its row or its column. Two boxes that an arrow joins never share one.
//
// A state machine is full of cycles, so ranks that follow every arrow would make one long, thin line. Here the number
// of ranks is limited, and each box takes the one in which its arrows are shortest.

/** An arrow that points backwards costs as much as one that crosses this many more ranks. */
const BACKWARD_COST = 0.8;
/** An arrow within a frame counts this many times, which keeps a sub-graph together. */
const WEIGHT_IN_FRAME = 3;
/** A rank that holds twice its share of the boxes costs this much. */
const CROWDING_COST = 3;
/** Early sweeps add up to this much noise to each cost, which shakes boxes out of poor places. */
const NOISE = 8;
/** A larger drawing gets fewer sweeps: its boxes and arrows together are visited about this many times. */
const [VISITS, FEWEST_SWEEPS, MOST_SWEEPS] = [3000, 3, 50];
/** These make Park and Miller's generator. It always starts alike, so a graph always gets the same drawing. */
const [MULTIPLIER, MODULUS] = [48271, 2 ** 31 - 1];

/**
 * Returns the boxes in the order in which arrows reach them, starting from those that no arrow leads to.
 * @param {Drawing} drawing
 */
function inOrderOfReach({ shapes, arrows }) {
    /** @type {Map<Shape, Shape[]>} */
    const next = new Map(shapes.map(it => [it, []]));
    for (const it of arrows) next.get(it.from)?.push(it.to);
    const targets = new Set(arrows.map(it => it.to));
    /** @type {Set<Shape>} */
    const reached = new Set();
    for (const start of [...shapes.filter(it => !targets.has(it)), ...shapes]) {
        const queue = [start];
        for (const shape of queue) {
            if (shape.isFrame || reached.has(shape)) continue;
            reached.add(shape);
            queue.push(...next.get(shape) || []);
        }
    }
    return [...reached];
}

/**
 * @param {Arrow} arrow
 * @param {number} span the rank of its target, less that of its source
 */
function arrowCost({ from, to }, span) {
    const weight = from.parent >= 0 && from.parent === to.parent ? WEIGHT_IN_FRAME : 1;
    return span ? weight * (Math.abs(span) + (span < 0 ? BACKWARD_COST : 0)) : Infinity;
}

/** The ranks of a drawing's boxes, while they are being chosen. */
class Ranking {
    /**
     * @param {Drawing} drawing
     * @param {number} count of ranks
     */
    constructor(drawing, count) {
        this.count = count;
        this.order = inOrderOfReach(drawing);
        this.arrows = drawing.arrows.filter(it => it.from !== it.to);
        /** @type {Map<Shape, Arrow[]>} */
        this.arrowsAt = new Map(this.order.map(it => [it, []]));
        for (const it of this.arrows) for (const end of [it.from, it.to]) this.arrowsAt.get(end)?.push(it);
        /** @type {Map<Shape, number>} */
        this.ranks = new Map();
        /** @type {number[]} The number of boxes in each rank. */
        this.loads = [];
        this.seed = 1;
    }

    random() {
        this.seed = this.seed * MULTIPLIER % MODULUS;
        return this.seed / MODULUS;
    }

    /** @param {Arrow[]} arrows */
    costOf(arrows) {
        return arrows.reduce((sum, it) => {
            const [from, to] = [this.ranks.get(it.from), this.ranks.get(it.to)];
            return from === undefined || to === undefined ? sum : sum + arrowCost(it, to - from);
        }, 0);
    }

    /**
     * Moves a box to the rank that costs least.
     * @param {Shape} shape
     * @param {number} noise
     */
    place(shape, noise) {
        const { ranks, loads, count } = this;
        const before = ranks.get(shape);
        if (before !== undefined) loads[before]--;
        const arrows = this.arrowsAt.get(shape) || [];
        let best = { rank: 0, cost: Infinity };
        for (let rank = 0; rank < count || best.cost === Infinity; rank++) {
            ranks.set(shape, rank);
            const crowding = Math.max(0, (loads[rank] || 0) * count / this.order.length - 1);
            const cost = this.costOf(arrows) + CROWDING_COST * crowding + (arrows.length ? noise * this.random() : 0);
            if (cost < best.cost) best = { rank, cost };
        }
        ranks.set(shape, best.rank);
        loads[best.rank] = (loads[best.rank] || 0) + 1;
    }
}

/**
 * @param {Drawing} drawing
 * @param {number} count of ranks. There are more only if a box has a neighbour in each.
 * @returns {{ranks: Map<Shape, number>, cost: number}} `cost` is the mean cost of an arrow, which is at least 1
 */
export function assignRanks(drawing, count) {
    const ranking = new Ranking(drawing, count);
    const affordable = Math.floor(VISITS / (drawing.shapes.length + drawing.arrows.length));
    const sweeps = Math.max(FEWEST_SWEEPS, Math.min(affordable, MOST_SWEEPS));
    for (let left = sweeps; left > 0; left--) {
        const noise = NOISE * Math.max(left - FEWEST_SWEEPS, 0) / MOST_SWEEPS;
        for (const shape of ranking.order) ranking.place(shape, noise);
    }
    return { ranks: ranking.ranks, cost: ranking.costOf(ranking.arrows) / ranking.arrows.length || 1 };
}
