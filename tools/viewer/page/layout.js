// Where the boxes and arrows of one layer go. dagre decides, within what it can do in a moment.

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
 */

/** dagre's time grows with the ranks that arrows cross, so a larger graph gives it only those that cross one. */
const MOST_ROUTED_ARROWS = 120;
const MOST_SHAPES = 800;
const MARGIN = 16;

/**
 * How many arrows lie between each box and the first.
 * @param {Drawing} drawing
 */
function findDepths({ shapes, arrows }) {
    /** @type {Map<Shape, Shape[]>} */
    const next = new Map(shapes.map(it => [it, []]));
    for (const it of arrows) (next.get(it.from) || []).push(it.to);
    /** @type {Map<Shape, number>} */
    const depths = new Map();
    for (const start of shapes) {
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
 * @param {Shape[]} shapes
 * @param {Arrow[]} arrows
 * @param {'LR' | 'TB'} rankdir
 */
function askDagre(shapes, arrows, rankdir) {
    const dagre = /** @type {any} */ (window).dagre;
    const graph = new dagre.graphlib.Graph({ multigraph: true, compound: true });
    graph.setGraph({ rankdir, nodesep: 18, edgesep: 10, ranksep: 34, marginx: MARGIN, marginy: MARGIN });
    for (const it of shapes) graph.setNode(`n${it.id}`, it.isFrame ? {} : { width: it.width, height: it.height });
    for (const it of shapes) if (it.parent >= 0) graph.setParent(`n${it.id}`, `n${it.parent}`);
    const edges = arrows.map(({ from, to, label }, index) => {
        const edge = { width: label.width, height: label.height, labelpos: 'c', points: [], x: NaN, y: NaN };
        graph.setEdge(`n${from.id}`, `n${to.id}`, edge, `e${index}`);
        return edge;
    });
    dagre.layout(graph);
    const apply = () => {
        for (const it of shapes) Object.assign(it, graph.node(`n${it.id}`));
        arrows.forEach((it, index) => {
            Object.assign(it, { points: edges[index].points, isRouted: true });
            Object.assign(it.label, { x: edges[index].x || 0, y: edges[index].y || 0 });
        });
    };
    return { width: graph.graph().width, height: graph.graph().height, apply };
}

/**
 * Across or down, whichever comes out larger in the room.
 * @param {Drawing} drawing
 * @param {Size} room
 */
function layOutWithDagre(drawing, room) {
    const isSmall = drawing.arrows.length <= MOST_ROUTED_ARROWS;
    const arrows = isSmall ? drawing.arrows.filter(it => it.from !== it.to) : findSkeleton(drawing);
    const across = askDagre(drawing.shapes, arrows, 'LR');
    const down = isSmall ? askDagre(drawing.shapes, arrows, 'TB') : across;
    const scale = (/** @type {Size} */ it) => Math.min(room.width / it.width, room.height / it.height, 1.2);
    const best = scale(down) > scale(across) ? down : across;
    if (!Number.isFinite(best.width + best.height)) throw new RangeError('no layout');
    best.apply();
}

/**
 * Without frames, in the order of their depths.
 * @param {Drawing} drawing
 */
function layOutInColumns(drawing) {
    const depths = findDepths(drawing);
    drawing.shapes = [...depths.keys()].sort((a, b) => (depths.get(a) || 0) - (depths.get(b) || 0));
    const rows = Math.ceil(Math.sqrt(drawing.shapes.length * 2.5));
    const width = drawing.shapes.reduce((most, it) => Math.max(most, it.width), 0) + 90;
    drawing.shapes.forEach((it, index) => {
        it.x = (Math.floor(index / rows) + 0.5) * width;
        it.y = (index % rows + 0.5) * 84;
    });
}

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

/**
 * @param {Drawing} drawing
 * @param {Size} room
 * @returns {import('./types.js').Box} what it covers
 */
export function layOut(drawing, room) {
    try {
        if (!('dagre' in window) || drawing.shapes.length > MOST_SHAPES) layOutInColumns(drawing);
        else layOutWithDagre(drawing, room);
    } catch (failure) {
        // dagre gives up on some graphs with frames.
        layOutInColumns(drawing);
    }
    /** @type {Map<string, number>} */
    const twins = new Map();
    for (const it of drawing.arrows.filter(arrow => !arrow.isRouted)) {
        const pair = `${it.from.id} ${it.to.id}`;
        drawDirectly(it, twins.get(pair) || 0);
        twins.set(pair, (twins.get(pair) || 0) + 1);
    }
    const all = [...drawing.shapes, ...drawing.arrows.map(it => it.label).filter(it => it.width),
        ...drawing.arrows.flatMap(it => it.points.map(point => ({ ...point, width: 0, height: 0 })))];
    const x = all.reduce((least, it) => Math.min(least, it.x - it.width / 2), Infinity) - MARGIN;
    const y = all.reduce((least, it) => Math.min(least, it.y - it.height / 2), Infinity) - MARGIN;
    const width = all.reduce((most, it) => Math.max(most, it.x + it.width / 2), -Infinity) + MARGIN - x;
    const height = all.reduce((most, it) => Math.max(most, it.y + it.height / 2), -Infinity) + MARGIN - y;
    return { x, y, width, height };
}
