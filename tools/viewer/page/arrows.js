// The ways of the arrows that the layout did not route.

/** @typedef {import('./types.js').Point} Point */
/** @typedef {import('./layout.js').Shape} Shape */
/** @typedef {import('./layout.js').Arrow} Arrow */

/**
 * @param {Shape} shape
 * @param {Point} towards
 * @returns {Point}
 */
function borderPoint(shape, towards) {
    const [x, y] = [towards.x - shape.x, towards.y - shape.y];
    const share = Math.min(shape.width / 2 / Math.abs(x), shape.height / 2 / Math.abs(y), 1);
    return { x: shape.x + x * share, y: shape.y + y * share };
}

/**
 * It bends to one side, so that an arrow back does not hide it. One to its own box is a loop on the corner.
 * @param {Arrow} arrow
 * @param {number} twins earlier arrows between the same boxes
 */
function drawDirectly(arrow, twins) {
    const { from, to, label } = arrow;
    if (from === to) {
        const [right, top, reach] = [from.x + from.width / 2, from.y - from.height / 2, 16 + 12 * twins];
        arrow.points = [{ x: right - 14, y: top }, { x: right - 14, y: top - reach },
            { x: right + reach, y: top - reach }, { x: right + reach, y: top + 12 }, { x: right, y: top + 12 }];
        Object.assign(label, { x: right + reach + label.width / 2, y: top - reach + 4 });
        return;
    }
    const [x, y] = [to.x - from.x, to.y - from.y];
    const bend = 0.08 + (10 + 16 * twins) / Math.hypot(x, y);
    const middle = { x: from.x + x / 2 + y * bend, y: from.y + y / 2 - x * bend };
    arrow.points = [borderPoint(from, middle), middle, borderPoint(to, middle)];
    Object.assign(label, middle);
}

/** @param {Arrow[]} arrows */
export function drawTheRest(arrows) {
    /** @type {Map<string, number>} */
    const twins = new Map();
    for (const it of arrows.filter(arrow => !arrow.isRouted)) {
        const pair = `${it.from.id} ${it.to.id}`;
        drawDirectly(it, twins.get(pair) || 0);
        twins.set(pair, (twins.get(pair) || 0) + 1);
    }
}
