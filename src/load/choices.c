/* Adds a node's choices: one for its motion or for each option of its `random`, one for each clip that a slot can play,
 * and a copy of each of those for every variant that changes it. */
#include "load/choices.h"

#include "load/clips.h"

#include <string.h>

/* A choice that plays nothing, with the keys of its node. */
static ag_choice_def empty_choice(const ag_loader *loader, uint32_t node_id, uint32_t id) {
    const ag_node_def *node = &ag_loaded_nodes(loader)[node_id];
    const bool has_multiplier = node->multiplier != AG_NO_ID;
    return (ag_choice_def){.rate = node->rate,
                           .most = 1,
                           .last_phase = 1,
                           .frequency = node->cycle > 0 ? 1 : 0,
                           .multiplier_cell =
                               has_multiplier ? ag_loaded_variables(loader)[node->multiplier].cell : AG_CELL_OF_ONE,
                           .priority = node->priority,
                           .node = (uint16_t)node_id,
                           .requested_as = (uint16_t)node->choices.first,
                           .driver = node->driver,
                           .original = (uint16_t)id,
                           .slot_clip = AG_NO_ID,
                           .all_events = node->all_events,
                           .may_lack_cycle = node->cycle == 0,
                           .by_variant = AG_NONE,
                           .weight = 1};
}

/* Returns its id, or AG_NONE after an error. */
static uint32_t add_choice(ag_loader *loader, uint32_t node) {
    const uint32_t id = loader->choices.count, place = ag_loaded_nodes(loader)[node].metadata.place;
    if (!ag_within_limit(loader, place, id + 1, AG_MAX_CHOICES,
                         "things for nodes to play, counting each node, each random option and each clip of each "
                         "slot, and again for each variant that changes it"))
        return AG_NONE;
    const ag_choice_def choice = empty_choice(loader, node, id);
    return AG_PUSH(loader->memory, &loader->choices, choice) ? id : AG_NONE;
}

/* ---- A node's own motion ---- */

/* Returns whether there was room for it. */
static bool add_own_choice(ag_loader *loader, uint32_t node, const cJSON *motion) {
    const uint32_t id = add_choice(loader, node);
    if (id == AG_NONE) return false;
    ag_loaded_nodes(loader)[node].choices.count++;
    if (motion) ag_load_choice_motion(loader, id, motion);
    ag_time_choice(loader, id);
    return true;
}

/* Returns how many options can be drawn. */
static uint32_t read_weights(ag_loader *loader, ag_span options, const cJSON *weights) {
    if (!weights) return options.count;
    const uint32_t errors = loader->reporter->errors;
    if (ag_json_count(weights) != options.count)
        ag_diagnose_at(loader, AG_CODE_OUT_OF_RANGE, weights, "each option needs one weight, but there are %u for %u%s",
                       (unsigned)ag_json_count(weights), (unsigned)options.count, ag_list_hint(weights, options.count));
    ag_choice_def *choice = ag_loaded_choices(loader) + options.first;
    uint32_t possible = 0;
    for (const cJSON *weight = weights->child; weight && loader->reporter->errors == errors; weight = weight->next) {
        if (ag_check_number(loader->reporter, weight, AG_NOT_NEGATIVE, "a weight"))
            choice->weight = (float)weight->valuedouble;
        possible += choice++->weight > 0;
    }
    if (!possible && loader->reporter->errors == errors)
        ag_diagnose_at(loader, AG_CODE_OUT_OF_RANGE, weights, "at least one weight must be above 0");
    return loader->reporter->errors == errors ? possible : options.count;
}

static void load_random(ag_loader *loader, uint32_t id, const cJSON *value) {
    ag_fields fields;
    ag_read_fields(loader->reporter, value, &ag_random_keys, &fields);
    const cJSON *options = fields.values[AG_RANDOM_OPTIONS], *repeat = fields.values[AG_RANDOM_REPEAT];
    if (options && !options->child)
        ag_diagnose_at(loader, AG_CODE_OUT_OF_RANGE, options, "'random' needs at least one motion");
    if (!options || !options->child) return;
    ag_read_metadata(loader, &fields, ag_json_offset(value));
    AG_EACH (loader, option, options)
        if (!add_own_choice(loader, id, option)) return;
    ag_node_def *node = &ag_loaded_nodes(loader)[id];
    node->is_random = loader->has_counters = true;
    const uint32_t possible =
        ag_stopped(loader) ? 0 : read_weights(loader, node->choices, fields.values[AG_RANDOM_WEIGHTS]);
    if (!cJSON_IsFalse(repeat)) return;
    if (possible == 1)
        ag_diagnose_at(loader, AG_CODE_OUT_OF_RANGE, repeat,
                       "with \"repeat: false\", 'random' needs at least two motions that can be drawn");
    node->last_option_cell = ag_add_cell(loader);
}

void ag_load_node_choices(ag_loader *loader, uint32_t node, const cJSON *motion) {
    ag_loaded_nodes(loader)[node].choices = (ag_span){loader->choices.count, 0};
    if (ag_is_random_motion(motion))
        load_random(loader, node, motion);
    else
        add_own_choice(loader, node, motion);
}

/* ---- Slots ---- */

static bool can_go_on(const ag_loader *loader) { return !loader->reporter->errors && !ag_stopped(loader); }

static void add_slot_choice(ag_loader *loader, uint32_t node, uint32_t clip) {
    const uint32_t id = add_choice(loader, node), motion = loader->motions.count;
    ag_motion_detail *detail = id != AG_NONE && ag_add_motions(loader, 1) ? ag_add_motion_details(loader, 1) : NULL;
    if (!detail) return;
    *detail = (ag_motion_detail){.metadata.place = ag_loaded_clips(loader)[clip].metadata.place, .speed = 1};
    ag_set_motion_clip(loader, motion, clip);
    ag_loaded_motions(loader)[motion].sample.once = ag_loaded_clips(loader)[clip].loop;
    ag_choice_def *choice = &ag_loaded_choices(loader)[id];
    choice->motions = (ag_span){motion, 1};
    choice->requested_as = (uint16_t)id;
    choice->slot_clip = (uint16_t)clip;
    ag_time_choice(loader, id);
}

static void add_slot_choices(ag_loader *loader) {
    bool has_all_clips = false;
    for (uint32_t id = 0; id < loader->nodes.count && can_go_on(loader); id++) {
        ag_node_def *node = &ag_loaded_nodes(loader)[id];
        if (!node->is_slot) continue;
        if (!has_all_clips) ag_add_all_clips(loader, node->metadata.place);
        has_all_clips = true;
        node->slot_choices = loader->choices.count;
        for (uint32_t clip = 0; clip < loader->clips.count && can_go_on(loader); clip++)
            add_slot_choice(loader, id, clip);
    }
}

/* ---- Variants ---- */

static const ag_replacement_def *find_replacement(const ag_loader *loader, uint32_t variant, uint32_t clip) {
    return ag_find_replacement(ag_loaded_replacements(loader), &ag_loaded_variants(loader)[variant], clip);
}

static bool is_changed_by(const ag_loader *loader, const ag_choice_def *choice, uint32_t variant) {
    const ag_node_def *node = &ag_loaded_nodes(loader)[choice->node];
    if (!choice->motions.count || !ag_can_be_current(node)) return false;
    if (find_replacement(loader, variant, ag_loaded_layers(loader)[node->layer].reference_clip)) return true;
    for (uint32_t i = 0; i < choice->motions.count; i++) {
        const ag_motion_def *motion = &ag_loaded_motions(loader)[choice->motions.first + i];
        if (motion->kind == AG_MOTION_CLIP && find_replacement(loader, variant, motion->sample.clip)) return true;
    }
    return false;
}

/* Appends a copy of some of a table's own items, and returns where it is. */
static ag_span copy_items(ag_loader *loader, ag_array *table, size_t item_size, ag_span items) {
    const uint32_t first = table->count;
    char *copy = items.count ? ag_array_grow(loader->memory, table, item_size, items.count) : NULL;
    if (copy) memcpy(copy, (const char *)table->items + items.first * item_size, items.count * item_size);
    return (ag_span){first, copy ? items.count : 0};
}

static void replace_clips(ag_loader *loader, const ag_choice_def *choice, uint32_t variant) {
    for (uint32_t id = choice->motions.first; id < choice->motions.first + choice->motions.count; id++) {
        ag_motion_def *motion = &ag_loaded_motions(loader)[id];
        if (motion->kind != AG_MOTION_CLIP) continue;
        motion->sample.variant_number = (uint16_t)(variant + 1);
        const ag_replacement_def *replacement = find_replacement(loader, variant, motion->sample.clip);
        if (!replacement) continue;
        const bool loops = replacement->loop && choice->slot_clip == AG_NO_ID;
        motion->sample.clip = replacement->clip;
        motion->sample.once = ag_loaded_clips(loader)[replacement->clip].loop && !loops;
        ag_loaded_motion_details(loader)[id].events = replacement->events;
        ag_loaded_motion_details(loader)[id].markers = replacement->markers;
    }
}

/* The copy's trees share their rows with the original's, so the two give their motions the same weights. */
static uint32_t copy_for_variant(ag_loader *loader, uint32_t original_id, uint32_t variant) {
    const uint32_t id = add_choice(loader, ag_loaded_choices(loader)[original_id].node);
    if (id == AG_NONE) return AG_NONE;
    const ag_choice_def *original = &ag_loaded_choices(loader)[original_id];
    ag_choice_def *choice = &ag_loaded_choices(loader)[id];
    choice->requested_as = original->requested_as;
    choice->original = (uint16_t)original_id;
    choice->slot_clip = original->slot_clip;
    choice->by_variant = original->by_variant;
    choice->trees = copy_items(loader, &loader->trees, sizeof(ag_tree_def), original->trees);
    choice->motions = copy_items(loader, &loader->motions, sizeof(ag_motion_def), original->motions);
    copy_items(loader, &loader->motion_details, sizeof(ag_motion_detail), original->motions);
    if (ag_stopped(loader)) return AG_NONE;
    replace_clips(loader, choice, variant);
    ag_time_choice(loader, id);
    return id;
}

static void add_variant_choices(ag_loader *loader, uint32_t id) {
    for (uint32_t variant = 0; variant < loader->variants.count && can_go_on(loader); variant++) {
        ag_choice_def *original = &ag_loaded_choices(loader)[id];
        if (!is_changed_by(loader, original, variant)) continue;
        if (original->by_variant == AG_NONE) {
            original->by_variant = loader->indices.count;
            for (uint32_t number = 0; number <= loader->variants.count; number++) ag_add_index(loader, id);
        }
        const uint32_t at = original->by_variant + variant + 1, copy = copy_for_variant(loader, id, variant);
        if (can_go_on(loader)) ag_loaded_indices(loader)[at] = copy;
    }
}

void ag_add_further_choices(ag_loader *loader) {
    add_slot_choices(loader);
    const uint32_t originals = loader->choices.count;
    for (uint32_t id = 0; id < originals && can_go_on(loader); id++) add_variant_choices(loader, id);
    if (can_go_on(loader)) ag_add_windows_of_clips(loader);
}
