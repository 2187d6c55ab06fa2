// Pausing, stepping, slow motion and scrubbing, by button and by key.
import { find, setText, showNotice } from './dom.js';
import { MOST_FRAMES } from './recording.js';

const TOO_LARGE = 'The scenario would be larger than 16 MiB. Go back on the timeline, and save up to there.';

/**
 * Space presses a control that Tab has led to. After a click it pauses, as one does to catch a fade.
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

/**
 * @param {import('./session.js').Session} session
 * @returns {import('./types.js').Panel}
 */
export function transportPanel(session) {
    const { recording } = session;
    const [pause, clock] = [find('#pause', HTMLElement), find('#clock', HTMLElement)];
    const [scrub, speed] = [find('#scrub', HTMLInputElement), find('#speed', HTMLSelectElement)];
    /** @type {Record<string, () => void>} */
    const actions = {
        restart: () => session.restart(),
        back: () => session.seek(recording.cursor - 1),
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
        setText(clock, `${recording.time.toFixed(3)} s · ${recording.cursor}`);
        scrub.max = `${recording.frames.length}`;
        scrub.value = `${recording.cursor}`;
        const notice = recording.cursor >= MOST_FRAMES ? `The page holds ${MOST_FRAMES} updates, and this is the last.`
            : recording.output.overflow ? 'This update overflowed: not all its transitions or events are shown.' : '';
        showNotice(recording.cursor === session.unsavedFrames ? TOO_LARGE : notice);
    };
}
