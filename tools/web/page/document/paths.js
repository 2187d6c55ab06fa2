// Leads from the parts of a loaded graph to their paths in its text, and back.
import { itemAt, startsWith } from './tree.js';

/** @typedef {Partial<Record<'node' | 'transition' | 'motion' | 'clip' | 'variable' | 'layer', number>>} Part */

export class GraphPaths {
    /**
     * @param {Graph} graph
     * @param {import('./version.js').Version} version that it was loaded from
     */
    constructor(graph, version) {
        this.graph = graph;
        this.version = version;
        this.nodes = graph.nodes.map(it => this.nodePath(it));
        this.transitions = graph.transitions.map(({ place }) => {
            const path = version.pathAtByte(place);
            const isListed = typeof path[path.length - 1] === 'number' && path[path.length - 2] === 'transitions';
            return isListed || (path[path.length - 1] === 'next' && path[path.length - 3] === 'nodes') ? path : null;
        });
    }

    /**
     * A built-in node that the file does not list has the place of what it is in.
     * @param {GraphNode} node
     */
    nodePath({ place, parent }) {
        const path = this.version.pathAtByte(place);
        return path[path.length - 2] === 'nodes' && place !== this.graph.nodes[parent]?.place ? path : null;
    }

    /**
     * @param {number} node
     * @param {number} index into its motions
     * @returns {?Path}
     */
    motionPath(node, index) {
        const { motions, options } = this.graph.nodes[node], { parent } = motions[index];
        const around = parent < 0 ? this.nodes[node] : this.motionPath(node, parent);
        if (!around) return null;
        if (parent >= 0) return [...around, 'motions', index - motions.findIndex(it => it.parent === parent)];
        return [...around, 'motion', ...options.length ? ['random', options.findIndex(it => it.motion === index)] : []];
    }

    /**
     * A transition that comes from `next` has the path of that key. One that is only implied has none.
     * @param {Part} part
     * @returns {?Path}
     */
    pathOf({ node = -1, transition = -1, motion = -1, clip = -1, variable = -1, layer = -1 }) {
        if (transition >= 0) return this.transitions[transition];
        if (node >= 0) return motion < 0 ? this.nodes[node] : this.motionPath(node, motion);
        if (clip >= 0) return ['clips', this.graph.clips[clip]];
        if (variable >= 0) return ['variables', this.graph.variables[variable].name];
        return layer < 0 ? null : layer ? ['layers', layer - 1] : [];
    }

    /**
     * Returns the innermost node or transition that holds a place, and its layer. Each is -1 if there is none.
     * @param {Path} path
     */
    partAround(path) {
        const holds = (/** @type {?Path} */ it) => !!it && startsWith(path, it);
        const transition = this.transitions.findIndex(holds);
        const depths = this.nodes.map(it => it && holds(it) ? it.length : 0);
        const deepest = depths.reduce((a, b) => Math.max(a, b), 0);
        const node = transition < 0 && deepest ? depths.indexOf(deepest) : -1;
        const layer = path[0] === 'layers' && typeof path[1] === 'number' ? path[1] + 1 : -1;
        return { node, transition, layer: layer < this.graph.layers.length ? layer : -1 };
    }

    /**
     * Returns what a selection in an earlier graph is in this one. What the edit has removed is no longer selected.
     * @param {Session['selection']} selection
     * @param {GraphPaths} earlier
     * @returns {Session['selection']}
     */
    carry({ node, path }, earlier) {
        if (!path) {
            const old = earlier.graph.nodes[node];
            const same = this.graph.nodes.findIndex(it => old && it.path === old.path && it.layer === old.layer);
            return { node: same, transition: -1, path };
        }
        const isRemoved = itemAt(earlier.version.root, path) && !itemAt(this.version.root, path);
        const around = this.partAround(isRemoved ? [] : path);
        return { node: around.node, transition: around.transition, path: isRemoved ? null : path };
    }
}
