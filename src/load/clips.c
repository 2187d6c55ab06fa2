/* Reads the `clips` of a graph. Then it applies the durations of the model, and the details and replacements that the
 * game gives in the load options. */
#include "load/clips.h"
#include "load/sheets.h"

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

static void apply_model(const ag_loader *loader, const char *name, ag_declared_clip *def) {
    const double in_model = def->clip.flipbook.frames ? -1 : ag_model_duration(loader, name);
    if (in_model < 0) return;
    def->clip.duration = in_model;
    def->has_duration = true;
}

static void apply_details(const ag_loader *loader, const char *name, ag_declared_clip *def) {
    const uint32_t index = find_own(loader, AG_SPACE_DETAILS, name);
    if (index == AG_NONE) return;
    const ag_clip_details *details = &loader->options->clips[index];
    if (details->loop) def->clip.loop = details->loop == AG_LOOP;
    def->clip.gives_loop |= details->loop != AG_LOOP_AS_IN_FILE;
    if (details->duration > 0 || details->pose) {
        def->clip.duration = details->duration;
        def->has_duration = true;
    }
}

#define SAME_DURATION_SECONDS 0.005

/* A duration that agrees with the model gets no warning, since a game that reads no model needs it. */
static void check_against_model(ag_loader *loader, const char *name, const cJSON *duration) {
    const double in_model = ag_model_duration(loader, name);
    if (duration && in_model >= 0 && fabs(in_model - duration->valuedouble) > SAME_DURATION_SECONDS)
        ag_diagnose_at(loader, AG_CODE_NO_EFFECT, duration,
                       "this duration has no effect: in the model, '%s' lasts %s s", name,
                       ag_format_digits(in_model, 4).text);
}

/* `member` is NULL for a tag that the file's `clips` do not list. */
static void declare(ag_loader *loader, const char *name, uint32_t place, const cJSON *member) {
    const uint32_t index = loader->declared.count;
    if (!ag_within_limit(loader, place, index + 1, AG_MAX_CLIPS, "clips")) return;
    ag_declared_clip *def = AG_APPEND(loader->memory, &loader->declared, ag_declared_clip, 1);
    if (!def || !ag_check_name(loader, place, name)) return;
    ag_names_add(loader->memory, &loader->own_names, AG_SPACE_DECLARED, name, index);

    ag_fields fields = {.given = member ? 1U << AG_CLIP_DURATION : 0};
    if (cJSON_IsObject(member))
        ag_read_fields(loader->reporter, member, &ag_clip_keys, &fields);
    else if (member &&
             ag_check_value(loader->reporter, member, &ag_clip_form, cJSON_IsNumber(member) ? "a duration" : "a clip"))
        fields.values[AG_CLIP_DURATION] = member;
    def->object_place = member ? ag_json_offset(member) : place;
    def->has_duration = ag_is_given(&fields, AG_CLIP_DURATION);
    /* A negative duration stands for an unknown one, against which no event's time is checked. */
    def->clip.duration = ag_number_or(fields.values[AG_CLIP_DURATION], -1);
    ag_check_measure(loader, fields.values[AG_CLIP_DURATION], def->clip.duration, "a clip's duration in seconds");
    def->clip.loop = ag_bool_or(fields.values[AG_CLIP_LOOP], true);
    def->clip.gives_loop = ag_is_given(&fields, AG_CLIP_LOOP);
    def->clip.gives_events = ag_is_given(&fields, AG_CLIP_EVENTS);
    def->clip.gives_markers = ag_is_given(&fields, AG_CLIP_MARKERS);
    def->clip.metadata = ag_read_metadata(loader, &fields, place);
    ag_read_flipbook(loader, name, &fields, def);
    ag_check_clip_part(loader, &fields, def);
    def->clip.root = ag_read_clip_root(loader, fields.values[AG_CLIP_ROOT], &def->clip);
    if (!def->clip.flipbook.frames) check_against_model(loader, name, fields.values[AG_CLIP_DURATION]);
    def->clip.events = ag_read_clip_events(loader, &fields, &def->clip, false);
    def->clip.markers = ag_read_clip_events(loader, &fields, &def->clip, true);
}

static bool is_declared(const ag_loader *loader, const char *name) {
    return find_own(loader, AG_SPACE_DECLARED, name) != AG_NONE;
}

/* An atlas's tag is declared when it is first named, so that a graph has only the clips that it can play. */
static void declare_tag(ag_loader *loader, const char *name, uint32_t place) {
    if (ag_is_sheet_tag(loader, name) && !is_declared(loader, name)) declare(loader, name, place, NULL);
}

/* Whether the options or the model have the clip. */
static bool is_supplied(const ag_loader *loader, const char *name) {
    return find_own(loader, AG_SPACE_DETAILS, name) != AG_NONE || ag_model_duration(loader, name) >= 0;
}

static void report_unread_model(ag_loader *loader, ag_code code, uint32_t place, const char *clip) {
    ag_diagnose(loader->reporter, code, place,
                "the duration of '%s' is in the model, which only ag_rig_load_file reads: load the graph with that, or "
                "give the duration in 'clips' or in the options",
                clip);
}

static void report_unknown_clip(ag_loader *loader, uint32_t place, const char *clip) {
    if (loader->model_broken || loader->atlas_broken || !ag_is_first_error(loader, AG_SPACE_CLIPS, clip)) return;
    ag_suggestion suggestion = {.wanted = clip};
    if (loader->model)
        ag_suggest_names(loader, &loader->model->names, AG_MODEL_ANIMATIONS, "", &suggestion);
    else
        ag_suggest_names(loader, &loader->own_names, AG_SPACE_DECLARED, "", &suggestion);
    ag_suggest_names(loader, &loader->own_names, AG_SPACE_DETAILS, "", &suggestion);
    ag_suggest_names(loader, &loader->own_names, AG_SPACE_SHEET_TAGS, "", &suggestion);
    if (!loader->model && loader->header.model && !*suggestion.text)
        report_unread_model(loader, AG_CODE_UNKNOWN_CLIP, place, clip);
    else
        ag_diagnose(loader->reporter, AG_CODE_UNKNOWN_CLIP, place, "there is no clip '%s'%s%s", clip,
                    loader->model       ? " in the model"
                    : loader->has_atlas ? ", and no tag of that name"
                                        : "",
                    suggestion.text);
}

static void report_missing_duration(ag_loader *loader, uint32_t place, const char *clip, bool has_frames) {
    if (!has_frames && (loader->model || loader->model_broken)) return; /* It is reported as unknown. */
    if (!has_frames && loader->header.model)
        report_unread_model(loader, AG_CODE_MISSING_KEY, place, clip);
    else
        ag_diagnose(loader->reporter, AG_CODE_MISSING_KEY, place, "the clip '%s' needs %s", clip,
                    has_frames ? "'frameDuration', or a 'duration' for its frames to share"
                               : "'duration': its length in seconds, or 0 for a pose");
}

/* Builds the clip that is played under `name`, from the details of `original`. Sets `authored` to the duration that the
 * file's times refer to, which is the model's, or else the file's, or else the game's. */
static ag_clip_def build_clip(ag_loader *loader, const char *name, const char *original, uint32_t place,
                              double *authored) {
    const uint32_t index = find_own(loader, AG_SPACE_DECLARED, original);
    ag_declared_clip def = {
        {.duration = -1, .root = loader->header.root.parts, .loop = true, .metadata.place = place}, place, false};
    if (index != AG_NONE) def = AG_ITEMS(loader->declared, ag_declared_clip)[index];
    apply_model(loader, original, &def);
    *authored = def.clip.duration;
    apply_details(loader, original, &def);
    if (*authored < 0) *authored = def.clip.duration;
    apply_model(loader, name, &def);
    apply_details(loader, name, &def);
    if (loader->model && !def.clip.flipbook.frames && !is_supplied(loader, name))
        report_unknown_clip(loader, place, name);
    else if (!def.has_duration && loader->durations_implied)
        def.clip.duration = 1;
    else if (!def.has_duration)
        report_missing_duration(loader, def.object_place, original, def.clip.flipbook.frames);
    if (*authored < 0) *authored = def.clip.duration;
    def.clip.events = ag_copy_as_phases(loader, def.clip.events, *authored, original);
    def.clip.markers = ag_copy_as_phases(loader, def.clip.markers, *authored, original);
    if (def.clip.duration <= 0) def.clip.markers.count = 0;
    ag_order_markers(loader, &def.clip);
    ag_time_flipbook(loader, &def.clip);
    return def.clip;
}

static const char *replacement_for(ag_loader *loader, const char *original) {
    const uint32_t index = find_own(loader, AG_SPACE_REPLACED, original);
    if (index == AG_NONE) return original;
    ag_names_claim(loader->memory, &loader->own_names, AG_SPACE_REPLACEMENTS_USED, original, index);
    return loader->options->replacements[index].replacement;
}

/* Returns the id of what is played for `original`. A replaced clip gets no id, so that a game can load every clip that
 * the graph lists. A replacement gets one for each clip whose details it inherits, so ids may share a name. */
static uint32_t find_or_add_clip(ag_loader *loader, const char *original, uint32_t place) {
    const char *name = replacement_for(loader, original);
    declare_tag(loader, original, place);
    declare_tag(loader, name, place);
    const bool has_details = is_declared(loader, original) || find_own(loader, AG_SPACE_DETAILS, original) != AG_NONE;
    const bool inherits = strcmp(name, original) != 0 && has_details && !is_declared(loader, name);
    const char *source = inherits ? original : name;
    const uint32_t space = inherits ? AG_SPACE_INHERITED : AG_SPACE_PLAYED;
    const uint32_t known = find_own(loader, space, source), id = loader->clips.count;
    if (known != AG_NONE) return known;
    if (!ag_check_name(loader, place, name) || !ag_within_limit(loader, place, id + 1, AG_MAX_CLIPS, "clips"))
        return AG_NONE;
    double *authored = AG_APPEND(loader->memory, &loader->authored_durations, double, 1);
    ag_clip_def *clip = authored ? ag_add_clips(loader, 1) : NULL;
    if (!clip) return AG_NONE;
    *clip = build_clip(loader, name, source, place, authored);
    ag_names_add(loader->memory, &loader->own_names, space, source, id);
    const uint32_t namesake = ag_names_find(&loader->names, AG_SPACE_CLIPS, name);
    clip->metadata.name = namesake == AG_NONE ? ag_add_name(loader, AG_SPACE_CLIPS, name, id)
                                              : ag_loaded_clips(loader)[namesake].metadata.name;
    return id;
}

void ag_load_clips(ag_loader *loader, const cJSON *clips) {
    index_options(loader);
    loader->durations_implied = !clips && !loader->header.model && !loader->model && !loader->has_atlas;
    AG_EACH (loader, member, clips) declare(loader, member->string, ag_json_key_offset(member), member);
    AG_EACH (loader, member, clips) find_or_add_clip(loader, member->string, ag_json_key_offset(member));
}

uint32_t ag_use_clip_named(ag_loader *loader, const char *text, uint32_t place) {
    const bool is_replaced = find_own(loader, AG_SPACE_REPLACED, text) != AG_NONE;
    const bool may_be_any = loader->durations_implied && !loader->options->clip_count;
    if (may_be_any || is_declared(loader, text) || ag_is_sheet_tag(loader, text) || is_supplied(loader, text) ||
        (is_replaced && (loader->model || loader->durations_implied)))
        return find_or_add_clip(loader, text, place);
    report_unknown_clip(loader, place, text);
    return AG_NONE;
}

static void add_spare_clip(ag_loader *loader, const char *name, uint32_t place) {
    if (strlen(name) <= AG_MAX_NAME_BYTES && !loader->reporter->errors && !ag_stopped(loader))
        find_or_add_clip(loader, name, place);
}

void ag_add_all_clips(ag_loader *loader, uint32_t place) {
    const ag_model *model = loader->model;
    for (uint32_t id = 0; model && id < model->counts[AG_MODEL_ANIMATIONS]; id++)
        add_spare_clip(loader, ag_model_name(model, AG_MODEL_ANIMATIONS, id), place);
    for (size_t i = 0; !model && i < loader->options->clip_count; i++) {
        const ag_clip_details *details = &loader->options->clips[i];
        if (details->duration > 0 || details->pose) add_spare_clip(loader, details->name, place);
    }
    ag_array tags = ag_list_tags(loader);
    for (uint32_t i = 0; i < tags.count; i++) add_spare_clip(loader, AG_ITEMS(tags, const char *)[i], place);
    ag_array_free(loader->memory, &tags);
    for (uint32_t id = 0; id < loader->clips.count; id++) ag_loaded_clips(loader)[id].used = true;
}

/* A replacement that neither the file nor the options list is taken to be one of the game's assets. It is an error if
 * the options list any clips, if it replaces a sprite clip, or if its name is close to that of a spare clip. */
static void check_unlisted_replacement(ag_loader *loader, const ag_clip_replacement *pair) {
    ag_suggestion suggestion = {.wanted = pair->replacement};
    for (uint32_t id = 0; id < loader->clips.count; id++) {
        const ag_clip_def *clip = &ag_loaded_clips(loader)[id];
        const char *name = ag_names_text(&loader->names, clip->metadata.name);
        if (!clip->used && is_declared(loader, name)) ag_suggest(&suggestion, name);
    }
    ag_suggest_names(loader, &loader->own_names, AG_SPACE_DETAILS, "", &suggestion);
    const uint32_t original = find_own(loader, AG_SPACE_DECLARED, pair->name);
    const bool is_sprite =
        original != AG_NONE && AG_ITEMS(loader->declared, ag_declared_clip)[original].clip.flipbook.frames;
    if (loader->options->clip_count || is_sprite || *suggestion.text)
        ag_diagnose(loader->reporter, AG_CODE_UNKNOWN_CLIP, AG_NOWHERE,
                    "the replacement '%s' is neither among the file's clips nor among the options'%s",
                    pair->replacement, suggestion.text);
}

void ag_check_replacements(ag_loader *loader) {
    if (loader->reporter->errors) return; /* The motion that names a replaced clip may not have been read. */
    for (size_t i = 0; i < loader->options->replacement_count && !ag_stopped(loader); i++) {
        const ag_clip_replacement *pair = &loader->options->replacements[i];
        if (find_own(loader, AG_SPACE_REPLACEMENTS_USED, pair->name) == AG_NONE) {
            ag_suggestion suggestion = {.wanted = pair->name};
            ag_suggest_names(loader, &loader->names, AG_SPACE_CLIPS, "", &suggestion);
            ag_diagnose(loader->reporter, AG_CODE_UNKNOWN_CLIP, AG_NOWHERE, "there is no clip '%s' to replace%s",
                        pair->name, suggestion.text);
        } else if (!is_declared(loader, pair->replacement) && !is_supplied(loader, pair->replacement)) {
            check_unlisted_replacement(loader, pair);
        }
    }
}
