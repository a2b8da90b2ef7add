/* Makes and reads Godot's values. The caller owns each that is returned. One that is passed by value is used up. */
#ifndef SILT_GODOT_VALUES_H
#define SILT_GODOT_VALUES_H

#include "godot_api.h"

#include <stddef.h>

gd_native gd_name(const char *text);
void gd_release(gd_type type, void *native);
gd_variant gd_wrap(gd_type type, const void *native);
/* The variant must be of that type. */
void gd_unwrap(gd_type type, const gd_variant *value, void *native);

/* Such as 0, "" or {}. */
gd_variant gd_empty(gd_type type);
gd_variant gd_bool(bool value);
gd_variant gd_int(int64_t value);
gd_variant gd_float(double value);
gd_variant gd_vector2(double x, double y);
gd_variant gd_vector2i(int32_t x, int32_t y);

/* These give an empty value for NULL, or if memory runs out. */
gd_variant gd_string(const char *text);
gd_variant gd_bytes(const void *bytes, size_t size);
/* The first `length` bytes of rows that start `stride` apart. */
gd_variant gd_byte_rows(const uint8_t *first, size_t length, size_t stride, size_t rows);
gd_variant gd_points(const float *points, size_t count);

void gd_append(gd_variant *array, gd_variant item);
void gd_put(gd_variant *dictionary, const char *key, gd_variant item);

/* A variant's contents, as C takes them. */
typedef struct {
  double number;        /* of a bool, an int or a float */
  char *text;           /* of a string */
  double *points;       /* x, y, x, y and so on */
  const uint8_t *bytes; /* which last as long as the variant */
  size_t count;         /* of points or bytes */
} gd_contents;

/* False if memory runs out. Either way, `gd_forget` frees what it has read. */
bool gd_read(gd_variant *value, gd_contents *contents);
void gd_forget(gd_contents *contents);

#endif
