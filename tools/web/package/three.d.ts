// The adapter for three.js. Its types say only what it needs, so that they fit every version of three.js.
import type { Character, Graph, Member } from './index.js';

/** A THREE.Object3D. */
export interface SceneObject {
    name: string;
    children: SceneObject[];
    position: { x: number, y: number, z: number };
    quaternion: { x: number, y: number, z: number, w: number };
    scale: { x: number, y: number, z: number };
    add(child: SceneObject): unknown;
}

/** What GLTFLoader gives. */
export interface Gltf { scene: SceneObject, parser: unknown }

export interface AnimatorOptions {
    /** What root motion moves: by default the scene itself, or else this object, or nothing for false. */
    rootMotion?: boolean | SceneObject;
}

/** Drives the bones and the morph targets of a glTF scene, in place of AnimationMixer. */
export const Animator: {
    /** `scene` is a loaded glTF file, its scene, or a clone of that. With a graph, the animator creates a character. */
    new (scene: Gltf | SceneObject, driver: Graph | Character, options?: AnimatorOptions): Animator;
    new (scene: Gltf | SceneObject, driver: Member, options?: AnimatorOptions): Animator<Member>;
};

export interface Animator<Driver = Character> {
    /** Set variables, and read events, through this. */
    readonly character: Driver;

    /** Advances the character by `dt` seconds, moves it by its root motion, and poses the scene. */
    update(dt: number): void;
    /** The last two steps of `update`, for a character or a crowd that you update yourself. */
    applyRootMotion(): void;
    applyPose(): void;

    /** Returns a joint's object, by its name in the glTF file or by a role such as '@leftHand'. */
    objectOf<Found extends SceneObject = SceneObject>(joint: string): Found | null;
    /** Puts the scene back in its rest pose, and frees the character if the animator created it. */
    free(): void;
}

/** Returns the skeleton and the animations of a loaded glTF file, for the option `model` of loadGraph. */
export function modelOf(gltf: Gltf): Promise<Uint8Array>;
