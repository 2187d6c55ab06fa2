// Draws arrows straight over the boxes, for a drawing that has too many to lead round them.

const [LOOP_HEIGHT, LOOP_WIDTH, ARROW_SPACING] = [14, 12, 16];

/** @param {Point} point */
function text({ x, y }) {
    return `${x.toFixed(1)} ${y.toFixed(1)}`;
}

/**
 * @param {Shape} shape
 * @param {Point} towards
 */
function borderPoint(shape, towards) {
    const [x, y] = [towards.x - shape.x, towards.y - shape.y];
    const share = Math.min(shape.width / 2 / Math.abs(x), shape.height / 2 / Math.abs(y), 1);
    return { x: shape.x + x * share, y: shape.y + y * share };
}

/**
 * The arrow bends a little to one side, so that one in the opposite direction does not hide it.
 * @param {Arrow} arrow
 * @param {number} parallels the number of earlier arrows between the same boxes
 */
function placeArrow(arrow, parallels) {
    const { from, to } = arrow;
    const [x, y] = [to.x - from.x, to.y - from.y];
    const bend = 0.08 + (10 + ARROW_SPACING * parallels) / Math.hypot(x, y);
    const control = { x: from.x + x / 2 + y * bend, y: from.y + y / 2 - x * bend };
    const [start, end] = [borderPoint(from, control), borderPoint(to, control)];
    arrow.path = `M${text(start)}Q${text(control)} ${text(end)}`;
    Object.assign(arrow.label, { x: (start.x + 2 * control.x + end.x) / 4, y: (start.y + 2 * control.y + end.y) / 4 });
}

/**
 * Loops stand side by side on the top of their box.
 * @param {Arrow} arrow
 * @param {number} parallels the number of earlier loops of the same box
 */
function placeLoop(arrow, parallels) {
    const { from, label } = arrow;
    const x = from.x + from.width / 2 - LOOP_WIDTH - ARROW_SPACING * parallels % Math.max(from.width - 20, 1);
    const y = from.y - from.height / 2;
    const start = { x: x - LOOP_WIDTH / 2, y };
    arrow.path = `M${text(start)}c0 ${-LOOP_HEIGHT} ${LOOP_WIDTH} ${-LOOP_HEIGHT} ${LOOP_WIDTH} 0`;
    Object.assign(label, { x, y: y - LOOP_HEIGHT / 2 - label.height / 2 });
}

/** @param {Arrow[]} arrows between boxes that have their places */
export function placeStraightArrows(arrows) {
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const it of arrows) {
        const pair = `${it.from.id} ${it.to.id}`;
        const parallels = counts.get(pair) || 0;
        if (it.from === it.to) placeLoop(it, parallels);
        else placeArrow(it, parallels);
        counts.set(pair, parallels + 1);
    }
}
