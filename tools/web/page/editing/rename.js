// Renames a node, a variable, a clip, a sheet, a variant or a layer, together with all that names it.
import { EditError } from '../document/document.js';
import { isObject } from '../document/tree.js';
import { clipNames, isFromOutside } from './clips.js';
import { spelled, spliced } from './conditions.js';
import { addressAt, BUILT_IN_NAMES, isNodePath, isWithin, lastOf, layerNames } from './paths.js';
import { findReferences, targetOf } from './references.js';

/** @typedef {import('./references.js').Reference} Reference */

/** What the members of the root's keys are. */
const KINDS = new Map([['variables', 'variable'], ['clips', 'clip'], ['sheets', 'sheet'], ['layers', 'layer']]);

/**
 * @param {GraphDocument} document
 * @param {Path} path
 */
export function nameAt(document, path) {
    return path.length === 2 && path[0] === 'layers' ? layerNames(document.value)[+path[1] + 1] : lastOf(path);
}

/**
 * Lists what names the part at a path. For a sub-graph, that includes what names the nodes inside.
 * @param {Session} session
 * @param {Path} path
 */
export function referencesTo(session, path) {
    const all = findReferences(session);
    if (isNodePath(path)) return all.filter(it => it.kind === 'node' && isWithin(targetOf(it), addressAt(path)));
    const name = nameAt(session.document, path);
    return path.length === 2 ? all.filter(it => it.kind === KINDS.get(`${path[0]}`) && it.name === name) : [];
}

/**
 * @param {GraphDocument} document
 * @param {Reference} reference
 * @param {string} name
 */
function rewrite(document, { kind, path, isKey, mention }, name) {
    if (mention && name.includes('`')) throw new EditError('A name that a condition uses cannot hold a backtick.');
    if (isKey) document.rename(path, name);
    else if (!mention) document.set(path, name);
    else document.set(path, spliced(document.get(path), mention.token, spelled(name, kind === 'node')));
}

/**
 * @param {Session} session
 * @param {Path} path
 * @param {string} name
 */
function checkName(session, path, name) {
    const { document } = session;
    const isLayer = typeof lastOf(path) === 'number';
    const siblings = isLayer ? layerNames(document.value) : document.keys(path.slice(0, -1));
    const isNode = isNodePath(path);
    if (!name) throw new EditError('A name cannot be empty.');
    if (siblings.includes(name) || (path[0] === 'clips' && clipNames(session).includes(name)))
        throw new EditError(`The name '${name}' is taken.`);
    if (isNode && name.includes('/')) throw new EditError("A node's name cannot hold a '/'.");
    if (isNode && [name, lastOf(path)].some(it => BUILT_IN_NAMES.includes(`${it}`)))
        throw new EditError('The names entry, exit and any belong to the built-in nodes.');
}

/**
 * A clip finds its animation or its atlas's tag by its own name, unless it says otherwise.
 * @param {Session} session
 * @param {Path} path
 */
function keepSourceOfClip(session, path) {
    const { document } = session;
    const [name, value] = [`${lastOf(path)}`, document.get(path)];
    const clip = isObject(value) ? value : { duration: value };
    if (['frames', 'tag', 'animation'].some(key => key in clip)) return;
    if (session.modelAnimations.includes(name)) document.set(path, { ...clip, animation: name });
    else if (isFromOutside(session, name)) document.set(path, { ...clip, tag: name });
}

/**
 * @param {Session} session
 * @param {Path} path
 * @param {string} name
 * @returns {Path} where the part is afterwards
 */
export function rename(session, path, name) {
    const { document } = session;
    if (name === nameAt(document, path)) return path;
    checkName(session, path, name);
    const references = referencesTo(session, path);
    const isLayer = typeof lastOf(path) === 'number';
    document.change(() => {
        // Going backwards keeps the earlier places in a condition where they were.
        for (const it of references.reverse()) {
            const depth = addressAt(path).names.length - 1 - it.scope.names.length;
            if (it.kind !== 'node') rewrite(document, it, name);
            else if (depth >= 0) rewrite(document, it, it.name.split('/').fill(name, depth, depth + 1).join('/'));
        }
        if (path[0] === 'clips' && path.length === 2) keepSourceOfClip(session, path);
        if (isLayer) document.set([...path, 'name'], name);
        else document.rename(path, name);
    });
    return isLayer ? path : [...path.slice(0, -1), name];
}
