// Shows a tree as a pad that sets its arguments, over a map of its weights. A 1D tree has a slider already, so the pad
// shows it only in the mode Edit, for its thresholds.
import { contextOf, fillDot, INK, startPainting, strokeLine } from './canvas.js';
import { startsWith } from './document/tree.js';
import { find, html, onArrowKeys, onDrag } from './dom.js';
import { isEditing } from './editing/mode.js';
import { ThresholdHandles } from './editing/thresholds.js';
import { numberText, roundedFor, shortened } from './labels.js';

/** @typedef {{node: number, index: number, motion: Motion, children: Motion[], dimensions: number, area: Box}} Tree */

/** The map has this many cells each way. */
const CELLS = 72;
const MOST_TREES = 500;
/** The pad goes past the outermost thresholds by this share of their span. */
const MARGIN = 0.2;
const KEY_PRESSES_ACROSS = 28;
/** A later tree must weigh this much more than an earlier one, so that rounding does not decide a tie. */
const LEAST_LEAD = 1e-3;

const within = (/** @type {number} */ share) => Math.max(0, Math.min(share, 1));

/** @param {Motion[]} children */
function areaAround(children) {
    const [[x, width], [y, height]] = [0, 1].map(axis => {
        const values = children.map(it => it.threshold[axis]);
        const [least, size] = [Math.min(...values), Math.max(...values) - Math.min(...values)];
        const margin = size ? size * MARGIN : 1;
        return [least - margin, size + 2 * margin];
    });
    return { x, y, width, height };
}

/**
 * The trees have the clips of the present variant.
 * @param {Session} session
 */
function findTrees({ graph, engine, history }) {
    const isShown = (/** @type {Motion} */ it) => it.y >= 0 || (it.x >= 0 && isEditing());
    const all = graph.nodes.flatMap(({ motions }, node) =>
        motions.map((motion, index) => ({ node, index, motion })).filter(it => isShown(it.motion)));
    return all.slice(0, MOST_TREES).map(it => {
        const children = graph.nodes[it.node].motions.filter(child => child.parent === it.index)
            .map(child => ({ ...child, clip: engine.variantClip(history.output.variant, child.clip) }));
        return { ...it, children, dimensions: it.motion.y >= 0 ? 2 : 1, area: areaAround(children) };
    });
}

/**
 * @param {Graph} graph
 * @param {Tree} tree
 */
function axesOf({ variables }, { motion, dimensions }) {
    return [motion.x, motion.y].slice(0, dimensions).map(id => variables[id].name);
}

/**
 * @param {Graph} graph
 * @param {Motion} motion
 */
function nameOf({ clips }, { clip }) {
    return clip >= 0 ? clips[clip] : 'tree';
}

/**
 * A 1D tree's weights run straight from one threshold to the next, as a gradient does.
 * @param {Tree} tree
 * @param {string[]} palette the colour of each motion
 */
function paintGradient({ children, area }, palette) {
    const canvas = html('canvas', { width: CELLS, height: 1 });
    const ctx = contextOf(canvas);
    const gradient = ctx.createLinearGradient(0, 0, CELLS, 0);
    for (const [index, { threshold }] of children.entries())
        gradient.addColorStop(within((threshold[0] - area.x) / area.width), palette[index]);
    ctx.fillStyle = gradient;
    ctx.fillRect(0, 0, CELLS, 1);
    return canvas;
}

/**
 * Each cell mixes its motions' colours. The weights are squared, so that each motion's region stands out.
 * @param {Session} session
 * @param {Tree} tree
 * @param {string[]} palette the colour of each motion
 */
function paintMap(session, { node, index, children, area }, palette) {
    const weights = session.engine.weights(node, index, area, CELLS);
    const colours = palette.map(it => parseInt(it.slice(1), 16));
    const image = new ImageData(CELLS, CELLS);
    for (let cell = 0; cell < CELLS * CELLS; cell++) {
        const shares = weights.subarray(cell * children.length, (cell + 1) * children.length).map(it => it * it);
        const total = shares.reduce((sum, it) => sum + it, 0) || 1;
        const mix = (/** @type {number} */ shift) =>
            shares.reduce((sum, it, place) => sum + it * (colours[place] >> shift & 255), 0) / total;
        image.data.set([mix(16), mix(8), mix(0), 255], cell * 4);
    }
    const canvas = html('canvas', { width: CELLS, height: CELLS });
    contextOf(canvas).putImageData(image, 0, 0);
    return canvas;
}

/**
 * @param {Session} session
 * @param {HTMLCanvasElement} canvas
 * @param {Tree} tree
 * @param {HTMLCanvasElement} map
 */
function paintPad({ graph, engine }, canvas, tree, map) {
    const { motion, children, area, dimensions } = tree;
    const { ctx, width, height } = startPainting(canvas);
    const place = (/** @type {number} */ x, /** @type {number} */ y) =>
        ({ x: within((x - area.x) / area.width) * width, y: (1 - within((y - area.y) / area.height)) * height });
    ctx.drawImage(map, 0, 0, width, height);
    const origin = place(0, 0);
    ctx.strokeStyle = `${INK}40`;
    strokeLine(ctx, { x: 0, y: origin.y }, { x: width, y: origin.y });
    strokeLine(ctx, { x: origin.x, y: 0 }, { x: origin.x, y: height });
    ctx.fillStyle = INK;
    ctx.textAlign = 'center';
    const labels = axesOf(graph, tree).map(it => shortened(it, 18)).map((name, isUp) => {
        const text = isUp ? `↑ ${name}` : `${name} →`;
        const half = ctx.measureText(text).width / 2 + 4;
        const [x, y] = isUp ? [half, 7] : [width - half, height - 7];
        ctx.fillText(text, x, y);
        return { x, y, half };
    });
    for (const child of children) {
        const point = place(child.threshold[0], child.threshold[1]);
        const number = dimensions === 1 ? `: ${numberText(child.threshold[0])}` : '';
        const name = shortened(nameOf(graph, child), 16) + number;
        const half = ctx.measureText(name).width / 2 + 2;
        const x = Math.max(half, Math.min(point.x, width - half));
        const isFree = (/** @type {number} */ at) =>
            labels.every(it => Math.abs(it.y - at) > 11 || Math.abs(it.x - x) > it.half + half);
        const y = [point.y - 14, point.y + 15].find(isFree);
        fillDot(ctx, point, 2.5);
        if (y === undefined) continue;
        labels.push({ x, y, half });
        ctx.fillText(name, x, y);
    }
    const values = engine.variables();
    const now = place(values[motion.x].value, values[motion.y]?.value ?? 0);
    fillDot(ctx, now, 7);
    ctx.fillStyle = '#fff';
    fillDot(ctx, now, 5);
}

/**
 * @param {Session} session
 * @param {HTMLCanvasElement} canvas
 * @param {() => Tree} chosen
 */
function listenToPad(session, canvas, chosen) {
    const set = (/** @type {number} */ variable, /** @type {number} */ value, /** @type {number} */ size) => {
        if (variable < 0) return;
        const { type, min, max } = session.graph.variables[variable];
        const rounded = type === 'int' ? Math.round(value) : roundedFor(size, value);
        session.applyInput({ variable, value: Math.max(min, Math.min(rounded, max)) });
    };
    onDrag(canvas, (x, y) => {
        const { motion, area } = chosen();
        set(motion.x, area.x + within(x / canvas.clientWidth) * area.width, area.width);
        set(motion.y, area.y + within(1 - y / canvas.clientHeight) * area.height, area.height);
    });
    onArrowKeys(canvas, (right, down) => {
        const { motion, area } = chosen();
        const [variable, size] = right || motion.y < 0 ? [motion.x, area.width] : [motion.y, area.height];
        const step = Math.max(size / KEY_PRESSES_ACROSS, session.graph.variables[variable].type === 'int' ? 1 : 0);
        set(variable, session.engine.variables()[variable].target + (right - down) * step, size);
    });
}

/**
 * @param {Session} session
 * @param {Tree[]} trees
 * @returns {number} the index of the current node's tree whose clips weigh most, or -1
 */
function findPlaying({ history: { output }, layer }, trees) {
    const samples = output.samples.filter(it => it.layer === layer);
    let [best, most] = [-1, -1];
    trees.forEach(({ node, children }, index) => {
        if (node !== output.layers[layer].node) return;
        const own = samples.filter(it => children.some(child => child.clip === it.clip));
        const weight = own.reduce((sum, it) => sum + it.weight, 0);
        if (weight > most + LEAST_LEAD) [best, most] = [index, weight];
    });
    return best;
}

/**
 * Returns the tree that is selected, or else the first of the selected node, or -1.
 * @param {Session} session
 * @param {Tree[]} trees
 */
function findSelected(session, trees) {
    const { node, path } = session.selection;
    const own = [...trees.keys()].filter(it => trees[it].node === node);
    const holdsPath = (/** @type {number} */ it) =>
        startsWith(path ?? [], session.pathOf({ node, motion: trees[it].index }) ?? []);
    return own.filter(holdsPath).pop() ?? own[0] ?? -1;
}

/**
 * Lists the trees, and keeps to the one that was chosen.
 * @param {Graph} graph
 * @param {HTMLSelectElement} menu
 * @param {Tree[]} trees
 */
function fillMenu(graph, menu, trees) {
    const chosen = menu.selectedOptions[0]?.dataset.tree;
    menu.replaceChildren(...trees.map(it => {
        const { path, layer, options } = graph.nodes[it.node];
        const first = (it.index || options.length) && it.children.find(child => child.clip >= 0);
        const detail = first ? ` (${graph.clips[first.clip]}, …)` : '';
        const text = `${path}${detail}: ${axesOf(graph, it).join(', ')}`;
        return html('option', { 'data-tree': `${layer} ${it.index} ${path}` }, [text]);
    }));
    menu.selectedIndex = Math.max(0, [...menu.options].findIndex(it => it.dataset.tree === chosen));
}

/**
 * The pad switches to a tree when that is selected. In the mode Play it also does when a tree starts to play, unless
 * the user is dragging in it.
 * @param {Session} session
 */
export function padPanel(session) {
    const [canvas, menu] = [find('#pad canvas', HTMLCanvasElement), find('#pad select', HTMLSelectElement)];
    /** @type {Tree[]} */
    let trees = [];
    /** @returns {Tree} */
    const chosen = () => ({ ...trees[menu.selectedIndex], area: handles.heldArea ?? trees[menu.selectedIndex].area });
    const handles = new ThresholdHandles(session, chosen);
    menu.addEventListener('change', () => session.change({}));
    listenToPad(session, canvas, chosen);
    /** @type {Map<string, HTMLCanvasElement>} The maps that have been painted, by their trees, areas and colours. */
    const maps = new Map();
    let [lastPlaying, pointer, listed, lastSelected] = [-1, -1, '', ''];
    canvas.addEventListener('pointerdown', event => {
        pointer = event.pointerId;
    });
    session.withGraph(() => {
        listed = '';
    });
    return () => {
        const { graph, history, selection } = session;
        if (listed !== `${history.output.variant} ${isEditing()}`) {
            listed = `${history.output.variant} ${isEditing()}`;
            trees = findTrees(session);
            maps.clear();
            fillMenu(graph, menu, trees);
            find('#pad', HTMLElement).hidden = !trees.length;
        }
        if (!trees.length) return;
        const [playing, selected] = [isEditing() ? -1 : findPlaying(session, trees), findSelected(session, trees)];
        if (playing >= 0 && playing !== lastPlaying && !canvas.hasPointerCapture(pointer)) menu.selectedIndex = playing;
        if (selected >= 0 && `${selected} ${selection.path}` !== lastSelected) menu.selectedIndex = selected;
        [lastPlaying, lastSelected] = [playing, `${selected} ${selection.path}`];
        const tree = chosen();
        const palette = history.colours.distinct(tree.children.map(it => it.clip));
        const key = JSON.stringify([menu.selectedIndex, tree.area, palette]);
        const isFlat = tree.dimensions === 1;
        const map = maps.get(key) || (isFlat ? paintGradient(tree, palette) : paintMap(session, tree, palette));
        maps.set(key, map);
        canvas.classList.toggle('flat', isFlat);
        const axes = axesOf(graph, tree).join(', ');
        canvas.setAttribute('aria-label', `A pad for ${axes}. Drag in it, or use the arrow keys`);
        paintPad(session, canvas, tree, map);
        handles.show(tree.children.map(it => nameOf(graph, it)));
    };
}
