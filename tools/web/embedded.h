/* The parts of the page, which the build puts into the command. All are empty if it could not make the module. */
#ifndef VIEWER_EMBEDDED_H
#define VIEWER_EMBEDDED_H

#include <stddef.h>

typedef struct embedded_file {
    const unsigned char *bytes; /* followed by a NUL */
    size_t size;
} embedded_file;

/* `embedded_layout` is dagre, and is also empty if that was not found. */
extern const embedded_file embedded_markup, embedded_style, embedded_script, embedded_layout, embedded_module;

#endif
