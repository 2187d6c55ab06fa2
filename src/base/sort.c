/* Introsort: quicksort, with insertion sort for short runs, and heapsort for orders that would make it quadratic. */
#include "base/sort.h"

#include <stdint.h>
#include <string.h>

enum { FEW_ITEMS = 8 };

static void swap_part(char *a, char *b, size_t size) {
    uint64_t first, second;
    memcpy(&first, a, size);
    memcpy(&second, b, size);
    memcpy(a, &second, size);
    memcpy(b, &first, size);
}

static void swap(char *a, char *b, size_t size) {
    size_t done = 0;
    for (; done + sizeof(uint64_t) <= size; done += sizeof(uint64_t)) swap_part(a + done, b + done, sizeof(uint64_t));
    for (; done < size; done++) swap_part(a + done, b + done, 1);
}

static void sift_down(char *items, size_t parent, size_t count, size_t size, ag_comes_before before) {
    for (size_t child; (child = 2 * parent + 1) < count; parent = child) {
        if (child + 1 < count && before(items + child * size, items + (child + 1) * size)) child++;
        if (!before(items + parent * size, items + child * size)) return;
        swap(items + parent * size, items + child * size, size);
    }
}

static bool is_sorted(const char *items, size_t count, size_t size, ag_comes_before before) {
    for (size_t i = 1; i < count; i++)
        if (before(items + i * size, items + (i - 1) * size)) return false;
    return true;
}

static void heap_sort(char *items, size_t count, size_t size, ag_comes_before before) {
    for (size_t parent = count / 2; parent-- > 0;) sift_down(items, parent, count, size, before);
    while (--count > 0) {
        swap(items, items + count * size, size);
        sift_down(items, 0, count, size, before);
    }
}

static void insertion_sort(char *items, size_t count, size_t size, ag_comes_before before) {
    for (size_t i = 1; i < count; i++)
        for (char *at = items + i * size; at > items && before(at, at - size); at -= size) swap(at, at - size, size);
}

/* Takes the middle item as the pivot, and returns the index at which it ends up. */
static size_t partition(char *items, size_t count, size_t size, ag_comes_before before) {
    swap(items, items + count / 2 * size, size);
    for (size_t low = 1, high = count - 1;; low++, high--) {
        while (low <= high && before(items + low * size, items)) low++;
        while (low <= high && before(items, items + high * size)) high--;
        swap(low < high ? items + low * size : items, items + high * size, size);
        if (low >= high) return high;
    }
}

/* `depth` is how many more partitions may be tried before heapsort takes over. */
static void quicksort(char *items, size_t count, size_t size, ag_comes_before before, unsigned depth) {
    for (; count > FEW_ITEMS && depth; depth--) {
        const size_t middle = partition(items, count, size, before), after = count - middle - 1;
        char *rest = items + (middle + 1) * size;
        quicksort(middle < after ? items : rest, middle < after ? middle : after, size, before, depth - 1);
        items = middle < after ? rest : items;
        count = middle < after ? after : middle;
    }
    (count > FEW_ITEMS ? heap_sort : insertion_sort)(items, count, size, before);
}

void ag_sort(void *items, size_t count, size_t item_size, ag_comes_before before) {
    unsigned depth = 0;
    for (size_t left = count; left; left /= 2) depth += 2;
    if (!is_sorted(items, count, item_size, before)) quicksort(items, count, item_size, before, depth);
}
