// What the page uses of three.js.
export { REVISION } from 'three';
