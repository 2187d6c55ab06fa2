/* Memory from the game's allocator: single blocks, growing arrays, arenas and quotas. */
#ifndef AG_BASE_MEMORY_H
#define AG_BASE_MEMORY_H

#include <animgraph/animgraph.h>

/* One job's use of an allocator. `failed` stays set, so that a job can check once at its end. */
typedef struct ag_memory {
    ag_allocator allocator;
    bool failed;
} ag_memory;

void *ag_allocate(ag_memory *memory, size_t size);
void ag_release(const ag_memory *memory, void *block, size_t size);

static inline size_t ag_round_up(size_t size, size_t alignment) { return (size + alignment - 1) & ~(alignment - 1); }

typedef struct ag_array {
    void *items;
    uint32_t count;
    size_t bytes; /* the size of the allocation */
} ag_array;

/* Appends zeroed items and returns the first, or NULL if memory runs out. Earlier items may move. */
void *ag_array_grow(ag_memory *memory, ag_array *array, size_t item_size, size_t count);
/* Appends copies of `items`, which must lie outside the array. Returns false if memory runs out. */
bool ag_array_extend(ag_memory *memory, ag_array *array, const void *items, size_t item_size, size_t count);
void ag_array_free(const ag_memory *memory, ag_array *array);

#define AG_APPEND(memory, array, type, count) ((type *)ag_array_grow(memory, array, sizeof(type), count))
/* Appends a copy of one variable or compound literal, which must have the type of the array's items. */
#define AG_PUSH(memory, array, ...) ag_array_extend(memory, array, &(__VA_ARGS__), sizeof(__VA_ARGS__), 1)
#define AG_ITEMS(array, type) ((type *)(array).items)

typedef struct ag_arena {
    struct ag_arena_block *blocks; /* the newest, which links to the one before */
    size_t used;                   /* bytes of the newest block */
} ag_arena;

/* Returns zeroed memory that stays in place until the arena is freed. */
void *ag_arena_take(ag_memory *memory, ag_arena *arena, size_t size);
void ag_arena_free(const ag_memory *memory, ag_arena *arena);

#define AG_TAKE(memory, arena, type, count) ((type *)ag_arena_take(memory, arena, sizeof(type) * (count)))

/* A cap on how many bytes may be held at once. */
typedef struct ag_quota {
    ag_memory source; /* serves the requests, and may release their blocks after the quota is gone */
    size_t left;      /* bytes */
    bool exceeded;    /* a request was refused for the cap's sake */
} ag_quota;

ag_allocator ag_quota_allocator(ag_quota *quota);

#endif
