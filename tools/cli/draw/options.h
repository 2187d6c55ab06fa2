/* --format, --layer and --node, which with the kind of file say what to draw. */
#ifndef CLI_DRAWING_OPTIONS_H
#define CLI_DRAWING_OPTIONS_H

#include "common/command_line.h"
#include "common/input/input.h"

extern const option picture_format_option, layer_option, node_option;

typedef enum picture_format { PICTURE_DOT, PICTURE_MERMAID, PICTURE_SVG } picture_format;

typedef struct picture {
    picture_format format;
    ag_layer layer; /* AG_NONE for all */
    ag_node node;   /* whose blend tree is mapped, or AG_NONE */
} picture;

/* Reports a usage error, and returns false, if the options do not do. */
bool choose_picture(const command_line *line, const input *file, picture *into);

#endif
