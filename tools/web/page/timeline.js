// The weights and events of the layer that is shown, over time. Dragging in it scrubs.
import { find, onDrag } from './dom.js';
import { clipColour, startPainting, strokeLine, themeColour } from './paint.js';
import { shortened } from './words.js';

/** @typedef {import('./session.js').Session} Session */
/** @typedef {{pen: CanvasRenderingContext2D, width: number, start: number, perSecond: number}} Strip */

const USUAL_SPAN = 10;
const [TOP, BOTTOM] = [16, 80];
const COLUMN = 2;

/**
 * @param {Session} session
 * @param {Strip} strip
 */
function paintWeights({ recording, layer, graph }, { pen, width, start, perSecond }) {
    /** @type {Map<number, {from: number, to: number, y: number}>} Where each clip's band is thick enough for a name. */
    const thick = new Map();
    /** @type {Array<[string, number, number]>} */
    const names = [];
    for (let x = 0; x < width && start + x / perSecond < recording.timeAfter(recording.frames.length); x += COLUMN) {
        const weights = recording.weightsAt(start + (x + 1) / perSecond);
        for (let i = 0, y = BOTTOM; i < weights.length; i += 3) {
            if (weights[i] !== layer) continue;
            const [clip, height] = [weights[i + 1], weights[i + 2] * (BOTTOM - TOP)];
            pen.fillStyle = clipColour(clip);
            pen.fillRect(x, y -= height, COLUMN, height);
            if (height < 13) continue;
            const last = thick.get(clip);
            const run = last && last.to >= x - COLUMN ? last : { from: x, to: x, y: 0 };
            const name = shortened(graph.clips[clip]);
            const needed = run.y ? Infinity : pen.measureText(name).width + 8;
            if (x - run.from >= needed) names.push([name, run.from + 5, run.y = y + height / 2]);
            thick.set(clip, Object.assign(run, { to: x }));
        }
    }
    pen.fillStyle = '#14171b';
    for (const [name, x, y] of names) pen.fillText(name, x, y);
}

/**
 * A line for each node that is entered, and a tick for each other event; and names where there is room.
 * @param {Session} session
 * @param {Strip} strip
 */
function paintEvents({ recording, layer }, { pen, width, start, perSecond }) {
    let [free, lastTick] = [0, -1];
    for (let index = Math.max(recording.countUpTo(start) - 1, 0); index < recording.frames.length; index++) {
        const begins = (recording.timeAfter(index) - start) * perSecond;
        if (begins > width) break;
        for (const { layer: own, kind, name, time } of recording.frames[index].events) {
            const x = Math.round(begins + time * perSecond) + 0.5;
            if (own !== layer || kind === 'leave' || x < 0 || (x === lastTick && kind !== 'enter')) continue;
            lastTick = x;
            pen.strokeStyle = pen.fillStyle = themeColour(kind === 'enter' ? 'taken' : 'dim');
            strokeLine(pen, { x, y: kind === 'enter' ? 2 : 10 }, { x, y: kind === 'enter' ? BOTTOM : TOP + 6 });
            if (x < free || kind === 'finish') continue;
            pen.fillText(shortened(name, 18), x + 3, 8);
            free = x + pen.measureText(shortened(name, 18)).width + 6;
        }
    }
}

/**
 * @param {Session} session
 * @param {Strip} strip
 */
function paintAxis({ recording, judged, scenarioFrames }, { pen, width, start, perSecond }) {
    const spacing = perSecond > 300 ? 0.25 : perSecond > 30 ? 1 : 5;
    pen.fillStyle = themeColour('dim');
    for (let i = 0, first = Math.ceil(start / spacing); i * spacing * perSecond < width; i++)
        pen.fillText(`${(first + i) * spacing} s`, ((first + i) * spacing - start) * perSecond + 2, BOTTOM + 9);
    const now = (recording.time - start) * perSecond;
    pen.fillStyle = `${themeColour('panel').trim()}66`;
    pen.fillRect(now, 0, width - now, BOTTOM);
    // Failures last, so that none is covered.
    for (const { step, end } of [...judged].sort((a, b) => a.step.failures - b.step.failures)) {
        if (end > scenarioFrames) continue;
        const x = (recording.timeAfter(end) - start) * perSecond;
        pen.fillStyle = themeColour(step.failures ? 'bad' : 'good');
        if (step.failures) pen.fillRect(x - 3, TOP, 6, BOTTOM - TOP);
        else pen.fillRect(x - 1.5, BOTTOM - 8, 3, 10);
        if (step.failures) pen.fillText('✗', x - 4, BOTTOM + 9);
    }
    pen.fillStyle = themeColour('text');
    pen.fillRect(now - 1, 0, 2, BOTTOM + 3);
}

/**
 * @param {Session} session
 * @returns {import('./types.js').Panel}
 */
export function timelinePanel(session) {
    const { recording } = session;
    const canvas = find('#timeline', HTMLCanvasElement);
    const whole = recording.timeAfter(session.scenarioFrames);
    const span = whole ? Math.max(1, Math.min(whole * 1.03, 3 * USUAL_SPAN)) : USUAL_SPAN;
    let start = 0;
    onDrag(canvas, x => session.seek(recording.countUpTo(start + x / canvas.clientWidth * span)));
    return () => {
        const { pen, width } = startPainting(canvas);
        start = Math.max(0, recording.time - span * 0.98, Math.min(start, recording.time - span * 0.02));
        const strip = { pen, width, start, perSecond: width / span };
        paintWeights(session, strip);
        paintEvents(session, strip);
        paintAxis(session, strip);
    };
}
