/* The `clips` of a graph: as the file declares them, with the model's durations, and the game's details and
 * replacements, on top. */
#include "load/sprites.h"

#include <string.h>

static uint32_t find_own(const ag_loader *loader, uint32_t space, const char *name) {
    return ag_names_find(&loader->own_names, space, name);
}

static void index_option(ag_loader *loader, uint32_t space, const char *name, size_t index, const char *list) {
    if (!ag_names_claim(loader->memory, &loader->own_names, space, name, (uint32_t)index))
        ag_diagnose(loader->reporter, AG_CODE_BAD_OPTION, AG_NOWHERE, "%s names the clip '%s' twice", list, name);
}

static void index_options(ag_loader *loader) {
    const ag_load_options *options = loader->options;
    for (size_t i = 0; i < options->clip_count && !ag_stopped(loader); i++)
        index_option(loader, AG_SPACE_DETAILS, options->clips[i].name, i, "clips");
    for (size_t i = 0; i < options->replacement_count && !ag_stopped(loader); i++)
        index_option(loader, AG_SPACE_REPLACED, options->replacements[i].name, i, "replacements");
}

static void apply_details(const ag_loader *loader, const char *name, ag_declared_clip *it) {
    const double in_model = it->clip.book.frames ? -1 : ag_model_duration(loader, name);
    if (in_model >= 0) {
        it->clip.duration = in_model;
        it->has_duration = true;
    }
    const uint32_t index = find_own(loader, AG_SPACE_DETAILS, name);
    if (index == AG_NONE) return;
    const ag_clip_details *details = &loader->options->clips[index];
    if (details->loop) it->clip.loop = details->loop == AG_LOOP;
    if (details->duration > 0 || details->pose) {
        it->clip.duration = details->duration;
        it->has_duration = true;
    }
}

/* A game that reads no model needs the duration in the file, so one that agrees is welcome. */
static void check_against_model(ag_loader *loader, const char *name, const cJSON *duration) {
    const double in_model = ag_model_duration(loader, name);
    if (duration && in_model >= 0 && fabs(in_model - duration->valuedouble) > 0.005)
        ag_complain(loader, AG_CODE_NO_EFFECT, duration, "this duration has no effect: in the model, '%s' lasts %s s",
                    name, ag_format_digits(in_model, 4).text);
}

static void declare(ag_loader *loader, const cJSON *member) {
    const uint32_t place = ag_json_key_offset(member), index = loader->declared.count;
    if (!ag_within_limit(loader, place, index + 1, AG_MAX_CLIPS, "clips")) return;
    ag_declared_clip *it = AG_APPEND(loader->memory, &loader->declared, ag_declared_clip, 1);
    if (!it || !ag_check_name(loader, place, member->string)) return;
    ag_names_add(loader->memory, &loader->own_names, AG_SPACE_DECLARED, member->string, index);

    ag_fields fields = {.given = 1U << AG_CLIP_DURATION};
    if (cJSON_IsObject(member))
        ag_read_fields(loader->reporter, member, &ag_clip_keys, &fields);
    else if (ag_check_value(loader->reporter, member, &ag_clip_form, cJSON_IsNumber(member) ? "a duration" : "a clip"))
        fields.values[AG_CLIP_DURATION] = member;
    it->object_place = ag_json_offset(member);
    it->has_duration = ag_is_given(&fields, AG_CLIP_DURATION);
    /* Without a good duration, no event should be called late. */
    it->clip.duration = ag_number_or(fields.values[AG_CLIP_DURATION], -1);
    it->clip.loop = ag_bool_or(fields.values[AG_CLIP_LOOP], true);
    it->clip.notes = ag_read_notes(loader, &fields, place);
    ag_read_book(loader, &fields, it);
    if (!it->clip.book.frames) check_against_model(loader, member->string, fields.values[AG_CLIP_DURATION]);
    it->clip.events = ag_read_moments(loader, &fields, &it->clip.book, false);
    it->clip.markers = ag_read_moments(loader, &fields, &it->clip.book, true);
}

static bool is_supplied(const ag_loader *loader, const char *name) {
    return find_own(loader, AG_SPACE_DETAILS, name) != AG_NONE || ag_model_duration(loader, name) >= 0;
}

/* The details of the clip that is played under `name`, where the file says `original`. */
static ag_clip_def settle(ag_loader *loader, const char *name, const char *original, uint32_t place) {
    if (find_own(loader, AG_SPACE_DECLARED, name) != AG_NONE) original = name;
    const uint32_t index = find_own(loader, AG_SPACE_DECLARED, original);
    ag_declared_clip it = {{.duration = 1, .loop = true, .notes.place = place}, place, true};
    if (index != AG_NONE) it = AG_ITEMS(loader->declared, ag_declared_clip)[index];
    apply_details(loader, original, &it);
    const double own_duration = it.clip.duration;
    apply_details(loader, name, &it);
    if (loader->model && !it.clip.book.frames && !is_supplied(loader, name))
        ag_report_unknown_clip(loader, place, name);
    if (!it.has_duration) ag_report_missing_duration(loader, it.object_place, original, it.clip.book.frames);
    const double measure = own_duration < 0 ? it.clip.duration : own_duration;
    it.clip.events = ag_place_moments(loader, it.clip.events, measure, original);
    it.clip.markers = ag_place_moments(loader, it.clip.markers, measure, original);
    if (it.clip.duration <= 0) it.clip.markers.count = 0;
    ag_order_markers(loader, &it.clip);
    ag_time_book(loader, &it.clip);
    return it.clip;
}

static const char *played_for(ag_loader *loader, const char *original) {
    const uint32_t index = find_own(loader, AG_SPACE_REPLACED, original);
    if (index == AG_NONE) return original;
    ag_names_claim(loader->memory, &loader->own_names, AG_SPACE_REPLACED_AND_SEEN, original, index);
    return loader->options->replacements[index].replacement;
}

/* A replaced clip gets no id of its own, so that a game can load every clip that the graph lists. */
static uint32_t realize(ag_loader *loader, const char *original, uint32_t place) {
    const char *name = played_for(loader, original);
    const uint32_t known = ag_names_find(&loader->names, AG_SPACE_CLIPS, name), id = loader->clips.count;
    if (known != AG_NONE) return known;
    if (!ag_check_name(loader, place, name) || !ag_within_limit(loader, place, id + 1, AG_MAX_CLIPS, "clips"))
        return AG_NONE;
    ag_clip_def *clip = ag_add_clips(loader, 1);
    if (!clip) return AG_NONE;
    *clip = settle(loader, name, original, place);
    clip->notes.name = ag_names_add(loader->memory, &loader->names, AG_SPACE_CLIPS, name, id);
    return id;
}

void ag_load_clips(ag_loader *loader, const cJSON *clips) {
    index_options(loader);
    loader->clips_implied = !clips && !loader->header.model && !loader->model;
    AG_EACH (loader, member, clips) declare(loader, member);
    AG_EACH (loader, member, clips) realize(loader, member->string, ag_json_key_offset(member));
}

uint32_t ag_use_clip(ag_loader *loader, const cJSON *name) {
    const char *text = name->valuestring;
    if (loader->clips_implied || find_own(loader, AG_SPACE_DECLARED, text) != AG_NONE || is_supplied(loader, text) ||
        (loader->model && find_own(loader, AG_SPACE_REPLACED, text) != AG_NONE))
        return realize(loader, text, ag_json_offset(name));
    ag_report_unknown_clip(loader, ag_json_offset(name), text);
    return AG_NONE;
}

void ag_check_replacements(ag_loader *loader) {
    if (loader->reporter->errors) return; /* a motion that names it may not have been read */
    for (size_t i = 0; i < loader->options->replacement_count && !ag_stopped(loader); i++) {
        const char *name = loader->options->replacements[i].name;
        if (find_own(loader, AG_SPACE_REPLACED_AND_SEEN, name) != AG_NONE) continue;
        ag_suggestion suggestion = {.wanted = name};
        ag_suggest_names(loader, &loader->names, AG_SPACE_CLIPS, "", &suggestion);
        ag_diagnose(loader->reporter, AG_CODE_UNKNOWN_CLIP, AG_NOWHERE, "there is no clip '%s' to replace%s", name,
                    suggestion.text);
    }
}
