#include "godot_values.h"

#include <stdlib.h>
#include <string.h>

gd_native gd_name(const char *text) {
  gd_native name;
  gd.string_name_new_with_utf8_chars(&name, text);
  return name;
}

void gd_release(gd_type type, void *native) {
  gd_destructor destructor = gd.variant_get_ptr_destructor(type);
  if (destructor)
    destructor(native);
}

gd_variant gd_wrap(gd_type type, const void *native) {
  gd_variant value;
  gd.get_variant_from_type_constructor(type)(&value, native);
  return value;
}

void gd_unwrap(gd_type type, const gd_variant *value, void *native) {
  gd.get_variant_to_type_constructor(type)(native, value);
}

static gd_variant wrap_and_release(gd_type type, gd_native native) {
  gd_variant value = gd_wrap(type, &native);
  gd_release(type, &native);
  return value;
}

/* For the methods of arrays that give an int or nothing. `argument` may be NULL. */
static int64_t call(gd_variant *array, const char *method, const gd_variant *argument) {
  gd_native name = gd_name(method);
  gd_variant result;
  gd_call_error error;
  int64_t number = 0;
  gd.variant_call(array, &name, &argument, argument ? 1 : 0, &result, &error);
  if (gd.variant_get_type(&result) == GD_INT)
    gd_unwrap(GD_INT, &result, &number);
  gd_release(GD_STRING_NAME, &name);
  return number;
}

gd_variant gd_empty(gd_type type) {
  gd_variant value;
  gd_call_error error;
  gd.variant_construct(type, &value, NULL, 0, &error);
  return value;
}

gd_variant gd_bool(bool value) { return gd_wrap(GD_BOOL, &value); }

gd_variant gd_int(int64_t value) { return gd_wrap(GD_INT, &value); }

gd_variant gd_float(double value) { return gd_wrap(GD_FLOAT, &value); }

gd_variant gd_vector2(double x, double y) { return gd_wrap(GD_VECTOR2, (float[]){(float)x, (float)y}); }

gd_variant gd_vector2i(int32_t x, int32_t y) { return gd_wrap(GD_VECTOR2I, (int32_t[]){x, y}); }

gd_variant gd_string(const char *text) {
  gd_native string;
  gd.string_new_with_utf8_chars(&string, text ? text : "");
  return wrap_and_release(GD_STRING, string);
}

/* A packed array that shares its items with no other, so writing to it copies nothing. False if it is left empty. */
static bool allocate(gd_type type, size_t count, gd_native *native) {
  gd_variant array = gd_empty(type), size = gd_int((int64_t)count);
  bool has_room = call(&array, "resize", &size) == 0;
  gd_unwrap(type, &array, native);
  gd.variant_destroy(&array);
  return has_room && count > 0;
}

gd_variant gd_bytes(const void *bytes, size_t size) { return gd_byte_rows(bytes, size, size, 1); }

gd_variant gd_byte_rows(const uint8_t *first, size_t length, size_t stride, size_t rows) {
  if (!first)
    return gd_empty(GD_BYTES);
  gd_native array;
  if (allocate(GD_BYTES, length * rows, &array)) {
    uint8_t *bytes = gd.packed_byte_array_operator_index(&array, 0);
    for (size_t row = 0; row < rows; row++)
      memcpy(bytes + (row * length), first + (row * stride), length);
  }
  return wrap_and_release(GD_BYTES, array);
}

gd_variant gd_points(const float *points, size_t count) {
  if (!points)
    return gd_empty(GD_POINTS);
  gd_native array;
  if (allocate(GD_POINTS, count, &array))
    memcpy(gd.packed_vector2_array_operator_index(&array, 0), points, 2 * count * sizeof *points);
  return wrap_and_release(GD_POINTS, array);
}

void gd_append(gd_variant *array, gd_variant item) {
  call(array, "append", &item);
  gd.variant_destroy(&item);
}

void gd_put(gd_variant *dictionary, const char *key, gd_variant item) {
  gd_variant name = gd_string(key);
  bool is_valid = false;
  gd.variant_set(dictionary, &name, &item, &is_valid);
  gd.variant_destroy(&name);
  gd.variant_destroy(&item);
}

static bool read_text(const gd_native *string, gd_contents *contents) {
  int64_t length = gd.string_to_utf8_chars(string, NULL, 0);
  contents->text = calloc((size_t)length + 1, 1);
  if (contents->text)
    gd.string_to_utf8_chars(string, contents->text, length);
  return contents->text != NULL;
}

static bool read_points(const gd_native *array, gd_contents *contents) {
  const float *points = gd.packed_vector2_array_operator_index_const(array, 0);
  contents->points = calloc(2 * contents->count, sizeof *contents->points);
  for (size_t i = 0; contents->points && i < 2 * contents->count; i++)
    contents->points[i] = points[i];
  return contents->points != NULL;
}

bool gd_read(gd_variant *value, gd_contents *contents) {
  union {
    bool truth;
    int64_t whole;
    double real;
    gd_native other;
  } native;
  gd_type type = gd.variant_get_type(value);
  bool is_read = true;
  gd_unwrap(type, value, &native);
  *contents = (gd_contents){.count = type == GD_BYTES || type == GD_POINTS ? (size_t)call(value, "size", NULL) : 0};
  if (type == GD_BOOL)
    contents->number = native.truth;
  else if (type == GD_INT)
    contents->number = (double)native.whole;
  else if (type == GD_FLOAT)
    contents->number = native.real;
  else if (type == GD_STRING)
    is_read = read_text(&native.other, contents);
  else if (type == GD_POINTS && contents->count)
    is_read = read_points(&native.other, contents);
  else if (type == GD_BYTES && contents->count)
    contents->bytes = gd.packed_byte_array_operator_index_const(&native.other, 0);
  gd_release(type, &native);
  return is_read;
}

void gd_forget(gd_contents *contents) {
  free(contents->text);
  free(contents->points);
}
