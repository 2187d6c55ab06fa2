/* A machine's clips: their events, stand-ins and names, and writing them. */
#include "import/formats/naming.h"
#include "write.h"

#include <string.h>

machine_clip *add_machine_clip(machine *it, origin user, const char *key, const char *engine_name) {
    machine_clip *clip = JOB_NEW(it->job, machine_clip, 1);
    *clip = (machine_clip){.origin = user,
                           .engine_name = engine_name,
                           .speed = 1,
                           .events = new_list(it->job),
                           .meta = new_object(it->job)};
    LIST_ADD(it->clips, clip);
    return *map_slot(it->job, &it->clips_by_id, key) = clip;
}

const char *name_stand_in(const machine *it, machine_node *state, bool is_in_tree) {
    return is_in_tree ? job_printf(it->job, "%.230s %u", state->engine_name, (unsigned)++state->stand_in_count)
                      : state->engine_name;
}

void make_stand_in(const machine *it, machine_clip *clip, const char *id) {
    clip->duration = 1;
    clip->loop = true;
    put(it->job, clip->meta, "standIn", new_bool(it->job, true));
    put(it->job, clip->meta, "id", new_text(it->job, id));
}

/* In seconds. An event that lies no further than this outside its clip is only rounded, and gets no warning. */
#define ROUNDING 1e-4

void add_event(const machine *it, machine_clip *clip, const char *name, double seconds, double value) {
    import_job *job = it->job;
    if (!*name) {
        part_lost(it, clip->origin, "an event of the clip '%.255s' names no function, and is left out",
                  clip->engine_name);
        return;
    }
    if (seconds < -ROUNDING || seconds > clip->duration + ROUNDING)
        part_changed(it, clip->origin,
                     "the event '%.255s' lies outside the clip '%.255s', and is moved to its nearer end", name,
                     clip->engine_name);
    cJSON *event = put(job, clip->events, NULL, new_object(job));
    clip->event_count++;
    put_float(job, event, "time", ag_clamp(seconds, 0, clip->duration));
    put(job, event, "name", new_text(job, name));
    if (value != 0) put_float(job, event, "value", value);
}

void keep_arguments(const machine *it, machine_clip *clip, const char *event, cJSON *arguments) {
    if (!*event) return;
    cJSON *all = ensure_object(it->job, clip->meta, "eventArguments");
    put(it->job, all, job_printf(it->job, "%u", (unsigned)clip->event_count - 1), arguments);
    part_lost(it, clip->origin,
              "the event '%.255s' of the clip '%.255s' carries one number, so its arguments are kept in 'meta'", event,
              clip->engine_name);
}

void note_reference(const machine *it, machine_layer *layer, const machine_clip *clip, const machine_clip *reference) {
    if (clip->reference_time < 0)
        part_lost(it, clip->origin, "the reference pose of the clip '%.255s' lies outside it, so its start is taken",
                  clip->engine_name);
    const double time = ag_clamp(clip->reference_time, 0, reference->duration);
    layer->needs_reference |= reference != clip || time > 0;
    if (!layer->reference) {
        layer->reference = reference;
        layer->reference_time = time;
    }
    layer->references_differ |= reference != layer->reference || time != layer->reference_time;
}

/* Some exporters call every clip "mixamo.com" or "Take 001", and only its file tells which it is. */
static void name_after_files(const machine *it) {
    ag_names first = {0}, repeated = {0};
    FOR_EACH (machine_clip, clip, it->clips)
        if (!clip->is_unnamed && !ag_names_claim(&it->job->memory, &first, 0, clip->engine_name, 0))
            ag_names_claim(&it->job->memory, &repeated, 0, clip->engine_name, 0);
    FOR_EACH (machine_clip, clip, it->clips) {
        if (!clip->file || !strcmp(clip->file, clip->engine_name) ||
            ag_names_find(&repeated, 0, clip->engine_name) == AG_NONE)
            continue;
        part_changed(it, clip->origin, "several clips are called '%.255s', so this one is named after its file, '%s'",
                     clip->engine_name, clip->file);
        clip->engine_name = clip->file;
    }
}

static void name_clips(const machine *it) {
    namer names = {.kind = NAME_OF_OTHER};
    name_after_files(it);
    FOR_EACH (machine_clip, clip, it->clips) reserve_name(it->job, &names, clip->engine_name);
    /* Clips with names of their own choose first. */
    for (int unnamed = 0; unnamed <= 1; unnamed++) {
        FOR_EACH (machine_clip, clip, it->clips) {
            if (clip->is_unnamed != unnamed) continue;
            const char *reason;
            clip->name = take_name(it->job, &names, clip->engine_name, &reason);
            if (reason && !unnamed)
                part_changed(it, clip->origin, "the clip '%.255s' is called '%s', since %s", clip->engine_name,
                             clip->name, reason);
        }
    }
}

cJSON *write_clips(const machine *it) {
    import_job *job = it->job;
    cJSON *all = new_object(job);
    name_clips(it);
    FOR_EACH (machine_clip, clip, it->clips) {
        if (clip->loop && !clip->event_count && !clip->meta->child) {
            put_float(job, all, clip->name, clip->duration);
        } else {
            cJSON *keys = put(job, all, clip->name, new_object(job));
            put_float(job, keys, "duration", clip->duration);
            if (!clip->loop) put(job, keys, "loop", new_bool(job, false));
            put_if_filled(job, keys, "events", clip->events);
            put_if_filled(job, keys, "meta", clip->meta);
        }
        with_origin(all->child->prev, &clip->origin);
    }
    return all;
}
