/* From where a stop can be reached within an instant. Each step is possible by itself, which is more than a whole path
 * may be. */
#include "check/loops.h"

/* A way into a stop; or, with no link, the step from a node to the any over it. */
struct ag_incoming {
    uint32_t link, from;
    uint32_t next; /* into the same stop; 0 after the last */
};

void ag_list_incoming(ag_loop_search *search) {
    ag_checker *checker = search->checker;
    const uint32_t count = checker->graph->nodes.count;
    search->incoming = AG_TAKE(checker->memory, &checker->arena, struct ag_incoming, 1 + checker->keys.count + count);
    search->first_incoming = AG_TAKE(checker->memory, &checker->arena, uint32_t, count);
    search->approached = AG_TAKE(checker->memory, &checker->arena, uint32_t, count);
    search->queue = AG_TAKE(checker->memory, &checker->arena, uint32_t, count);
    for (uint32_t source = 0, listed = 0; source < count && !checker->memory->failed; source++) {
        const ag_node_def *node = &checker->nodes[source];
        for (uint32_t i = 0; i <= node->outgoing.count; i++) {
            const uint32_t link = i < node->outgoing.count ? node->outgoing.first + i : AG_NONE;
            if (link == AG_NONE ? node->any == AG_NO_ID : !search->uses[link]) continue;
            const uint32_t stop = link == AG_NONE ? node->any : ag_next_stop(checker, checker->links[link]);
            search->incoming[++listed] = (struct ag_incoming){link, source, search->first_incoming[stop]};
            search->first_incoming[stop] = listed;
        }
    }
}

static bool may_be_taken(const ag_loop_search *search, uint32_t link) {
    ag_checker *checker = search->checker;
    return link == AG_NONE ||
           (search->uses[link] && ag_solve_with(&checker->solver, checker->links[link], true) != AG_IMPOSSIBLE);
}

bool ag_mark_approaches(ag_loop_search *search, uint32_t source) {
    ag_solver *solver = &search->checker->solver;
    uint32_t queued = 0;
    search->approached[source] = ++search->approach;
    search->queue[queued++] = source;
    for (uint32_t i = 0; i < queued; i++) {
        for (uint32_t at = search->first_incoming[search->queue[i]]; at; at = search->incoming[at].next) {
            const struct ag_incoming *it = &search->incoming[at];
            solver->steps++;
            if (ag_is_spent(solver)) return false;
            if (ag_approaches(search, it->from) || !may_be_taken(search, it->link)) continue;
            search->approached[it->from] = search->approach;
            search->queue[queued++] = it->from;
        }
    }
    return true;
}
