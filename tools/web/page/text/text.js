// The panel with the graph's text, and the line over the diagram that shows an error while that panel may be closed.
import { find, html, setText } from '../dom.js';
import { library, missingLibrary } from '../libraries.js';
import { showPanel } from '../stage/panels.js';
import { TextEditor } from './editor.js';

/**
 * @param {Session} session
 * @param {(offset: number) => void} showInText
 */
function errorLine(session, showInText) {
    const button = html('button', { id: 'error', hidden: '', title: 'Show it in the text' });
    button.addEventListener('click', () => showInText(session.checks.errors[0].from));
    find('#graph', HTMLElement).append(button);
    return () => {
        const [error] = session.checks.errors;
        button.hidden = !error;
        if (error) setText(button, `Line ${Math.max(error.line, 1)}: ${error.message}. The last good graph plays on.`);
    };
}

/** @param {Session} session */
export function textPanel(session) {
    const panel = find('#text', HTMLElement), cm = library('codemirror');
    if (!cm) panel.append(html('p', { class: 'dim' }, [missingLibrary('codemirror')]));
    /** @type {?TextEditor} It is made when the panel is first opened. */
    let editor = null;
    const open = () => editor = editor || (cm && new TextEditor(cm, session, panel));
    const showError = errorLine(session, offset => {
        showPanel('text');
        open()?.putCursorAt(offset);
    });
    /** @type {Record<string, unknown>} */
    let shown = {};
    return () => {
        showError();
        if (panel.hidden || !open() || !editor) return;
        const { selection, diagnostics, document: { version } } = session;
        if (diagnostics !== shown.diagnostics) editor.showMarks(diagnostics);
        const scrolls = selection !== shown.selection && !editor.view.hasFocus && !session.isStale;
        if (selection !== shown.selection || version !== shown.version) editor.showSelected(selection.path, scrolls);
        shown = { selection, diagnostics, version };
    };
}
