// Shows the selected layer's weights and events over time. Dragging in it scrubs.
import { clipColour, INK, startPainting, strokeLine, themeColour } from './canvas.js';
import { find, onDrag } from './dom.js';
import { shortened } from './labels.js';

/**
 * The canvas as a plot over time. Its left edge is at `start` seconds, and a second is `perSecond` pixels wide.
 * @typedef {{session: Session, ctx: CanvasRenderingContext2D, width: number, start: number, perSecond: number}} Plot
 */

/** These are the seconds that the timeline shows without a scenario, and the most that it shows of one. */
const [USUAL_SPAN, LONGEST_SPAN] = [10, 30];
/** These are pixels: the edges of the weights' area, the width of a column, and the height that a name needs. */
const [TOP, BOTTOM, COLUMN, NAME_HEIGHT] = [16, 80, 2, 13];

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
 * Draws a line where a node is entered and a tick for each other event, with names where there is room.
 * @param {Plot} plot
 */
function paintEvents({ session: { history, layer }, ctx, width, start, perSecond }) {
    let [free, lastTick] = [0, -1];
    for (let index = Math.max(history.countUpTo(start) - 1, 0); index < history.updates.length; index++) {
        const begins = (history.timeAfter(index) - start) * perSecond;
        if (begins > width) break;
        for (const { layer: own, kind, name, time } of history.updates[index].events) {
            const x = Math.round(begins + time * perSecond) + 0.5;
            if (own !== layer || kind === 'leave' || x < 0 || (x === lastTick && kind !== 'enter')) continue;
            lastTick = x;
            ctx.strokeStyle = ctx.fillStyle = themeColour(kind === 'enter' ? 'taken' : 'dim');
            strokeLine(ctx, { x, y: kind === 'enter' ? 2 : 10 }, { x, y: kind === 'enter' ? BOTTOM : TOP + 6 });
            if (x < free || kind === 'finish') continue;
            ctx.fillText(shortened(name, 18), x + 3, 8);
            free = x + ctx.measureText(shortened(name, 18)).width + 6;
        }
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
    let start = 0;
    onDrag(canvas, x => session.seek(history.countUpTo(start + x / canvas.clientWidth * span)));
    return () => {
        const { ctx, width } = startPainting(canvas);
        start = Math.max(0, history.time - span * 0.98, Math.min(start, history.time - span * 0.02));
        const plot = { session, ctx, width, start, perSecond: width / span };
        paintWeights(plot);
        paintEvents(plot);
        paintAxis(plot);
    };
}
