/* Finds the sprites of a crowd's members. */
#include "crowd/crowd.h"

ag_status ag_crowd_get_sprites(ag_crowd *crowd, size_t first, size_t count, ag_layer layer, const ag_output *output,
                               ag_sprite *sprites) {
    if (!ag_has_range(crowd, first, count) || !output || (count && !sprites)) return AG_ERROR_ARGUMENT;
    if (output->graph != crowd->graph) return AG_ERROR_WRONG_GRAPH;
    if (layer >= crowd->graph->layers.count) return AG_ERROR_UNKNOWN_ID;
    if (count > output->count) return AG_ERROR_NO_ROOM;
    for (size_t i = 0; i < count; i++) ag_get_sprite(ag_crowd_member(crowd, first + i), layer, output, i, &sprites[i]);
    return AG_OK;
}
