/* Where answers wait for JavaScript to read them, and the memory that the command's own helpers expect. */
#include "module.h"

#include <stdlib.h>

static ag_memory memory;
static ag_array list;
static ag_text text = {&memory, {0}};

ag_memory *console_memory(void) { return &memory; }
ag_text console_text(void) { return (ag_text){&memory, {0}}; }

void *view_allocate(size_t size) {
    void *bytes = calloc(size + 1, 1);
    if (!bytes) abort();
    return bytes;
}

void view_release(void *bytes) { free(bytes); }

void start_list(void) {
    list.count = 0;
    tell(0);
}

void tell(double number) {
    double *added = AG_APPEND(&memory, &list, double, 1);
    if (!added) abort();
    *added = number;
}

const double *finish_list(void) {
    *AG_ITEMS(list, double) = list.count - 1;
    return list.items;
}

ag_text *start_text(void) {
    ag_text_truncate(&text, 0);
    return &text;
}
