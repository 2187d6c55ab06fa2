#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void fail(const char *message) {
    fprintf(stderr, "bench: %s\n", message);
    exit(1);
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    require(memory, "out of memory");
    return memory;
}

char *read_file(const char *path) {
    FILE *file = fopen(path, "rb");
    require(file && fseek(file, 0, SEEK_END) == 0, "cannot read a graph; run this from the repository's root");
    const long size = ftell(file);
    require(size > 0 && fseek(file, 0, SEEK_SET) == 0, "cannot read a graph");
    char *text = allocate((size_t)size + 1, 1);
    require(fread(text, (size_t)size, 1, file) == 1, "cannot read a graph");
    fclose(file);
    return text;
}

ag_graph *load_text(const char *text, const ag_load_options *options) {
    ag_report *report = NULL;
    ag_graph *graph = ag_graph_load_memory(text, strlen(text), options, &report);
    if (!graph) fail(ag_report_text(report));
    ag_report_destroy(report);
    return graph;
}

ag_graph *load_file(const char *path) {
    char *text = read_file(path);
    ag_graph *graph = load_text(text, &(ag_load_options){.file_name = path});
    free(text);
    return graph;
}

/* SplitMix64. */
float random_between(uint64_t *state, float low, float high) {
    uint64_t bits = *state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return low + (high - low) * ((float)(bits >> 40) * 0x1p-24F);
}

bool about_every(uint64_t *state, float seconds) { return random_between(state, 0, seconds) < DT; }
