/* The warning wrong-unit: a number that is valid, but far more likely to be meant in another unit. */
#ifndef AG_LOAD_UNITS_H
#define AG_LOAD_UNITS_H

#include "load/loader.h"

void ag_check_transition_units(ag_loader *loader, const ag_fields *fields);
/* `steps` is how many frames the clip shows. */
void ag_check_flipbook_units(ag_loader *loader, const ag_fields *fields, uint32_t steps);

/* These take a member of an object, which may be NULL. */
void ag_check_frame_time(ag_loader *loader, const cJSON *member);
void ag_check_lifetime(ag_loader *loader, const cJSON *member);
/* `frame_size` is in pixels, or 0 where it is not known. */
void ag_check_pivot(ag_loader *loader, const cJSON *member, const double pivot[2], const double frame_size[2]);

#endif
