// Finds the places in the document that name a node, a variable, a clip or the like. The schema leads the way.
import { isObject } from '../document/tree.js';
import { formOf, formsOf, partAt } from '../inspector/forms.js';
import { mentionsIn } from './conditions.js';
import { addressAt, lastOf, layerNames, layerPath } from './paths.js';

/** @typedef {import('./paths.js').Address} Address */
/**
 * @typedef {object} Reference
 * @property {string} kind
 * @property {string} name
 * @property {Path} path
 * @property {Address} scope what a node's path starts from, or what a tag is looked for in
 * @property {boolean} [isKey] the name is the path's last step, and not its value
 * @property {import('./conditions.js').Mention} [mention] where in a condition it is
 */

/** The keys whose texts are names, by what they name. */
const KEYS_BY_KIND = {
    condition: ['when', 'while'],
    node: ['from', 'to', 'next', 'never', 'reachable', 'reaches', 'play'],
    clip: ['motion', 'motions', 'random', 'clip'],
    variable: ['ground', 'limit'],
    joint: ['joints', 'pelvis'],
    sheet: ['sheet', 'follows'],
    animation: ['animation'],
    tag: ['tag'],
    'own tag': ['tags'],
    layer: ['layer'],
};
/** Under `clips` and `sheets` these keys name parts of an atlas. */
const ATLAS_KEYS = ['tag', 'layer'];

/**
 * Says what the text at a path names, if anything. For a key that is not listed above, its help text tells.
 * @param {Path} path
 * @param {string} help
 */
export function kindAt(path, help) {
    const key = `${lastOf(path.filter(it => typeof it === 'string'))}`;
    if (path[0] === 'variants') return 'clip';
    if (path[0] === 'mirror') return 'joint';
    if (path[0] === 'animations' || (['clips', 'sheets'].includes(`${path[0]}`) && ATLAS_KEYS.includes(key))) return '';
    const listed = Object.entries(KEYS_BY_KIND).find(([, keys]) => keys.includes(key));
    return listed ? listed[0] : help.match(/\b(variable|joint)s?\b/)?.[1] ?? '';
}

/**
 * Returns the layer or sub-graph from which the text at a path names nodes.
 * @param {any} root the document's value
 * @param {Path} path
 * @returns {Address}
 */
export function scopeAt(root, path) {
    if (path[0] === 'rules') return layerNamed(root, root.rules?.[path[1]]?.layer ?? 'base');
    const { layer, names, rest } = addressAt(path);
    return { layer, names: rest[0] === 'next' ? names.slice(0, -1) : names };
}

/**
 * @param {any} root
 * @param {string | undefined} name
 */
function layerNamed(root, name) {
    return { layer: layerPath(layerNames(root).indexOf(name ?? '')), names: [] };
}

/**
 * @param {Session} session
 * @returns {Reference[]} in the order of the document's lists
 */
export function findReferences({ document: { value: root }, schema }) {
    /** @type {Reference[]} */
    const found = [];
    /** @type {(value: any, part: any, path: Path, outerHelp: string) => void} */
    const visit = (value, part, path, outerHelp) => {
        const form = formOf(formsOf(schema, part), value);
        const help = part?.description ?? outerHelp;
        if (!form?.type || form.enum) return;
        if (path[0] === 'variants' && path.length === 3)
            found.push({ kind: 'clip', name: `${path[2]}`, path, scope: scopeAt(root, path), isKey: true });
        if (Array.isArray(value)) value.forEach((it, index) => visit(it, form.items, [...path, index], help));
        for (const [key, it] of isObject(value) ? Object.entries(value) : [])
            visit(it, partAt(form, key), [...path, key], '');
        const kind = typeof value === 'string' && kindAt(path, help);
        if (kind && kind !== 'condition') found.push({ kind, name: value, path, scope: scopeAt(root, path) });
        for (const mention of kind === 'condition' ? mentionsIn(value) : [])
            found.push({ ...mention, path, scope: layerNamed(root, mention.layer), mention });
    };
    visit(root, schema.definitions.graph, [], '');
    return found;
}

/**
 * @param {Reference} reference to a node
 * @returns {Address}
 */
export function targetOf({ scope, name }) {
    return { layer: scope.layer, names: [...scope.names, ...name.split('/')] };
}
