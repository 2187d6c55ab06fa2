// The controls for time: pausing, stepping, slow motion and scrubbing, by button and by key.
import { find, setText, showNotice } from './dom.js';
import { MOST_UPDATES } from './history.js';

const FULL = `The page holds ${MOST_UPDATES} updates, and this is the last.`;
const TOO_LARGE = 'The scenario would be larger than 16 MiB. Go back on the timeline, and save up to there.';

/**
 * Space presses a control that was reached with Tab. After a click it pauses, so that one can catch the fade.
 * @param {Record<string, () => void>} actions by key
 */
function listenToShortcuts(actions) {
    let isTabbing = false;
    addEventListener('pointerdown', () => {
        isTabbing = false;
    });
    addEventListener('keydown', event => {
        isTabbing = isTabbing || event.key === 'Tab';
        const pressed = isTabbing && event.key === ' ' ? ', select, button, [role=button], [type=checkbox]' : '';
        if (!actions[event.key] || event.ctrlKey || event.metaKey) return;
        if (event.target instanceof Element && event.target.matches(`[type=number], [type=search]${pressed}`)) return;
        event.preventDefault();
        event.stopPropagation();
        actions[event.key]();
    }, { capture: true });
}

/** @param {Session} session */
export function transportPanel(session) {
    const { history } = session;
    const [pause, clock] = [find('#pause', HTMLElement), find('#clock', HTMLElement)];
    const [scrub, speed] = [find('#scrub', HTMLInputElement), find('#speed', HTMLSelectElement)];
    /** @type {Record<string, () => void>} */
    const actions = {
        restart: () => session.restart(),
        back: () => session.seek(history.cursor - 1),
        pause: () => session.change({ isPaused: !session.isPaused }),
        step: () => {
            session.step();
            session.change({ isPaused: true });
        },
    };
    for (const [id, action] of Object.entries(actions)) find(`#${id}`, HTMLElement).addEventListener('click', action);
    speed.addEventListener('change', () => session.change({ slowness: Number(speed.value) }));
    scrub.addEventListener('pointerdown', () => session.change({ isPaused: true }));
    scrub.addEventListener('input', () => session.seek(scrub.valueAsNumber));
    listenToShortcuts({ ' ': actions.pause, ',': actions.back, '.': actions.step });
    return () => {
        setText(pause, session.isPaused ? 'Play' : 'Pause');
        setText(clock, `${history.time.toFixed(3)} s · ${history.cursor}`);
        scrub.max = `${history.updates.length}`;
        scrub.value = `${history.cursor}`;
        const notice = history.cursor >= MOST_UPDATES ? FULL
            : history.output.overflow ? 'This update overflowed: not all its transitions or events are shown.' : '';
        showNotice(history.cursor === session.tooLargeAt ? TOO_LARGE : notice);
    };
}
