// The page's colours, and helpers for drawing on a canvas.

const PALETTE = ['#5b9be6', '#f0913e', '#58b368', '#e06c75', '#a885d8', '#3fb8b0', '#d9b838', '#e486bd', '#9aa657',
    '#b58863', '#7f8fe0', '#8fa3b0'];
/** Text on top of the palette's colours is dark in both themes. */
export const INK = '#14171b';
export const FONT = 'system-ui, sans-serif';

/** @type {Map<string, string>} */
const themeColours = new Map();

/**
 * A clip has the same colour everywhere on the page.
 * @param {number} clip
 */
export function clipColour(clip) {
    return PALETTE[clip % PALETTE.length];
}

/**
 * Gives each clip its own colour, unless an earlier one has that and another colour is free.
 * @param {number[]} clips or -1 for a tree
 */
export function distinctColours(clips) {
    const own = clips.map(it => it < 0 ? '' : clipColour(it));
    const free = PALETTE.filter(it => !own.includes(it));
    return own.map((it, place) => it && own.indexOf(it) === place ? it : free.shift() || it || clipColour(place));
}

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
