// The import is in a file of its own, so that a bundle of `animgraph/2d` does not get the whole module too.
export const importWholeModule = () => import('./embedded.js');
