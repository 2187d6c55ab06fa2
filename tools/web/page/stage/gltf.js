// Reads the model's meshes and textures with GLTFLoader, from the files that the page holds. It makes no request.
import { fromBase64 } from '../loader.js';

const GLB_MAGIC = 'glTF', JSON_SIZE_AT = 12, JSON_AT = 20;
/** @type {Record<string, string>} By the byte with which the byte order mark starts. */
const UTF16 = { 0xFF: 'utf-16le', 0xFE: 'utf-16be' };

/**
 * GLTFLoader is stricter than the library. It takes no UTF-16, and no JSON that is padded with NULs.
 * @param {Uint8Array} bytes
 */
function tidied(bytes) {
    if (new TextDecoder().decode(bytes.subarray(0, GLB_MAGIC.length)) !== GLB_MAGIC)
        return new TextDecoder(UTF16[bytes[0]]).decode(bytes);
    const copy = bytes.slice();
    let end = JSON_AT + new DataView(copy.buffer).getUint32(JSON_SIZE_AT, true);
    while (copy[--end] === 0) copy[end] = ' '.charCodeAt(0);
    return copy.buffer;
}

/**
 * Makes a parser take its buffers and images from `read`.
 * @param {any} three
 * @param {any} parser
 * @param {(uri: string) => Uint8Array} read
 * @param {Set<string>} lostImages gets the name of each image that cannot be shown
 */
function redirect(three, parser, read, lostImages) {
    const { buffers, images, textures } = parser.json, loadChunk = parser.loadBuffer.bind(parser);
    const lose = (/** @type {number} */ id) => {
        const { uri = 'data:', name = `image ${id}` } = images[id] || {};
        lostImages.add(/^data:/i.test(uri) ? name : uri);
        return null;
    };
    /** @param {{uri?: string, bufferView?: number}} image */
    const decode = async ({ uri, bufferView }) => {
        const bytes = uri === undefined ? await parser.getDependency('bufferView', bufferView) : read(uri);
        return createImageBitmap(new Blob([bytes]), { premultiplyAlpha: 'none', colorSpaceConversion: 'none' });
    };
    parser.json.animations = []; // The library plays them.
    parser.loadBuffer = async (/** @type {number} */ id) => {
        if (id === 0 && buffers[id].uri === undefined) return loadChunk(id);
        return read(buffers[id].uri).buffer;
    };
    // If this fails, GLTFLoader goes on without the texture.
    parser.loadImageSource = (/** @type {number} */ id) => decode(images[id]).then(
        bitmap => Object.assign(new three.Texture(bitmap), { needsUpdate: true }), () => Promise.reject(lose(id)));
    // This takes the place of the plugin for KTX2, whose decoder the page lacks. Null lets a fallback image be used.
    const name = 'KHR_texture_basisu';
    const loadTexture = (/** @type {number} */ id) => {
        const compressed = textures[id].extensions?.[name];
        return compressed && textures[id].source === undefined ? Promise.resolve(lose(compressed.source)) : null;
    };
    return { name, loadTexture };
}

/**
 * Returns the model's scene, and the names of the images that it has to do without. An error's message is for the user.
 * @param {any} three
 * @param {NonNullable<PageData['model']>} model
 * @param {Map<string, Uint8Array>} files
 */
export async function readScene(three, model, files) {
    const fileAt = (/** @type {string} */ path) => {
        const bytes = files.get(path);
        if (!bytes) throw new Error(`'${path}' was not found when the page was made`);
        return bytes;
    };
    const read = (/** @type {string} */ uri) => /^data:/i.test(uri) ? fromBase64(uri.slice(uri.indexOf(',') + 1))
        : fileAt(model.sideFiles.find(it => it.uri === uri)?.path ?? uri);
    /** @type {Set<string>} */
    const lostImages = new Set();
    const loader = new three.GLTFLoader().setMeshoptDecoder(three.MeshoptDecoder);
    loader.register((/** @type {any} */ parser) => {
        if (parser.json.extensionsUsed?.includes('KHR_draco_mesh_compression'))
            throw new Error('its meshes are compressed with Draco. Export it with meshopt, or uncompressed');
        // A file need not have a scene.
        const { nodes = [], scenes = [] } = parser.json;
        const children = new Set(nodes.flatMap((/** @type {any} */ it) => it.children || []));
        if (!scenes.length) parser.json.scenes = [{ nodes: [...nodes.keys()].filter(id => !children.has(id)) }];
        return redirect(three, parser, read, lostImages);
    });
    const { scene } = await loader.parseAsync(tidied(fileAt(model.path)), '');
    return { scene, lostImages: [...lostImages] };
}
