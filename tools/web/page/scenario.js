// What was played, as the steps of a scenario. The command's own recorder adds the expectations.

/**
 * Up to the moment that is shown. It is empty if it would be too large.
 * @param {import('./session.js').Session} session
 * @param {string} graph as JSON: a path, or the graph itself
 */
export function scenarioText({ engine, recording }, graph) {
    /** @type {Array<{inputs: import('./types.js').Input[], dt: number, count: number}>} */
    const steps = [];
    for (const { inputs, dt } of recording.frames.slice(0, recording.cursor)) {
        const last = steps[steps.length - 1];
        if (last && last.count && last.dt === dt && !inputs.length) last.count++;
        else steps.push({ inputs, dt: dt || 0, count: dt === null ? 0 : 1 });
    }
    if (recording.pending.length || !steps.length) steps.push({ inputs: recording.pending, dt: 0, count: 0 });
    return engine.record(steps, graph);
}
