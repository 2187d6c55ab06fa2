// Places the boxes and arrows of a drawing. dagre does as much of that as it can do quickly, and the rest is done here.

/** @typedef {Size & {apply: () => void}} Plan A possible layout. `apply` moves the boxes and arrows to it. */

/** Below this scale, names are too small to read. */
export const SMALLEST_READABLE = 0.62;
/** A drawing keeps its labels, or stays unfolded, only if it fits at this scale. */
export const COMFORTABLE_SCALE = SMALLEST_READABLE * 1.1;
const LARGEST_FITTED_SCALE = 1.3;
/** dagre's time grows with the ranks that arrows cross. With more arrows than this, it gets only a spanning tree. */
const MOST_ROUTED_ARROWS = 70;
const MOST_SHAPES = 800;
/** A fan is the boxes that one box leads to. A longer one than this is spread over several ranks. */
const LONGEST_FAN = 12;
/** Labels are hidden, or dagre's layout gives way to rows, only if the drawing then gets this many times larger. */
const [GAIN_WITHOUT_LABELS, GAIN_OF_ROWS, GAIN_OF_ROWS_FOR_FAN] = [1.15, 4, 1.6];
const [MARGIN, GAP, LOOP_HEIGHT, ARROW_SPACING] = [16, 10, 18, 16];

/**
 * @param {Size} size
 * @param {Size} room
 */
export function scaleIn(size, room) {
    return Math.min(room.width / size.width, room.height / size.height, LARGEST_FITTED_SCALE);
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
 * The arrow bends to one side, so that one in the opposite direction does not hide it.
 * @param {Arrow} arrow
 * @param {number} parallels the number of earlier arrows between the same boxes
 */
function placeDirectArrow(arrow, parallels) {
    const { from, to, label } = arrow;
    const [x, y] = [to.x - from.x, to.y - from.y];
    const bend = 0.08 + (10 + ARROW_SPACING * parallels) / Math.hypot(x, y);
    const middle = { x: from.x + x / 2 + y * bend, y: from.y + y / 2 - x * bend };
    arrow.points = [borderPoint(from, middle), middle, borderPoint(to, middle)];
    Object.assign(label, middle);
}

/**
 * Loops stand side by side on the top of their box, with their labels in a stack above them.
 * @param {Arrow} arrow
 * @param {Arrow[]} earlier loops of the same box
 */
function placeLoop({ from, label, points }, earlier) {
    const right = from.x + from.width / 2 - 6 - ARROW_SPACING * earlier.length % Math.max(from.width - 20, 1);
    const top = from.y - from.height / 2;
    points.push({ x: right - 12, y: top }, { x: right - 14, y: top - LOOP_HEIGHT },
        { x: right + 2, y: top - LOOP_HEIGHT }, { x: right, y: top });
    const above = earlier.reduce((sum, it) => sum + it.label.height, LOOP_HEIGHT);
    Object.assign(label, { x: from.x, y: top - above - label.height / 2 });
}

/**
 * Returns the room that a box needs together with its loops.
 * @param {Shape} shape
 * @param {Arrow[]} arrows
 * @param {boolean} hidesLabels
 */
function sizeWithLoops(shape, arrows, hidesLabels) {
    const loops = arrows.filter(it => it.from === shape && it.to === shape);
    const labels = hidesLabels ? [] : loops.map(it => it.label);
    const above = labels.reduce((sum, it) => sum + it.height, loops.length ? LOOP_HEIGHT : 0);
    return { width: Math.max(shape.width, ...labels.map(it => it.width)), height: shape.height + 2 * above };
}

/** @param {Arrow[]} arrows */
function placeUnroutedArrows(arrows) {
    /** @type {Map<string, Arrow[]>} */
    const parallels = new Map();
    for (const it of arrows.filter(arrow => !arrow.isRouted)) {
        const pair = `${it.from.id} ${it.to.id}`;
        const earlier = parallels.get(pair) || [];
        if (it.from === it.to) placeLoop(it, earlier);
        else placeDirectArrow(it, earlier.length);
        earlier.push(it);
        parallels.set(pair, earlier);
    }
}

/**
 * Finds each box's depth: the fewest arrows that lead to it from a box that no arrow leads to.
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
 * @returns {Arrow[]} one arrow to each box, from a box of the depth before its own
 */
function findSpanningTree(drawing) {
    const depths = findDepths(drawing);
    /** @type {Set<Shape>} */
    const reached = new Set();
    return drawing.arrows.filter(it =>
        depths.get(it.to) === (depths.get(it.from) || 0) + 1 && !reached.has(it.to) && reached.add(it.to));
}

/**
 * @param {Arrow[]} arrows
 * @returns {number[]} for each arrow, the fewest ranks that it is to cross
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
 * @param {boolean} hidesLabels
 */
function runDagre({ shapes, arrows: all }, rankdir, hidesLabels) {
    const [arrows, loops] = [all.filter(it => it.from !== it.to), all.filter(it => it.from === it.to)];
    const dagre = /** @type {any} */ (window).dagre;
    const graph = new dagre.graphlib.Graph({ multigraph: true, compound: true });
    const spacing = hidesLabels ? { nodesep: 8, edgesep: 5, ranksep: 44 } : { nodesep: 16, edgesep: 6, ranksep: 28 };
    graph.setGraph({ rankdir, ...spacing });
    for (const it of shapes) graph.setNode(`n${it.id}`, it.isFrame ? {} : sizeWithLoops(it, loops, hidesLabels));
    for (const it of shapes) if (it.parent >= 0) graph.setParent(`n${it.id}`, `n${it.parent}`);
    const spans = staggerFans(arrows);
    const edges = arrows.map(({ from, to, label }, index) => {
        const [width, height] = hidesLabels ? [1, 1] : [label.width + 8, label.height];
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
 * Adds boxes in rows under a plan. The rows are so long that the whole has about the shape of the room.
 * @param {Plan} above
 * @param {Shape[]} shapes
 * @param {Size} room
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
 * Runs left to right or downwards, whichever comes out larger. Labels get room if the names can still be read then.
 * @param {Drawing} drawing
 */
function planWithDagre(drawing) {
    const { room } = drawing;
    const isSmall = drawing.arrows.length <= MOST_ROUTED_ARROWS;
    const arrows = isSmall ? drawing.arrows : findSpanningTree(drawing);
    const joined = new Set(drawing.arrows.flatMap(it => [it.from, it.to]));
    const isLoose = (/** @type {Shape} */ it) => !joined.has(it) && !it.isFrame && it.parent < 0;
    const core = { shapes: drawing.shapes.filter(it => !isLoose(it)), arrows, room };
    const plan = (/** @type {'LR' | 'TB'} */ rankdir, /** @type {boolean} */ hidesLabels) =>
        ({ ...addRows(runDagre(core, rankdir, hidesLabels), drawing.shapes.filter(isLoose), room), hidesLabels });
    const better = (/** @type {boolean} */ hidesLabels) => {
        const across = plan('LR', hidesLabels);
        const down = isSmall && scaleIn(across, room) < 1 ? plan('TB', hidesLabels) : across;
        return scaleIn(down, room) > scaleIn(across, room) ? down : across;
    };
    const labelled = isSmall ? better(false) : null;
    if (labelled && scaleIn(labelled, room) >= COMFORTABLE_SCALE) return labelled;
    const bare = better(true);
    return labelled && scaleIn(bare, room) < scaleIn(labelled, room) * GAIN_WITHOUT_LABELS ? labelled : bare;
}

/**
 * Puts all boxes in rows in the order of their depths, and drops the frames.
 * @param {Drawing} drawing
 */
function planInRows(drawing) {
    const depths = findDepths(drawing);
    const shapes = [...depths.keys()].sort((a, b) => (depths.get(a) || 0) - (depths.get(b) || 0));
    const apply = () => Object.assign(drawing, { shapes });
    return { ...addRows({ width: 0, height: 0, apply }, shapes, drawing.room, 3 * GAP), hidesLabels: true };
}

/**
 * dagre makes a long chain or a wide fan into one thin line, so those are better off in rows.
 * @param {Drawing} drawing
 */
function choosePlan(drawing) {
    const rows = planInRows(drawing);
    if (drawing.shapes.length > MOST_SHAPES) return rows;
    try {
        const plan = planWithDagre(drawing);
        const isFan = new Set(drawing.arrows.map(it => it.from)).size * LONGEST_FAN < drawing.shapes.length;
        const gain = Math.min(scaleIn(rows, drawing.room), 1) / scaleIn(plan, drawing.room);
        const hasFrames = drawing.shapes.some(it => it.isFrame);
        return gain > (isFan ? GAIN_OF_ROWS_FOR_FAN : GAIN_OF_ROWS) && !hasFrames ? rows : plan;
    } catch (failure) {
        // A build may lack dagre, and dagre gives up on some graphs with frames.
        return rows;
    }
}

/**
 * @param {Drawing} drawing
 * @returns {{bounds: Box, hidesLabels: boolean}} the area that it covers, and whether labels got no room
 */
export function layOut(drawing) {
    const { apply, hidesLabels } = choosePlan(drawing);
    apply();
    placeUnroutedArrows(drawing.arrows);
    const all = [...drawing.shapes, ...drawing.arrows.map(it => it.label).filter(it => it.width && !hidesLabels),
        ...drawing.arrows.flatMap(it => it.points.map(point => ({ ...point, width: 0, height: 0 })))];
    const x = all.reduce((least, it) => Math.min(least, it.x - it.width / 2), Infinity) - MARGIN;
    const y = all.reduce((least, it) => Math.min(least, it.y - it.height / 2), Infinity) - MARGIN;
    const width = all.reduce((most, it) => Math.max(most, it.x + it.width / 2), -Infinity) + MARGIN - x;
    const height = all.reduce((most, it) => Math.max(most, it.y + it.height / 2), -Infinity) + MARGIN - y;
    return { bounds: { x, y, width, height }, hidesLabels };
}
