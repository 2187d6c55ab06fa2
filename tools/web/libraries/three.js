// What the page uses of three.js.
export {
    Box3, DirectionalLight, Group, HemisphereLight, Mesh, PerspectiveCamera, PlaneGeometry, Scene, ShadowMaterial,
    Texture, WebGLRenderer,
} from 'three';
export { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
export { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
