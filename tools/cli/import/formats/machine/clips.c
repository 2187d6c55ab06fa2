/* A machine's clips: their events, stand-ins and names, and writing them. */
#include "import/formats/naming.h"
#include "write.h"

#include <string.h>

machine_clip *add_machine_clip(state_machine *machine, origin user, const char *id, const char *path,
                               const char *stand_in) {
    machine_clip *clip = JOB_NEW(machine->job, machine_clip, 1);
    *clip = (machine_clip){.origin = user, .id = id, .engine_name = stand_in, .speed = 1, .is_unnamed = true};
    if (path) clip->engine_name = clip->file = stem_of(machine->job, path);
    clip->events = new_list(machine->job);
    clip->meta = new_object(machine->job);
    LIST_ADD(machine->clips, clip);
    return *map_slot(machine->job, &machine->clips_by_id, id) = clip;
}

const char *name_stand_in(machine_node *state, bool is_in_tree) {
    if (!is_in_tree) return state->engine_name;
    return job_printf(job_at(state->origin.at), "%.230s %u", state->engine_name, (unsigned)++state->stand_in_count);
}

void make_stand_in(machine_clip *clip, const char *id) {
    clip->duration = 1;
    clip->loop = true;
    put_bool(clip->meta, "standIn", true);
    put_text(clip->meta, "id", id);
}

void warn_of_missing_asset(origin user, const char *id_word, const char *id) {
    part_changed(user,
                 "a stand-in that loops in 1 s replaces its motion, since no .meta file has the %s %.64s; "
                 "'--project FOLDER' says where to look",
                 id_word, id);
}

/* In seconds. An event that lies no further than this outside its clip is only rounded, and gets no warning. */
#define ROUNDING 1e-4

void add_event(machine_clip *clip, const char *name, double seconds, double value, const char *text) {
    if (!*name) {
        part_lost(clip->origin, "an event of the clip '%.255s' names no function, and is left out", clip->engine_name);
        return;
    }
    if (seconds < -ROUNDING || seconds > clip->duration + ROUNDING)
        part_changed(clip->origin, "the event '%.255s' lies outside the clip '%.255s', and is moved to its nearer end",
                     name, clip->engine_name);
    cJSON *event = put_object(clip->events, NULL);
    clip->event_count++;
    put_float(event, "time", ag_clamp(seconds, 0, clip->duration));
    put_text(event, "name", name);
    if (value != 0) put_float(event, "value", value);
    if (*text) put_text(event, "text", text);
}

void keep_arguments(machine_clip *clip, const char *event, cJSON *arguments) {
    if (!*event) return;
    cJSON *all = ensure_object(clip->meta, "eventArguments");
    put(all, job_printf(job_at(clip->origin.at), "%u", (unsigned)clip->event_count - 1), arguments);
    part_lost(
        clip->origin,
        "the event '%.255s' of the clip '%.255s' carries one number and one text, so its arguments are kept in 'meta'",
        event, clip->engine_name);
}

void note_reference(machine_layer *layer, const machine_clip *clip, const machine_clip *reference) {
    if (clip->reference_time < 0)
        part_lost(clip->origin, "the reference pose of the clip '%.255s' lies outside it, so its start is taken",
                  clip->engine_name);
    const double time = ag_clamp(clip->reference_time, 0, reference->duration);
    layer->needs_reference |= reference != clip || time > 0;
    if (!layer->reference) {
        layer->reference = reference;
        layer->reference_time = time;
    }
    layer->references_differ |= reference != layer->reference || time != layer->reference_time;
}

const char *name_in_variant(const machine_clip *clip, const machine_variant *variant) {
    return job_printf(job_at(clip->origin.at), "%s (%s)", clip->engine_name, variant->engine_name);
}

/* The graph's own clips are named first, and then those of its variants, so that a variant changes no other's name. */
static bool is_in_turn(const machine_clip *clip, bool of_variants) { return of_variants == (clip->variant != NULL); }

static void warn_of_name(const machine_clip *clip, const char *name, const char *reason) {
    import_job *job = job_at(clip->origin.at);
    job->is_remarking = clip->variant && clip->variant->is_optional;
    if (reason)
        part_changed(clip->origin, "the clip '%.255s' is called '%s', since %s", clip->engine_name, name, reason);
    else
        part_changed(clip->origin, "several clips are called '%.255s', so this one is named after its %s, '%s'",
                     clip->engine_name, name == clip->file ? "file" : "variant", name);
    job->is_remarking = false;
}

/* Some exporters call every clip "mixamo.com" or "Take 001", and only its file tells which it is. An override's clips
 * often have the names of the originals, in another folder. `seen` has the engine's names from the turn before. */
static void tell_namesakes_apart(const state_machine *machine, ag_names *seen, bool of_variants) {
    ag_memory *memory = &machine->job->memory;
    ag_names repeated = {0};
    FOR_EACH (machine_clip, clip, machine->clips)
        if (is_in_turn(clip, of_variants) && !clip->is_unnamed &&
            !ag_names_claim(memory, seen, 0, clip->engine_name, 0))
            ag_names_claim(memory, &repeated, 0, clip->engine_name, 0);
    FOR_EACH (machine_clip, clip, machine->clips) {
        if (!is_in_turn(clip, of_variants) || ag_names_find(&repeated, 0, clip->engine_name) == AG_NONE) continue;
        const bool has_telling_file = clip->file && strcmp(clip->file, clip->engine_name) != 0;
        if (!has_telling_file && !clip->variant) continue;
        const char *name = has_telling_file ? clip->file : name_in_variant(clip, clip->variant);
        warn_of_name(clip, name, NULL);
        clip->engine_name = name;
    }
}

static void take_names(const state_machine *machine, scope_namer *names, bool of_variants) {
    FOR_EACH (machine_clip, clip, machine->clips)
        if (is_in_turn(clip, of_variants)) reserve_name(machine->job, names, clip->engine_name);
    /* Clips with names of their own choose first. */
    for (int unnamed = 0; unnamed <= 1; unnamed++) {
        FOR_EACH (machine_clip, clip, machine->clips) {
            if (!is_in_turn(clip, of_variants) || clip->is_unnamed != unnamed) continue;
            const char *reason;
            clip->name = take_name(machine->job, names, clip->engine_name, &reason);
            if (reason && !unnamed) warn_of_name(clip, clip->name, reason);
        }
    }
}

static void name_clips(const state_machine *machine) {
    scope_namer names = {.kind = NAME_OF_OTHER};
    ag_names seen = {0};
    for (int of_variants = 0; of_variants <= 1; of_variants++) {
        tell_namesakes_apart(machine, &seen, of_variants);
        take_names(machine, &names, of_variants);
    }
}

cJSON *write_root_motion(const state_machine *machine) {
    cJSON *keys = new_object(machine->job);
    const char *joint = NULL;
    FOR_EACH (machine_clip, clip, machine->clips) {
        if (!joint) joint = clip->root_joint;
        if (clip->root_joint && strcmp(clip->root_joint, joint) != 0)
            part_changed(clip->origin,
                         "the clip '%.255s' takes root motion from '%.255s', but a graph has one root joint, '%.255s'",
                         clip->engine_name, clip->root_joint, joint);
    }
    if (joint) put_text(keys, "joint", joint);
    return keys;
}

/* Those that differ from a graph's defaults. */
static cJSON *write_root_parts(import_job *job, const machine_clip *clip) {
    cJSON *keys = new_object(job);
    if (!clip->root_joint) return keys;
    if (!clip->root.travel) put_bool(keys, "travel", false);
    if (!clip->root.turn) put_bool(keys, "turn", false);
    if (clip->root.vertical) put_bool(keys, "vertical", true);
    return keys;
}

cJSON *write_clips(const state_machine *machine) {
    cJSON *all = new_object(machine->job);
    name_clips(machine);
    FOR_EACH (machine_clip, clip, machine->clips) {
        cJSON *root = write_root_parts(machine->job, clip);
        if (clip->loop && !root->child && !clip->event_count && !clip->meta->child && !clip->replaces_one_shot &&
            !clip->replaces_events) {
            put_float(all, clip->name, clip->duration);
        } else {
            cJSON *keys = put_object(all, clip->name);
            put_float(keys, "duration", clip->duration);
            if (!clip->loop || clip->replaces_one_shot) put_bool(keys, "loop", clip->loop);
            put_if_filled(keys, "root", root);
            if (clip->event_count || clip->replaces_events) put(keys, "events", clip->events);
            put_if_filled(keys, "meta", clip->meta);
        }
        with_origin(all->child->prev, &clip->origin);
    }
    return all;
}
