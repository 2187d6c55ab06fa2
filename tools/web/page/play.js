// The "Play" panel: how a click plays a node, and the instance's variant and seed.
import { find, html, onEntered } from './dom.js';
import { shortened } from './labels.js';

const LONGEST_NAME_IN_MENU = 60;

/**
 * Reads a number box, within its `min` and `max`. One that is empty gives 0.
 * @param {string} selector
 */
function numberIn(selector) {
    const { valueAsNumber, min, max } = find(selector, HTMLInputElement);
    return Math.max(+min, Math.min(valueAsNumber || 0, +max));
}

/**
 * Returns the clip that the node is to be given, or -1. A slot with no motion of its own cannot do without one.
 * @param {GraphNode} node
 */
function chosenClip({ isSlot, motions }) {
    const menu = find('#slot-clip', HTMLSelectElement);
    if (isSlot && !motions.length && menu.value === '-1') menu.value = '0';
    return isSlot && menu.value ? Number(menu.value) : -1;
}

/**
 * Plays a plain node with the panel's settings, whatever its priority.
 * @param {Session} session
 * @param {number} node
 */
export function playNode(session, node) {
    const info = session.graph.nodes[node];
    const clip = chosenClip(info);
    if (info.isSlot && clip < 0 && !info.motions.length) return; // The graph has no clips.
    const speed = numberIn('#play-speed');
    session.applyInput({
        node, clip, fade: numberIn('#fade'), offset: numberIn('#offset'),
        speed: speed === 1 ? 0 : speed, // 0 stands for 1, and a saved scenario leaves it out.
        restart: true, force: true, inertial: false,
    });
}

/**
 * @param {HTMLElement} control
 * @param {boolean} isUsed by the graph
 */
function showRowOf(control, isUsed) {
    /** @type {HTMLElement} */ (control.parentElement).hidden = !isUsed;
}

/**
 * Each option's value is its id.
 * @param {HTMLSelectElement} menu
 * @param {string} none the text for the id -1, or empty if that cannot be chosen
 * @param {string[]} names
 */
function fillMenu(menu, none, names) {
    const chosen = menu.selectedOptions[0]?.text;
    menu.textContent = '';
    if (none) menu.append(html('option', { value: -1 }, [none]));
    for (const [value, name] of names.entries())
        menu.append(html('option', { value }, [shortened(name || '""', LONGEST_NAME_IN_MENU)]));
    menu.selectedIndex = Math.max([...menu.options].findIndex(it => it.text === chosen), 0);
}

/** @param {Graph} graph */
function setUpSlotClips({ nodes, clips }) {
    const menu = find('#slot-clip', HTMLSelectElement);
    const slots = nodes.filter(it => it.isSlot);
    showRowOf(menu, slots.length > 0);
    if (slots.length) fillMenu(menu, slots.some(it => it.motions.length) ? '(its own motion)' : '', clips);
}

/** @param {Graph} graph */
function drawsAtRandom({ nodes, transitions }) {
    return nodes.some(it => it.options.length) || transitions.some(({ after }) => after[0] < after[1]);
}

/** @param {Session} session */
export function playPanel(session) {
    const { history } = session;
    const [variants, seed] = [find('#variant', HTMLSelectElement), find('#seed', HTMLInputElement)];
    session.withGraph(graph => {
        setUpSlotClips(graph);
        fillMenu(variants, '(none)', graph.variants);
        showRowOf(variants, graph.variants.length > 0);
        showRowOf(seed, drawsAtRandom(graph));
    });
    variants.addEventListener('change', () =>
        session.applyInput({ variant: +variants.value, fade: numberIn('#fade') }));
    for (const id of ['#fade', '#offset', '#play-speed']) onEntered(find(id, HTMLInputElement), () => numberIn(id));
    onEntered(seed, () => {
        session.setSeed(Math.round(numberIn('#seed')));
        return history.take.seed;
    });
    seed.addEventListener('blur', () => {
        seed.value = `${history.take.seed}`;
    });
    return () => {
        // The output knows of a choice only after the next update.
        const chosen = history.pending.flatMap(it => 'variant' in it ? it.variant : []);
        const variant = `${[history.output.variant, ...chosen].pop()}`;
        if (variants.value !== variant) variants.value = variant;
        const seedText = `${history.take.seed}`;
        if (document.activeElement !== seed && seed.value !== seedText) seed.value = seedText;
    };
}
