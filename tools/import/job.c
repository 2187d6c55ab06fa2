/* A job's life and its memory. */
#include "job.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_STEPS = 1 << 22 };

typedef struct block {
    struct block *next, **link; /* what points to this block */
} block;

static void *allocate_or_exit(size_t size) {
    void *memory = calloc(1, size);
    if (memory) return memory;
    fputs("animgraph: out of memory\n", stderr);
    exit(2);
}

static void *allocate(size_t size, void *user) {
    import_job *job = user;
    block *added = allocate_or_exit(sizeof *added + size);
    *added = (block){job->blocks, &job->blocks};
    if (added->next) added->next->link = &added->next;
    job->blocks = added;
    return added + 1;
}

static void release(void *memory, size_t size, void *user) {
    (void)size, (void)user;
    block *removed = (block *)memory - 1;
    *removed->link = removed->next;
    if (removed->next) removed->next->link = removed->link;
    free(removed);
}

import_job *import_start(const import_options *options) {
    import_job *job = allocate_or_exit(sizeof *job);
    job->options = *options;
    job->memory.allocator = (ag_allocator){allocate, release, job};
    return job;
}

void import_free(import_job *job) {
    for (block *it = job->blocks, *next; it; it = next) {
        next = it->next;
        free(it);
    }
    free(job);
}

void *job_take(import_job *job, size_t size) { return allocate(size, job); }

char *job_copy(import_job *job, const char *text, size_t size) { return memcpy(job_take(job, size + 1), text, size); }

char *job_vprintf(import_job *job, const char *format, va_list arguments) {
    ag_text text = {&job->memory, {0}};
    ag_text_vprintf(&text, format, arguments);
    char *copy = job_copy(job, ag_text_string(&text), text.bytes.count);
    ag_text_free(&text);
    return copy;
}

char *job_printf(import_job *job, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = job_vprintf(job, format, arguments);
    va_end(arguments);
    return text;
}

bool job_peek(import_job *job, const char *path, size_t most, ag_text *contents) {
    *contents = (ag_text){&job->memory, {0}};
    if (!job->options.peek || !job->options.peek(path, most, contents)) return false;
    JOB_PUSH(job, &job->result.files, const char *) = path;
    return true;
}

bool job_spend(import_job *job, place at, uint64_t steps) {
    if (job->exhausted) return false;
    if (steps <= MOST_STEPS - job->spent) {
        job->spent += (size_t)steps;
        return true;
    }
    job->exhausted = true;
    return refuse(job, AG_CODE_LIMIT, at, "here the input grows past the limit of %d frames and keys", MOST_STEPS);
}
