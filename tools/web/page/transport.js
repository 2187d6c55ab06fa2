// The controls for time: pausing, stepping, slow motion, scrubbing and choosing a take, by button and by key.
import { find, html, keepRows, onArrowKeys, onShortcuts, setText, showNotice } from './dom.js';
import { MOST_UPDATES } from './history.js';

const FULL = `The page holds ${MOST_UPDATES} updates, and this is the last.`;
const OVERFLOWED = 'This update overflowed: not all its transitions or events are shown.';

/**
 * The menu shows once there is another take to go back to.
 * @param {Session} session
 */
export function takesPanel(session) {
    const menu = find('#takes', HTMLSelectElement);
    const listTakes = () => [...session.scenario ? [{ take: session.scenario, number: 0 }] : [], ...session.takes];
    menu.addEventListener('change', () => session.showTake(listTakes()[menu.selectedIndex].take));
    return () => {
        const takes = listTakes();
        const shown = takes.findIndex(it => it.take === session.history.take);
        menu.hidden = takes.length < 2;
        keepRows(menu, takes.length, () => html('option')).forEach((option, index) => {
            const { take, number } = takes[index];
            // The take that is shown may be growing, and a text that changes would disturb the open menu.
            const length = index === shown ? '' : ` (${take.duration.toFixed(1)} s)`;
            setText(option, number ? `Take ${number}${length}` : 'Scenario');
        });
        if (menu.selectedIndex !== shown) menu.selectedIndex = shown;
    };
}

/** @param {Session} session */
function listenToTransport(session) {
    const [scrub, speed] = [find('#scrub', HTMLInputElement), find('#speed', HTMLSelectElement)];
    const back = () => session.stepBack();
    const pause = () => session.change({ isPaused: !session.isPaused });
    const step = () => {
        session.stepForward();
        session.change({ isPaused: true });
    };
    for (const [id, action] of Object.entries({ back, pause, step }))
        find(`#${id}`, HTMLElement).addEventListener('click', action);
    onShortcuts({ ' ': pause, ',': back, '.': step });
    find('#restart', HTMLElement)
        .addEventListener('click', event => session.restart(event.shiftKey ? [] : session.startingValues));
    speed.addEventListener('change', () => session.change({ slowness: Number(speed.value) }));
    scrub.addEventListener('pointerdown', () => session.change({ isPaused: true }));
    scrub.addEventListener('input', () => session.seek(session.history.take.momentAfter(scrub.valueAsNumber)));
    onArrowKeys(scrub, (right, down) => right - down < 0 ? back() : session.history.isAtEnd || step());
}

/** @param {Session} session */
export function transportPanel(session) {
    const { history } = session;
    const [pause, clock] = [find('#pause', HTMLElement), find('#clock', HTMLElement)];
    const scrub = find('#scrub', HTMLInputElement);
    listenToTransport(session);
    return () => {
        const { take, count, part, time } = history;
        setText(pause, session.isPaused ? 'Play' : 'Pause');
        setText(clock, `${time.toFixed(3)} s · ${part ? `in ${count + 1}` : count}`);
        scrub.max = `${take.updates.length}`;
        scrub.value = `${count + take.moment.frame / take.framesIn(count)}`;
        const notice = count >= MOST_UPDATES ? FULL : history.output.overflow ? OVERFLOWED : '';
        showNotice(session.notice || notice);
    };
}
