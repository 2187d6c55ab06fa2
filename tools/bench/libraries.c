/* Times loading a library of animations and combining it with a body, for one file and for eight. */
#include "sections.h"

#include <animgraph/pose.h>
#include <stdio.h>

#define MODELS "../shared/samples/gltf/"
#define BASE_ANIMATIONS MODELS "Mesh2Motion/human-base-animations.glb"

enum { MANY_FILES = 8 };

typedef struct library_job {
    const char *body, *library; /* paths */
    uint32_t file_count;        /* how often the library is given */
    size_t bytes;               /* of keys in the result */
} library_job;

static void run_library(void *context) {
    static const char *const prefixes[MANY_FILES] = {"a", "b", "c", "d", "e", "f", "g", "h"};
    library_job *job = context;
    ag_model *body = ag_model_load_file(job->body, NULL, NULL), *files[MANY_FILES];
    ag_library libraries[MANY_FILES];
    for (uint32_t i = 0; i < job->file_count; i++) {
        files[i] = ag_model_load_file(job->library, NULL, NULL);
        libraries[i] = (ag_library){.model = files[i], .prefix = prefixes[i]};
    }
    const ag_combination combination = {.body = body, .libraries = libraries, .library_count = job->file_count};
    ag_model *model = ag_model_combine(&combination, NULL, NULL);
    require(model, "the models cannot be combined");
    job->bytes = 0;
    for (ag_animation id = ag_animation_count(body); id < ag_animation_count(model); id++) {
        ag_animation_info info;
        ag_describe_animation(model, id, &info);
        job->bytes += info.bytes;
    }
    ag_model_destroy(model);
    for (uint32_t i = 0; i < job->file_count; i++) ag_model_destroy(files[i]);
    ag_model_destroy(body);
}

static void print_pair(const bench_settings *settings, const char *name, const char *library, const char *body) {
    FILE *file = fopen(library, "rb");
    if (!file) {
        printf("  %-32s skipped: there is no %s\n", name, library);
        return;
    }
    fclose(file);
    library_job one = {body, library, 1, 0}, many = {body, library, settings->smoke ? 2 : MANY_FILES, 0};
    contender runs[] = {{.run = run_library, .context = &one, .items = 1},
                        {.run = run_library, .context = &many, .items = 1}};
    measure(settings, runs, COUNT(runs));
    printf("  %-32s %9.1f %9.1f %7.1f %12zu\n", name, runs[0].best / 1e6, runs[1].best / 1e6,
           runs[1].best / runs[0].best, one.bytes >> 10);
}

void bench_libraries(const bench_settings *settings) {
    printf("  %-32s %9s %9s %7s %12s\n", "best ms, reading all files too", "1 file", "8 files", "ratio", "KiB a file");
    print_pair(settings, "6 clips, on the same mannequin", "graphs/mannequin.glb", "graphs/mannequin.glb");
    print_pair(settings, "44 clips, on another man", BASE_ANIMATIONS, MODELS "Mesh2Motion/human-male.glb");
    print_pair(settings, "44 clips, on a knight with 76", BASE_ANIMATIONS, MODELS "KayKitKnight/Knight.glb");
}
