// Resizes the page's panels, and switches between those that share a place. page.css has their limits.
import { find, onArrowKeys } from '../dom.js';

/** @typedef {'outputs' | 'inspector' | 'text'} PanelName */

/**
 * Each edge has the panel that it resizes, the side of that on which it lies, and the CSS variable for the size.
 * @type {Array<{edge: string, panel: string, side: 'left' | 'right' | 'top', variable: string}>}
 */
const EDGES = [
    { edge: '#inputs-edge', panel: '#inputs', side: 'right', variable: '--inputs' },
    { edge: '#stage-edge', panel: '#stage', side: 'right', variable: '--stage' },
    { edge: '#side-edge', panel: '#side', side: 'left', variable: '--side' },
    { edge: '#text-edge', panel: '#text', side: 'top', variable: '--text-height' },
    { edge: '#lower-edge', panel: '#side', side: 'top', variable: '--lower' },
    { edge: '#lower-side-edge', panel: '#side', side: 'left', variable: '--lower-side' },
];
/** @type {PanelName[]} */
const TABS = ['outputs', 'inspector'];
const KEY_PIXELS = 24;
/** The character gets most of the room if no layer has more nodes than this. */
const MOST_NODES_OF_A_SMALL_GRAPH = 6;

/** Panels measure themselves as they are redrawn, which main.js does when the window is resized. */
const redraw = () => dispatchEvent(new Event('resize'));

/** @param {typeof EDGES[number]} description */
function setUpEdge({ edge: selector, panel: panelSelector, side, variable }) {
    const [edge, panel] = [find(selector, HTMLElement), find(panelSelector, HTMLElement)];
    const isUpright = side !== 'top';
    const size = () => panel.getBoundingClientRect()[isUpright ? 'width' : 'height'];
    const percentOfWindow = (/** @type {number} */ pixels) => 100 * pixels / (isUpright ? innerWidth : innerHeight);
    const announce = () => edge.setAttribute('aria-valuenow', percentOfWindow(size()).toFixed());
    const setSize = (/** @type {string} */ value) => {
        document.body.style.setProperty(variable, value);
        announce();
        redraw();
    };
    const move = (/** @type {number} */ from, /** @type {number} */ right, /** @type {number} */ down) => {
        const growth = { left: -right, right, top: -down }[side];
        setSize(`${percentOfWindow(Math.max(from + growth, 0))}${isUpright ? 'vw' : 'vh'}`);
    };
    Object.assign(edge, { tabIndex: 0, title: 'Drag to resize, or double-click for the usual size' });
    edge.setAttribute('role', 'separator');
    edge.setAttribute('aria-orientation', isUpright ? 'vertical' : 'horizontal');
    let press = { x: 0, y: 0, size: 0 };
    edge.addEventListener('pointerdown', event => {
        event.preventDefault(); // A drag would otherwise select text.
        edge.setPointerCapture(event.pointerId);
        press = { x: event.clientX, y: event.clientY, size: size() };
    });
    edge.addEventListener('pointermove', event => {
        if (edge.hasPointerCapture(event.pointerId)) move(press.size, event.clientX - press.x, event.clientY - press.y);
    });
    onArrowKeys(edge, (right, down) => move(size(), right * KEY_PIXELS, down * KEY_PIXELS));
    edge.addEventListener('dblclick', () => setSize(''));
    edge.addEventListener('keydown', event => event.key === 'Enter' && setSize(''));
    edge.addEventListener('focus', announce);
}

/**
 * @param {PanelName} name
 * @param {boolean} isShown
 */
function setShown(name, isShown) {
    find(`#${name}`, HTMLElement).hidden = !isShown;
    const state = TABS.includes(name) ? 'aria-selected' : 'aria-pressed';
    find(`#show-${name}`, HTMLElement).setAttribute(state, `${isShown}`);
}

/** @param {PanelName} name */
export function showPanel(name) {
    if (!find(`#${name}`, HTMLElement).hidden) return;
    if (TABS.includes(name)) for (const tab of TABS) setShown(tab, false);
    setShown(name, true);
    redraw();
}

/** @param {Session} session */
export function setUpPanels({ graph }) {
    EDGES.forEach(setUpEdge);
    for (const name of TABS) find(`#show-${name}`, HTMLElement).addEventListener('click', () => showPanel(name));
    find('#show-text', HTMLElement).addEventListener('click', () => {
        setShown('text', find('#text', HTMLElement).hidden);
        redraw();
    });
    const plain = graph.nodes.filter(it => it.kind === 'plain');
    const nodesIn = (/** @type {number} */ layer) => plain.filter(it => it.layer === layer);
    const isSmall = graph.layers.every((_, layer) => nodesIn(layer).length <= MOST_NODES_OF_A_SMALL_GRAPH);
    find('#stage', HTMLElement).classList.toggle('roomy', isSmall);
}
