// Measures memory in a process of its own, and prints the results as JSON. It needs --expose-gc.
import { readFileSync } from 'node:fs';
import { getHeapSpaceStatistics } from 'node:v8';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { loadGraph } from 'animgraph';
import { Animator } from 'animgraph/three';
import { heapBytes } from './node_modules/animgraph/lib/wasm.js';

const WARM_UP_FRAMES = 20000, MEASURED_FRAMES = 1000, ROUNDS = 10;

function sizes() {
    globalThis.gc();
    return { module: heapBytes().length, script: process.memoryUsage().heapUsed };
}

async function growthOf(work, warmUps, count) {
    for (let i = 0; i < warmUps; i++) await work();
    const before = sizes();
    for (let i = 0; i < count; i++) await work();
    const after = sizes();
    return { module: after.module - before.module, script: after.script - before.script };
}

const youngBytes = () => getHeapSpaceStatistics().find(it => it.space_name === 'new_space').space_used_size;

/** The bytes that a frame allocates once it has been optimised. A round in which the collector ran does not count. */
function garbageOf(playFrame) {
    const play = count => {
        const before = youngBytes();
        for (let frame = 0; frame < count; frame++) playFrame(frame);
        return youngBytes() - before;
    };
    for (let i = 0; i < WARM_UP_FRAMES / MEASURED_FRAMES; i++) play(MEASURED_FRAMES);
    const measure = count => Math.min(...Array.from({ length: ROUNDS }, () => play(count)).filter(it => it >= 0));
    return (measure(MEASURED_FRAMES) - measure(0)) / MEASURED_FRAMES;
}

const tasks = {
    async characters() {
        const graph = await loadGraph('mannequin.json');
        const live = () => {
            const hero = graph.createCharacter();
            hero.update(0.1);
            hero.free();
        };
        return growthOf(live, 1000, 100000);
    },

    graphs() {
        return growthOf(async () => {
            const graph = await loadGraph('mannequin.json'), hero = graph.createCharacter();
            hero.restore(hero.save());
            hero.explain();
            graph.createCrowd(5).resize(100);
            graph.free();
            await loadGraph({ model: 'mannequin.glb', nodes: { a: { motion: 'absent' } } }).catch(() => {});
        }, 5, 50);
    },

    async forgotten() {
        const graph = await loadGraph('mannequin.json');
        return growthOf(async () => {
            for (let i = 0; i < 200; i++) graph.createCharacter();
            globalThis.gc();
            await new Promise(resolve => setTimeout(resolve, 5));
        }, 3, 10);
    },

    async garbage() {
        const [heroes, sprites, walkers] =
            await Promise.all(['hero.json', 'sprite-hero.json', 'mannequin.json'].map(it => loadGraph(it)));
        const [hero, sprite, walker] = [heroes, sprites, walkers].map(it => it.createCharacter());
        const gltf = await new GLTFLoader().parseAsync(new Uint8Array(readFileSync('mannequin.glb')).buffer, '');
        const animator = new Animator(gltf, walkers), crowd = heroes.createCrowd(20);
        const speeds = new Float32Array(crowd.size).fill(2), sums = new Float64Array(1), wave = { fade: 0.2 };
        const count = event => {
            sums[0] += event.time;
        };
        return {
            character: garbageOf(frame => {
                hero.set('speed', 2.5);
                if (frame % 50 === 0) hero.fire('attack');
                hero.play('wave', wave);
                hero.update(0.016);
                for (const event of hero.events) sums[0] += event.value;
                for (const sample of hero.samples) sums[0] += sample.weight;
                if (hero.isIn('combo') && hero.isWindowOpen('hitbox')) sums[0] += hero.layer().position;
            }),
            sprite: garbageOf(() => {
                sprite.face('facing', 0.5, -1);
                sprite.update(0.016);
                sums[0] += sprite.sprite().uv.left;
            }),
            pose: garbageOf(() => {
                walker.set('speed', 2.5);
                walker.update(0.016);
                sums[0] += walker.skinningMatrices()[13] + walker.rootMotion.translation.z;
            }),
            animator: garbageOf(frame => {
                animator.character.set('speed', 2.5);
                if (frame % 100 === 0) animator.character.fire('turn');
                animator.update(0.016);
            }),
            crowd: garbageOf(() => {
                crowd.set('speed', speeds);
                crowd.update(0.016);
                crowd.forEachEvent(count);
            }),
        };
    },
};

tasks[process.argv[2]]().then(result => console.log(JSON.stringify(result)));
