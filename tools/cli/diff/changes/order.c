/* Finds the items of a list that have moved. Those in the longest run that has kept its order count as staying, so
 * moving one line is one change. Two items are rivals if their order can change how the graph plays. */
#include "changes.h"

#include "common/graph_info.h"

typedef struct move_search {
    part_pairing *pairing;
    const ag_graph *graph;
    const graph_part *list; /* in the new graph */
} move_search;

/* Whether `source` is the node, or an `any` over it. */
static bool stands_for(const ag_graph *graph, ag_node source, ag_node node) {
    const ag_node_info any = node_info(graph, source);
    ag_node_info inner = node_info(graph, node);
    const bool is_hop = inner.kind == AG_NODE_SUB_GRAPH || (inner.kind == AG_NODE_ENTRY && inner.sub_graph != AG_NONE);
    if (any.kind != AG_NODE_ANY || is_hop) return source == node;
    while (inner.sub_graph != any.sub_graph && inner.sub_graph != AG_NONE) inner = node_info(graph, inner.sub_graph);
    return inner.sub_graph == any.sub_graph;
}

enum { STEPS_OF_AN_ITEM = 10, STEPS_OF_TWO_SOURCES = 40 };

static bool share_a_source(const move_search *search, ag_transition a, ag_transition b) {
    const uint32_t a_count = transition_info(search->graph, a).source_count;
    const uint32_t b_count = transition_info(search->graph, b).source_count;
    if (!spend_steps(search->pairing, (uint64_t)a_count * b_count * STEPS_OF_TWO_SOURCES)) return true;
    for (uint32_t i = 0; i < a_count; i++) {
        for (uint32_t j = 0; j < b_count; j++) {
            const ag_node first = ag_transition_source(search->graph, a, i);
            const ag_node second = ag_transition_source(search->graph, b, j);
            if (stands_for(search->graph, first, second) || stands_for(search->graph, second, first)) return true;
        }
    }
    return false;
}

/* An event that is placed by a frame may coincide with any that is placed by a time. */
static bool may_coincide(const graph_part *a, const graph_part *b) {
    static const char edges[] = "time|frame|end|endFrame";
    if (!part_at(a, "time") != !part_at(b, "time")) return true;
    FOR_PARTS (edge, a) {
        const graph_part *other = ag_is_listed(edge->name, edges) ? part_at(b, edge->name) : NULL;
        if (other && other->identity == edge->identity) return true;
    }
    return false;
}

static bool are_rivals(const move_search *search, const graph_part *a, const graph_part *b) {
    if (is_transition(a)) return share_a_source(search, a->transition, b->transition);
    return a->table != &ag_event_keys || may_coincide(a, b);
}

static bool have_passed(const graph_part *a, const graph_part *b) {
    return b->partner && (a->index < b->index) != (a->partner->index < b->partner->index);
}

static const graph_part *find_passed_rival(const move_search *search, const graph_part *item) {
    FOR_PARTS (other, search->list)
        if (have_passed(item, other) && are_rivals(search, item, other)) return other;
    return NULL;
}

/* A transition that a file does not list has no place in it, so it has moved only if it has passed a rival. */
static bool has_a_place(const graph_part *item) { return !item->is_implied && !item->partner->is_implied; }

/* Returns a flag for each child, which is set for those of a longest run whose partners are in the same order. */
static const bool *find_longest_run(const graph_part *list) {
    const graph_part **ends = NEW_ITEMS(const graph_part *, list->count); /* the best last item for each length */
    const graph_part **before = NEW_ITEMS(const graph_part *, list->count);
    uint32_t longest = 0;
    FOR_PARTS (item, list) {
        if (!item->partner || !has_a_place(item)) continue;
        uint32_t low = 0;
        for (uint32_t high = longest; low < high;) {
            const uint32_t middle = (low + high) / 2;
            if (ends[middle]->partner->index < item->partner->index)
                low = middle + 1;
            else
                high = middle;
        }
        before[item->index] = low ? ends[low - 1] : NULL;
        ends[low] = item;
        longest += low == longest;
    }
    bool *stays = NEW_ITEMS(bool, list->count);
    for (const graph_part *item = longest ? ends[longest - 1] : NULL; item; item = before[item->index])
        stays[item->index] = true;
    return stays;
}

static const char *describe_move(const graph_part *item, const graph_part *rival) {
    if (!rival) return "it has passed no transition that leaves the same node";
    return LASTING_TEXT("it is now %s %s %s", is_transition(item) ? "tried" : "listed",
                        item->index < rival->index ? "before" : "after", short_subject_of(rival));
}

void find_moves(ag_array *changes, part_pairing *pairing, const ag_graph *new_graph, const graph_part *new) {
    const move_search search = {pairing, new_graph, new};
    const bool *stays = find_longest_run(new);
    FOR_PARTS (item, new) {
        if (!item->partner || stays[item->index] || (item->is_implied && item->partner->is_implied)) continue;
        const bool is_examined = spend_steps(pairing, (uint64_t) new->count *STEPS_OF_AN_ITEM);
        const graph_part *rival = is_examined ? find_passed_rival(&search, item) : NULL;
        if (is_examined && !rival && !(is_transition(item) && has_a_place(item))) continue;
        CONSOLE_PUSH(changes, graph_change,
                     {CHANGE_REORDERED, item->partner, item, rival, subject_of(item),
                      is_examined ? describe_move(item, rival) : ""});
    }
}
