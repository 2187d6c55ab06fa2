/* Finds room for names beside the dots of a plot. */
#ifndef DRAW_TAGS_H
#define DRAW_TAGS_H

#include "svg.h"

enum { MOST_TAGS = 64 };

typedef struct tag {
    point dot;
    const char *name;
    label detail;
} tag;

/* Writes the most that all dots have room for: name and detail, the name, or the tag's number from 1. Nothing covers a
 * dot or another text, or leaves the area. Returns whether they are numbers. */
bool add_tags(ag_text *shapes, const tag *tags, uint32_t count, rectangle area);

#endif
