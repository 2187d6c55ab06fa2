// Deletes a part of the graph, and leaves no name behind that would dangle.
import { EditError } from '../document/document.js';
import { startsWith } from '../document/tree.js';
import { counted } from '../labels.js';
import { isFromOutside } from './clips.js';
import { simplified, spliced } from './conditions.js';
import {
    addressAt, BUILT_IN_NAMES, isNodePath, isSamePath, isWithin, lastOf, layerNames, layerPath, listOf, nodesWithin,
    pathTo,
} from './paths.js';
import { findReferences, targetOf } from './references.js';
import { nameAt, referencesTo } from './rename.js';

/** @typedef {import('./references.js').Reference} Reference */

/** A transition or a rule cannot do without these. */
const VITAL_KEYS = ['from', 'to', 'never', 'reachable', 'reaches'];

/**
 * Removes an item, and the list too if that leaves it empty.
 * @param {GraphDocument} document
 * @param {Path} path
 */
export function removeItem(document, path) {
    const owner = path.slice(0, -1);
    const key = lastOf(path);
    const takesOwner = typeof key === 'number' ? document.get(owner).length === 1 : VITAL_KEYS.includes(key);
    if (takesOwner) removeItem(document, owner);
    else document.remove(path);
}

/**
 * A call that asks about what is gone would never hold. Neither would a transition or a rule that needs it to.
 * @param {GraphDocument} document
 * @param {Reference} reference
 * @param {import('./conditions.js').Token[]} call
 */
function removeCall(document, { path }, call) {
    const text = simplified(spliced(document.get(path), { from: call[0].from, to: call[call.length - 1].to }, 'false'));
    if (text === 'false') removeItem(document, path.slice(0, -1));
    else if (text === 'true') document.set(path, path[0] === 'rules' ? undefined : true);
    else document.set(path, text);
}

/**
 * Whether any plain node has the tag that a reference asks for.
 * @param {GraphDocument} document
 * @param {Reference} reference
 */
function isTagFound(document, { name, scope, mention }) {
    const scopes = mention ? layerNames(document.value).map((_, id) => ({ layer: layerPath(id), names: [] })) : [scope];
    const hasTag = (/** @type {import('./paths.js').Address} */ { layer, names }) => names.some((_, index) =>
        listOf(document.get([...pathTo({ layer, names: names.slice(0, index + 1) }), 'tags'])).includes(name));
    return scopes.flatMap(it => nodesWithin(document, it))
        .some(node => !document.get([...pathTo(node), 'nodes']) && hasTag(node));
}

/**
 * Each removal may move the other references, so they are found afresh.
 * @param {Session} session
 * @param {(reference: Reference) => boolean} dangles
 */
function removeReferences(session, dangles) {
    const { document } = session;
    for (let it; (it = findReferences(session).find(dangles));) {
        if (it.mention) removeCall(document, it, it.mention.call);
        else removeItem(document, it.kind === 'tag' ? it.path.slice(0, -1) : it.path);
    }
}

/**
 * @param {Session} session
 * @param {Path} path
 */
function removeNode(session, path) {
    const { document } = session;
    const address = addressAt(path);
    const tags = findReferences(session).filter(it => it.kind === 'tag' && isTagFound(document, it)).map(it => it.name);
    document.remove(path);
    if (BUILT_IN_NAMES.includes(`${lastOf(path)}`)) return;
    removeReferences(session, it => it.kind === 'node' ? isWithin(targetOf(it), address)
        : it.kind === 'tag' && tags.includes(it.name) && !isTagFound(document, it));
}

/**
 * Nothing can stand in for a variable, a clip, a sheet or a layer, so one that is in use stays.
 * @param {Session} session
 * @param {Path} path
 */
function checkIsUnused(session, path) {
    if (isSamePath(path.slice(0, -1), ['clips']) && isFromOutside(session, `${path[1]}`)) return;
    const uses = referencesTo(session, path).filter(it => !startsWith(it.path, path));
    if (!uses.length) return;
    const name = nameAt(session.document, path);
    const example = uses[0].path.map(it => typeof it === 'number' ? it + 1 : it).join(' › ');
    throw new EditError(`'${name}' is still used in ${counted(uses.length, 'place')}, such as ${example}.`);
}

/**
 * @param {Session} session
 * @param {Path} path
 */
export function removePart(session, path) {
    session.document.change(() => {
        if (isNodePath(path)) return removeNode(session, path);
        checkIsUnused(session, path);
        return typeof lastOf(path) === 'number' ? removeItem(session.document, path) : session.document.remove(path);
    });
}
