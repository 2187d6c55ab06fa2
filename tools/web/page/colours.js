// The colours of clips. A clip has the same one everywhere on the page.

const PALETTE = ['#5b9be6', '#f0913e', '#58b368', '#e06c75', '#a885d8', '#3fb8b0', '#d9b838', '#e486bd', '#9aa657',
    '#b58863', '#b4c4f5', '#8fa3b0'];

/** There are more clips than colours. So a clip changes its colour if it comes to play beside another that has it. */
export class ClipColours {
    constructor() {
        /** @type {Map<number, string>} */
        this.changed = new Map();
        /** @type {Map<number, Set<number>>} For each clip, those that it has played with, or just before or after. */
        this.neighbours = new Map();
        /** @type {Sample[]} */
        this.previous = [];
    }

    /** @param {number} clip */
    of(clip) {
        return this.changed.get(clip) || PALETTE[clip % PALETTE.length];
    }

    /** @param {Sample[]} samples of one moment, which follows that of the last call */
    keepApart(samples) {
        const { previous } = this;
        this.previous = samples;
        const isNew = (/** @type {Sample} */ { layer, clip }) =>
            !previous.some(it => it.layer === layer && it.clip === clip);
        for (const { layer, clip } of samples.filter(isNew)) {
            const beside = [...samples, ...previous].filter(it => it.layer === layer && it.clip !== clip);
            for (const it of beside) {
                this.neighboursOf(clip).add(it.clip);
                this.neighboursOf(it.clip).add(clip);
            }
            for (const it of beside) if (this.of(it.clip) === this.of(clip)) this.separate(clip, it.clip, beside);
        }
    }

    /**
     * Changes the colour of the clip with fewer neighbours, since that is the easier one to find a colour for.
     * @param {number} first
     * @param {number} second
     * @param {Sample[]} beside what plays beside the first
     */
    separate(first, second, beside) {
        const clip = this.neighboursOf(first).size <= this.neighboursOf(second).size ? first : second;
        const free = this.freeOf([...this.neighboursOf(clip)]) || this.freeOf(beside.map(it => it.clip));
        if (free) this.changed.set(clip, free);
    }

    /** @param {number} clip */
    neighboursOf(clip) {
        const neighbours = this.neighbours.get(clip) || new Set();
        this.neighbours.set(clip, neighbours);
        return neighbours;
    }

    /** @param {number[]} clips */
    freeOf(clips) {
        return PALETTE.find(colour => clips.every(it => this.of(it) !== colour));
    }

    /**
     * Gives each clip its own colour, unless an earlier one has that and another colour is free.
     * @param {number[]} clips or -1 for a tree
     */
    distinct(clips) {
        const own = clips.map(it => it < 0 ? '' : this.of(it));
        const free = PALETTE.filter(it => !own.includes(it));
        return own.map((it, place) => it && own.indexOf(it) === place ? it : free.shift() || it || this.of(place));
    }
}
