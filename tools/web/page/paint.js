// Colours and canvases.

const PALETTE = ['#5b9be6', '#f0913e', '#58b368', '#e06c75', '#a885d8', '#3fb8b0', '#d9b838', '#e486bd', '#9aa657',
    '#b58863', '#7f8fe0', '#8fa3b0'];
export const FONT = 'system-ui, sans-serif';

/** @type {Map<string, string>} */
const themeColours = new Map();

/**
 * A clip has one colour everywhere on the page.
 * @param {number} clip
 */
export function clipColour(clip) {
    return PALETTE[clip % PALETTE.length];
}

/**
 * Each clip's own, unless that is taken and another is free.
 * @param {number[]} clips or -1 for a tree
 */
export function distinctColours(clips) {
    const own = clips.map(it => it < 0 ? '' : clipColour(it));
    const free = PALETTE.filter(it => !own.includes(it));
    return own.map((it, place) => it && own.indexOf(it) === place ? it : free.shift() || it || clipColour(place));
}

/** @param {string} name of one of page.css's */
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
export function penOf(canvas) {
    return /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
}

/**
 * Empties a canvas, and gives a pen that counts in the page's pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function startPainting(canvas) {
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    const [across, down] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
    if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
    const pen = penOf(canvas);
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, width, height);
    Object.assign(pen, { font: `11px ${FONT}`, textAlign: 'left', textBaseline: 'middle', lineWidth: 1 });
    return { pen, width, height };
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {import('./types.js').Point} from
 * @param {import('./types.js').Point} to
 */
export function strokeLine(pen, from, to) {
    pen.beginPath();
    pen.moveTo(from.x, from.y);
    pen.lineTo(to.x, to.y);
    pen.stroke();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {import('./types.js').Point} centre
 * @param {number} radius
 */
export function fillDot(pen, centre, radius) {
    pen.beginPath();
    pen.arc(centre.x, centre.y, radius, 0, 2 * Math.PI);
    pen.fill();
}
