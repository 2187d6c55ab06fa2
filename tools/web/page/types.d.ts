// The types that the page's modules share. Only tsc reads this file, and they need no import for it.
// An id is an index into one of the graph's lists, or -1 for none.

// ---- What tools/cli/view writes into the page ----

interface PageData {
    name: string; // of the file that was viewed
    graphPath: string | null; // as seen from that file; null if the graph has no file of its own
    text: string; // the graph's, as the file has it
    file: { name: string, encoding: Encoding } | null; // the graph's; null for a pipe, and for a graph inside a scenario
    schema: any;
    files: Array<{ path: string, bytes: string }>; // its atlases, its glTF files and their side files, in base64
    warnings: Warning[];
    scenario?: string | null; // the scenario's description
    seed?: number; // the scenario's
    steps?: Step[];
    images: Array<{ path: string, url?: string, sameAs?: string }>; // the sheets'; `sameAs` is an earlier one's path
    model?: { path: string, sideFiles: Array<{ uri: string, path: string }> }; // paths in `files`, unless missing
    module: string; // the WebAssembly, gzipped and in base64
}

type Encoding = 'utf-8' | 'utf-8-bom' | 'utf-16le' | 'utf-16be';

/** `place` is its byte in the text, or -1 if it concerns the scenario. */
interface Warning { code: string, message: string, line: number, place: number, node: number, transition: number }

interface Step extends PlayedStep {
    description: string | null;
    lastDt?: number; // the seconds of its last update, if that is shortened
    checks: number; // how many expectations it has
    failures: number;
    failedLayer: number;
    messages: string[][]; // each failure's message, followed by its notes
}

// ---- What the npm package gives ----

type Graph = import('../package/tools.js').GraphShape;
type Candidate = import('../package/tools.js').Candidate;
type GraphEvent = import('../package/tools.js').GraphEvent;
type GraphNode = import('../package/tools.js').GraphNode;
type Input = import('../package/tools.js').Input;
type Motion = import('../package/tools.js').Motion;
type Operand = import('../package/tools.js').Operand;
type Output = import('../package/tools.js').Output;
type Payload = import('../package/tools.js').Payload;
type Playback = import('../package/tools.js').Playback;
type PlayedStep = import('../package/tools.js').PlayedStep;
type Sample = import('../package/tools.js').Sample;
type TraceStep = import('../package/tools.js').TraceStep;
type Transition = import('../package/tools.js').Transition;
type Variable = import('../package/tools.js').Variable;

// ---- The text and its checks. Offsets count the units of a JavaScript string, and places count bytes. ----

type Path = Array<string | number>; // the keys and indices that lead from the root to a value

/** A value in the text, from `from` up to `to`. In an object its key stands at `start`; in a list that is `from`. */
interface Item {
    parent: Item | null;
    key: string | number;
    value: any;
    children: Item[];
    start: number;
    from: number;
    to: number;
}

interface Diagnostic {
    severity: string; // 'error' or 'warning'
    code: string;
    message: string;
    version: import('./document/version.js').Version | null; // the text that all below refer to; null for a scenario
    path: Path | null;
    line: number; // or 0
    from: number;
    to: number;
    node: number;
    transition: number;
}

interface CheckJob { id: number, text: string, wantsWarnings: boolean }
interface CheckReply {
    warnings?: Array<import('../package/index.js').Diagnostic>;
    rule?: number;
    result?: RuleResult; // of that rule
    failure?: string;
}

/** What module/viewer/checks.c writes. */
interface RuleResult {
    verdict: 'proved' | 'never-applies' | 'broken' | 'over-budget' | 'in-doubt';
    message: string;
    description: string | null;
    isAllowed: boolean; // the graph has silenced the warning of this verdict
    place: number;
    causePlace: number; // of the transition or the node that breaks it
    seed: number;
    inputs: RuleCall[];
}

/** The fields are those of ag_input. */
interface RuleCall {
    kind: 'variable' | 'variant' | 'play' | 'update';
    name: string | null;
    layer: string | null;
    clip: string | null;
    value: number;
    count: number;
    force: boolean;
}

/** A take also keeps the inputs whose names an edit has removed. Those have names in place of ids. */
type KeptInput = Input | { lost: Record<string, any> };

// ---- The page itself. Lengths are CSS pixels. ----

type GraphDocument = import('./document/document.js').GraphDocument;
type Session = import('./session.js').Session;
interface Snapshot { state: Uint8Array, placement: import('./placement.js').Placement }
type Rendering = ReturnType<typeof import('./diagram/render.js').renderView>;
interface Point { x: number, y: number }
interface Size { width: number, height: number }
interface Box extends Point, Size {}

/** One view of a layer. `level` is the sub-graph that is open, or -1 for the top; null shows all levels, in frames. */
interface LayerView { layer: number, level: number | null, isEditing: boolean }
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
