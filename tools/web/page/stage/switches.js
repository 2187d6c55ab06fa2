// The boxes under the character, which show or hide a part of it.
import { html } from '../dom.js';

/**
 * @param {Session} session
 * @param {Element} list
 * @param {string} name
 * @param {boolean} checked
 */
export function addSwitch(session, list, name, checked) {
    const box = html('input', { type: 'checkbox', 'aria-label': `Show ${name}` });
    Object.assign(box, { checked, onchange: () => session.change({}) });
    list.append(html('label', {}, [box, html('span', { class: 'name' }, [name])]));
    return box;
}
