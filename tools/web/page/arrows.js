// The ways of the arrows that the layout did not route.

/** @typedef {import('./types.js').Point} Point */
/** @typedef {import('./layout.js').Shape} Shape */
/** @typedef {import('./layout.js').Arrow} Arrow */

const LOOP_HEIGHT = 18;

/**
 * @param {Shape} shape
 * @param {Point} towards
 * @returns {Point}
 */
export function borderPoint(shape, towards) {
    const [x, y] = [towards.x - shape.x, towards.y - shape.y];
    const share = Math.min(shape.width / 2 / Math.abs(x), shape.height / 2 / Math.abs(y), 1);
    return { x: shape.x + x * share, y: shape.y + y * share };
}

/**
 * It bends to one side, so that an arrow back does not hide it.
 * @param {Arrow} arrow
 * @param {number} twins earlier arrows between the same boxes
 */
function drawDirectly(arrow, twins) {
    const { from, to, label } = arrow;
    const [x, y] = [to.x - from.x, to.y - from.y];
    const bend = 0.08 + (10 + 16 * twins) / Math.hypot(x, y);
    const middle = { x: from.x + x / 2 + y * bend, y: from.y + y / 2 - x * bend };
    arrow.points = [borderPoint(from, middle), middle, borderPoint(to, middle)];
    Object.assign(label, middle);
}

/**
 * Loops stand side by side on the top of their box, with their labels in a stack above them.
 * @param {Arrow} arrow
 * @param {Arrow[]} earlier loops of the same box
 */
function drawLoop({ from, label, points }, earlier) {
    const right = from.x + from.width / 2 - 6 - 16 * earlier.length % Math.max(from.width - 20, 1);
    const top = from.y - from.height / 2;
    points.push({ x: right - 12, y: top }, { x: right - 14, y: top - LOOP_HEIGHT },
        { x: right + 2, y: top - LOOP_HEIGHT }, { x: right, y: top });
    const above = earlier.reduce((sum, it) => sum + it.label.height, LOOP_HEIGHT);
    Object.assign(label, { x: from.x, y: top - above - label.height / 2 });
}

/**
 * What a box takes with its loops.
 * @param {Shape} shape
 * @param {Arrow[]} arrows
 * @param {boolean} isTerse
 */
export function sizeWithLoops(shape, arrows, isTerse) {
    const loops = arrows.filter(it => it.from === shape && it.to === shape);
    const labels = isTerse ? [] : loops.map(it => it.label);
    const above = labels.reduce((sum, it) => sum + it.height, loops.length ? LOOP_HEIGHT : 0);
    return { width: Math.max(shape.width, ...labels.map(it => it.width)), height: shape.height + 2 * above };
}

/** @param {Arrow[]} arrows */
export function drawTheRest(arrows) {
    /** @type {Map<string, Arrow[]>} */
    const twins = new Map();
    for (const it of arrows.filter(arrow => !arrow.isRouted)) {
        const pair = `${it.from.id} ${it.to.id}`;
        const earlier = twins.get(pair) || [];
        if (it.from === it.to) drawLoop(it, earlier);
        else drawDirectly(it, earlier.length);
        earlier.push(it);
        twins.set(pair, earlier);
    }
}
