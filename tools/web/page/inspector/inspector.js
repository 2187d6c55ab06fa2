// The inspector: it shows the page of what is selected, and builds it afresh after each edit.
import { isObject, startsWith } from '../document/tree.js';
import { commandOf, find, html, keepRows, setText } from '../dom.js';
import { addressOf, layerPath, pathTo } from '../editing/paths.js';
import { showPlayhead } from './clip-bar.js';
import { Folds } from './folds.js';
import { buildPage, pagesTo } from './page.js';

const MOST_MESSAGES = 5;

/**
 * The text lists neither a built-in node nor the transition that an entry has by default. Both get the node's page.
 * @param {Session} session
 */
function selectedPath({ graph, selection: { node, transition, path }, layer }) {
    const shown = graph.nodes[graph.transitions[transition]?.from[0] ?? node];
    return path ?? (shown ? pathTo(addressOf(shown)) : layerPath(layer));
}

/**
 * Shows the errors and warnings in a part. An error elsewhere is shown too, since it keeps every edit from playing.
 * @param {Session} session
 * @param {HTMLElement} list
 * @param {Path} path
 */
function showMessages({ diagnostics, isStale }, list, path) {
    const isOwn = (/** @type {Diagnostic} */ it) => path.length > 0 && it.path && startsWith(it.path, path);
    const own = diagnostics.filter(it => isStale || isOwn(it)).slice(0, MOST_MESSAGES);
    keepRows(list, own.length, () => html('p')).forEach((row, index) => {
        row.className = `message ${own[index].severity}`;
        setText(row, own[index].message);
    });
}

/**
 * Replaces the panel's contents, and gives the focus to the control that takes the place of the one that had it.
 * @param {HTMLElement} panel
 * @param {Node[]} contents
 */
function refill(panel, contents) {
    const controls = () => /** @type {HTMLElement[]} */ ([...panel.querySelectorAll('[data-key]')]);
    const index = controls().findIndex(it => it === document.activeElement);
    const key = controls()[index]?.dataset.key;
    panel.replaceChildren(...contents);
    if (index < 0) return;
    const usable = controls().filter(it => !it.matches(':disabled'));
    const heir = usable.find(it => it.dataset.key === key) ?? usable[Math.min(index, usable.length - 1)];
    heir?.focus({ preventScroll: true });
}

/**
 * Rebuilding would take a control away from under the pointer. So it waits while one is pressed, or a menu is open.
 * @param {Session} session
 * @param {HTMLElement} panel
 */
function watchControls(session, panel) {
    const state = { isHeld: false, isOutdated: true };
    const release = () => {
        state.isHeld = false;
        session.change({});
    };
    panel.addEventListener('pointerdown', () => {
        state.isHeld = true;
    }, { capture: true });
    for (const type of ['pointerup', 'pointercancel'])
        addEventListener(type, event => event.target instanceof HTMLSelectElement || release());
    panel.addEventListener('focusout', event => event.target instanceof HTMLSelectElement && release());
    // A control whose entry was refused must show the text's value again.
    panel.addEventListener('change', event => {
        state.isOutdated = true;
        if (event.target instanceof HTMLSelectElement) release();
        session.change({});
    }, { capture: true });
    // A menu that has made way for a box to type in must not come back at once.
    panel.addEventListener('typing', () => {
        state.isOutdated = false;
    });
    return state;
}

/**
 * @param {HTMLElement} panel
 * @param {HTMLElement} line
 */
function showHelp(panel, line) {
    for (const type of ['focusin', 'pointermove']) {
        panel.addEventListener(type, ({ target }) => {
            const explained = target instanceof Element ? target.closest('[data-help]') : null;
            setText(line, explained?.getAttribute('data-help') ?? '');
        });
    }
}

/**
 * A box undoes its own typing. One that has none to undo passes Ctrl+Z on to the graph.
 * @param {Session} session
 * @param {HTMLElement} panel
 */
function undoFromBoxes({ document }, panel) {
    panel.addEventListener('keydown', event => {
        const { target } = event, command = commandOf(event);
        const isUntouched = target instanceof HTMLInputElement && target.value === target.defaultValue;
        if (!isUntouched || (command !== 'undo' && command !== 'redo')) return;
        event.preventDefault();
        event.stopPropagation();
        document[command]();
    });
}

/** @param {Session} session */
export function inspectorPanel(session) {
    const [panel, messages, help] = ['fields', 'messages', 'help dim'].map(it => html('div', { class: it }));
    const holder = find('#inspector', HTMLElement);
    holder.append(panel, messages, help);
    showHelp(panel, help);
    undoFromBoxes(session, panel);
    const [folds, state] = [new Folds(), watchControls(session, panel)];
    let shown = { page: '', text: '' };
    const rebuild = () => {
        const { document } = session;
        const pages = isObject(document.value) ? pagesTo(session, selectedPath(session)) : [];
        const page = pages[pages.length - 1]?.id ?? '';
        const isSame = document.text === shown.text && !state.isOutdated;
        showMessages(session, messages, pages[pages.length - 1]?.path ?? []);
        if (page === shown.page && (isSame || state.isHeld)) return;
        if (page !== shown.page) folds.turnPage();
        refill(panel, page ? buildPage(pages, folds) : [html('p', {}, ['The text has an error. Mend it, or undo.'])]);
        if (page !== shown.page) panel.scrollTop = 0;
        shown = { page, text: document.text };
        state.isOutdated = false;
    };
    return () => {
        if (!holder.offsetParent) return;
        rebuild();
        const playhead = panel.querySelector('.playhead');
        if (playhead instanceof HTMLElement) showPlayhead(session, playhead);
    };
}
