// A place in the document with its part of the schema. It shows a variable or a clip in the long form, and keeps the
// short form in the text for as long as that can say the same.
import { isObject } from '../document/tree.js';
import { dropEmptyEntry, listClipsOfSketch } from '../editing/clips.js';
import { lastOf } from '../editing/paths.js';
import { kindAt } from '../editing/references.js';
import { formOf, formsOf, partAt } from './forms.js';

/**
 * @param {Path} path of a variable or a clip
 * @param {any} value
 */
function longForm([key], value) {
    if (isObject(value)) return value;
    if (key === 'clips') return value === undefined ? {} : { duration: value };
    if (value === 'trigger') return { type: value };
    return { type: typeof value === 'boolean' ? 'bool' : 'float', ...value ? { value } : {} };
}

/**
 * @param {Path} path of a variable or a clip
 * @param {Record<string, any>} long
 */
function shortForm(path, long) {
    /** @type {Record<string, any>} */
    const zeros = { float: 0, bool: false, trigger: 'trigger' };
    const short = path[0] === 'clips' ? long.duration ?? long : long.value ?? zeros[long.type];
    const said = longForm(path, short);
    return Object.entries(long).every(([key, it]) => it === said[key] || (key === 'value' && !it)) ? short : long;
}

/** @param {Path} path */
function hasShortForm(path) {
    return path.length === 2 && (path[0] === 'variables' || path[0] === 'clips');
}

/** @type {WeakMap<object, any>} */
const copies = new WeakMap();

/**
 * The document's objects have no prototype, so one that stands where a text should could not even be printed.
 * @param {any} root
 */
function plainCopy(root) {
    if (!copies.has(root)) copies.set(root, JSON.parse(JSON.stringify(root)));
    return copies.get(root);
}

export class Place {
    /**
     * @param {Session} session
     * @param {?Place} owner
     * @param {Path} path
     * @param {any} part of the schema
     */
    constructor(session, owner, path, part) {
        this.session = session;
        this.owner = owner;
        this.path = path;
        this.key = lastOf(path);
        this.forms = formsOf(session.schema, part);
        this.fallback = part?.default;
        /** @type {string} */
        this.help = part?.description ?? (typeof this.key === 'number' ? owner?.help : '') ?? '';
        /** What a text here names. */
        this.kind = kindAt(path, this.help);
        const given = !owner ? plainCopy(session.document.value)
            : Object.keys(owner.value ?? {}).includes(`${this.key}`) ? owner.value[this.key] : undefined;
        /** @type {any} As it was when the place was made. */
        this.value = hasShortForm(path) ? longForm(path, given) : given;
        this.form = this.value === undefined ? this.startingForm : formOf(this.forms, this.value);
    }

    /**
     * @param {Session} session
     * @param {Path} path
     */
    static at(session, path) {
        const root = new Place(session, null, [], session.schema.definitions.graph);
        return path.reduce((place, key) => place.child(key), root);
    }

    /** The form in which to offer a key that is not given: that of its default, or else the simplest. */
    get startingForm() {
        const simplest = this.forms.find(it => it.type !== 'object') ?? this.forms[0];
        return (this.fallback !== undefined && formOf(this.forms, this.fallback)) || simplest;
    }

    get id() {
        return JSON.stringify(this.path);
    }

    /** What to call its control. */
    get label() {
        const start = this.path.map(it => typeof it).lastIndexOf('string');
        return this.path.slice(start).map(it => typeof it === 'number' ? it + 1 : it).join(' ');
    }

    /**
     * @param {string | number} key
     * @returns {Place}
     */
    child(key) {
        return new Place(this.session, this, [...this.path, key], partAt(this.form, key));
    }

    /**
     * Makes edits at or below this place, as one step.
     * @param {(document: GraphDocument) => void} edit
     * @param {object} [mergeKey] the same for all steps of a drag
     */
    change(edit, mergeKey) {
        const { document } = this.session;
        const top = this.path.slice(0, 2);
        const isShort = hasShortForm(top) && !isObject(document.get(top));
        document.change(() => {
            if (top[0] === 'clips') listClipsOfSketch(this.session);
            if (isShort) document.set(top, longForm(top, document.get(top)));
            edit(document);
            if (isShort) document.set(top, shortForm(top, document.get(top)));
            if (top[0] === 'clips') dropEmptyEntry(this.session, `${top[1]}`);
        }, mergeKey);
    }

    /**
     * @param {any} value or undefined, to remove it
     * @param {object} [mergeKey]
     */
    set(value, mergeKey) {
        this.change(document => document.set(this.path, value), mergeKey);
    }
}
