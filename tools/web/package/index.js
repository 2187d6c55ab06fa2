// index.d.ts describes all of this.
export { AnimgraphError } from './lib/errors.js';
export { ModelCache, init, loadGraph, parseGraph } from './lib/load.js';
