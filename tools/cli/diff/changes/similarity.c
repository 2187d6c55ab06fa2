/* Pairs parts that were renamed or edited. A part's traits are hashes of the values in it, and of the places where
 * others name it. Two parts are as similar as the share of traits that they have in common, and the most similar pair
 * first. A wrong guess only words the changes less well, since the two are then compared key by key. */
#include "pairing.h"

#include "base/sort.h"

/* What it costs to keep and sort a pair, against 1 for comparing a trait. */
enum { STEPS_OF_A_PAIR = 50 };

typedef struct part_use {
    uint32_t trait;
    struct part_use *next;
} part_use;

static uint32_t mix(uint32_t hash, uint32_t value) { return (hash ^ value) * 0x9E3779B1U + (hash >> 15); }

/* Says where a value stands by its key, the object that has the key, and the name of the part around that. */
static uint32_t trait_of_use(const graph_part *value) {
    const graph_part *member = value;
    while (member->parent->kind != PART_OBJECT) member = member->parent;
    const graph_part *owner = member->parent;
    while (owner->parent && owner->parent->kind != PART_MAP) owner = owner->parent;
    const uint32_t context = is_scope(member->parent) ? 0 : member->parent->identity;
    return mix(mix(ag_hash_name(member->name), context), owner->partner ? ag_hash_name(owner->name) : 0);
}

static void add_use(graph_part *target, const graph_part *value) {
    part_use *use = NEW_ITEMS(part_use, 1);
    *use = (part_use){trait_of_use(value), target->uses};
    target->uses = use;
}

void note_uses(graph_part *part) {
    for (const text_piece *piece = part->pieces; piece; piece = piece->next)
        if (piece->target) add_use(piece->target, part);
    FOR_PARTS (child, part) note_uses(child);
}

/* A part without a partner. Its traits are sorted arrays of uint32_t. */
typedef struct lone_part {
    graph_part *part;
    ag_array contents, uses;
} lone_part;

/* A required key says more about a part than the others, so it counts twice. */
static void add_contents(ag_array *traits, const graph_part *part, uint32_t path) {
    const bool is_whole = part->kind == PART_VALUE || (part->form->required && part->kind == PART_LIST && part->first &&
                                                       part->first->kind == PART_VALUE);
    for (int i = 0; is_whole && i < 1 + part->form->required; i++)
        CONSOLE_PUSH(traits, uint32_t, mix(path, part->identity));
    FOR_PARTS (child, is_whole ? NULL : part)
        add_contents(traits, child, part->table ? mix(path, ag_hash_name(child->name)) : path);
}

static bool trait_before(const void *a, const void *b) { return *(const uint32_t *)a < *(const uint32_t *)b; }

/* Returns an array of lone_part, and adds the steps of going once through them all to `steps`. */
static ag_array find_lone_parts(const graph_part *container, uint64_t *steps) {
    ag_array found = {0};
    FOR_PARTS (child, container) {
        if (child->partner) continue;
        lone_part lone = {.part = child};
        add_contents(&lone.contents, child, 0);
        for (const part_use *use = child->uses; use; use = use->next) CONSOLE_PUSH(&lone.uses, uint32_t, use->trait);
        ag_sort(lone.contents.items, lone.contents.count, sizeof(uint32_t), trait_before);
        ag_sort(lone.uses.items, lone.uses.count, sizeof(uint32_t), trait_before);
        *steps += STEPS_OF_A_PAIR + lone.contents.count + lone.uses.count;
        CONSOLE_PUSH(&found, lone_part, lone);
    }
    return found;
}

static void free_lone_parts(ag_array *parts) {
    for (uint32_t i = 0; i < parts->count; i++) {
        ag_array_free(console_memory(), &AG_ITEMS(*parts, lone_part)[i].contents);
        ag_array_free(console_memory(), &AG_ITEMS(*parts, lone_part)[i].uses);
    }
    ag_array_free(console_memory(), parts);
}

/* From 0 to 1. */
static double share_in_common(const ag_array *first, const ag_array *second) {
    const uint32_t *a = first->items, *b = second->items;
    uint32_t common = 0;
    for (uint32_t i = 0, j = 0; i < first->count && j < second->count;) {
        const uint32_t lower = a[i] < b[j] ? a[i] : b[j];
        common += a[i] == b[j];
        i += a[i] == lower;
        j += b[j] == lower;
    }
    return first->count + second->count ? 2.0 * common / (first->count + second->count) : 1;
}

/* A transition that the file does not list belongs to its source, as a `next` does to its node. */
static bool may_pair(const graph_part *old, const graph_part *new) {
    if (old->kind != new->kind || old->table != new->table) return false;
    const char *from = key_name(&ag_transition_keys, AG_TRANSITION_FROM);
    return (!old->is_implied && !new->is_implied) || part_at(old, from)->identity == part_at(new, from)->identity;
}

/* Returns 0 if the two are not to be paired. Many variables or clips are declared alike, so for a rename it counts more
 * that the uses agree. Items at the same place of a list need less in common than others. */
static double similarity_of(const lone_part *old, const lone_part *new) {
    if (!may_pair(old->part, new->part)) return 0;
    const double contents = share_in_common(&old->contents, &new->contents);
    if (old->uses.count || new->uses.count) {
        if (contents < 0.5 && !is_node(old->part)) return 0; /* another clip or variable has taken its place */
        const double both = (contents + 2 * share_in_common(&old->uses, &new->uses)) / 3;
        return both > 0.6 ? both : 0;
    }
    const bool keeps_place = !old->part->name && old->part->index == new->part->index;
    return contents > (keeps_place ? 0.25 : 0.5) ? contents : 0;
}

typedef struct likely_pair {
    graph_part *old, *new;
    double similarity;
} likely_pair;

static bool likelier(const void *first, const void *second) {
    const likely_pair *a = first, *b = second;
    if (a->similarity != b->similarity) return a->similarity > b->similarity;
    return a->old != b->old ? a->old->index < b->old->index : a->new->index < b->new->index;
}

static void pair_lone_parts(const ag_array *old_parts, const ag_array *new_parts) {
    const lone_part *old = old_parts->items, *new = new_parts->items;
    ag_array found = {0};
    for (uint32_t i = 0; i < old_parts->count; i++) {
        for (uint32_t j = 0; j < new_parts->count; j++) {
            const double similarity = similarity_of(&old[i], &new[j]);
            if (similarity > 0) CONSOLE_PUSH(&found, likely_pair, {old[i].part, new[j].part, similarity});
        }
    }
    likely_pair *pairs = found.items;
    ag_sort(pairs, found.count, sizeof *pairs, likelier);
    for (uint32_t i = 0; i < found.count; i++)
        if (!pairs[i].old->partner && !pairs[i].new->partner) pair_parts(pairs[i].old, pairs[i].new);
    ag_array_free(console_memory(), &found);
}

void pair_similar(part_pairing *pairing, const graph_part *old, const graph_part *new) {
    uint64_t old_steps = 0, new_steps = 0;
    ag_array old_parts = find_lone_parts(old, &old_steps), new_parts = find_lone_parts(new, &new_steps);
    if (spend_steps(pairing, old_steps * new_parts.count + new_steps * old_parts.count))
        pair_lone_parts(&old_parts, &new_parts);
    free_lone_parts(&old_parts);
    free_lone_parts(&new_parts);
}
