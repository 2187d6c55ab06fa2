/* The names by which a humanoid's joints can be found, whatever its model calls them: VRM's, behind an '@'. */
#ifndef AG_BASE_ROLE_NAMES_H
#define AG_BASE_ROLE_NAMES_H

#include "base/suggest.h"

/* The trunk's come first, and then those of the left side and of the right, in the order of ag_limb_part. */
enum { AG_NAMED_ROOT, AG_NAMED_HIPS, AG_NAMED_SPINE, AG_NAMED_CHEST, AG_NAMED_NECK, AG_NAMED_HEAD, AG_NAMED_LIMBS };
enum { AG_ROLE_NAME_COUNT = 52 };

extern const char *const ag_role_names[AG_ROLE_NAME_COUNT];

/* The last step of a suggestion for an unknown joint. If a role was wanted, it says that the model lacks it, or which
 * role was meant. */
void ag_suggest_role(ag_suggestion *suggestion);

#endif
