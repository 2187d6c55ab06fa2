/* Finds the sprites of a crowd's members. */
#include "base/float_mode.h"
#include "crowd/crowd.h"
#include "sprite/look_up.h"

ag_status ag_crowd_get_sprites(ag_crowd *crowd, size_t first, size_t count, ag_layer layer, const ag_output *output,
                               ag_sprite *sprites) {
    if (!ag_has_range(crowd, first, count) || !output || (count && !sprites)) return AG_ERROR_ARGUMENT;
    if (output->graph != crowd->graph) return AG_ERROR_WRONG_GRAPH;
    if (layer >= crowd->graph->layers.count) return AG_ERROR_UNKNOWN_ID;
    if (count > output->count) return AG_ERROR_NO_ROOM;
    const ag_float_mode host = ag_enter_float_mode();
    for (size_t i = 0; i < count; i++)
        if (!ag_look_up_by_cells(ag_cell_of(crowd, first + i, 0), AG_TILE_LANES, layer, output, i, &sprites[i]))
            ag_get_sprite(ag_crowd_member(crowd, first + i), layer, output, i, &sprites[i]);
    ag_leave_float_mode(host);
    return AG_OK;
}
