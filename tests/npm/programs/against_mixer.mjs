// Plays each clip of a model with AnimationMixer and with the adapter, and measures how far they differ.
import { AnimationMixer, Box3, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { loadGraph } from 'animgraph';
import { Animator, modelOf } from 'animgraph/three';

const STEPS = 23, CYCLES = 1.31;

function objectsOf(scene) {
    const objects = [];
    scene.updateMatrixWorld(true);
    scene.traverse(it => objects.push(it));
    return objects;
}

/** The diagonal of a box round all objects, or 1 if they are all in one place. */
function sizeOf(scene) {
    const points = objectsOf(scene).map(it => it.getWorldPosition(new Vector3()));
    return new Box3().setFromPoints(points).getSize(new Vector3()).length() || 1;
}

/** Compares each object's origin, and three points at 1.5% of the size from it, which show its rotation and scale. */
function differenceOf(scenes, size) {
    const [ours, theirs] = scenes.map(objectsOf);
    return Math.max(...ours.flatMap((object, i) => {
        const reach = 0.015 * size / theirs[i].matrixWorld.getMaxScaleOnAxis() || 0;
        const offsets = Number.isFinite(reach) ? [[0, 0, 0], [reach, 0, 0], [0, reach, 0], [0, 0, reach]] : [[0, 0, 0]];
        const place = (it, offset) => new Vector3(...offset).applyMatrix4(it.matrixWorld);
        const weights = object.morphTargetInfluences || [];
        return [
            ...offsets.map(it => place(object, it).distanceTo(place(theirs[i], it)) / size),
            ...weights.map((weight, k) => Math.abs(weight - theirs[i].morphTargetInfluences[k])),
        ];
    }));
}

/** Returns the largest difference as a share of the model's size, and how far the clips move the model from rest. */
export async function compare(url) {
    const gltf = await new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).loadAsync(url);
    const model = await modelOf(gltf), size = sizeOf(gltf.scene), rest = clone(gltf.scene);
    const motions = gltf.animations.map((clip, i) => gltf.parser.json.animations[i].name || `animation${i}`);
    const nodes = Object.fromEntries(motions.map((motion, i) => [`n${i}`, { motion }]));
    const clips = Object.fromEntries(motions.map(it => [it, { loop: true }]));
    const graph = await loadGraph({ nodes, clips }, { model });
    let difference = 0, movement = 0;
    gltf.animations.forEach((clip, i) => {
        // The mixer cannot find nodes without names in a clone.
        const scenes = [clone(rest), gltf.scene];
        const animator = new Animator(scenes[0], graph), mixer = new AnimationMixer(scenes[1]);
        animator.character.play(`n${i}`);
        mixer.clipAction(clip).play();
        for (let step = 0; step < STEPS && clip.duration; step++) {
            for (const player of [animator, mixer]) player.update(Math.fround(clip.duration * CYCLES / STEPS));
            difference = Math.max(difference, differenceOf(scenes, size));
            movement = Math.max(movement, differenceOf([scenes[0], rest], size));
        }
        animator.free();
        mixer.stopAllAction();
    });
    return { difference, movement };
}
