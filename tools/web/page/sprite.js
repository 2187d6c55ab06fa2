// Shows the character's sprites, each layer over the one before, with their equipment and their slices.
import { forEachFrame } from '../package/tools.js';
import { FONT, startPainting, strokeLine, themeColour } from './canvas.js';
import { find, html, setText } from './dom.js';

/** @typedef {import('../package/index.js').Sprite} Sprite */

const LARGEST_SCALE = 8;
const SLICE_COLOURS = ['bad', 'good', 'accent', 'warn'];
const POINT_RADIUS = 4;

/**
 * Finds the sheets that clips play, and a box that holds each frame flipped or not, with its slices and equipment.
 * @param {import('../package/index.js').Graph} graph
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
function paintSprite(ctx, image, { source, target, flipX, flipY, rotated, opacity }) {
    const [width, height] = rotated ? [target.height, target.width] : [target.width, target.height];
    ctx.save();
    ctx.globalAlpha = opacity;
    ctx.translate(target.x + target.width / 2, target.y + target.height / 2);
    ctx.scale(flipX ? -1 : 1, flipY ? -1 : 1);
    if (rotated) ctx.rotate(-Math.PI / 2);
    ctx.drawImage(image, source.x, source.y, source.width, source.height, -width / 2, -height / 2, width, height);
    ctx.restore();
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
        Object.assign(ctx, { font: `10px ${FONT}`, textAlign, fillStyle: colour, strokeStyle: colour });
        ctx.strokeRect(corner.x + 0.5, corner.y + 0.5, rect.width * scale - 1, rect.height * scale - 1);
        ctx.fillText(name, corner.x + (isLeft ? -2 : rect.width * scale + 2), corner.y + 8);
        if (!point) return;
        const { x, y } = onCanvas(point);
        strokeLine(ctx, { x: x - POINT_RADIUS, y }, { x: x + POINT_RADIUS, y });
        strokeLine(ctx, { x, y: y - POINT_RADIUS }, { x, y: y + POINT_RADIUS });
    });
}

/**
 * Adds a box to tick under the canvas.
 * @param {Session} session
 * @param {string} name
 * @param {boolean} checked
 */
function addSwitch(session, name, checked) {
    const box = html('input', { type: 'checkbox', 'aria-label': `Show ${name}` });
    Object.assign(box, { checked, onchange: () => session.change({}) });
    find('#sprite', HTMLElement).append(html('label', {}, [box, name]));
    return box;
}

/**
 * Returns each sheet's image by the sheet's name.
 * @param {Session} session
 */
function loadImages(session) {
    /** @type {Array<?HTMLImageElement>} */
    const images = [];
    for (const it of session.data.images) {
        const image = typeof it === 'string' ? html('img', { src: it }) : it === null ? null : images[it];
        if (image) image.onload = () => session.change({});
        images.push(image);
    }
    return new Map(session.engine.loaded.sheets.map((sheet, id) => [sheet.name, images[id]]));
}

/** @param {Session} session */
export function spritePanel(session) {
    const { loaded, character } = session.engine;
    const followers = loaded.sheets.filter(it => it.follows !== null).map(it => it.name);
    const { played, bounds } = surveyFrames(loaded, followers);
    if (!played.size) return () => {};
    const [canvas, caption] = [find('#sprite canvas', HTMLCanvasElement), find('#sprite p', HTMLElement)];
    find('#sprite', HTMLElement).hidden = false;
    const images = loadImages(session);
    // Equipment that clips play is drawn by their layer already.
    const equipment = followers.map(name => ({ name, box: addSwitch(session, name, !played.has(name)) }));
    const slicesBox = loaded.slices.length ? addSwitch(session, 'slices', true) : null;
    return () => {
        const { ctx, width, height } = startPainting(canvas);
        const sprites = loaded.layers.flatMap(layer => character.sprite(layer) || []);
        const worn = equipment.filter(it => it.box.checked)
            .flatMap(({ name }) => sprites.flatMap(sprite => sprite.equipment(name) || []));
        const fitting = Math.min(width / (2 * bounds.halfWidth || 1), height / (bounds.bottom - bounds.top || 1));
        const scale = fitting < 1 ? fitting : Math.min(Math.floor(fitting), LARGEST_SCALE);
        const feet = { x: Math.round(width / 2), y: Math.round((height - (bounds.top + bounds.bottom) * scale) / 2) };
        const names = sprites.map(it => `${it.clip}: frame ${it.frame}`);
        setText(caption, names.join(', ') || 'No sprite');
        ctx.strokeStyle = themeColour('line');
        strokeLine(ctx, { x: 0, y: feet.y }, { x: width, y: feet.y });
        for (const sprite of [...sprites, ...worn]) {
            const image = sprite.sheet === null ? null : images.get(sprite.sheet);
            ctx.save();
            if (image && image.naturalWidth && sprite.source.width) {
                ctx.imageSmoothingEnabled = scale < 1;
                ctx.transform(scale, 0, 0, scale, feet.x, feet.y);
                paintSprite(ctx, image, sprite);
            } else if (image && image.naturalWidth && sprite.uv.right !== sprite.uv.left) {
                ctx.imageSmoothingEnabled = false;
                paintSprite(ctx, image, fitted(sprite, image, { width, height }));
            } else if (sprite === sprites[sprites.length - 1]) {
                Object.assign(ctx, { font: `40px ${FONT}`, textAlign: 'center', fillStyle: themeColour('dim') });
                ctx.fillText(`${sprite.frame}`, width / 2, height / 3);
            }
            ctx.restore();
        }
        if (!slicesBox?.checked) return;
        for (const sprite of [...sprites, ...worn]) paintSlices(ctx, sprite, loaded.slices, feet, scale);
    };
}
