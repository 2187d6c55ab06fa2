// three.d.ts describes all of this. Nothing here imports three.js, so it works with whichever copy the game has.
export { Animator } from './lib/three/animator.js';
export { modelOf } from './lib/three/model.js';
