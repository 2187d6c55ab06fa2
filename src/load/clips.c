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

static void apply_model(const ag_loader *loader, const char *name, ag_declared_clip *it) {
    const double in_model = it->clip.flipbook.frames ? -1 : ag_model_duration(loader, name);
    if (in_model < 0) return;
    it->clip.duration = in_model;
    it->has_duration = true;
}

static void apply_details(const ag_loader *loader, const char *name, ag_declared_clip *it) {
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
    ag_check_measure(loader, fields.values[AG_CLIP_DURATION], it->clip.duration, "a clip's duration in seconds");
    it->clip.loop = ag_bool_or(fields.values[AG_CLIP_LOOP], true);
    it->clip.metadata = ag_read_metadata(loader, &fields, place);
    ag_read_book(loader, &fields, it);
    if (!it->clip.flipbook.frames) check_against_model(loader, member->string, fields.values[AG_CLIP_DURATION]);
    it->clip.events = ag_read_moments(loader, &fields, &it->clip.flipbook, false);
    it->clip.markers = ag_read_moments(loader, &fields, &it->clip.flipbook, true);
}

static bool is_declared(const ag_loader *loader, const char *name) {
    return find_own(loader, AG_SPACE_DECLARED, name) != AG_NONE;
}

static bool is_supplied(const ag_loader *loader, const char *name) {
    return find_own(loader, AG_SPACE_DETAILS, name) != AG_NONE || ag_model_duration(loader, name) >= 0;
}

/* The clip that is played under `name`, with the details of `original`. The first duration that is known, from the
 * model, the file or else the game, is the one that the file's times refer to. */
static ag_clip_def settle(ag_loader *loader, const char *name, const char *original, uint32_t place, double *authored) {
    const uint32_t index = find_own(loader, AG_SPACE_DECLARED, original);
    ag_declared_clip it = {{.duration = -1, .loop = true, .metadata.place = place}, place, false};
    if (index != AG_NONE) it = AG_ITEMS(loader->declared, ag_declared_clip)[index];
    apply_model(loader, original, &it);
    *authored = it.clip.duration;
    apply_details(loader, original, &it);
    if (*authored < 0) *authored = it.clip.duration;
    apply_model(loader, name, &it);
    apply_details(loader, name, &it);
    if (loader->model && !it.clip.flipbook.frames && !is_supplied(loader, name))
        ag_report_unknown_clip(loader, place, name);
    else if (!it.has_duration && loader->durations_implied)
        it.clip.duration = 1;
    else if (!it.has_duration)
        ag_report_missing_duration(loader, it.object_place, original, it.clip.flipbook.frames);
    if (*authored < 0) *authored = it.clip.duration;
    it.clip.events = ag_place_moments(loader, it.clip.events, *authored, original);
    it.clip.markers = ag_place_moments(loader, it.clip.markers, *authored, original);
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

/* A replaced clip gets no id of its own, so that a game can load every clip that the graph lists. A replacement gets
 * one for each clip whose details it takes over, so several ids may have its name. */
static uint32_t realize(ag_loader *loader, const char *original, uint32_t place) {
    const char *name = played_for(loader, original);
    const bool has_details = is_declared(loader, original) || find_own(loader, AG_SPACE_DETAILS, original) != AG_NONE;
    const bool takes_over = strcmp(name, original) != 0 && has_details && !is_declared(loader, name);
    const char *source = takes_over ? original : name;
    const uint32_t space = takes_over ? AG_SPACE_TAKEN_OVER : AG_SPACE_PLAYED;
    const uint32_t known = find_own(loader, space, source), id = loader->clips.count;
    if (known != AG_NONE) return known;
    if (!ag_check_name(loader, place, name) || !ag_within_limit(loader, place, id + 1, AG_MAX_CLIPS, "clips"))
        return AG_NONE;
    double *authored = AG_APPEND(loader->memory, &loader->authored_durations, double, 1);
    ag_clip_def *clip = authored ? ag_add_clips(loader, 1) : NULL;
    if (!clip) return AG_NONE;
    *clip = settle(loader, name, source, place, authored);
    ag_names_add(loader->memory, &loader->own_names, space, source, id);
    const uint32_t namesake = ag_names_find(&loader->names, AG_SPACE_CLIPS, name);
    clip->metadata.name = namesake == AG_NONE ? ag_names_add(loader->memory, &loader->names, AG_SPACE_CLIPS, name, id)
                                              : ag_loaded_clips(loader)[namesake].metadata.name;
    return id;
}

void ag_load_clips(ag_loader *loader, const cJSON *clips) {
    index_options(loader);
    loader->durations_implied = !clips && !loader->header.model && !loader->model;
    AG_EACH (loader, member, clips) declare(loader, member);
    AG_EACH (loader, member, clips) realize(loader, member->string, ag_json_key_offset(member));
}

uint32_t ag_use_clip(ag_loader *loader, const cJSON *name) {
    const char *text = name->valuestring;
    const bool is_replaced = find_own(loader, AG_SPACE_REPLACED, text) != AG_NONE;
    const bool may_be_any = loader->durations_implied && !loader->options->clip_count;
    if (may_be_any || is_declared(loader, text) || is_supplied(loader, text) ||
        (is_replaced && (loader->model || loader->durations_implied)))
        return realize(loader, text, ag_json_offset(name));
    ag_report_unknown_clip(loader, ag_json_offset(name), text);
    return AG_NONE;
}

/* A replacement that nobody lists is taken on trust, as the name of one of the game's assets. But the game may have
 * listed those, a sprite's frames are in the file, and a clip that no motion plays is there to be a replacement. */
static void check_unlisted_replacement(ag_loader *loader, const ag_clip_replacement *it) {
    ag_suggestion suggestion = {.wanted = it->replacement};
    for (uint32_t id = 0; id < loader->clips.count; id++) {
        const ag_clip_def *clip = &ag_loaded_clips(loader)[id];
        const char *name = ag_names_text(&loader->names, clip->metadata.name);
        if (!clip->used && is_declared(loader, name)) ag_suggest(&suggestion, name);
    }
    ag_suggest_names(loader, &loader->own_names, AG_SPACE_DETAILS, "", &suggestion);
    const uint32_t original = find_own(loader, AG_SPACE_DECLARED, it->name);
    const bool is_sprite =
        original != AG_NONE && AG_ITEMS(loader->declared, ag_declared_clip)[original].clip.flipbook.frames;
    if (loader->options->clip_count || is_sprite || *suggestion.text)
        ag_diagnose(loader->reporter, AG_CODE_UNKNOWN_CLIP, AG_NOWHERE,
                    "the replacement '%s' is neither among the file's clips nor among the options'%s", it->replacement,
                    suggestion.text);
}

void ag_check_replacements(ag_loader *loader) {
    if (loader->reporter->errors) return; /* a motion that names it may not have been read */
    for (size_t i = 0; i < loader->options->replacement_count && !ag_stopped(loader); i++) {
        const ag_clip_replacement *it = &loader->options->replacements[i];
        if (find_own(loader, AG_SPACE_REPLACED_AND_SEEN, it->name) == AG_NONE) {
            ag_suggestion suggestion = {.wanted = it->name};
            ag_suggest_names(loader, &loader->names, AG_SPACE_CLIPS, "", &suggestion);
            ag_diagnose(loader->reporter, AG_CODE_UNKNOWN_CLIP, AG_NOWHERE, "there is no clip '%s' to replace%s",
                        it->name, suggestion.text);
        } else if (!is_declared(loader, it->replacement) && !is_supplied(loader, it->replacement)) {
            check_unlisted_replacement(loader, it);
        }
    }
}
