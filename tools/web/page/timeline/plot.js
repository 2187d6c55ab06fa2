// The stretch of a take that the timeline shows, and where its rows lie.

/** These are the pixels at which the rows start: the nodes' names, the weights, the events' names and the axis. */
export const [NODES_TOP, WEIGHTS_TOP, EVENTS_TOP, AXIS_TOP] = [0, 15, 67, 82];
/** Windows have rows of their own, below the axis. */
export const [WINDOWS_TOP, WINDOW_ROW] = [96, 15];

export class Plot {
    /**
     * @param {Session} session
     * @param {CanvasRenderingContext2D} ctx
     * @param {number} width in pixels
     * @param {{start: number, span: number}} stretch in seconds
     */
    constructor({ history: { take }, layer }, ctx, width, { start, span }) {
        this.take = take;
        this.layer = layer;
        this.ctx = ctx;
        this.width = width;
        this.start = start;
        this.perSecond = width / span;
        this.firstUpdate = Math.max(take.countUpTo(start) - 1, 0);
        /** The updates that are in the plot, if only in part. */
        this.updates = take.updates.slice(this.firstUpdate, take.countUpTo(start + span) + 1);
        /** The layer's events in those updates, each with its time in the take and its pixel. */
        this.events = this.updates.flatMap(({ events, end, dt }) => events.filter(it => it.layer === layer)
            .map(event => {
                const time = end - (dt || 0) + event.time;
                return { event, time, x: this.xOf(time) };
            }));
    }

    /** @param {number} time */
    xOf(time) {
        return (time - this.start) * this.perSecond;
    }

    /** @param {number} x */
    timeAt(x) {
        return this.start + x / this.perSecond;
    }

    /**
     * Returns the layer's clips with their weights at a pixel.
     * @param {number} x
     */
    weightsAt(x) {
        if (this.timeAt(x) > this.take.duration || !this.take.updates.length) return [];
        const numbers = this.take.weightsAt(this.timeAt(x));
        const found = [];
        for (let i = 0; i < numbers.length; i += 3)
            if (numbers[i] === this.layer) found.push({ clip: numbers[i + 1], weight: numbers[i + 2] });
        return found;
    }
}
