/* The warning instant-loop: with some values, a layer goes round a circle of transitions while no time passes. Triggers
 * are assumed not to be fired: a transition uses them up, so they cannot keep a loop going.
 *
 * Each edge that can be taken at once is assumed to hold, and two searches look for a loop through it:
 *
 *   backwards  marks the nodes that can lead to the edge's source. It tests each edge by itself, so it is cheap, and
 *              can only rule loops out.
 *   forwards   follows paths from the edge's destination, and assumes at each node that one edge holds and the earlier
 *              ones fail. A path that comes back to its first node goes to loop_report.c.
 *
 * Each node has windows of its own, so the forward search assumes a condition in the view of the node that has just
 * been entered. All other work here knows nothing of the windows.
 *
 * The edge is then left out of all later searches, so that no loop is found twice. */
#include "base/sort.h"
#include "check/checker.h"

/* The two searches take turns, with this many steps at first, and so many times more in each round. */
enum { FIRST_ROUND_STEPS = 256, ROUND_GROWTH = 4 };
/* The most that one edge gets in the first pass. */
enum { QUICK_PASS_STEPS = 2048 };
/* About what a sort costs for each item. */
enum { STEPS_TO_SORT = 8 };
/* One mistake makes many long loops. So an edge of a loop that was reported is used again only for loops this short. */
enum { SHORT_LOOP_NODES = 2 };

typedef enum edge_status { EDGE_LEFT_OUT, EDGE_REPORTED, EDGE_PENDING } edge_status;

/* An item of a node's list of the edges into it. */
typedef struct incoming {
    const ag_edge *edge; /* NULL for the step from a node to the any over it */
    uint32_t from;
    const struct incoming *next;
} incoming;

typedef struct loop_node {
    const incoming *incoming;
    uint32_t marked_in; /* the serial of the last backward search that came here */
    bool on_path;       /* never true of a gateway, which several routes of one path may pass */
} loop_node;

/* A node on the forward search's path. After a blocker the node gets a second frame, for the rest of its edges. */
typedef struct frame {
    uint32_t node;
    uint32_t source;       /* the last node on the path that is not a gateway, or AG_NONE */
    uint32_t node_count;   /* on the path up to here, without gateways */
    uint32_t blocked_list; /* in a second frame, the list whose edges from any are blocked; or else AG_NONE */
    ag_span untried;       /* of the edge stack, in the order in which they are tried */
    uint32_t stack_size;   /* of the edge stack, before this frame */
    const ag_edge *edge;   /* the one that is being tried, or NULL before the first */
    ag_checkpoint before_edge;
} frame;

typedef struct loop_search {
    ag_checker *checker;
    uint8_t *statuses; /* an edge_status for each edge */
    loop_node *nodes;  /* for each node */
    uint32_t *queue;   /* of the backward search: node ids */
    uint32_t serial;   /* counts the backward searches, so that their marks need not be cleared */
    ag_array path;     /* of frames */
    ag_array loop;     /* of ag_loop_edge: the last that was found */
    ag_loop_reporter reporter;
} loop_search;

/* Which paths a forward search follows. */
typedef struct path_limits {
    uint32_t max_nodes;
    edge_status min_status;
    bool marked_only; /* the backward search was completed, so no other node can be part of the loop */
} path_limits;

static uint8_t *status_of(const loop_search *search, const ag_edge *edge) {
    return &search->statuses[edge - search->checker->edges];
}

/* ---- The backward search ---- */

static void add_incoming(loop_node *to, incoming *room, const ag_edge *edge, uint32_t from) {
    *room = (incoming){edge, from, to->incoming};
    to->incoming = room;
}

static void list_incoming(const loop_search *search) {
    ag_checker *checker = search->checker;
    const uint32_t node_count = checker->graph->nodes.count;
    incoming *room = AG_TAKE(checker->memory, &checker->arena, incoming, checker->edge_count + node_count);
    for (uint32_t from = 0; room && from < node_count; from++) {
        AG_EACH_EDGE (edge, checker, from)
            if (*status_of(search, edge) != EDGE_LEFT_OUT) add_incoming(&search->nodes[edge->to], room++, edge, from);
        const uint32_t any = checker->nodes[from].any;
        if (any != AG_NO_ID) add_incoming(&search->nodes[any], room++, NULL, from);
    }
}

static bool is_marked(const loop_search *search, uint32_t node) {
    return search->nodes[node].marked_in == search->serial;
}

/* Marks the nodes that may lead to `target` within an instant. Returns false if it runs out of steps. */
static bool search_backwards(loop_search *search, uint32_t target) {
    ag_solver *solver = &search->checker->solver;
    uint32_t queued = 0;
    search->nodes[target].marked_in = ++search->serial;
    search->queue[queued++] = target;
    for (uint32_t i = 0; i < queued; i++) {
        for (const incoming *in = search->nodes[search->queue[i]].incoming; in; in = in->next) {
            solver->steps++;
            if (ag_is_out_of_steps(solver)) return false;
            if (is_marked(search, in->from)) continue;
            if (in->edge && (*status_of(search, in->edge) == EDGE_LEFT_OUT ||
                             ag_solve_assuming(solver, in->edge->id, true) == AG_IMPOSSIBLE))
                continue;
            search->nodes[in->from].marked_in = search->serial;
            search->queue[queued++] = in->from;
        }
    }
    return true;
}

/* ---- The forward search: depth first, on a stack of its own, since a path may be thousands of nodes long ---- */

static frame *top_frame(const loop_search *search) {
    AG_ASSERT(search->path.count);
    return &AG_ITEMS(search->path, frame)[search->path.count - 1];
}

static void push_frame(loop_search *search, frame next) {
    next.edge = NULL;
    next.before_edge = ag_checkpoint_of(&search->checker->solver);
    if (!AG_PUSH(search->checker->memory, &search->path, next)) return;
    search->nodes[next.node].on_path = ag_can_be_current(&search->checker->nodes[next.node]);
}

static void pop_frame(loop_search *search) {
    const frame *top = top_frame(search);
    search->nodes[top->node].on_path = top->blocked_list != AG_NONE; /* its first frame is still there */
    search->checker->edge_stack.count = top->stack_size;
    search->path.count--;
}

/* As in the transition scan: by transition, and of one transition the innermost source first. */
static bool edge_before(const void *first, const void *second) {
    const ag_edge *a = *(const ag_edge *const *)first, *b = *(const ag_edge *const *)second;
    return a->id != b->id ? a->id < b->id : a->from > b->from;
}

static void enter_node(loop_search *search, uint32_t node) {
    ag_checker *checker = search->checker;
    const bool is_current = ag_can_be_current(&checker->nodes[node]);
    const uint32_t node_count = is_current + (search->path.count ? top_frame(search)->node_count : 0);
    const uint32_t source = is_current ? node : search->path.count ? top_frame(search)->source : AG_NONE;
    const ag_span edges = ag_push_candidates(checker, node, AG_NONE);
    if (edges.count > 1) ag_sort(ag_edge_stack(checker) + edges.first, edges.count, sizeof(ag_edge *), edge_before);
    checker->solver.steps += 1 + STEPS_TO_SORT * edges.count;
    push_frame(search, (frame){node, source, node_count, AG_NONE, edges, .stack_size = edges.first});
}

static void go_on_behind_blocker(loop_search *search) {
    frame rest = *top_frame(search);
    rest.blocked_list = rest.edge->transition->list;
    rest.stack_size = search->checker->edge_stack.count;
    push_frame(search, rest);
}

/* What the frame's edge does at a node that has just been entered, if its condition holds. */
static ag_precedence effect_of(const ag_checker *checker, const frame *at) {
    const ag_edge *edge = at->edge;
    if (!edge || (edge->from_any && edge->transition->list == at->blocked_list)) return AG_NO_PRECEDENCE;
    if (ag_is_already_there(checker, at->node, edge) && ag_may_block(edge)) return AG_BLOCKS;
    const bool is_taken = ag_may_be_due_at_start(checker, at->node, edge) && !ag_is_skipped_at(checker, at->node, edge);
    return is_taken ? AG_TAKEN_FIRST : AG_NO_PRECEDENCE;
}

static bool assume_edge(ag_checker *checker, const frame *at, bool holds) {
    const ag_view view = at->source == AG_NONE ? checker->solver.view : ag_view_on_entry(at->source);
    return ag_assume_in_view(&checker->solver, view, at->edge->id, holds);
}

/* Assumes that the edge that was just tried lets the later ones have their turn. Returns whether that can be. */
static bool assume_edge_not_taken(ag_checker *checker, const frame *at) {
    ag_backtrack(&checker->solver, at->before_edge);
    const ag_precedence effect = effect_of(checker, at);
    if (effect == AG_NO_PRECEDENCE) return true;
    const bool is_sure = ag_always_arrives(checker, at->edge) && ag_is_due_at_start(checker, at->node, at->edge);
    return (effect == AG_TAKEN_FIRST && !is_sure) || assume_edge(checker, at, false);
}

/* The index of the first frame that is not a gateway's. A loop must close there. */
static uint32_t find_first_node(const loop_search *search) {
    uint32_t first = 0;
    while (!AG_ITEMS(search->path, frame)[first].node_count) first++;
    search->checker->solver.steps += first;
    return first;
}

static bool may_follow(const loop_search *search, const ag_edge *edge, path_limits limits) {
    const frame *path = search->path.items;
    if (*status_of(search, edge) < limits.min_status) return false;
    if (limits.marked_only && !is_marked(search, edge->to)) return false;
    if (search->nodes[edge->to].on_path) return path[find_first_node(search)].node == edge->to;
    if (!edge->to_gateway) return top_frame(search)->node_count < limits.max_nodes;
    /* One route passes a gateway only once. The present route's gateways are the last frames. */
    for (uint32_t i = search->path.count; i-- > 0 && !search->nodes[path[i].node].on_path;) {
        if (path[i].node == edge->to) return false;
        search->checker->solver.steps++;
    }
    return true;
}

/* The path has come back to its first node. Returns whether that was confirmed and reported. */
static bool close_loop(loop_search *search) {
    const ag_checker *checker = search->checker;
    search->loop.count = 0;
    for (uint32_t i = find_first_node(search); i < search->path.count; i++) {
        const frame *at = &AG_ITEMS(search->path, frame)[i];
        if (ag_is_already_there(checker, at->node, at->edge)) continue; /* a blocker is not taken */
        if (!AG_PUSH(checker->memory, &search->loop, (ag_loop_edge){at->node, at->edge})) return false;
    }
    const ag_loop_edge *edges = search->loop.items;
    if (!ag_report_loop(&search->reporter, edges, search->loop.count)) return false;
    for (uint32_t i = 0; i < search->loop.count; i++) *status_of(search, edges[i].edge) = EDGE_REPORTED;
    return true;
}

/* Returns whether that reported a loop. */
static bool try_next_edge(loop_search *search, path_limits limits) {
    ag_checker *checker = search->checker;
    frame *at = top_frame(search);
    checker->solver.steps++;
    if (!at->untried.count || !assume_edge_not_taken(checker, at)) {
        pop_frame(search);
        return false;
    }
    const ag_edge *edge = at->edge = ag_edge_stack(checker)[at->untried.first++];
    at->untried.count--;
    at->before_edge = ag_checkpoint_of(&checker->solver);
    const ag_precedence effect = effect_of(checker, at);
    if (effect == AG_NO_PRECEDENCE || (effect == AG_TAKEN_FIRST && !may_follow(search, edge, limits))) return false;
    if (!assume_edge(checker, at, true) || ag_solve(&checker->solver) != AG_POSSIBLE) return false;
    if (effect == AG_BLOCKS)
        go_on_behind_blocker(search);
    else if (!search->nodes[edge->to].on_path)
        enter_node(search, edge->to);
    else
        return close_loop(search);
    return false;
}

static ag_answer search_forwards(loop_search *search, uint32_t start, path_limits limits) {
    ag_solver *solver = &search->checker->solver;
    const ag_checkpoint before = ag_checkpoint_of(solver);
    bool found = false;
    enter_node(search, start);
    while (search->path.count && !found && !ag_is_out_of_steps(solver)) found = try_next_edge(search, limits);
    while (search->path.count) pop_frame(search);
    ag_backtrack(solver, before);
    return found ? AG_POSSIBLE : ag_is_out_of_steps(solver) ? AG_OUT_OF_STEPS : AG_IMPOSSIBLE;
}

/* ---- Each edge in turn ---- */

/* Either search may be far cheaper than the other. They take turns with ever more steps, so the cheaper one decides. */
static ag_answer find_loop_through(loop_search *search, const ag_edge *edge) {
    ag_solver *solver = &search->checker->solver;
    const uint64_t limit = solver->step_limit;
    ag_answer answer = AG_OUT_OF_STEPS;
    for (uint64_t steps = FIRST_ROUND_STEPS; answer == AG_OUT_OF_STEPS && !ag_is_out_of_steps(solver);
         steps *= ROUND_GROWTH) {
        ag_allow_steps(solver, steps, limit);
        const bool marked = search_backwards(search, edge->from);
        ag_allow_steps(solver, marked ? limit : steps, limit);
        if (marked && !is_marked(search, edge->to)) {
            answer = AG_IMPOSSIBLE;
        } else {
            answer = search_forwards(search, edge->to, (path_limits){SHORT_LOOP_NODES, EDGE_REPORTED, marked});
            if (answer == AG_IMPOSSIBLE && *status_of(search, edge) == EDGE_PENDING)
                answer = search_forwards(search, edge->to, (path_limits){UINT32_MAX, EDGE_PENDING, marked});
        }
        solver->step_limit = limit;
    }
    return answer;
}

/* An edge that needs more than `max_steps` stays for the last pass. Hops are skipped, as no loop has only those. */
static void check_edges(loop_search *search, uint64_t max_steps, bool is_last_pass) {
    ag_checker *checker = search->checker;
    ag_solver *solver = &checker->solver;
    for (uint32_t i = 0; i < checker->edge_count && !checker->memory->failed; i++) {
        const ag_edge *edge = &checker->edges[i];
        if (search->statuses[i] == EDGE_LEFT_OUT || ag_is_gateway(&checker->nodes[edge->from])) continue;
        const ag_checkpoint before = ag_checkpoint_of(solver);
        ag_begin_query(checker);
        ag_allow_steps(solver, max_steps, solver->step_limit);
        const bool ran_out = ag_is_out_of_steps(solver) ||
                             (ag_assume(solver, edge->id, true) && find_loop_through(search, edge) == AG_OUT_OF_STEPS);
        ag_backtrack(solver, before);
        if (ran_out && is_last_pass) ag_note_unchecked(checker, edge->transition->metadata.place);
        if (!ran_out || is_last_pass) search->statuses[i] = EDGE_LEFT_OUT;
    }
}

/* Whether the edge can be taken as its source is entered, and lets another follow at the same instant. */
static bool may_be_instant(ag_checker *checker, const ag_edge *edge) {
    const ag_transition_def *transition = edge->transition;
    const bool holds_layer =
        transition->interruptible == AG_INTERRUPTED_BY_NONE && transition->duration > AG_SAME_INSTANT_SECONDS;
    if (!edge->may_be_taken || holds_layer || !ag_may_be_due_at_start(checker, edge->from, edge)) return false;
    ag_begin_query(checker);
    return !transition->has_trigger || ag_solve_assuming(&checker->solver, edge->id, true) != AG_IMPOSSIBLE;
}

void ag_check_instant_loops(ag_checker *checker) {
    if (checker->reporter->allowed & ag_code_bit(AG_CODE_INSTANT_LOOP)) return;
    const ag_graph *graph = checker->graph;
    loop_search search = {.checker = checker, .reporter.checker = checker};
    search.statuses = AG_TAKE(checker->memory, &checker->arena, uint8_t, checker->edge_count);
    search.nodes = AG_TAKE(checker->memory, &checker->arena, loop_node, graph->nodes.count);
    search.queue = AG_TAKE(checker->memory, &checker->arena, uint32_t, graph->nodes.count);
    if (checker->memory->failed) return;

    const ag_checkpoint before = ag_checkpoint_of(&checker->solver);
    checker->solver.view.kind = AG_VIEW_UNKNOWN;
    for (uint32_t i = 0; i < graph->triggers.count; i++)
        ag_assume_value(&checker->solver, ag_graph_indices(graph)[graph->triggers.first + i], 0);
    for (uint32_t i = 0; i < checker->edge_count; i++)
        if (may_be_instant(checker, &checker->edges[i])) search.statuses[i] = EDGE_PENDING;
    list_incoming(&search);
    /* A quick pass with half the budget comes first, so that one tangle cannot hide the simple mistakes elsewhere. */
    const uint64_t fair_share = 1 + checker->analysis_steps / 2 / (1 + checker->edge_count);
    check_edges(&search, fair_share < QUICK_PASS_STEPS ? fair_share : QUICK_PASS_STEPS, false);
    check_edges(&search, checker->analysis_steps, true);
    ag_backtrack(&checker->solver, before);
    checker->solver.view.kind = AG_VIEW_SOURCE;

    ag_array_free(checker->memory, &search.path);
    ag_array_free(checker->memory, &search.loop);
    ag_output_destroy(search.reporter.output);
}
