// The same as `animgraph`, on a smaller module. It refuses a graph that has a model, and the option `checks`.
export * from './index.js';
