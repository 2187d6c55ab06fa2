/* Builds arrays, arenas and quotas on top of the game's allocator. */
#include "base/memory.h"

#include "base/assert.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_ARRAY_BYTES = 256, FIRST_BLOCK_BYTES = 8192, LARGEST_BLOCK_BYTES = 1 << 20 };

/* This keeps every count and offset within 32 bits. */
#define LARGEST_ARRAY_BYTES ((size_t)1 << 30)

struct ag_arena_block {
    struct ag_arena_block *previous;
    size_t size;    /* of `bytes`, in bytes */
    double bytes[]; /* the type only aligns it */
};

void *ag_allocate(ag_memory *memory, size_t size) {
    const ag_allocator *allocator = &memory->allocator;
    void *block = allocator->allocate ? allocator->allocate(size, allocator->user) : malloc(size);
    if (!block) memory->failed = true;
    return block;
}

void ag_release(const ag_memory *memory, void *block, size_t size) {
    if (!block) return;
    if (memory->allocator.release)
        memory->allocator.release(block, size, memory->allocator.user);
    else
        free(block);
}

void *ag_array_grow(ag_memory *memory, ag_array *array, size_t item_size, size_t count) {
    const size_t used = array->count * item_size;
    AG_ASSERT(used <= array->bytes);
    if (count > (LARGEST_ARRAY_BYTES - used) / item_size) {
        memory->failed = true;
        return NULL;
    }
    const size_t needed = used + count * item_size;
    if (needed > array->bytes || !array->items) {
        size_t bytes = array->bytes ? array->bytes : FIRST_ARRAY_BYTES;
        while (bytes < needed) bytes *= 2;
        void *items = ag_allocate(memory, bytes);
        if (!items) return NULL;
        if (array->items) memcpy(items, array->items, used);
        ag_release(memory, array->items, array->bytes);
        array->items = items;
        array->bytes = bytes;
    }
    array->count += (uint32_t)count;
    return memset((char *)array->items + used, 0, needed - used);
}

bool ag_array_extend(ag_memory *memory, ag_array *array, const void *items, size_t item_size, size_t count) {
    void *room = ag_array_grow(memory, array, item_size, count);
    if (room) memcpy(room, items, item_size * count);
    return room != NULL;
}

void ag_array_free(const ag_memory *memory, ag_array *array) {
    ag_release(memory, array->items, array->bytes);
    *array = (ag_array){0};
}

void *ag_arena_take(ag_memory *memory, ag_arena *arena, size_t size) {
    size = ag_round_up(size, sizeof(double));
    struct ag_arena_block *block = arena->blocks;
    if (!block || size > block->size - arena->used) {
        size_t room = block ? block->size * 2 : FIRST_BLOCK_BYTES;
        if (room > LARGEST_BLOCK_BYTES) room = LARGEST_BLOCK_BYTES;
        if (room < size) room = size;
        block = ag_allocate(memory, sizeof *block + room);
        if (!block) return NULL;
        block->previous = arena->blocks;
        block->size = room;
        arena->blocks = block;
        arena->used = 0;
    }
    arena->used += size;
    return memset((char *)block->bytes + arena->used - size, 0, size);
}

void ag_arena_free(const ag_memory *memory, ag_arena *arena) {
    while (arena->blocks) {
        struct ag_arena_block *block = arena->blocks;
        arena->blocks = block->previous;
        ag_release(memory, block, sizeof *block + block->size);
    }
}

static void *allocate_within_quota(size_t size, void *user) {
    ag_quota *quota = user;
    quota->exceeded |= size > quota->left;
    void *block = size > quota->left ? NULL : ag_allocate(&quota->source, size);
    if (block) quota->left -= size;
    return block;
}

static void release_to_quota(void *block, size_t size, void *user) {
    ag_quota *quota = user;
    quota->left += size;
    ag_release(&quota->source, block, size);
}

ag_allocator ag_quota_allocator(ag_quota *quota) {
    return (ag_allocator){allocate_within_quota, release_to_quota, quota};
}
