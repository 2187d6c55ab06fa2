// The page's one character, played by the npm package. Every weight, time and reason on the page comes from it.
import { init, parseGraph } from '../package/index.js';
import * as tools from '../package/tools.js';

/** @typedef {import('../package/index.js').Sprite} LiveSprite */

const MOST_EVENTS = 4096, MOST_TRACE_STEPS = 1024;
/** A matrix has 16 numbers, and its translation starts at the 13th. */
const MATRIX = 16, TRANSLATION = 12;
const NO_SLICE = { rect: { x: 0, y: 0, width: 0, height: 0 }, point: null };

/** @param {string} text */
function fromBase64(text) {
    const binary = atob(text);
    const bytes = new Uint8Array(binary.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
    return bytes;
}

/**
 * Quaternions are x, y, z, w.
 * @param {number[]} a
 * @param {number[]} b
 */
function product([ax, ay, az, aw], [bx, by, bz, bw]) {
    return [
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by - ax * bz + ay * bw + az * bx,
        aw * bz + ax * by - ay * bx + az * bw,
        aw * bw - ax * bx - ay * by - az * bz,
    ];
}

/** Where all root motion so far has taken the character. It never changes, so a snapshot may hold it. */
class Placement {
    constructor(position = [0, 0, 0], rotation = [0, 0, 0, 1]) {
        this.position = position;
        this.rotation = rotation;
    }

    /** @param {number[]} point along the character's own axes */
    place(point) {
        const [x, y, z, w] = this.rotation, turned = product(product(this.rotation, [...point, 0]), [-x, -y, -z, w]);
        return this.position.map((it, axis) => it + turned[axis]);
    }

    /** @param {import('../package/index.js').RootMotion} motion */
    after({ translation, rotation: { x, y, z, w } }) {
        const turned = product(this.rotation, [x, y, z, w]), length = Math.hypot(...turned);
        return new Placement(this.place([translation.x, translation.y, translation.z]), turned.map(it => it / length));
    }
}

/**
 * Finds the sheets that are equipment, and a box that holds each frame flipped or not, with its slices and equipment.
 * @param {import('../package/index.js').Graph} graph
 */
function describeSprites(graph) {
    const worn = graph.sheets.filter(sheet => sheet.follows !== null), played = new Set();
    const bounds = { halfWidth: 0, top: 0, bottom: 0 };
    const takeIn = (/** @type {?LiveSprite} */ sprite) => {
        for (const rect of sprite ? [sprite.target, ...graph.slices.map(it => sprite.slice(it)?.rect)] : []) {
            if (!rect) continue;
            bounds.halfWidth = Math.max(bounds.halfWidth, -rect.x, rect.x + rect.width);
            bounds.top = Math.min(bounds.top, rect.y);
            bounds.bottom = Math.max(bounds.bottom, rect.y + rect.height);
        }
    };
    graph.clips.forEach((_, clip) => tools.forEachFrame(graph, clip, sprite => {
        played.add(sprite.sheet);
        for (const it of [sprite, ...worn.map(sheet => sprite.equipment(sheet.name))]) takeIn(it);
    }));
    return {
        equipment: worn.map(it => ({ sheet: graph.sheets.indexOf(it), name: it.name, isPlayed: played.has(it.name) })),
        spriteBounds: played.size ? bounds : undefined,
    };
}

export class Engine {
    /** @param {PageData} data */
    constructor({ graph, files, model }) {
        this.loaded = parseGraph(graph, {
            files: new Map(files.map(file => [file.path, fromBase64(file.bytes)])),
            model: model && tools.modelFromCopy({ values: model.values, floats: fromBase64(model.floats) }),
        });
        this.character = this.loaded.createCharacter({ maxEvents: MOST_EVENTS, maxTrace: MOST_TRACE_STEPS });
        this.placement = new Placement();
        /** @type {Graph} */
        this.graph = { ...tools.describeGraph(this.loaded), ...describeSprites(this.loaded) };
    }

    /** @param {PageData} data */
    static async start(data) {
        await init(fromBase64(data.module));
        return new Engine(data);
    }

    /** @param {Input} input */
    applyInput(input) {
        tools.applyInput(this.character, input);
    }

    /** @param {number} seed */
    setSeed(seed) {
        this.character.seed = seed;
    }

    /**
     * Returns the clip that a variant plays in place of another, or -1 for -1.
     * @param {number} variant
     * @param {number} clip
     */
    variantClip(variant, clip) {
        return tools.variantClip(this.loaded, variant, clip);
    }

    /** @param {?number} dt seconds, or null to get the samples without advancing */
    update(dt) {
        if (dt === null) {
            this.character.resample();
        } else {
            this.character.update(dt);
            this.placement = this.placement.after(this.character.rootMotion);
        }
    }

    /**
     * Plays the steps on a new instance with the same seed, and returns them as a scenario. The text is empty if
     * that is too large.
     * @param {PlayedStep[]} steps
     * @param {string} graph as JSON: a path, or the graph itself
     */
    record(steps, graph) {
        return tools.recordScenario(this.loaded, steps, { graph, seed: this.character.seed });
    }

    snapshot() {
        return { state: this.character.save(), placement: this.placement };
    }

    /** @param {ReturnType<Engine['snapshot']>} snapshot */
    restore({ state, placement }) {
        this.character.restore(state);
        this.placement = placement;
    }

    /** @returns {Output} */
    output() {
        return tools.readOutput(this.character);
    }

    variables() {
        return tools.readVariables(this.character);
    }

    /**
     * Returns the sprite of each layer that has one, or what a piece of equipment has for it.
     * @param {number} equipment a sheet, or -1
     */
    sprites(equipment = -1) {
        const { layers, sheets, slices } = this.loaded;
        return layers.flatMap(layer => {
            const own = this.character.sprite(layer);
            const sprite = own && equipment >= 0 ? own.equipment(sheets[equipment].name) : own;
            if (!sprite) return [];
            const { frame, opacity, flipX, flipY, rotated, source, target, uv } = sprite;
            return [{
                clip: this.graph.clips.indexOf(sprite.clip), sheet: sheets.findIndex(it => it.name === sprite.sheet),
                frame, opacity, flipX, flipY, rotated, source: { ...source }, target: { ...target },
                uv: { x: uv.left, y: uv.top, width: uv.right - uv.left, height: uv.bottom - uv.top },
                slices: slices.map(name => sprite.slice(name) || NO_SLICE).map(({ rect, point }) =>
                    ({ rect: { ...rect }, hasPoint: !!point, point: { x: 0, y: 0, ...point } })),
            }];
        });
    }

    /** Returns each joint's position, with the character moved by its root motion so far. */
    joints() {
        return this.loaded.joints.length === 0 ? [] : this.placeJoints(this.character.jointMatrices());
    }

    /** @param {Float32Array} matrices */
    placeJoints(matrices) {
        return this.loaded.joints.map((_, joint) =>
            this.placement.place([0, 1, 2].map(axis => matrices[joint * MATRIX + TRANSLATION + axis])));
    }

    /**
     * @param {number} layer
     * @returns {Candidate[]}
     */
    candidates(layer) {
        return tools.readCandidates(this.character, layer);
    }

    /**
     * @param {number} transition
     * @returns {Test[]}
     */
    tests(transition) {
        return tools.readTests(this.character, transition);
    }

    /**
     * Returns the weights of a 2D tree's motions at the middle of each cell of an area, row by row from the top.
     * @param {number} node
     * @param {number} tree
     * @param {Box} area
     * @param {number} cells
     */
    weights(node, tree, area, cells) {
        return tools.treeWeights(this.loaded, node, tree, area, cells);
    }
}
