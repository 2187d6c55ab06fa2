// Creates and changes elements. Strings only ever become text nodes, so a graph's names cannot inject markup.

const SVG = 'http://www.w3.org/2000/svg';
const TYPING_PAUSE_MILLISECONDS = 1000;
/** The browser has this long to start a download. */
const DOWNLOAD_MILLISECONDS = 60000;
/** What takes keys as text. */
export const TEXT_BOXES = 'textarea, [contenteditable=true], input:not([type=checkbox], [type=radio], [type=range])';
const NON_LATIN_LETTER = /(?!\p{Script=Latin})\p{L}/u;
const WHEEL_LINE_PIXELS = 30;
/** Scrolling this many pixels zooms by a factor of e. A pinch arrives as scrolling with Ctrl. */
const [WHEEL_ZOOM_PIXELS, PINCH_ZOOM_PIXELS] = [500, 100];

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 */
export function find(selector, type) {
    const found = document.querySelector(selector);
    if (!(found instanceof type)) throw new Error(`the page lacks ${selector}`);
    return found;
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Record<string, string | number>} attributes
 * @param {Array<Node | string>} children
 */
function filled(element, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
    for (const child of children) element.append(child);
    return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Record<string, string | number>} attributes
 * @param {Array<Node | string>} children
 */
export function html(tag, attributes = {}, children = []) {
    return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Record<string, string | number>} attributes
 * @param {Array<Node | string>} children
 */
export function svg(tag, attributes = {}, children = []) {
    return filled(document.createElementNS(SVG, tag), attributes, children);
}

/**
 * Leaves the element alone if it has that text already, which spares the browser a layout.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
    if (element.textContent !== text) element.textContent = text;
}

/**
 * Gives a list `count` children. It reuses those that the list has, so that they keep the focus.
 * @param {Element} list
 * @param {number} count
 * @param {() => Element} make
 */
export function keepRows(list, count, make) {
    while (list.children.length < count) list.append(make());
    while (list.children.length > count) list.children[count].remove();
    return /** @type {HTMLElement[]} */ ([...list.children]);
}

/**
 * Calls `move` with the pointer's position in the element when it is pressed, and whenever it moves while held.
 * @param {HTMLElement} element
 * @param {(x: number, y: number, isStart: boolean) => void} move
 */
export function onDrag(element, move) {
    element.addEventListener('pointerdown', event => {
        element.setPointerCapture(event.pointerId);
        move(event.offsetX, event.offsetY, true);
    });
    element.addEventListener('pointermove', event => {
        if (element.hasPointerCapture(event.pointerId)) move(event.offsetX, event.offsetY, false);
    });
}

/**
 * Calls `turn` with the factor by which the wheel or a pinch zooms, or with the pixels that it scrolls sideways.
 * @param {HTMLElement | SVGElement} element
 * @param {(factor: number, pointer: Point, sideways: number) => void} turn
 */
export function onWheel(element, turn) {
    element.addEventListener('wheel', any => {
        const event = /** @type {WheelEvent} */ (any);
        event.preventDefault();
        const { left, top } = element.getBoundingClientRect();
        const [right, down] = [event.deltaX, event.deltaY].map(it => it * (event.deltaMode ? WHEEL_LINE_PIXELS : 1));
        const sideways = Math.abs(right) > Math.abs(down) ? right : event.shiftKey ? down : 0;
        const factor = sideways ? 1 : Math.exp(-down / (event.ctrlKey ? PINCH_ZOOM_PIXELS : WHEEL_ZOOM_PIXELS));
        turn(factor, { x: event.clientX - left, y: event.clientY - top }, sideways);
    }, { passive: false });
}

/**
 * @param {HTMLElement | SVGElement} element
 * @param {(right: number, down: number) => void} move
 */
export function onArrowKeys(element, move) {
    /** @type {Record<string, [number, number]>} */
    const directions = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
    element.addEventListener('keydown', event => {
        const direction = directions[/** @type {KeyboardEvent} */ (event).key];
        if (!direction) return;
        event.preventDefault();
        move(...direction);
    });
}

/**
 * Listens for keys anywhere but in a box that takes text. Space presses a control that was reached with Tab. After a
 * click it is a shortcut, so that one can catch a fade.
 * @param {Record<string, () => void>} actions by key
 */
export function onShortcuts(actions) {
    let isTabbing = false;
    addEventListener('pointerdown', () => {
        isTabbing = false;
    });
    addEventListener('keydown', event => {
        isTabbing = isTabbing || event.key === 'Tab';
        const pressed = isTabbing && event.key === ' ' ? ', select, button, [role=button], [type=checkbox]' : '';
        if (!actions[event.key] || event.ctrlKey || event.metaKey) return;
        if (event.target instanceof Element && event.target.matches(`${TEXT_BOXES}, dialog *${pressed}`)) return;
        event.preventDefault();
        event.stopPropagation();
        actions[event.key]();
    }, { capture: true });
}

/**
 * Returns what a key with Ctrl or Cmd asks for. In another alphabet, a letter counts by its place on the keyboard.
 * @param {KeyboardEvent} event
 * @returns {'undo' | 'redo' | 'save' | undefined}
 */
export function commandOf({ key, code, ctrlKey, metaKey, altKey, shiftKey }) {
    if (!(ctrlKey || metaKey) || altKey) return undefined;
    const letter = NON_LATIN_LETTER.test(key) ? code.replace('Key', '') : key;
    return /** @type {const} */ ({ z: shiftKey ? 'redo' : 'undo', y: 'redo', s: 'save' })[letter.toLowerCase()];
}

/**
 * Typed keys count only after a pause. Otherwise typing 80 would first enter 8. The box then shows what was accepted.
 * @param {HTMLInputElement} box
 * @param {(value: number) => number} accept returns the value that it has taken, which may have been clamped
 */
export function onEntered(box, accept) {
    let [isTyped, timer] = [false, 0];
    const finish = () => {
        clearTimeout(timer);
        [isTyped, timer] = [false, 0];
        if (Number.isNaN(box.valueAsNumber)) return;
        const accepted = accept(box.valueAsNumber);
        if (accepted !== box.valueAsNumber) box.value = `${accepted}`;
    };
    box.addEventListener('keydown', event => {
        isTyped = !event.key.startsWith('Arrow');
    });
    box.addEventListener('input', () => {
        clearTimeout(timer);
        if (isTyped) timer = window.setTimeout(finish, TYPING_PAUSE_MILLISECONDS);
        else finish();
    });
    box.addEventListener('change', () => timer && finish());
}

/** @param {string} text */
export function showNotice(text) {
    const notice = find('#notice', HTMLElement);
    notice.hidden = !text;
    setText(notice, text);
}

/**
 * @param {string} name
 * @param {string | Uint8Array} contents
 */
export function download(name, contents) {
    const href = URL.createObjectURL(new Blob([contents], { type: 'application/json' }));
    html('a', { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}
