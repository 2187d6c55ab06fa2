// Starts the library, sets up the panels, and keeps them in step with it. A panel is set up by a function that takes
// the session, and returns another that redraws the panel after any change.
import { diagramPanel } from './diagram/diagram.js';
import { EditError } from './document/document.js';
import { find, showNotice } from './dom.js';
import { eventsPanel } from './events.js';
import { expectationsPanel } from './expectations.js';
import { setUpHeader } from './header.js';
import { inspectorPanel } from './inspector/inspector.js';
import { layersPanel } from './layers.js';
import { Loader } from './loader.js';
import { padPanel } from './pad.js';
import { playPanel } from './play.js';
import { rulesPanel } from './rules.js';
import { samplesPanel } from './samples.js';
import { setUpPanels } from './stage/panels.js';
import { setUpSearch } from './diagram/search.js';
import { filePanel } from './saving/bar.js';
import { Session } from './session.js';
import { modelPanel } from './stage/model.js';
import { spritePanel } from './stage/sprite.js';
import { textPanel } from './text/text.js';
import { timelinePanel } from './timeline/timeline.js';
import { takesPanel, transportPanel } from './transport.js';
import { variablesPanel } from './variables.js';
import { warningsPanel } from './warnings.js';
import { whyPanel } from './why.js';

/** @param {unknown} failure */
function stopWith(failure) {
    showNotice(`The page has stopped: ${failure instanceof Error ? failure.message : failure}`);
    console.error(failure);
}

async function startPage() {
    /** @type {PageData} */
    const data = JSON.parse(find('#data', HTMLScriptElement).text);
    const session = new Session(await Loader.start(data), data);
    setUpHeader(session);
    setUpSearch(session);
    setUpPanels(session);
    // Panels that measure the page come before those that change it, which saves the browser a layout. The layers come
    // first all the same, since the diagram gets the room that they leave.
    const panels = [layersPanel, diagramPanel, padPanel, modelPanel, spritePanel, timelinePanel, transportPanel,
        takesPanel, variablesPanel, playPanel, samplesPanel, eventsPanel, expectationsPanel, whyPanel, inspectorPanel,
        warningsPanel, rulesPanel, textPanel, filePanel]
        .map(setUp => setUp(session));
    addEventListener('resize', () => session.change({}));
    addEventListener('error', event => {
        if (!(event.error instanceof EditError)) return;
        event.preventDefault();
        session.change({ notice: event.error.message });
    });
    let last = NaN;
    const tick = (/** @type {number} */ now) => {
        try {
            session.advance((now - last) / 1000 || 0);
            last = now;
            if (session.hasChanged) for (const show of panels) show();
            session.hasChanged = false;
            document.body.dataset.ready = 'true';
            requestAnimationFrame(tick);
        } catch (failure) {
            stopWith(failure);
        }
    };
    requestAnimationFrame(tick);
}

startPage().catch(stopWith);
