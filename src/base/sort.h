/* A sort to use in place of qsort, which may call malloc, and orders equal items differently on each platform. */
#ifndef AG_BASE_SORT_H
#define AG_BASE_SORT_H

#include <stdbool.h>
#include <stddef.h>

typedef bool (*ag_comes_before)(const void *a, const void *b);

/* Sorts in place. It is not stable, so `before` should break ties. */
void ag_sort(void *items, size_t count, size_t item_size, ag_comes_before before);

#endif
