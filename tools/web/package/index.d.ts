// Times are in seconds. A `layer` that is left out means the first one, 'base'. A call that throws changes nothing.
//
// An update makes no garbage, so its results are objects and arrays that are filled in again. Copy what you keep.

// ---- Loading ----

/** A file's text, its bytes, or what JSON.parse gives for it. */
export type Contents = string | Bytes | object;
export type Bytes = ArrayBuffer | ArrayBufferView;

/**
 * Loads a graph, with the models and atlases that it names. A string is a URL, or in Node a path. Bytes or an object
 * are the graph itself. It rejects with an AnimgraphError if the graph has errors.
 */
export function loadGraph(source: string | URL | Bytes | object, options?: LoadOptions): Promise<Graph>;

/** Loads a graph at once, after `await init()`. All that it names must be in `options.files`. */
export function parseGraph(contents: Contents, options?: LoadOptions): Graph;

/** Starts the WebAssembly module, which loadGraph does by itself. By default it is the one within the package. */
export function init(module?: Bytes | WebAssembly.Module): Promise<void>;

export interface LoadOptions {
    /** Files by the paths that the graph gives. loadGraph also takes a URL to fetch one from. */
    files?: Record<string, Contents | URL> | Map<string, Contents | URL>;
    /** A glTF file to use in place of the graph's `model`. A string is a path, as in the graph. */
    model?: string | URL | Bytes | object;
    /** What messages call the graph. The paths in it are relative to this, unless it was loaded from a path or a URL. */
    name?: string;
    /** Searches for warnings, such as nodes that cannot be reached. */
    checks?: boolean;
    /** The codes of warnings to leave out. */
    allow?: string[];
    /** Shares models with the other graphs that are loaded with it. */
    cache?: ModelCache;
    /** The MeshoptDecoder of three.js or meshoptimizer, for animations that `gltfpack -c` has compressed. */
    meshopt?: { ready?: Promise<unknown> };
    /** What the game knows about clips. It wins over the file. */
    clips?: Record<string, ClipDetails> | Map<string, ClipDetails>;
    /** Wherever the graph plays the clip that is the key, play the one that is the value. */
    replacements?: Record<string, string> | Map<string, string>;
    /** The joint that root motion is taken from, in place of the graph's. */
    rootJoint?: string;
    /** How many nodes a layer can play at once during fades, from 1 to 8; default 8. */
    maxPlaybacks?: number;
    /** How far a joint may stray on a figure of 2 m, to save memory; default: the graph's, or else 0.2. */
    maxErrorMm?: number;
    /** The limit on a model's keyframes; default 256. */
    maxMegabytes?: number;
}

/** A Uint8Array on an ArrayBuffer, as Blob, fetch and WebSocket want it. Every TypeScript can read this spelling. */
export type OwnBytes = ReturnType<Uint8Array['slice']>;

export interface ClipDetails { duration?: number, loop?: boolean }

/** Keeps each glTF file that a load has read. It never reads one again: to reload a model, make a new cache. */
export class ModelCache {
    /** Frees the models, and every graph that was loaded with them. */
    free(): void;
}

export interface Diagnostic {
    severity: 'error' | 'warning' | 'note';
    /** Such as 'unknown-key'. */
    code: string;
    message: string;
    file: string;
    /** These count from 1, and are 0 if it concerns no place in the text. */
    line: number;
    column: number;
    /** Its line of the text. */
    excerpt: string;
    /** A note on another place, such as a repeated key's first. */
    related: Diagnostic | null;
    /** What a warning is about: an index into the graph's `nodes`, and a transition's id. Either may be -1. */
    node: number;
    transition: number;
}

/** A graph or a state is refused. The message has a line of `file:line:column: error: ...` for each diagnostic. */
export class AnimgraphError extends Error {
    /** That of the first error, or one such as 'damaged-state' or 'wrong-baseline'. */
    readonly code: string;
    readonly diagnostics: Diagnostic[];
}

// ---- Graphs ----

/** The keys `description` and `meta`, which are null if the file lacks them. */
export interface Described { readonly description: string | null, readonly meta: any }

/** What a file describes. It never changes, and any number of characters share it. */
export interface Graph extends Described {
    readonly warnings: readonly Diagnostic[];
    readonly variables: readonly Variable[];
    readonly layers: readonly string[];
    readonly nodes: readonly GraphNode[];
    readonly clips: readonly Clip[];
    readonly tags: readonly string[];
    readonly variants: readonly string[];
    readonly sheets: readonly Sheet[];
    readonly slices: readonly string[];
    /** Every node of the glTF file is a joint, with the same index. Without a model these three are empty. */
    readonly joints: readonly Joint[];
    readonly skins: readonly Skin[];
    readonly curves: readonly Curve[];

    /** Returns the index of a joint, by its name or by a role such as '@leftHand'. */
    findJoint(name: string): number;
    createCharacter(options?: CharacterOptions): Character;
    createCrowd(size: number, options?: CrowdOptions): Crowd;
    /** Frees the graph now, with its characters and crowds. Otherwise that happens some time after it is collected. */
    free(): void;
}

export interface Variable extends Described {
    readonly name: string;
    readonly type: 'float' | 'int' | 'bool' | 'trigger';
    /** Its value in a new character; 0 or 1 for a bool. */
    readonly value: number;
    readonly min: number;
    readonly max: number;
    /** A half-life; 0 if it is not damped. */
    readonly damping: number;
}

export interface GraphNode {
    /** Its name, after those of the sub-graphs that hold it, as in 'combo/slash'. */
    readonly path: string;
    readonly layer: string;
    readonly kind: 'plain' | 'sub-graph' | 'entry' | 'exit' | 'any';
    readonly slot: boolean;
}

export interface Clip extends Described {
    readonly name: string;
    readonly duration: number;
    readonly loop: boolean;
    /** 0 unless it is a sprite clip. */
    readonly frameCount: number;
    readonly events: readonly ClipEvent[];
}

/** `end` is the same as `time` unless it is a window. */
export interface ClipEvent { name: string, time: number, end: number, window: boolean, value: number, text: string | null }

export interface Sheet extends Described {
    readonly name: string;
    /** Relative to the graph's file. The game loads it. */
    readonly image: string | null;
    /** Pixels; 0 if the file does not say. */
    readonly width: number;
    readonly height: number;
    /** The sheet that this one is equipment for. */
    readonly follows: string | null;
}

export interface Joint {
    readonly name: string;
    /** A joint's index, or -1. */
    readonly parent: number;
    readonly rest: { translation: number[], rotation: number[], scale: number[] };
}

export interface Skin { readonly name: string, readonly joints: readonly number[] }

/** Animated numbers that are not a transform, such as a mesh's morph weights. */
export interface Curve {
    readonly name: string;
    readonly width: number;
    /** The joint whose morph weights these are, or -1. */
    readonly joint: number;
    /** The names of the morph targets. */
    readonly parts: readonly string[] | null;
}

// ---- Characters ----

/** All that a character and a member of a crowd do alike. */
export interface Instance {
    readonly graph: Graph;

    /** Numbers are clamped to the variable's limits, and a damped float starts to move. False clears a trigger. */
    set(variable: string, value: number | boolean): void;
    /** Sets a float at once, whatever its damping. */
    snap(variable: string, value: number): void;
    fire(trigger: string): void;
    /** Sets a float to the direction of (x, y), in degrees anticlockwise with y up. (0, 0) leaves it as it is. */
    face(variable: string, x: number, y: number): void;
    /** For a damped float this is the value that it has reached, and for a trigger whether it is waiting. */
    get(variable: string): number | boolean;

    /** Asks for a plain node, which the next update enters unless it is current or has a lower priority. */
    play(node: string, options?: PlayOptions): void;
    /** Asks for the layer's exit. `play` starts the layer again. */
    stop(layer?: string, fade?: number): void;
    /** Null stands for the graph's own clips. */
    setVariant(variant: string | null, fade?: number): void;
    readonly variant: string | null;
    /** Random motions and waits follow from it. Give each character its own, or else they fidget in step. */
    seed: number;

    /** The path of the current node, which is 'entry' until the first update. */
    node(layer?: string): string;
    /** Whether this is the current node, or a sub-graph that holds it. By default, in the first layer that has it. */
    isIn(node: string, layer?: string): boolean;
    hasTag(tag: string, layer?: string): boolean;
    isWindowOpen(name: string, layer?: string): boolean;
    layer(name?: string): LayerState;
    /** Says why each transition from the current node is or is not taken. */
    explain(layer?: string): Explanation;

    /** Of the last update, layer by layer. */
    readonly samples: readonly Sample[];
    /** Of the last update, in order of time. */
    readonly events: readonly GraphEvent[];
    /** Of the last update. It is zero unless the graph has a `root`. */
    readonly rootMotion: RootMotion;
    /** The last update had more transitions or events than there is room for. */
    readonly overflowed: boolean;

    /** What to draw for a layer: the heaviest of its sprite clips. */
    sprite(layer?: string): Sprite | null;
    /** The sprite of one of `samples`, so that you can draw both sides of a fade. */
    sampleSprite(index: number): Sprite | null;

    /** Ten numbers for each joint, relative to its parent: translation, rotation (x, y, z, w) and scale. */
    jointTransforms(): Float32Array;
    /** A matrix for each joint in model space, column by column as in WebGL. */
    jointMatrices(): Float32Array;
    /** For a vertex shader: a matrix for each of a skin's joints, times its inverse bind matrix. */
    skinningMatrices(skin?: number): Float32Array;
    curve(name: string): Float32Array;

    /** Puts it back as it was when it was created, with a seed of 0. */
    reset(): void;
    /** Takes a snapshot, or rolls back to one. A member copies a character too. */
    copyFrom(other: Instance): void;
    /** The state as bytes that any platform can restore, also into an edited graph. */
    save(): OwnBytes;
    /** Returns a warning for each thing that the graph no longer has. */
    restore(saved: Bytes): Diagnostic[];
    /** The state in a few dozen bytes, for the same graph only. With a baseline, it is the difference from that. */
    pack(baseline?: Instance): OwnBytes;
    unpack(packed: Bytes, baseline?: Instance): void;
}

export interface Character extends Instance {
    /** Advances by `dt` seconds. The pose is made only if you ask for it. */
    update(dt: number): void;
    /** Gives the samples and the pose for the variables as they stand, without advancing. */
    resample(): void;
    clone(): Character;
    /** Hides a jump: the pose starts where that of `before` is, and catches up. `before` may be of another graph. */
    smooth(before: Character, seconds: number): void;
    /** Frees it now. Otherwise that happens some time after it is collected. */
    free(): void;
}

export interface CharacterOptions {
    seed?: number;
    /** The most events that one update keeps; at least the default, 64. */
    maxEvents?: number;
    /** The most transitions of one update that animgraph/tools can list; default 0. */
    maxTrace?: number;
}

export interface PlayOptions {
    /** Default: the first that has such a node. */
    layer?: string;
    /** For a slot: the clip that it plays. */
    clip?: string;
    fade?: number;
    /** Uses inertialization for `fade` seconds, in place of a cross-fade. */
    inertial?: boolean;
    /** Enters the node even if it is the current one. */
    restart?: boolean;
    /** Enters it even if the current node has a higher priority. */
    force?: boolean;
    /** Cycles into the node at which it starts, below 1. */
    offset?: number;
    /** Negative plays backwards. */
    speed?: number;
}

// ---- Results ----

export interface Sample {
    readonly layer: string;
    readonly node: string;
    readonly clip: string;
    /** Within its layer. `layerWeight` is not multiplied in. */
    readonly weight: number;
    readonly layerWeight: number;
    /** Seconds into the clip, and how far that moved in the update. */
    readonly time: number;
    readonly delta: number;
    readonly mirror: boolean;
    /** Identifies one visit to a node. */
    readonly playback: number;
}

/** 'clip' is a named time in a clip. 'open' and 'close' are the edges of a window, and always come in pairs. */
export type EventKind = 'clip' | 'open' | 'close' | 'enter' | 'leave' | 'finish';

export interface GraphEvent {
    readonly kind: EventKind;
    /** The name in the clip, or else the node's path. */
    readonly name: string;
    readonly layer: string;
    readonly node: string;
    readonly clip: string | null;
    /** From the start of the update. */
    readonly time: number;
    /** The clip's, within its layer. */
    readonly weight: number;
    readonly value: number;
    readonly text: string | null;
    readonly playback: number;
    /** These two are of 'enter'. */
    readonly fade: number;
    readonly inertial: boolean;
}

/** Move by `translation` along the character's own axes, and then turn. */
export interface RootMotion {
    readonly translation: { readonly x: number, readonly y: number, readonly z: number };
    readonly rotation: { readonly x: number, readonly y: number, readonly z: number, readonly w: number };
    /** The same rotation, in radians anticlockwise about up. */
    readonly turn: number;
}

export interface LayerState {
    readonly node: string;
    /** Cycles. A loop counts on past 1, and `played` counts both directions. */
    readonly position: number;
    readonly played: number;
    readonly weight: number;
    readonly fading: boolean;
    /** From 0 to 1, and 1 if there is no fade. */
    readonly fadeProgress: number;
    /** The node is a one-shot, and has played to its end. */
    readonly over: boolean;
    /** The layer has reached its exit. */
    readonly finished: boolean;
}

export interface Rect { x: number, y: number, width: number, height: number }

export interface Sprite {
    readonly clip: string;
    readonly sheet: string | null;
    /** Its number on the sheet, and its place in the clip. */
    readonly frame: number;
    readonly index: number;
    readonly facing: number;
    /** Pixels on the sheet, and the same as fractions of the sheet. */
    readonly source: Readonly<Rect>;
    readonly uv: { readonly left: number, readonly top: number, readonly right: number, readonly bottom: number };
    /** Where to draw it, upright and flipped: pixels right and down from the character's position. */
    readonly target: Readonly<Rect>;
    readonly flipX: boolean;
    readonly flipY: boolean;
    /** The sheet holds it turned a quarter clockwise. Turn it back first, and then flip it. */
    readonly rotated: boolean;
    readonly opacity: number;
    readonly weight: number;

    /** A named rectangle such as a hit-box, placed as `target` is. Null if it has no area on this frame. */
    slice(name: string): Slice | null;
    /** What a sheet that follows this one shows at the same moment. */
    equipment(sheet: string): Sprite | null;
}

export interface Slice { readonly rect: Readonly<Rect>, readonly point: { readonly x: number, readonly y: number } | null }

export interface Explanation {
    /** A line for the layer, and one for each candidate. */
    text: string;
    /** In the order in which they are tried. */
    candidates: Candidate[];
}

export type Reason =
    'condition' | 'exit-time' | 'until' | 'after' | 'fade' | 'no-route' | 'already-there' | 'priority' | 'earlier';

export interface Candidate {
    from: string;
    to: string;
    /** It would be taken now, and so has no reasons. */
    holds: boolean;
    reasons: Reason[];
    /** The reasons in English, with the variables' values. */
    why: string;
    /** Until its exit time and its `after` have come. */
    secondsLeft: number;
    /** The comparisons, bools and triggers of its condition. */
    tests: Array<{ text: string, holds: boolean, toBlame: boolean }>;
}

// ---- Crowds ----

/** One value for all members, or an array with one for each. For bools, a Uint8Array will do. */
export type Column<T> = T | ArrayLike<T | number>;

/** Many characters of one graph, updated in vectors. Inertial transitions are cuts in their poses. */
export interface Crowd {
    readonly graph: Graph;
    readonly size: number;
    /** Whichever member has this index at the time of each call. */
    member(index: number): Member;

    /** After any of these four, no member has results until the next update. */
    resize(size: number): void;
    add(): Member;
    /** The last member takes the index of the removed one. */
    remove(index: number): void;
    copyFrom(other: Crowd): void;

    set(variable: string, values: Column<number | boolean>): void;
    snap(variable: string, values: Column<number>): void;
    /** For all members, or for those whose item is true. */
    fire(trigger: string, which?: Column<boolean>): void;
    get(variable: string): Float32Array | Int32Array | Uint8Array;

    /** `dt` is the same for all members, or has an item for each. */
    update(dt: number | Float32Array): void;
    /** Visits the last update's events, member by member. */
    forEachEvent(visit: (event: GraphEvent, index: number) => void): void;
    sprites(layer?: string): ReadonlyArray<Sprite | null>;
    /** Those of all members, one after the other. */
    skinningMatrices(skin?: number): Float32Array;
    /** Frees it now. Otherwise that happens some time after it is collected. */
    free(): void;
}

export interface Member extends Instance { readonly index: number }

export interface CrowdOptions {
    /** The most events that one update keeps for each member; at least the default, 64. */
    maxEvents?: number;
}
