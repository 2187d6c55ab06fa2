/* The few functions of cJSON that the module needs, since Debian has no cJSON for WebAssembly. The library builds its
 * trees itself, so it needs neither the parser nor the printer. */
#include "json/json.h"

#include <string.h>

static cJSON_bool has_type(const cJSON *item, int types) { return item && item->type & types; }

cJSON_bool cJSON_IsArray(const cJSON *const item) { return has_type(item, cJSON_Array); }
cJSON_bool cJSON_IsBool(const cJSON *const item) { return has_type(item, cJSON_True | cJSON_False); }
cJSON_bool cJSON_IsFalse(const cJSON *const item) { return has_type(item, cJSON_False); }
cJSON_bool cJSON_IsNull(const cJSON *const item) { return has_type(item, cJSON_NULL); }
cJSON_bool cJSON_IsNumber(const cJSON *const item) { return has_type(item, cJSON_Number); }
cJSON_bool cJSON_IsObject(const cJSON *const item) { return has_type(item, cJSON_Object); }
cJSON_bool cJSON_IsRaw(const cJSON *const item) { return has_type(item, cJSON_Raw); }
cJSON_bool cJSON_IsString(const cJSON *const item) { return has_type(item, cJSON_String); }
cJSON_bool cJSON_IsTrue(const cJSON *const item) { return has_type(item, cJSON_True); }

int cJSON_GetArraySize(const cJSON *array) {
    int size = 0;
    for (const cJSON *item = array ? array->child : NULL; item; item = item->next) size++;
    return size;
}

cJSON *cJSON_GetArrayItem(const cJSON *array, int index) {
    cJSON *item = array && index >= 0 ? array->child : NULL;
    while (item && index--) item = item->next;
    return item;
}

cJSON *cJSON_GetObjectItemCaseSensitive(const cJSON *const object, const char *const string) {
    for (cJSON *item = object ? object->child : NULL; item && item->string; item = item->next)
        if (!strcmp(item->string, string)) return item;
    return NULL;
}

/* As in cJSON, the first item's `prev` points to the last item. */
cJSON_bool cJSON_AddItemToArray(cJSON *array, cJSON *item) {
    item->next = NULL;
    if (array->child) {
        item->prev = array->child->prev;
        item->prev->next = item;
    } else {
        array->child = item;
    }
    array->child->prev = item;
    return true;
}

cJSON *cJSON_DetachItemViaPointer(cJSON *parent, cJSON *const item) {
    *(item == parent->child ? &parent->child : &item->prev->next) = item->next;
    cJSON *after = item->next ? item->next : parent->child;
    if (after) after->prev = item->prev;
    item->next = item->prev = NULL;
    return item;
}
