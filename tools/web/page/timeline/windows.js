// The rows at the bottom of the timeline, in which each window is a bar.
import { themeColour } from '../canvas.js';
import { payloadText, shortened } from '../labels.js';
import { WINDOW_ROW, WINDOWS_TOP } from './plot.js';

/** @typedef {import('./plot.js').Plot} Plot */
/** @typedef {{window: Payload, from: number, to: number}} WindowBar It is open between these two pixels. */

const MOST_WINDOW_ROWS = 4;

/**
 * Returns a bar for each of the layer's windows, in the order in which they open.
 * @param {Plot} plot
 * @returns {WindowBar[]}
 */
export function findWindows(plot) {
    const { take, layer } = plot;
    const end = Math.min(plot.xOf(take.duration), plot.width);
    const before = take.updates[plot.firstUpdate - 1];
    const bars = (before && before.windows[layer] || []).map(window => ({ window, from: 0, to: end }));
    const open = [...bars];
    for (const { event, x } of plot.events) {
        if (event.kind === 'open') {
            bars.push({ window: event, from: Math.max(x, 0), to: end });
            open.push(bars[bars.length - 1]);
        } else if (event.kind === 'close') {
            const at = open.findIndex(it => payloadText(it.window) === payloadText(event));
            if (at >= 0) open.splice(at, 1)[0].to = Math.min(x, end);
        }
    }
    return bars.filter(it => it.to > 0 && it.from < plot.width);
}

/**
 * A name has a row of its own where it can. Its bar moves to another if that is taken, as by an overlap in a fade.
 * @param {WindowBar[]} bars
 * @param {string[]} names of all the graph's windows
 * @param {number} rowCount
 */
function putInRows(bars, names, rowCount) {
    const rows = Array.from({ length: rowCount }, () => /** @type {WindowBar[]} */ ([]));
    for (const bar of bars) {
        const own = names.indexOf(bar.window.name);
        const choices = rows.map((_, i) => rows[(own + i) % rowCount]);
        (choices.find(row => !row.length || row[row.length - 1].to <= bar.from) || choices[0]).push(bar);
    }
    return rows;
}

/**
 * Each bar is named where there is room: within it, after it, or before it.
 * @param {Plot} plot
 * @param {WindowBar[]} bars
 * @param {number} y
 */
function paintWindowRow({ ctx, width }, bars, y) {
    let free = 0;
    bars.forEach(({ window, from, to }, index) => {
        const end = Math.max(to - 1, from + 2);
        ctx.fillStyle = themeColour('wash');
        ctx.fillRect(from, y, end - from, WINDOW_ROW - 2);
        ctx.strokeStyle = themeColour('accent');
        ctx.strokeRect(from + 0.5, y + 0.5, end - from - 1, WINDOW_ROW - 3);
        const gaps = [[from, end], [end, index + 1 < bars.length ? bars[index + 1].from : width], [free, from]];
        free = end;
        for (const text of [payloadText(window), window.name].map(it => shortened(it))) {
            const needed = ctx.measureText(text).width + 6;
            const gap = gaps.find(([left, right]) => right - left >= needed);
            if (!gap) continue;
            const x = gap[0] < from ? from - needed : gap[0];
            ctx.fillStyle = themeColour('text');
            ctx.fillText(text, x + 3, y + (WINDOW_ROW - 1) / 2);
            free = Math.max(end, x + needed);
            break;
        }
    });
}

/** @param {Graph} graph */
function windowNames({ windows, events }) {
    return [...new Set(windows)].map(it => events[it]);
}

/** @param {Graph} graph */
export function countWindowRows(graph) {
    return Math.min(windowNames(graph).length, MOST_WINDOW_ROWS);
}

/**
 * @param {Plot} plot
 * @param {Graph} graph
 */
export function paintWindows(plot, graph) {
    if (!graph.windows.length) return;
    putInRows(findWindows(plot), windowNames(graph), countWindowRows(graph))
        .forEach((bars, row) => paintWindowRow(plot, bars, WINDOWS_TOP + row * WINDOW_ROW));
}
