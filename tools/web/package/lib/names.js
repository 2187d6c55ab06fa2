// Finds the ids of names, and says what is wrong with a name that has none.
import { wrongType } from './arguments.js';
import { c, copyIn, readText, withTemporaries } from './wasm.js';

const MOST_LISTED = 12;

/** The names of one kind, such as a graph's variables or a layer's nodes. */
export class Names {
    /**
     * @param {string} owner as in "the graph"
     * @param {string} kind as in "variable"
     * @param {Array<?string>} list by id, with null for an id that is not among them
     */
    constructor(owner, kind, list) {
        this.owner = owner;
        this.kind = kind;
        this.list = /** @type {string[]} */ (list);
        /** @type {Map<string, number>} */
        this.ids = new Map();
        list.forEach((name, id) => name === null || this.ids.has(name) || this.ids.set(name, id));
    }

    /** @param {string} name */
    id(name) {
        const id = this.ids.get(name);
        if (id === undefined) throw this.unknown(name);
        return id;
    }

    /** @param {string} name */
    unknown(name) {
        if (typeof name !== 'string') return wrongType(`the name of the ${this.kind}`, 'a string', name);
        const names = [...this.ids.keys()];
        const suggestion = withTemporaries(keep =>
            readText(c.js_suggest(keep(copyIn(name)), keep(copyIn(names.join('\0'))), names.length)));
        const listed = names.length > MOST_LISTED ? '' : `; it has ${names.map(it => `'${it}'`).join(', ') || 'none'}`;
        return new RangeError(`${this.owner} has no ${this.kind} '${name}'${suggestion || listed}`);
    }
}

/**
 * Lists what a function such as ag_tag_name gives, up to the first NULL.
 * @param {(graph: number, id: number) => number} nameOf
 * @param {number} graph
 */
export function readNames(nameOf, graph) {
    const names = [];
    while (nameOf(graph, names.length)) names.push(readText(nameOf(graph, names.length)));
    return names;
}
