/* An allocator that passes requests on to another, for as long as no more than so many bytes are held. */
#ifndef AG_BASE_QUOTA_H
#define AG_BASE_QUOTA_H

#include "base/memory.h"

typedef struct ag_quota {
    ag_memory source; /* it may release the quota's blocks too */
    size_t left;
    bool exceeded;
} ag_quota;

ag_allocator ag_quota_allocator(ag_quota *quota);

#endif
