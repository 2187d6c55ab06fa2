// Asks the user to choose, before work would be lost.
import { html } from '../dom.js';

/**
 * Returns the answer that was chosen. The first has the focus and is also that of Escape, so it must lose nothing.
 * @param {string} question
 * @param {string[]} answers
 * @returns {Promise<string>}
 */
export function ask(question, answers) {
    const buttons = answers.map(value => html('button', { value }, [value]));
    const form = html('form', { method: 'dialog' }, [html('p', {}, [question]), ...buttons]);
    const dialog = /** @type {any} */ (html('dialog', { class: 'question', 'aria-label': question }, [form]));
    document.body.append(dialog);
    dialog.showModal();
    return new Promise(resolve => dialog.addEventListener('close', () => {
        dialog.remove();
        resolve(dialog.returnValue || answers[0]);
    }));
}
