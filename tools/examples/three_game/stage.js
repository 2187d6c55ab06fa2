// All of the example that is plain three.js: the ground, the light, the footprints and a camera that follows.
import * as THREE from 'three';

const SKY = 0xcfdbe6, TILE = 2, TILES = 40, MOST_FOOTPRINTS = 40;
const CAMERA = [3, 1.9, 3.6], SUN = [3, 6, 2], CHEST = [0, 1, 0]; // metres from the figure

/** Each tile is a chequerboard of four squares. */
function makeTiles() {
    const [light, dark] = [[112, 134, 104, 255], [96, 118, 90, 255]];
    const texture = new THREE.DataTexture(Uint8Array.from([light, dark, dark, light].flat()), 2, 2);
    texture.repeat.set(TILES, TILES);
    return Object.assign(texture, { wrapS: THREE.RepeatWrapping, wrapT: THREE.RepeatWrapping, needsUpdate: true });
}

export class Stage {
    /** @param {any} figure */
    constructor(figure) {
        this.figure = figure;
        figure.traverse((/** @type {any} */ it) => Object.assign(it, { castShadow: true, frustumCulled: false }));
        this.renderer = new THREE.WebGLRenderer({ antialias: true });
        this.renderer.shadowMap.enabled = true;
        document.body.append(this.renderer.domElement);
        this.camera = new THREE.PerspectiveCamera(40);
        this.sun = Object.assign(new THREE.DirectionalLight(0xffffff, 2.2), { castShadow: true, target: figure });

        const plane = new THREE.PlaneGeometry(TILES * TILE, TILES * TILE).rotateX(-Math.PI / 2);
        this.ground = new THREE.Mesh(plane, new THREE.MeshLambertMaterial({ map: makeTiles() }));
        this.ground.receiveShadow = true;

        const disc = new THREE.CircleGeometry(0.07).rotateX(-Math.PI / 2);
        this.footprint = new THREE.Mesh(disc, new THREE.MeshBasicMaterial({ color: 0x56624f }));
        this.footprints = new THREE.Group();

        this.scene = new THREE.Scene();
        this.scene.background = new THREE.Color(SKY);
        this.scene.fog = new THREE.Fog(SKY, 8, 30);
        this.scene.add(figure, this.ground, this.footprints, this.sun, new THREE.HemisphereLight('white', 'gray', 1.5));
        addEventListener('resize', () => this.fitWindow());
        this.fitWindow();
    }

    fitWindow() {
        this.renderer.setPixelRatio(devicePixelRatio);
        this.renderer.setSize(innerWidth, innerHeight);
        this.camera.aspect = innerWidth / innerHeight;
        this.camera.updateProjectionMatrix();
    }

    /**
     * Marks the ground under the foot that is further ahead.
     * @param {any[]} feet
     */
    leaveFootprint(feet) {
        const [left, right] = feet.map(foot => foot.getWorldPosition(new THREE.Vector3()));
        const isLeft = left.clone().sub(right).dot(this.figure.getWorldDirection(new THREE.Vector3())) > 0;
        const mark = this.footprint.clone();
        mark.position.copy(isLeft ? left : right).setY(0.004);
        this.footprints.add(mark);
        if (this.footprints.children.length > MOST_FOOTPRINTS) this.footprints.children[0].removeFromParent();
    }

    draw() {
        const { position } = this.figure, near = (/** @type {number[]} */ it) => new THREE.Vector3(...it).add(position);
        // The ground moves by whole tiles, and so seems to have no end.
        this.ground.position.copy(position).setY(0).divideScalar(TILE).round().multiplyScalar(TILE);
        this.sun.position.copy(near(SUN));
        this.camera.position.copy(near(CAMERA));
        this.camera.lookAt(near(CHEST));
        this.renderer.render(this.scene, this.camera);
    }
}
