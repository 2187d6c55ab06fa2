/* Which stops can be reached, and how. Between two nodes the game may set anything, but a route's hops all see the same
 * values. */
#include "check/checker.h"

/* Past these, a gateway is explored once more for any values, so that the work stays linear. */
enum { MOST_VISITS = 32, MOST_HOPS = 16 };

/* Where a route has come to, and what is known of it. */
typedef struct route {
    uint32_t stop;
    uint32_t first; /* its first transition; AG_NONE if the game plays the stop */
    unsigned how;
} route;

typedef struct explorer {
    ag_checker *checker;
    ag_array pending;
    struct visits {
        uint16_t queued; /* a bit for each `how`; only the first for a node or an any */
        uint8_t count;
    } * visits;
} explorer;

static void queue(explorer *it, route at, unsigned bit) {
    if (it->visits[at.stop].queued >> bit & 1) return;
    it->visits[at.stop].queued |= (uint16_t)(1U << bit);
    route *added = AG_APPEND(it->checker->memory, &it->pending, route, 1);
    if (added) *added = at;
}

static void note_arrival(const ag_checker *checker, route at, uint32_t transition) {
    ag_node_facts *facts = checker->node_facts;
    if (facts[at.stop].arrival == AG_NONE) facts[at.stop].arrival = transition;
    if (facts[at.stop].trigger_way == AG_NONE && at.how & AG_BY_TRIGGER) facts[at.stop].trigger_way = at.first;
    for (uint32_t node = at.stop; node != AG_NO_ID; node = checker->nodes[node].parent) facts[node].reached = true;
}

static void pass_gateway(explorer *it, route at, unsigned hops);

static void follow(explorer *it, route at, uint32_t transition, unsigned hops) {
    const ag_checker *checker = it->checker;
    at.stop = ag_next_stop(checker, transition);
    if (checker->transitions[transition].has_trigger) at.how |= AG_BY_TRIGGER;
    note_arrival(checker, at, transition);
    if (ag_can_be_current(&checker->nodes[at.stop])) {
        queue(it, at, 0);
    } else if (hops == MOST_HOPS || it->visits[at.stop].count == MOST_VISITS) {
        queue(it, at, at.how);
    } else {
        it->visits[at.stop].count++;
        pass_gateway(it, at, hops + 1);
    }
}

static void pass_gateway(explorer *it, route at, unsigned hops) {
    ag_checker *checker = it->checker;
    for (uint32_t i = 0; i < checker->nodes[at.stop].outgoing.count; i++) {
        const ag_way hop = ag_way_from(checker, at.stop, i);
        if (!checker->way_facts[hop.link].open) continue;
        const ag_checkpoint before = ag_checkpoint_of(&checker->solver);
        ag_begin_question(checker);
        const ag_verdict verdict = ag_suppose_taken(checker, at.stop, hop, NULL);
        if (verdict == AG_UNSURE && !checker->way_facts[hop.link].arrivals)
            ag_leave_unchecked(checker, checker->transitions[hop.transition].metadata.place);
        if (verdict != AG_IMPOSSIBLE) {
            checker->way_facts[hop.link].arrivals |= (uint8_t)at.how;
            follow(it, at, hop.transition, hops);
        }
        ag_go_back(&checker->solver, before);
    }
}

/* A trigger of its own brings the route back to the instant at which triggers are fired. */
static unsigned timing_of(const ag_checker *checker, ag_way way) {
    const ag_transition_def *it = &checker->transitions[way.transition];
    const bool lacks_cycle = !ag_is_from_any(checker, way) && checker->nodes[way.from].may_lack_cycle;
    if (it->exit_time < 0 || lacks_cycle) return AG_AT_ANY_TIME;
    return it->every_loop ? AG_AT_LOOP_END : it->has_trigger || it->exit_time == 0 ? AG_AT_ANY_TIME : AG_AT_EXIT_TIME;
}

static void leave(explorer *it, uint32_t source) {
    ag_checker *checker = it->checker;
    for (uint32_t i = 0; i < checker->nodes[source].outgoing.count; i++) {
        const ag_way way = ag_way_from(checker, source, i);
        const ag_checkpoint before = ag_checkpoint_of(&checker->solver);
        const bool is_direct = ag_can_be_current(&checker->nodes[checker->transitions[way.transition].to]);
        ag_begin_question(checker);
        if (checker->way_facts[way.link].open && (is_direct || ag_suppose(&checker->solver, way.transition, true)))
            follow(it, (route){source, way.transition, timing_of(checker, way)}, way.transition, 0);
        ag_go_back(&checker->solver, before);
    }
    if (checker->nodes[source].any != AG_NO_ID) queue(it, (route){.stop = checker->nodes[source].any}, 0);
}

static bool is_a_start(const ag_checker *checker, uint32_t id) {
    const ag_node_def *node = &checker->nodes[id];
    const ag_layer_def *layer = &ag_graph_layers(checker->graph)[node->layer];
    return id == layer->entry || (node->kind == AG_NODE_PLAIN && (node->for_play || !layer->lists_transitions));
}

void ag_find_reach(ag_checker *checker) {
    explorer it = {checker,
                   .visits = AG_TAKE(checker->memory, &checker->arena, struct visits, checker->graph->nodes.count)};
    if (!it.visits) return;
    for (uint32_t id = 0; id < checker->graph->nodes.count; id++) {
        if (!is_a_start(checker, id)) continue;
        const route start = {id, AG_NONE, AG_AT_ANY_TIME};
        note_arrival(checker, start, AG_NONE);
        queue(&it, start, 0);
    }
    for (uint32_t i = 0; i < it.pending.count; i++) {
        const route at = AG_ITEMS(it.pending, route)[i];
        if (ag_is_gateway(&checker->nodes[at.stop]))
            pass_gateway(&it, at, 0);
        else
            leave(&it, at.stop);
    }
    ag_array_free(checker->memory, &it.pending);
}
