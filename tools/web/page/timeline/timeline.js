// The panel that shows the selected layer over time. Dragging in it scrubs, and scrolling zooms.
import { startPainting } from '../canvas.js';
import { find, html, keepRows, onDrag, onWheel, setText } from '../dom.js';
import { paintAxis, paintEvents, paintMarks, paintNodes, paintVariants, paintWeights } from './paint.js';
import { Plot, WINDOW_ROW, WINDOWS_TOP } from './plot.js';
import { describePixel } from './tooltip.js';
import { countWindowRows, paintWindows } from './windows.js';

/** These are the seconds that the timeline shows at first without a scenario, and the most that it shows of one. */
const [USUAL_SPAN, LONGEST_FIRST_SPAN] = [10, 30];
const [SHORTEST_SPAN, ZOOM_STEP] = [0.1, 2];
/** The moment that is shown keeps this share of the width away from each edge. */
const EDGE = 0.02;
/** The tooltip stands this many pixels beside the pointer. */
const TOOLTIP_OFFSET = 12;

/** The seconds that the timeline shows. */
class Stretch {
    /** @param {Session} session */
    constructor(session) {
        const whole = session.scenario ? session.scenario.duration : 0;
        this.session = session;
        this.start = 0;
        this.span = whole ? Math.max(1, Math.min(whole * (1 + 2 * EDGE), LONGEST_FIRST_SPAN)) : USUAL_SPAN;
    }

    /**
     * @param {number} factor
     * @param {number} share of the width, at which the time stays the same
     */
    zoom(factor, share) {
        const longest = Math.max(this.session.history.take.duration * (1 + 2 * EDGE), USUAL_SPAN, this.span);
        const span = Math.max(SHORTEST_SPAN, Math.min(this.span / factor, longest));
        this.start += (this.span - span) * share;
        this.span = span;
        this.pan(0);
    }

    /** @param {number} share of the width */
    pan(share) {
        const latest = this.session.history.take.duration - this.span * (1 - EDGE);
        this.start = Math.max(0, Math.min(this.start + share * this.span, latest));
        this.session.change({});
    }

    /** @param {number} time to bring into view */
    follow(time) {
        this.start = Math.max(0, time - this.span * (1 - EDGE), Math.min(this.start, time - this.span * EDGE));
    }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Stretch} stretch
 */
function listenToTimeline(canvas, stretch) {
    const { session } = stretch;
    const timeAt = (/** @type {number} */ x) => stretch.start + x / canvas.clientWidth * stretch.span;
    onDrag(canvas, x => session.seek(session.history.take.momentAt(timeAt(x))));
    onWheel(canvas, (factor, pointer, sideways) => {
        if (sideways) stretch.pan(sideways / canvas.clientWidth);
        else stretch.zoom(factor, pointer.x / canvas.clientWidth);
    });
    for (const [id, factor] of Object.entries({ 'time-in': ZOOM_STEP, 'time-out': 1 / ZOOM_STEP })) {
        find(`#${id}`, HTMLElement).addEventListener('click', () => {
            stretch.follow(session.history.time);
            stretch.zoom(factor, (session.history.time - stretch.start) / stretch.span);
        });
    }
}

/**
 * @param {Session} session
 * @param {HTMLCanvasElement} canvas
 * @returns {(plot: Plot) => void} a function that brings the tooltip up to date
 */
function setUpTooltip(session, canvas) {
    const tooltip = find('#tooltip', HTMLElement);
    let x = -1;
    for (const type of /** @type {const} */ (['pointermove', 'pointerleave'])) {
        canvas.addEventListener(type, event => {
            x = type === 'pointermove' ? event.offsetX : -1;
            session.change({});
        });
    }
    return plot => {
        const lines = x < 0 ? [] : describePixel(plot, session, x);
        tooltip.hidden = !lines.length;
        keepRows(tooltip, lines.length, () => html('p')).forEach((row, index) => setText(row, lines[index]));
        const isLeft = x < plot.width / 2;
        tooltip.style.left = isLeft ? `${x + TOOLTIP_OFFSET}px` : '';
        tooltip.style.right = isLeft ? '' : `${plot.width - x + TOOLTIP_OFFSET}px`;
    };
}

/** @param {Session} session */
export function timelinePanel(session) {
    const { history } = session;
    const canvas = find('#timeline', HTMLCanvasElement);
    session.withGraph(graph => {
        canvas.style.height = `${WINDOWS_TOP + countWindowRows(graph) * WINDOW_ROW}px`;
    });
    const stretch = new Stretch(session);
    const showTooltip = setUpTooltip(session, canvas);
    listenToTimeline(canvas, stretch);
    let shownMoment = history.take.moment;
    return () => {
        const [{ graph }, { ctx, width }] = [session, startPainting(canvas)];
        if (history.take.moment !== shownMoment) stretch.follow(history.time);
        shownMoment = history.take.moment;
        const plot = new Plot(session, ctx, width, stretch);
        paintWeights(plot, session);
        paintNodes(plot, graph);
        paintEvents(plot);
        paintVariants(plot, graph);
        paintWindows(plot, graph);
        paintAxis(plot);
        paintMarks(plot, session);
        showTooltip(plot);
    };
}
