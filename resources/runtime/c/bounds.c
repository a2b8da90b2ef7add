/* Holds a level's arrays to the bounds that the core declares for them. The core itself checks no index. */
#include <string.h>

#include "host.h"

static const size_t SIZES[] = {[U8] = 1, [I16] = 2, [U16] = 2, [I32] = 4, [U32] = 4, [I64] = 8, [F32] = 4, [F64] = 8};

static double number_at(const void *items, const Array *array, const Field *field, int64_t row, int nth) {
  union {
    uint8_t u8;
    int16_t i16;
    uint16_t u16;
    int32_t i32;
    uint32_t u32;
    int64_t i64;
    float f32;
    double f64;
  } value = {.i64 = 0};
  size_t size = SIZES[field->number];
  memcpy(&value, (const char *)items + (size_t)row * array->item_size + field->offset + nth * size, size);
  const double numbers[] = {value.u8,  value.i16,         value.u16, value.i32,
                            value.u32, (double)value.i64, value.f32, value.f64};
  return numbers[field->number];
}

static bool refuse(const Array *array) { return fail("the level is damaged: \"%\" is out of bounds", array->name); }

bool check_rows(const Array *array, int64_t rows) {
  return (rows >= array->least_rows && rows <= array->most_rows) || refuse(array);
}

bool check_items(const silt_world *world, const Array *array, const void *items, int64_t rows) {
  int64_t materials = world->record.material_count;
  if (array->per_material && rows < (array->per_material == 2 ? materials * materials : materials)) {
    return refuse(array);
  }
  for (const Field *field = &FIELDS[array->first_field]; field < &FIELDS[array->first_field + array->field_count];
       field++) {
    double high = field->index_into == PLAIN         ? field->high
                  : field->index_into == MATERIAL_ID ? (double)materials - 1
                                                     : (double)length_of(world, field->index_into) - 1;
    for (int64_t row = 0; row < rows; row++) {
      for (int nth = 0; nth < field->repeat; nth++) {
        double value = number_at(items, array, field, row, nth);
        if (!(value >= field->low && value <= high)) {
          return refuse(array);
        }
      }
    }
  }
  return true;
}

/* For a table of the rulebook that is in place, which has passed `check_items`. */
bool check_kinds(const silt_world *world, int row) {
  const Array *array = &ARRAYS[row];
  const Material *materials = items_of(world, ROW_MATERIALS);
  for (const Field *field = &FIELDS[array->first_field]; field < &FIELDS[array->first_field + array->field_count];
       field++) {
    for (int64_t item = 0; field->kinds && item < length_of(world, row); item++) {
      if (!(field->kinds >> materials[(int)number_at(items_of(world, row), array, field, item, 0)].kind & 1)) {
        return refuse(array);
      }
    }
  }
  return true;
}
