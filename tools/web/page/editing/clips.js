// The clips that a motion may name: the file's, the model's and the atlases'.
import { AnimgraphError } from '../../package/index.js';
import { isObject } from '../document/tree.js';

/**
 * @param {Session} session
 * @param {string} name
 */
export function findClip({ engine }, name) {
    return engine.loaded.clips.find(it => it.name === name);
}

/** The tags of the sheets that were last asked about. */
let known = { sheets: '', tags: /** @type {string[]} */ ([]) };

/**
 * A graph has only the tags that it names, unless it has a slot. So this loads the sheets with just a slot.
 * @param {Session} session
 */
function atlasTags({ document, loader }) {
    const sheets = JSON.stringify(document.get(['sheets']) ?? {});
    if (sheets === known.sheets) return known.tags;
    known = { sheets, tags: [] };
    try {
        /** @type {import('../../package/index.js').Graph} */
        const graph = loader.load(`{ sheets: ${sheets}, clips: {}, nodes: { slot: { slot: true } } }`);
        known.tags = graph.clips.map(it => it.name);
        graph.free();
    } catch (failure) {
        if (!(failure instanceof AnimgraphError)) throw failure;
    }
    return known.tags;
}

/** @param {Session} session */
export function clipNames(session) {
    const { document, graph, modelAnimations } = session;
    const listed = isObject(document.get(['clips'])) ? document.keys(['clips']) : [];
    return [...new Set([...modelAnimations, ...atlasTags(session), ...listed, ...graph.clips])];
}

/**
 * Whether the model or an atlas has the clip, so that it needs no entry in `clips`.
 * @param {Session} session
 * @param {string} name
 */
export function isFromOutside(session, name) {
    return session.modelAnimations.includes(name) || atlasTags(session).includes(name);
}

/**
 * A sketch lists no clips. Once it lists one it must list all, so call this before the first.
 * @param {Session} session
 */
export function listClipsOfSketch(session) {
    const { document, engine } = session;
    if (document.get(['clips']) !== undefined) return;
    for (const { name, duration } of engine.loaded.clips)
        if (!isFromOutside(session, name)) document.set(['clips', name], duration);
}

/**
 * Takes a clip of the model or of an atlas out of `clips`, if its entry there says nothing.
 * @param {Session} session
 * @param {string} name
 */
export function dropEmptyEntry(session, name) {
    const { document } = session;
    const isEmpty = (/** @type {Path} */ path) => isObject(document.get(path)) && !document.keys(path).length;
    if (!isEmpty(['clips', name]) || !isFromOutside(session, name)) return;
    document.remove(['clips', name]);
    if (isEmpty(['clips'])) document.remove(['clips']);
}
