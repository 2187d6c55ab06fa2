// The graph's text, which is the only truth, with its edits by path and their undo steps.
import { insertItem, liftItem, newEntry, removeItem, renameKey, replaceValue } from './edits.js';
import { isContainer, isObject, itemAt } from './tree.js';
import { Version } from './version.js';

/** An edit that cannot be made. It has changed nothing, and the page shows its message. */
export class EditError extends Error {}

/** @param {Path} path */
const nameOf = path => `'${path.join('.')}'`;

/**
 * @param {any} a
 * @param {any} b
 * @returns {boolean}
 */
function areEqual(a, b) {
    if (!isContainer(a) || !isContainer(b)) return a === b;
    return isObject(a) === isObject(b) && Object.keys({ ...a, ...b }).every(key => areEqual(a[key], b[key]));
}

/** @param {any} value */
function checkValue(value) {
    if (typeof value === 'number' && !Number.isFinite(value)) throw new EditError(`A graph cannot hold ${value}.`);
    if (isContainer(value)) Object.values(value).forEach(checkValue);
}

export class GraphDocument {
    /** @param {string} text without a byte order mark */
    constructor(text) {
        this.version = new Version(text);
        /** @type {string[]} The text before each step, the last step last. */
        this.undoTexts = [];
        /** @type {string[]} */
        this.redoTexts = [];
        /** @type {unknown} That of the last step. */
        this.mergeKey = undefined;
        this.isChanging = false;
        /** @type {Array<() => void>} These are called after each change, undo and redo. */
        this.listeners = [];
    }

    get text() {
        return this.version.text;
    }

    get value() {
        return this.version.value;
    }

    get canEdit() {
        return this.version.root !== null;
    }

    get canUndo() {
        return this.undoTexts.length > 0;
    }

    get canRedo() {
        return this.redoTexts.length > 0;
    }

    /** @param {Path} path */
    get(path) {
        return this.version.get(path);
    }

    /** @param {Path} path */
    keys(path) {
        return this.version.keys(path);
    }

    /**
     * Returns where a value stands in the text, with its key.
     * @param {Path} path
     */
    rangeOf(path) {
        const item = itemAt(this.version.root, path);
        return item && { from: item.start, to: item.to };
    }

    /** @param {number} offset */
    pathAt(offset) {
        return this.version.pathAt(offset);
    }

    /** @param {number} place */
    pathAtByte(place) {
        return this.version.pathAtByte(place);
    }

    // ---- Steps ----

    /**
     * Makes one undo step of all edits in a function, or none of them if it throws.
     * @param {() => void} edit
     * @param {unknown} [mergeKey] if the last step had the same, this one joins it
     */
    change(edit, mergeKey) {
        if (this.isChanging) {
            edit();
            return;
        }
        const before = this.version;
        this.isChanging = true;
        try {
            edit();
        } catch (failure) {
            this.version = before;
            throw failure;
        } finally {
            this.isChanging = false;
        }
        if (this.text === before.text) this.version = before;
        else this.addStep(before.text, mergeKey);
    }

    /**
     * @param {string} before
     * @param {unknown} mergeKey
     */
    addStep(before, mergeKey) {
        if (mergeKey === undefined || mergeKey !== this.mergeKey) this.undoTexts.push(before);
        this.mergeKey = mergeKey;
        this.redoTexts = [];
        // A drag that has come back to its start is no step.
        if (this.undoTexts[this.undoTexts.length - 1] === this.text) {
            this.undoTexts.pop();
            this.mergeKey = undefined;
        }
        for (const listener of this.listeners) listener();
    }

    undo() {
        this.travel(this.undoTexts, this.redoTexts);
    }

    redo() {
        this.travel(this.redoTexts, this.undoTexts);
    }

    /**
     * @param {string[]} from
     * @param {string[]} to
     */
    travel(from, to) {
        const text = from.pop();
        if (text === undefined) return;
        to.push(this.text);
        this.version = new Version(text);
        this.mergeKey = undefined;
        for (const listener of this.listeners) listener();
    }

    /**
     * Replaces the text with any other, as typing does. A pasted byte order mark is dropped, since places ignore it.
     * @param {string} text
     * @param {unknown} [mergeKey]
     */
    setText(text, mergeKey) {
        this.change(() => {
            this.version = new Version(text.replace(/^\ufeff+/, ''));
        }, mergeKey);
    }

    // ---- Edits by path ----

    /** @param {Path} path */
    existingItem(path) {
        if (!this.canEdit) throw new EditError('The text has a syntax error. Mend that first, or undo it.');
        const item = itemAt(this.version.root, path);
        if (!item) throw new EditError(`The graph has no ${nameOf(path)}.`);
        return item;
    }

    /** @param {string} text the result of an edit */
    accept(text) {
        this.change(() => {
            this.setText(text);
            if (!this.canEdit) throw new EditError('A graph cannot hold that value.');
        });
    }

    /**
     * Makes the lists and objects that are missing on the way. Of a list or an object, only what differs is changed.
     * @param {Path} path
     * @param {any} value or undefined, to remove it
     */
    set(path, value) {
        checkValue(value);
        const old = this.get(path);
        if (value === undefined) this.remove(path);
        else if (old === undefined) this.insert(path, value);
        else if (isObject(old) && isObject(value)) this.change(() => this.setMembers(path, old, value));
        else if (Array.isArray(old) && Array.isArray(value)) this.change(() => this.setItems(path, old, value));
        else if (old !== value) this.accept(replaceValue(this.text, this.existingItem(path), value));
    }

    /**
     * @param {Path} path
     * @param {Record<string, any>} old
     * @param {Record<string, any>} members
     */
    setMembers(path, old, members) {
        for (const [key, value] of Object.entries(members)) this.set([...path, key], value);
        for (const key of Object.keys(old)) if (!Object.keys(members).includes(key)) this.remove([...path, key]);
    }

    /**
     * @param {Path} path
     * @param {any[]} old
     * @param {any[]} items
     */
    setItems(path, old, items) {
        let [oldEnd, end] = [old.length, items.length];
        while (oldEnd && end && areEqual(old[oldEnd - 1], items[end - 1])) [oldEnd, end] = [oldEnd - 1, end - 1];
        for (let index = 0; index < end; index++) {
            if (index < oldEnd) this.set([...path, index], items[index]);
            else this.insert([...path, index], items[index]);
        }
        for (let index = oldEnd - 1; index >= end; index--) this.remove([...path, index]);
    }

    /**
     * Adds an item to a list before the one that has its index, or a member at the end of an object.
     * @param {Path} path
     * @param {any} value
     */
    insert(path, value) {
        checkValue(value);
        const around = path.slice(0, -1), key = path[path.length - 1], isIndex = typeof key === 'number';
        if (this.canEdit && this.get(around) === undefined) {
            this.change(() => {
                this.insert(around, isIndex ? [] : {});
                this.insert(path, value);
            });
            return;
        }
        const container = this.existingItem(around), count = container.children.length;
        const hasRoom = isIndex ? Array.isArray(container.value) && key >= 0 && key <= count
            : isObject(container.value) && !(key in container.value);
        if (!hasRoom) throw new EditError(`The graph has no room for a new ${nameOf(path)}.`);
        this.accept(insertItem(this.text, container, isIndex ? key : count, newEntry(key, value)));
    }

    /** @param {Path} path of a value, which may be absent already */
    remove(path) {
        if (!path.length) throw new EditError('The whole graph cannot be removed.');
        if (!this.canEdit || this.get(path) !== undefined) this.accept(removeItem(this.text, this.existingItem(path)));
    }

    /**
     * @param {Path} path of a member of an object
     * @param {string} name
     */
    rename(path, name) {
        const member = this.existingItem(path);
        if (member.key === name) return;
        if (!isObject(member.parent?.value)) throw new EditError(`${nameOf(path)} has no name.`);
        if (name in member.parent?.value) throw new EditError(`The name '${name}' is taken.`);
        this.accept(renameKey(this.text, member, name));
    }

    /**
     * @param {Path} path
     * @param {number} index that it is to have in its list or object
     */
    move(path, index) {
        const item = this.existingItem(path), siblings = item.parent?.children || [];
        if (!siblings[index]) throw new EditError(`${nameOf(path)} cannot be moved there.`);
        if (siblings[index] === item) return;
        const { rest, entry } = liftItem(this.text, item);
        this.change(() => {
            this.accept(rest);
            this.accept(insertItem(this.text, this.existingItem(path.slice(0, -1)), index, entry));
        });
    }
}
