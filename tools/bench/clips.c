/* Measures the memory that real animations take at several accuracies, and the time to load them. */
#include "models.h"
#include "sections.h"

#include <animgraph/pose.h>
#include <stdio.h>

static ag_model *load_model(const char *path, float max_error_mm) {
    ag_model *model = ag_model_load_file(path, &(ag_model_options){.max_error_mm = max_error_mm}, NULL);
    require(model, "cannot load a model");
    return model;
}

static void run_load(void *context) { ag_model_destroy(load_model(((const bench_model *)context)->path, 0)); }

static void print_kilobytes(const char *path, float max_error_mm) {
    ag_model *model = load_model(path, max_error_mm);
    size_t bytes = 0;
    ag_animation_info info;
    for (ag_animation id = 0; ag_describe_animation(model, id, &info) == AG_OK; id++) bytes += info.bytes;
    printf(" %8.1f", (double)bytes / 1000);
    ag_model_destroy(model);
}

void bench_clips(const bench_settings *settings) {
    static const float bounds[] = {0.0001F, 0.05F, 0.2F, 1, 10};
    bench_model models[MOST_MODELS];
    const size_t count = list_models(settings, models);
    printf("  %-24s %6s %6s %8s", "kB, by max_error_mm", "joints", "clips", "load ms");
    for (size_t i = 0; i < COUNT(bounds); i++) printf(" %8g", (double)bounds[i]);
    puts("");
    for (bench_model *entry = models; entry < models + count; entry++) {
        contender load = {.run = run_load, .context = entry, .items = 1};
        measure(&(bench_settings){.seconds = settings->seconds / 4, .smoke = settings->smoke}, &load, 1);
        ag_model *model = load_model(entry->path, 0);
        printf("  %-24s %6u %6u %8.1f", entry->name, (unsigned)ag_joint_count(model),
               (unsigned)ag_animation_count(model), load.best / 1e6);
        ag_model_destroy(model);
        for (size_t i = 0; i < COUNT(bounds); i++) print_kilobytes(entry->path, bounds[i]);
        puts("");
    }
}
