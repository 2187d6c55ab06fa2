// Places the boxes and arrows of a drawing. It tries rows and columns, in several numbers, and keeps what reads best.
import { Bands } from './bands.js';
import { orderSlots, placeSlots } from './order.js';
import { assignRanks } from './ranks.js';
import { applyBands, boxAround, findSpans } from './routes.js';
import { placeStraightArrows } from './straight.js';

const LARGEST_FITTED_SCALE = 1.3;
/** Text is easy to read at this scale, so among plans that reach it the tidiest wins. */
const AMPLE_SCALE = 0.85;
/** More arrows than this would take too long to lead round the boxes. */
const MOST_ROUTED_ARROWS = 400;
/** Plans are worked out in full until they have had this many slots together. */
const SLOT_BUDGET = 2500;
/** Each number of ranks that is tried is about this many times the one before. */
const RANK_GROWTH = 1.15;
/** The higher these powers, the more size is given up for short arrows that point forwards, and for few crossings. */
const [COST_POWER, CROSSING_POWER] = [0.4, 0.4];
/** With room to spare, a gap between bands grows by up to this many pixels, and slots move apart by this factor. */
const [MOST_STRETCH, MOST_SPREAD] = [12, 1.25];
/** An edit keeps a drawing's style while that has this share of its first score, so the boxes do not jump about. */
const LEAST_KEPT_SCORE = 0.85;
const MARGIN = 14;

/**
 * @param {Size} size
 * @param {Size} room
 */
export function scaleIn(size, room) {
    return Math.min(room.width / size.width, room.height / size.height, LARGEST_FITTED_SCALE);
}

/** @typedef {{runsDown: boolean, count: number, score: number}} Style `score` is the one with which it was chosen. */

/** One way to lay a drawing out. Until it is finished, its `score` is the best that it can hope for. */
class Plan {
    /**
     * @param {Drawing} drawing
     * @param {ReturnType<typeof assignRanks>} ranking
     * @param {Style} style
     */
    constructor(drawing, { ranks, cost }, style) {
        const { runsDown } = style;
        this.style = style;
        const [width, height] = [drawing.room.width, drawing.room.height].map(it => Math.max(it - 2 * MARGIN, 1));
        this.room = runsDown ? { across: width, along: height } : { across: height, along: width };
        this.bands = new Bands(drawing, ranks, runsDown);
        this.tidiness = cost ** -COST_POWER;
        this.across = Math.max(...this.bands.list.map(it => it.across));
        this.score = this.scale * this.tidiness;
    }

    get along() {
        return findSpans(this.bands, 0)[this.bands.list.length - 1].end;
    }

    get scale() {
        return Math.min(this.room.across / this.across, this.room.along / this.along, AMPLE_SCALE);
    }

    finish() {
        const room = this.room.across / this.scale;
        const { rows, crossings } = orderSlots(this.bands);
        this.across = placeSlots(rows, room);
        this.score = this.scale * this.tidiness * (1 + crossings / (this.bands.routes.length || 1)) ** -CROSSING_POWER;
    }

    apply() {
        const spare = (this.room.along / this.scale - this.along) / this.bands.list.length;
        const spans = findSpans(this.bands, Math.min(spare, MOST_STRETCH));
        const slots = this.bands.list.flatMap(it => it.slots);
        const places = slots.map(it => ({ x: it.at, y: 0, width: it.across, height: 0 }));
        const spread = Math.max(1, Math.min(this.room.across / this.scale / boxAround(places, 0).width, MOST_SPREAD));
        for (const it of slots) it.at *= spread;
        return applyBands(this.bands, spans);
    }
}

/**
 * @param {Drawing} drawing
 * @param {Style} style
 * @returns {?Plan} if the style still suits the drawing
 */
function keepPlan(drawing, style) {
    const plan = new Plan(drawing, assignRanks(drawing, style.count), style);
    plan.finish();
    return plan.score >= LEAST_KEPT_SCORE * style.score ? plan : null;
}

/** @param {Drawing} drawing */
function choosePlan(drawing) {
    const plans = [];
    const most = 3 * Math.sqrt(drawing.shapes.length) + 1;
    for (let count = Math.ceil(most / 8); count <= most; count = Math.max(count + 1, Math.floor(count * RANK_GROWTH))) {
        const ranking = assignRanks(drawing, count);
        for (const runsDown of [false, true]) plans.push(new Plan(drawing, ranking, { runsDown, count, score: 0 }));
    }
    let [best] = plans.sort((a, b) => b.score - a.score);
    let budget = SLOT_BUDGET;
    for (const plan of plans) {
        if (budget < 0 || (plan !== best && plan.score <= best.score)) break;
        plan.finish();
        budget -= plan.bands.list.reduce((sum, it) => sum + it.slots.length, 0);
        if (plan.score > best.score) best = plan;
    }
    best.style.score = best.score;
    return best;
}

/**
 * @param {Drawing} drawing
 * @param {Style} [lastStyle] that of the same view before an edit
 * @returns {{bounds: Box, isRouted: boolean, style: Style}} the area that it covers, and whether its arrows go round
 *     the boxes
 */
export function layOut(drawing, lastStyle) {
    const isRouted = drawing.arrows.length <= MOST_ROUTED_ARROWS;
    const routed = isRouted ? drawing : { ...drawing, arrows: [] };
    const plan = (lastStyle && keepPlan(routed, lastStyle)) || choosePlan(routed);
    const placed = plan.apply();
    if (!isRouted) placeStraightArrows(drawing.arrows);
    const { x, y, width, height } = boxAround(placed, MARGIN);
    return { bounds: { x: x - width / 2, y: y - height / 2, width, height }, isRouted, style: plan.style };
}
