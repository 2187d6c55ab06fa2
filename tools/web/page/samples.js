// Shows a bar for each sample, with its clip, time and weight, and says what a random motion drew or a slot was given.
import { find, html, keepRows, setText } from './dom.js';
import { motionText, numberText, ownName } from './labels.js';

const MOST_PER_LAYER = 12;
const MOST_ROWS = 60;

/** @typedef {{name: string, sample?: Sample}} SampleRow */

/**
 * Says what was chosen as a playback started. The text is empty if nothing was.
 * @param {Graph} graph
 * @param {Playback} playback
 */
function choiceText(graph, { node, option, slotClip, speed }) {
    const { options, motions } = graph.nodes[node];
    const parts = [
        option < 0 ? '' : `drew option ${option + 1}, ${motionText(graph, motions[options[option].motion])}`,
        slotClip < 0 ? '' : `was given ${graph.clips[slotClip]}`,
        speed === 1 ? '' : `at speed ${numberText(speed)}`,
    ].filter(it => it);
    return parts.length ? [ownName(graph.nodes[node]), ...parts].join(' ') : '';
}

/**
 * The selected layer comes first. A direct tree may have hundreds of samples, and then only the heaviest are shown.
 * @param {Session} session
 * @returns {SampleRow[]}
 */
function sampleRows({ graph, history: { output, last }, layer: shown }) {
    if (!last && !output.samples.length) return [{ name: 'None before the first update' }];
    const order = [shown, ...[...graph.layers.keys()].filter(it => it !== shown)];
    /** @type {SampleRow[]} */
    const rows = [];
    for (const layer of order) {
        const own = output.samples.filter(it => it.layer === layer);
        if (!own.length) continue;
        if (rows.length > MOST_ROWS) return [...rows, { name: 'Choose a later layer to see its samples' }];
        const kept = new Set([...own].sort((a, b) => b.weight - a.weight).slice(0, MOST_PER_LAYER));
        const more = own.length > MOST_PER_LAYER ? `: the heaviest ${MOST_PER_LAYER} of ${own.length}` : '';
        if (order.length > 1 || more) rows.push({ name: graph.layers[layer] + more });
        for (const sample of own.filter(it => kept.has(it)))
            rows.push({ name: graph.clips[sample.clip] + (sample.mirror ? ' ⇄' : ''), sample });
    }
    return rows;
}

/** @param {Session} session */
export function samplesPanel(session) {
    const list = find('#samples .rows', HTMLElement);
    const choices = find('#samples .choices', HTMLElement);
    const makeRow = () => html('div', {}, ['fill', 'name', 'time', 'share'].map(name => html('span', { class: name })));
    return () => {
        const { playbacks } = session.history.output.layers[session.layer];
        const texts = playbacks.map(it => choiceText(session.graph, it)).filter(it => it);
        keepRows(choices, texts.length, () => html('p', { class: 'name dim' }))
            .forEach((row, index) => setText(row, texts[index]));
        const rows = sampleRows(session);
        keepRows(list, rows.length, makeRow).forEach((row, index) => {
            const { name, sample } = rows[index];
            const [fill, label, time, weight] = /** @type {HTMLElement[]} */ ([...row.children]);
            row.className = sample ? 'sample' : 'sample heading';
            row.dataset.weight = sample ? `${sample.weight}` : '';
            fill.style.transform = `scaleX(${sample ? sample.weight : 0})`;
            fill.style.background = sample ? session.history.colours.of(sample.clip) : '';
            setText(label, name);
            setText(time, sample ? `${sample.time.toFixed(2)} s` : '');
            setText(weight, sample ? sample.weight.toFixed(3) : '');
        });
    };
}
