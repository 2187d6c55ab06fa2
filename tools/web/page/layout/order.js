// Orders the slots of each band so that few arrows cross, and then places them so that the arrows run straight.

/** @typedef {import('./bands.js').Bands} Bands */
/** @typedef {import('./bands.js').Slot} Slot */

const ORDERING_SWEEPS = 12;
const STRAIGHTENING_ROUNDS = 40;

/**
 * @param {Slot[]} slots
 * @param {number} otherwise the result if there are none
 */
function meanPlace(slots, otherwise) {
    return slots.length ? slots.reduce((sum, it) => sum + it.at, 0) / slots.length : otherwise;
}

/**
 * Sorts what a frame holds in a band by place. A frame within it moves as one, between its walls.
 * @param {Bands} bands
 * @param {number} band
 * @param {Map<number, number>} framePlaces which are the same for all bands, so that no two frames cross
 * @returns {Slot[]}
 */
function sortBand(bands, band, framePlaces, frame = -1) {
    const parts = bands.list[band].slots.filter(it => it.frame === frame).map(it => ({ at: it.at, slots: [it] }));
    for (const [id, { shape, first, last, walls }] of bands.frames) {
        if (shape.parent !== frame || band < first || band > last) continue;
        const slots = [walls[0], ...sortBand(bands, band, framePlaces, id), walls[1]];
        parts.push({ at: framePlaces.get(id) || 0, slots });
    }
    return parts.sort((a, b) => a.at - b.at).flatMap(it => it.slots);
}

/** @param {Slot[]} row to put side by side around 0 */
function pack(row) {
    let edge = -row.reduce((sum, it) => sum + it.across, 0) / 2;
    for (const it of row) {
        it.at = edge + it.across / 2;
        edge += it.across;
    }
}

/**
 * Counts the arrows of one slot that cross those of a later one, on their way to the next band or the one before.
 * @param {Slot} first
 * @param {Slot} second
 * @param {'before' | 'after'} side
 */
function crossingsOf(first, second, side) {
    let count = 0;
    for (const a of first[side]) for (const b of second[side]) if (a.at > b.at) count++;
    return count;
}

/** @param {Slot[][]} rows */
function countCrossings(rows) {
    let count = 0;
    for (const row of rows)
        for (let i = 0; i < row.length; i++) for (let k = 0; k < i; k++) count += crossingsOf(row[k], row[i], 'after');
    return count;
}

/** @param {Slot[]} row in which neighbours change places wherever that saves a crossing */
function swapNeighbours(row) {
    const cost = (/** @type {Slot} */ a, /** @type {Slot} */ b) =>
        crossingsOf(a, b, 'before') + crossingsOf(a, b, 'after');
    for (let i = 1; i < row.length; i++) {
        for (let k = i; k > 0 && cost(row[k], row[k - 1]) < cost(row[k - 1], row[k]); k--)
            [row[k - 1], row[k]] = [row[k], row[k - 1]]; // A wall has no arrows, so nothing passes one.
    }
    pack(row);
}

/**
 * Sweeps to and fro through the bands, and moves each slot to the mean place of its neighbours in the band behind.
 * @param {Bands} bands
 * @returns {{rows: Slot[][], crossings: number}} the best order that was found for each band
 */
export function orderSlots(bands) {
    let best = { rows: /** @type {Slot[][]} */ ([]), crossings: Infinity };
    for (let sweep = 0; sweep < ORDERING_SWEEPS && best.crossings; sweep++) {
        const framePlaces = new Map([...bands.frames].map(([id, it]) => [id, meanPlace(it.slots, 0)]));
        /** @type {Slot[][]} */
        const rows = [];
        for (const band of sweep % 2 ? [...bands.list.keys()].reverse() : bands.list.keys()) {
            for (const it of bands.list[band].slots) it.at = meanPlace(sweep % 2 ? it.after : it.before, it.at);
            rows[band] = sortBand(bands, band, framePlaces);
            pack(rows[band]);
        }
        rows.forEach(swapNeighbours);
        const crossings = countCrossings(rows);
        if (crossings < best.crossings) best = { rows, crossings };
    }
    return best;
}

/**
 * Returns a function that moves each slot from the place that it wishes for, towards the end of its row, until no two
 * overlap.
 * @param {Slot[][]} rows
 */
function makePusher(rows) {
    /** @type {Map<Slot, Slot[]>} A wall has a neighbour in each of its rows. */
    const neighbours = new Map(rows.flat().map(it => [it, []]));
    for (const row of rows) row.slice(1).forEach((it, index) => neighbours.get(it)?.push(row[index]));
    return (/** @type {(slot: Slot) => number} */ wishOf) => {
        /** @type {Map<Slot, number>} */
        const places = new Map();
        /** @type {(slot: Slot) => number} */
        const placeOf = slot => {
            const place = places.get(slot) ?? (neighbours.get(slot) || []).reduce(
                (most, it) => Math.max(most, placeOf(it) + (it.across + slot.across) / 2), wishOf(slot));
            places.set(slot, place);
            return place;
        };
        for (const slot of neighbours.keys()) placeOf(slot);
        return placeOf;
    };
}

/**
 * Sets each slot's `at`. Slots are pushed apart once in each direction, and the mean of the two has no overlap either.
 * @param {Slot[][]} rows
 * @param {number} room across the bands, which they may fill
 * @returns {number} the width that they need
 */
export function placeSlots(rows, room) {
    const slots = [...new Set(rows.flat())];
    const [push, pushBack] = [makePusher(rows), makePusher(rows.map(row => [...row].reverse()))];
    const [fromStart, fromEnd] = [push(it => it.across / 2), pushBack(it => it.across / 2)];
    const needed = slots.reduce((most, it) => Math.max(most, fromStart(it) + fromEnd(it)), 0);
    const width = Math.max(needed, room);
    for (const it of slots) it.at = (fromStart(it) + width - fromEnd(it)) / 2;
    const wishOf = (/** @type {Slot} */ it) => {
        const wish = (it.at + 2 * meanPlace([...it.before, ...it.after], it.at)) / 3;
        return Math.max(fromStart(it), Math.min(wish, width - fromEnd(it)));
    };
    for (let round = 0; round < STRAIGHTENING_ROUNDS; round++) {
        const [later, earlier] = [push(wishOf), pushBack(it => -wishOf(it))];
        for (const it of slots) it.at = (later(it) - earlier(it)) / 2;
    }
    return needed;
}
