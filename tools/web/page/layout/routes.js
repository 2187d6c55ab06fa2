// Turns bands whose slots have their places into the places of boxes, labels and frames, and the paths of arrows.
import { BOX_SPACE, FRAME_PADDING, LOOP_WIDTH } from './bands.js';

/** @typedef {import('./bands.js').Bands} Bands */
/** @typedef {import('./bands.js').Slot} Slot */
/** @typedef {{start: number, end: number}} Span The stretch along the drawing that a band takes. */

/** These are pixels. The gap between two bands grows by a share of the furthest that an arrow moves sideways in it. */
const [LEAST_GAP, LARGEST_GAP, GAP_PER_SHIFT] = [14, 160, 0.12];
/** An arrow is straight for this many pixels beyond a band of boxes, which leaves room for its tip. */
const TIP_LENGTH = 6;
/** Arrows meet a box at most this far apart. */
const PORT_SPACING = 14;

/**
 * @param {Bands} bands
 * @param {number} stretch the pixels that are added to each gap
 * @returns {Span[]}
 */
export function findSpans(bands, stretch) {
    const frames = [...bands.frames.values()];
    const depthAt = (/** @type {number} */ band, /** @type {'first' | 'last'} */ side) => Math.max(0,
        ...frames.filter(it => it[side] === band).map(frame =>
            bands.framesFrom(frame.shape.id).filter(it => it[side] === band).length));
    let end = 0;
    return bands.list.map(({ slots, along }, band) => {
        const shift = Math.max(0, ...slots.flatMap(slot => slot.before.map(it => Math.abs(it.at - slot.at))));
        const padding = FRAME_PADDING * (depthAt(band - 1, 'last') + 2 * depthAt(band, 'first'));
        const gap = Math.max(Math.min(LEAST_GAP + GAP_PER_SHIFT * shift, LARGEST_GAP), padding);
        const start = band ? end + gap + stretch : 0;
        end = start + along + (band % 2 ? 0 : 2 * TIP_LENGTH);
        return { start, end };
    });
}

/**
 * Returns the place across the bands at which an arrow from another slot meets a box. They are in order, so none cross.
 * @param {Slot} box
 * @param {Slot} other
 * @param {number} side the length of the box's side
 */
function portOf(box, other, side) {
    const all = other.band < box.band ? box.before : box.after;
    const spacing = Math.min(PORT_SPACING, side / (all.length + 1));
    const spare = Math.max(0, side / 2 - spacing * (all.length + 1) / 2);
    const pull = all.reduce((sum, it) => sum + it.at, 0) / all.length - box.at;
    const index = all.filter(it => it.at < other.at).length;
    return box.at + Math.max(-spare, Math.min(pull, spare)) + spacing * (index - (all.length - 1) / 2);
}

/**
 * Returns the straight pieces of an arrow, one for each of its slots. A piece is `[across, from, to]`.
 * @param {Bands} bands
 * @param {Span[]} spans
 * @param {Slot[]} slots
 */
function findPieces({ runsDown }, spans, slots) {
    const [source, target] = [slots[0], slots[slots.length - 1]];
    const middleOf = (/** @type {Slot} */ it) => (spans[it.band].start + spans[it.band].end) / 2;
    const edgeOf = (/** @type {Slot} */ it, /** @type {Slot} */ towards) =>
        spans[it.band][towards.band < it.band ? 'start' : 'end'];
    const leaving = (/** @type {Slot} */ box, /** @type {Slot} */ next, /** @type {number} */ aside) => {
        const { width, height } = /** @type {Box} */ (box.content);
        const [side, depth] = runsDown ? [width, height] : [height, width];
        const border = middleOf(box) + (next.band - box.band) * depth / 2;
        return [portOf(box, next, side) + aside, border, edgeOf(box, next)];
    };
    const aside = source === target ? LOOP_WIDTH / 2 : 0;
    const [port, border, edge] = leaving(target, slots[slots.length - 2], aside);
    const inner = slots.slice(1, -1).flatMap((it, index) => {
        const entry = edgeOf(it, slots[index]);
        return aside ? [[it.at - aside, entry, middleOf(it)], [it.at + aside, middleOf(it), entry]]
            : [[it.at, entry, edgeOf(it, slots[index + 2])]];
    });
    return [leaving(source, slots[1], -aside), ...inner, [port, edge, border]];
}

/**
 * Joins the pieces with curves, and returns the data of an SVG path.
 * @param {number[][]} pieces
 * @param {(across: number, along: number) => Point} pointAt
 */
function pathThrough(pieces, pointAt) {
    const text = (/** @type {number} */ across, /** @type {number} */ along) => {
        const { x, y } = pointAt(across, along);
        return `${x.toFixed(1)} ${y.toFixed(1)}`;
    };
    return pieces.map(([across, from, to], index) => {
        if (!index) return `M${text(across, from)}L${text(across, to)}`;
        const [behind, , end] = pieces[index - 1];
        const half = (end + from) / 2;
        return `C${text(behind, half)} ${text(across, half)} ${text(across, from)}L${text(across, to)}`;
    }).join('');
}

/**
 * Returns the box around some others. Its `x` and `y` are its centre, as are theirs.
 * @param {Box[]} boxes
 * @param {number} margin
 */
export function boxAround(boxes, margin) {
    const [[x, width], [y, height]] = /** @type {const} */ ([['x', 'width'], ['y', 'height']]).map(([axis, size]) => {
        const least = boxes.reduce((it, box) => Math.min(it, box[axis] - box[size] / 2), Infinity);
        const most = boxes.reduce((it, box) => Math.max(it, box[axis] + box[size] / 2), -Infinity);
        return [(least + most) / 2, most - least + 2 * margin];
    });
    return { x, y, width, height };
}

/**
 * Moves the drawing's boxes, labels and frames to their places, and gives each arrow its path.
 * @param {Bands} bands
 * @param {Span[]} spans
 * @returns {Box[]} all that has been placed
 */
export function applyBands(bands, spans) {
    const pointAt = (/** @type {number} */ across, /** @type {number} */ along) =>
        bands.runsDown ? { x: across, y: along } : { x: along, y: across };
    const place = (/** @type {Slot} */ { content, at, band }) =>
        Object.assign(content || { width: 0, height: 0 }, pointAt(at, (spans[band].start + spans[band].end) / 2));
    for (const [shape, slot] of bands.boxes) shape[bands.runsDown ? 'width' : 'height'] = slot.across - BOX_SPACE;
    const placed = bands.list.flatMap(it => it.slots.map(place));
    for (const { arrow, label, slots } of bands.routes) {
        Object.assign(arrow, { label, path: pathThrough(findPieces(bands, spans, slots), pointAt) });
        if (!label.width) Object.assign(label, place({ ...slots[slots.length - 2], content: undefined }));
    }
    // A sub-graph's id is lower than those of the nodes in it, so this goes from the inside out.
    const frames = [...bands.frames.values()].sort((a, b) => b.shape.id - a.shape.id);
    for (const { shape, slots } of frames) {
        const inner = frames.map(it => it.shape).filter(it => it.parent === shape.id);
        Object.assign(shape, boxAround([...slots.map(place), ...inner], FRAME_PADDING));
    }
    return [...placed, ...frames.map(it => it.shape)];
}
