// A clip's bar, on which its events, windows and markers are dragged. A sprite clip's bar counts frames.
import { isObject } from '../document/tree.js';
import { html, onArrowKeys } from '../dom.js';
import { addItem } from '../editing/add.js';
import { findClip } from '../editing/clips.js';
import { listOf } from '../editing/paths.js';
import { removeItem } from '../editing/remove.js';
import { counted, numberText } from '../labels.js';
import { Place } from './place.js';
import { button, onSlide, snapped, stepFor, textBox } from './widgets.js';

/** @typedef {import('../../package/index.js').Clip} Clip */

const STEPS_IN_A_CLIP = 50;
const MOST_ROWS = 100;
/** A new window is open for this share of its clip. */
const WINDOW_SHARE = 0.25;

/**
 * How an item counts: its two keys, the length of the clip, its greatest start, and the least that it can move.
 * @param {Clip} clip
 * @param {boolean} isInFrames
 */
function scaleOf({ frameCount, duration }, isInFrames) {
    if (isInFrames)
        return { keys: ['frame', 'endFrame'], length: frameCount, last: frameCount - 1, step: 1, isInFrames };
    const step = stepFor(duration || 1, STEPS_IN_A_CLIP);
    const last = snapped(Math.floor(duration / step + 1e-4) * step, step);
    return { keys: ['time', 'end'], length: duration, last, step, isInFrames };
}

/**
 * Adds an item in the middle of the clip, or as soon after it as the list has none.
 * @param {Session} session
 * @param {string} name of the clip
 * @param {'events' | 'markers'} key
 */
export function addEvent(session, name, key, isWindow = false) {
    const clip = findClip(session, name);
    if (!clip) return;
    const list = Place.at(session, ['clips', name, key]);
    const { keys, length, last, step } = scaleOf(clip, clip.frameCount > 0);
    const places = Array.from({ length: Math.round(length / step) }, (_, it) => snapped(it * step, step));
    const middle = Math.floor(places.length / 2);
    const taken = listOf(list.value).map(it => it?.[keys[0]]);
    const start = [...places.slice(middle), ...places].find(it => !taken.includes(it)) ?? 0;
    const end = isWindow ? { [keys[1]]: Math.min(snapped(start + length * WINDOW_SHARE, step), last) } : {};
    list.change(document =>
        addItem(document, list.path, { [keys[0]]: start, ...end, name: isWindow ? 'window' : key.slice(0, -1) }));
}

/** One event, window or marker on the bar. It redraws itself, since the inspector is not rebuilt during a drag. */
class Row {
    /**
     * @param {Place} item
     * @param {Clip} clip
     */
    constructor(item, clip) {
        this.item = item;
        this.loops = clip.loop;
        this.scale = scaleOf(clip, 'frame' in item.value);
        /** @type {number[]} Its start, and a window's end. */
        this.ends = this.scale.keys.map(key => item.value[key]).filter(it => typeof it === 'number');
        const isWindow = this.ends.length > 1;
        this.kind = isWindow ? 'window' : `${item.owner?.key}`.slice(0, -1);
        this.text = html('span', { class: 'dim' });
        this.spans = isWindow ? [0, 1].map(() => html('div', { class: 'span' })) : [];
        this.handles = this.ends.map((_, end) => this.makeHandle(end));
        this.track = html('div', { class: `track is-${this.kind}` }, [...this.spans, ...this.handles]);
        for (const it of this.spans) this.listen(it, [0, 1]);
        const name = `${item.value.name}`;
        const remove = button(`${item.id} bar remove`, '×', `Remove the ${this.kind} ${name}`, () => this.remove());
        const box = textBox(`${item.id} bar name`, `Name of the ${this.kind}`, name, it => item.child('name').set(it));
        this.element = html('div', {}, [html('div', { class: 'row caption' }, [box, this.text, remove]), this.track]);
        this.draw();
    }

    remove() {
        this.item.change(document => removeItem(document, this.item.path));
    }

    /** @param {number} end */
    makeHandle(end) {
        const { item, scale, kind } = this;
        const handle = html('div', {
            class: 'handle', role: 'slider', tabindex: 0, 'data-key': `${item.id} handle ${end}`,
            'aria-label': `${end ? 'End of the' : 'The'} ${kind} ${item.value.name}`,
            'aria-valuemin': 0, 'aria-valuemax': scale.last,
        });
        this.listen(handle, [end]);
        onArrowKeys(handle, (right, down) => this.move([end], this.ends, (right - down) * scale.step));
        handle.addEventListener('keydown', event => event.key === 'Delete' && this.remove());
        return handle;
    }

    /**
     * @param {HTMLElement} element
     * @param {number[]} moved which ends it moves
     */
    listen(element, moved) {
        onSlide(element, () => {
            const [from, width] = [this.ends, this.track.clientWidth];
            return (right, _, mergeKey) => this.move(moved, from, right / width * this.scale.length, mergeKey);
        });
    }

    /**
     * Only a window on a looping clip may wrap round, and one in seconds may not end as it starts.
     * @param {number[]} moved
     * @param {number[]} from
     * @param {number} distance
     * @param {object} [mergeKey]
     */
    move(moved, from, distance, mergeKey) {
        const { item, scale: { keys, last, step, isInFrames } } = this;
        const values = moved.map(it => from[it]);
        const wanted = Math.abs(distance) < step / 2 ? 0 : snapped(values[0] + distance, step) - values[0];
        const shift = Math.max(-Math.min(...values), Math.min(wanted, Math.max(0, last - Math.max(...values))));
        const ends = from.map((it, end) => moved.includes(end) ? +(it + shift).toFixed(9) : it);
        const isRefused = ends[1] === ends[0] ? !isInFrames : ends[1] < ends[0] && !this.loops;
        if (isRefused || `${ends}` === `${this.ends}`) return;
        this.ends = ends;
        item.change(document => moved.forEach(end => document.set([...item.path, keys[end]], ends[end])), mergeKey);
        this.draw();
    }

    draw() {
        const { ends, scale: { length, isInFrames } } = this;
        const isWindow = ends.length > 1;
        // A window in frames covers its last frame, and an event stands in the middle of its own.
        const shares = ends.map((it, end) => (it + (isInFrames ? isWindow ? end : 0.5 : 0)) / (length || 1))
            .map(it => it > 1 + 1e-6 ? it - 1 : it);
        this.handles.forEach((handle, end) => {
            handle.style.left = `${100 * shares[end]}%`;
            handle.setAttribute('aria-valuenow', `${ends[end]}`);
        });
        const [start, end] = shares;
        const parts = end > start ? [[start, end], [0, 0]] : [[start, 1], [0, end]];
        this.spans.forEach(({ style }, part) => {
            const [left, right] = parts[part];
            Object.assign(style, { left: `${100 * left}%`, width: `${100 * (right - left)}%` });
        });
        const numbers = ends.map(numberText).join(' to ');
        this.text.textContent = isInFrames ? `frame ${numbers}` : `${numbers} s`;
    }
}

/**
 * @param {Session} session
 * @param {string} name of the clip
 */
export function clipBar(session, name) {
    const clip = findClip(session, name);
    if (!clip) return [];
    const place = Place.at(session, ['clips', name]);
    const items = ['events', 'markers'].map(key => place.child(key))
        .flatMap(list => Array.isArray(list.value) ? list.value.map((_, index) => list.child(index)) : [])
        .filter(({ value }) => isObject(value) && typeof (value.frame ?? value.time) === 'number');
    const length = `${clip.frameCount ? `${counted(clip.frameCount, 'frame')}, ` : ''}${numberText(clip.duration)} s`;
    const link = button(`${place.id} bar`, name, `Open the clip ${name}`, () => session.select({ path: place.path }));
    link.className = 'link';
    const timing = html('span', { class: 'dim' }, [`${length}, ${clip.loop ? 'loops' : 'once'}`]);
    const playhead = html('div', { class: 'playhead', 'data-clip': name, hidden: '' });
    const adders = ['event', 'window', 'marker'].map(kind => button(`${place.id} add ${kind}`, `+ ${kind}`,
        `Add ${kind}`, () => addEvent(session, name, kind === 'marker' ? 'markers' : 'events', kind === 'window')));
    adders[1].disabled = !clip.duration;
    const help = 'Drag an event, a marker, a window or one of its ends.';
    const bar = html('div', { class: 'clip-bar', 'data-help': help }, [
        html('div', { class: 'row' }, [link, timing]),
        html('div', { class: 'track ruler' }, [playhead]),
        ...items.slice(0, MOST_ROWS).map(it => new Row(it, clip).element),
        html('div', { class: 'row' }, adders),
    ]);
    bar.style.setProperty('--cells', `${clip.frameCount || 1}`);
    return [bar];
}

/**
 * Moves the line that shows where the clip of a bar is playing.
 * @param {Session} session
 * @param {HTMLElement} playhead
 */
export function showPlayhead(session, playhead) {
    const { graph, history, engine } = session;
    const clip = findClip(session, `${playhead.dataset.clip}`);
    const sample = history.output.samples.find(it => graph.clips[it.clip] === clip?.name);
    playhead.hidden = !sample;
    if (!sample || !clip) return;
    const sprite = clip.frameCount ? engine.character.sprite(graph.layers[sample.layer]) : null;
    const share = sprite && sprite.clip === clip.name ? (sprite.index + 0.5) / clip.frameCount
        : sample.time / (clip.duration || 1);
    playhead.style.left = `${100 * share}%`;
}
