#include "../naming.h"
#include "base/maths.h"
#include "machine.h"

#include <string.h>

machine_clip *add_keyed_clip(machine *it, origin user, const char *key, const char *wanted) {
    machine_clip *clip = JOB_NEW(it->job, machine_clip, 1);
    *clip = (machine_clip){.origin = user, .wanted = wanted, .speed = 1};
    LIST_ADD(it->clips, clip);
    return *keyed(it, KEY_OF_CLIP, key) = clip;
}

const char *name_stand_in(const machine *it, const machine_node *state, bool is_in_tree, uint32_t *count) {
    return is_in_tree ? job_printf(it->job, "%.230s %u", state->wanted, (unsigned)++*count) : state->wanted;
}

void make_stand_in(const machine *it, machine_clip *clip, const char *id) {
    clip->duration = 1;
    clip->loop = true;
    keep_in(it, &clip->meta, "standIn", new_bool(it->job, true));
    keep_in(it, &clip->meta, "id", new_text(it->job, id));
}

/* A float's worth of rounding is not worth a word. */
void add_event(const machine *it, machine_clip *clip, const char *name, double seconds, double value) {
    import_job *job = it->job;
    if (!*name) {
        lose(it, clip->origin, "an event of the clip '%.255s' names no function, and is left out", clip->wanted);
        return;
    }
    if (seconds < -1e-4 || seconds > clip->duration + 1e-4)
        change(it, clip->origin, "the event '%.255s' lies outside the clip '%.255s', and is moved to its nearer end",
               name, clip->wanted);
    if (!clip->events) clip->events = new_list(job);
    cJSON *event = put(job, clip->events, NULL, new_object(job));
    clip->event_count++;
    put_float(job, event, "time", ag_clamp(seconds, 0, clip->duration));
    put(job, event, "name", new_text(job, name));
    if (value != 0) put_float(job, event, "value", value);
}

void keep_arguments(const machine *it, machine_clip *clip, const char *event, cJSON *arguments) {
    if (!*event) return;
    cJSON *all = member_of(clip->meta, "eventArguments");
    if (!all) all = keep_in(it, &clip->meta, "eventArguments", new_object(it->job));
    put(it->job, all, job_printf(it->job, "%u", (unsigned)clip->event_count - 1), arguments);
    lose(it, clip->origin,
         "the event '%.255s' of the clip '%.255s' carries one number, so its arguments are kept in 'meta'", event,
         clip->wanted);
}

void note_reference(const machine *it, machine_layer *layer, const machine_clip *clip, const machine_clip *reference) {
    if (clip->reference_time < 0)
        lose(it, clip->origin, "the reference pose of the clip '%.255s' lies outside it, so its start is taken",
             clip->wanted);
    const double time = ag_clamp(clip->reference_time, 0, reference->duration);
    layer->needs_reference |= reference != clip || time > 0;
    if (!layer->reference) {
        layer->reference = reference;
        layer->reference_time = time;
    }
    layer->references_differ |= reference != layer->reference || time != layer->reference_time;
}

/* Every clip from some sources is "mixamo.com" or "Take 001", and only its file tells which it is. */
static void name_after_files(const machine *it) {
    ag_names first = {0}, repeated = {0};
    FOR_EACH (machine_clip, clip, it->clips)
        if (!clip->is_made_up && !ag_names_claim(&it->job->memory, &first, 0, clip->wanted, 0))
            ag_names_claim(&it->job->memory, &repeated, 0, clip->wanted, 0);
    FOR_EACH (machine_clip, clip, it->clips) {
        if (!clip->file || !strcmp(clip->file, clip->wanted) || ag_names_find(&repeated, 0, clip->wanted) == AG_NONE)
            continue;
        change(it, clip->origin, "several clips are called '%.255s', so this one is named after its file, '%s'",
               clip->wanted, clip->file);
        clip->wanted = clip->file;
    }
}

static void name_clips(const machine *it) {
    namer names = {.kind = NAME_OF_OTHER};
    name_after_files(it);
    FOR_EACH (machine_clip, clip, it->clips) reserve_name(it->job, &names, clip->wanted);
    for (int made_up = 0; made_up <= 1; made_up++) {
        FOR_EACH (machine_clip, clip, it->clips) {
            if (clip->is_made_up != made_up) continue;
            const char *reason;
            clip->name = take_name(it->job, &names, clip->wanted, &reason);
            if (reason && !made_up)
                change(it, clip->origin, "the clip '%.255s' is called '%s', since %s", clip->wanted, clip->name,
                       reason);
        }
    }
}

cJSON *write_clips(const machine *it) {
    import_job *job = it->job;
    cJSON *all = new_object(job);
    name_clips(it);
    FOR_EACH (machine_clip, clip, it->clips) {
        if (clip->loop && !clip->events && !clip->meta) {
            put_float(job, all, clip->name, clip->duration);
        } else {
            cJSON *keys = put(job, all, clip->name, new_object(job));
            put_float(job, keys, "duration", clip->duration);
            if (!clip->loop) put(job, keys, "loop", new_bool(job, false));
            if (clip->events) put(job, keys, "events", clip->events);
            if (clip->meta) put(job, keys, "meta", clip->meta);
        }
        with_origin(all->child->prev, &clip->origin);
    }
    return all;
}
