// The "Events" panel: the selected layer's open windows, and the last events of its clips, with values and texts.
import { find, html, keepRows, setText } from './dom.js';
import { payloadText, shortened } from './labels.js';

const CLIP_EVENT_KINDS = ['clip', 'open', 'close'];
const MOST_EVENTS = 4;
const MOST_WINDOWS = 12;
/** The list looks back over this many updates, which is a minute at 60 Hz. */
const MOST_UPDATES_BACK = 3600;
const LONGEST_TEXT = 300;

/**
 * Returns the newest first. `at` is in seconds from the start of the take.
 * @param {Session} session
 */
function lastEvents({ history, layer }) {
    /** @type {Array<{event: GraphEvent, at: number}>} */
    const found = [];
    const { take, count, part } = history;
    const oldest = Math.max(count - MOST_UPDATES_BACK, 0);
    for (let index = part ? count : count - 1; index >= oldest && found.length < MOST_EVENTS; index--) {
        const { events } = part && index === count ? part : take.updates[index];
        const own = events.filter(it => it.layer === layer && CLIP_EVENT_KINDS.includes(it.kind));
        for (const event of own.slice(found.length - MOST_EVENTS).reverse())
            found.push({ event, at: take.timeAfter(index) + event.time });
    }
    return found;
}

/**
 * The tooltip has what the element has no room for.
 * @param {Element} element
 * @param {Payload} payload
 */
function showPayload(element, payload) {
    const text = shortened(payloadText(payload), LONGEST_TEXT);
    setText(element, text);
    element.setAttribute('title', text);
}

/** @param {Session} session */
export function eventsPanel(session) {
    const [windows, list] = [find('#events .windows', HTMLElement), find('#events ol', HTMLElement)];
    session.withGraph(graph => {
        find('#events', HTMLElement).hidden = !graph.events.length;
        windows.hidden = !graph.windows.length;
    });
    const makeRow = () => html('li', {}, ['dim', 'dim', 'name'].map(name => html('span', { class: name })));
    return () => {
        if (!session.graph.events.length) return;
        const open = session.history.output.layers[session.layer].windows.slice(0, MOST_WINDOWS);
        keepRows(windows, open.length, () => html('span', { class: 'window name' }))
            .forEach((chip, index) => showPayload(chip, open[index]));
        const events = lastEvents(session);
        keepRows(list, events.length, makeRow).forEach(({ children: [time, kind, payload] }, index) => {
            setText(time, `${events[index].at.toFixed(2)} s`);
            setText(kind, events[index].event.kind);
            showPayload(payload, events[index].event);
        });
    };
}
