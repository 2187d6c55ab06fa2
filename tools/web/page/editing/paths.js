// Relates the paths of the document to the layers, sub-graphs and nodes that they lie in.
import { isObject, startsWith } from '../document/tree.js';

/**
 * A node, by the path of its layer and by its name after those of the sub-graphs around it. Without names it is the
 * layer itself.
 * @typedef {{layer: Path, names: string[]}} Address
 */

export const BUILT_IN_NAMES = ['entry', 'exit', 'any'];

/**
 * Many keys take one item or a list of them.
 * @param {any} value
 * @returns {any[]}
 */
export function listOf(value) {
    return value === undefined ? [] : Array.isArray(value) ? value : [value];
}

/**
 * @param {Path} a
 * @param {Path} b
 */
export function isSamePath(a, b) {
    return a.length === b.length && startsWith(a, b);
}

/** @param {Path} path */
export function lastOf(path) {
    return path[path.length - 1];
}

/** @param {number} layer its id */
export function layerPath(layer) {
    return layer ? ['layers', layer - 1] : [];
}

/**
 * Returns the innermost node or layer that a path lies in, and the rest of the path.
 * @param {Path} path
 */
export function addressAt(path) {
    const layer = path[0] === 'layers' && path.length > 1 ? path.slice(0, 2) : [];
    const names = [];
    let at = layer.length;
    for (; path[at] === 'nodes' && at + 1 < path.length; at += 2) names.push(`${path[at + 1]}`);
    return { layer, names, rest: path.slice(at) };
}

/** @param {Path} path */
export function isNodePath(path) {
    const { names, rest } = addressAt(path);
    return names.length > 0 && !rest.length;
}

/** @param {Path} path */
export function isTransitionPath(path) {
    const { rest } = addressAt(path);
    return rest.length === 2 && rest[0] === 'transitions';
}

/** @param {GraphNode} node */
export function addressOf({ layer, path }) {
    return { layer: layerPath(layer), names: path.split('/') };
}

/**
 * @param {Address} address
 * @returns {Path}
 */
export function pathTo({ layer, names }) {
    return [...layer, ...names.flatMap(name => ['nodes', name])];
}

/**
 * @param {Address} address
 * @param {Address} around which holds itself too
 */
export function isWithin(address, around) {
    return isSamePath(address.layer, around.layer) && startsWith(address.names, around.names);
}

/**
 * @param {any} root the document's value
 * @returns {string[]} by their ids
 */
export function layerNames(root) {
    return ['base', ...listOf(root.layers).map(it => typeof it?.name === 'string' ? it.name : '')];
}

/**
 * Lists the nodes in a layer or a sub-graph, at any depth.
 * @param {GraphDocument} document
 * @param {Address} scope
 * @returns {Address[]}
 */
export function nodesWithin(document, scope) {
    const path = [...pathTo(scope), 'nodes'];
    return (isObject(document.get(path)) ? document.keys(path) : []).flatMap(name => {
        const node = { layer: scope.layer, names: [...scope.names, name] };
        return [node, ...nodesWithin(document, node)];
    });
}

/**
 * Returns the name, or else the name with the first number that makes it unlike the others.
 * @param {string} name
 * @param {any[]} taken
 */
export function freeName(name, taken) {
    let free = name;
    for (let number = 2; taken.includes(free); number++) free = `${name}${number}`;
    return free;
}
