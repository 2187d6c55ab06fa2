#include "model/build.h"

#include "base/float_mode.h"

#include <string.h>

bool ag_within_budget(ag_builder *builder, uint64_t bytes) {
    if (ag_build_failed(builder)) return false;
    if (bytes <= builder->budget) return true;
    ag_diagnose(builder->reporter, AG_CODE_LIMIT, AG_NOWHERE,
                "the limit is %u MiB of keys in a model; the option max_megabytes changes it",
                (unsigned)(builder->budget >> 20));
    return false;
}

void *ag_keep(ag_builder *builder, uint64_t size, size_t alignment) {
    if (!ag_within_budget(builder, builder->kept + size)) return NULL;
    builder->kept += (size_t)size;
    char *bytes = ag_arena_take(builder->reporter->memory, &builder->model->arena, (size_t)size + alignment - 1);
    return bytes ? bytes + (ag_round_up((uintptr_t)bytes, alignment) - (uintptr_t)bytes) : NULL;
}

void *ag_keep_copy(ag_builder *builder, const void *from, uint64_t size, size_t alignment) {
    void *copy = ag_keep(builder, size, alignment);
    return copy && size ? memcpy(copy, from, (size_t)size) : copy;
}

ag_model *ag_build_model(ag_reporter *reporter, const ag_model_source *source, const ag_model_options *options) {
    ag_builder builder = {.reporter = reporter, .source = source, .budget = ag_model_budget(options)};
    ag_model *model = builder.model = ag_check_lists(&builder) ? ag_allocate(reporter->memory, sizeof *model) : NULL;
    if (!model) return NULL;
    *model =
        (ag_model){.memory.allocator = reporter->memory->allocator,
                   .counts = {source->joint_count, source->skin_count, source->curve_count, source->animation_count}};
    ag_name_items(&builder);
    if (!ag_build_failed(&builder) && ag_check_items(&builder)) ag_build_skeleton(&builder);
    if (!ag_build_failed(&builder)) ag_build_animations(&builder);
    ag_arena_free(reporter->memory, &builder.scratch);
    ag_array_free(reporter->memory, &builder.times);
    ag_array_free(reporter->memory, &builder.frames);
    if (!ag_build_failed(&builder)) return model;
    ag_model_destroy(model);
    return NULL;
}

ag_reporter ag_start_model_report(ag_memory *memory, const ag_model_options *options) {
    const bool is_half = !options->allocator.allocate != !options->allocator.release;
    *memory = (ag_memory){is_half ? (ag_allocator){0} : options->allocator, false};
    ag_reporter reporter = ag_reporter_start(memory);
    if (is_half) ag_diagnose(&reporter, AG_CODE_BAD_OPTION, AG_NOWHERE, "the allocator needs both its functions");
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
    ag_names_free(&memory, &model->outline.names);
    ag_arena_free(&memory, &model->arena);
    ag_release(&memory, model, sizeof *model);
}
