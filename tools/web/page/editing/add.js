// Adds nodes, transitions and variables, in forms that load at once.
import { isObject } from '../document/tree.js';
import { findClip } from './clips.js';
import { addressOf, BUILT_IN_NAMES, freeName, lastOf, listOf, pathTo } from './paths.js';


const FADE_SECONDS = 0.2;
/** How each type of variable is declared at first. */
export const NEW_VARIABLES = { float: 0, int: { type: 'int' }, bool: false, trigger: 'trigger' };

/**
 * Adds a member to an object, under a name like the given one.
 * @param {GraphDocument} document
 * @param {Path} path of the object
 * @param {string} name
 * @param {any} value
 * @returns {Path}
 */
export function addMember(document, path, name, value) {
    const taken = isObject(document.get(path)) ? document.keys(path) : [];
    const member = [...path, freeName(name, lastOf(path) === 'nodes' ? [...taken, ...BUILT_IN_NAMES] : taken)];
    document.set(member, value);
    return member;
}

/**
 * @param {GraphDocument} document
 * @param {Path} path of the list
 * @param {any} value
 * @returns {Path}
 */
export function addItem(document, path, value) {
    const { length } = listOf(document.get(path));
    if (length) document.insert([...path, length], value);
    else document.set(path, [value]);
    return [...path, length];
}

/**
 * @param {GraphDocument} document
 * @param {keyof NEW_VARIABLES} type
 * @param {string} name
 * @returns {string} the name that it got
 */
export function addVariable(document, type, name) {
    return `${lastOf(addMember(document, ['variables'], name, NEW_VARIABLES[type]))}`;
}

/**
 * @param {GraphDocument} document
 * @param {Path} scope a layer or a sub-graph
 * @param {string} clip
 */
export function addNode(document, scope, clip) {
    return addMember(document, [...scope, 'nodes'], clip.replace(/\//g, ' ') || 'node', { motion: clip });
}

/**
 * A sub-graph's exit is left by the transitions from the sub-graph, and its entry is reached by those to it.
 * @param {Graph} graph
 * @param {number} id
 * @param {'entry' | 'exit'} kind that stands for its sub-graph
 * @returns {GraphNode | undefined} nothing for a layer's own
 */
function endAt({ nodes }, id, kind) {
    return nodes[id].kind === kind ? nodes[nodes[id].parent] : nodes[id];
}

/**
 * @param {Graph} graph
 * @param {number} id
 */
export function canLeave(graph, id) {
    return endAt(graph, id, 'exit') !== undefined;
}

/**
 * @param {Graph} graph
 * @param {number} id
 */
export function canEnter(graph, id) {
    return graph.nodes[id].kind !== 'any' && endAt(graph, id, 'entry') !== undefined;
}

/**
 * A clip that ends is left at its end. Any other transition waits for its condition, so that the character stays put.
 * @param {Session} session
 * @param {GraphNode} source
 */
function startingTiming(session, source) {
    if (source.kind === 'entry' || source.kind === 'sub-graph') return {};
    const clipsOf = (/** @type {GraphNode} */ node) =>
        node.motions.filter(it => it.clip >= 0).map(it => findClip(session, session.graph.clips[it.clip]));
    const own = clipsOf(source);
    const ends = source.isSlot || (own.length > 0 && own.every(it => !it?.loop));
    const hasSprites = session.engine.loaded.clips.some(it => it.frameCount);
    return { ...ends ? { exitTime: 1 } : { when: false }, ...hasSprites ? {} : { duration: FADE_SECONDS } };
}

/**
 * Lists the transition in the innermost sub-graph that holds both nodes. An entry can have only one transition without
 * a condition, so that one is led to the new node.
 * @param {Session} session
 * @param {number} from
 * @param {number} to
 * @returns {Path}
 */
export function addTransition(session, from, to) {
    const { document, graph } = session;
    const [source, target] = /** @type {GraphNode[]} */ ([endAt(graph, from, 'exit'), endAt(graph, to, 'entry')]);
    const [start, end] = [addressOf(source), addressOf(target)];
    const deepest = Math.min(start.names.length, end.names.length) - 1;
    const depth = start.names.findIndex((name, index) => index === deepest || name !== end.names[index]);
    const list = [...pathTo({ layer: start.layer, names: start.names.slice(0, depth) }), 'transitions'];
    const ends = { from: start.names.slice(depth).join('/'), to: end.names.slice(depth).join('/') };
    const standing = listOf(document.get(list)).findIndex(it => it.from === ends.from && it.when === undefined);
    if (source.kind !== 'entry' || standing < 0)
        return addItem(document, list, { ...ends, ...startingTiming(session, source) });
    document.set([...list, standing, 'to'], ends.to);
    return [...list, standing];
}
