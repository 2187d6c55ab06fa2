// One text of the graph, which never changes, with its tree.
import { itemAt, offsetsOfBytes, parseTree, pathAt } from './tree.js';

export class Version {
    /** @param {string} text */
    constructor(text) {
        this.text = text;
        this.root = parseTree(text);
        /** @type {?Uint32Array} */
        this.offsets = null;
    }

    /** The text as plain values, which must not be changed. It is undefined if the text has a syntax error. */
    get value() {
        return this.get([]);
    }

    /** @param {Path} path */
    get(path) {
        return itemAt(this.root, path)?.value;
    }

    /**
     * Returns the keys of an object in the order of the file, which a JavaScript object does not keep.
     * @param {Path} path
     */
    keys(path) {
        return (itemAt(this.root, path)?.children || []).map(it => `${it.key}`);
    }

    /** @param {number} place in bytes, as the library counts */
    offsetOfByte(place) {
        this.offsets = this.offsets || offsetsOfBytes(this.text);
        return this.offsets[Math.min(place, this.offsets.length - 1)];
    }

    /** @param {number} offset */
    pathAt(offset) {
        return pathAt(this.root, offset);
    }

    /** @param {number} place */
    pathAtByte(place) {
        return this.pathAt(this.offsetOfByte(place));
    }
}
