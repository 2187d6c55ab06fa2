/* The filters of meshopt compression, which turn decoded elements into what an accessor reads. */
#ifndef AG_GLTF_MESHOPT_FILTERS_H
#define AG_GLTF_MESHOPT_FILTERS_H

#include <stdint.h>

typedef enum ag_meshopt_filter {
    AG_FILTER_NONE,
    AG_FILTER_OCTAHEDRAL,
    AG_FILTER_QUATERNION,
    AG_FILTER_EXPONENTIAL,
    AG_FILTER_COLOR
} ag_meshopt_filter;

/* Works in place. The stride must be one that the extension allows for the filter. */
void ag_undo_meshopt_filter(ag_meshopt_filter filter, unsigned char *bytes, uint32_t count, uint32_t stride);

#endif
