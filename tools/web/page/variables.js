// Shows a control for each variable.
import { find, html, onEntered, setText } from './dom.js';
import { floatText, roundedFor } from './labels.js';

/**
 * Makes the control of one variable. `set` passes an input on to the library, and `show` is told of each change.
 * @typedef {(variable: Variable, set: (value: number) => void, usedValues: number[]) => Control} MakeControl
 * @typedef {{element: HTMLElement, show: (value: number, target: number) => void}} Control
 */

const MOST_WITHOUT_FILTER = 14;
/** A variable without a `min` or a `max` has the limits of its type, which are at least this far from 0. */
const UNBOUNDED = 2147483647;
const LARGEST_FLOAT = 3.4e38;

/** @param {Operand} side */
function variablesOf(side) {
    return (side.call === 'length' ? side.arguments : [side.variable]).filter(it => it >= 0);
}

/**
 * A slider needs two ends, and most variables have no `min` or `max`. So this lists, for each variable, 0 and the
 * values that the graph tells apart.
 * @param {Session} session
 */
function findUsedValues({ graph, engine }) {
    const values = graph.variables.map(() => [0]);
    const add = (/** @type {number} */ id, /** @type {number[]} */ ...more) => id >= 0 && values[id].push(...more);
    for (const id of graph.facingVariables) add(id, 360);
    for (const { speedVariable, motions } of graph.nodes) {
        add(speedVariable, -1, 2);
        for (const { parent, threshold } of motions.filter(it => it.parent >= 0)) {
            add(motions[parent].x, threshold[0]);
            add(motions[parent].y, threshold[1]);
        }
    }
    for (const { left, right } of graph.transitions.flatMap((it, id) => it.when ? engine.tests(id) : [])) {
        const [side, other] = variablesOf(left).length ? [left, right] : [right, left];
        if (variablesOf(other).length) continue;
        const { value } = other;
        for (const id of variablesOf(side)) {
            // The slider goes past the number, so that the comparison can come out either way.
            const margin = graph.variables[id].type === 'float' && value ? Math.abs(value) / 2 : 1;
            add(id, value + margin, (side.isAbsolute || side.call ? -value : value) - margin);
        }
    }
    return values;
}

/**
 * @param {Variable} it
 * @param {number[]} used
 */
function sliderEnds(it, used) {
    const [lowest, highest] = [used.reduce((a, b) => Math.min(a, b)), used.reduce((a, b) => Math.max(a, b))];
    const least = it.min > -UNBOUNDED ? it.min : Math.min(lowest, 2 * it.value);
    const usual = Math.max(highest, 2 * it.value, least + 1, it.type === 'int' && !highest ? 10 : 1);
    const most = it.max < UNBOUNDED ? it.max : usual;
    const start = it.min > -UNBOUNDED ? least : Math.min(least, most - 1);
    return it.type === 'int' ? [Math.floor(start), Math.ceil(most)] : [+start.toPrecision(7), +most.toPrecision(7)];
}

/**
 * The box also takes values beyond the slider's ends, which then move out to them.
 * @type {MakeControl}
 */
function numberControl(variable, set, used) {
    const [min, max] = sliderEnds(variable, used);
    const shared = { step: variable.type === 'int' ? 1 : 'any', 'aria-label': variable.name };
    const slider = html('input', { type: 'range', min, max, ...shared });
    const box = html('input', { type: 'number', ...shared });
    const reached = html('span', { class: 'dim' });
    const textOf = (/** @type {number} */ value) => variable.type === 'int' ? `${value}` : floatText(value);
    const setClamped = (/** @type {number} */ value) => {
        const within = Math.max(variable.min, -LARGEST_FLOAT, Math.min(value, variable.max, LARGEST_FLOAT));
        const accepted = variable.type === 'int' ? Math.round(within) : within;
        set(accepted);
        return +textOf(accepted);
    };
    slider.addEventListener('input', () => setClamped(roundedFor(+slider.max - +slider.min, +slider.value)));
    onEntered(box, setClamped);
    let shown = '';
    box.addEventListener('blur', () => {
        box.value = shown;
    });
    const show = (/** @type {number} */ value, /** @type {number} */ target) => {
        setText(reached, value === target ? '' : value.toFixed(2));
        const text = textOf(target);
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

/** @type {MakeControl} */
function boolControl(variable, set) {
    const box = html('input', { type: 'checkbox' });
    box.addEventListener('change', () => set(+box.checked));
    const element = html('label', { class: 'flag' }, [box, html('span', { class: 'name' }, [variable.name])]);
    return { element, show: value => Object.assign(box, { checked: value !== 0 }) };
}

/** @type {MakeControl} */
function triggerControl(variable, set) {
    const element = html('button', { class: 'trigger name' }, [variable.name]);
    element.addEventListener('click', event => set(event.shiftKey ? 0 : 1));
    return { element, show: value => element.classList.toggle('waiting', value !== 0) };
}

/** @param {Session} session */
function makeControls(session) {
    const { variables } = session.graph;
    const used = findUsedValues(session);
    const controls = variables.map((it, variable) => {
        const make = it.type === 'trigger' ? triggerControl : it.type === 'bool' ? boolControl : numberControl;
        const control = make(it, value => session.applyInput({ variable, value }), used[variable]);
        control.element.title = it.description ? `${it.name}: ${it.description}` : it.name;
        return control;
    });
    // Triggers flow side by side, above the rest.
    const rows = find('#variables .rows', HTMLElement);
    const triggers = html('div');
    rows.textContent = '';
    rows.append(variables.length ? triggers : html('p', { class: 'dim' }, ['None. Click a node to play it.']));
    controls.forEach((it, id) => (variables[id].type === 'trigger' ? triggers : rows).append(it.element));
    return controls;
}

/** @param {Session} session */
export function variablesPanel(session) {
    const filter = find('#variables > input', HTMLInputElement);
    /** @type {Control[]} */
    let controls = [];
    /** @type {Array<{value: number, target: number}>} */
    let before = [];
    const applyFilter = () => session.graph.variables.forEach(({ name }, id) => {
        controls[id].element.hidden = !filter.hidden && !name.toLowerCase().includes(filter.value.toLowerCase());
    });
    filter.addEventListener('input', applyFilter);
    session.withGraph(({ variables }) => {
        [controls, before] = [makeControls(session), []];
        filter.hidden = variables.length <= MOST_WITHOUT_FILTER;
        applyFilter();
    });
    return () => {
        const [{ variables }, now] = [session.graph, session.engine.variables()];
        now.forEach(({ value, target }, id) => {
            const isSame = before[id] && before[id].value === value && before[id].target === target;
            if (!isSame || variables[id].type === 'bool') controls[id].show(value, target);
        });
        before = now;
    };
}
