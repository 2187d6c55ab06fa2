// The panel of a graph's model: the ground, the figure, its skeleton and the handles of IK, on one canvas.
import { startPainting, themeColour } from '../canvas.js';
import { find, html, setText } from '../dom.js';
import { library, missingLibrary } from '../libraries.js';
import { Camera, extentOf, steerCamera } from './camera.js';
import { Figure } from './figure.js';
import { readScene } from './gltf.js';
import { paintGround, tileFor } from './ground.js';
import { findBones, paintSkeleton } from './skeleton.js';
import { addSwitch } from './switches.js';
import { makeHandles } from './targets.js';

const MOST_NAMED_IMAGES = 3;

/** @param {string[]} names */
function lostImagesText(names) {
    const listed = names.slice(0, MOST_NAMED_IMAGES).map(it => `'${it}'`).join(', ');
    const more = names.length > MOST_NAMED_IMAGES ? ` and ${names.length - MOST_NAMED_IMAGES} more` : '';
    return `Drawn without ${listed}${more}. A texture must be a PNG, JPEG, GIF or WebP file, at a relative path.`;
}

/** @param {unknown} cause */
const skeletonOnlyText = cause =>
    `Only the model's skeleton is shown: ${`${cause instanceof Error ? cause.message : cause}`.replace(/\.$/, '')}.`;

class ModelPanel {
    /** @param {Session} session */
    constructor(session) {
        this.session = session;
        this.section = find('#model', HTMLElement);
        this.canvas = find('#model canvas', HTMLCanvasElement);
        this.camera = new Camera();
        /** @type {?Figure} */
        this.figure = null;
        /** What the user is told of the model's files, and why the figure does not fit the present graph. */
        this.messages = { files: '', misfit: '' };
        /** @type {ReturnType<typeof findBones>} */
        this.bones = [];
        /** @type {ReturnType<typeof makeHandles>} */
        this.handles = [];
        this.rest = extentOf([[0, 0, 0]]);
        /** @type {unknown[]} What the last picture was made from. */
        this.painted = [];
        this.skeletonBox = addSwitch(session, find('#model .switches', HTMLElement), 'skeleton', false);
        steerCamera(this.camera, this.canvas, () => session.change({}));
    }

    /** @param {NonNullable<PageData['model']>} model */
    async loadFigure(model) {
        const { session, messages } = this, three = library('three');
        this.section.setAttribute('aria-busy', 'true');
        try {
            if (!three) throw new Error(missingLibrary('three'));
            const { scene, lostImages } = await readScene(three, model, session.loader.options.files);
            const figure = this.figure = new Figure(three, scene);
            if (lostImages.length) messages.files = lostImagesText(lostImages);
            figure.canvas.addEventListener('webglcontextlost', () => this.giveUp('the browser has stopped WebGL'));
            this.listMeshes(figure.meshes);
            this.bindFigure();
        } catch (failure) {
            this.giveUp(failure);
        }
        this.section.setAttribute('aria-busy', 'false');
        session.change({});
    }

    /** @param {unknown} cause */
    giveUp(cause) {
        this.figure = null;
        this.messages.files = skeletonOnlyText(cause);
        this.session.change({});
    }

    /**
     * A model often holds every weapon that its character may carry. So each mesh has a switch.
     * @param {any[]} meshes
     */
    listMeshes(meshes) {
        if (meshes.length < 2) return;
        const list = html('div');
        meshes.forEach((mesh, index) => {
            const box = addSwitch(this.session, list, mesh.userData.name || mesh.name || `mesh ${index}`, true);
            box.addEventListener('change', () => mesh.layers.toggle(0)); // Unlike `visible`, this spares its children.
        });
        find('#model .switches', HTMLElement).append(html('details', {}, [html('summary', {}, ['meshes']), list]));
    }

    bindFigure() {
        this.messages.misfit = '';
        try {
            if (this.bones.length) this.figure?.bind(this.session.engine.character);
        } catch (failure) {
            this.messages.misfit = skeletonOnlyText(failure);
        }
    }

    useGraph() {
        const { session } = this;
        this.bones = findBones(session.graph);
        this.section.hidden = !this.bones.length;
        this.handles = this.bones.length ? makeHandles(session, this.camera) : [];
        find('#model .targets', HTMLElement).replaceChildren(...this.handles.map(it => it.element));
        this.bindFigure();
        if (!this.bones.length) return;
        const unplayed = session.engine.loaded.createCharacter();
        const joints = session.engine.modelJoints(unplayed);
        unplayed.free();
        this.rest = extentOf(this.bones.map(it => joints[it.joint]));
    }

    /**
     * A weapon may stick far out of a figure, so a skin's joints tell better where that stands.
     * @param {Figure} figure
     */
    bodyOf({ rest }) {
        const [x, , z] = (this.session.graph.skinned.length ? this.rest : rest).centre;
        return { ...rest, centre: [x, rest.centre[1], z] };
    }

    /** Most redraws of a paused page leave the picture as it is, and without a GPU it is slow to make. */
    isOutdated() {
        const { session, canvas, camera } = this, { painted } = this;
        const switches = [...this.section.querySelectorAll('input')].map(it => it.checked);
        this.painted = [session.engine, session.history.output, this.figure, this.messages.files, themeColour('line'),
            canvas.clientWidth, canvas.clientHeight, devicePixelRatio, camera.yaw, camera.pitch, camera.zoom,
            camera.shift, ...switches];
        return this.painted.some((it, index) => it !== painted[index]);
    }

    paint() {
        const { camera, bones, messages } = this, { engine } = this.session;
        if (!bones.length || !this.isOutdated()) return;
        const figure = messages.misfit ? null : this.figure, { placement } = engine;
        const [body, joints] = [figure ? this.bodyOf(figure) : this.rest, engine.joints()];
        setText(find('#model .message', HTMLElement), messages.misfit || messages.files);
        setText(find('#model .scale', HTMLElement), `tile: ${tileFor(body.size)}`);
        const { ctx, width, height } = startPainting(this.canvas);
        if (!width || !height) return;
        const pose = extentOf(bones.map(it => joints[it.joint]));
        const placed = (/** @type {typeof body} */ it) => ({ ...it, centre: placement.place(it.centre) });
        camera.follow(placed(body), placed(this.rest), pose, { width, height });
        paintGround(ctx, camera, body);
        try {
            figure?.paint(ctx, camera, placement);
        } catch (failure) {
            this.giveUp(failure);
        }
        find('#model .switches', HTMLElement).hidden = !figure;
        if (!figure || this.skeletonBox.checked) paintSkeleton(ctx, camera, bones, joints);
        for (const handle of this.handles) handle.paint(ctx);
    }
}

/** @param {Session} session */
export function modelPanel(session) {
    const { model } = session.data;
    if (!model) return () => {};
    const panel = new ModelPanel(session);
    session.withGraph(() => panel.useGraph());
    panel.loadFigure(model);
    return () => panel.paint();
}
