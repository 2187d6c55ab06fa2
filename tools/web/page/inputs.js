// Carries inputs from one graph to another by their names, since an edit changes the ids.

/**
 * For each field of an input that holds an id, the names that those ids stand for. A variable is another one once it
 * changes between a number, a bool and a trigger.
 * @param {Graph} graph
 * @returns {Record<string, string[]>}
 */
function namesOf(graph) {
    return {
        variable: graph.variables.map(it => `${it.type === 'int' ? 'float' : it.type} ${it.name}`),
        variant: graph.variants,
        stop: graph.layers,
        node: graph.nodes.map(it => JSON.stringify([graph.layers[it.layer], it.path])),
        clip: graph.clips,
    };
}

/**
 * Returns the id that each name has now. A new name in the place of one that is gone is taken for its new name.
 * @param {string[]} before
 * @param {string[]} after
 * @param {(id: number) => boolean} isAlike
 */
function idsByName(before, after, isAlike) {
    const ids = new Map(after.map((name, id) => [name, id])), known = new Set(before);
    if (before.length !== after.length) return ids;
    before.forEach((name, id) => ids.has(name) || known.has(after[id]) || !isAlike(id) || ids.set(name, id));
    return ids;
}

/**
 * Returns a function that gives an input of one graph the ids of another. An input whose name that one lacks is kept
 * as `lost`, with its names, so that it comes back if the edit is undone.
 * @param {Graph} from
 * @param {Graph} to
 * @returns {(input: KeptInput) => KeptInput}
 */
export function inputCarrier(from, to) {
    const [before, after] = [namesOf(from), namesOf(to)];
    const fields = Object.keys(before).map(field => {
        const isAlike = (/** @type {number} */ id) =>
            field !== 'variable' || from.variables[id].type === to.variables[id].type;
        return { field, ids: idsByName(before[field], after[field], isAlike) };
    });
    const withNames = (/** @type {Record<string, any>} */ input) => {
        const named = { ...input };
        for (const { field } of fields) if (input[field] >= 0) named[field] = before[field][input[field]];
        return named;
    };
    return input => {
        const named = 'lost' in input ? input.lost : withNames(input), carried = { ...named };
        for (const { field, ids } of fields) {
            if (typeof named[field] === 'string') carried[field] = ids.get(named[field]);
        }
        return Object.values(carried).includes(undefined) ? { lost: named } : /** @type {Input} */ (carried);
    };
}

/** @param {KeptInput[]} inputs */
export const withoutLost = inputs => inputs.flatMap(it => 'lost' in it ? [] : [it]);

/**
 * Turns a call of a rule's counterexample into an input.
 * @param {Graph} graph
 * @param {RuleCall} call which is not an update
 * @returns {Input}
 */
export function inputOfCall(graph, { kind, name, layer, clip, value, force }) {
    if (kind === 'variable') return { variable: graph.variables.findIndex(it => it.name === name), value };
    if (kind === 'variant') return { variant: graph.variants.findIndex(it => it === name), fade: 0 };
    return {
        node: graph.nodes.findIndex(it => it.path === name && graph.layers[it.layer] === layer),
        clip: graph.clips.findIndex(it => it === clip),
        fade: 0, offset: 0, speed: 0, restart: false, force, inertial: false,
    };
}
