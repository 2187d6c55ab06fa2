// The diagram's tools: the switch between Play and Edit, and adding, renaming and deleting what it shows.
import { find, html } from '../dom.js';
import { nodeChoices, variableChoices } from '../inspector/links.js';
import { deletePart } from '../inspector/page.js';
import { actionMenu, button, textBox } from '../inspector/widgets.js';
import { isBuiltIn } from '../labels.js';
import { showPanel } from '../stage/panels.js';
import { clipNames } from './clips.js';
import { isEditing, setEditing } from './mode.js';
import { addressOf, lastOf, layerPath, pathTo } from './paths.js';
import { rename } from './rename.js';

/** @typedef {import('../diagram/levels.js').Levels} Levels */

const NARROWEST_NAME_BOX = 130;

/**
 * New nodes go into the level that is open. If all levels are shown, they go into or beside what is selected.
 * @param {Levels} levels
 */
function scopeForNodes({ session: { graph, selection, layer }, level }) {
    const selected = graph.nodes[selection.node];
    const scope = level ?? (selected?.kind === 'sub-graph' ? selection.node : selected?.parent ?? -1);
    return scope < 0 ? layerPath(layer) : pathTo(addressOf(graph.nodes[scope]));
}

/**
 * @param {Session} session
 * @returns {Path | undefined} the selected node, if the text lists it and it is not built in
 */
function selectedNode({ document, graph, selection: { node, transition } }) {
    if (node < 0 || transition >= 0 || isBuiltIn(graph.nodes[node])) return undefined;
    const path = pathTo(addressOf(graph.nodes[node]));
    return document.get(path) ? path : undefined;
}

/**
 * The text does not list the transition to a layer's first node, so that cannot be deleted.
 * @param {Session} session
 */
function deletablePath(session) {
    const { transition } = session.selection;
    return (!session.isStale && session.pathOf({ transition })) || selectedNode(session);
}

/**
 * Lays a box for the name over the selected node.
 * @param {Levels} levels
 */
function startRenaming({ session, rendering, viewport }) {
    const path = selectedNode(session);
    const area = rendering.boxFor(session.selection.node)?.group.getBoundingClientRect();
    if (!path || !area) return;
    const name = `${lastOf(path)}`;
    const accept = (/** @type {string} */ it) => session.select({ path: rename(session, path, it) });
    const box = textBox('rename', `New name for ${name}`, name, accept);
    box.id = 'new-name';
    const width = Math.max(area.width, NARROWEST_NAME_BOX);
    Object.assign(box.style, { left: `${area.x}px`, top: `${area.y}px`, width: `${width}px` });
    box.addEventListener('blur', () => box.remove());
    box.addEventListener('keydown', event => {
        const { key } = /** @type {KeyboardEvent} */ (event);
        if (key === 'Escape') box.value = name;
        if (key === 'Escape' || key === 'Enter') viewport.svg.focus();
    });
    document.body.append(box);
    box.focus();
    box.select();
}

/** @param {Session} session */
function modeSwitch(session) {
    const play = button('play', 'Play', 'Play: a click on a node plays it', () => setEditing(session, false));
    const edit = button('edit', 'Edit', 'Edit: a click selects a node, and a drag from it makes a transition', () => {
        setEditing(session, true);
        showPanel('inspector');
    });
    find('#layers', HTMLElement).before(html('div', { id: 'mode', role: 'group', 'aria-label': 'Mode' }, [play, edit]));
    return () => [play, edit].forEach(it => it.setAttribute('aria-pressed', `${isEditing() === (it === edit)}`));
}

/**
 * @param {Levels} levels
 * @returns {() => void} what redraws the tools
 */
export function setUpTools(levels) {
    const { session, viewport } = levels;
    const showMode = modeSwitch(session);
    const deleteSelected = (/** @type {UIEvent} */ event) => {
        const path = deletablePath(session);
        if (path) deletePart(session, path, event);
    };
    const renamer = button('rename', 'Rename', 'Rename the selected node (F2)', () => startRenaming(levels));
    const deleter = button('delete', 'Delete', 'Delete what is selected (Delete)', deleteSelected);
    const adders = html('span');
    const hint = html('span', { class: 'dim name' }, ['Drag from node to node for a transition']);
    const tools = html('div', { id: 'tools', role: 'toolbar', 'aria-label': 'Edit' }, [adders, renamer, deleter, hint]);
    find('#bar', HTMLElement).after(tools);
    adders.addEventListener('change', () => showPanel('inspector'));
    let clips = '';
    session.withGraph(() => {
        if (clips === JSON.stringify(clipNames(session))) return;
        clips = JSON.stringify(clipNames(session));
        adders.replaceChildren(actionMenu('add node', '+ node', nodeChoices(session, () => scopeForNodes(levels))),
            actionMenu('add variable', '+ variable', variableChoices(session)));
    });
    viewport.svg.addEventListener('keydown', event => {
        if (isEditing() && event.key === 'Delete') deleteSelected(event);
        if (isEditing() && event.key === 'F2') startRenaming(levels);
    });
    viewport.svg.addEventListener('dblclick', () => {
        const hasOpened = levels.level === session.selection.node;
        if (isEditing() && !hasOpened) startRenaming(levels);
    });
    return () => {
        showMode();
        if (!isEditing()) return;
        renamer.disabled = !selectedNode(session);
        deleter.disabled = !deletablePath(session);
    };
}
