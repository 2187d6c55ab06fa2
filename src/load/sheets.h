/* Reads a graph's sprite sheets, and cuts frames out of them. */
#ifndef AG_LOAD_SHEETS_H
#define AG_LOAD_SHEETS_H

#include "load/loader.h"

void ag_load_sheets(ag_loader *loader, const cJSON *sheets);
uint32_t ag_use_sheet(ag_loader *loader, const cJSON *name);
/* The sprite of a frame, before any flip or offset. The sheet's `id` may be AG_NONE. */
ag_sprite ag_cut_sprite(const ag_loader *loader, uint32_t id, uint32_t frame);

#endif
