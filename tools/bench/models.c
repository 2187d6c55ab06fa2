/* Finds the models to measure. */
#include "models.h"

#include <animgraph/pose.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define SAMPLES "../shared/samples/gltf/"

static const bench_model samples[] = {
    {"KayKit's Knight", SAMPLES "KayKitKnight/Knight.glb", {"Idle", "Walking_A", "Running_A"}},
    {"Mesh2Motion's library",
     SAMPLES "Mesh2Motion/human-base-animations.glb",
     {"Idle_Loop", "Walk_Loop", "Jog_Fwd_Loop"}},
    {"the Fox", SAMPLES "Fox/Fox.glb", {"Survey", "Walk", "Run"}},
};

static bench_model check_named_model(const char *path) {
    ag_report *report;
    ag_model *model = ag_model_load_file(path, NULL, &report);
    require(model, ag_report_text(report));
    require(ag_animation_count(model) && ag_joint_count(model), "a model needs joints and animations");
    ag_model_destroy(model);
    ag_report_destroy(report);
    return (bench_model){.name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path, .path = path};
}

size_t list_models(const bench_settings *settings, bench_model models[MOST_MODELS]) {
    size_t count = 0;
    for (size_t i = 0; i < settings->model_count; i++) models[count++] = check_named_model(settings->models[i]);
    for (size_t i = 0; !settings->model_count && i < COUNT(samples); i++) {
        if (access(samples[i].path, R_OK) == 0)
            models[count++] = samples[i];
        else
            printf("  Skipped %s: there is no %s\n", samples[i].name, samples[i].path);
    }
    models[count++] = (bench_model){"the mannequin", "graphs/mannequin.glb", {"idle", "walk", "run"}};
    return count;
}
