/* Cocos 3.8 weighs a fade that starts within another in a way that no key can say. This finds where that may happen. */
#include "cocos.h"

/* In seconds, for a blend or a multiplier only roughly. */
static double cycle_of(const machine_node *state) {
    return state->speed != 0 ? state->clips.mean / fabs(state->speed) : (double)INFINITY;
}

static bool may_interrupt(const machine_transition *way, const machine_transition *fade) {
    if (way->is_left_out || way->never || (way->from->kind == AG_NODE_ANY && way->to == fade->to)) return false;
    const double seconds = fade->relative ? fade->duration * cycle_of(fade->from) : fade->duration;
    return way->exit_time <= fade->offset || (way->exit_time - fade->offset) * cycle_of(fade->to) < seconds;
}

typedef struct interruptions {
    bool leads_back; /* to the fade's source */
    bool fades_on;   /* to a third state */
} interruptions;

static void find_interruptions(const machine *it, const machine_transition *fade, const machine_node *source,
                               interruptions *found) {
    if (!job_spend(it->job, fade->origin.at, source->ways_out / 64)) return;
    for (const machine_transition *way = source->first_way; way; way = way->next_way) {
        if (!may_interrupt(way, fade)) continue;
        found->leads_back |= way->to == fade->from;
        found->fades_on |= way->to != fade->from && way->duration > 0;
    }
}

void warn_of_interrupted_fades(const machine *it, const machine_layer *layer) {
    FOR_EACH (machine_transition, fade, layer->transitions) {
        if (fade->is_left_out || fade->duration == 0 || fade->to->kind != AG_NODE_PLAIN) continue;
        interruptions found = {0};
        find_interruptions(it, fade, fade->to, &found);
        for (const machine_node *around = fade->to->parent; around && is_left_by_any(fade->to); around = around->parent)
            find_interruptions(it, fade, around->any, &found);
        if (found.leads_back && fade->from != fade->to)
            adjust(it->job, fade->origin.at, "",
                   "%s: a transition back may interrupt it. Cocos 3.8 then resumes the source and shortens the fade; "
                   "here the fade takes its full time, and a one-shot starts again",
                   fade->origin.what);
        if (found.fades_on)
            adjust(it->job, fade->origin.at, "",
                   "%s: another fade may interrupt it. In Cocos 3.8 it then goes on beneath that one; here its "
                   "weights keep the proportion that they had",
                   fade->origin.what);
    }
}
