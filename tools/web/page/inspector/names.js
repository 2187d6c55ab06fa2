// The graph's own names, for the menus.
import { isObject } from '../document/tree.js';
import { clipNames } from '../editing/clips.js';
import { layerNames, nodesWithin } from '../editing/paths.js';
import { scopeAt } from '../editing/references.js';

/** @typedef {import('./place.js').Place} Place */

/** @param {Place} place */
function nodeNames({ session: { document }, path }) {
    const scope = scopeAt(document.value, path);
    const isSource = path.slice(-2).includes('from');
    const builtIn = path[0] === 'rules' ? ['any', 'exit'] : isSource ? ['entry', 'any'] : ['exit'];
    const listed = nodesWithin(document, scope).map(it => it.names.slice(scope.names.length).join('/'));
    const subGraphs = listed.filter((name, index) => listed[index + 1]?.startsWith(`${name}/`));
    return [...new Set([...listed, ...builtIn, ...isSource ? subGraphs.map(it => `${it}/any`) : []])];
}

/**
 * @param {Place} place
 * @returns {string[]} what the text at a place may name
 */
export function namesFor(place, kind = place.kind) {
    const { session, help } = place;
    const { document, graph } = session;
    const types = /\bint\b/.test(help) ? ['float', 'int'] : ['float'];
    switch (kind) {
    case 'node': return nodeNames(place);
    case 'clip': return clipNames(session);
    case 'variable': return graph.variables.filter(it => types.includes(it.type)).map(it => it.name);
    case 'joint': return graph.joints.map(it => it.name).filter(it => it);
    case 'layer': return layerNames(document.value);
    case 'sheet': return isObject(document.get(['sheets'])) ? document.keys(['sheets']) : [];
    case 'animation': return [...session.modelAnimations];
    case 'tag': case 'own tag': return graph.tags;
    default: return [];
    }
}
