/* Follows each override to its base, and finds the further overrides that a base has in its project. */
#include "files.h"

#include "import/formats/spans.h"

#include <string.h>

typedef struct file_search {
    import_job *job;
    const machine_engine *engine;
    job_map files;     /* of machine_file *, by their paths in the project */
    ag_names projects; /* those that were searched, by the path of their first asset */
} file_search;

void add_replacement(machine_file *override, const char *original_id, clip_reference replacement) {
    import_job *job = override->source->job;
    void **slot = map_slot(job, &override->replacements, original_id);
    if (*slot) return;
    clip_reference *kept = *slot = JOB_NEW(job, clip_reference, 1);
    *kept = replacement;
}

/* `id` is NULL if it is not known yet. Returns NULL if the file is not the engine's, or not text. */
static machine_file *open_file(file_search *search, const char *path, const char *id) {
    machine_file *file = map_find(&search->files, path);
    if (file) return file;
    import_source *source = add_named_file(search->job, path);
    /* A link may lead to any file on this machine, which no diagnostic should quote. */
    if (!source || !source->is_text || !search->engine->format->recognise(source) ||
        !job_spend(whole_of(source), source->size / SEARCHED_BYTES_IN_A_STEP))
        return NULL;
    *map_slot(search->job, &search->files, path) = file = JOB_NEW(search->job, machine_file, 1);
    *file = (machine_file){.source = source, .id = id ? id : search->engine->read_id(source), .path = path};
    search->engine->read_override(file);
    return file;
}

static machine_file *open_parent(file_search *search, const import_source *input, const machine_file *file) {
    const char *path = *file->parent_id ? find_asset_path(input, file->parent_id) : NULL;
    machine_file *parent = path ? open_file(search, path, file->parent_id) : NULL;
    if (!parent)
        refuse(AG_CODE_BAD_REFERENCE, file->parent_at, "%s",
               *file->parent_id ? search->engine->missing_parent : search->engine->no_parent);
    return parent;
}

/* Sets the file's `parent` and `base`, unless it reports an error. Ids are looked up in the project of `input`. `steps`
 * is the number of overrides that led here. */
static void follow_chain(file_search *search, const import_source *input, machine_file *file, uint32_t steps) {
    if (file->base || file->is_broken) return;
    file->is_broken = true;
    if (file->source->reporter.errors) return;
    if (file->parent_id) {
        machine_file *parent = open_parent(search, input, file);
        if (!parent) return;
        file->is_open = true;
        if (!parent->is_open && steps < MOST_CHAINED_OVERRIDES) follow_chain(search, input, parent, steps + 1);
        if (parent->is_open)
            refuse(AG_CODE_BAD_REFERENCE, file->parent_at, "this overrides itself, by a cycle of references");
        else if (steps + parent->depth >= MOST_CHAINED_OVERRIDES)
            refuse(AG_CODE_LIMIT, file->parent_at, "the limit is %d overrides of each other", MOST_CHAINED_OVERRIDES);
        file->is_open = false;
        if (!parent->base || file->source->reporter.errors) return;
        file->parent = parent;
    }
    file->is_broken = false;
    file->base = file->parent ? file->parent->base : file;
    file->depth = (file->parent ? file->parent->depth : 0) + file->is_override;
    if (file->is_override) JOB_PUSH(search->job, &file->base->overrides, machine_file *) = file;
}

/* Nobody asked for this file, and if it is damaged it may well belong to another base. So its errors are forgotten. */
static void try_override(file_search *search, const import_source *input, const char *path) {
    import_job *job = search->job;
    job->is_remarking = true;
    machine_file *file = map_find(&search->files, path) ? NULL : open_file(search, path, NULL);
    if (file) follow_chain(search, input, file, 0);
    job->is_remarking = false;
    forget_errors(job);
}

static void search_project(file_search *search, const import_source *input) {
    import_job *job = search->job;
    const import_options *options = &job->options;
    const char *path = options->list_asset(input->path, 0, options->project);
    if (!path || !ag_names_claim(&job->memory, &search->projects, 0, path, 0)) return;
    for (uint32_t next = 1; path && job_has_steps_to_spare(job); next++) {
        const char *ending = strrchr(path, '.');
        if (ending && span_is_listed(span_of(ending), search->engine->override_ending))
            try_override(search, input, path);
        path = options->list_asset(input->path, next, options->project);
    }
}

static void open_input(file_search *search, machine_file *file, import_source *source) {
    *file = (machine_file){.source = source, .id = search->engine->read_id(source), .is_input = true};
    if (*file->id) file->path = find_asset_path(source, file->id);
    void **slot = file->path ? map_slot(search->job, &search->files, file->path) : NULL;
    if (slot && !*slot) *slot = file;
    if (source->is_text) search->engine->read_override(file);
}

machine_file *relate_inputs(import_job *job, const machine_engine *engine) {
    const uint32_t count = job->sources.count;
    machine_file *inputs = JOB_NEW(job, machine_file, count);
    file_search search = {.job = job, .engine = engine};
    for (uint32_t i = 0; i < count; i++) open_input(&search, &inputs[i], job_source(job, i));
    for (uint32_t i = 0; i < count; i++) follow_chain(&search, inputs[i].source, &inputs[i], 0);
    if (!job->options.list_asset || job->options.validation) return inputs;
    for (uint32_t i = 0; i < count && !job->failed; i++)
        if (inputs[i].path && (count > 1 || !inputs[i].is_override)) search_project(&search, inputs[i].source);
    return inputs;
}
