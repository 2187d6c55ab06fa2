// The same as index.js, on the module without models.
import { initFrom, loadGraphAfter } from './lib/load.js';

export { AnimgraphError } from './lib/errors.js';
export { ModelCache, parseGraph } from './lib/load.js';

/** @type {typeof import('./index.js').init} */
export const init = module => initFrom(module, () => import('./lib/embedded-2d.js'));

/** @type {typeof import('./index.js').loadGraph} */
export const loadGraph = (source, options) => loadGraphAfter(init, source, options);
