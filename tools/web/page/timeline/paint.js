// Paints the timeline's nodes, weights, events, variants and axis.
import { INK, strokeLine, themeColour } from '../canvas.js';
import { shortened } from '../labels.js';
import { AXIS_TOP, EVENTS_TOP, NODES_TOP, WEIGHTS_TOP } from './plot.js';

/** @typedef {import('./plot.js').Plot} Plot */

/** These are pixels: the width of a column of weights, the height that a name needs, and the space beside it. */
const [COLUMN, NAME_HEIGHT, NAME_SPACE] = [2, 13, 3];
const WEIGHTS_HEIGHT = EVENTS_TOP - WEIGHTS_TOP;
/** The times on the axis are at least this many pixels apart. */
const AXIS_SPACING = 60;
const SHORTEST_NAME = 4;

/**
 * Writes a name in a row, cut short if it would pass `end`. Returns the pixel up to which the row is then taken.
 * @param {CanvasRenderingContext2D} ctx
 * @param {string} name
 * @param {Point} corner
 * @param {number} end
 */
function writeName(ctx, name, { x, y }, end) {
    const room = end - x - 2 * NAME_SPACE;
    let text = shortened(name);
    const fitting = Math.floor(text.length * room / ctx.measureText(text).width);
    if (fitting < text.length) text = fitting < SHORTEST_NAME ? '' : shortened(text, fitting);
    ctx.fillText(text, x + NAME_SPACE, y + NAME_HEIGHT / 2 + 1);
    return x + ctx.measureText(text).width + 2 * NAME_SPACE;
}

/**
 * What is still to come is paler.
 * @param {Plot} plot
 * @param {Session} session
 */
export function paintWeights(plot, { history, graph }) {
    const { ctx, width } = plot;
    /** @type {Map<number, {from: number, to: number, y: number}>} Where each clip's band is thick enough for a name. */
    const thick = new Map();
    /** @type {Array<[string, number, number]>} */
    const names = [];
    for (let x = 0; x < width; x += COLUMN) {
        let y = EVENTS_TOP;
        for (const { clip, weight } of plot.weightsAt(x + 1)) {
            const height = weight * WEIGHTS_HEIGHT;
            ctx.fillStyle = history.colours.of(clip);
            ctx.fillRect(x, y -= height, COLUMN, height);
            if (height < NAME_HEIGHT) continue;
            const last = thick.get(clip);
            const run = last && last.to >= x - COLUMN ? last : { from: x, to: x, y: 0 };
            const name = shortened(graph.clips[clip]);
            const needed = run.y ? Infinity : ctx.measureText(name).width + 8;
            if (x - run.from >= needed) names.push([name, run.from + 5, run.y = y + height / 2]);
            thick.set(clip, Object.assign(run, { to: x }));
        }
    }
    const now = Math.max(plot.xOf(history.time), 0);
    ctx.fillStyle = '#ffffff55';
    ctx.fillRect(now, WEIGHTS_TOP, Math.min(plot.xOf(plot.take.duration), width) - now, WEIGHTS_HEIGHT);
    ctx.fillStyle = INK;
    for (const [name, x, y] of names) ctx.fillText(name, x, y);
}

/**
 * Returns the nodes that are current in the plot, each from its pixel on. The first was entered before the plot.
 * @param {Plot} plot
 * @param {Graph} graph
 */
export function findVisits({ take, layer, firstUpdate, events }, graph) {
    const entered = events.filter(it => it.event.kind === 'enter').map(({ event, x }) => ({ path: event.name, x }));
    const before = take.updates[firstUpdate - 1]?.routes[layer];
    if (!before) return entered;
    return [{ path: graph.nodes[before.node].path, x: -1 }, ...entered];
}

/**
 * Draws a line where a node is entered. Its name has the room up to the next line.
 * @param {Plot} plot
 * @param {Graph} graph
 */
export function paintNodes(plot, graph) {
    const { ctx, width } = plot;
    ctx.strokeStyle = themeColour('taken');
    ctx.fillStyle = themeColour('text');
    findVisits(plot, graph).forEach(({ path, x: exact }, index, visits) => {
        const [x, end] = [Math.round(exact) + 0.5, Math.min(visits[index + 1]?.x ?? width, width)];
        if (end < 0 || x > width) return;
        strokeLine(ctx, { x, y: NODES_TOP }, { x, y: EVENTS_TOP });
        writeName(ctx, path.slice(path.lastIndexOf('/') + 1), { x: Math.max(x, 0), y: NODES_TOP }, end);
    });
}

/**
 * Draws a tick for a finish or a clip's event, with the event's name where there is room.
 * @param {Plot} plot
 */
export function paintEvents({ ctx, width, events }) {
    const shown = events.filter(({ event, x }) => ['clip', 'finish'].includes(event.kind) && x >= 0 && x < width);
    ctx.strokeStyle = ctx.fillStyle = themeColour('dim');
    let [free, lastTick] = [0, -1];
    for (const { event, x: exact } of shown) {
        const x = Math.round(exact) + 0.5;
        if (x !== lastTick) strokeLine(ctx, { x, y: EVENTS_TOP - 4 }, { x, y: EVENTS_TOP + 3 });
        lastTick = x;
        if (x >= free && event.kind === 'clip')
            free = writeName(ctx, event.name, { x: x - 2, y: EVENTS_TOP + 1 }, width);
    }
}

/**
 * @param {Plot} plot
 * @param {Graph} graph
 */
export function paintVariants(plot, graph) {
    const { ctx, take, firstUpdate } = plot;
    let free = 0;
    plot.updates.forEach(({ variant, end, dt }, index) => {
        if (variant === (take.updates[firstUpdate + index - 1]?.variant ?? -1)) return;
        const name = variant < 0 ? 'no variant' : `variant ${shortened(graph.variants[variant], 18)}`;
        const [x, width] = [plot.xOf(end - (dt || 0)), ctx.measureText(name).width + 8];
        ctx.fillStyle = themeColour('accent');
        ctx.fillRect(x - 1, WEIGHTS_TOP, 2, WEIGHTS_HEIGHT);
        if (x < free) return;
        ctx.fillRect(x, WEIGHTS_TOP, width, NAME_HEIGHT);
        ctx.fillStyle = themeColour('page');
        ctx.fillText(name, x + 4, WEIGHTS_TOP + NAME_HEIGHT / 2);
        free = x + width;
    });
}

/** @param {Plot} plot */
export function paintAxis(plot) {
    const least = AXIS_SPACING / plot.perSecond;
    const power = 10 ** Math.floor(Math.log10(least));
    const spacing = power * ([1, 2, 5].find(it => it * power >= least) || 10);
    plot.ctx.fillStyle = themeColour('dim');
    for (let i = 0, first = Math.ceil(plot.start / spacing); i * AXIS_SPACING < plot.width; i++) {
        const time = +((first + i) * spacing).toPrecision(12);
        plot.ctx.fillRect(Math.round(plot.xOf(time)), AXIS_TOP + 2, 1, 10);
        plot.ctx.fillText(`${time} s`, plot.xOf(time) + NAME_SPACE, AXIS_TOP + 7);
    }
}

/**
 * Returns the scenario's checked steps that the take shares, each with the pixel of its end.
 * @param {Plot} plot
 * @param {Session} session
 */
export function findChecks(plot, { checkedSteps }) {
    return checkedSteps.filter(it => it.end <= Math.min(plot.take.scenarioUpdates, plot.take.updates.length))
        .map(it => ({ ...it, x: plot.xOf(plot.take.timeAfter(it.end)) }));
}

/**
 * Marks the scenario's checks and the moment that is shown. Failures come after passes, so that none is covered.
 * @param {Plot} plot
 * @param {Session} session
 */
export function paintMarks(plot, session) {
    const { ctx } = plot;
    for (const { step, x } of findChecks(plot, session).sort((a, b) => a.step.failures - b.step.failures)) {
        ctx.fillStyle = themeColour('page');
        if (step.failures) ctx.fillRect(x - 4, WEIGHTS_TOP, 8, WEIGHTS_HEIGHT);
        ctx.fillStyle = themeColour(step.failures ? 'bad' : 'good');
        if (step.failures) ctx.fillRect(x - 3, WEIGHTS_TOP, 6, WEIGHTS_HEIGHT);
        else ctx.fillRect(x - 1.5, EVENTS_TOP - 8, 3, 8);
        if (step.failures) ctx.fillText('✗', x - 4, EVENTS_TOP + 8);
    }
    ctx.fillStyle = themeColour('text');
    ctx.fillRect(plot.xOf(session.history.time) - 1, NODES_TOP, 2, AXIS_TOP);
}
