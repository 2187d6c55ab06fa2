// A control for each variable.
import { find, html, setText } from './dom.js';
import { numberText, roundedFor } from './words.js';

/** @typedef {import('./types.js').Variable} Variable */
/** @typedef {{element: HTMLElement, show: (value: number, target: number) => void}} Control */

const MOST_WITHOUT_FILTER = 14;
/** In milliseconds. */
const TYPING_PAUSE = 1000;
/** A variable without a `min` or a `max` has those of its type, which are beyond this. */
const UNBOUNDED = 2147483647;

/**
 * @param {Variable} it
 * @returns {[number, number]}
 */
function sliderEnds(it) {
    const least = it.min > -UNBOUNDED ? it.min : Math.min(it.least, it.value < 0 ? 2 * it.value : 0);
    const usual = Math.max(it.most, 2 * it.value, least + 1, it.type === 'int' && !it.most ? 10 : 1);
    const most = it.max < UNBOUNDED ? it.max : usual;
    const start = it.min > -UNBOUNDED ? least : Math.min(least, most - 1);
    return it.type === 'int' ? [Math.floor(start), Math.ceil(most)] : [+start.toPrecision(7), +most.toPrecision(7)];
}

/**
 * The 8 of a typed 80 is no value that was meant, so keys count only once they pause.
 * @param {HTMLInputElement} box
 * @param {() => void} take
 */
function onEntered(box, take) {
    let [isTyped, timer] = [false, 0];
    const finish = () => {
        clearTimeout(timer);
        [isTyped, timer] = [false, 0];
        take();
    };
    box.addEventListener('keydown', event => {
        isTyped = !event.key.startsWith('Arrow');
    });
    box.addEventListener('input', () => {
        clearTimeout(timer);
        if (isTyped) timer = window.setTimeout(finish, TYPING_PAUSE);
        else finish();
    });
    box.addEventListener('change', () => timer && finish());
}

/**
 * The box takes what lies beyond the slider's ends, which then move out to it.
 * @param {Variable} variable
 * @param {(value: number) => void} set
 * @returns {Control}
 */
function numberControl(variable, set) {
    const [min, max] = sliderEnds(variable);
    const shared = { step: variable.type === 'int' ? 1 : 'any', 'aria-label': variable.name };
    const slider = html('input', { type: 'range', min, max, ...shared });
    const box = html('input', { type: 'number', ...shared });
    const reached = html('span', { class: 'dim' });
    const give = (/** @type {number} */ value) => {
        const within = Math.max(variable.min, Math.min(value, variable.max));
        const fitting = variable.type === 'int' ? Math.round(within) : Math.max(-3.4e38, Math.min(within, 3.4e38));
        if (!Number.isNaN(value)) set(fitting);
    };
    slider.addEventListener('input', () => give(roundedFor(Number(slider.max) - Number(slider.min), +slider.value)));
    onEntered(box, () => give(box.valueAsNumber));
    let shown = '';
    box.addEventListener('blur', () => {
        box.value = shown;
    });
    const show = (/** @type {number} */ value, /** @type {number} */ target) => {
        setText(reached, value === target ? '' : value.toFixed(2));
        const text = variable.type === 'int' ? numberText(target) : `${+target.toPrecision(7)}`;
        if (text === shown) return;
        shown = text;
        if (document.activeElement !== slider)
            Object.assign(slider, { min: Math.min(min, +text), max: Math.max(max, +text) });
        slider.value = text;
        if (document.activeElement !== box) box.value = text;
    };
    const name = html('span', { class: 'name' }, [variable.name]);
    return { element: html('div', { class: 'variable' }, [name, reached, box, slider]), show };
}

/**
 * @param {Variable} variable
 * @param {(value: number) => void} set
 * @returns {Control}
 */
function boolControl(variable, set) {
    const box = html('input', { type: 'checkbox' });
    box.addEventListener('change', () => set(+box.checked));
    const element = html('label', { class: 'flag' }, [box, html('span', { class: 'name' }, [variable.name])]);
    return { element, show: value => Object.assign(box, { checked: value !== 0 }) };
}

/**
 * @param {Variable} variable
 * @param {(value: number) => void} set
 * @returns {Control}
 */
function triggerControl(variable, set) {
    const element = html('button', { class: 'trigger name' }, [variable.name]);
    element.addEventListener('click', event => set(event.shiftKey ? 0 : 1));
    return { element, show: value => element.classList.toggle('waiting', value !== 0) };
}

/**
 * @param {import('./session.js').Session} session
 * @returns {import('./types.js').Panel}
 */
export function variablesPanel(session) {
    const { variables } = session.graph;
    const controls = variables.map((it, variable) => {
        const make = it.type === 'trigger' ? triggerControl : it.type === 'bool' ? boolControl : numberControl;
        const control = make(it, value => session.give({ variable, value }));
        control.element.title = it.description ? `${it.name}: ${it.description}` : it.name;
        return control;
    });
    // Triggers flow side by side, above the rest.
    const rows = find('#variables .rows', HTMLElement);
    const triggers = html('div');
    rows.append(variables.length ? triggers : html('p', { class: 'dim' }, ['None. Click a node to play it.']));
    controls.forEach((it, id) => (variables[id].type === 'trigger' ? triggers : rows).append(it.element));
    const filter = find('#variables > input', HTMLInputElement);
    filter.hidden = variables.length <= MOST_WITHOUT_FILTER;
    filter.addEventListener('input', () => controls.forEach((it, id) => {
        it.element.hidden = !variables[id].name.toLowerCase().includes(filter.value.toLowerCase());
    }));
    /** @type {Array<{value: number, target: number}>} */
    let before = [];
    return () => {
        const now = session.engine.variables();
        now.forEach(({ value, target }, id) => {
            const isSame = before[id] && before[id].value === value && before[id].target === target;
            if (!isSame || variables[id].type === 'bool') controls[id].show(value, target);
        });
        before = now;
    };
}
