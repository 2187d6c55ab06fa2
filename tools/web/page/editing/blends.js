// Makes and changes blend trees. A tree's motions, thresholds and arguments must stay in step.
import { isObject } from '../document/tree.js';
import { addItem, addVariable } from './add.js';
import { clipNames } from './clips.js';
import { listOf } from './paths.js';


/** The first thresholds of a 2D tree lie at the centre, and then in these directions, ring after ring. */
const DIRECTIONS = [[0, 1], [1, 0], [0, -1], [-1, 0], [1, 1], [1, -1], [-1, -1], [-1, 1]];

/** @param {any} tree */
function dimensionsOf({ algorithm, argument }) {
    return algorithm === 'direct' ? 0 : listOf(argument).length;
}

/**
 * @param {any[]} thresholds
 * @param {number} dimensions
 */
function nextThreshold(thresholds, dimensions) {
    if (dimensions === 1) return thresholds.length ? Math.floor(Math.max(...thresholds)) + 1 : 0;
    for (let index = -1; ; index++) {
        const ring = 1 + Math.floor(index / DIRECTIONS.length);
        const point = index < 0 ? [0, 0] : DIRECTIONS[index % DIRECTIONS.length].map(it => it * ring);
        if (!thresholds.some(it => `${it}` === `${point}`)) return point;
    }
}

/**
 * Fills a list of arguments up to a count, with the graph's other floats and then with new ones.
 * @param {Session} session
 * @param {string[]} given
 * @param {number} count
 */
function argumentsFor({ document, graph }, given, count) {
    const floats = graph.variables.filter(it => it.type === 'float').map(it => it.name);
    const names = [...given, ...floats.filter(it => !given.includes(it))].slice(0, count);
    while (names.length < count) names.push(addVariable(document, 'float', 'blend'));
    return names;
}

/**
 * Returns a 1D tree of some motions. It may add a variable, so call it within a change.
 * @param {Session} session
 * @param {any[]} motions
 */
export function makeBlend(session, motions) {
    return { argument: argumentsFor(session, [], 1)[0], motions, thresholds: [...motions.keys()] };
}

/**
 * The lists that have an item for each motion of a tree, or for each option of a random motion.
 * @param {any} motion
 * @returns {string[]}
 */
export function parallelKeys(motion) {
    if (!isObject(motion)) return [];
    const ofTree = ['motions', dimensionsOf(motion) ? 'thresholds' : 'argument'];
    const keys = 'random' in motion ? ['random', 'weights'] : ofTree;
    return Array.isArray(motion[keys[0]]) ? keys.filter(key => Array.isArray(motion[key])) : [];
}

/**
 * Adds a clip to a tree or to a random motion. Any other motion becomes a tree first.
 * @param {Session} session
 * @param {Path} path
 * @param {string} clip
 */
export function addMotion(session, path, clip) {
    const { document } = session;
    const motion = document.get(path);
    document.change(() => {
        if (!parallelKeys(motion).length) document.set(path, makeBlend(session, [...listOf(motion), clip]));
        for (const key of parallelKeys(motion)) {
            const list = motion[key];
            const item = key === 'thresholds' ? nextThreshold(list, dimensionsOf(motion))
                : key === 'argument' ? argumentsFor(session, list, list.length + 1).pop()
                    : key === 'weights' ? 1 : clip;
            addItem(document, [...path, key], item);
        }
    });
}

/**
 * Gives a tree the arguments and thresholds that an algorithm needs, and drops the keys of other algorithms.
 * @param {Session} session
 * @param {Path} path
 * @param {string} algorithm
 */
export function setAlgorithm(session, path, algorithm) {
    const { document } = session;
    const tree = document.get(path);
    const { length } = listOf(tree.motions);
    const dimensions = algorithm === 'direct' ? 0 : algorithm === '1d' ? 1 : 2;
    const set = (/** @type {string} */ key, /** @type {any} */ value) => document.set([...path, key], value);
    set('algorithm', algorithm);
    if (algorithm !== 'direct') set('normalize', undefined);
    if (algorithm !== 'freeform-directional') set('angleScale', undefined);
    if (dimensions === dimensionsOf(tree)) return;
    const names = argumentsFor(session, listOf(tree.argument), dimensions || length);
    /** @type {any[]} */
    const thresholds = [];
    while (dimensions && thresholds.length < length) thresholds.push(nextThreshold(thresholds, dimensions));
    set('argument', dimensions === 1 ? names[0] : names);
    set('thresholds', dimensions ? thresholds : undefined);
}

/**
 * Returns the motions that a motion is made of, or else the motion itself.
 * @param {Session} session
 * @param {any} motion
 * @returns {any[]}
 */
export function motionsOf(session, motion) {
    const [key] = parallelKeys(motion);
    return key ? motion[key] : [motion ?? clipNames(session)[0] ?? 'clip'];
}
