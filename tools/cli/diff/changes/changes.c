/* Walks through two outlines side by side, and lists where they differ. */
#include "changes.h"

#include "base/sort.h"

const char *const change_words[] = {[CHANGE_ADDED] = "added",
                                    [CHANGE_REMOVED] = "removed",
                                    [CHANGE_CHANGED] = "changed",
                                    [CHANGE_RENAMED] = "renamed",
                                    [CHANGE_REORDERED] = "reordered"};

const char *sentence_of(const graph_change *change) {
    const char *joint = !*change->detail ? "" : change->kind == CHANGE_RENAMED ? " " : ": ";
    return LASTING_TEXT("%s %s%s%s", change_words[change->kind], change->subject, joint, change->detail);
}

typedef struct change_search {
    graph_outline *old, *new;
    part_pairing pairing;
    ag_array changes;
} change_search;

/* Two parts that stand for each other. */
typedef struct part_pair {
    const graph_part *old, *new;
} part_pair;

static void add_change(change_search *search, change_kind kind, part_pair at, const graph_part *subject,
                       const char *detail) {
    CONSOLE_PUSH(&search->changes, graph_change, {kind, at.old, at.new, NULL, subject_of(subject), detail});
}

/* Whether its children are listed one by one, as nodes and events are. Others, such as tags, are shown as one value. */
static bool is_collection(const graph_part *part) {
    const ag_key *form = part->form;
    if (form->types == AG_JSON_OBJECT) return form->members != NULL;
    return form->types == AG_JSON_LIST && form->items && form->items->tables[0];
}

/* Lists a part that only one graph has. `around` is the nearest part around it in the other. */
static void add_lone_part(change_search *search, const graph_part *part, const graph_part *around) {
    const part_pair at = part->is_old ? (part_pair){part, around} : (part_pair){around, part};
    add_change(search, part->is_old ? CHANGE_REMOVED : CHANGE_ADDED, at, part, summary_of(part));
    FOR_PARTS (member, is_scope(part) ? part : NULL)
        FOR_PARTS (child, is_collection(member) ? member : NULL) add_lone_part(search, child, around);
}

static void compare_parts(change_search *search, part_pair parts);

/* Either collection may be NULL. */
static void compare_children(change_search *search, part_pair collections, part_pair owners) {
    pair_children(&search->pairing, collections.old, collections.new);
    FOR_PARTS (child, collections.old)
        if (!child->partner) add_lone_part(search, child, collections.new ? collections.new : owners.new);
    FOR_PARTS (child, collections.new) {
        const part_pair pair = {child->partner, child};
        if (!pair.old) {
            add_lone_part(search, child, collections.old ? collections.old : owners.old);
            continue;
        }
        if (child->name && child->kind != PART_VALUE && strcmp(pair.old->name, child->name) != 0)
            add_change(search, CHANGE_RENAMED, pair, pair.old, LASTING_TEXT("to '%s'", child->name));
        compare_parts(search, pair);
    }
    if (collections.new &&collections.new->is_ordered)
        find_moves(&search->changes, &search->pairing, search->new->graph, collections.new);
}

static const cJSON *value_or_default(graph_outline *outline, const graph_part *member, const graph_part *object,
                                     const ag_key *key) {
    if (member) return member->written;
    const cJSON *written = cJSON_GetObjectItemCaseSensitive(object->written, key->name);
    return written ? written : default_of(outline, object, key);
}

static void compare_values(change_search *search, part_pair members, part_pair objects) {
    const graph_part *key = members.new ? members.new : members.old;
    const cJSON *old = value_or_default(search->old, members.old, objects.old, key->form);
    const cJSON *new = value_or_default(search->new, members.new, objects.new, key->form);
    if (members.old && members.new &&members.old->identity == members.new->identity) return;
    /* The two objects may have different defaults, so that only one of them has kept the same value. */
    if (!(members.old && members.new) && old && new && !strcmp(canonical_text(old), canonical_text(new))) return;
    const part_pair at = {members.old ? members.old : objects.old, members.new ? members.new : objects.new};
    add_change(search, CHANGE_CHANGED, at, objects.new,
               detail_of(key, (key_value){objects.old, old}, (key_value){objects.new, new}));
}

/* Either member may be NULL. */
static void compare_members(change_search *search, part_pair members, part_pair objects) {
    const graph_part *either = members.new ? members.new : members.old;
    const bool is_in_both = members.old && members.new;
    if (is_collection(either) && (is_in_both || either->count))
        compare_children(search, members, objects);
    else if (is_in_both && either->table && members.old->table == members.new->table)
        compare_parts(search, members);
    else
        compare_values(search, members, objects);
}

static void compare_objects(change_search *search, part_pair objects) {
    FOR_PARTS (member, objects.old)
        if (!part_at(objects.new, member->name)) compare_members(search, (part_pair){member, NULL}, objects);
    FOR_PARTS (member, objects.new)
        compare_members(search, (part_pair){part_at(objects.old, member->name), member}, objects);
}

/* Equal identities do not end the walk, since they do not show the renames inside. */
static void compare_parts(change_search *search, part_pair parts) {
    if (parts.new->table && parts.old->table == parts.new->table)
        compare_objects(search, parts);
    else if (is_collection(parts.new) && !parts.new->table)
        compare_children(search, parts, parts);
    else if (parts.old->identity != parts.new->identity)
        add_change(search, CHANGE_CHANGED, parts, parts.new,
                   detail_of(NULL, (key_value){NULL, parts.old->written}, (key_value){NULL, parts.new->written}));
}

/* Among changes at one place, the old file's order decides, and then their words. */
static bool change_before(const void *first, const void *second) {
    const graph_change *a = first, *b = second;
    if (a->new->offset != b->new->offset) return a->new->offset < b->new->offset;
    if (a->old->offset != b->old->offset) return a->old->offset < b->old->offset;
    if (a->kind != b->kind) return a->kind < b->kind;
    const int order = strcmp(a->subject, b->subject);
    return (order ? order : strcmp(a->detail, b->detail)) < 0;
}

ag_array find_changes(graph_outline *old, graph_outline *new) {
    change_search search = {old, new, pair_graphs(old->root, new->root), {0}};
    compare_parts(&search, (part_pair){old->root, new->root});
    ag_sort(search.changes.items, search.changes.count, sizeof(graph_change), change_before);
    pairing_free(&search.pairing);
    exit_if_out_of_memory();
    return search.changes;
}
