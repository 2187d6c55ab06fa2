// Says what lies under the pointer on the timeline.
import { payloadText, shortened } from '../labels.js';
import { findChecks, findVisits } from './paint.js';
import { findWindows } from './windows.js';

/** An event or a check counts if it is within this many pixels of the pointer. */
const REACH = 4;
/** Of each kind of thing, this many are listed. */
const MOST_LINES = 6;
const LONGEST_LINE = 80;

/**
 * @param {import('./plot.js').Plot} plot
 * @param {Session} session
 * @param {number} x
 * @returns {string[]} the lines, or none beyond the end of the take
 */
export function describePixel(plot, session, x) {
    const { graph } = session;
    if (x > plot.xOf(plot.take.duration) + REACH) return [];
    const isNear = (/** @type {{x: number}} */ it) => Math.abs(it.x - x) <= REACH;
    const visit = findVisits(plot, graph).filter(it => it.x <= x).pop();
    return [
        [`${plot.timeAt(x).toFixed(2)} s${visit ? ` in ${visit.path}` : ''}`],
        plot.weightsAt(x).sort((a, b) => b.weight - a.weight)
            .map(it => `${graph.clips[it.clip]} ${it.weight.toFixed(2)}`),
        plot.events.filter(it => isNear(it) && ['enter', 'clip', 'finish'].includes(it.event.kind))
            .map(({ event, time }) => `${time.toFixed(2)} s: ${event.kind} ${payloadText(event)}`),
        findWindows(plot).filter(it => it.from <= x && x <= it.to).map(it => `${payloadText(it.window)} is open`),
        findChecks(plot, session).filter(isNear)
            .map(it => `Step ${it.number} ${it.step.failures ? 'fails' : 'passes'}`),
    ].flatMap(lines => lines.slice(0, MOST_LINES)).map(it => shortened(it, LONGEST_LINE));
}
