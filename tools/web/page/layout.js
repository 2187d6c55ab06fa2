// Where the boxes and arrows of a drawing go. dagre decides, within what it can do in a moment.
import { borderPoint, drawTheRest, sizeWithLoops } from './arrows.js';

/** @typedef {import('./types.js').Point} Point */
/** @typedef {{width: number, height: number}} Size */

/**
 * Places are those of centres, and are filled in here.
 * @typedef {Point & Size & {id: number, parent: number, isFrame: boolean}} Shape
 * @typedef {object} Arrow
 * @property {Shape} from
 * @property {Shape} to
 * @property {Point & Size} label
 * @property {Point[]} points
 * @property {boolean} isRouted round the boxes; otherwise it is drawn straight over them
 * @typedef {{shapes: Shape[], arrows: Arrow[]}} Drawing
 *
 * @typedef {Size & {apply: () => void}} Plan
 */

/** Below this scale, names are too small to read. */
export const SMALLEST_READABLE = 0.62;
/** dagre's time grows with the ranks that arrows cross, so a larger graph gives it only those that cross one. */
const MOST_ROUTED_ARROWS = 70;
const MOST_SHAPES = 800;
const LONGEST_FAN = 12;
const MARGIN = 16;
const GAP = 10;

/**
 * @param {Size} size
 * @param {Size} room
 */
export function scaleIn(size, room) {
    return Math.min(room.width / size.width, room.height / size.height, 1.3);
}

/**
 * How many arrows lie between each box and one that none leads to.
 * @param {Drawing} drawing
 */
function findDepths({ shapes, arrows }) {
    /** @type {Map<Shape, Shape[]>} */
    const next = new Map(shapes.map(it => [it, []]));
    for (const it of arrows) (next.get(it.from) || []).push(it.to);
    /** @type {Map<Shape, number>} */
    const depths = new Map();
    const targets = new Set(arrows.map(it => it.to));
    for (const start of [...shapes.filter(it => !targets.has(it)), ...shapes]) {
        if (start.isFrame || depths.has(start)) continue;
        depths.set(start, 0);
        const queue = [start];
        for (const shape of queue) {
            for (const it of next.get(shape) || []) {
                if (depths.has(it)) continue;
                depths.set(it, (depths.get(shape) || 0) + 1);
                queue.push(it);
            }
        }
    }
    return depths;
}

/**
 * @param {Drawing} drawing
 * @returns {Arrow[]} one to each box, from the depth before it
 */
function findSkeleton(drawing) {
    const depths = findDepths(drawing);
    /** @type {Set<Shape>} */
    const reached = new Set();
    return drawing.arrows.filter(it =>
        depths.get(it.to) === (depths.get(it.from) || 0) + 1 && !reached.has(it.to) && reached.add(it.to));
}

/**
 * A wide fan is spread over several ranks.
 * @param {Arrow[]} arrows
 * @returns {number[]} for each, the ranks that it is to cross at least
 */
function staggerFans(arrows) {
    /** @type {Map<Shape, Shape[]>} */
    const fans = new Map(arrows.map(it => [it.from, []]));
    const fanOf = (/** @type {Arrow} */ it) => fans.get(it.from) || [];
    for (const it of arrows) if (!fanOf(it).includes(it.to)) fanOf(it).push(it.to);
    const ranksOf = (/** @type {Arrow} */ it) => Math.ceil(Math.sqrt(fanOf(it).length / LONGEST_FAN));
    return arrows.map(it => 1 + fanOf(it).indexOf(it.to) % ranksOf(it));
}

/**
 * @param {Drawing} drawing
 * @param {'LR' | 'TB'} rankdir
 * @param {boolean} isTerse with no room for labels
 * @returns {Plan}
 */
function askDagre({ shapes, arrows: all }, rankdir, isTerse) {
    const [arrows, loops] = [all.filter(it => it.from !== it.to), all.filter(it => it.from === it.to)];
    const dagre = /** @type {any} */ (window).dagre;
    const graph = new dagre.graphlib.Graph({ multigraph: true, compound: true });
    graph.setGraph({ rankdir, nodesep: isTerse ? 8 : 16, edgesep: isTerse ? 5 : 6, ranksep: isTerse ? 44 : 28 });
    for (const it of shapes) graph.setNode(`n${it.id}`, it.isFrame ? {} : sizeWithLoops(it, loops, isTerse));
    for (const it of shapes) if (it.parent >= 0) graph.setParent(`n${it.id}`, `n${it.parent}`);
    const spans = staggerFans(arrows);
    const edges = arrows.map(({ from, to, label }, index) => {
        const [width, height] = isTerse ? [1, 1] : [label.width + 8, label.height];
        const edge = { width, height, minlen: spans[index], labelpos: 'c', points: [], x: 0, y: 0 };
        graph.setEdge(`n${from.id}`, `n${to.id}`, edge, `e${index}`);
        return edge;
    });
    dagre.layout(graph);
    const { width, height } = graph.graph();
    if (!Number.isFinite(width + height)) throw new RangeError('no layout');
    const apply = () => {
        for (const it of shapes) {
            const placed = graph.node(`n${it.id}`);
            Object.assign(it, it.isFrame ? placed : { x: placed.x, y: placed.y });
        }
        arrows.forEach((it, index) => {
            const { x, y } = edges[index];
            /** @type {Point[]} */
            const bends = edges[index].points.slice(1, -1);
            const points = [borderPoint(it.from, bends[0]), ...bends, borderPoint(it.to, bends[bends.length - 1])];
            Object.assign(it, { points, isRouted: true });
            Object.assign(it.label, { x, y });
        });
    };
    return { width, height, apply };
}

/**
 * Puts boxes in rows under a plan, as long as suits the room.
 * @param {Plan} above
 * @param {Shape[]} shapes
 * @param {Size} room
 * @returns {Plan}
 */
function addRows(above, shapes, room, gap = GAP) {
    const row = shapes.reduce((most, it) => Math.max(most, it.height), 0) + gap;
    const area = shapes.reduce((sum, it) => sum + (it.width + gap) * row, 0);
    const aspect = room.width / room.height;
    const half = above.height * aspect / 2;
    const length = Math.max(above.width, half + Math.sqrt(half * half + area * aspect * 1.1));
    let [x, y, width] = [0, above.height + 2 * gap, above.width];
    const places = shapes.map(it => {
        if (x && x + it.width > length) [x, y] = [0, y + row];
        x += it.width + gap;
        width = Math.max(width, x);
        return { x: x - gap - it.width / 2, y: y + row / 2 };
    });
    const apply = () => {
        above.apply();
        shapes.forEach((it, index) => Object.assign(it, places[index]));
    };
    return shapes.length ? { width, height: y + row, apply } : above;
}

/**
 * Across or down, whichever comes out larger in the room. Labels get room if all can then still be read.
 * @param {Drawing} drawing
 * @param {Size} room
 */
function planWithDagre(drawing, room) {
    const isSmall = drawing.arrows.length <= MOST_ROUTED_ARROWS;
    const arrows = isSmall ? drawing.arrows : findSkeleton(drawing);
    const joined = new Set(drawing.arrows.flatMap(it => [it.from, it.to]));
    const isLoose = (/** @type {Shape} */ it) => !joined.has(it) && !it.isFrame && it.parent < 0;
    const core = { shapes: drawing.shapes.filter(it => !isLoose(it)), arrows };
    const plan = (/** @type {'LR' | 'TB'} */ rankdir, /** @type {boolean} */ isTerse) =>
        ({ ...addRows(askDagre(core, rankdir, isTerse), drawing.shapes.filter(isLoose), room), isTerse });
    const better = (/** @type {boolean} */ isTerse) => {
        const across = plan('LR', isTerse);
        const down = isSmall && scaleIn(across, room) < 1 ? plan('TB', isTerse) : across;
        return scaleIn(down, room) > scaleIn(across, room) ? down : across;
    };
    const labelled = isSmall ? better(false) : null;
    if (labelled && scaleIn(labelled, room) >= SMALLEST_READABLE * 1.1) return labelled;
    const terse = better(true);
    return labelled && scaleIn(terse, room) < scaleIn(labelled, room) * 1.15 ? labelled : terse;
}

/**
 * Without frames, in the order of their depths.
 * @param {Drawing} drawing
 * @param {Size} room
 */
function planInRows(drawing, room) {
    const depths = findDepths(drawing);
    const shapes = [...depths.keys()].sort((a, b) => (depths.get(a) || 0) - (depths.get(b) || 0));
    const apply = () => Object.assign(drawing, { shapes });
    return { ...addRows({ width: 0, height: 0, apply }, shapes, room, 3 * GAP), isTerse: true };
}

/**
 * A long chain or a wide fan is a mere line to dagre, and is better off in rows.
 * @param {Drawing} drawing
 * @param {Size} room
 */
function choosePlan(drawing, room) {
    const rows = planInRows(drawing, room);
    if (drawing.shapes.length > MOST_SHAPES) return rows;
    try {
        const plan = planWithDagre(drawing, room);
        const isFan = new Set(drawing.arrows.map(it => it.from)).size * LONGEST_FAN < drawing.shapes.length;
        const gain = Math.min(scaleIn(rows, room), 1) / scaleIn(plan, room);
        return gain > (isFan ? 1.6 : 4) && !drawing.shapes.some(it => it.isFrame) ? rows : plan;
    } catch (failure) {
        // A build may lack dagre, and dagre gives up on some graphs with frames.
        return rows;
    }
}

/**
 * @param {Drawing} drawing
 * @param {Size} room
 * @returns {{bounds: import('./types.js').Box, isTerse: boolean}} what it covers, and whether labels got no room
 */
export function layOut(drawing, room) {
    const { apply, isTerse } = choosePlan(drawing, room);
    apply();
    drawTheRest(drawing.arrows);
    const all = [...drawing.shapes, ...drawing.arrows.map(it => it.label).filter(it => it.width && !isTerse),
        ...drawing.arrows.flatMap(it => it.points.map(point => ({ ...point, width: 0, height: 0 })))];
    const x = all.reduce((least, it) => Math.min(least, it.x - it.width / 2), Infinity) - MARGIN;
    const y = all.reduce((least, it) => Math.min(least, it.y - it.height / 2), Infinity) - MARGIN;
    const width = all.reduce((most, it) => Math.max(most, it.x + it.width / 2), -Infinity) + MARGIN - x;
    const height = all.reduce((most, it) => Math.max(most, it.y + it.height / 2), -Infinity) + MARGIN - y;
    return { bounds: { x, y, width, height }, isTerse };
}
