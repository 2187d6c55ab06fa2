// Writes what was played as a scenario.
import { c } from '../package/lib/wasm.js';
import { GraphDocument } from './document/document.js';

const MODEL_KEYS = ['model', 'animations', 'maxErrorMm'];
const CLIP_PART_KEYS = ['animation', 'start', 'end', 'pingPong'];

/**
 * Returns the graph that plays as a text that needs no model. So each clip of the model gets its duration.
 * @param {Session} session
 */
function graphWithoutModel({ engine: { loaded }, paths: { version } }) {
    if (!loaded.model) return version.text;
    const copy = new GraphDocument(version.text);
    const clips = Object.assign(Object.create(null), copy.get(['clips']));
    for (const [id, { name, duration }] of loaded.clips.entries()) {
        if (c.ag_clip_animation(loaded.rig, id) < 0) continue;
        const kept = Object.entries(clips[name] || {}).filter(([key]) => !CLIP_PART_KEYS.includes(key));
        clips[name] = kept.length ? { ...Object.fromEntries(kept), duration } : duration;
    }
    for (const key of [...MODEL_KEYS, 'clips']) copy.remove([key]);
    copy.set(['clips'], clips);
    return copy.text;
}

/**
 * Returns the scenario up to the moment that is shown, or nothing if it would be too large.
 * @param {Session} session
 * @param {boolean} refers to the graph's file, and holds no copy of it
 */
export function scenarioText(session, refers) {
    session.history.catchUp();
    // The text may end in a comment.
    const graph = refers ? JSON.stringify(session.data.graphPath) : `${graphWithoutModel(session)}\n`;
    return session.engine.record(session.history.toSteps(), graph);
}
