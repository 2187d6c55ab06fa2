/* Keeps the models that rigs are made from: those of files, and those that are combined from them. A rig whose options
 * give no cache has one of its own while it loads. */
#ifndef AG_LOAD_MODEL_CACHE_H
#define AG_LOAD_MODEL_CACHE_H

#include "model/combine.h"

struct ag_model_cache {
    ag_model_cache_options options;
    ag_memory memory;
    ag_names keys;    /* from a file's identity, or a combination's description, to an index in `entries` */
    ag_array entries; /* see model_cache.c */
};

ag_model_cache ag_model_cache_start(const ag_model_cache_options *options);
void ag_model_cache_clear(ag_model_cache *cache);
/* Hands a model over to the caller. Returns NULL if the cache does not own it. */
ag_model *ag_model_cache_take(ag_model_cache *cache, const ag_model *model);

/* Returns a file's model, which is loaded on its first use, and notes its files in `reporter`. After a failure it
 * returns NULL and sets `errors`, which the caller destroys. A failure is not kept. */
const ag_model *ag_cached_file(ag_model_cache *cache, ag_reporter *reporter, const char *path,
                               const ag_model_options *options, ag_report **errors);
/* Does what ag_combine_models does, unless the cache has the result. It gives the same diagnostics either way. The
 * combination's models must last as long as the cache. */
const ag_model *ag_cached_combination(ag_model_cache *cache, ag_reporter *reporter, const ag_combination *combination,
                                      const ag_model_options *options, const ag_locator *locator);

#endif
