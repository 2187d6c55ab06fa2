// What a 2D game draws. Like the other results, a sprite is filled in again and never made anew.
import { structs } from './structs.js';
import { c, heap, scratch } from './wasm.js';

/** @typedef {import('./graph.js').Graph} Graph */

const emptyRect = () => ({ x: NaN, y: NaN, width: NaN, height: NaN });

/**
 * @param {import('../index.js').Rect} rect
 * @param {number} address of an ag_rect
 */
function readRect(rect, address) {
    const memory = heap();
    rect.x = memory.getFloat32(address, true);
    rect.y = memory.getFloat32(address + 4, true);
    rect.width = memory.getFloat32(address + 8, true);
    rect.height = memory.getFloat32(address + 12, true);
}

/**
 * Keeps properties out of copies, JSON and the console.
 * @param {object} object
 * @param {string[]} keys
 */
function hide(object, keys) {
    for (const key of keys) Object.defineProperty(object, key, { enumerable: false });
}

class Slice {
    constructor() {
        this.rect = emptyRect();
        this.ownPoint = { x: NaN, y: NaN };
        /** @type {?{ x: number, y: number }} */
        this.point = null;
        hide(this, ['ownPoint']);
    }

    /** @param {number} address of an ag_slice_shape */
    read(address) {
        const memory = heap(), { at } = structs.sliceShape;
        readRect(this.rect, address + at.rect);
        this.ownPoint.x = memory.getFloat32(address + at.point, true);
        this.ownPoint.y = memory.getFloat32(address + at.point + 4, true);
        this.point = memory.getUint8(address + at.hasPoint) ? this.ownPoint : null;
        return this;
    }
}

export class Sprite {
    /** @param {Graph} graph */
    constructor(graph) {
        this.graph = graph;
        /** The ag_sprite, which the library needs again to find a slice or equipment. */
        this.words = new Int32Array(structs.sprite.size / 4);
        /** @type {Slice[]} */
        this.slices = [];
        /** @type {Sprite[]} By sheet. */
        this.worn = [];
        this.clip = '';
        /** @type {?string} */
        this.sheet = null;
        this.frame = this.index = this.facing = 0;
        this.source = emptyRect();
        this.target = emptyRect();
        this.uv = { left: NaN, top: NaN, right: NaN, bottom: NaN };
        this.flipX = this.flipY = this.rotated = false;
        this.opacity = this.weight = NaN;
        hide(this, ['graph', 'words', 'slices', 'worn']);
    }

    /**
     * Returns null if there is nothing to draw.
     * @param {number} address of an ag_sprite
     */
    read(address) {
        const memory = heap(), { at } = structs.sprite, { names } = this.graph;
        const clip = memory.getInt32(address + at.clip, true), sheet = memory.getInt32(address + at.sheet, true);
        if (clip < 0) return null;
        for (let i = 0; i < this.words.length; i++) this.words[i] = memory.getInt32(address + 4 * i, true);
        this.clip = names.clips.list[clip];
        this.sheet = sheet < 0 ? null : names.sheets.list[sheet];
        this.frame = memory.getUint32(address + at.frame, true);
        this.index = memory.getUint32(address + at.index, true);
        this.facing = memory.getUint32(address + at.facing, true);
        readRect(this.source, address + at.source);
        readRect(this.target, address + at.target);
        this.uv.left = memory.getFloat32(address + at.uv, true);
        this.uv.top = memory.getFloat32(address + at.uv + 4, true);
        this.uv.right = memory.getFloat32(address + at.uv + 8, true);
        this.uv.bottom = memory.getFloat32(address + at.uv + 12, true);
        this.flipX = memory.getUint8(address + at.flipX) !== 0;
        this.flipY = memory.getUint8(address + at.flipY) !== 0;
        this.rotated = memory.getUint8(address + at.rotated) !== 0;
        this.opacity = memory.getFloat32(address + at.opacity, true);
        this.weight = memory.getFloat32(address + at.weight, true);
        return this;
    }

    /** Puts the ag_sprite at the start of the scratch memory, and returns the address after it. */
    write() {
        this.graph.resource.check();
        const memory = heap();
        for (let i = 0; i < this.words.length; i++) memory.setInt32(scratch + 4 * i, this.words[i], true);
        return scratch + structs.sprite.size;
    }

    /** @param {string} name */
    slice(name) {
        const id = this.graph.names.slices.id(name), shape = this.write();
        if (!c.ag_get_slice(this.graph.address, scratch, id, shape)) return null;
        return (this.slices[id] || (this.slices[id] = new Slice())).read(shape);
    }

    /**
     * @param {string} sheet
     * @returns {?Sprite}
     */
    equipment(sheet) {
        const id = this.graph.names.sheets.id(sheet), found = this.write();
        if (!c.ag_get_equipment(this.graph.address, scratch, id, found)) return null;
        return spriteIn(this.worn, id, this.graph).read(found);
    }
}

/**
 * Returns an item of a list of sprites, which is made when it is first needed.
 * @param {Sprite[]} sprites
 * @param {number} index
 * @param {Graph} graph
 */
export const spriteIn = (sprites, index, graph) => sprites[index] || (sprites[index] = new Sprite(graph));
