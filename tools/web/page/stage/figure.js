// Draws the skinned model and its shadow with three.js. The package's adapter poses it, as it does in a game.
import { Animator } from '../../package/three.js';
import { FIELD_OF_VIEW, NEAREST, extentOf } from './camera.js';

/** In sizes of the character: where the sun stands, how far its shadows reach, and how far the camera sees. */
const [SUN, SHADOW_REACH, FARTHEST] = [[0.8, 3, 1.6], 1.5, 100];
const [SUNLIGHT, SKYLIGHT, GROUND_COLOUR, SHADOW_OPACITY, SHADOW_PIXELS] = [1.7, 1.8, 0x9a948c, 0.25, 1024];
/** A metal shows only what it reflects, and the stage has no surroundings. */
const MOST_METALNESS = 0.3;

/**
 * Gets a model's objects ready for the stage, and returns its meshes.
 * @param {any} model
 */
function prepare(model) {
    /** @type {any[]} */
    const meshes = [];
    model.traverse((/** @type {any} */ object) => {
        if (object.isLight) object.intensity = 0;
        if (!object.material) return;
        Object.assign(object, { castShadow: true, frustumCulled: false }); // Its bounds are those of the rest pose.
        if (object.material.metalness > MOST_METALNESS) object.material.metalness = MOST_METALNESS;
        meshes.push(object);
    });
    return meshes;
}

export class Figure {
    /**
     * An error's message is for the user.
     * @param {any} three
     * @param {any} model a glTF scene at rest
     */
    constructor(three, model) {
        this.model = model;
        this.meshes = prepare(model);
        model.updateMatrixWorld(true);
        const bounds = new three.Box3().setFromObject(model, true);
        if (bounds.isEmpty()) throw new Error('it has no mesh');
        this.rest = extentOf([bounds.min.toArray(), bounds.max.toArray()]);
        // Left to itself, three.js would log an error where there is no WebGL.
        this.canvas = document.createElement('canvas');
        const context = this.canvas.getContext('webgl2', { antialias: true });
        if (!context) throw new Error('this browser has no WebGL 2, or has it switched off');
        this.renderer = new three.WebGLRenderer({ canvas: this.canvas, context, alpha: true });
        this.renderer.shadowMap.enabled = true;
        this.camera = new three.PerspectiveCamera(FIELD_OF_VIEW * 180 / Math.PI);
        this.mover = new three.Group().add(model);
        this.lighting = this.makeLighting(three);
        const sky = new three.HemisphereLight('white', GROUND_COLOUR, SKYLIGHT);
        this.scene = new three.Scene().add(this.mover, this.lighting, sky);
        /** @type {?import('../../package/three.js').Animator} */
        this.animator = null;
    }

    /**
     * Returns the sun, with the patch of ground on which the shadow falls.
     * @param {any} three
     */
    makeLighting(three) {
        const { size } = this.rest, reach = SHADOW_REACH * size;
        const plane = new three.PlaneGeometry(2 * reach, 2 * reach).rotateX(-Math.PI / 2);
        // The offset keeps it from flickering on a floor of the model's own.
        const looks = { opacity: SHADOW_OPACITY, depthWrite: false, polygonOffset: true, polygonOffsetFactor: -1 };
        const patch = new three.Mesh(plane, new three.ShadowMaterial(looks));
        patch.receiveShadow = true;
        const sun = Object.assign(new three.DirectionalLight('white', SUNLIGHT), { castShadow: true, target: patch });
        sun.position.fromArray(SUN).multiplyScalar(size);
        sun.shadow.mapSize.setScalar(SHADOW_PIXELS);
        const far = sun.position.length() + 2 * reach;
        Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, near: 0, far });
        return new three.Group().add(sun, patch);
    }

    /**
     * Throws if the character is of another model.
     * @param {import('../../package/index.js').Character} character
     */
    bind(character) {
        this.animator?.free();
        this.animator = null;
        this.animator = new Animator(this.model, character, { rootMotion: false });
    }

    /**
     * @param {CanvasRenderingContext2D} ctx
     * @param {import('./camera.js').Camera} view
     * @param {import('../placement.js').Placement} placement
     */
    paint(ctx, view, placement) {
        const { camera, renderer, canvas, mover } = this, { width, height } = view.room;
        this.animator?.applyPose();
        mover.position.fromArray(placement.position);
        mover.quaternion.fromArray(placement.rotation);
        this.lighting.position.set(view.target[0], this.rest.floor, view.target[2]);
        const far = view.distance + FARTHEST * this.rest.size;
        Object.assign(camera, { aspect: width / height, near: NEAREST * view.distance, far });
        camera.updateProjectionMatrix();
        camera.position.fromArray(view.position);
        camera.lookAt(...view.target);
        if (canvas.width !== ctx.canvas.width || canvas.height !== ctx.canvas.height)
            renderer.setSize(ctx.canvas.width, ctx.canvas.height, false);
        renderer.render(this.scene, camera);
        ctx.drawImage(canvas, 0, 0, width, height);
    }
}
