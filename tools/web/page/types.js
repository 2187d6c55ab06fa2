// The shapes that the modules share. An id is an index into the graph's lists, or -1 for none.

/**
 * What tools/cli/viewing writes into the page.
 * @typedef {object} PageData
 * @property {string} name
 * @property {?string} graphPath as seen from the file that was viewed
 * @property {string} graph
 * @property {Warning[]} warnings
 * @property {?string} [scenario] its description
 * @property {Step[]} [steps]
 * @property {Array<string | number | null>} images for each sheet: a URL, or an earlier sheet
 * @property {{outline: object, floats: string}} [model] for module/model.c
 * @property {string} module
 *
 * @typedef {{code: string, message: string, line: number, node: number, transition: number}} Warning
 * @typedef {{variable: number, value: number}} Setting
 * @typedef {{node: number, fade: number, restart: boolean, force: boolean, inertial: boolean}} PlayRequest
 * @typedef {Setting | PlayRequest} Input
 *
 * @typedef {object} Step
 * @property {?string} description
 * @property {Input[]} inputs
 * @property {number} dt
 * @property {number} count
 * @property {number} checks
 * @property {number} failures
 * @property {number} failedLayer
 * @property {string[][]} messages each with its notes
 */

/**
 * What module/describe.c writes.
 * @typedef {object} Graph
 * @property {?string} description
 * @property {Variable[]} variables
 * @property {GraphNode[]} nodes
 * @property {Transition[]} transitions
 * @property {string[]} layers
 * @property {string[]} clips
 * @property {string[]} events
 * @property {?{across: number, top: number, bottom: number}} sprites
 * @property {Array<{name: string, parent: number}>} joints
 * @property {number[]} skinned
 *
 * @typedef {object} Variable
 * @property {string} name
 * @property {?string} description
 * @property {'float' | 'int' | 'bool' | 'trigger'} type
 * @property {number} value
 * @property {number} min
 * @property {number} max
 * @property {number} least of the numbers that the graph compares it with, or 0
 * @property {number} most
 *
 * @typedef {{clip: number, parent: number, x: number, y: number, threshold: number[]}} Motion
 *
 * @typedef {object} GraphNode
 * @property {string} path
 * @property {?string} description
 * @property {'plain' | 'sub-graph' | 'entry' | 'exit' | 'any'} kind
 * @property {number} layer
 * @property {number} parent
 * @property {boolean} loops
 * @property {Motion[]} motions
 *
 * @typedef {object} Transition
 * @property {number[]} from
 * @property {number} to
 * @property {?string} when
 * @property {number} exitTime
 * @property {number} until
 * @property {boolean} everyLoop
 * @property {number} duration
 * @property {boolean} relative
 */

/**
 * The result of an update.
 * @typedef {{layers: LayerState[], samples: Sample[], events: GraphEvent[], trace: Taken[], overflow: number}} Output
 * @typedef {{node: number, weight: number, fade: number, playbacks: Playback[]}} LayerState
 * @typedef {{node: number, weight: number, position: number}} Playback
 * @typedef {{layer: number, clip: number, weight: number, time: number, mirror: boolean}} Sample
 * @typedef {{layer: number, kind: string, name: string, time: number}} GraphEvent
 * @typedef {{layer: number, transition: number, from: number}} Taken
 *
 * @typedef {{x: number, y: number}} Point
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 *
 * A part of the page. It is called whenever something has changed.
 * @typedef {() => void} Panel
 */

export {};
