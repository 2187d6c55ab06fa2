// The mannequin in three.js: the keys set a graph's variables, and root motion moves the figure. docs/three.md says
// how to run it.
import { loadGraph } from 'animgraph';
import { Animator, modelOf } from 'animgraph/three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { Stage } from './stage.js';

const WALK = 1.2, RUN = 4; // metres per second
const STEERING = 2.5; // radians per second
const SECONDS_TO_TIRE = 3, SECONDS_TO_RECOVER = 6;
const LONGEST_FRAME = 0.1; // seconds

const gltfLoading = new GLTFLoader().loadAsync('mannequin.glb');
const status = /** @type {HTMLElement} */ (document.getElementById('status'));
/** @type {Set<string>} */
const keys = new Set();
const held = (/** @type {string[]} */ ...codes) => codes.some(code => keys.has(code));

/**
 * @param {import('animgraph').Character} hero
 * @param {number} dt
 */
function setVariables(hero, dt) {
    const speed = held('KeyW', 'ArrowUp') ? held('ShiftLeft', 'ShiftRight') ? RUN : WALK : 0;
    hero.set('speed', speed);
    hero.set('tired', +hero.get('tired') + (speed === RUN ? dt / SECONDS_TO_TIRE : -dt / SECONDS_TO_RECOVER));
}

/** @param {import('animgraph').Character} hero */
function showSamples(hero) {
    const lines = hero.samples.filter(it => it.layerWeight > 0)
        .map(it => `${it.layer.padEnd(7)} ${it.clip.padEnd(5)} ${(it.weight * it.layerWeight).toFixed(2)}`);
    status.textContent = lines.join('\n');
}

async function play() {
    const gltf = await gltfLoading;
    const graph = await loadGraph('mannequin.json', { model: await modelOf(gltf) });
    const animator = new Animator(gltf, graph), hero = animator.character;
    const stage = new Stage(gltf.scene);
    const feet = [animator.objectOf('foot.L'), animator.objectOf('foot.R')];

    addEventListener('keydown', ({ code, repeat }) => {
        keys.add(code);
        if (code === 'Space' && !repeat) hero.fire('wave');
        if (code === 'KeyQ' && !repeat) hero.fire('turn');
    });
    addEventListener('keyup', ({ code }) => keys.delete(code));
    addEventListener('blur', () => keys.clear());

    let last = NaN;
    stage.renderer.setAnimationLoop((/** @type {number} */ now) => {
        const dt = Math.min((now - last) / 1000 || 0, LONGEST_FRAME);
        last = now;
        setVariables(hero, dt);
        gltf.scene.rotateY(STEERING * dt * (+held('KeyA', 'ArrowLeft') - +held('KeyD', 'ArrowRight')));
        animator.update(dt);
        for (const event of hero.events) if (event.name === 'footstep') stage.leaveFootprint(feet);
        showSamples(hero);
        stage.draw();
    });
}

play().catch(failure => {
    status.textContent = failure.message;
    throw failure;
});
