// Shows the selected layer's weights, events and windows over time, and the changes of variant. Dragging in it scrubs.
import { clipColour, INK, startPainting, strokeLine, themeColour } from './canvas.js';
import { find, onDrag } from './dom.js';
import { payloadText, shortened } from './labels.js';

/**
 * The canvas as a plot over time. Its left edge is at `start` seconds, and a second is `perSecond` pixels wide.
 * @typedef {{session: Session, ctx: CanvasRenderingContext2D, width: number, start: number, perSecond: number}} Plot
 */

/** These are the seconds that the timeline shows without a scenario, and the most that it shows of one. */
const [USUAL_SPAN, LONGEST_SPAN] = [10, 30];
/** These are pixels: the edges of the weights' area, the width of a column, and the height that a name needs. */
const [TOP, BOTTOM, COLUMN, NAME_HEIGHT] = [16, 80, 2, 13];
/** Windows have rows of their own, from this pixel down, below the axis. */
const [WINDOWS_TOP, WINDOW_ROW, MOST_WINDOW_ROWS] = [96, 15, 4];

/**
 * Calls `visit` for each update that is in the plot, with the pixel at which it begins.
 * @param {Plot} plot
 * @param {(update: import('./history.js').Update, begins: number, index: number) => void} visit
 */
function visitUpdates({ session: { history }, width, start, perSecond }, visit) {
    for (let index = Math.max(history.countUpTo(start) - 1, 0); index < history.updates.length; index++) {
        const begins = (history.timeAfter(index) - start) * perSecond;
        if (begins > width) break;
        visit(history.updates[index], begins, index);
    }
}

/** @param {Plot} plot */
function paintWeights({ session: { history, layer, graph }, ctx, width, start, perSecond }) {
    /** @type {Map<number, {from: number, to: number, y: number}>} Where each clip's band is thick enough for a name. */
    const thick = new Map();
    /** @type {Array<[string, number, number]>} */
    const names = [];
    for (let x = 0; x < width && start + x / perSecond < history.timeAfter(history.updates.length); x += COLUMN) {
        const weights = history.weightsAt(start + (x + 1) / perSecond);
        for (let i = 0, y = BOTTOM; i < weights.length; i += 3) {
            if (weights[i] !== layer) continue;
            const [clip, height] = [weights[i + 1], weights[i + 2] * (BOTTOM - TOP)];
            ctx.fillStyle = clipColour(clip);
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
    ctx.fillStyle = INK;
    for (const [name, x, y] of names) ctx.fillText(name, x, y);
}

/**
 * Draws a line where a node is entered, and a tick for a finish or a clip's event, with names where there is room.
 * @param {Plot} plot
 */
function paintEvents(plot) {
    const { session: { layer }, ctx, perSecond } = plot;
    let [free, lastTick] = [0, -1];
    visitUpdates(plot, ({ events }, begins) => {
        for (const event of events.filter(it => it.layer === layer && ['enter', 'clip', 'finish'].includes(it.kind))) {
            const { kind, time } = event;
            const x = Math.round(begins + time * perSecond) + 0.5;
            if (x < 0 || (x === lastTick && kind !== 'enter')) continue;
            lastTick = x;
            ctx.strokeStyle = ctx.fillStyle = themeColour(kind === 'enter' ? 'taken' : 'dim');
            strokeLine(ctx, { x, y: kind === 'enter' ? 2 : 10 }, { x, y: kind === 'enter' ? BOTTOM : TOP + 6 });
            if (x < free || kind === 'finish') continue;
            const name = shortened(event.name, 18);
            ctx.fillText(name, x + 3, 8);
            free = x + ctx.measureText(name).width + 6;
        }
    });
}

/** @param {Plot} plot */
function paintVariants(plot) {
    const { session: { history, graph }, ctx } = plot;
    let free = 0;
    visitUpdates(plot, ({ variant }, x, index) => {
        if (variant === (index ? history.updates[index - 1].variant : -1)) return;
        const name = variant < 0 ? 'no variant' : `variant ${shortened(graph.variants[variant], 18)}`;
        const width = ctx.measureText(name).width + 8;
        ctx.fillStyle = themeColour('accent');
        ctx.fillRect(x - 1, TOP, 2, BOTTOM - TOP);
        if (x < free) return;
        ctx.fillRect(x, BOTTOM - NAME_HEIGHT, width, NAME_HEIGHT);
        ctx.fillStyle = themeColour('page');
        ctx.fillText(name, x + 4, BOTTOM - NAME_HEIGHT / 2);
        free = x + width;
    });
}

/**
 * Returns the pixels between which each of the layer's windows is open, in the order in which they open.
 * @param {Plot} plot
 */
function findWindows(plot) {
    const { session: { history, layer }, start, perSecond } = plot;
    const end = Math.min((history.timeAfter(history.updates.length) - start) * perSecond, plot.width);
    const before = history.updates[history.countUpTo(start) - 2];
    const bars = (before && before.windows[layer] || []).map(window => ({ window, from: 0, to: end }));
    const open = [...bars];
    visitUpdates(plot, ({ events }, begins) => {
        for (const event of events.filter(it => it.layer === layer)) {
            const x = Math.max(begins + event.time * perSecond, 0);
            if (event.kind === 'open') {
                bars.push({ window: event, from: x, to: end });
                open.push(bars[bars.length - 1]);
            } else if (event.kind === 'close') {
                const at = open.findIndex(it => payloadText(it.window) === payloadText(event));
                if (at >= 0) open.splice(at, 1)[0].to = x;
            }
        }
    });
    return bars.filter(it => it.to > 0);
}

/**
 * A name has a row of its own where it can. Its bar moves to another if that is taken, as by an overlap in a fade.
 * @param {Plot} plot
 * @param {string[]} names of all the graph's windows
 * @param {number} rowCount
 */
function paintWindows(plot, names, rowCount) {
    const { ctx } = plot;
    const freeFrom = Array.from({ length: rowCount }, () => -Infinity);
    for (const { window, from, to } of findWindows(plot)) {
        const rows = freeFrom.map((_, i) => (names.indexOf(window.name) + i) % rowCount);
        const [row = rows[0]] = rows.filter(it => freeFrom[it] <= from);
        const [y, width] = [WINDOWS_TOP + row * WINDOW_ROW, Math.max(to - from - 1, 2)];
        freeFrom[row] = Math.max(freeFrom[row], to);
        // A name may be longer than its bar, so the next bar first clears what is left of it.
        ctx.clearRect(from - 2, y, plot.width, WINDOW_ROW);
        ctx.fillStyle = themeColour('wash');
        ctx.fillRect(from, y, width, WINDOW_ROW - 2);
        ctx.strokeStyle = themeColour('accent');
        ctx.strokeRect(from + 0.5, y + 0.5, width - 1, WINDOW_ROW - 3);
        const text = shortened(payloadText(window));
        const fits = ctx.measureText(text).width + 6 <= width;
        ctx.fillStyle = themeColour('text');
        ctx.fillText(text, from + 3 + (fits ? 0 : width), y + (WINDOW_ROW - 1) / 2);
    }
}

/** @param {Plot} plot */
function paintAxis({ session: { history, checkedSteps, scenarioUpdates }, ctx, width, start, perSecond }) {
    const spacing = perSecond > 300 ? 0.25 : perSecond > 30 ? 1 : 5;
    ctx.fillStyle = themeColour('dim');
    for (let i = 0, first = Math.ceil(start / spacing); i * spacing * perSecond < width; i++)
        ctx.fillText(`${(first + i) * spacing} s`, ((first + i) * spacing - start) * perSecond + 2, BOTTOM + 9);
    const now = (history.time - start) * perSecond;
    ctx.fillStyle = `${themeColour('panel').trim()}66`;
    ctx.fillRect(now, 0, width - now, BOTTOM);
    // Failures are drawn last, so that none is covered.
    for (const { step, end } of [...checkedSteps].sort((a, b) => a.step.failures - b.step.failures)) {
        if (end > scenarioUpdates) continue;
        const x = (history.timeAfter(end) - start) * perSecond;
        ctx.fillStyle = themeColour(step.failures ? 'bad' : 'good');
        if (step.failures) ctx.fillRect(x - 3, TOP, 6, BOTTOM - TOP);
        else ctx.fillRect(x - 1.5, BOTTOM - 8, 3, 10);
        if (step.failures) ctx.fillText('✗', x - 4, BOTTOM + 9);
    }
    ctx.fillStyle = themeColour('text');
    ctx.fillRect(now - 1, 0, 2, BOTTOM + 3);
}

/** @param {Session} session */
export function timelinePanel(session) {
    const { history } = session;
    const canvas = find('#timeline', HTMLCanvasElement);
    const whole = history.timeAfter(session.scenarioUpdates);
    const span = whole ? Math.max(1, Math.min(whole * 1.03, LONGEST_SPAN)) : USUAL_SPAN;
    const windowNames = [...new Set(session.graph.windows)].map(it => session.graph.events[it]);
    const windowRows = Math.min(windowNames.length, MOST_WINDOW_ROWS);
    canvas.style.height = `${WINDOWS_TOP + windowRows * WINDOW_ROW}px`;
    let start = 0;
    onDrag(canvas, x => session.seek(history.countUpTo(start + x / canvas.clientWidth * span)));
    return () => {
        const { ctx, width } = startPainting(canvas);
        start = Math.max(0, history.time - span * 0.98, Math.min(start, history.time - span * 0.02));
        const plot = { session, ctx, width, start, perSecond: width / span };
        paintWeights(plot);
        paintEvents(plot);
        paintVariants(plot);
        if (windowRows) paintWindows(plot, windowNames, windowRows);
        paintAxis(plot);
    };
}
