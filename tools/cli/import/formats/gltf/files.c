/* Chooses the model among the files, and names the animations of the others. */
#include "files.h"

#include "base/sort.h"
#include "import/formats/naming.h"

#include <string.h>

/* ---- The model ---- */

static bool has_motion(const ag_model *model) {
    ag_animation_info info;
    for (ag_animation id = 0; ag_describe_animation(model, id, &info) == AG_OK; id++)
        if (info.moves) return true;
    return false;
}

static size_t folder_length_of(const import_source *source) {
    return (size_t)(file_name_of(source->path) - source->path);
}

/* Each test says whether a file is more like a body than another is. The first that tells two files apart decides. */
static bool has_skin(const import_source *source, const import_source *other) {
    return ag_skin_count(source->model) && !ag_skin_count(other->model);
}

static bool has_no_animation(const import_source *source, const import_source *other) {
    return !ag_animation_count(source->model) && ag_animation_count(other->model);
}

static bool stands_still(const import_source *source, const import_source *other) {
    return !has_motion(source->model) && has_motion(other->model);
}

static bool lies_above(const import_source *source, const import_source *other) {
    const size_t length = folder_length_of(source);
    const char *rest = other->path + length;
    return length < folder_length_of(other) && !strncmp(source->path, other->path, length) && *rest != '/' &&
           *rest != '.';
}

/* As in "body.glb moves/Aim.glb", where the body has animations and the other file is a pose. */
static bool leads_from_above(const import_source *source, const import_source *other) {
    return source == job_source(source->job, 0) && lies_above(source, other);
}

static const struct {
    bool (*holds)(const import_source *source, const import_source *other);
    const char *reason;
} body_tests[] = {{has_skin, "it has a skin"},
                  {has_no_animation, "it has no animation"},
                  {leads_from_above, "it is in the outer folder"},
                  {stands_still, "nothing in it moves"},
                  {lies_above, "it is in the outer folder"}};

/* Returns the index of the test that tells the files apart, or the count of tests. */
static size_t deciding_test(const import_source *one, const import_source *other) {
    size_t i = 0;
    while (i < AG_COUNT(body_tests) && !body_tests[i].holds(one, other) && !body_tests[i].holds(other, one)) i++;
    return i;
}

import_source *choose_model(import_job *job) {
    import_source *best = job_source(job, 0);
    for (uint32_t i = 1; i < job->sources.count; i++) {
        const size_t test = deciding_test(job_source(job, i), best);
        if (test < AG_COUNT(body_tests) && body_tests[test].holds(job_source(job, i), best)) best = job_source(job, i);
    }
    /* The reason is what tells it from the file that is most like it. */
    size_t last_test = 0;
    bool has_others = false;
    for (uint32_t i = 0; i < job->sources.count; i++) {
        if (!strcmp(job_source(job, i)->path, best->path)) continue;
        const size_t test = deciding_test(job_source(job, i), best);
        if (test > last_test) last_test = test;
        has_others = true;
    }
    if (has_others)
        job->result.note = job_printf(job, "'%s' is the model, since %s", best->path,
                                      last_test < AG_COUNT(body_tests) ? body_tests[last_test].reason
                                                                       : "it comes first of the files that could be");
    return best;
}

/* ---- The libraries ---- */

static const char *animation_name(import_job *job, const ag_library *library, ag_animation id) {
    ag_animation_info info;
    ag_describe_animation(library->model, id, &info);
    const bool takes_file_name =
        ag_animation_count(library->model) == 1 && library->animation_name && *library->animation_name;
    return job_printf(job, "%s%s", library->prefix ? library->prefix : "",
                      takes_file_name ? library->animation_name : info.name);
}

/* Returns the first of the library's names that is taken, or NULL. */
static const char *find_clash(import_job *job, const ag_names *taken, const ag_library *library) {
    for (ag_animation id = 0; id < ag_animation_count(library->model); id++) {
        const char *name = animation_name(job, library, id);
        if (ag_names_find(taken, 0, name) != AG_NONE) return name;
    }
    return NULL;
}

static void take_names(import_job *job, ag_names *taken, const ag_library *library) {
    for (ag_animation id = 0; id < ag_animation_count(library->model); id++)
        ag_names_claim(&job->memory, taken, 0, animation_name(job, library, id), 0);
}

/* A file's only animation has the file's name already, so then the folder's name tells more. */
static const char *word_for_prefix(import_job *job, const import_source *source) {
    enum { LONGEST_WORD = 64 };
    const size_t length = folder_length_of(source);
    const char *word = ag_animation_count(source->model) == 1 && length
                           ? file_name_of(job_copy(job, source->path, length - 1))
                           : stem_of(job, source->path);
    return *word && *word != '.' && strlen(word) <= LONGEST_WORD ? word : "other";
}

static ag_library name_library(import_job *job, ag_names *taken, import_source *source) {
    ag_library library = {
        .model = source->model, .file_name = source->path, .animation_name = stem_of(job, source->path)};
    const char *clash = find_clash(job, taken, &library), *word = word_for_prefix(job, source);
    for (unsigned number = 1; find_clash(job, taken, &library); number++)
        library.prefix = number == 1 ? job_printf(job, "%s_", word) : job_printf(job, "%s%u_", word, number);
    if (clash)
        warn_changed(whole_of(source), "", "another file has an animation '%s' too, so this one's get the prefix '%s'",
                     clash, library.prefix);
    take_names(job, taken, &library);
    return library;
}

static bool has_earlier_path(const void *a, const void *b) {
    return strcmp((*(import_source *const *)a)->path, (*(import_source *const *)b)->path) < 0;
}

ag_array list_libraries(import_job *job, const import_source *body) {
    import_source **sources = JOB_NEW(job, import_source *, job->sources.count);
    for (uint32_t i = 0; i < job->sources.count; i++) sources[i] = job_source(job, i);
    ag_sort((void *)sources, job->sources.count, sizeof(import_source *), has_earlier_path);
    ag_names taken = {0}, paths = {0};
    take_names(job, &taken, &(ag_library){.model = body->model});
    ag_names_claim(&job->memory, &paths, 0, body->path, 0);
    ag_array libraries = {0};
    for (uint32_t i = 0; i < job->sources.count; i++) {
        if (!ag_names_claim(&job->memory, &paths, 0, sources[i]->path, 0)) continue;
        if (ag_animation_count(sources[i]->model))
            JOB_PUSH(job, &libraries, ag_library) = name_library(job, &taken, sources[i]);
        else
            warn_lost(whole_of(sources[i]), "",
                      "this file is left out, since it has no animation and is not the model");
    }
    return libraries;
}
