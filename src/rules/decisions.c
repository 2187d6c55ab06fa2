/* The decisions of a run, and going through all lists of them. */
#include "rules/proof.h"

typedef struct decision {
    uint32_t taken, count;
    uint32_t vertex; /* AG_NONE until some run through it has led to a state */
    ag_side side;
} decision;

uint32_t ag_decide(ag_proof *proof, ag_side side, uint32_t count) {
    if (count == 1 || proof->run.has_ended) return 0;
    if (proof->run.depth == proof->decisions.count) {
        const decision next = {0, count, AG_NONE, side};
        if (ag_is_out_of_steps(&proof->solver) || !AG_PUSH(&proof->memory, &proof->decisions, next)) {
            ag_stop_proof(proof, AG_PROOF_TOO_LARGE);
            return 0;
        }
    }
    return AG_ITEMS(proof->decisions, decision)[proof->run.depth++].taken;
}

bool ag_decide_truth(ag_proof *proof, ag_side side, ag_truth truth) {
    return truth == AG_EITHER ? ag_decide(proof, side, 2) : truth == AG_TRUE;
}

bool ag_narrow_either_way(ag_proof *proof, ag_clock_limit one, ag_clock_limit other) {
    const ag_zone zone = proof->state.zone;
    const unsigned possible = (ag_zone_allows(zone, one) ? AG_TRUE : 0) | (ag_zone_allows(zone, other) ? AG_FALSE : 0);
    const bool is_first = ag_decide_truth(proof, AG_OPPONENT, (ag_truth)possible);
    proof->run.has_ended |= !ag_narrow_zone(zone, is_first ? one : other);
    return is_first;
}

/* It counts the decisions on, as an odometer does. */
bool ag_plan_next_run(ag_proof *proof) {
    for (; proof->decisions.count; proof->decisions.count--) {
        decision *last = &AG_ITEMS(proof->decisions, decision)[proof->decisions.count - 1];
        if (++last->taken < last->count) return true;
    }
    return false;
}

void ag_add_run_to_contest(ag_proof *proof, uint32_t from, uint32_t to, ag_move_traits traits) {
    for (uint32_t i = 0; i < proof->decisions.count; i++) {
        decision *made = &AG_ITEMS(proof->decisions, decision)[i];
        if (made->vertex == AG_NONE) {
            made->vertex = ag_add_vertex(&proof->contest, made->side);
            ag_add_move(&proof->contest, from, made->vertex, (ag_move_traits){0});
        }
        from = made->vertex;
    }
    ag_add_move(&proof->contest, from, to, traits);
}
