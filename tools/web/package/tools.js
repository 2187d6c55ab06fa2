// What an editor or a debugger needs beyond a game: the graph's shape, a look inside a character, and the recorder.
// tools.d.ts describes it.
import { checkInteger, wrongType } from './lib/arguments.js';
import { Character } from './lib/character.js';
import { NODE_KINDS, VARIABLE_TYPES, asGraph } from './lib/graph.js';
import { NO_VARIANT } from './lib/instance.js';
import { takeExplanation } from './lib/reasons.js';
import { Sprite } from './lib/sprite.js';
import { structs, times } from './lib/structs.js';
import { assign } from './lib/variables.js';
import { HeapArray, allocate, allocated, c, copyIn, heap, out, readOut, readText, scratch, withTemporaries }
    from './lib/wasm.js';

/** @typedef {import('./lib/graph.js').Graph} Graph */
/** @typedef {import('./tools.js').Input} Input */

/** These are in the order of ag_function, ag_ik_type and ag_step_kind. */
const CALLS = [null, 'length', 'window', 'in', 'tagged'];
const IK_TYPES = ['two-bone', 'aim', 'feet'];
const STEP_KINDS = ['transition', 'hop', 'play', 'play-refused'];
/** AG_OVERFLOW_TRANSITIONS and AG_OVERFLOW_EVENTS */
const OVERFLOWS = 3;
const MOST_CELLS = 4096;

/** @param {unknown} character */
function asCharacter(character) {
    if (!(character instanceof Character)) throw wrongType('the character', 'one from createCharacter', character);
    character.resource.check();
    return character;
}

/** @param {number} variant or -1 */
const variantId = variant => variant < 0 ? NO_VARIANT : variant;

// ---- The graph's shape ----

/**
 * Lists what a function such as ag_node_tag gives, up to the first AG_NONE.
 * @param {(graph: number, id: number, index: number) => number} itemOf
 * @param {Graph} graph
 * @param {number} id
 */
function listIds(itemOf, graph, id) {
    const ids = [];
    while (itemOf(graph.address, id, ids.length) >= 0) ids.push(itemOf(graph.address, id, ids.length));
    return ids;
}

/**
 * Returns the shortest decimal that is the same float, so that a threshold of 1.2 is not shown as 1.2000000477.
 * @param {number} float
 */
function shortest(float) {
    let digits = 1;
    while (digits < 9 && Math.fround(+float.toPrecision(digits)) !== float) digits++;
    return +float.toPrecision(digits);
}

/** @param {Graph} graph */
function describeNodes(graph) {
    return structs.nodeInfo.describeAll(c.ag_describe_node, graph.address).map((it, id) => ({
        path: it.path, description: it.description, kind: NODE_KINDS[it.kind], layer: it.layer, parent: it.subGraph,
        speedVariable: it.speedVariable, isSlot: it.slot, place: it.place,
        tags: listIds(c.ag_node_tag, graph, id),
        options: structs.optionInfo.describeAll(c.ag_describe_option, graph.address, id)
            .map(({ weight, motion }) => ({ weight: shortest(weight), motion })),
        motions: structs.motionInfo.describeAll(c.ag_describe_motion, graph.address, id)
            .map(({ clip, parent, arguments: [x, y], threshold }) =>
                ({ clip, parent, x, y, threshold: threshold.map(shortest) })),
    }));
}

/** @param {Graph} graph */
function describeTransitions(graph) {
    return structs.transitionInfo.describeAll(c.ag_describe_transition, graph.address)
        .map(({ relativeDuration, ...others }, id) => ({
            ...others,
            relative: relativeDuration,
            from: listIds(c.ag_transition_source, graph, id),
            tags: listIds(c.ag_transition_tag, graph, id),
        }));
}

/** @param {unknown} given */
export function describeGraph(given) {
    const graph = asGraph(given), { names } = graph;
    const limit = (/** @type {string} */ type, /** @type {number} */ it) => type === 'float' ? shortest(it) : it;
    return {
        description: graph.description,
        variables: graph.variables.map(({ name, description, type, value, min, max }) =>
            ({ name, description, type, value: limit(type, value), min: limit(type, min), max: limit(type, max) })),
        nodes: describeNodes(graph),
        transitions: describeTransitions(graph),
        layers: [...graph.layers],
        clips: [...names.clips.list],
        events: [...names.events.list],
        tags: [...graph.tags],
        variants: [...graph.variants],
        slices: [...graph.slices],
        // A variant's events are those of some clip too, so this finds all.
        windows: graph.clips.flatMap(clip => clip.events)
            .filter(event => event.window).map(event => names.events.id(event.name)),
        facingVariables: graph.clips.map((_, id) => c.ag_facing_variable(graph.address, id)),
        joints: graph.joints.map(({ name, parent }) => ({ name, parent })),
        skinned: graph.skins.flatMap(skin => skin.joints),
    };
}

/** @param {unknown} given */
export function describeIk(given) {
    const graph = asGraph(given), { ikInfo, ikInput, legInfo } = structs;
    return times(c.ag_ik_count(graph.address), id => {
        const { type, jointCount, legCount, hasPole } = ikInfo.describe(c.ag_describe_ik, graph.address, id);
        const [target, pole] = [ikInfo.at.target, ikInfo.at.pole].map(at => ikInput.readArray(scratch + at, 3));
        const grounds = times(legCount, leg => {
            c.ag_describe_leg(graph.address, id, leg, scratch);
            return ikInput.read(scratch + legInfo.at.ground);
        });
        const joints = times(jointCount, i => graph.findJoint(readText(c.ag_ik_joint(graph.address, id, i))));
        return { type: IK_TYPES[type], joints, target, pole: hasPole ? pole : null, grounds };
    });
}

/**
 * @param {unknown} given
 * @param {number} clip
 * @param {(sprite: Sprite) => void} visit
 */
export function forEachFrame(given, clip, visit) {
    const graph = asGraph(given), sprite = new Sprite(graph);
    for (let i = 0; !c.ag_describe_frame(asGraph(given).address, clip, i, scratch); i++) {
        if (sprite.read(scratch)) visit(sprite);
    }
}

/**
 * @param {unknown} graph
 * @param {number} variant
 * @param {number} clip
 */
export function variantClip(graph, variant, clip) {
    return c.ag_variant_clip(asGraph(graph).address, variantId(variant), clip);
}

/**
 * @param {unknown} given
 * @param {number} node
 * @param {number} tree
 * @param {import('./index.js').Rect} area
 * @param {number} cells
 */
export function treeWeights(given, node, tree, area, cells) {
    const graph = asGraph(given), motions = structs.motionInfo.describeAll(c.ag_describe_motion, graph.address, node);
    if (!motions[tree] || motions[tree].arguments[1] < 0) throw new RangeError(`motion ${tree} is not a 2D tree`);
    checkInteger('the cells of a side', cells, 0, MOST_CELLS);
    const length = cells * cells * motions.filter(it => it.parent === tree).length;
    const [across, down] = [area.width / cells, -area.height / cells];
    const [left, top] = [area.x + across / 2, area.y + area.height + down / 2];
    return withTemporaries(keep => {
        const weights = keep(allocate(4 * length));
        allocated(c.js_tree_weights(graph.address, node, tree, cells, left, top, across, down, weights));
        return new HeapArray(Float32Array, weights, length).view().slice();
    });
}

// ---- Inside a character ----

/**
 * @param {unknown} given
 * @param {Input} input
 */
export function applyInput(given, input) {
    const character = asCharacter(given), instance = character.edit(), { variables } = character.graph;
    if ('variable' in input) assign(instance, input.variable, variables[input.variable].type, input.value);
    else if ('variant' in input) c.ag_set_variant(instance, variantId(input.variant), input.fade);
    else if ('stop' in input) c.ag_stop(instance, input.stop, input.fade);
    else if (input.clip < 0) c.ag_play(instance, input.node, structs.playOptions.write(scratch, { ...input }));
    else c.ag_play_clip(instance, input.node, input.clip, structs.playOptions.write(scratch, { ...input }));
    character.commit();
}

/**
 * @param {number} instance
 * @param {number} layer
 */
function readLayer(instance, layer) {
    const { node, weight, fadeProgress } = structs.layerState.describe(c.ag_get_layer, instance, layer);
    const playbacks = structs.playbackState.describeAll(c.ag_get_playback, instance, layer);
    const windows = structs.windowState.describeAll(c.ag_get_window, instance, layer);
    return { node, weight, fade: fadeProgress, playbacks, windows };
}

/** @param {unknown} given */
export function readOutput(given) {
    const character = asCharacter(given), instance = character.read(), output = character.output();
    const { graph } = character;
    return {
        layers: graph.layers.map((_, layer) => readLayer(instance, layer)),
        samples: structs.sample.list(c.ag_samples, output, 0)
            .map(({ layer, clip, weight, time, mirror }) => ({ layer, clip, weight, time, mirror })),
        events: character.events.map(({ layer, kind, time, name, value, text }) =>
            ({ layer: graph.layerId(layer), kind, time, name, value, text })),
        trace: structs.step.list(c.ag_trace, output, 0).map(it => ({ ...it, kind: STEP_KINDS[it.kind] })),
        overflow: c.ag_overflow(output, 0) & OVERFLOWS,
        variant: Math.max(c.ag_get_variant(instance), -1),
    };
}

/**
 * @param {unknown} given
 * @param {number} variant
 * @param {number} least
 */
export function readQuietWeights(given, variant, least) {
    const character = asCharacter(given), output = character.output(), { at, size } = structs.sample;
    const countOf = (/** @type {typeof c.ag_events} */ list) => list(output, 0, out) && readOut();
    if (countOf(c.ag_events) || countOf(c.ag_trace)) return null;
    if (Math.max(c.ag_get_variant(character.read()), -1) !== variant) return null;
    const first = c.ag_samples(output, 0, out), memory = heap(), weights = [];
    for (let sample = first; sample < first + readOut() * size; sample += size) {
        const weight = memory.getFloat32(sample + at.weight, true);
        if (weight < least) continue;
        weights.push(memory.getUint16(sample + at.layer, true), memory.getUint16(sample + at.clip, true), weight);
    }
    return new Float32Array(weights);
}

/** @param {unknown} character */
export const readVariables = character =>
    structs.variableState.describeAll(c.ag_get_variable, asCharacter(character).read());

/**
 * @param {unknown} given
 * @param {number} layer
 */
export function readCandidates(given, layer) {
    const character = asCharacter(given);
    checkInteger('the layer', layer, 0, character.graph.layers.length - 1);
    const { candidates } = takeExplanation(c.ag_explain(character.read(), layer));
    return candidates.map(({ transition, reasons, why }) => ({ transition, holds: !reasons, why }));
}

/**
 * @param {unknown} given
 * @param {number} transition
 */
export function readTests(given, transition) {
    const character = asCharacter(given);
    checkInteger('the transition', transition, 0, c.ag_transition_count(character.graph.address) - 1);
    const [{ tests }] = takeExplanation(c.ag_explain_condition(character.read(), transition)).candidates;
    const operand = (/** @type {any} */ test, /** @type {string} */ side) => ({
        variable: test[side], call: CALLS[test[`${side}CallFunction`]], arguments: test[`${side}CallArguments`],
        value: test[`${side}Value`], isAbsolute: test[`${side}Absolute`],
    });
    return tests.map((/** @type {any} */ it) => ({
        text: it.text, holds: it.holds, toBlame: it.toBlame, left: operand(it, 'left'), right: operand(it, 'right'),
    }));
}

// ---- The command's files ----

/**
 * @param {Graph} graph
 * @param {Input} input
 */
function recordInput(graph, input) {
    if ('variable' in input) {
        c.js_record_set(input.variable, VARIABLE_TYPES.indexOf(graph.variables[input.variable].type), input.value);
    } else if ('variant' in input) {
        c.js_record_variant(variantId(input.variant), input.fade);
    } else if ('stop' in input) {
        c.js_record_stop(input.stop, input.fade);
    } else {
        c.js_record_play(input.node, input.clip, structs.playOptions.write(scratch, { ...input }));
    }
}

/**
 * @param {unknown} given
 * @param {import('./tools.js').PlayedStep[]} steps
 * @param {{ graph: string, seed?: number }} options
 */
export function recordScenario(given, steps, { graph: source, seed = 0 }) {
    const graph = asGraph(given);
    for (const { inputs, dt, count } of steps) {
        for (const input of inputs) recordInput(graph, input);
        c.js_record_updates(dt, count);
    }
    return withTemporaries(keep => readText(c.js_record_finish(graph.address, keep(copyIn(source)), seed)));
}
