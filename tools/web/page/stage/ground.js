// Paints the ground. Its tiles stay where they are as the camera follows the character, so that root motion shows.
import { themeColour } from '../canvas.js';
import { NEAREST } from './camera.js';

/** The tiles fade out over this many of them. */
const REACH = 8;
const TILES_PER_CHARACTER = 3;
const CORNERS = [[0, 0], [1, 0], [1, 1], [0, 1]];

/**
 * Returns the side of a tile, which is 1, 2 or 5 times a power of ten.
 * @param {number} size of the character
 */
export function tileFor(size) {
    const most = size / TILES_PER_CHARACTER, power = 10 ** Math.floor(Math.log10(most));
    return +(power * ([5, 2].find(it => it * power <= most) || 1)).toPrecision(1);
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {import('./camera.js').Camera} camera
 * @param {import('./camera.js').Extent} rest
 */
export function paintGround(ctx, camera, { floor, size }) {
    const tile = tileFor(size), [x, , z] = camera.target.map(it => it / tile);
    ctx.save();
    ctx.fillStyle = themeColour('edge');
    for (let across = -REACH; across <= REACH; across++) {
        for (let along = -REACH; along <= REACH; along++) {
            const [column, row] = [Math.floor(x) + across, Math.floor(z) + along];
            const strength = 1 - Math.hypot(column + 0.5 - x, row + 0.5 - z) / REACH;
            const corners = CORNERS.map(([i, k]) => camera.project([(column + i) * tile, floor, (row + k) * tile]));
            if (strength <= 0 || corners.some(it => it.depth < NEAREST)) continue;
            ctx.globalAlpha = strength * ((column + row) % 2 ? 0.4 : 0.15);
            ctx.beginPath();
            for (const corner of corners) ctx.lineTo(corner.x, corner.y);
            ctx.fill();
        }
    }
    ctx.restore();
}
