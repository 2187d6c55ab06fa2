// Times the adapter against AnimationMixer on the same characters, in one page. ../bench.js opens it in Chromium.
import { loadGraph } from 'animgraph';
import { Animator, modelOf } from 'animgraph/three';
import { AnimationClip, AnimationMixer } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';

const CHARACTERS = 200, DT = 1 / 60, FRAMES_PER_ROUND = 20, ROUNDS = 40;

/** Each character blends two clips, by a weight that changes in every frame. */
const weightOf = (character, frame) => 0.1 + 0.8 * ((character * 7 + frame) % 100) / 100;

function withMixers(gltf, clips) {
    const mixers = Array.from({ length: CHARACTERS }, (_, i) => {
        const mixer = new AnimationMixer(clone(gltf.scene));
        const actions = clips.map(name => mixer.clipAction(AnimationClip.findByName(gltf.animations, name)).play());
        mixer.update(i / CHARACTERS);
        return { mixer, actions };
    });
    return frame => {
        for (let i = 0; i < CHARACTERS; i++) {
            const { mixer, actions } = mixers[i], weight = weightOf(i, frame);
            actions[0].weight = 1 - weight;
            actions[1].weight = weight;
            mixer.update(DT);
        }
    };
}

async function withAnimators(gltf, clips) {
    const motion = { argument: 'mix', motions: clips, thresholds: [0, 1] };
    const graph = await loadGraph({ variables: { mix: 0 }, nodes: { move: { motion } } },
        { model: await modelOf(gltf) });
    const animators = Array.from({ length: CHARACTERS }, () => new Animator(clone(gltf.scene), graph));
    animators.forEach((animator, i) => animator.update(i / CHARACTERS));
    return frame => {
        for (let i = 0; i < CHARACTERS; i++) {
            animators[i].character.set('mix', weightOf(i, frame));
            animators[i].update(DT);
        }
    };
}

/** Returns the milliseconds of a frame, with the mixer and with the adapter. The two take turns. */
export async function compare(url, clips) {
    const gltf = await new GLTFLoader().loadAsync(url);
    const players = [withMixers(gltf, clips), await withAnimators(gltf, clips)];
    const times = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
        players.forEach((play, which) => {
            const start = performance.now();
            for (let frame = 0; frame < FRAMES_PER_ROUND; frame++) play(round * FRAMES_PER_ROUND + frame);
            times[which].push((performance.now() - start) / FRAMES_PER_ROUND);
        });
        await new Promise(resolve => setTimeout(resolve));
    }
    const sorted = times.map(list => list.sort((a, b) => a - b));
    return { median: sorted.map(list => list[ROUNDS / 2]), best: sorted.map(list => list[0]) };
}
