// Says why each transition is or is not taken. This is for debugging, and so makes new objects.
import { structs } from './structs.js';
import { allocated, c, readText } from './wasm.js';

/** These are in the order of the bits of ag_reason. */
const REASONS = /** @type {const} */ (
    ['condition', 'exit-time', 'until', 'fade', 'no-route', 'already-there', 'priority', 'earlier', 'after']);

/**
 * Reads an ag_explanation with the library's own fields, and destroys it.
 * @param {number} address
 */
export function takeExplanation(address) {
    const candidates = structs.candidate.list(c.ag_explanation_candidates, allocated(address))
        .map(it => ({ ...it, tests: structs.test.readArray(it.tests, it.testCount) }));
    const text = readText(c.ag_explanation_text(address));
    c.ag_explanation_destroy(address);
    return { text, candidates };
}

/**
 * @param {import('./graph.js').Graph} graph
 * @param {number} instance
 * @param {number} layer
 * @returns {import('../index.js').Explanation}
 */
export function explain(graph, instance, layer) {
    const { text, candidates } = takeExplanation(c.ag_explain(instance, layer));
    const toOf = (/** @type {number} */ id) =>
        structs.transitionInfo.describe(c.ag_describe_transition, graph.address, id);
    return {
        text,
        candidates: candidates.map(it => ({
            from: graph.nodes[it.from].path,
            to: graph.nodes[it.to < 0 ? toOf(it.transition).to : it.to].path,
            holds: !it.reasons,
            why: it.why,
            reasons: REASONS.filter((_, bit) => it.reasons >> bit & 1),
            secondsLeft: it.secondsLeft,
            tests: it.tests.map((/** @type {any} */ test) =>
                ({ text: test.text, holds: test.holds, toBlame: test.toBlame })),
        })),
    };
}
