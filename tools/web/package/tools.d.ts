// What an editor or a debugger needs beyond a game. animgraph's viewer is built on this, and it may change with any
// release. An id is an index into one of the shape's lists, or -1 for none. These calls make new objects.
import type { Character, EventKind, Graph, Rect, Sprite } from './index.js';

// ---- The graph's shape ----

export function describeGraph(graph: Graph): GraphShape;
/** Lists the graph's `ik`, which needs a model. */
export function describeIk(graph: Graph): IkSolver[];
/** Visits every frame of every facing of a sprite clip. */
export function forEachFrame(graph: Graph, clip: number, visit: (sprite: Sprite) => void): void;
/** Returns the clip that a variant plays in place of another. */
export function variantClip(graph: Graph, variant: number, clip: number): number;
/** Returns the weights of a 2D tree's motions at the middle of each cell of an area, row by row from the top. */
export function treeWeights(graph: Graph, node: number, tree: number, area: Rect, cells: number): Float32Array;

export interface GraphShape {
    description: string | null;
    variables: Variable[];
    nodes: GraphNode[];
    transitions: Transition[];
    layers: string[];
    clips: string[];
    events: string[];
    tags: string[];
    variants: string[];
    slices: string[];
    windows: number[]; // the name of each of the clips' events that is a window
    facingVariables: number[]; // for each clip
    joints: Array<{ name: string, parent: number }>;
    skinned: number[]; // the joints of all skins
}

export interface Variable {
    name: string;
    description: string | null;
    type: 'float' | 'int' | 'bool' | 'trigger';
    value: number;
    min: number;
    max: number;
}

export interface GraphNode {
    path: string;
    description: string | null;
    kind: 'plain' | 'sub-graph' | 'entry' | 'exit' | 'any';
    layer: number;
    parent: number; // the sub-graph that lists it
    place: number; // its byte offset in the file, as UTF-8 without a byte order mark
    speedVariable: number;
    isSlot: boolean;
    tags: number[];
    options: Array<{ weight: number, motion: number }>; // of its `random`; `motion` is an index into its motions
    motions: Motion[];
}

/** `parent` is an index into the node's motions. `x` and `y` are the variables that a tree blends by. */
export interface Motion { clip: number, parent: number, x: number, y: number, threshold: number[] }

/** A variable, or else a number. */
export interface IkInput { variable: number, number: number }

export interface IkSolver {
    type: string;
    joints: number[]; // feet have the pelvis, and then three for each leg
    target: IkInput[];
    pole: IkInput[] | null;
    grounds: IkInput[]; // one for each leg
}

export interface Transition {
    from: number[];
    tags: number[]; // those in its `from`, whose nodes are among the above
    to: number;
    place: number; // as for a node
    when: string | null;
    exitTime: number; // cycles; this and `until` are negative if it has none
    until: number;
    after: number[]; // seconds: the least and the most; negative if it has none
    everyLoop: boolean;
    duration: number; // seconds, or cycles if `relative`
    relative: boolean;
}

// ---- Inside a character ----

/** An input that the library refuses does nothing. */
export function applyInput(character: Character, input: Input): void;
/** The trace is empty unless the character was created with `maxTrace`. */
export function readOutput(character: Character): Output;
/**
 * A fast look at an update in which only time passed: the layer, clip and weight of each sample of at least that weight.
 * It is null if the update had an event or a transition, or if the variant is no longer the one given.
 */
export function readQuietWeights(character: Character, variant: number, least: number): Float32Array | null;
/** `target` is the value that a damped float is moving towards. */
export function readVariables(character: Character): Array<{ value: number, target: number }>;
export function readCandidates(character: Character, layer: number): Candidate[];
/** Gives the tests of a transition's condition, whether or not the transition is a candidate. */
export function readTests(character: Character, transition: number): Test[];

export type Input =
    | { variable: number, value: number }
    | { variant: number, fade: number }
    | { stop: number, fade: number } // `stop` is a layer
    | PlayRequest;

/** The fields are those of ag_play_options. `clip` is for a slot. */
export interface PlayRequest {
    node: number;
    clip: number;
    fade: number;
    offset: number;
    speed: number;
    restart: boolean;
    force: boolean;
    inertial: boolean;
}

export interface Output {
    layers: LayerState[];
    samples: Sample[];
    events: GraphEvent[];
    trace: TraceStep[];
    overflow: number;
    variant: number;
}

export interface Playback {
    node: number;
    weight: number;
    position: number;
    loops: boolean;
    option: number;
    slotClip: number;
    speed: number;
}

/** What an event or an open window carries. Unless it is a clip's, `name` is a node's path. */
export interface Payload { name: string, value: number, text: string | null }
export interface LayerState { node: number, weight: number, fade: number, playbacks: Playback[], windows: Payload[] }
export interface Sample { layer: number, clip: number, weight: number, time: number, mirror: boolean }
export interface GraphEvent extends Payload { layer: number, kind: EventKind, time: number }

/** A hop continues the route of the step before it. A request to play has no transition. */
export interface TraceStep {
    kind: 'transition' | 'hop' | 'play' | 'play-refused';
    time: number;
    layer: number;
    transition: number;
    from: number;
    to: number;
}

export interface Candidate { transition: number, holds: boolean, why: string }
export interface Test { text: string, holds: boolean, toBlame: boolean, left: Operand, right: Operand }
export interface Operand {
    variable: number;
    call: 'length' | 'window' | 'in' | 'tagged' | null;
    arguments: number[]; // the call's
    value: number;
    isAbsolute: boolean;
}

// ---- The command's files ----

/** Some inputs, and then `count` updates of `dt` seconds. */
export interface PlayedStep { inputs: Input[], dt: number, count: number }

/**
 * Plays the steps on a new character, and returns a scenario that expects what happened. It is empty if it would be too
 * large. `graph` is JSON: the graph's path, or the graph itself.
 */
export function recordScenario(graph: Graph, steps: PlayedStep[], options: { graph: string, seed?: number }): string;
