// The clips that a motion may name: the file's, the model's and the atlases'.
import { isObject } from '../document/tree.js';

/**
 * @param {Session} session
 * @param {string} name
 */
export function findClip({ engine }, name) {
    return engine.loaded.clips.find(it => it.name === name);
}

/** @param {Session} session */
export function clipNames({ document, graph, modelAnimations }) {
    const listed = isObject(document.get(['clips'])) ? document.keys(['clips']).map(String) : [];
    return [...new Set([...graph.clips, ...modelAnimations, ...listed])];
}

/**
 * Whether the model or an atlas has the clip, so that it needs no entry in `clips`.
 * @param {Session} session
 * @param {string} name
 */
export function isFromOutside(session, name) {
    const { frames, tag } = session.document.get(['clips', name]) ?? {};
    const isTag = Boolean(findClip(session, name)?.frameCount) && frames === undefined && tag === undefined;
    return isTag || session.modelAnimations.includes(name);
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
