// The types that the page's modules share. Only tsc reads this file, and they need no import for it.
// An id is an index into one of the graph's lists, or -1 for none.

// ---- What tools/cli/view writes into the page ----

interface PageData {
    name: string; // of the file that was viewed
    graphPath: string | null; // as seen from that file; null if the graph has no file of its own
    graph: string; // the graph's text
    files: Array<{ path: string, bytes: string }>; // its atlases, in base64
    warnings: Warning[];
    scenario?: string | null; // the scenario's description
    seed?: number; // the scenario's
    steps?: Step[];
    images: Array<string | number | null>; // for each sheet: a URL, or an earlier sheet with the same image
    model?: { values: unknown[], floats: string }; // for module/model.c
    module: string; // the WebAssembly, in base64
}

interface Warning { code: string, message: string, line: number, node: number, transition: number }

type Input =
    | { variable: number, value: number }
    | { variant: number, fade: number }
    | { stop: number, fade: number } // `stop` is a layer
    | PlayRequest;

/** The fields are those of ag_play_options. `clip` is for a slot. */
interface PlayRequest {
    node: number;
    clip: number;
    fade: number;
    offset: number;
    speed: number;
    restart: boolean;
    force: boolean;
    inertial: boolean;
}

/** Some inputs, and then `count` updates of `dt` seconds. */
interface PlayedStep { inputs: Input[], dt: number, count: number }

interface Step extends PlayedStep {
    description: string | null;
    lastDt?: number; // the seconds of its last update, if that is shortened
    checks: number; // how many expectations it has
    failures: number;
    failedLayer: number;
    messages: string[][]; // each failure's message, followed by its notes
}

// ---- What module/describe.c writes. The fields are those of debug.h. ----

interface Graph {
    description: string | null;
    variables: Variable[];
    nodes: GraphNode[];
    transitions: Transition[];
    layers: string[];
    clips: string[];
    events: string[];
    tags: string[];
    variants: string[];
    windows: number[]; // the name of each of the clips' events that is a window
    facingVariables: number[]; // for each clip
    slices: string[];
    equipment: Array<{ sheet: number, name: string, isPlayed: boolean }>; // isPlayed: clips show it themselves
    spriteBounds?: { halfWidth: number, top: number, bottom: number }; // pixels from the character's position
    joints: Array<{ name: string, parent: number }>;
    skinned: number[]; // the joints of all skins
}

interface Variable {
    name: string;
    description: string | null;
    type: 'float' | 'int' | 'bool' | 'trigger';
    value: number;
    min: number;
    max: number;
}

interface GraphNode {
    path: string;
    description: string | null;
    kind: 'plain' | 'sub-graph' | 'entry' | 'exit' | 'any';
    layer: number;
    parent: number; // the sub-graph that lists it
    speedVariable: number;
    isSlot: boolean;
    tags: number[];
    options: Array<{ weight: number, motion: number }>; // of its `random`; `motion` is an index into its motions
    motions: Motion[];
}

/** `parent` is an index into the node's motions. `x` and `y` are the variables that a tree blends by. */
interface Motion { clip: number, parent: number, x: number, y: number, threshold: number[] }

interface Transition {
    from: number[];
    tags: number[]; // those in its `from`, whose nodes are among the above
    to: number;
    when: string | null;
    exitTime: number; // cycles; this and `until` are negative if it has none
    until: number;
    after: number[]; // seconds: the least and the most; negative if it has none
    everyLoop: boolean;
    duration: number; // seconds, or cycles if `relative`
    relative: boolean;
}

interface Candidate { transition: number, holds: boolean, why: string }
interface Operand {
    variable: number;
    call: 'length' | 'window' | 'in' | 'tagged' | null;
    arguments: number[]; // the call's
    value: number;
    isAbsolute: boolean;
}
interface Test { text: string, holds: boolean, toBlame: boolean, left: Operand, right: Operand }

// ---- The result of an update ----

interface Output {
    layers: LayerState[];
    samples: Sample[];
    events: GraphEvent[];
    trace: TraceStep[];
    overflow: number;
    variant: number;
}

interface Playback {
    node: number;
    weight: number;
    position: number;
    loops: boolean;
    option: number;
    slotClip: number;
    speed: number;
}

/** What an event or an open window carries. Unless it is a clip's, `name` is a node's path. */
interface Payload { name: string, value: number, text: string | null }
interface LayerState { node: number, weight: number, fade: number, playbacks: Playback[], windows: Payload[] }
interface Sample { layer: number, clip: number, weight: number, time: number, mirror: boolean }
interface GraphEvent extends Payload { layer: number, kind: string, time: number }
interface TraceStep { layer: number, transition: number, from: number, time?: number }

// ---- The page itself. Lengths are CSS pixels. ----

type Session = import('./session.js').Session;
type Snapshot = ReturnType<import('./engine.js').Engine['snapshot']>;
type Rendering = ReturnType<typeof import('./diagram/render.js').renderView>;
interface Point { x: number, y: number }
interface Size { width: number, height: number }
interface Box extends Point, Size {}

/** One view of a layer. `level` is the sub-graph that is open, or -1 for the top; null shows all levels, in frames. */
interface LayerView { layer: number, level: number | null }
interface Drawing { shapes: Shape[], arrows: Arrow[], room: Size } // `room` is what it should fit in

/** The box of the node `id`. The layout sets `x` and `y`, which here and in an arrow's label are the centre. */
interface Shape extends Box {
    id: number;
    parent: number; // the sub-graph whose frame holds it
    lines: string[];
    isFrame: boolean; // it is a sub-graph that is drawn around its nodes
    isOutside: boolean; // it is not in the open sub-graph, but an arrow joins it to a node that is
}

interface Arrow {
    transition: number;
    sources: number[]; // the nodes of the transition's `from` that it stands for
    from: Shape;
    to: Shape;
    lines: string[];
    label: Box; // after the layout, arrows that join have the same one
    path: string; // the data of an SVG path
}
