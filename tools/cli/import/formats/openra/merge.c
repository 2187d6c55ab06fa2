/* Merges files, and then carries out `Inherits` and removals such as `-key`. */
#include "openra.h"

#include "base/suggest.h"

#include <string.h>

/* The children of a node while they are gathered. */
typedef struct child_list {
    import_job *job;
    ag_array nodes; /* NULL where one was removed */
    ag_array cells; /* of uint32_t, for each key: its latest index in `nodes`, or AG_NONE */
    ag_names keys;  /* to indices in `cells` */
} child_list;

static uint32_t *cell_of(child_list *children, const char *key) {
    const uint32_t cell = ag_names_intern(&children->job->memory, &children->keys, 0, key, children->cells.count);
    if (cell == children->cells.count) JOB_PUSH(children->job, &children->cells, uint32_t) = AG_NONE;
    return &AG_ITEMS(children->cells, uint32_t)[cell];
}

/* Where the node with this key is kept. It holds NULL if there is none yet. */
static const yaml **slot_of(child_list *children, const char *key) {
    uint32_t *cell = cell_of(children, key);
    if (*cell == AG_NONE) {
        *cell = children->nodes.count;
        JOB_PUSH(children->job, &children->nodes, const yaml *) = NULL;
    }
    return &AG_ITEMS(children->nodes, const yaml *)[*cell];
}

/* Returns a copy of `model` that has the gathered children, and frees the list. */
static const yaml *with_children(child_list *list, const yaml *model) {
    yaml *node = JOB_NEW(list->job, yaml, 1);
    const yaml **children = JOB_NEW(list->job, const yaml *, list->nodes.count), **gathered = list->nodes.items;
    *node = *model;
    node->children = children;
    node->count = 0;
    for (uint32_t i = 0; i < list->nodes.count; i++)
        if (gathered[i]) children[node->count++] = gathered[i];
    ag_array_free(&list->job->memory, &list->nodes);
    ag_array_free(&list->job->memory, &list->cells);
    ag_names_free(&list->job->memory, &list->keys);
    return node;
}

static bool is_removal(const yaml *node) { return node->key[0] == '-'; }

static const yaml *merged(import_job *job, const yaml *earlier, const yaml *later, bool later_wins);

/* A removal stays in the list until the unit is resolved, and nothing merges across it. */
static void gather_children(child_list *children, const yaml *parent, bool later_wins) {
    for (uint32_t i = 0; i < parent->count && job_spend(parent->children[i]->at, parent->children[i]->steps); i++) {
        const yaml *node = parent->children[i];
        if (is_removal(node)) {
            JOB_PUSH(children->job, &children->nodes, const yaml *) = node;
            *cell_of(children, node->key + 1) = AG_NONE;
        } else {
            const yaml **slot = slot_of(children, node->key);
            *slot = merged(children->job, *slot, node, later_wins);
        }
    }
}

static const yaml *merged(import_job *job, const yaml *earlier, const yaml *later, bool later_wins) {
    if (!earlier) return later;
    if (earlier->block && earlier->block == later->block && earlier->at.offset < later->at.offset)
        warn_changed(later->at, NULL, "'%s' is given twice, so the two are merged and this one wins", later->key);
    const bool wins = later_wins || earlier->at.source == later->at.source;
    const yaml *winner = wins ? later : earlier, *loser = wins ? earlier : later;
    child_list children = {.job = job};
    gather_children(&children, earlier, later_wins);
    gather_children(&children, later, later_wins);
    return with_children(&children, winner->value || !loser->value ? winner : loser);
}

static bool remove_key(child_list *children, const yaml *removal) {
    const yaml **slot = slot_of(children, removal->key + 1);
    if (!*slot)
        return refuse(AG_CODE_UNKNOWN_KEY, removal->at, "there is no '%s' before this to remove", removal->key + 1);
    *slot = NULL;
    *cell_of(children, removal->key + 1) = AG_NONE;
    return true;
}

unit_list merge_files(import_job *job, const yaml *const *files, uint32_t count, bool later_wins) {
    child_list all = {.job = job}, kept = {.job = job};
    for (uint32_t i = 0; i < count; i++) gather_children(&all, files[i], later_wins);
    for (uint32_t i = 0; i < all.nodes.count; i++) {
        const yaml *node = AG_ITEMS(all.nodes, const yaml *)[i];
        if (is_removal(node))
            remove_key(&kept, node);
        else
            *slot_of(&kept, node->key) = node;
    }
    unit_list units = {.job = job, .root = with_children(&kept, files[0])};
    for (uint32_t i = 0; i < units.root->count; i++)
        ag_names_add(&job->memory, &units.by_name, 0, units.root->children[i]->key, i);
    return units;
}

const yaml *find_unit(const unit_list *units, const char *name) {
    const uint32_t index = ag_names_find(&units->by_name, 0, name);
    return index == AG_NONE ? NULL : units->root->children[index];
}

/* The units that are inherited on the way to a node. */
typedef struct ancestor {
    const yaml *unit;
    const struct ancestor *earlier;
} ancestor;

typedef struct inheritance_resolver {
    child_list children;
    const unit_list *units;
    const ancestor *inherited;
    unsigned depth;
} inheritance_resolver;

static const yaml *resolved(const inheritance_resolver *outer, const yaml *node);

static bool merge_child(inheritance_resolver *resolver, const yaml *node) {
    const yaml **slot = slot_of(&resolver->children, node->key);
    *slot = resolved(resolver, merged(resolver->units->job, *slot, node, true));
    return *slot != NULL;
}

static bool refuse_parent(const unit_list *units, const yaml *line) {
    ag_suggestion suggestion = {.wanted = line->value ? line->value : ""};
    for (uint32_t i = 0;
         i < units->root->count && ag_should_suggest(&line->at.source->reporter) && job_spend(line->at, 1); i++)
        ag_suggest(&suggestion, units->root->children[i]->key);
    return refuse(AG_CODE_UNKNOWN_KEY, line->value_at, "there is no unit '%s' to inherit%s", suggestion.wanted,
                  suggestion.text[0] ? suggestion.text : "; if another file has it, pass that too");
}

static bool inherit(inheritance_resolver *resolver, const yaml *line) {
    const yaml *parent = line->value ? find_unit(resolver->units, line->value) : NULL;
    if (!parent) return refuse_parent(resolver->units, line);
    for (const ancestor *link = resolver->inherited; link && job_spend(line->at, 1); link = link->earlier)
        if (link->unit == parent)
            return refuse(AG_CODE_DUPLICATE_KEY, line->value_at, "'%s' %s", parent->key,
                          link->earlier ? "is inherited twice along one chain" : "inherits from itself");
    ancestor *link = JOB_NEW(resolver->units->job, ancestor, 1);
    *link = (ancestor){parent, resolver->inherited};
    resolver->inherited = link;
    parent = resolved(resolver, parent);
    for (uint32_t i = 0; parent && i < parent->count; i++)
        if (!merge_child(resolver, parent->children[i])) return false;
    return parent != NULL;
}

static bool take_child(inheritance_resolver *resolver, const yaml *node) {
    if (!strcmp(node->key, "Inherits") || span_starts_with(span_of(node->key), "Inherits@"))
        return inherit(resolver, node);
    return is_removal(node) ? remove_key(&resolver->children, node) : merge_child(resolver, node);
}

static const yaml *resolved(const inheritance_resolver *outer, const yaml *node) {
    if (!job_spend(node->at, node->steps)) return NULL;
    if (!node->count) return node;
    inheritance_resolver resolver = {{.job = outer->units->job}, outer->units, outer->inherited, outer->depth + 1};
    bool is_fine = resolver.depth <= 2 * MOST_YAML_DEPTH ||
                   refuse(AG_CODE_LIMIT, node->at, "inherited deeper than the limit of %d", 2 * MOST_YAML_DEPTH);
    for (uint32_t i = 0; is_fine && i < node->count; i++) is_fine = take_child(&resolver, node->children[i]);
    const yaml *result = with_children(&resolver.children, node);
    return is_fine ? result : NULL;
}

const yaml *resolve_unit(const unit_list *units, const yaml *unit) {
    return resolved(&(inheritance_resolver){.units = units, .inherited = &(ancestor){unit, NULL}}, unit);
}
