// The inspector's plain controls. Each has a `data-key`, by which it gets the focus back after the panel is rebuilt.
import { html } from '../dom.js';
import { shortened } from '../labels.js';

/** @typedef {{text: string, group?: string, isChosen?: boolean, choose: () => void}} Choice */

const LONGEST_CHOICE = 60;
/** A drag of this many pixels on a number's name changes the number by one step. */
const PIXELS_PER_STEP = 4;

/**
 * @param {string} key
 * @param {string} text
 * @param {string} label for a screen reader and as a tooltip
 * @param {(event: MouseEvent) => void} action
 */
export function button(key, text, label, action) {
    const element = html('button', { 'data-key': key, 'aria-label': label, title: label }, [text]);
    element.addEventListener('click', action);
    return element;
}

/**
 * @param {string} key
 * @param {string} label
 * @param {Choice[]} choices
 */
export function menu(key, label, choices) {
    const select = html('select', { 'data-key': key, 'aria-label': label });
    /** @type {Map<string | undefined, HTMLElement>} */
    const groups = new Map([[undefined, select]]);
    choices.forEach(({ text, group, isChosen }, value) => {
        const parent = groups.get(group) ?? select.appendChild(html('optgroup', { label: `${group}` }));
        groups.set(group, parent);
        parent.append(new Option(shortened(text, LONGEST_CHOICE), `${value}`, isChosen, isChosen));
    });
    select.addEventListener('change', () => choices[Number(select.value)].choose());
    // An arrow key would choose each item that it passes, and each choice is an edit. So it opens the list instead.
    select.addEventListener('keydown', event => {
        const { showPicker } = /** @type {any} */ (select);
        if (!event.key.startsWith('Arrow') || !showPicker) return;
        event.preventDefault();
        showPicker.call(select);
    });
    return select;
}

/**
 * A menu of things to do, which always shows its own title.
 * @param {string} key
 * @param {string} title
 * @param {Choice[]} choices
 */
export function actionMenu(key, title, choices) {
    const select = menu(key, title.replace(/^\+/, 'Add'), [{ text: title, choose() {} }, ...choices]);
    select.className = 'action';
    select.options[0].hidden = true;
    select.addEventListener('change', () => {
        select.selectedIndex = 0;
    });
    return select;
}

/**
 * @param {string} key
 * @param {string} label
 * @param {string} value
 * @param {(text: string) => void} accept
 */
export function textBox(key, label, value, accept) {
    const isLong = value.includes('\n');
    const box = html(isLong ? 'textarea' : 'input', { 'data-key': key, 'aria-label': label, spellcheck: 'false' });
    box.defaultValue = value;
    box.addEventListener('change', () => accept(box.value));
    return box;
}

/**
 * @param {string} key
 * @param {string} label
 * @param {number | undefined} value
 * @param {number} step
 * @param {(number: number | undefined) => void} accept gets nothing if the box was emptied
 */
export function numberBox(key, label, value, step, accept) {
    const box = html('input', { type: 'number', 'data-key': key, 'aria-label': label, step, value: value ?? '' });
    box.addEventListener('change', () => box.validity.badInput || accept(box.value ? box.valueAsNumber : undefined));
    return box;
}

/** @param {number} count of the items that a list leaves out */
export function noteOnRest(count) {
    return count > 0 ? [html('p', { class: 'dim' }, [`${count} more are in the text.`])] : [];
}

/**
 * Rounds to a whole number of steps, without the digits that binary fractions would add.
 * @param {number} number
 * @param {number} step
 */
export function snapped(number, step) {
    return +(Math.round(number / step) * step).toPrecision(12) + 0;
}

/**
 * Returns 1, 2 or 5 times a power of ten, which cuts a range into at least so many parts.
 * @param {number} size
 * @param {number} parts
 */
export function stepFor(size, parts) {
    const power = 10 ** Math.floor(Math.log10(size / parts));
    return power * ([5, 2].find(it => it * power <= size / parts) ?? 1);
}

/**
 * Follows a drag that starts on an element. A press that does not move is no drag.
 * @param {HTMLElement} element
 * @param {() => (right: number, down: number, mergeKey: object) => void} start returns what to do at each move, with
 *     the pixels from where the drag began
 */
export function onSlide(element, start) {
    element.addEventListener('pointerdown', press => {
        if (press.button) return;
        const move = start();
        const listener = (/** @type {PointerEvent} */ event) =>
            move(event.clientX - press.clientX, event.clientY - press.clientY, press);
        press.stopPropagation();
        element.setPointerCapture(press.pointerId);
        element.addEventListener('pointermove', listener);
        element.addEventListener('lostpointercapture', () => element.removeEventListener('pointermove', listener),
            { once: true });
    });
}

/**
 * Lets a drag on an element change a number in steps.
 * @param {HTMLElement} element
 * @param {number} value
 * @param {number} step
 * @param {(number: number, mergeKey: object) => void} accept
 */
export function makeScrubbable(element, value, step, accept) {
    element.classList.add('scrub');
    onSlide(element, () => {
        let last = 0;
        return (right, _, mergeKey) => {
            const steps = Math.trunc(right / PIXELS_PER_STEP);
            if (steps !== last) accept(+(value + steps * step).toPrecision(12), mergeKey);
            last = steps;
        };
    });
}
