// Loads a graph. The library opens files as it goes and cannot wait, so loadGraph tries with the files that it has,
// fetches those that were missed, and tries again.
import { NO_OPTIONS, checkInteger, checkOptions, checkSeconds, isFloat, wrongNumber, wrongType } from './arguments.js';
import { AnimgraphError, errorOf, takeReport } from './errors.js';
import { bytesOf, folderOf, locate, locateBeside, nameOf, readFile } from './files.js';
import { Graph } from './graph.js';
import { Resource } from './resource.js';
import { readLayouts, structs } from './structs.js';
import { allocate, c, copyIn, heap, heapBytes, host, lackingError, out, readOut, readText, startModule,
    withTemporaries } from './wasm.js';

/** @typedef {import('../index.js').LoadOptions} LoadOptions */
/** @typedef {(address: number) => number} Keep */

const OPTIONS = {
    name: 'string', files: 'object', model: 'any', cache: 'object', meshopt: 'object', checks: 'boolean',
    allow: 'object', clips: 'object', replacements: 'object', rootJoint: 'string', maxPlaybacks: 'number',
    maxErrorMm: 'number', maxMegabytes: 'number',
};
const CLIP_OPTIONS = { duration: 'number', loop: 'boolean' };
const LOOP = 1, PLAY_ONCE = 2;
/** The paths that stand for the option `model`. The buffers of a model from a URL are beside it, in that folder. */
const GIVEN_MODEL = '<model>', MODEL_FOLDER = '<model>/', FETCHED_MODEL = `${MODEL_FOLDER}file`;

/** @type {?Promise<void>} */
let starting = null;

/**
 * Only the first call starts a module.
 * @param {unknown} module
 * @param {import('./wasm.js').ImportModule} importModule
 */
export function initFrom(module, importModule) {
    if (!starting) {
        starting = startModule(module, importModule).then(readLayouts);
        starting.catch(() => starting = null);
    }
    return starting;
}

export class ModelCache {
    constructor() {
        /** @type {?Resource} It is made on first use, so that a cache may be created before the module has started. */
        this.resource = null;
        this.address = 0;
    }

    open() {
        if (!this.resource) {
            this.resource = new Resource('model cache', null);
            this.address = this.resource.hold(c.ag_model_cache_create(0), c.ag_model_cache_destroy);
        }
        return this.resource;
    }

    free() {
        if (this.resource) this.resource.free();
    }
}

/**
 * Wraps a method of meshoptimizer's decoder as the C function, which returns 0 unless it fails.
 * @param {(target: Uint8Array, count: number, stride: number, source: Uint8Array) => void} decode
 * @returns {(...numbers: number[]) => number}
 */
const meshoptFunction = decode => (target, count, stride, source, size) => {
    try {
        const bytes = heapBytes();
        decode(bytes.subarray(target, target + count * stride), count, stride, bytes.subarray(source, source + size));
        return 0;
    } catch (failure) {
        return -1;
    }
};

/**
 * Writes an array of structs from the members of an object.
 * @template T
 * @param {Keep} keep
 * @param {typeof structs[string]} struct
 * @param {Array<[string, T]>} members
 * @param {(value: T) => Record<string, number | boolean | undefined>} fieldsOf all but `name`
 */
function writeNamed(keep, struct, members, fieldsOf) {
    const first = keep(allocate(members.length * struct.size));
    members.forEach(([name, value], i) =>
        struct.write(first + i * struct.size, { name: keep(copyIn(name)), ...fieldsOf(value) }));
    return first;
}

/**
 * @param {LoadOptions} options
 * @param {'files' | 'clips' | 'replacements'} key of an option that holds things by their names
 * @returns {Array<[string, any]>}
 */
function entriesOf(options, key) {
    const named = options[key] || {};
    if (Array.isArray(named)) throw wrongType(`the option '${key}'`, 'a plain object or a Map', named);
    return named instanceof Map ? [...named] : Object.entries(named);
}

/** @param {any} options */
function checkLoadOptions(options) {
    checkOptions(options, OPTIONS);
    const { allow, cache, meshopt, model, maxErrorMm = 0, maxPlaybacks = 1, maxMegabytes = 1 } = options;
    if (allow && !Array.isArray(allow)) throw wrongType("the option 'allow'", 'an array', allow);
    if (cache && !(cache instanceof ModelCache)) throw wrongType("the option 'cache'", 'a ModelCache', cache);
    if (meshopt && !meshopt.decodeVertexBuffer) throw wrongType("the option 'meshopt'", 'a MeshoptDecoder', meshopt);
    if (model && (model.parser || model.isObject3D)) {
        throw new TypeError("the option 'model' takes no object of three.js: give it `await modelOf(gltf)`");
    }
    if (!isFloat(maxErrorMm)) throw wrongNumber("the option 'maxErrorMm'", 'a finite number', maxErrorMm);
    checkInteger("the option 'maxPlaybacks'", maxPlaybacks, 1, 8);
    checkInteger("the option 'maxMegabytes'", maxMegabytes, 1, 2047);
    for (const [name, clip] of entriesOf(options, 'clips')) {
        if (!clip || typeof clip !== 'object') throw wrongType(`the clip '${name}'`, 'an object', clip);
        checkOptions(clip, CLIP_OPTIONS);
        if (clip.duration !== undefined) checkSeconds(`the duration of the clip '${name}'`, clip.duration);
    }
    for (const [name, clip] of entriesOf(options, 'replacements')) {
        if (typeof clip !== 'string') throw wrongType(`the replacement for '${name}'`, "a clip's name", clip);
    }
}

/** @param {import('../index.js').ClipDetails} clip */
function clipFields(clip) {
    const loop = clip.loop === undefined ? 0 : clip.loop ? LOOP : PLAY_ONCE;
    return { duration: clip.duration, pose: clip.duration === 0, loop };
}

/**
 * @param {Keep} keep
 * @param {string} name
 * @param {LoadOptions} options
 */
function writeRigOptions(keep, name, options) {
    const text = (/** @type {string | undefined} */ it) => it ? keep(copyIn(`${it}`)) : 0;
    const clips = entriesOf(options, 'clips'), replacements = entriesOf(options, 'replacements');
    const address = structs.rigOptions.write(keep(allocate(structs.rigOptions.size)), {
        graphFileName: text(name),
        graphSkipChecks: !options.checks,
        graphAllow: text((options.allow || []).join(',')),
        graphMaxPlaybacks: options.maxPlaybacks,
        graphClips: writeNamed(keep, structs.clipDetails, clips, clipFields),
        graphClipCount: clips.length,
        graphReplacements: writeNamed(keep, structs.clipReplacement, replacements, it => ({ replacement: text(it) })),
        graphReplacementCount: replacements.length,
        modelFileMaxErrorMm: options.maxErrorMm,
        modelFileMaxMegabytes: options.maxMegabytes,
        rootJoint: text(options.rootJoint),
        optionalModel: true,
        cache: options.cache instanceof ModelCache ? options.cache.address : 0,
    });
    c.js_use_host(address, +!!options.meshopt);
    return address;
}

/** One graph on its way in. Paths are as the graph gives them, relative to its folder. */
export class Load {
    /**
     * @param {string} name
     * @param {LoadOptions} options
     */
    constructor(name, options) {
        checkLoadOptions(options);
        const { model } = options;
        this.name = options.name || name;
        this.options = options;
        /** @type {Map<string, Uint8Array>} */
        this.files = new Map();
        /** @type {Map<string, URL>} The files that are not beside the graph. */
        this.places = new Map();
        /** @type {Set<string>} What the last attempt asked for in vain. */
        this.missed = new Set();
        for (const [path, file] of entriesOf(options, 'files')) this.give(path, file);
        this.modelPath = typeof model === 'string' ? model : model instanceof URL ? FETCHED_MODEL : GIVEN_MODEL;
        if (model && typeof model !== 'string') this.give(this.modelPath, model);
    }

    /**
     * @param {string} path
     * @param {unknown} file
     */
    give(path, file) {
        if (file instanceof URL) this.places.set(normalized(path), file);
        else this.files.set(normalized(path), bytesOf(`the file '${path}'`, file));
    }

    /**
     * @param {string} path
     * @param {?(string | URL)} graph where the graph is, if it was read from somewhere
     */
    placeOf(path, graph) {
        const { model } = this.options, given = this.places.get(path);
        if (given) return given;
        const isBesideModel = model instanceof URL && path.startsWith(MODEL_FOLDER);
        if (isBesideModel) return locateBeside(model, path.slice(MODEL_FOLDER.length));
        return locateBeside(graph || locate(this.name), path);
    }

    /**
     * Does what host.c says. It must not throw, since the library is waiting.
     * @param {number} pathAddress
     * @param {number} sizeAddress
     */
    openFile(pathAddress, sizeAddress) {
        const full = readText(pathAddress), folder = folderOf(this.name);
        const path = normalized(full.startsWith(folder) ? full.slice(folder.length) : full);
        const bytes = this.files.get(path);
        if (!bytes) this.missed.add(path);
        const address = bytes ? c.calloc(bytes.length + 1, 1) : 0;
        if (!bytes || !address) return 0;
        heapBytes().set(bytes, address);
        heap().setUint32(sizeAddress, bytes.length, true);
        return address;
    }

    /**
     * Returns the address of the model that the options give, or 0.
     * @param {Keep} keep
     * @param {Resource} resource
     * @param {number} rigOptions
     */
    loadModel(keep, resource, rigOptions) {
        const { model } = this.options;
        if (!model) return 0;
        if (!c.ag_model_load_file) throw lackingError();
        const full = this.modelPath.startsWith('/') ? this.modelPath : folderOf(this.name) + this.modelPath;
        const address = c.ag_model_load_file(keep(copyIn(full)), rigOptions + structs.rigOptions.at.modelFile, out);
        const report = takeReport(readOut());
        if (!address) throw errorOf(report);
        return resource.hold(address, c.ag_model_destroy);
    }

    /**
     * @param {Uint8Array} text
     * @param {typeof c.ag_rig_load_memory} loadRig
     */
    attempt(text, loadRig = c.ag_rig_load_memory) {
        const { cache } = this.options, meshopt = /** @type {any} */ (this.options.meshopt);
        const resource = new Resource('graph', cache instanceof ModelCache ? cache.open() : null);
        this.missed.clear();
        let lacksCode = false;
        host.lacking = () => {
            lacksCode = true;
            return 0;
        };
        host.openFile = (path, size) => this.openFile(path, size);
        host.decodeAttributes = meshoptFunction((...all) => meshopt.decodeVertexBuffer(...all));
        host.decodeIndices = meshoptFunction((...all) => meshopt.decodeIndexSequence(...all));
        try {
            return withTemporaries(keep => {
                const options = writeRigOptions(keep, this.name, this.options);
                const model = this.loadModel(keep, resource, options);
                heap().setInt32(options + structs.rigOptions.at.model, model, true);
                const rig = loadRig(keep(copyIn(text)), text.length, options, out);
                const report = takeReport(readOut());
                if (rig) resource.hold(rig, c.ag_rig_destroy);
                if (lacksCode) throw lackingError();
                if (!rig) throw errorOf(report);
                return new Graph(resource, rig, report.diagnostics);
            });
        } catch (failure) {
            resource.free();
            throw failure;
        } finally {
            for (const name of Object.keys(host)) delete host[name];
        }
    }
}

/** @param {string} path */
const normalized = path => path.replace(/^(\.\/)+/, '');

/** @param {unknown} failure */
const causeOf = failure => failure instanceof Error ? failure.message : `${failure}`;

/**
 * @param {unknown} source
 * @param {LoadOptions} options
 */
export function parseGraph(source, options = NO_OPTIONS) {
    if (!structs.frame) throw new Error('animgraph has not started: `await init()` first, or use loadGraph');
    return new Load('<memory>', options).attempt(bytesOf('the graph', source));
}

/** @param {string | URL} place */
async function readGraph(place) {
    try {
        return await readFile(place);
    } catch (failure) {
        const file = nameOf(place), code = 'unreadable', message = `cannot read the file: ${causeOf(failure)}`;
        const nowhere = { line: 0, column: 0, excerpt: '', related: null, node: -1, transition: -1 };
        const diagnostic = { severity: /** @type {const} */ ('error'), code, message, file, ...nowhere };
        throw errorOf({ diagnostics: [diagnostic], text: `${file}: error: ${message} [${code}]` });
    }
}

/**
 * @param {() => Promise<void>} init
 * @param {unknown} source
 * @param {LoadOptions} options
 */
export async function loadGraphAfter(init, source, options = NO_OPTIONS) {
    if (typeof source === 'string' && /^\s*\{|\n/.test(source)) {
        throw new TypeError("loadGraph takes a graph's path or URL; for its text, use parseGraph");
    }
    const place = typeof source === 'string' || source instanceof URL ? locate(source) : null;
    const load = new Load(place === null ? '<memory>' : nameOf(place), options);
    const reading = place === null ? bytesOf('the graph', source) : readGraph(place);
    const [text] = await Promise.all([reading, init(), options.meshopt && options.meshopt.ready]);
    /** @type {Map<string, string>} The cause, for each file that cannot be read. */
    const causes = new Map();
    const fetchFile = async (/** @type {string} */ path) => {
        try {
            load.files.set(path, await readFile(load.placeOf(path, place)));
        } catch (failure) {
            causes.set(path, causeOf(failure));
        }
    };
    for (;;) {
        try {
            return load.attempt(text);
        } catch (failure) {
            if (!(failure instanceof AnimgraphError)) throw failure;
            const wanted = [...load.missed].filter(path => !causes.has(path));
            if (!wanted.length) {
                for (const [path, cause] of causes) failure.message += `\n${path}: ${cause}`;
                throw failure;
            }
            await Promise.all(wanted.map(fetchFile));
        }
    }
}
