// Undo, Redo and Save in the header, with their keys, and whether the text is saved.
import { TEXT_BOXES, commandOf, find, html, setText } from '../dom.js';
import { Drafts } from './drafts.js';
import { GraphFile } from './file.js';

/**
 * @param {GraphFile} file
 * @param {PageData} data
 */
function saveTitle({ name, savesInPlace }, data) {
    if (savesInPlace) return `Write ${name} (Ctrl+S)`;
    const cause = data.file ? 'This browser cannot write a file in place'
        : data.steps ? 'The graph is inside the scenario, which stays as it is' : 'The graph came from a pipe';
    return `Download ${name} (Ctrl+S). ${cause}`;
}

/**
 * @param {string} text
 * @param {GraphFile} file
 * @param {Drafts} drafts
 * @returns {[status: string, title: string]}
 */
function describeStatus(text, file, drafts) {
    if (text === file.savedText) return [text === file.session.data.text ? '' : 'Saved', ''];
    if (text === file.downloadedText) return ['Downloaded', `${file.name} is among your downloads`];
    return drafts.isKept ? ['Unsaved', 'The browser keeps your edits until you save them']
        : ['Unsaved!', "The browser's storage is full or turned off, so closing the page loses your edits"];
}

/** @param {Record<'undo' | 'redo' | 'save', () => void>} actions */
function listenToKeys(actions) {
    addEventListener('keydown', event => {
        const command = commandOf(event);
        if (!command || document.querySelector('dialog[open]')) return;
        // A box undoes its own typing, which is no edit until it is left.
        const box = event.target instanceof HTMLElement && event.target.matches(TEXT_BOXES) &&
            !event.target.isContentEditable ? event.target : null;
        if (box && command !== 'save') return;
        event.preventDefault();
        box?.blur();
        actions[command]();
    });
}

/** @param {Session} session */
export function filePanel(session) {
    const file = new GraphFile(session), drafts = new Drafts(session, file), graph = session.document;
    const actions = {
        undo: () => graph.undo(),
        redo: () => graph.redo(),
        save: () => file.save(graph.text).then(() => drafts.keep()),
    };
    const status = html('span', { id: 'file-status', class: 'dim', role: 'status' });
    const undo = html('button', { id: 'undo', title: 'Ctrl+Z' }, ['Undo']);
    const redo = html('button', { id: 'redo', title: 'Ctrl+Shift+Z' }, ['Redo']);
    const save = html('button', { id: 'save-graph', title: saveTitle(file, session.data) },
        [file.savesInPlace ? 'Save graph' : 'Download graph']);
    find('#file', HTMLElement).append(status, undo, redo, save);
    undo.addEventListener('click', actions.undo);
    redo.addEventListener('click', actions.redo);
    save.addEventListener('click', actions.save);
    listenToKeys(actions);
    graph.listeners.push(() => drafts.keep());
    // Another tab may take the draft over. This one writes it again at once, since a browser may end a tab unasked.
    addEventListener('storage', ({ key }) => key === drafts.key && drafts.keep());
    addEventListener('beforeunload', event => {
        drafts.keep(); // A tab that was frozen has missed such events.
        if (!drafts.isKept && ![file.savedText, file.downloadedText].includes(graph.text)) event.preventDefault();
    });
    // A draft is an edit, which has to wait until all panels are set up.
    queueMicrotask(() => drafts.recover());
    return () => {
        const [text, title] = describeStatus(graph.text, file, drafts);
        setText(status, text);
        status.title = title;
        [undo.disabled, redo.disabled] = [!graph.canUndo, !graph.canRedo];
    };
}
