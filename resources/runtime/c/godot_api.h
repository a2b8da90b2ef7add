/* The part of Godot's GDExtension interface that the extension calls, as 64-bit, single-precision builds lay it out.
 * All of it dates from Godot 4.2 or before. The order of every record's fields is Godot's. */
#ifndef SILT_GODOT_API_H
#define SILT_GODOT_API_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
  GD_NIL = 0,
  GD_BOOL = 1,
  GD_INT = 2,
  GD_FLOAT = 3,
  GD_STRING = 4,
  GD_VECTOR2 = 5,
  GD_VECTOR2I = 6,
  GD_RECT2I = 8,
  GD_STRING_NAME = 21,
  GD_DICTIONARY = 27,
  GD_ARRAY = 28,
  GD_BYTES = 29,  /* PackedByteArray */
  GD_POINTS = 35, /* PackedVector2Array */
} gd_type;

typedef struct {
  uint64_t opaque[3];
} gd_variant;

/* Room for a value of any of those types, outside a variant. */
typedef struct {
  uint64_t opaque[2];
} gd_native;

typedef enum { GD_OK = 0, GD_WRONG_ARGUMENT = 2, GD_TOO_MANY = 3, GD_TOO_FEW = 4, GD_NO_INSTANCE = 5 } gd_status;

typedef struct {
  gd_status status;
  int32_t argument, expected;
} gd_call_error;

typedef struct { // NOLINT(clang-analyzer-optin.performance.Padding)
  gd_type type;
  const gd_native *name, *class_name;
  uint32_t hint;
  const gd_native *hint_text;
  uint32_t usage;
} gd_property_info;

typedef struct {
  const gd_native *name;
  const void *context;
  void (*call)(const void *context, void *instance, const gd_variant *const *arguments, int64_t count,
               gd_variant *result, gd_call_error *error);
  void (*typed_call)(const void *context, void *instance, const void *const *arguments, void *result);
  uint32_t flags;
  bool has_result;
  const gd_property_info *result;
  int32_t result_metadata;
  uint32_t argument_count;
  const gd_property_info *arguments;
  const int32_t *argument_metadata;
  uint32_t default_count;
  const gd_variant *const *defaults;
} gd_method_info;

typedef struct {
  bool is_virtual, is_abstract, is_exposed;
  void *unused_hooks[11];
  void *(*create)(void *context);
  void (*destroy)(void *context, void *instance);
  void *more_unused_hooks[5];
  void *context;
} gd_class_info;

enum { GD_SCENE_LEVEL = 2 };

typedef struct {
  int32_t first_level;
  void *context;
  void (*start)(void *context, int32_t level);
  void (*stop)(void *context, int32_t level);
} gd_lifecycle;

typedef void (*gd_function)(void);
typedef gd_function (*gd_lookup)(const char *name);
typedef void (*gd_converter)(void *to, const void *from);
typedef void (*gd_destructor)(void *native);

/* Each is named as Godot names it. Whatever one writes to must hold nothing yet, or that leaks. */
typedef struct {
  gd_converter (*get_variant_from_type_constructor)(gd_type type);
  gd_converter (*get_variant_to_type_constructor)(gd_type type);
  gd_destructor (*variant_get_ptr_destructor)(gd_type type);
  gd_type (*variant_get_type)(const gd_variant *value);
  bool (*variant_can_convert_strict)(gd_type from, gd_type to);
  void (*variant_construct)(gd_type type, gd_variant *result, const gd_variant *const *arguments, int32_t count,
                            gd_call_error *error);
  void (*variant_call)(gd_variant *self, const gd_native *method, const gd_variant *const *arguments, int64_t count,
                       gd_variant *result, gd_call_error *error);
  void (*variant_set)(gd_variant *self, const gd_variant *key, const gd_variant *value, bool *is_valid);
  void (*variant_destroy)(gd_variant *value);
  void (*string_new_with_utf8_chars)(gd_native *result, const char *text);
  void (*string_name_new_with_utf8_chars)(gd_native *result, const char *text);
  int64_t (*string_to_utf8_chars)(const gd_native *string, char *text, int64_t room);
  void *(*packed_byte_array_operator_index)(gd_native *array, int64_t index);
  void *(*packed_vector2_array_operator_index)(gd_native *array, int64_t index);
  const void *(*packed_byte_array_operator_index_const)(const gd_native *array, int64_t index);
  const void *(*packed_vector2_array_operator_index_const)(const gd_native *array, int64_t index);
  void *(*classdb_construct_object)(const gd_native *class_name);
  void (*object_set_instance)(void *object, const gd_native *class_name, void *instance);
  void (*classdb_register_extension_class2)(void *library, const gd_native *name, const gd_native *parent,
                                            const gd_class_info *info);
  void (*classdb_register_extension_class_method)(void *library, const gd_native *class_name,
                                                  const gd_method_info *info);
  void (*classdb_unregister_extension_class)(void *library, const gd_native *name);
} gd_api;

extern gd_api gd;

/* Fills in `gd`. False if this Godot lacks any of it. */
bool gd_connect(gd_lookup lookup);

#endif
