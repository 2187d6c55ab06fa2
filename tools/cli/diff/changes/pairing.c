/* Parts are paired by name, or in a list by their contents. What is left over is paired by similarity.
 *
 * A part's identity depends on the names in it, and so on which parts were renamed. So identities are worked out twice:
 * first with a blank for each name that only one graph has, and again once the renames are known. */
#include "pairing.h"

#include "base/sort.h"

enum { MOST_STEPS = 200000000 };

bool spend_steps(part_pairing *pairing, uint64_t steps) {
    if (steps > pairing->steps_left) return false;
    pairing->steps_left -= steps;
    return true;
}

const char *latest_name(const graph_part *part) {
    if (part->named_after) return latest_name(part->named_after);
    return part->is_old && part->partner ? part->partner->name : part->name;
}

/* ---- Identities ---- */

/* Frees the description. */
static uint32_t identity_of(part_pairing *pairing, part_kind kind, ag_text *description) {
    const uint32_t identity = ag_names_intern(console_memory(), &pairing->identities, kind, ag_text_string(description),
                                              pairing->identity_count);
    pairing->identity_count += identity == pairing->identity_count;
    ag_text_free(description);
    return identity;
}

static const char *name_or_blank(const graph_part *part, bool blanks) {
    if (part->named_after) return name_or_blank(part->named_after, blanks);
    return blanks && !part->partner ? "" : latest_name(part);
}

/* Each text follows its length, so no two lists of texts give the same description. */
static void describe_text(ag_text *description, const char *text) {
    ag_text_printf(description, "%u:%s", (unsigned)strlen(text), text);
}

static uint32_t identify_value(part_pairing *pairing, const graph_part *value, bool blanks) {
    ag_text description = console_text();
    for (const text_piece *piece = value->pieces; piece; piece = piece->next)
        if (piece->text)
            describe_text(&description, piece->target ? name_or_blank(piece->target, blanks) : piece->text);
    return identity_of(pairing, PART_VALUE, &description);
}

typedef struct child_summary {
    const char *name;
    uint32_t identity;
} child_summary;

static bool summary_before(const void *first, const void *second) {
    const child_summary *a = first, *b = second;
    const int order = strcmp(a->name, b->name);
    return order ? order < 0 : a->identity < b->identity;
}

static uint32_t identify_container(part_pairing *pairing, const graph_part *container, bool blanks) {
    ag_array children = {0};
    FOR_PARTS (child, container) {
        const bool is_declared = child->named_after || (container->kind == PART_MAP && child->table);
        const char *name = is_declared ? name_or_blank(child, blanks) : child->name;
        CONSOLE_PUSH(&children, child_summary, {name ? name : "", child->identity});
    }
    child_summary *sorted = children.items;
    if (!container->is_ordered) ag_sort(sorted, children.count, sizeof *sorted, summary_before);
    ag_text description = console_text();
    for (uint32_t i = 0; i < children.count; i++) {
        describe_text(&description, sorted[i].name);
        ag_text_printf(&description, "=%u,", (unsigned)sorted[i].identity);
    }
    ag_array_free(console_memory(), &children);
    return identity_of(pairing, container->kind, &description);
}

static void identify(part_pairing *pairing, graph_part *part, bool blanks) {
    FOR_PARTS (child, part) identify(pairing, child, blanks);
    part->identity = (part->kind == PART_VALUE ? identify_value : identify_container)(pairing, part, blanks);
}

/* ---- Pairs ---- */

/* A child's key says what it may be paired with. A NULL key pairs it with nothing. */
typedef const char *key_function(const graph_part *child);

static const char *key_by_contents(const graph_part *item) { return LASTING_TEXT("%u", (unsigned)item->identity); }

/* Such as the two ends of a transition, or the name of an event. */
static const char *key_by_required(const graph_part *item) {
    const char *key = NULL;
    FOR_PARTS (member, item->table ? item : NULL)
        if (member->form->required)
            key = LASTING_TEXT("%s%s=%u,", key ? key : "", member->name, (unsigned)member->identity);
    return key;
}

/* Of several children with one key, the first in the old is paired with the first in the new, and so on. */
static void pair_by_key(const graph_part *old, const graph_part *new, key_function *key_of) {
    typedef struct waiting_child {
        graph_part *part;
        struct waiting_child *next, *first, *last; /* the first child with a key holds both ends of its queue */
    } waiting_child;
    waiting_child *children = NEW_ITEMS(waiting_child, old->count);
    ag_names queues = {0};
    FOR_PARTS (child, old) {
        const char *key = child->partner ? NULL : key_of(child);
        if (!key) continue;
        const uint32_t index = ag_names_intern(console_memory(), &queues, 0, key, child->index);
        exit_if_out_of_memory();
        waiting_child *own = &children[child->index], *queue = &children[index];
        own->part = child;
        *(queue->last ? &queue->last->next : &queue->first) = own;
        queue->last = own;
    }
    FOR_PARTS (child, new) {
        const char *key = child->partner ? NULL : key_of(child);
        const uint32_t index = key ? ag_names_find(&queues, 0, key) : AG_NONE;
        if (index == AG_NONE || !children[index].first) continue;
        pair_parts(children[index].first->part, child);
        children[index].first = children[index].first->next;
    }
    ag_names_free(console_memory(), &queues);
}

void pair_children(part_pairing *pairing, const graph_part *old, const graph_part *new) {
    if (!old || !new) return;
    if (old->kind == PART_MAP) {
        pair_by_key(old, new, latest_name);
        return;
    }
    pair_by_key(old, new, key_by_contents);
    pair_similar(pairing, old, new);
    pair_by_key(old, new, key_by_required);
}

/* Whether it is a map of things that others name, such as the nodes or the clips. */
static bool declares_names(const graph_part *part) {
    return part && part->kind == PART_MAP && part->first && part->first->kind != PART_VALUE;
}

static void pair_declarations(part_pairing *pairing, const graph_part *old, const graph_part *new, bool renames) {
    FOR_PARTS (old_map, old) {
        const graph_part *new_map = part_at(new, old_map->name);
        if (!declares_names(old_map) || !declares_names(new_map)) continue;
        pair_children(pairing, old_map, new_map);
        if (renames) pair_similar(pairing, old_map, new_map);
        FOR_PARTS (member, old_map)
            if (member->partner && is_scope(member)) pair_declarations(pairing, member, member->partner, renames);
    }
}

part_pairing pair_graphs(graph_part *old_root, graph_part *new_root) {
    part_pairing pairing = {.steps_left = MOST_STEPS};
    pair_parts(old_root, new_root);
    pair_declarations(&pairing, old_root, new_root, false);
    identify(&pairing, old_root, true);
    identify(&pairing, new_root, true);
    note_uses(old_root);
    note_uses(new_root);
    pair_declarations(&pairing, old_root, new_root, true);
    identify(&pairing, old_root, false);
    identify(&pairing, new_root, false);
    return pairing;
}

void pairing_free(part_pairing *pairing) { ag_names_free(console_memory(), &pairing->identities); }
