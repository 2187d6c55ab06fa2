/* Turns a base's overrides into `variants`. A graph that was made from an override plays that override's clips as its
 * own, so its variants say how the others differ from those. */
#include "base/graph_limits.h"
#include "base/sort.h"
#include "import/formats/naming.h"
#include "write.h"

#include <string.h>

/* Itself, and its entry, exit and any. */
enum { NODES_OF_A_SUB_GRAPH = 4 };

/* A clip that the base names, and what the graph plays for it. */
typedef struct clip_use {
    const clip_reference *original;
    machine_clip *played;
    bool is_additive;
} clip_use;

/* An override's own replacement wins. It may also name the clip that its parent plays, in place of the base's. */
static const clip_reference *reference_in(const machine_file *file, const clip_reference *original) {
    const machine_file *chain[MOST_CHAINED_OVERRIDES];
    uint32_t count = 0;
    for (; file && file->is_override; file = file->parent) chain[count++] = file;
    const clip_reference *played = original;
    while (count--) {
        const clip_reference *replacement = map_find(&chain[count]->replacements, original->id);
        if (!replacement) replacement = map_find(&chain[count]->replacements, played->id);
        if (replacement) played = replacement;
    }
    return played;
}

const clip_reference *reference_to_play(const state_machine *machine, const clip_reference *original) {
    return reference_in(machine->override, original);
}

void note_use(state_machine *machine, const clip_reference *original, machine_clip *clip) {
    void **slot = map_slot(machine->job, &machine->uses, original->id);
    if (!*slot) {
        clip_reference *kept = JOB_NEW(machine->job, clip_reference, 1);
        *kept = *original;
        *slot = JOB_NEW(machine->job, clip_use, 1);
        *(clip_use *)*slot = (clip_use){.original = kept, .played = clip};
    }
    ((clip_use *)*slot)->is_additive |= machine->layers.last->additive;
    clip->use_count++;
}

/* ---- Which variants a graph gets ---- */

static bool is_named_before(const void *first, const void *second) {
    const import_source *a = (*(machine_file *const *)first)->source, *b = (*(machine_file *const *)second)->source;
    const int order = strcmp(file_name_of(a->path), file_name_of(b->path));
    return order ? order < 0 : strcmp(a->path, b->path) < 0;
}

static void add_variant(state_machine *machine, const machine_file *file, bool is_optional) {
    import_job *job = machine->job;
    machine_variant *variant = JOB_NEW(job, machine_variant, 1);
    const char *name = stem_of(job, file->source->path);
    *variant = (machine_variant){.origin = {whole_of(file->source), job_printf(job, "variant '%.255s'", name)},
                                 .engine_name = name,
                                 .override = file->is_override ? file : NULL,
                                 .is_optional = is_optional};
    LIST_ADD(machine->variants, variant);
}

/* The variants are sorted, so that a graph is the same however its files were handed in. */
void choose_variants(state_machine *machine, machine_file *base, bool is_only_graph) {
    machine_file **overrides = base->overrides.items;
    if (overrides) ag_sort((void *)overrides, base->overrides.count, sizeof *overrides, is_named_before);
    for (uint32_t i = 0; i < base->overrides.count; i++) {
        const machine_file *file = overrides[i];
        if (!machine->override || file == machine->override || (file->is_input && !base->is_input))
            add_variant(machine, file, !(is_only_graph && file->is_input));
    }
    if (machine->override && !base->is_override) add_variant(machine, base, true);
}

/* ---- Their clips ---- */

static clip_use *use_at(const state_machine *machine, uint32_t index) {
    return AG_ITEMS(machine->uses.values, void *)[index];
}

/* Returns why the graph cannot have the variant, or NULL. `choices` counts what the graph's nodes can play: it starts
 * at their number, and grows by at most one for each use of a clip that a variant replaces. */
static const char *why_left_out(const state_machine *machine, const machine_variant *variant, uint32_t *choices) {
    import_job *job = machine->job;
    const uint32_t count = machine->uses.values.count;
    if (variant->is_optional && !job_has_steps_to_spare(job)) return "the import has grown too large";
    if (!job_spend(variant->origin.at, count)) return "";
    job_map uses = {0}; /* of clip_use *, by the id of the clip that the graph plays */
    uint32_t changed_uses = 0;
    for (uint32_t i = 0; i < count; i++) {
        clip_use *use = use_at(machine, i);
        const clip_reference *target = reference_in(variant->override, use->original);
        const clip_use *earlier = map_find(&uses, use->played->id);
        if (earlier && strcmp(reference_in(variant->override, earlier->original)->id, target->id) != 0)
            return job_printf(job, "it has several clips where this graph has only '%.255s'", use->played->engine_name);
        *map_slot(job, &uses, use->played->id) = use;
        if (!earlier && strcmp(target->id, use->played->id) != 0) changed_uses += use->played->use_count;
    }
    const bool fits = machine->variants.count < AG_MAX_VARIANTS && *choices + changed_uses <= AG_MAX_CHOICES &&
                      machine->clips.count + changed_uses <= AG_MAX_CLIPS;
    if (variant->is_optional && !fits) return "the graph would pass its limits";
    *choices += changed_uses;
    return NULL;
}

/* Returns what the import wrote into the nodes and layers from the played clip, and is wrong for `clip`; or NULL. */
static const char *setting_that_stays(const clip_use *use, const machine_clip *clip) {
    const machine_clip *played = use->played;
    if (clip->speed != played->speed) return "speed and direction";
    if (clip->loop && fabs(clip->offset - (played->loop ? played->offset : 0)) > NEGLIGIBLE) return "cycle offset";
    if ((clip->mirror && !clip->ignores_mirror) != (played->mirror && !played->ignores_mirror)) return "mirroring";
    if (played->sets_timing && fabs(clip->duration - played->duration) > NEGLIGIBLE) return "timing";
    const bool has_same_reference =
        clip->reference_time == played->reference_time && !clip->reference_id == !played->reference_id &&
        (!clip->reference_id || cJSON_Compare(clip->reference_id, played->reference_id, true));
    return use->is_additive && !has_same_reference ? "reference pose" : NULL;
}

static void replace(state_machine *machine, machine_variant *variant, const clip_use *use, machine_clip *clip,
                    origin of) {
    machine_clip *played = use->played;
    machine_replacement *replacement = JOB_NEW(machine->job, machine_replacement, 1);
    *replacement = (machine_replacement){.original = played, .clip = clip};
    LIST_ADD(variant->replacements, replacement);
    played->last_replaced_by = variant;
    played->has_events_in_a_variant |= clip->event_count > 0;
    played->loops_in_a_variant |= clip->loop;
    clip->replaces_events |= played->event_count > 0;
    clip->replaces_one_shot |= !played->loop;
    const char *setting = setting_that_stays(use, clip);
    if (setting)
        part_lost(of, "'%.255s' plays with the %s of '%.255s', which it replaces; a graph of its own would be exact",
                  clip->engine_name, setting, played->engine_name);
}

static void read_variant(state_machine *machine, machine_variant *variant, clip_finder *find_clip, void *reader) {
    for (uint32_t i = 0; i < machine->uses.values.count; i++) {
        const clip_use *use = use_at(machine, i);
        const clip_reference *target = reference_in(variant->override, use->original);
        if (!strcmp(target->id, use->played->id) || use->played->last_replaced_by == variant) continue;
        if (!job_spend(target->at, STEPS_OF_A_VALUE)) return;
        const origin of = {target->at, variant->origin.what};
        const uint32_t known = machine->clips.count;
        machine_clip *clip = find_clip(reader, target, of, name_in_variant(use->played, variant));
        if (machine->clips.count > known) clip->variant = variant;
        replace(machine, variant, use, clip, of);
    }
}

/* ---- The nodes ---- */

static void mark_timing(const machine_motion *motion) {
    if (motion->clip) motion->clip->sets_timing = true;
    FOR_EACH (machine_motion, child, motion->children) mark_timing(child);
}

/* Returns the number of nodes. */
static uint32_t mark_clips_that_set_timing(const state_machine *machine) {
    uint32_t count = 0;
    FOR_EACH (machine_layer, layer, machine->layers) {
        for (const machine_node *node = layer->root; node; node = next_node(layer->root, node)) {
            count += node->kind == AG_NODE_SUB_GRAPH ? NODES_OF_A_SUB_GRAPH : 1;
            if (node->motion && (node->cycle > 0 || node->sets_timing)) mark_timing(node->motion);
        }
    }
    return count;
}

static void add_up_variants(motion_summary *sum, const machine_motion *motion) {
    FOR_EACH (machine_motion, child, motion->children) add_up_variants(sum, child);
    if (!motion->clip) return;
    sum->clips++;
    sum->with_events += motion->clip->event_count || motion->clip->has_events_in_a_variant;
    sum->loops |= motion->clip->loop || motion->clip->loops_in_a_variant;
}

/* The keys that depend on a node's events and loops must suit every variant. If the import listed a clip twice, letting
 * all clips report would double its events. */
static void widen_summary(machine_node *node) {
    motion_summary all = {0};
    add_up_variants(&all, node->motion);
    node->clips.loops |= all.loops;
    if (all.clips == node->clips.clips)
        node->clips.with_events = all.with_events;
    else if (!node->clips.with_events)
        node->clips.with_events = all.with_events > 0;
}

void read_variants(state_machine *machine, clip_finder *find_clip, void *reader) {
    import_job *job = machine->job;
    machine_variant *variant = machine->variants.first;
    if (!variant || job->failed) return;
    uint32_t choices = mark_clips_that_set_timing(machine);
    LIST_CLEAR(machine->variants);
    for (machine_variant *next; variant && !job->failed; variant = next) {
        next = variant->next;
        variant->next = NULL;
        job->is_remarking = variant->is_optional;
        const char *why = why_left_out(machine, variant, &choices);
        if (why) {
            part_lost(variant->origin, "it is left out, since %s", why);
            continue;
        }
        LIST_ADD(machine->variants, variant);
        read_variant(machine, variant, find_clip, reader);
        if (variant->is_optional) forget_errors(job); /* A clip that had one is now a stand-in, with a remark. */
    }
    job->is_remarking = false;
    FOR_EACH (machine_layer, layer, machine->layers)
        for (machine_node *node = layer->root; node; node = next_node(layer->root, node))
            if (node->motion) widen_summary(node);
}

cJSON *write_variants(const state_machine *machine) {
    import_job *job = machine->job;
    cJSON *all = new_object(job);
    scope_namer names = {.kind = NAME_OF_OTHER};
    FOR_EACH (machine_variant, variant, machine->variants) reserve_name(job, &names, variant->engine_name);
    FOR_EACH (machine_variant, variant, machine->variants) {
        const char *reason, *name = take_name(job, &names, variant->engine_name, &reason);
        job->is_remarking = variant->is_optional;
        if (reason) part_changed(variant->origin, "it is called '%s', since %s", name, reason);
        cJSON *keys = put(all, name, with_origin(new_object(job), &variant->origin));
        FOR_EACH (machine_replacement, replacement, variant->replacements)
            put_text(keys, replacement->original->name, replacement->clip->name);
    }
    job->is_remarking = false;
    return all;
}
