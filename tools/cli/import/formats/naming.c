#include "naming.h"

#include "base/utf8.h"
#include "load/format.h"
#include "spans.h"

#include <string.h>

/* What is cut leaves room for a number, and for a file's extension. */
enum { CUT_NAME = 230 };
enum { SPACE_RESERVED, SPACE_TAKEN, SPACE_COUNTED };

const char *file_name_of(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\') name--;
    return name;
}

char *stem_of(import_job *job, const char *path) {
    const char *name = file_name_of(path), *point = strrchr(name, '.');
    return job_copy(job, name, point && point != name ? (size_t)(point - name) : strlen(name));
}

static bool is_forbidden(name_kind kind, const char *name, const char *at) {
    if ((unsigned char)*at < ' ' || *at == '\x7F') return true;
    if (kind != NAME_OF_FILE) return (kind == NAME_OF_NODE && *at == '/') || (kind == NAME_OF_VARIABLE && *at == '`');
    return strchr("/\\:*?\"<>|", *at) || (at == name && (*at == '.' || *at == '-'));
}

static bool replace_forbidden(name_kind kind, char *name) {
    bool replaced = false;
    for (size_t left = strlen(name), at = 0, size; left; at += size, left -= size) {
        uint32_t character;
        size = ag_utf8_decode(name + at, left, &character);
        if (size && !is_forbidden(kind, name, name + at)) continue;
        name[at] = '_';
        size = 1;
        replaced = true;
    }
    return replaced;
}

/* Windows keeps these for devices, with any extension. */
static bool is_device(const char *name) {
    const span stem = {name, name + strcspn(name, ".")}, letters = {name, span_size(stem) == 4 ? name + 3 : name};
    if (span_reads(letters, "com") || span_reads(letters, "lpt")) return is_digit(name[3]);
    return span_reads(stem, "con") || span_reads(stem, "prn") || span_reads(stem, "aux") || span_reads(stem, "nul");
}

static const char *mended(import_job *job, name_kind kind, const char *wanted, const char **reason) {
    size_t size = strlen(wanted);
    *reason = NULL;
    if (size > (kind == NAME_OF_FILE ? CUT_NAME : AG_MAX_NAME_BYTES)) {
        *reason = "the name is too long";
        for (size = CUT_NAME; size && ag_utf8_continues(wanted[size]);) size--;
    }
    char *name = job_copy(job, wanted, size);
    if (replace_forbidden(kind, name))
        *reason = kind == NAME_OF_FILE       ? "a file's name cannot be spelt so"
                  : kind == NAME_OF_VARIABLE ? "a condition cannot name a backtick or a control character"
                                             : "a name holds no '/' or control character";
    if (!size) {
        *reason = "it has no name";
        return "unnamed";
    }
    const bool built_in = !strcmp(name, "entry") || !strcmp(name, "exit") || !strcmp(name, "any");
    if (!(kind == NAME_OF_NODE && built_in) && !(kind == NAME_OF_FILE && is_device(name))) return name;
    *reason = kind == NAME_OF_FILE ? "Windows keeps that name for a device" : "every graph has a node of that name";
    return job_printf(job, kind == NAME_OF_FILE ? "_%s" : "%s_", name);
}

static const char *key_of(import_job *job, const namer *it, const char *name) {
    if (it->kind != NAME_OF_FILE) return name;
    char *key = job_copy(job, name, strlen(name));
    for (char *at = key; *at; at++) *at = lower_case(*at);
    return key;
}

static bool has(import_job *job, const namer *it, uint32_t space, const char *name) {
    return ag_names_find(&it->names, space, key_of(job, it, name)) != AG_NONE;
}

void reserve_name(import_job *job, namer *it, const char *wanted) {
    ag_names_claim(&job->memory, &it->names, SPACE_RESERVED, key_of(job, it, wanted), 0);
}

/* Each stem keeps its count, so that many repeats do not each start from 2. */
static const char *numbered(import_job *job, namer *it, const char *name) {
    size_t size = strlen(name) < CUT_NAME ? strlen(name) : CUT_NAME;
    while (size && ag_utf8_continues(name[size])) size--;
    const char *stem = job_copy(job, name, size), *key = key_of(job, it, stem);
    const uint32_t counter = ag_names_intern(&job->memory, &it->names, SPACE_COUNTED, key, it->counts.count);
    if (counter == it->counts.count) JOB_PUSH(job, &it->counts, unsigned) = 1;
    do name = job_printf(job, "%s_%u", stem, ++AG_ITEMS(it->counts, unsigned)[counter]);
    while (has(job, it, SPACE_TAKEN, name) || has(job, it, SPACE_RESERVED, name));
    return name;
}

const char *take_name(import_job *job, namer *it, const char *wanted, const char **reason) {
    const char *name = mended(job, it->kind, wanted, reason);
    if (has(job, it, SPACE_TAKEN, name) || (*reason && has(job, it, SPACE_RESERVED, name))) {
        if (!*reason) *reason = it->kind == NAME_OF_FILE ? "another differs only in letter case" : "the name is taken";
        name = numbered(job, it, name);
    }
    ag_names_add(&job->memory, &it->names, SPACE_TAKEN, key_of(job, it, name), 0);
    return name;
}
