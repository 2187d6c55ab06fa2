// The character as sprites, a layer over a layer.
import { find, html, setText } from './dom.js';
import { FONT, startPainting, strokeLine, themeColour } from './paint.js';

/** @typedef {ReturnType<import('./engine.js').Engine['sprites']>[number]} Sprite */

/**
 * About the character's position, in the sheet's pixels.
 * @param {CanvasRenderingContext2D} pen
 * @param {HTMLImageElement} image
 * @param {Sprite} sprite
 */
function paintSprite(pen, image, { source, target, flipX, flipY, rotated, opacity }) {
    const [width, height] = rotated ? [target.height, target.width] : [target.width, target.height];
    pen.save();
    pen.globalAlpha = opacity;
    pen.translate(target.x + target.width / 2, target.y + target.height / 2);
    pen.scale(flipX ? -1 : 1, flipY ? -1 : 1);
    if (rotated) pen.rotate(-Math.PI / 2);
    pen.drawImage(image, source.x, source.y, source.width, source.height, -width / 2, -height / 2, width, height);
    pen.restore();
}

/**
 * A grid with no size tells only fractions of its image. Such a frame is drawn in the middle, as large as fits.
 * @param {Sprite} sprite
 * @param {HTMLImageElement} image
 * @param {import('./layout.js').Size} room
 */
function fitted(sprite, { naturalWidth, naturalHeight }, room) {
    const { x, y, width, height } = sprite.uv;
    const source =
        { x: x * naturalWidth, y: y * naturalHeight, width: width * naturalWidth, height: height * naturalHeight };
    const scale = Math.min(room.width / source.width, room.height / source.height);
    const size = { width: source.width * scale, height: source.height * scale };
    return { ...sprite, source, target: { ...size, x: (room.width - size.width) / 2, y: 0 } };
}

/**
 * @param {import('./session.js').Session} session
 * @returns {import('./types.js').Panel}
 */
export function spritePanel(session) {
    const bounds = session.graph.sprites;
    if (!bounds) return () => {};
    const [canvas, caption] = [find('#sprite canvas', HTMLCanvasElement), find('#sprite p', HTMLElement)];
    find('#sprite', HTMLElement).hidden = false;
    /** @type {Array<?HTMLImageElement>} */
    const images = [];
    for (const it of session.data.images) {
        const image = typeof it === 'string' ? html('img', { src: it }) : it === null ? null : images[it];
        if (image) image.onload = () => session.change({});
        images.push(image);
    }
    return () => {
        const { pen, width, height } = startPainting(canvas);
        const sprites = session.engine.sprites();
        const fitting = Math.min(width / (2 * bounds.across || 1), height / (bounds.bottom - bounds.top || 1));
        const scale = fitting < 1 ? fitting : Math.min(Math.floor(fitting), 8);
        const feet = { x: Math.round(width / 2), y: Math.round((height - (bounds.top + bounds.bottom) * scale) / 2) };
        const names = sprites.map(it => `${session.graph.clips[it.clip]}: frame ${it.frame}`);
        setText(caption, names.join(', ') || 'No sprite');
        pen.strokeStyle = themeColour('line');
        strokeLine(pen, { x: 0, y: feet.y }, { x: width, y: feet.y });
        for (const sprite of sprites) {
            const image = images[sprite.sheet];
            pen.save();
            if (image && image.naturalWidth && sprite.source.width) {
                pen.imageSmoothingEnabled = scale < 1;
                pen.transform(scale, 0, 0, scale, feet.x, feet.y);
                paintSprite(pen, image, sprite);
            } else if (image && image.naturalWidth && sprite.uv.width) {
                pen.imageSmoothingEnabled = false;
                paintSprite(pen, image, fitted(sprite, image, { width, height }));
            } else if (sprite === sprites[sprites.length - 1]) {
                Object.assign(pen, { font: `40px ${FONT}`, textAlign: 'center', fillStyle: themeColour('dim') });
                pen.fillText(`${sprite.frame}`, width / 2, height / 3);
            }
            pen.restore();
        }
    };
}
