// Shows the character's sprites, each layer over the one before, with their equipment and their slices. Both sides
// of a fade are drawn, each as strongly as it weighs.
import { forEachFrame } from '../../package/tools.js';
import { FONT, startPainting, strokeLine, themeColour } from '../canvas.js';
import { find, html, setText } from '../dom.js';
import { addSwitch } from './switches.js';

/** @typedef {import('../../package/index.js').Sprite} Sprite */

const LARGEST_SCALE = 12;
/** The frames take at most this share of the canvas, which leaves room for the slices' names. */
const SHOWN_SHARE = 0.9;
const SLICE_COLOURS = ['bad', 'good', 'accent', 'warn'];
const POINT_RADIUS = 4;

/**
 * Finds the sheets that clips play, and a box that holds each frame flipped or not, with its slices and equipment.
 * @param {import('../../package/index.js').Graph} graph
 * @param {string[]} equipment
 */
function surveyFrames(graph, equipment) {
    /** @type {Set<?string>} */
    const played = new Set();
    const bounds = { halfWidth: 0, top: 0, bottom: 0 };
    const takeIn = (/** @type {Sprite} */ sprite) => {
        for (const rect of [sprite.target, ...graph.slices.flatMap(it => sprite.slice(it)?.rect || [])]) {
            bounds.halfWidth = Math.max(bounds.halfWidth, -rect.x, rect.x + rect.width);
            bounds.top = Math.min(bounds.top, rect.y);
            bounds.bottom = Math.max(bounds.bottom, rect.y + rect.height);
        }
    };
    graph.clips.forEach((_, clip) => forEachFrame(graph, clip, sprite => {
        played.add(sprite.sheet);
        [sprite, ...equipment.flatMap(it => sprite.equipment(it) || [])].forEach(takeIn);
    }));
    return { played, bounds };
}

/**
 * The context's origin must be the character's position, and its unit a pixel of the sheet.
 * @param {CanvasRenderingContext2D} ctx
 * @param {HTMLImageElement} image
 * @param {Sprite} sprite
 */
function paintSprite(ctx, image, { source, target, flipX, flipY, rotated }) {
    const [width, height] = rotated ? [target.height, target.width] : [target.width, target.height];
    ctx.translate(target.x + target.width / 2, target.y + target.height / 2);
    ctx.scale(flipX ? -1 : 1, flipY ? -1 : 1);
    if (rotated) ctx.rotate(-Math.PI / 2);
    ctx.drawImage(image, source.x, source.y, source.width, source.height, -width / 2, -height / 2, width, height);
}

/**
 * A sheet without a size gives its frames only as fractions. Such a frame is drawn in the middle, as large as fits.
 * @param {Sprite} sprite
 * @param {HTMLImageElement} image
 * @param {Size} room
 */
function fitted(sprite, { naturalWidth, naturalHeight }, room) {
    const { left, top, right, bottom } = sprite.uv;
    const [x, y] = [left * naturalWidth, top * naturalHeight];
    const source = { x, y, width: (right - left) * naturalWidth, height: (bottom - top) * naturalHeight };
    const scale = Math.min(room.width / source.width, room.height / source.height);
    const size = { width: source.width * scale, height: source.height * scale };
    return { ...sprite, source, target: { ...size, x: (room.width - size.width) / 2, y: 0 } };
}

/**
 * Outlines each slice that has an area, and marks its point with a cross.
 * @param {CanvasRenderingContext2D} ctx
 * @param {Sprite} sprite
 * @param {readonly string[]} names
 * @param {Point} feet
 * @param {number} scale
 */
function paintSlices(ctx, sprite, names, feet, scale) {
    /** @param {Point} point */
    const onCanvas = ({ x, y }) => ({ x: feet.x + x * scale, y: feet.y + y * scale });
    names.forEach((name, id) => {
        const slice = sprite.slice(name);
        if (!slice) return;
        const { rect, point } = slice;
        const colour = themeColour(SLICE_COLOURS[id % SLICE_COLOURS.length]);
        const corner = onCanvas(rect);
        const isLeft = rect.x + rect.width / 2 < 0; // The name goes on the side that is away from the character.
        const textAlign = isLeft ? 'right' : 'left';
        Object.assign(ctx, { font: `12px ${FONT}`, textAlign, fillStyle: colour, strokeStyle: colour });
        ctx.strokeRect(corner.x + 0.5, corner.y + 0.5, rect.width * scale - 1, rect.height * scale - 1);
        ctx.fillText(name, corner.x + (isLeft ? -2 : rect.width * scale + 2), corner.y + 8);
        if (!point) return;
        const { x, y } = onCanvas(point);
        strokeLine(ctx, { x: x - POINT_RADIUS, y }, { x: x + POINT_RADIUS, y });
        strokeLine(ctx, { x, y: y - POINT_RADIUS }, { x, y: y + POINT_RADIUS });
    });
}

/**
 * Returns the sheets' images by their paths.
 * @param {Session} session
 */
function loadImages(session) {
    /** @type {Map<?string, HTMLImageElement>} */
    const images = new Map();
    for (const { path, url, sameAs = null } of session.data.images) {
        const image = url ? html('img', { src: url }) : images.get(sameAs);
        if (!image) continue;
        image.onload = () => session.change({});
        images.set(path, image);
    }
    return images;
}

/**
 * Returns the sprite of each sample, with the heaviest of a layer on top.
 * @param {import('../engine.js').Engine} engine
 */
function spritesOf({ character, loaded }) {
    return loaded.layers.flatMap(layer => character.samples
        .flatMap((sample, index) => sample.layer === layer && character.sampleSprite(index) || [])
        .filter(it => it.weight > 0).sort((a, b) => a.weight - b.weight));
}

/** @param {Sprite} sprite */
const captionOf = ({ clip, frame, weight }) => `${clip}: frame ${frame}${weight < 1 ? ` × ${weight.toFixed(2)}` : ''}`;

/**
 * Returns the pixels of the canvas for one of the sheet, and the character's position on the canvas.
 * @param {ReturnType<typeof surveyFrames>['bounds']} bounds
 * @param {Size} room
 */
function placeIn({ halfWidth, top, bottom }, { width, height }) {
    const fitting = SHOWN_SHARE * Math.min(width / (2 * halfWidth || 1), height / (bottom - top || 1));
    const scale = fitting < 1 ? fitting : Math.min(Math.floor(fitting), LARGEST_SCALE);
    return { scale, feet: { x: Math.round(width / 2), y: Math.round((height - (top + bottom) * scale) / 2) } };
}

class SpritePanel {
    /** @param {Session} session */
    constructor(session) {
        this.session = session;
        this.images = loadImages(session);
        /** @type {ReturnType<typeof surveyFrames>} */
        this.survey = { played: new Set(), bounds: { halfWidth: 0, top: 0, bottom: 0 } };
        /** @type {Map<string, HTMLInputElement>} The switch of each piece of equipment. */
        this.equipment = new Map();
        /** @type {?HTMLInputElement} */
        this.slicesBox = null;
    }

    useGraph() {
        const { session } = this, { loaded } = session.engine, list = find('#sprite .switches', HTMLElement);
        const followers = loaded.sheets.filter(it => it.follows !== null).map(it => it.name);
        const { played } = this.survey = surveyFrames(loaded, followers);
        find('#sprite', HTMLElement).hidden = !played.size;
        list.replaceChildren();
        // Equipment that clips play is drawn by their layer already.
        this.equipment = new Map(followers.map(name =>
            [name, addSwitch(session, list, name, this.equipment.get(name)?.checked ?? !played.has(name))]));
        const showsSlices = this.slicesBox?.checked ?? true;
        this.slicesBox = loaded.slices.length ? addSwitch(session, list, 'slices', showsSlices) : null;
    }

    /**
     * Returns false if the page has no image to paint it with.
     * @param {CanvasRenderingContext2D} ctx
     * @param {Sprite} sprite
     * @param {Size} room
     */
    paintFrame(ctx, sprite, room) {
        const sheet = this.session.engine.loaded.sheets.find(it => it.name === sprite.sheet);
        const image = sheet && this.images.get(sheet.image), { scale, feet } = placeIn(this.survey.bounds, room);
        if (!image || !image.naturalWidth || sprite.uv.right === sprite.uv.left && !sprite.source.width) return false;
        ctx.save();
        ctx.globalAlpha = sprite.opacity * sprite.weight;
        ctx.imageSmoothingEnabled = scale < 1;
        if (sprite.source.width) ctx.transform(scale, 0, 0, scale, feet.x, feet.y);
        paintSprite(ctx, image, sprite.source.width ? sprite : fitted(sprite, image, room));
        ctx.restore();
        return true;
    }

    /**
     * The package fills in one object for each piece of equipment, so each must be used before the next is asked for.
     * @param {Sprite[]} sprites
     * @param {(sprite: Sprite) => void} visit
     */
    forEachWorn(sprites, visit) {
        for (const [name, box] of this.equipment) {
            for (const sprite of box.checked ? sprites : []) {
                const worn = sprite.equipment(name);
                if (worn) visit(worn);
            }
        }
    }

    paint() {
        if (!this.survey.played.size) return;
        const { engine } = this.session, sprites = spritesOf(engine);
        const { ctx, ...room } = startPainting(find('#sprite canvas', HTMLCanvasElement));
        const { scale, feet } = placeIn(this.survey.bounds, room);
        setText(find('#sprite .caption', HTMLElement), sprites.map(captionOf).join(', ') || 'No sprite');
        ctx.strokeStyle = themeColour('edge');
        strokeLine(ctx, { x: 0, y: feet.y }, { x: room.width, y: feet.y });
        for (const sprite of sprites) {
            if (this.paintFrame(ctx, sprite, room) || sprite !== sprites[sprites.length - 1]) continue;
            Object.assign(ctx, { font: `40px ${FONT}`, textAlign: 'center', fillStyle: themeColour('dim') });
            ctx.fillText(`${sprite.frame}`, room.width / 2, room.height / 3);
        }
        this.forEachWorn(sprites, worn => this.paintFrame(ctx, worn, room));
        if (!this.slicesBox?.checked) return;
        const outline = (/** @type {Sprite} */ sprite) => {
            ctx.globalAlpha = Math.min(1, 2 * sprite.weight); // The heavier side, which the game gets, is solid.
            paintSlices(ctx, sprite, engine.loaded.slices, feet, scale);
        };
        sprites.forEach(outline);
        this.forEachWorn(sprites, outline);
        ctx.globalAlpha = 1;
    }
}

/** @param {Session} session */
export function spritePanel(session) {
    const panel = new SpritePanel(session);
    session.withGraph(() => panel.useGraph());
    return () => panel.paint();
}
