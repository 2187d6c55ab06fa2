// Builds the inspector's page for one part of the graph.
import { html } from '../dom.js';
import { addTransition, canEnter, canLeave } from '../editing/add.js';
import { clipNames } from '../editing/clips.js';
import { addressOf, BUILT_IN_NAMES, isNodePath, isSamePath, isTransitionPath, pathTo } from '../editing/paths.js';
import { removePart } from '../editing/remove.js';
import { nameAt, rename } from '../editing/rename.js';
import { shortened } from '../labels.js';
import { playNode } from '../play.js';
import { clipBar } from './clip-bar.js';
import { field, formMenu, keyFields, memberRows } from './fields.js';
import { isListOfPages, linkRow, moveButtons, summaryOf } from './links.js';
import { Place } from './place.js';
import { actionMenu, button, textBox } from './widgets.js';

const LONGEST_CRUMB = 18;

/**
 * Returns the parts with a page that a path leads through, from the root on.
 * @param {Session} session
 * @param {Path} path
 */
export function pagesTo(session, path) {
    let place = Place.at(session, []);
    const pages = [place];
    for (const key of path) {
        const isPage = isListOfPages(place);
        place = place.child(key);
        const isImplied = (place.path[0] === 'clips' ? clipNames(session) : BUILT_IN_NAMES).includes(`${key}`);
        if (isPage && (isImplied || session.document.get(place.path) !== undefined)) pages.push(place);
    }
    return pages;
}

/**
 * Deletes a part, and selects the one around it. A double click or a held key must not go on to delete that too.
 * @param {Session} session
 * @param {Path} path
 * @param {UIEvent} event that asks for it
 */
export function deletePart(session, path, event) {
    if (event instanceof KeyboardEvent ? event.repeat : event.detail > 1) return;
    const around = pagesTo(session, path.slice(0, -1)).pop();
    removePart(session, path);
    session.select({ path: around?.path ?? [] });
}

/**
 * @param {Place} place
 * @param {number} node its id in the graph, or -1
 */
function heading(place, node) {
    const { session, path, key, owner } = place;
    const { document, graph } = session;
    const isListed = document.get(path) !== undefined;
    const isNamed = isListed && owner && (typeof key === 'string' ? !BUILT_IN_NAMES.includes(key) || !isNodePath(path)
        : owner.key === 'layers');
    const accept = (/** @type {string} */ it) => session.select({ path: rename(session, path, it) });
    const title = isNamed ? textBox('name', 'Name', `${nameAt(document, path)}`, accept)
        : html('b', { class: 'name' }, [owner ? summaryOf(place)[0] : session.data.name]);
    const isPlain = graph.nodes[node]?.kind === 'plain';
    const play = isPlain ? [button('play', '▶', 'Play this node', () => playNode(session, node))] : [];
    const remove = isListed && owner ? [button('delete', 'Delete', 'Delete', it => deletePart(session, path, it))] : [];
    return html('div', { class: 'row heading' }, [title, ...play, ...remove]);
}

/**
 * Lists the transitions that leave a node, in the order in which it tries them. Each moves within its own list.
 * @param {Session} session
 * @param {number} node
 * @param {Path} page
 */
function leavingRows(session, node, page) {
    const paths = session.graph.transitions
        .map((it, transition) => (it.from.includes(node) && session.pathOf({ transition })) || [])
        .filter(isTransitionPath);
    return paths.map((path, index) => {
        const neighbours = [paths[index - 1], paths[index + 1]].map(it =>
            it && isSamePath(it.slice(0, -1), path.slice(0, -1)) ? it : undefined);
        const place = Place.at(session, path);
        const row = linkRow(place, moveButtons(place, neighbours), `→ ${place.value.to}`);
        row.classList.toggle('chosen', isSamePath(path, page));
        return row;
    });
}

/**
 * @param {Session} session
 * @param {number} node
 * @param {Path} page
 */
function leavingSection(session, node, page) {
    const { graph } = session;
    if (node < 0 || session.isStale || !canLeave(graph, node)) return [];
    const targets = [...graph.nodes.keys()].filter(id =>
        graph.nodes[id].layer === graph.nodes[node].layer && graph.nodes[id].kind !== 'entry' && canEnter(graph, id));
    const adder = actionMenu('add transition', '+ transition to…', targets.map(id =>
        ({ text: graph.nodes[id].path, choose: () => session.select({ path: addTransition(session, node, id) }) })));
    const help = 'The first transition that holds is taken. Those from any are tried before these.';
    return [html('div', { class: 'leaving', 'data-help': help },
        [html('h2', {}, [`Transitions from ${graph.nodes[node].path}`]), ...leavingRows(session, node, page), adder])];
}

/**
 * @param {Place} place
 * @param {import('./folds.js').Folds} folds
 */
function body(place, folds) {
    const { form, path, key, session } = place;
    const isBuiltIn = isNodePath(path) && BUILT_IN_NAMES.includes(`${key}`);
    // Of the built-in nodes, only a layer's own entry and exit can have keys.
    if (isBuiltIn && (key === 'any' || isNodePath(path.slice(0, -2)))) return [];
    if (!form?.properties) return form?.additionalProperties ? memberRows(place) : [field(place, folds)];
    const motion = place.value?.motion;
    const clip = path[0] === 'clips' ? key : motion?.clip ?? motion;
    const bar = typeof clip === 'string' ? clipBar(session, clip) : [];
    const fields = keyFields(place, folds, place.owner?.key === 'layers' ? ['name'] : []);
    if (path[0] === 'clips') return [...bar, ...fields];
    return [...typeof key === 'number' ? formMenu(place) : [], ...fields, ...bar];
}

/**
 * @param {Place[]} pages from the root to the one that is shown
 * @param {import('./folds.js').Folds} folds
 */
export function buildPage(pages, folds) {
    const place = pages[pages.length - 1];
    const { session, path } = place;
    const { graph, selection } = session;
    const node = graph.nodes.findIndex(it => isSamePath(pathTo(addressOf(it)), path));
    const source = isTransitionPath(path) ? graph.transitions[selection.transition]?.from[0] ?? -1 : node;
    const crumbs = pages.slice(0, -1).map(it => {
        const title = it.owner ? shortened(summaryOf(it)[0], LONGEST_CRUMB) : 'Graph';
        return button(`${it.id} crumb`, title, `Open ${title}`, () => session.select({ path: it.path }));
    });
    const noun = place.form?.title ?? `${place.owner?.key ?? 'Graph'}`.replace(/s$/, '');
    const what = html('span', { class: 'dim' }, [noun]);
    return [html('nav', { class: 'row', 'aria-label': 'The parts around this one' }, [...crumbs, what]),
        heading(place, node), ...body(place, folds), ...leavingSection(session, source, path)];
}
