// Writes what was played as a scenario. Objects are joined as text, since JavaScript would reorder names like "1".
import { RATE } from './session.js';

/** @typedef {import('./session.js').Session} Session */
/** @typedef {import('./types.js').Input} Input */
/** @typedef {Array<[string, string]>} Members names, and their values as JSON */

const MOST_EXPECTED_EVENTS = 64;

/** @param {Members} members */
function objectText(members) {
    const texts = members.map(([key, value]) => `${JSON.stringify(key)}: ${value}`);
    return texts.length ? `{ ${texts.join(', ')} }` : '{}';
}

/**
 * A step has room for one request to play, so any others get steps of their own before it.
 * @param {import('./types.js').Graph} graph
 * @param {Input[]} inputs
 * @returns {Members[]}
 */
function inputSteps(graph, inputs) {
    /** @type {Map<string, string>} */
    const set = new Map();
    /** @type {Members[]} */
    const steps = [];
    for (const it of inputs) {
        if ('variable' in it) {
            const { name, type } = graph.variables[it.variable];
            set.set(name, JSON.stringify(type === 'float' || type === 'int' ? it.value : it.value !== 0));
            continue;
        }
        const { path, layer } = graph.nodes[it.node];
        const keys = Object.entries({ ...it, node: path, layer: layer ? graph.layers[layer] : false });
        const given = keys.filter(([key, value]) => value || (value === '' && key !== 'fade'));
        steps.push([['play', objectText(given.map(([key, value]) => [key, JSON.stringify(value)]))]]);
    }
    for (const step of steps.slice(0, -1)) step.push(['count', '0']);
    if (!steps.length) steps.push([]);
    if (set.size) steps[steps.length - 1].unshift(['set', objectText([...set])]);
    return steps;
}

/**
 * Of the moment that the recording is at.
 * @param {Session} session
 * @param {import('./types.js').GraphEvent[]} events those of the step
 */
function expectationText({ graph, recording: { output } }, events) {
    const layers = output.layers.map((state, layer) => {
        /** @type {Map<number, number>} */
        const sums = new Map();
        for (const it of output.samples)
            if (it.layer === layer) sums.set(it.clip, (sums.get(it.clip) || 0) + it.weight);
        /** @type {Members} */
        const members = layer ? [['layer', JSON.stringify(graph.layers[layer])]] : [];
        members.push(['node', JSON.stringify(graph.nodes[state.node].path)]);
        const weights = objectText([...sums].map(([clip, sum]) => [graph.clips[clip], `${+sum.toFixed(4)}`]));
        members.push(['weights', weights]);
        const own = events.filter(it => it.layer === layer).map(it => JSON.stringify(`${it.kind} ${it.name}`));
        if (own.length && events.length <= MOST_EXPECTED_EVENTS) members.push(['events', `[${own.join(', ')}]`]);
        return objectText(members);
    });
    return layers.length > 1 ? `[${layers.join(',\n        ')}]` : layers[0];
}

/**
 * Frames that follow each other without input make one step. Each step of a drag lasts only a frame, so of those only
 * the ones in which something happens get an expectation.
 * @param {Session} session
 * @param {number} count of frames
 */
function playedSteps(session, count) {
    const { graph, recording } = session;
    /** @type {Members[]} */
    const steps = [];
    for (let start = 0, end = 1; start < count; start = end++) {
        const { inputs, dt } = recording.frames[start];
        while (end < count && dt && recording.frames[end].dt === dt && !recording.frames[end].inputs.length) end++;
        steps.push(...inputSteps(graph, inputs));
        const step = steps[steps.length - 1];
        const events = recording.frames.slice(start, end).flatMap(it => it.events);
        if (dt !== null && dt !== 1 / RATE) step.push(['dt', `${dt}`]);
        if (dt === null || end - start > 1) step.push(['count', dt === null ? '0' : `${end - start}`]);
        if (end - start === 1 && end < count && !events.length) continue;
        recording.seek(end);
        step.push(['expect', expectationText(session, events)]);
    }
    return steps;
}

/**
 * Up to the moment that is shown, where it leaves the session.
 * @param {Session} session
 * @param {string} graph as JSON: a path, or the graph itself
 */
export function scenarioText(session, graph) {
    const recording = session.recording;
    const { cursor, pending } = recording;
    const steps = playedSteps(session, cursor);
    recording.seek(cursor);
    if (pending.length || !cursor) {
        for (const input of pending) recording.give(input);
        recording.resample();
        steps.push(...inputSteps(session.graph, pending));
        steps[steps.length - 1].push(['count', '0'], ['expect', expectationText(session, [])]);
    }
    const lines = steps.map(step => `    ${objectText(step)}`).join(',\n');
    return `{\n  "graph": ${graph.trim().replace(/\n/g, '\n  ')},\n  "steps": [\n${lines}\n  ]\n}\n`;
}
