/* Working memory for building and combining models. */
#ifndef AG_MODEL_POOL_H
#define AG_MODEL_POOL_H

#include "base/report.h"

/* Memory that is freed all at once, and is held to the option `max_megabytes`. */
typedef struct ag_pool {
    ag_reporter *reporter;
    ag_arena arena;
    uint64_t bytes, budget;
} ag_pool;

/* Zeroed memory. NULL if memory or the budget runs out. */
void *ag_pool_take(ag_pool *pool, uint64_t size);
void ag_pool_clear(ag_pool *pool);
#define AG_POOL_TAKE(pool, type, count) ((type *)ag_pool_take(pool, sizeof(type) * (uint64_t)(count)))

#endif
