// Packs what GLTFLoader has loaded as a small GLB file, so that a model is neither fetched nor decompressed twice.
import { wrongType } from '../arguments.js';

const GLB_MAGIC = 0x46546C67, GLB_VERSION = 2, JSON_CHUNK = 0x4E4F534A, BINARY_CHUNK = 0x004E4942;
const HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8;

/** @param {number} size */
const padded = size => Math.ceil(size / 4) * 4;

/**
 * Returns the ids of the buffer views that animations and skins read.
 * @param {any} json
 * @returns {Set<number>}
 */
function neededViews({ animations = [], skins = [], accessors = [] }) {
    const ids = skins.map((/** @type {any} */ skin) => skin.inverseBindMatrices);
    for (const { samplers } of animations) for (const { input, output } of samplers) ids.push(input, output);
    const views = ids.filter((/** @type {number} */ id) => accessors[id]).flatMap((/** @type {number} */ id) => {
        const { bufferView, sparse } = accessors[id];
        return sparse ? [bufferView, sparse.indices.bufferView, sparse.values.bufferView] : [bufferView];
    });
    return new Set(views.filter((/** @type {unknown} */ id) => id !== undefined));
}

/**
 * @param {object} json
 * @param {Array<{ offset: number, bytes: Uint8Array }>} pieces
 * @param {number} binarySize a multiple of 4
 */
function writeGlb(json, pieces, binarySize) {
    const text = new TextEncoder().encode(JSON.stringify(json)), textAt = HEADER_BYTES + CHUNK_HEADER_BYTES;
    const binaryAt = textAt + padded(text.length) + CHUNK_HEADER_BYTES, file = new Uint8Array(binaryAt + binarySize);
    const writeWords = (/** @type {number} */ at, /** @type {number[]} */ words) =>
        words.forEach((word, i) => new DataView(file.buffer).setUint32(at + 4 * i, word, true));
    writeWords(0, [GLB_MAGIC, GLB_VERSION, file.length, padded(text.length), JSON_CHUNK]);
    file.fill(' '.charCodeAt(0), textAt, binaryAt).set(text, textAt);
    writeWords(binaryAt - CHUNK_HEADER_BYTES, [binarySize, BINARY_CHUNK]);
    for (const { offset, bytes } of pieces) file.set(bytes, binaryAt + offset);
    return file;
}

/** @param {any} gltf */
export async function modelOf(gltf) {
    if (!gltf || !gltf.parser) throw wrongType('the argument of modelOf', 'what GLTFLoader gives', gltf);
    const { parser } = gltf, { asset, nodes, meshes, skins, animations, accessors, bufferViews = [] } = parser.json;
    // The library reads no other view, but they keep their places.
    const views = bufferViews.map(() => ({ buffer: 0, byteLength: 1 }));
    const pieces = [];
    let size = 4;
    for (const id of neededViews(parser.json)) {
        const bytes = new Uint8Array(await parser.getDependency('bufferView', id));
        views[id] = { buffer: 0, byteOffset: size, byteLength: bytes.length, byteStride: bufferViews[id].byteStride };
        pieces.push({ offset: size, bytes });
        size += padded(bytes.length);
    }
    const { materials, cameras, extensions } = parser.json; // which animations may point into
    const json = { asset, nodes, meshes, skins, animations, accessors, materials, cameras, extensions };
    return writeGlb({ ...json, bufferViews: views, buffers: [{ byteLength: size }] }, pieces, size);
}
