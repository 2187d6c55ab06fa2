/* Adds the keys, conditions and transitions that make a graph follow Cocos's rules, and warns where none can. */
#include "cocos.h"

/* In seconds. For a blend or a state with a multiplier it is only an estimate. */
static double cycle_of(const machine_node *state) {
    return state->speed != 0 ? state->clips.mean / fabs(state->speed) : (double)INFINITY;
}

static bool may_interrupt(const machine_transition *other, const machine_transition *fade) {
    if (other->is_left_out || other->never || (other->from->kind == AG_NODE_ANY && other->to == fade->to)) return false;
    const double seconds = fade->relative ? fade->duration * cycle_of(fade->from) : fade->duration;
    return other->exit_time <= fade->offset || (other->exit_time - fade->offset) * cycle_of(fade->to) < seconds;
}

typedef struct interruptions {
    bool leads_back; /* to the fade's source */
    bool fades_on;   /* to a third state */
} interruptions;

static void find_interruptions(const machine_transition *fade, const machine_node *source, interruptions *found) {
    if (!job_spend(fade->origin.at, source->out_count / LINKS_IN_A_STEP)) return;
    for (const machine_transition *other = source->first_out; other; other = other->next_out) {
        if (!may_interrupt(other, fade)) continue;
        found->leads_back |= other->to == fade->from;
        found->fades_on |= other->to != fade->from && other->duration > 0;
    }
}

/* Cocos 3.8 weighs a fade that starts during another in a way that no key can express. */
static void warn_of_interrupted_fades(const machine_layer *layer) {
    FOR_EACH (machine_transition, fade, layer->transitions) {
        if (fade->is_left_out || fade->duration == 0 || fade->to->kind != AG_NODE_PLAIN) continue;
        interruptions found = {0};
        find_interruptions(fade, fade->to, &found);
        for (const machine_node *around = fade->to->parent; around && is_left_by_any(fade->to); around = around->parent)
            find_interruptions(fade, around->any, &found);
        if (found.leads_back && fade->from != fade->to)
            warn_changed(
                fade->origin.at, "",
                "%s: a transition back may interrupt it. Cocos 3.8 then resumes the source and shortens the fade; "
                "here the fade takes its full time, and a one-shot starts again",
                fade->origin.what);
        if (found.fades_on)
            warn_changed(fade->origin.at, "",
                         "%s: another fade may interrupt it. In Cocos 3.8 it then goes on beneath that one; here its "
                         "weights keep the proportion that they had",
                         fade->origin.what);
    }
}

/* Cocos gives a destination's start as a time in its motion. A graph counts cycles in the direction of play. */
static void set_start(machine_transition *transition, const machine_routes *routes) {
    if (transition->offset_seconds == 0 && transition->offset == 0) return;
    motion_summary ends = {.shortest = (double)INFINITY, .loops = true};
    bool goes_backwards = routes->all.count > 0;
    FOR_EACH (machine_transition, route, routes->all) {
        const motion_summary *clips = &route->to->clips;
        ends.shortest = ag_min(ends.shortest, clips->shortest);
        ends.longest = ag_max(ends.longest, clips->longest);
        ends.mean += clips->mean / routes->all.count;
        ends.loops &= clips->loops;
        route->to->sets_timing |= transition->offset_seconds != 0;
        goes_backwards &= plays_backwards(route->to);
    }
    if (transition->offset_seconds != 0 && ends.mean > 0) {
        if (ends.longest != ends.shortest)
            part_changed(transition->origin,
                         "its start in seconds is taken as a share of the mean of the clips that it may lead to");
        transition->offset = transition->offset_seconds / ends.mean;
        fit_offset(transition, ends.loops);
    }
    if (goes_backwards && transition->offset > 0) transition->offset = 1 - transition->offset;
}

/* Adds a special case that uses up the triggers, and lets the state play on from where it is. */
static void stay_in(machine_transition *transition, const machine_transition *route) {
    machine_transition *stay = add_special_case(transition, route);
    stay->from = stay->to = route->to;
    stay->offset = 0;
    stay->sync = true;
}

static bool applies_to(const machine_transition *from_any, const machine_node *state) {
    const machine_node *around = state->parent;
    while (around && around != from_any->from->parent) around = around->parent;
    return around && is_left_by_any(state);
}

/* 3.8 does not restart a state that a route leads back to. Returns whether the transition may hold and do nothing. */
static bool stay_where_route_leads_back(machine_transition *transition, const machine_routes *routes) {
    const machine_node *from = transition->from;
    bool may_do_nothing = false;
    FOR_EACH (machine_transition, route, routes->all) {
        const bool is_source = from->kind == AG_NODE_ANY ? applies_to(transition, route->to) : route->to == from;
        if (is_source && (has_trigger(transition) || has_trigger(route))) {
            stay_in(transition, route);
        } else if (route->to == from) {
            add_negation(transition, route);
            may_do_nothing = true;
        }
    }
    if (may_do_nothing && transition->never)
        leave_transition_out(transition, "its route leads back to its source, which Cocos 3.8 does not restart");
    return may_do_nothing;
}

/* 3.8 tries nothing after the first transition that holds, even if that one then leads to no other state. A graph goes
 * on to the next, so the later ones must test that `blocker` does not hold. */
static void hold_back_later_ones(const machine_transition *blocker) {
    const machine_node *from = blocker->from;
    const bool is_followed_by_any =
        from->kind == AG_NODE_ANY ? is_under_any(from->parent) : is_left_by_any(from) && is_under_any(from);
    bool is_exact = !is_followed_by_any; /* those from any serve other states too, so they cannot test for this one */
    for (machine_transition *later = blocker->next_out; later; later = later->next_out) {
        if (!job_spend(blocker->origin.at, 1)) return;
        if (!may_hold_together(later, blocker)) continue;
        const bool has_own_window = blocker->until >= 0 || blocker->exit_time > ag_max(later->exit_time, 0);
        is_exact &= !has_own_window && add_negation(later, blocker);
        FOR_EACH (machine_transition, special, later->special_cases)
            if (!has_own_window) add_negation(special, blocker);
        if (later->never) leave_transition_out(later, "an earlier one holds whenever it does");
    }
    if (!is_exact && !blocker->never)
        part_changed(
            blocker->origin,
            "while it holds and leads to no other state, Cocos 3.8 takes no later transition, not even from Any; "
            "here some are still taken");
}

static bool may_reach_layer_exit(const machine_routes *routes) {
    FOR_EACH (machine_transition, route, routes->all)
        if (is_layer_exit(route->to)) return true;
    return false;
}

/* Returns whether it may hold, and yet lead to no other state. */
static bool follow_new_rules(machine_transition *transition, const machine_routes *routes) {
    if (transition->to->kind == AG_NODE_PLAIN) return false;
    if (is_layer_exit(transition->to))
        leave_transition_out(transition, "Cocos 3.8 never takes one to a layer's own exit");
    const bool may_stay = stay_where_route_leads_back(transition, routes);
    if (transition->from->kind == AG_NODE_ANY && transition->to->kind == AG_NODE_SUB_GRAPH)
        lead_back_into_sub_graph(transition, routes);
    return may_stay || routes->may_be_closed || may_reach_layer_exit(routes);
}

/* In 3.8, the trigger of a transition from Any to the current state waits. When the state is left, the transition leads
 * straight back, and the state is left again. So each transition that leaves the state gets a copy that uses the
 * trigger up. */
static void use_up_trigger_on_leaving(const machine_transition *from_any) {
    if (from_any->is_left_out || from_any->exit_time > 0 || !has_trigger(from_any)) return;
    if (!is_left_by_any(from_any->to)) return;
    for (machine_transition *other = from_any->to->first_out; other; other = other->next_out) {
        if (!job_spend(from_any->origin.at, 1)) return;
        const bool is_led_back = is_left_by_any(other->to) || other->to->kind == AG_NODE_SUB_GRAPH;
        if (may_hold_together(other, from_any) && is_led_back && !other->is_left_out && !has_trigger(other))
            add_special_case(other, from_any);
    }
}

/* Any leaves no empty state, not even for another. In a graph, a transition from any can leave a node for one of the
 * same priority, so the empty states that it leads to get a lower priority than the rest. */
static void rank_empty_states(const machine_layer *layer) {
    uint32_t destinations = 0;
    for (machine_node *node = layer->root; (node = next_node(layer->root, node));) {
        if (node->priority && node->is_reached_from_any && ++destinations > 1)
            part_changed(node->origin, "a transition from Any leads to it from another empty state too");
    }
    for (machine_node *node = layer->root; (node = next_node(layer->root, node));)
        if (node->priority && !node->is_reached_from_any && destinations) node->priority++;
    machine_node *entry = layer->root->entry;
    const machine_routes starts = find_routes(&(machine_transition){.origin = layer->origin, .to = layer->root});
    if (is_under_any(entry) && (starts.may_be_closed || may_reach_layer_exit(&starts)))
        entry->priority = destinations ? 2 : 1;
}

void apply_cocos_rules(const cocos_reader *reader, machine_layer *layer) {
    import_job *job = reader->job;
    ag_array blockers = {0}; /* copies of transitions, with only their own terms */
    FOR_EACH (machine_transition, transition, layer->transitions) {
        if (job->exhausted) return;
        warn_of_interruption(transition);
        const machine_routes routes = find_routes(transition);
        const machine_node *from = transition->from;
        FOR_EACH (machine_transition, route, routes.all) route->to->is_reached_from_any |= from->kind == AG_NODE_ANY;
        set_start(transition, &routes);
        if (!reader->is_old) {
            const machine_transition *as_read = copy_transition(transition);
            if (follow_new_rules(transition, &routes)) JOB_PUSH(job, &blockers, const machine_transition *) = as_read;
        } else if (routes.may_be_closed && has_timing(from)) {
            part_changed(transition->origin,
                         "where its route is closed, Cocos 3.7 takes it and waits on the way; here it is not taken");
        }
    }
    for (uint32_t i = 0; i < blockers.count; i++)
        hold_back_later_ones(AG_ITEMS(blockers, const machine_transition *)[i]);
    FOR_EACH (machine_transition, transition, layer->transitions)
        if (!reader->is_old && transition->from->kind == AG_NODE_ANY) use_up_trigger_on_leaving(transition);
    rank_empty_states(layer);
    if (!reader->is_old) warn_of_interrupted_fades(layer);
}
