// index.d.ts describes all of this.
import { initFrom, loadGraphAfter } from './lib/load.js';
import { importWholeModule } from './lib/whole.js';

export { AnimgraphError } from './lib/errors.js';
export { ModelCache, parseGraph } from './lib/load.js';

/** @type {typeof import('./index.js').init} */
export const init = module => initFrom(module, importWholeModule);

/** @type {typeof import('./index.js').loadGraph} */
export const loadGraph = (source, options) => loadGraphAfter(init, source, options);
