#include "godot_api.h"

#include <stddef.h>
#include <string.h>

#define ENTRY(name) {#name, offsetof(gd_api, name)}

static const struct {
  const char *name;
  size_t offset;
} ENTRIES[] = {
    ENTRY(get_variant_from_type_constructor),
    ENTRY(get_variant_to_type_constructor),
    ENTRY(variant_get_ptr_destructor),
    ENTRY(variant_get_type),
    ENTRY(variant_can_convert_strict),
    ENTRY(variant_construct),
    ENTRY(variant_call),
    ENTRY(variant_set),
    ENTRY(variant_destroy),
    ENTRY(string_new_with_utf8_chars),
    ENTRY(string_name_new_with_utf8_chars),
    ENTRY(string_to_utf8_chars),
    ENTRY(packed_byte_array_operator_index),
    ENTRY(packed_vector2_array_operator_index),
    ENTRY(packed_byte_array_operator_index_const),
    ENTRY(packed_vector2_array_operator_index_const),
    ENTRY(classdb_construct_object),
    ENTRY(object_set_instance),
    ENTRY(classdb_register_extension_class2),
    ENTRY(classdb_register_extension_class_method),
    ENTRY(classdb_unregister_extension_class),
};

_Static_assert(sizeof ENTRIES / sizeof *ENTRIES == sizeof(gd_api) / sizeof(gd_function), "a function has no entry");

gd_api gd;

bool gd_connect(gd_lookup lookup) {
  for (size_t i = 0; i < sizeof ENTRIES / sizeof *ENTRIES; i++) {
    gd_function function = lookup(ENTRIES[i].name);
    if (!function)
      return false;
    memcpy((char *)&gd + ENTRIES[i].offset, (const void *)&function, sizeof function);
  }
  return true;
}
