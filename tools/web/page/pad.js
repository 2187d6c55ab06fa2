// Shows a 2D tree as a pad that sets its two arguments, over a map of its weights.
import { contextOf, fillDot, INK, startPainting, strokeLine } from './canvas.js';
import { find, html, onArrowKeys, onDrag } from './dom.js';
import { roundedFor, shortened } from './labels.js';

/** @typedef {{node: number, index: number, motion: Motion, children: Motion[], area: Box}} Tree */

/** The map has this many cells each way. */
const CELLS = 72;
const MOST_TREES = 500;
/** The pad goes past the outermost thresholds by this share of their span. */
const MARGIN = 0.2;
const KEY_PRESSES_ACROSS = 28;
/** A later tree must weigh this much more than an earlier one, so that rounding does not decide a tie. */
const LEAST_LEAD = 1e-3;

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
function find2dTrees({ graph, engine, history }) {
    const all = graph.nodes.flatMap(({ motions }, node) =>
        motions.map((motion, index) => ({ node, index, motion })).filter(it => it.motion.y >= 0));
    return all.slice(0, MOST_TREES).map(it => {
        const children = graph.nodes[it.node].motions.filter(child => child.parent === it.index)
            .map(child => ({ ...child, clip: engine.variantClip(history.output.variant, child.clip) }));
        return { ...it, children, area: areaAround(children) };
    });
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
function paintPad({ graph, engine }, canvas, { motion, children, area }, map) {
    const { ctx, width, height } = startPainting(canvas);
    const within = (/** @type {number} */ share) => Math.max(0, Math.min(share, 1));
    const place = (/** @type {number} */ x, /** @type {number} */ y) =>
        ({ x: within((x - area.x) / area.width) * width, y: (1 - within((y - area.y) / area.height)) * height });
    ctx.drawImage(map, 0, 0, width, height);
    const origin = place(0, 0);
    ctx.strokeStyle = `${INK}40`;
    strokeLine(ctx, { x: 0, y: origin.y }, { x: width, y: origin.y });
    strokeLine(ctx, { x: origin.x, y: 0 }, { x: origin.x, y: height });
    ctx.fillStyle = INK;
    ctx.textAlign = 'center';
    const [across, up] = [motion.x, motion.y].map(it => shortened(graph.variables[it].name, 18));
    const labels = [`↑ ${up}`, `${across} →`].map((text, isAcross) => {
        const half = ctx.measureText(text).width / 2 + 4;
        const [x, y] = isAcross ? [width - half, height - 7] : [half, 7];
        ctx.fillText(text, x, y);
        return { x, y, half };
    });
    for (const child of children) {
        const point = place(child.threshold[0], child.threshold[1]);
        const name = shortened(child.clip >= 0 ? graph.clips[child.clip] : 'tree', 16);
        const half = ctx.measureText(name).width / 2 + 2;
        const x = Math.max(half, Math.min(point.x, width - half));
        const isFree = (/** @type {number} */ at) =>
            labels.every(it => Math.abs(it.y - at) > 11 || Math.abs(it.x - x) > it.half + half);
        const y = [point.y - 10, point.y + 11].find(isFree);
        fillDot(ctx, point, 2.5);
        if (y === undefined) continue;
        labels.push({ x, y, half });
        ctx.fillText(name, x, y);
    }
    const values = engine.variables();
    const now = place(values[motion.x].value, values[motion.y].value);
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
        const { type, min, max } = session.graph.variables[variable];
        const rounded = type === 'int' ? Math.round(value) : roundedFor(size, value);
        session.applyInput({ variable, value: Math.max(min, Math.min(rounded, max)) });
    };
    onDrag(canvas, (x, y) => {
        const { motion, area } = chosen();
        set(motion.x, area.x + Math.max(0, Math.min(x / canvas.clientWidth, 1)) * area.width, area.width);
        set(motion.y, area.y + Math.max(0, Math.min(1 - y / canvas.clientHeight, 1)) * area.height, area.height);
    });
    onArrowKeys(canvas, (right, down) => {
        const { motion, area } = chosen();
        const [variable, size] = right ? [motion.x, area.width] : [motion.y, area.height];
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
 * The pad switches to a tree when that starts to play, unless the user is dragging in it.
 * @param {Session} session
 */
export function padPanel(session) {
    const { graph } = session;
    let trees = find2dTrees(session);
    if (!trees.length) return () => {};
    const [canvas, menu] = [find('#pad canvas', HTMLCanvasElement), find('#pad select', HTMLSelectElement)];
    const axes = (/** @type {Tree} */ it) => [it.motion.x, it.motion.y].map(id => graph.variables[id].name).join(', ');
    for (const it of trees) {
        const first = (it.index || graph.nodes[it.node].options.length) && it.children.find(child => child.clip >= 0);
        const detail = first ? ` (${graph.clips[first.clip]}, …)` : '';
        menu.append(html('option', {}, [`${graph.nodes[it.node].path}${detail}: ${axes(it)}`]));
    }
    find('#pad', HTMLElement).hidden = false;
    menu.addEventListener('change', () => session.change({}));
    listenToPad(session, canvas, () => trees[menu.selectedIndex]);
    /** @type {Map<string, HTMLCanvasElement>} The maps that have been painted, by their trees and colours. */
    const maps = new Map();
    let [lastPlaying, pointer, variant] = [-1, -1, session.history.output.variant];
    canvas.addEventListener('pointerdown', event => {
        pointer = event.pointerId;
    });
    return () => {
        if (variant !== session.history.output.variant) {
            variant = session.history.output.variant;
            trees = find2dTrees(session);
        }
        const playing = findPlaying(session, trees);
        if (playing >= 0 && playing !== lastPlaying && !canvas.hasPointerCapture(pointer)) menu.selectedIndex = playing;
        lastPlaying = playing;
        const index = menu.selectedIndex;
        const palette = session.history.colours.distinct(trees[index].children.map(it => it.clip));
        const map = maps.get(`${index} ${palette}`) || paintMap(session, trees[index], palette);
        maps.set(`${index} ${palette}`, map);
        canvas.setAttribute('aria-label', `A pad for ${axes(trees[index])}. Drag in it, or use the arrow keys`);
        paintPad(session, canvas, trees[index], map);
    };
}
