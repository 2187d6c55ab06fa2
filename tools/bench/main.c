/* Reads the benchmark's options, and runs the sections that they name. */
#include "sections.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct section {
    const char *name, *title;
    void (*run)(const bench_settings *settings);
} sections[] = {
    {"locomotion", "a tree of nine clips, with both variables set in every frame", bench_locomotion},
    {"scale", "locomotion, from 1,000 to 1,000,000 instances", bench_scale},
    {"platformer", "single clips, with a tenth of the crowd mid-fade", bench_platformer},
    {"heroes", "two layers, a sub-graph and events, under random play", bench_heroes},
    {"sprites", "sprite heroes, updated and looked up", bench_sprites},
    {"clips", "the memory that the animations of real models take", bench_clips},
    {"poses", "three clips sampled, blended and put in model space, for 1,000 characters", bench_poses},
    {"root-motion", "updates with root motion, of two clips that travel and turn", bench_root_motion},
    {"characters", "whole characters on real clips, from variables to skinning matrices", bench_characters},
    {"libraries", "loading a library of animations, and fitting it to a body", bench_libraries},
    {"ik", "what IK and a layer in model space add to a pose", bench_ik},
    {"threads", "ag_crowd_update on two threads against one", bench_threads},
    {"snapshots", "copying, saving, restoring, packing and unpacking", bench_snapshots},
    {"fast-path", "updates in which nothing happens, in a small and a large graph", bench_fast_path},
    {"memory", "bytes", bench_memory},
    {"load", "from memory, without the search for warnings, and destroying the graph again", bench_load},
    {"validate", "loading with the search for warnings, at ten times the size", bench_validate},
    {"growth", "the same at eight times the size, in each direction that a graph can grow", bench_growth},
};

static int usage(FILE *stream, int status) {
    fputs("usage: tools/bench/run [--seconds=N] [--model=FILE]... [--shared] [--smoke] [SECTION...]\n\n"
          "  --seconds=N  time spent on each table (default 2)\n"
          "  --model=FILE a glTF file for clips and poses, in place of the samples; up to 8\n"
          "  --shared     link the shared library, not the static one\n"
          "  --smoke      only check that everything runs\n\n",
          stream);
    for (size_t i = 0; i < COUNT(sections); i++) fprintf(stream, "  %-12s %s\n", sections[i].name, sections[i].title);
    return status;
}

/* `chosen` has a bit for each section. */
static bool read_argument(const char *argument, bench_settings *settings, unsigned *chosen) {
    static const char seconds[] = "--seconds=", model[] = "--model=";
    if (strncmp(argument, seconds, strlen(seconds)) == 0) {
        char *end;
        settings->seconds = strtod(argument + strlen(seconds), &end);
        return !*end && settings->seconds > 0;
    }
    if (strncmp(argument, model, strlen(model)) == 0 && settings->model_count < MOST_NAMED_MODELS) {
        settings->models[settings->model_count++] = argument + strlen(model);
        return true;
    }
    if (strcmp(argument, "--smoke") == 0) return settings->smoke = true;
    for (size_t i = 0; i < COUNT(sections); i++) {
        if (strcmp(argument, sections[i].name) != 0) continue;
        *chosen |= 1U << i;
        return true;
    }
    return false;
}

int main(int argc, char **argv) {
    bench_settings settings = {.seconds = 2};
    unsigned chosen = 0;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0) return usage(stdout, 0);
        if (!read_argument(argv[i], &settings, &chosen)) return usage(stderr, 2);
    }

    printf("animgraph %s. Updates are in CPU time per instance, setters included, in chunks of %d.\n"
           "Contenders take turns in rounds of a few frames; the tables give each one's best and median round.\n",
           ag_version(), CHUNK);
    if (settings.smoke) puts("This is a smoke run: its times mean nothing.");
    for (size_t i = 0; i < COUNT(sections); i++) {
        if (chosen && !(chosen >> i & 1)) continue;
        printf("\n%s: %s\n", sections[i].name, sections[i].title);
        sections[i].run(&settings);
        fflush(stdout);
    }
    return 0;
}
