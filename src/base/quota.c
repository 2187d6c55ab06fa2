#include "base/quota.h"

static void *allocate(size_t size, void *user) {
    ag_quota *quota = user;
    quota->exceeded |= size > quota->left;
    void *block = size > quota->left ? NULL : ag_allocate(&quota->source, size);
    if (block) quota->left -= size;
    return block;
}

static void release(void *block, size_t size, void *user) {
    ag_quota *quota = user;
    quota->left += size;
    ag_release(&quota->source, block, size);
}

ag_allocator ag_quota_allocator(ag_quota *quota) { return (ag_allocator){allocate, release, quota}; }
