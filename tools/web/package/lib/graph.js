// A loaded graph: what it holds, and the names by which its characters are driven.
import { NO_OPTIONS, wrongType } from './arguments.js';
import { Character } from './character.js';
import { Crowd } from './crowd.js';
import { NO_VARIANT } from './instance.js';
import { Names, readNames } from './names.js';
import { PoseBuffers } from './pose.js';
import { readInts, structs } from './structs.js';
import { c, copyIn, readText, withTemporaries } from './wasm.js';

/** @typedef {import('../index.js').Graph} PublicGraph */

/** These are in the order of ag_type and ag_node_kind. */
export const VARIABLE_TYPES = /** @type {const} */ (['float', 'int', 'bool', 'trigger']);
export const NODE_KINDS = /** @type {const} */ (['plain', 'sub-graph', 'entry', 'exit', 'any']);

/** @param {any} info whose `meta` is still text */
const withMeta = info => ({ ...info, meta: JSON.parse(info.meta) });

/** @param {number} graph */
function describeClips(graph) {
    return structs.clipInfo.describeAll(c.ag_describe_clip, graph).map((clip, id) => ({
        ...withMeta(clip),
        events: structs.clipEventInfo.describeAll(c.ag_describe_clip_event, graph, NO_VARIANT, id),
    }));
}

/** @param {number} model */
function describeJoints(model) {
    return structs.jointInfo.describeAll(c.ag_describe_joint, model).map(it => ({
        name: it.name,
        parent: it.parent,
        rest: { translation: it.restTranslation, rotation: it.restRotation, scale: it.restScale },
    }));
}

/** @param {number} model */
function describeSkins(model) {
    return structs.skinInfo.describeAll(c.ag_describe_skin, model)
        .map(it => ({ name: it.name, joints: readInts(it.joints, it.jointCount) }));
}

/** @param {number} model */
function describeCurves(model) {
    return structs.curveInfo.describeAll(c.ag_describe_curve, model).map(({ name, width, joint, partNames }) =>
        ({ name, width, joint, parts: partNames ? readInts(partNames, width).map(readText) : null }));
}

/** @implements {PublicGraph} */
export class Graph {
    /**
     * @param {import('./resource.js').Resource} resource
     * @param {number} rig
     * @param {import('../index.js').Diagnostic[]} warnings
     */
    constructor(resource, rig, warnings) {
        const address = c.ag_rig_graph(rig), model = c.ag_rig_model(rig);
        this.resource = resource;
        this.rig = rig;
        this.address = address;
        this.model = model;
        this.hasRootJoint = c.ag_rig_root_joint(rig) >= 0;
        this.warnings = warnings;
        const { description, meta } = withMeta(structs.graphInfo.describe(c.ag_describe_graph, address));
        this.description = description;
        this.meta = meta;
        /** @type {import('../index.js').Variable[]} */
        this.variables = structs.variableInfo.describeAll(c.ag_describe_variable, address)
            .map(it => ({ ...withMeta(it), type: VARIABLE_TYPES[it.type] }));
        this.layers = readNames(c.ag_layer_name, address);
        this.tags = readNames(c.ag_tag_name, address);
        this.variants = readNames(c.ag_variant_name, address);
        this.slices = readNames(c.ag_slice_name, address);
        this.clips = describeClips(address);
        this.nodes = structs.nodeInfo.describeAll(c.ag_describe_node, address).map(it => (
            { path: it.path, layer: this.layers[it.layer], kind: NODE_KINDS[it.kind], slot: !!it.slot }));
        this.sheets = structs.sheetInfo.describeAll(c.ag_describe_sheet, address)
            .map((it, _, all) => ({ ...withMeta(it), follows: it.follows < 0 ? null : all[it.follows].name }));
        this.joints = describeJoints(model);
        this.skins = describeSkins(model);
        this.curves = describeCurves(model);
        this.names = this.indexNames();
        this.poseBuffers = model ? new PoseBuffers(this) : null;
        /** @type {Map<number, string>} The texts of events by their addresses, so that each is decoded once. */
        this.texts = new Map();
        /** An instance through which a crowd's members are changed. */
        this.spareInstance = resource.hold(c.ag_instance_create(address), c.ag_instance_destroy);
    }

    indexNames() {
        const of = (/** @type {string} */ kind, /** @type {string[]} */ list) => new Names('the graph', kind, list);
        const nameOf = (/** @type {{ name: string }} */ it) => it.name;
        return {
            variables: of('variable', this.variables.map(nameOf)),
            layers: of('layer', this.layers),
            clips: of('clip', this.clips.map(nameOf)),
            events: of('event', readNames(c.ag_event_name_text, this.address)),
            tags: of('tag', this.tags),
            variants: of('variant', this.variants),
            sheets: of('sheet', this.sheets.map(nameOf)),
            slices: of('slice', this.slices),
            joints: new Names('the model', 'joint', this.joints.map(nameOf)),
            curves: new Names('the model', 'curve', this.curves.map(nameOf)),
            nodes: this.layers.map(layer =>
                new Names(`the layer '${layer}'`, 'node', this.nodes.map(it => it.layer === layer ? it.path : null))),
        };
    }

    /** @param {string} [name] */
    layerId(name) {
        return name === undefined ? 0 : this.names.layers.id(name);
    }

    /**
     * Without a layer, the node is in the first that has one of that path.
     * @param {string} path
     * @param {string} [layer]
     */
    nodeId(path, layer) {
        const { nodes } = this.names;
        for (let i = 0; layer === undefined && i < nodes.length; i++) {
            if (nodes[i].ids.has(path)) return nodes[i].id(path);
        }
        if (layer === undefined) throw new Names('the graph', 'node', this.nodes.map(it => it.path)).unknown(path);
        return nodes[this.layerId(layer)].id(path);
    }

    /**
     * Returns the id of a variable that must have a certain type.
     * @param {string} name
     * @param {string} type
     * @param {string} method
     */
    variableOfType(name, type, method) {
        const id = this.names.variables.id(name), actual = this.variables[id].type;
        if (actual !== type) throw new TypeError(`${method}() needs a ${type}, but the type of '${name}' is ${actual}`);
        return id;
    }

    /** @param {number} address of a text in the graph, or 0 */
    textAt(address) {
        if (!address) return null;
        if (!this.texts.has(address)) this.texts.set(address, readText(address));
        return /** @type {string} */ (this.texts.get(address));
    }

    /** @param {string} name */
    findJoint(name) {
        this.resource.check();
        const { joints } = this.names;
        if (typeof name === 'string' && !joints.ids.has(name)) {
            const byRole = withTemporaries(keep => c.ag_find_joint(this.model, keep(copyIn(name))));
            if (byRole >= 0) joints.ids.set(name, byRole);
        }
        return joints.id(name);
    }

    /** @param {import('../index.js').CharacterOptions} options */
    createCharacter(options = NO_OPTIONS) {
        return new Character(this, options);
    }

    /**
     * @param {number} size
     * @param {import('../index.js').CrowdOptions} options
     */
    createCrowd(size, options = NO_OPTIONS) {
        return new Crowd(this, size, options);
    }

    free() {
        this.resource.free();
    }
}

/** @param {unknown} graph */
export function asGraph(graph) {
    if (!(graph instanceof Graph)) throw wrongType('the graph', 'one from loadGraph or parseGraph', graph);
    graph.resource.check();
    return graph;
}
