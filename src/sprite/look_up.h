/* Finds sprites for those who keep an instance's variables elsewhere, as a crowd does. */
#ifndef AG_SPRITE_LOOK_UP_H
#define AG_SPRITE_LOOK_UP_H

#include "eval/output.h"

/* As ag_get_sprite, for valid arguments and in the default floating-point mode. The instance's cells lie `stride`
 * apart. Returns false, and writes nothing, if the sprite depends on more of the instance than those. */
bool ag_look_up_by_cells(const ag_cell *cells, size_t stride, ag_layer layer, const ag_output *output, size_t index,
                         ag_sprite *sprite);

#endif
