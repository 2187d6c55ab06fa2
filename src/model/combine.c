/* Makes a model from a body and libraries: names the animations, runs the steps for each, and builds the result. */
#include "base/float_mode.h"
#include "model/retarget.h"

static bool check_combination(ag_reporter *reporter, const ag_combination *combination) {
    const char *error =
        !combination || !combination->body                      ? "the combination or its body is NULL"
        : combination->library_count && !combination->libraries ? "libraries is NULL, but its count is not 0"
        : combination->derived_count && !combination->derived   ? "derived is NULL, but its count is not 0"
                                                                : NULL;
    return !error || ag_diagnose(reporter, AG_CODE_BAD_OPTION, AG_NOWHERE, "%s", error);
}

static void add_animation(ag_combiner *job, ag_animation_source animation, ag_accuracy accuracy) {
    if (ag_combiner_stopped(job)) return;
    ag_names_claim(job->reporter->memory, &job->names, 0, animation.name, job->animations.count);
    AG_PUSH(job->reporter->memory, &job->animations, animation);
    AG_PUSH(job->reporter->memory, &job->accuracies, accuracy);
}

static const char *name_animation(ag_combiner *job, const ag_library *library, ag_animation id) {
    const bool is_renamed =
        library->animation_name && *library->animation_name && ag_animation_count(library->model) == 1;
    const char *own = is_renamed ? library->animation_name : ag_model_name(library->model, AG_MODEL_ANIMATIONS, id);
    const size_t prefix = library->prefix ? strlen(library->prefix) : 0, size = strlen(own) + 1;
    char *name = AG_POOL_TAKE(&job->result, char, prefix + size);
    if (!name) return "";
    if (prefix) memcpy(name, library->prefix, prefix);
    memcpy(name + prefix, own, size);
    return name;
}

/* Only a library's first clash is reported, since one prefix cures them all. */
static void check_animation_names(ag_combiner *job, uint32_t item) {
    const ag_library *library = &job->combination->libraries[item];
    for (ag_animation id = 0; id < ag_animation_count(library->model); id++) {
        const char *name = name_animation(job, library, id);
        const uint32_t earlier = ag_names_find(&job->names, 0, name);
        if (earlier == AG_NONE) continue;
        ag_diagnose_subject(job, AG_CODE_DUPLICATE_ANIMATION, (ag_subject){AG_SUBJECT_LIBRARY, item, 0},
                            "the animation '%s' has the name of one in %s; give this item %s 'prefix'", name,
                            earlier < ag_animation_count(job->body) ? "the model" : "an earlier item",
                            library->prefix && *library->prefix ? "another" : "a");
        return;
    }
}

static bool check_library(ag_combiner *job, uint32_t item) {
    const ag_library *library = &job->combination->libraries[item];
    const ag_subject subject = {AG_SUBJECT_LIBRARY, item, 0};
    if (!library->model || (library->joint_count && !library->joints)) {
        ag_diagnose_subject(job, AG_CODE_BAD_OPTION, subject, "%s",
                            library->model ? "joints is NULL, but its count is not 0" : "the model is NULL");
        return false;
    }
    if (!ag_animation_count(library->model))
        ag_diagnose_subject(job, AG_CODE_NO_EFFECT, subject, "there is no animation to take");
    check_animation_names(job, item);
    return true;
}

/* `retargeter` is NULL if the library has the body's skeleton. */
static ag_track_list fit_animation(const ag_matches *matches, ag_retargeter *retargeter, const ag_curve_matches *curves,
                                   ag_animation id) {
    ag_combiner *job = matches->job;
    const uint32_t room = ag_joint_count(job->body) * AG_JOINT_TRACK_KINDS + curves->count;
    ag_track_list list = {AG_POOL_TAKE(&job->result, ag_track_source, room), 0};
    if (!list.tracks) return list;
    if (retargeter)
        ag_retarget_animation(retargeter, id, &list);
    else
        ag_copy_joint_tracks(matches, id, &list);
    ag_carry_curves(job, curves, id, &list);
    ag_pool_clear(&job->per_animation);
    return list;
}

/* After an error its animations are still named, so that what is derived from them gets no error of its own. */
static void add_library(ag_combiner *job, uint32_t item) {
    const ag_library *library = &job->combination->libraries[item];
    const ag_curve_matches curves = ag_match_curves(job, library->model);
    ag_matches matches;
    ag_retargeter retargeter;
    const bool fits =
        ag_match_joints(job, item, &matches) && ag_report_unmatched(&matches, &curves) && !job->reporter->errors;
    const bool is_retargeted = fits && !ag_is_same_skeleton(&matches) && ag_plan_retargeting(&matches, &retargeter);
    for (ag_animation id = 0; id < ag_animation_count(library->model) && !ag_combiner_stopped(job); id++) {
        const ag_track_list list =
            fits ? fit_animation(&matches, is_retargeted ? &retargeter : NULL, &curves, id) : (ag_track_list){0};
        add_animation(job,
                      (ag_animation_source){name_animation(job, library, id), list.tracks, list.count,
                                            library->model->animations[id].duration},
                      library->model->animations[id].accuracy);
    }
}

/* Describes the body's joints, skins and curves as arrays again. */
static ag_model_source describe_body(ag_combiner *job) {
    const ag_model *body = job->body;
    ag_joint_source *joints = AG_POOL_TAKE(&job->result, ag_joint_source, ag_joint_count(body));
    ag_skin_source *skins = AG_POOL_TAKE(&job->result, ag_skin_source, ag_skin_count(body));
    ag_curve_source *curves = AG_POOL_TAKE(&job->result, ag_curve_source, ag_curve_count(body));
    for (ag_joint id = 0; joints && id < ag_joint_count(body); id++)
        joints[id] =
            (ag_joint_source){ag_model_name(body, AG_MODEL_JOINTS, id), body->joints[id].parent, body->joints[id].rest};
    for (ag_skin id = 0; skins && id < ag_skin_count(body); id++) {
        skins[id] = body->skins[id];
        skins[id].name = ag_model_name(body, AG_MODEL_SKINS, id);
    }
    for (ag_curve id = 0; curves && id < ag_curve_count(body); id++) {
        ag_curve_info info;
        ag_describe_curve(body, id, &info);
        curves[id] =
            (ag_curve_source){info.name, info.rest, info.part_names, info.width, info.joint, info.joint != AG_NONE};
    }
    return (ag_model_source){.joints = joints,
                             .skins = skins,
                             .curves = curves,
                             .joint_count = ag_joint_count(body),
                             .skin_count = ag_skin_count(body),
                             .curve_count = ag_curve_count(body)};
}

static ag_model *combine(ag_reporter *reporter, const ag_combination *combination, const ag_model_options *options,
                         const ag_locator *locator) {
    if (reporter->errors || !check_combination(reporter, combination)) return NULL;
    const ag_pool empty = {.reporter = reporter, .budget = ag_model_budget(options)};
    ag_combiner job = {.reporter = reporter,
                       .combination = combination,
                       .locator = locator,
                       .body = combination->body,
                       .result = empty,
                       .per_library = empty,
                       .per_animation = empty};
    for (ag_animation id = 0; id < ag_animation_count(job.body); id++)
        add_animation(&job, ag_unpack_animation(&job.result, job.body, id), job.body->animations[id].accuracy);
    for (uint32_t item = 0; item < combination->library_count && !ag_combiner_stopped(&job); item++) {
        if (check_library(&job, item)) add_library(&job, item);
        ag_pool_clear(&job.per_library);
    }
    ag_derive_animations(&job);
    ag_model_source source = describe_body(&job);
    source.animations = job.animations.items;
    source.animation_count = job.animations.count;
    ag_model *model = ag_rebuild_model(reporter, &source, options, job.accuracies.items);
    ag_pool_clear(&job.per_animation);
    ag_pool_clear(&job.result);
    ag_array_free(reporter->memory, &job.animations);
    ag_array_free(reporter->memory, &job.accuracies);
    ag_names_free(reporter->memory, &job.names);
    return model;
}

ag_model *ag_combine_models(ag_reporter *reporter, const ag_combination *combination, const ag_model_options *options,
                            const ag_locator *locator) {
    ag_memory memory;
    ag_reporter own = ag_start_model_report(&memory, options);
    ag_model *model = combine(&own, combination, options, locator);
    for (uint32_t i = 0; i < own.findings.count && !memory.failed; i++) {
        const ag_finding *finding = &AG_ITEMS(own.findings, ag_finding)[i];
        const uint32_t place = finding->offset == AG_NOWHERE && locator
                                   ? locator->locate((ag_subject){AG_SUBJECT_WHOLE, 0, 0}, locator->user)
                                   : finding->offset;
        ag_diagnose(reporter, finding->code, place, "%s", ag_text_string(&own.messages) + finding->message);
    }
    reporter->memory->failed |= memory.failed;
    ag_reporter_finish(&own, "", NULL, 0, NULL);
    return model;
}

ag_model *ag_model_combine(const ag_combination *combination, const ag_model_options *options, ag_report **report) {
    static const ag_model_options defaults = {0};
    if (!options) options = &defaults;
    const ag_float_mode host = ag_enter_float_mode();
    ag_memory memory;
    ag_reporter reporter = ag_start_model_report(&memory, options);
    ag_model *model = combine(&reporter, combination, options, NULL);
    if (!ag_reporter_finish(&reporter, options->file_name ? options->file_name : "<memory>", NULL, 0, report)) {
        ag_model_destroy(model);
        model = NULL;
    }
    ag_leave_float_mode(host);
    return model;
}
