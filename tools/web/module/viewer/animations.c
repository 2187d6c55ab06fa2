/* Lists a model's animations, from which the page lets one pick a clip. */
#include "../module.h"

/* Returns NULL past the last. */
EXPORT const char *js_animation_name(const ag_model *model, ag_animation id) {
    ag_animation_info info;
    return ag_describe_animation(model, id, &info) == AG_OK ? info.name : NULL;
}
