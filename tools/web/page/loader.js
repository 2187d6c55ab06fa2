// Loads a text of the graph with the files that the page holds. The page and its worker each have one loader.
import { Load, ModelCache, initFrom } from '../package/lib/load.js';
import { c } from '../package/lib/wasm.js';
import { library } from './libraries.js';

/** The page does not hold the images as files, so only the command can check them. */
export const IMAGE_WARNINGS = ['missing-image', 'image-mismatch'];

/** @param {string} text */
export function fromBase64(text) {
    const binary = atob(text);
    const bytes = new Uint8Array(binary.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
    return bytes;
}

export class Loader {
    /** @param {Pick<PageData, 'files'>} data */
    constructor({ files }) {
        this.options = {
            files: new Map(files.map(file => [file.path, fromBase64(file.bytes)])),
            meshopt: library('three')?.MeshoptDecoder,
            cache: new ModelCache(),
        };
    }

    /** @param {Pick<PageData, 'files' | 'module'>} data */
    static async start(data) {
        const starting = initFrom(undefined, async () => ({ default: data.module }));
        await Promise.all([starting, library('three')?.MeshoptDecoder.ready]);
        return new Loader(data);
    }

    /**
     * Throws an AnimgraphError if the text has errors.
     * @param {string} text
     */
    load(text) {
        return new Load('<memory>', this.options).attempt(new TextEncoder().encode(text));
    }

    /**
     * Also searches the graph and its model for warnings, which may take seconds.
     * @param {string} text
     */
    loadWithChecks(text) {
        const options = { ...this.options, checks: true, allow: IMAGE_WARNINGS };
        return new Load('<memory>', options).attempt(new TextEncoder().encode(text), c.js_load_with_art);
    }
}
