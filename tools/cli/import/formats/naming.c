/* Replaces what a name may not hold, and numbers repeated names. */
#include "naming.h"

#include "base/graph_limits.h"
#include "base/utf8.h"
#include "spans.h"

#include <string.h>

/* A name that is too long is cut to this many bytes, which leaves room for a number and a file's extension. */
enum { SHORT_NAME_BYTES = 230 };
/* The name spaces in a namer's `names`. */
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
    const text_span stem = {name, name + strcspn(name, ".")};
    const bool is_numbered = span_size(stem) && ag_is_digit(stem.end[-1]);
    return span_is_listed((text_span){name, stem.end - is_numbered}, is_numbered ? "com|lpt" : "con|prn|aux|nul");
}

/* A copy of at most SHORT_NAME_BYTES, which ends with a whole character. */
static char *shortened(import_job *job, const char *name) {
    size_t size = strlen(name) < SHORT_NAME_BYTES ? strlen(name) : SHORT_NAME_BYTES;
    while (size && ag_utf8_continues(name[size])) size--;
    return job_copy(job, name, size);
}

static const char *made_valid(import_job *job, name_kind kind, const char *wanted, const char **reason) {
    const bool is_long = strlen(wanted) > (kind == NAME_OF_FILE ? SHORT_NAME_BYTES : AG_MAX_NAME_BYTES);
    *reason = is_long ? "the name is too long" : NULL;
    char *name = is_long ? shortened(job, wanted) : job_strdup(job, wanted);
    if (replace_forbidden(kind, name))
        *reason = kind == NAME_OF_FILE       ? "a file's name cannot be spelt so"
                  : kind == NAME_OF_VARIABLE ? "a condition cannot name a backtick or a control character"
                                             : "a name holds no '/' or control character";
    if (!*name) {
        *reason = "it has no name";
        return "unnamed";
    }
    const bool built_in = ag_is_listed(name, "entry|exit|any");
    if (!(kind == NAME_OF_NODE && built_in) && !(kind == NAME_OF_FILE && is_device(name))) return name;
    *reason = kind == NAME_OF_FILE ? "Windows keeps that name for a device" : "every graph has a node of that name";
    return job_printf(job, kind == NAME_OF_FILE ? "_%s" : "%s_", name);
}

/* Some file systems ignore letter case, so the names of files are compared in lower case. */
static const char *key_of(import_job *job, const scope_namer *namer, const char *name) {
    if (namer->kind != NAME_OF_FILE) return name;
    char *key = job_strdup(job, name);
    for (char *at = key; *at; at++) *at = (char)ag_lower_case(*at);
    return key;
}

static bool has(import_job *job, const scope_namer *namer, uint32_t space, const char *name) {
    return ag_names_find(&namer->names, space, key_of(job, namer, name)) != AG_NONE;
}

void reserve_name(import_job *job, scope_namer *namer, const char *wanted) {
    ag_names_claim(&job->memory, &namer->names, SPACE_RESERVED, key_of(job, namer, wanted), 0);
}

/* Each stem keeps its count, so that many repeats do not each start from 2. */
static const char *numbered(import_job *job, scope_namer *namer, const char *name) {
    const char *stem = shortened(job, name), *key = key_of(job, namer, stem);
    const uint32_t counter = ag_names_intern(&job->memory, &namer->names, SPACE_COUNTED, key, namer->counts.count);
    if (counter == namer->counts.count) JOB_PUSH(job, &namer->counts, unsigned) = 1;
    do name = job_printf(job, "%s_%u", stem, ++AG_ITEMS(namer->counts, unsigned)[counter]);
    while (has(job, namer, SPACE_TAKEN, name) || has(job, namer, SPACE_RESERVED, name));
    return name;
}

const char *take_name(import_job *job, scope_namer *namer, const char *wanted, const char **reason) {
    const char *ignored;
    if (!reason) reason = &ignored;
    const char *name = made_valid(job, namer->kind, wanted, reason);
    if (has(job, namer, SPACE_TAKEN, name) || (*reason && has(job, namer, SPACE_RESERVED, name))) {
        if (!*reason)
            *reason = namer->kind == NAME_OF_FILE ? "another differs only in letter case" : "the name is taken";
        name = numbered(job, namer, name);
    }
    ag_names_add(&job->memory, &namer->names, SPACE_TAKEN, key_of(job, namer, name), 0);
    return name;
}
