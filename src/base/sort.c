#include "base/sort.h"

#include <string.h>

static void swap(char *a, char *b, size_t size) {
    char held[64];
    for (size_t done = 0; done < size; done += sizeof held) {
        const size_t part = size - done < sizeof held ? size - done : sizeof held;
        memcpy(held, a + done, part);
        memcpy(a + done, b + done, part);
        memcpy(b + done, held, part);
    }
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

void ag_sort(void *items, size_t count, size_t item_size, ag_comes_before before) {
    if (is_sorted(items, count, item_size, before)) return;
    for (size_t parent = count / 2; parent-- > 0;) sift_down(items, parent, count, item_size, before);
    while (--count > 0) {
        swap(items, (char *)items + count * item_size, item_size);
        sift_down(items, 0, count, item_size, before);
    }
}
