/* Holds working memory to a budget. */
#include "model/pool.h"

#include "model/build.h"

void *ag_pool_take(ag_pool *pool, uint64_t size) {
    if (ag_reporter_stopped(pool->reporter)) return NULL;
    pool->bytes += size;
    if (pool->bytes <= pool->budget) return ag_arena_take(pool->reporter->memory, &pool->arena, (size_t)size);
    ag_report_over_budget(pool->reporter, (size_t)pool->budget);
    return NULL;
}

void ag_pool_clear(ag_pool *pool) {
    ag_arena_free(pool->reporter->memory, &pool->arena);
    *pool = (ag_pool){.reporter = pool->reporter, .budget = pool->budget};
}
