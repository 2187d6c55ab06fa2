/* Finds a model again by a key: the identity of its file, or a text that describes its combination. */
#include "load/model_cache.h"

#include "model/build.h"

/* The name spaces of `keys`. */
enum { FILES, COMBINATIONS };

typedef struct cache_entry {
    const ag_model *model;
    ag_model *own_model; /* the same, unless the game added it or a rig has taken it */
    ag_report *report;   /* of a file's load, for its list of files */
    float max_error_mm;  /* of a file's load; 0 if the game added the model, which then stands for any */
    uint32_t next;       /* the index of the same file's entry with another `max_error_mm`, or 0 */
    /* The warnings of a combination. Another graph has them at other places, so their offsets index `subjects`. */
    ag_reporter diagnostics;
    ag_array subjects; /* of ag_subject */
} cache_entry;

static cache_entry new_entry(ag_model_cache *cache) {
    return (cache_entry){.diagnostics = ag_reporter_start(&cache->memory)};
}

static void free_entry(cache_entry *entry) {
    ag_model_destroy(entry->own_model);
    ag_report_destroy(entry->report);
    ag_array_free(entry->diagnostics.memory, &entry->subjects);
    ag_reporter_finish(&entry->diagnostics, "", "", 0, NULL);
}

static cache_entry *find_entry(const ag_model_cache *cache, uint32_t space, const char *key) {
    const uint32_t index = ag_names_find(&cache->keys, space, key);
    return index < cache->entries.count ? AG_ITEMS(cache->entries, cache_entry) + index : NULL;
}

/* Makes it the key's entry, or else the second in the list of those that have the key. */
static bool link_last_entry(ag_model_cache *cache, uint32_t space, const char *key) {
    const uint32_t last = cache->entries.count - 1;
    cache_entry *first = find_entry(cache, space, key);
    if (!first) return ag_names_add(&cache->memory, &cache->keys, space, key, last) != 0;
    AG_ITEMS(cache->entries, cache_entry)[last].next = first->next;
    first->next = last;
    return true;
}

/* Returns the entry's model. If that is NULL or memory has run out, it frees the entry and returns NULL. */
static const ag_model *keep_entry(ag_model_cache *cache, uint32_t space, const char *key, cache_entry *entry) {
    if (entry->model && !cache->memory.failed && AG_PUSH(&cache->memory, &cache->entries, *entry)) {
        if (link_last_entry(cache, space, key)) return entry->model;
        cache->entries.count--;
    }
    free_entry(entry);
    return NULL;
}

/* Running out of memory fails one call, and leaves the cache fit for the next. */
static bool has_run_out(ag_model_cache *cache) {
    const bool failed = cache->memory.failed;
    cache->memory.failed = false;
    return failed;
}

/* ---- Files ---- */

static const char *identity_of(const ag_model_cache *cache, const char *path) {
    const char *identity = cache->options.identify ? cache->options.identify(path, cache->options.user) : NULL;
    return identity ? identity : path;
}

static const cache_entry *find_file(const ag_model_cache *cache, const char *key, float max_error_mm) {
    const cache_entry *entry = find_entry(cache, FILES, key);
    while (entry && entry->max_error_mm != 0 && entry->max_error_mm != max_error_mm)
        entry = entry->next ? AG_ITEMS(cache->entries, cache_entry) + entry->next : NULL;
    return entry;
}

const ag_model *ag_cached_file(ag_model_cache *cache, ag_reporter *reporter, const char *path,
                               const ag_model_options *options, ag_report **errors) {
    const char *key = identity_of(cache, path);
    const cache_entry *known = find_file(cache, key, ag_max_error_mm(options));
    if (known) {
        ag_note_files_of(reporter, known->report);
        return known->model;
    }
    cache_entry entry = new_entry(cache);
    entry.max_error_mm = ag_max_error_mm(options);
    entry.model = entry.own_model = ag_model_load_file(path, options, &entry.report);
    ag_note_files_of(reporter, entry.report);
    if (!entry.model) {
        *errors = entry.report;
        return NULL;
    }
    const ag_model *model = keep_entry(cache, FILES, key, &entry);
    reporter->memory->failed |= has_run_out(cache);
    return model;
}

/* ---- Combinations ---- */

static void describe_text(ag_text *key, const char *text) {
    ag_text_printf(key, "%zu:%s", text ? strlen(text) : 0, text ? text : "");
}

/* Two combinations have the same description only if they give the same model and the same diagnostics. */
static void describe_combination(ag_text *key, const ag_combination *combination) {
    ag_text_printf(key, "%p ", (const void *)combination->body);
    describe_text(key, combination->library_count ? combination->root_joint : NULL);
    for (uint32_t i = 0; i < combination->library_count; i++) {
        const ag_library *library = &combination->libraries[i];
        ag_text_printf(key, " library %p ", (const void *)library->model);
        describe_text(key, library->file_name);
        describe_text(key, library->animation_name);
        describe_text(key, library->prefix);
        for (uint32_t k = 0; k < library->joint_count; k++) {
            describe_text(key, library->joints[k].from);
            describe_text(key, library->joints[k].to);
        }
    }
    for (uint32_t i = 0; i < combination->derived_count; i++) {
        const ag_derived_animation *derived = &combination->derived[i];
        ag_text_printf(key, " derived %x %x %d %d ", (unsigned)ag_bits_of(derived->start),
                       (unsigned)ag_bits_of(derived->end), derived->has_end, derived->ping_pong);
        describe_text(key, derived->name);
        describe_text(key, derived->animation);
    }
}

static uint32_t store_subject(ag_subject subject, void *user) {
    cache_entry *entry = user;
    return AG_PUSH(entry->diagnostics.memory, &entry->subjects, subject) ? entry->subjects.count - 1 : AG_NOWHERE;
}

static void repeat_diagnostics(const cache_entry *entry, ag_reporter *reporter, const ag_locator *locator) {
    for (uint32_t i = 0; i < entry->diagnostics.findings.count; i++) {
        const ag_finding *finding = &AG_ITEMS(entry->diagnostics.findings, ag_finding)[i];
        const ag_subject subject = finding->offset == AG_NOWHERE
                                       ? (ag_subject){.kind = AG_SUBJECT_WHOLE}
                                       : AG_ITEMS(entry->subjects, ag_subject)[finding->offset];
        ag_diagnose(reporter, finding->code, locator->locate(subject, locator->user), "%s",
                    ag_text_string(&entry->diagnostics.messages) + finding->message);
    }
}

const ag_model *ag_cached_combination(ag_model_cache *cache, ag_reporter *reporter, const ag_combination *combination,
                                      const ag_model_options *options, const ag_locator *locator) {
    ag_text key = {&cache->memory, {0}};
    ag_text_printf(&key, "%x ", (unsigned)ag_bits_of(ag_max_error_mm(options)));
    describe_combination(&key, combination);
    const cache_entry *known = cache->memory.failed ? NULL : find_entry(cache, COMBINATIONS, ag_text_string(&key));
    const ag_model *model = known ? known->model : NULL;
    if (known) {
        repeat_diagnostics(known, reporter, locator);
    } else if (!cache->memory.failed) {
        cache_entry entry = new_entry(cache);
        entry.model = entry.own_model =
            ag_combine_models(&entry.diagnostics, combination, options, &(ag_locator){store_subject, &entry});
        if (!cache->memory.failed) repeat_diagnostics(&entry, reporter, locator);
        model = keep_entry(cache, COMBINATIONS, ag_text_string(&key), &entry);
    }
    ag_text_free(&key);
    reporter->memory->failed |= has_run_out(cache);
    return model;
}

/* ---- The cache itself ---- */

ag_model_cache ag_model_cache_start(const ag_model_cache_options *options) {
    return (ag_model_cache){.options = *options, .memory.allocator = options->allocator};
}

void ag_model_cache_clear(ag_model_cache *cache) {
    for (uint32_t i = 0; i < cache->entries.count; i++) free_entry(&AG_ITEMS(cache->entries, cache_entry)[i]);
    ag_array_free(&cache->memory, &cache->entries);
    ag_names_free(&cache->memory, &cache->keys);
}

ag_model *ag_model_cache_take(ag_model_cache *cache, const ag_model *model) {
    for (uint32_t i = 0; i < cache->entries.count; i++) {
        cache_entry *entry = &AG_ITEMS(cache->entries, cache_entry)[i];
        if (entry->model != model) continue;
        ag_model *taken = entry->own_model;
        entry->own_model = NULL;
        return taken;
    }
    return NULL;
}

ag_model_cache *ag_model_cache_create(const ag_model_cache_options *options) {
    static const ag_model_cache_options defaults = {0};
    if (!options) options = &defaults;
    if (!options->allocator.allocate != !options->allocator.release) return NULL;
    ag_model_cache *cache = ag_allocate(&(ag_memory){options->allocator, false}, sizeof *cache);
    if (cache) *cache = ag_model_cache_start(options);
    return cache;
}

void ag_model_cache_destroy(ag_model_cache *cache) {
    if (!cache) return;
    ag_model_cache_clear(cache);
    const ag_memory memory = cache->memory;
    ag_release(&memory, cache, sizeof *cache);
}

ag_status ag_model_cache_add(ag_model_cache *cache, const char *path, const ag_model *model) {
    if (!cache || !path || !model) return AG_ERROR_ARGUMENT;
    const char *key = identity_of(cache, path);
    if (find_entry(cache, FILES, key)) return AG_ERROR_ARGUMENT;
    cache_entry entry = new_entry(cache);
    entry.model = model;
    keep_entry(cache, FILES, key, &entry);
    return has_run_out(cache) ? AG_ERROR_NO_ROOM : AG_OK;
}
