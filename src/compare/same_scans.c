/* Whether the transition scans at a node decide the same in both graphs, whatever the variables are.
 *
 * A scan passes over each candidate whose condition fails. What it does with one that holds depends only on that
 * candidate's effect: where it leads, when it is due, how it fades, and which triggers it uses up. A second candidate
 * with the same effect is never taken, since the first would have been. So two scans decide the same if, for all
 * values, the same effects hold in both, and first hold in the same order. The solver checks those two things.
 *
 * This mirrors eval/transition_scan.c and eval/fade.c, so a key that they read must be a part of the effect. */
#include "base/sort.h"
#include "compare/proof.h"

/* A hard question must leave steps for the other nodes. Each aim costs the search time at its node. */
enum { QUERIES_PER_BUDGET = 16, MOST_AIMS = 64, STEPS_TO_COMPARE = 4, CHEAP_TESTS_PER_STEP = 4 };

typedef struct candidate {
    const ag_edge *edge;
    uint32_t condition; /* in the merged graph */
    uint32_t effect;    /* a number that it shares with the candidates that have the same one */
    uint32_t twin; /* the index of the other scan's first candidate with the same effect and condition, or AG_NONE */
    unsigned version;
    bool is_inert; /* it is never taken here, but may still block others, or cause a scan when it is due */
} candidate;

typedef struct scan {
    candidate *candidates;
    uint32_t count;
} scan;

typedef struct scan_pair {
    ag_prover *prover;
    ag_solver *solver;
    const ag_node *nodes;
    scan scans[AG_VERSIONS];
} scan_pair;

/* ---- Listing the candidates ---- */

static bool candidate_comes_before(const void *a, const void *b) {
    return ((const candidate *)a)->edge->id < ((const candidate *)b)->edge->id;
}

static bool follows_same_destination(const scan *list, const candidate *later) {
    for (const candidate *earlier = list->candidates; earlier < later; earlier++)
        if (earlier->edge->to == later->edge->to) return true;
    return false;
}

/* For a candidate that is never taken. If it waits, a scan comes when it is due, and takes a transition that has been
 * deferred until then. That cannot be if it is shadowed by one that is not deferred, which would be taken first. */
static bool has_side_effects(const scan_pair *work, const scan *list, const candidate *inert) {
    const ag_checker *checker = &work->prover->checkers[inert->version];
    const ag_edge *edge = inert->edge;
    const bool never_holds = checker->transition_info[edge->id].never_holds;
    if (never_holds && ag_solve_assuming(work->solver, inert->condition, true) == AG_IMPOSSIBLE) return false;
    if (ag_waits(edge->transition)) return never_holds || edge->from_any || follows_same_destination(list, inert);
    return ag_may_block(edge) && (edge->to_gateway || ag_is_already_there(checker, work->nodes[inert->version], edge));
}

static void prune(const scan_pair *work, scan *list) {
    uint32_t kept = 0;
    for (candidate *item = list->candidates; item < list->candidates + list->count; item++) {
        const ag_checker *checker = &work->prover->checkers[item->version];
        item->is_inert = !item->edge->may_be_taken || ag_is_skipped_at(checker, work->nodes[item->version], item->edge);
        if (!item->is_inert || has_side_effects(work, list, item)) list->candidates[kept++] = *item;
    }
    list->count = kept;
}

static scan list_candidates(const scan_pair *work, unsigned version) {
    ag_prover *prover = work->prover;
    const ag_checker *checker = &prover->checkers[version];
    ag_array *list = &prover->scans[version];
    list->count = 0;
    for (uint32_t source = work->nodes[version]; source != AG_NO_ID; source = checker->nodes[source].any)
        AG_EACH_EDGE (edge, checker, source)
            AG_PUSH(prover->memory, list,
                    (candidate){edge, ag_merged_condition(&prover->merged, version, edge->id), .version = version});
    ag_sort(list->items, list->count, sizeof(candidate), candidate_comes_before);
    work->solver->steps += (uint64_t)STEPS_TO_COMPARE * list->count;
    return (scan){list->items, list->count};
}

/* ---- Conditions ---- */

static ag_span terms_of(const scan_pair *work, const candidate *item) {
    return ag_graph_transitions(work->prover->merged.graph)[item->condition].terms;
}

static const ag_term *term_of(const scan_pair *work, const candidate *item, uint32_t index) {
    return &ag_graph_terms(work->prover->merged.graph)[terms_of(work, item).first + index];
}

static bool same_operand(const ag_operand *a, const ag_operand *b) {
    return a->kind == b->kind && a->absolute == b->absolute &&
           (a->kind == AG_OPERAND_NUMBER ? a->number == b->number : a->variable == b->variable);
}

/* Whether they are written alike, apart from spaces and needless parentheses. */
static bool same_condition(const scan_pair *work, const candidate *a, const candidate *b) {
    const ag_span own = terms_of(work, a), other = terms_of(work, b);
    if (own.count != other.count) return false;
    for (uint32_t i = 0; i < own.count; i++, work->solver->steps++) {
        const ag_term *x = term_of(work, a, i), *y = term_of(work, b, i);
        if (x->kind != y->kind || x->relation != y->relation) return false;
        if (i + 1 < own.count && x->parent - own.first != y->parent - other.first) return false;
        if (!same_operand(&x->left, &y->left) || !same_operand(&x->right, &y->right)) return false;
    }
    return true;
}

/* Whether a test of a variable against a number turns out the same for all values from `a` to `b`. */
static bool is_steady_between(const ag_term *test, double a, double b) {
    const bool is_left = test->right.kind == AG_OPERAND_NUMBER;
    const double number = is_left ? test->right.number : test->left.number;
    double low = ag_min(a, b), high = ag_max(a, b);
    if (test->left.absolute || test->right.absolute) {
        low = low <= 0 && high >= 0 ? 0 : ag_min(fabs(a), fabs(b));
        high = ag_max(fabs(a), fabs(b));
    }
    const unsigned below = is_left ? AG_LESS : AG_GREATER, above = is_left ? AG_GREATER : AG_LESS;
    const unsigned outcomes =
        (low < number ? below : 0) | (low <= number && number <= high ? AG_EQUAL : 0U) | (high > number ? above : 0);
    return !(outcomes & test->relation) || !(outcomes & ~(unsigned)test->relation);
}

/* The solver takes a variable to have one value in both graphs. Their limits and first values may differ all the same,
 * if the test cannot tell. */
static bool reads_alike(const ag_pair *pair, const ag_term *test, const uint32_t ids[AG_VERSIONS]) {
    ag_variable_info a, b;
    if (ag_describe_variable(pair->graphs[AG_OLD], ids[AG_OLD], &a) ||
        ag_describe_variable(pair->graphs[AG_NEW], ids[AG_NEW], &b) || ag_same_variable(pair, ids[AG_OLD], ids[AG_NEW]))
        return true;
    const bool has_number = test->left.kind == AG_OPERAND_NUMBER || test->right.kind == AG_OPERAND_NUMBER;
    const bool has_length = test->left.kind == AG_OPERAND_LENGTH || test->right.kind == AG_OPERAND_LENGTH;
    return has_number && !has_length && a.type == b.type && ag_is_numeric(a.type) && a.damping == 0 && b.damping == 0 &&
           is_steady_between(test, a.value, b.value) && is_steady_between(test, a.min, b.min) &&
           is_steady_between(test, a.max, b.max);
}

static bool reads_same_variables(const scan_pair *work, const candidate *item) {
    const ag_merged *merged = &work->prover->merged;
    for (uint32_t i = 0; i < terms_of(work, item).count; i++, work->solver->steps += STEPS_TO_COMPARE) {
        const ag_term *test = term_of(work, item, i);
        uint32_t variables[4];
        const uint32_t count = ag_variables_of_term(merged->graph, test, variables);
        for (uint32_t k = 0; k < count; k++)
            if (variables[k] < merged->input_count &&
                !reads_alike(work->prover->pair, test, merged->variables[variables[k]].ids))
                return false;
    }
    return true;
}

/* ---- Effects ---- */

static bool uses_triggers_of(const scan_pair *work, const candidate *a, const candidate *b) {
    for (uint32_t i = 0; i < terms_of(work, b).count; i++) {
        const ag_term *test = term_of(work, b, i);
        if (test->kind == AG_TERM_TRIGGER &&
            !ag_condition_names(&work->prover->merged, a->condition, test->left.variable))
            return false;
    }
    return true;
}

/* `own` is a node of the graph of `a`, and `other` one of the graph of `b`. */
static bool same_node_name(const scan_pair *work, const candidate *a, uint32_t own, const candidate *b,
                           uint32_t other) {
    return (a->version == b->version ? own : work->prover->pair->other_nodes[a->version][own]) == other;
}

/* With the same destination, equal ranges draw equal waits. */
static bool same_timing(const candidate *a, const candidate *b) {
    const ag_transition_def *x = a->edge->transition, *y = b->edge->transition;
    return x->exit_time == y->exit_time && x->until == y->until && x->every_loop == y->every_loop &&
           x->after[0] == y->after[0] && x->after[1] == y->after[1];
}

/* Leaving an entry that plays nothing takes no fade. A cut always cancels, and holds nothing back. An `offset` of 0
 * only keeps a loop from being resumed. */
static bool same_fade(const scan_pair *work, const candidate *a, const candidate *b) {
    const ag_transition_def *x = a->edge->transition, *y = b->edge->transition;
    const ag_node_def *nodes = work->prover->checkers[a->version].nodes, *source = &nodes[work->nodes[a->version]];
    const bool may_resume = a->edge->to_gateway || nodes[x->to].may_loop;
    if (x->sync != y->sync || x->offset != y->offset) return false;
    if (source->kind == AG_NODE_ENTRY && !source->may_play_clips) return true;
    if (x->duration != y->duration || x->smooth != y->smooth || x->inertial != y->inertial ||
        (may_resume && x->has_offset != y->has_offset))
        return false;
    return x->duration == 0 ||
           (x->relative == y->relative && x->cancels == y->cancels && x->interruptible == y->interruptible);
}

static bool same_effect(const scan_pair *work, const candidate *a, const candidate *b) {
    const ag_transition_def *x = a->edge->transition, *y = b->edge->transition;
    if (!same_node_name(work, a, x->to, b, y->to) || a->is_inert != b->is_inert) return false;
    work->solver->steps += STEPS_TO_COMPARE;
    if (!uses_triggers_of(work, a, b) || !uses_triggers_of(work, b, a) || x->has_trigger != y->has_trigger)
        return false;
    if (ag_is_gateway(&work->prover->checkers[a->version].nodes[a->edge->from])) return true; /* a hop has no more */
    if (a->edge->from_any != b->edge->from_any || !same_timing(a, b)) return false;
    if (a->edge->from_any && (x->self != y->self || !same_node_name(work, a, x->list, b, y->list))) return false;
    /* One that waits and has no condition gives way to a request to play. */
    if (ag_waits(x) && !x->terms.count != !y->terms.count) return false;
    return a->is_inert || same_fade(work, a, b);
}

static bool are_identical(const scan_pair *work, const candidate *a, const candidate *b) {
    return same_condition(work, a, b) && same_effect(work, a, b);
}

/* Leaves out the candidates at both ends that have not changed. */
static void trim(scan_pair *work) {
    scan *a = &work->scans[AG_OLD], *b = &work->scans[AG_NEW];
    for (; a->count && b->count && are_identical(work, a->candidates, b->candidates); a->count--, b->count--) {
        a->candidates++;
        b->candidates++;
    }
    for (; a->count && b->count; a->count--, b->count--)
        if (!are_identical(work, &a->candidates[a->count - 1], &b->candidates[b->count - 1])) break;
}

/* Counts through the old scan, and then the new one. */
static candidate *candidate_at(const scan_pair *work, uint32_t index) {
    const scan *first = &work->scans[AG_OLD];
    return index < first->count ? &first->candidates[index] : &work->scans[AG_NEW].candidates[index - first->count];
}

static uint32_t count_candidates(const scan_pair *work) {
    return work->scans[AG_OLD].count + work->scans[AG_NEW].count;
}

static uint32_t find_twin(const scan_pair *work, const candidate *item) {
    const scan *other = &work->scans[!item->version];
    work->solver->steps += other->count / CHEAP_TESTS_PER_STEP;
    for (uint32_t i = 0; i < other->count; i++)
        if (other->candidates[i].effect == item->effect && same_condition(work, &other->candidates[i], item)) return i;
    return AG_NONE;
}

/* Sets each candidate's `effect` and `twin`, unless the steps run out. */
static void match_candidates(const scan_pair *work) {
    for (uint32_t i = 0; i < count_candidates(work) && !ag_is_out_of_steps(work->solver); i++) {
        uint32_t first = 0;
        while (first < i && !same_effect(work, candidate_at(work, first), candidate_at(work, i))) first++;
        candidate_at(work, i)->effect = first;
        work->solver->steps += first / CHEAP_TESTS_PER_STEP;
    }
    for (uint32_t i = 0; i < count_candidates(work) && !ag_is_out_of_steps(work->solver); i++)
        candidate_at(work, i)->twin = find_twin(work, candidate_at(work, i));
}

/* ---- Questions to the solver ---- */

/* A way in which the scans could differ. Its first conditions make an aim for the search. */
typedef struct question {
    scan_pair *work;
    ag_aim aim;
    ag_checkpoint before;
    bool is_refuted;
} question;

static question begin_question(scan_pair *work) {
    const ag_node node = work->nodes[AG_OLD];
    const bool is_current = ag_can_be_current(&work->prover->checkers[AG_OLD].nodes[node]);
    return (question){work, {.node = is_current ? node : AG_NONE}, ag_checkpoint_of(work->solver), false};
}

static void suppose(question *asked, const candidate *item, bool holds) {
    const ag_checker *checker = &asked->work->prover->checkers[item->version];
    if (asked->aim.count < AG_MAX_AIM_CONDITIONS)
        asked->aim.conditions[asked->aim.count++] = (ag_aim_condition){item->edge->transition->terms, item->version,
                                                                       checker->nodes[item->edge->from].layer, holds};
    if (!asked->is_refuted) asked->is_refuted = !ag_assume(asked->work->solver, item->condition, holds);
}

/* Supposes that the candidates from `first` up to `end` fail, if they have the effect of `like`. */
static void suppose_none_like(question *asked, const candidate *first, const candidate *end, const candidate *like) {
    for (const candidate *item = first; item < end; item++, asked->work->solver->steps++)
        if (item->effect == like->effect) suppose(asked, item, false);
}

static bool is_impossible(question *asked) {
    ag_prover *prover = asked->work->prover;
    const bool is_refuted = asked->is_refuted || ag_solve(asked->work->solver) == AG_IMPOSSIBLE;
    ag_backtrack(asked->work->solver, asked->before);
    if (!is_refuted && prover->proof.aims.count < MOST_AIMS) AG_PUSH(prover->memory, &prover->proof.aims, asked->aim);
    return is_refuted;
}

/* Whether the other scan has this candidate's effect whenever it holds. */
static bool is_covered(scan_pair *work, const candidate *item) {
    const scan *other = &work->scans[!item->version];
    const candidate *first = other->candidates, *end = other->count ? first + other->count : first;
    if (item->twin != AG_NONE) return true;
    question asked = begin_question(work);
    suppose(&asked, item, true);
    suppose_none_like(&asked, first, end, item);
    return is_impossible(&asked);
}

/* Without a cycle, every exit time holds from the start. */
static bool are_never_due_together(const scan_pair *work, const candidate *a, const candidate *b) {
    const ag_transition_def *x = a->edge->transition, *y = b->edge->transition;
    const ag_node_def *node = &work->prover->checkers[AG_OLD].nodes[work->nodes[AG_OLD]];
    return !node->may_lack_cycle && (x->until <= y->exit_time || y->until <= x->exit_time);
}

/* To the merged solver all calls are free of each other. The old graph's own knows that a layer is at one node. */
static bool calls_exclude(const scan_pair *work, const candidate *a, const candidate *b) {
    ag_solver *own = &work->prover->checkers[AG_OLD].solver;
    if (b->twin == AG_NONE || !own->tested[a->edge->id].layers) return false;
    const ag_checkpoint before = ag_checkpoint_of(own);
    own->steps = 0;
    own->step_limit = work->prover->max_steps / QUERIES_PER_BUDGET;
    const bool excludes =
        !ag_assume(own, a->edge->id, true) ||
        ag_solve_assuming(own, work->scans[AG_OLD].candidates[b->twin].edge->id, true) == AG_IMPOSSIBLE;
    ag_backtrack(own, before);
    work->solver->steps += own->steps;
    return excludes;
}

/* Whether it cannot be that the old scan meets `a` before any candidate like `b`, while the new one meets `b` before
 * any like `a`. */
static bool keep_their_order(scan_pair *work, const candidate *a, const candidate *b) {
    const candidate *old_first = work->scans[AG_OLD].candidates, *new_first = work->scans[AG_NEW].candidates;
    if (a->effect == b->effect || b->twin < (uint32_t)(a - old_first) || a->twin < (uint32_t)(b - new_first))
        return true;
    if (are_never_due_together(work, a, b) || calls_exclude(work, a, b)) return true;
    question asked = begin_question(work);
    suppose(&asked, a, true);
    suppose(&asked, b, true);
    suppose_none_like(&asked, old_first, a, b);
    suppose_none_like(&asked, new_first, b, a);
    return is_impossible(&asked);
}

/* It goes on after a failure, since each gives the search an aim. */
static bool decide_alike(scan_pair *work) {
    const scan *a = &work->scans[AG_OLD], *b = &work->scans[AG_NEW];
    bool are_alike = true;
    match_candidates(work);
    for (uint32_t i = 0; i < count_candidates(work) && !ag_is_out_of_steps(work->solver); i++)
        are_alike &= is_covered(work, candidate_at(work, i));
    for (uint32_t i = 0; are_alike && i < a->count && !ag_is_out_of_steps(work->solver); i++) {
        work->solver->steps += b->count / CHEAP_TESTS_PER_STEP;
        for (uint32_t k = 0; k < b->count && !ag_is_out_of_steps(work->solver); k++)
            are_alike &= keep_their_order(work, &a->candidates[i], &b->candidates[k]);
    }
    return are_alike && !ag_is_out_of_steps(work->solver);
}

static bool compare_scans(scan_pair *work, bool prunes) {
    bool reads_same = true;
    AG_EACH_VERSION (version) {
        work->scans[version] = list_candidates(work, version);
        if (prunes && work->scans[version].count) prune(work, &work->scans[version]);
    }
    for (uint32_t i = 0; i < count_candidates(work); i++)
        reads_same &= reads_same_variables(work, candidate_at(work, i));
    trim(work);
    return (!count_candidates(work) || (prunes && decide_alike(work))) && reads_same;
}

/* The analyses may prove a transition never taken in one graph and not in the other. So the whole lists come first. */
bool ag_scans_decide_alike(ag_prover *prover, const ag_node nodes[AG_VERSIONS]) {
    scan_pair work = {prover, &prover->merged.solver, nodes, {{0}}};
    if (work.solver->steps > prover->max_steps) return false;
    ag_allow_steps(work.solver, prover->max_steps / QUERIES_PER_BUDGET, prover->max_steps);
    return compare_scans(&work, false) || compare_scans(&work, true);
}
