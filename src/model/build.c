/* Creates and destroys a model: runs the steps of the build, and holds them to the memory budget. */
#include "model/build.h"

#include "base/float_mode.h"

#include <string.h>

void ag_report_over_budget(ag_reporter *reporter, size_t budget) {
    ag_diagnose(reporter, AG_CODE_LIMIT, AG_NOWHERE,
                "the limit is %u MiB of keys in a model; the option max_megabytes changes it",
                (unsigned)(budget >> 20));
}

bool ag_within_budget(ag_model_builder *builder, uint64_t bytes) {
    if (ag_build_failed(builder)) return false;
    if (bytes <= builder->budget) return true;
    ag_report_over_budget(builder->reporter, builder->budget);
    return false;
}

void *ag_model_take(ag_model_builder *builder, uint64_t size, size_t alignment) {
    if (!ag_within_budget(builder, builder->bytes_taken + size)) return NULL;
    builder->bytes_taken += (size_t)size;
    return ag_take_aligned(builder->reporter->memory, &builder->model->arena, (size_t)size, alignment);
}

void *ag_model_copy(ag_model_builder *builder, const void *from, uint64_t size, size_t alignment) {
    void *copy = ag_model_take(builder, size, alignment);
    return copy && size ? memcpy(copy, from, (size_t)size) : copy;
}

ag_model *ag_rebuild_model(ag_reporter *reporter, const ag_model_source *source, const ag_model_options *options,
                           const ag_accuracy *inherited) {
    ag_model_builder builder = {.reporter = reporter,
                                .source = source,
                                .budget = ag_model_budget(options),
                                .error_bound = ag_max_error_mm(options) / AG_FIGURE_MM,
                                .inherited = inherited};
    ag_check_lists(&builder);
    ag_model *model = builder.model = ag_build_failed(&builder) ? NULL : ag_allocate(reporter->memory, sizeof *model);
    if (!model) return NULL;
    *model =
        (ag_model){.memory.allocator = reporter->memory->allocator,
                   .counts = {source->joint_count, source->skin_count, source->curve_count, source->animation_count}};
    static void (*const steps[])(ag_model_builder *) = {ag_name_items,      ag_check_items,  ag_build_skeleton,
                                                        ag_name_roles,      ag_check_tracks, ag_find_centres,
                                                        ag_build_animations};
    for (size_t i = 0; i < AG_COUNT(steps) && !ag_build_failed(&builder); i++) steps[i](&builder);
    ag_arena_free(reporter->memory, &builder.scratch);
    if (!ag_build_failed(&builder)) return model;
    ag_model_destroy(model);
    return NULL;
}

ag_model *ag_build_model(ag_reporter *reporter, const ag_model_source *source, const ag_model_options *options) {
    return ag_rebuild_model(reporter, source, options, NULL);
}

ag_reporter ag_start_model_report(ag_memory *memory, const ag_model_options *options) {
    const bool lacks_function = !options->allocator.allocate != !options->allocator.release;
    *memory = (ag_memory){lacks_function ? (ag_allocator){0} : options->allocator, false};
    ag_reporter reporter = ag_reporter_start(memory);
    if (lacks_function)
        ag_diagnose(&reporter, AG_CODE_BAD_OPTION, AG_NOWHERE, "the allocator needs both its functions");
    if (!(options->max_error_mm >= 0 && options->max_error_mm <= AG_MAX_ERROR_MM))
        ag_diagnose(&reporter, AG_CODE_BAD_OPTION, AG_NOWHERE, "max_error_mm must be from 0 to %d", AG_MAX_ERROR_MM);
    return reporter;
}

ag_model *ag_model_create(const ag_model_source *source, const ag_model_options *options, ag_report **report) {
    static const ag_model_options defaults = {0};
    if (!options) options = &defaults;
    const ag_float_mode host = ag_enter_float_mode();
    ag_memory memory;
    ag_reporter reporter = ag_start_model_report(&memory, options);
    if (!source) ag_diagnose(&reporter, AG_CODE_BAD_OPTION, AG_NOWHERE, "the source is NULL");
    ag_model *model = reporter.errors || !source ? NULL : ag_build_model(&reporter, source, options);
    if (!ag_reporter_finish(&reporter, options->file_name ? options->file_name : "<memory>", NULL, 0, report)) {
        ag_model_destroy(model);
        model = NULL;
    }
    ag_leave_float_mode(host);
    return model;
}

void ag_model_destroy(ag_model *model) {
    if (!model) return;
    const ag_memory memory = model->memory;
    for (ag_animation id = 0; model->animations && id < ag_animation_count(model); id++)
        ag_release(&memory, model->animations[id].track_blocks, model->animations[id].track_block_bytes);
    ag_names_free(&memory, &model->names);
    ag_arena_free(&memory, &model->arena);
    ag_release(&memory, model, sizeof *model);
}
