// The theme's colours, and helpers for drawing on a canvas.

/** Text on top of a clip's colour is dark in both themes. */
export const INK = '#14171b';
export const FONT = 'system-ui, sans-serif';

/** @type {Map<string, string>} */
const themeColours = new Map();

/** @param {string} name of a colour variable in page.css */
export function themeColour(name) {
    if (!themeColours.has(name)) themeColours.set(name, getComputedStyle(document.body).getPropertyValue(`--${name}`));
    return themeColours.get(name) || '';
}

/** @param {boolean} isDark */
export function setTheme(isDark) {
    document.documentElement.classList.toggle('dark', isDark);
    themeColours.clear();
}

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
    return /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
}

/**
 * Clears a canvas, and returns a context that counts in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function startPainting(canvas) {
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    const [across, down] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
    if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
    const ctx = contextOf(canvas);
    ctx.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    ctx.clearRect(0, 0, width, height);
    Object.assign(ctx, { font: `11px ${FONT}`, textAlign: 'left', textBaseline: 'middle', lineWidth: 1 });
    return { ctx, width, height };
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Point} from
 * @param {Point} to
 */
export function strokeLine(ctx, from, to) {
    ctx.beginPath();
    ctx.moveTo(from.x, from.y);
    ctx.lineTo(to.x, to.y);
    ctx.stroke();
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Point} centre
 * @param {number} radius
 */
export function fillDot(ctx, centre, radius) {
    ctx.beginPath();
    ctx.arc(centre.x, centre.y, radius, 0, 2 * Math.PI);
    ctx.fill();
}
