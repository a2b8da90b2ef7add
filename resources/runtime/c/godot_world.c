#include "godot_world.h"

#include "godot_records.h"

#include <math.h>

/* `in` holds the arguments that the table at the end lists, each of its type. */
#define METHOD(name) static gd_variant name(MAY_BE_UNUSED gd_world *self, MAY_BE_UNUSED const gd_contents *in)
#define MAY_BE_UNUSED __attribute__((unused))

enum { LONGEST = INT32_MAX / 2 };

/* Rounds down. What an int cannot hold stays far outside the world, as does a NaN. */
static int whole(double number) {
  if (isnan(number) || number >= INT32_MAX)
    return INT32_MAX;
  if (number <= -INT32_MAX)
    return -INT32_MAX;
  return (int)number - ((int)number > number);
}

/* Too short to reach the world from a coordinate that `whole` has cut down. */
static int length(double number) {
  if (isnan(number))
    return -1;
  return number < LONGEST ? whole(number) : LONGEST;
}

/* From the arguments of SPRITE. It is empty unless there are one or four bytes for each pixel. */
static silt_sprite sprite(const gd_contents *in) {
  silt_sprite placed = {.x = in[3].number, .y = in[4].number, .angle = in[5].number, .scale = in[6].number};
  placed.flip_x = whole(in[7].number);
  placed.flip_y = whole(in[8].number);
  placed.threshold = whole(in[9].number);
  double area = in[1].number * in[2].number, size = (double)in[0].count;
  if (in[1].number > 0 && in[2].number > 0 && size <= INT32_MAX && (size == area || size == 4 * area)) {
    placed.width = whole(in[1].number);
    placed.height = whole(in[2].number);
    placed.step = size == area ? 1 : 4;
    placed.alpha = in[0].bytes + placed.step - 1;
  }
  return placed;
}

/* Loading and running */

/* A level that is refused leaves the world as it was. */
METHOD(load) {
  silt_world *world = silt_load(in[0].bytes, in[0].count);
  if (world) {
    silt_free(self->world);
    *self = (gd_world){.world = world};
  }
  return gd_bool(world != NULL);
}

METHOD(error) { return gd_string(silt_error()); }

METHOD(save) {
  size_t size = 0;
  const void *level = silt_save(self->world, &size);
  return gd_bytes(level, size);
}

METHOD(step) {
  silt_step(self->world, whole(in[0].number));
  return gd_empty(GD_NIL);
}

METHOD(failure) { return gd_string(silt_failure(self->world)); }

METHOD(checksum) { return gd_int((int64_t)silt_checksum(self->world)); }

/* The level */

METHOD(width) { return gd_int(silt_width(self->world)); }

METHOD(height) { return gd_int(silt_height(self->world)); }

METHOD(tick) { return gd_int(silt_tick(self->world)); }

METHOD(gravity) { return gd_float(silt_gravity(self->world)); }

METHOD(closed_edges) { return gd_int(silt_closed_edges(self->world)); }

METHOD(materials) {
  int count = 0;
  const silt_material *first = silt_materials(self->world, &count);
  gd_variant list = gd_empty(GD_ARRAY);
  for (int i = 0; i < count; i++)
    gd_append(&list, gd_material(&first[i]));
  return list;
}

METHOD(markers) {
  int count = 0;
  const silt_marker *first = silt_markers(self->world, &count);
  gd_variant list = gd_empty(GD_ARRAY);
  for (int i = 0; i < count; i++)
    gd_append(&list, gd_marker(&first[i]));
  return list;
}

/* Edits */

METHOD(carve_circle) {
  silt_carve_circle(self->world, whole(in[0].number), whole(in[1].number), length(in[2].number));
  return gd_empty(GD_NIL);
}

METHOD(deposit_circle) {
  int x = whole(in[1].number), y = whole(in[2].number);
  return gd_bool(silt_deposit_circle(self->world, in[0].text, x, y, length(in[3].number)));
}

METHOD(paint_circle) {
  return gd_bool(silt_paint_circle(self->world, in[0].text, in[1].text, in[2].number, in[3].number, in[4].number));
}

METHOD(paint_rect) {
  silt_rect rect = {whole(in[2].number), whole(in[3].number), length(in[4].number), length(in[5].number)};
  return gd_bool(silt_paint_rect(self->world, in[0].text, in[1].text, rect.x, rect.y, rect.width, rect.height));
}

METHOD(paint_polygon) {
  return gd_bool(silt_paint_polygon(self->world, in[0].text, in[1].text, in[2].points, whole((double)in[2].count)));
}

METHOD(paint_stroke) {
  int count = whole((double)in[2].count);
  return gd_bool(silt_paint_stroke(self->world, in[0].text, in[1].text, in[2].points, count, in[3].number));
}

METHOD(paint_sprite) {
  silt_sprite placed = sprite(&in[2]);
  return gd_bool(placed.alpha && silt_paint_sprite(self->world, in[0].text, in[1].text, &placed));
}

METHOD(blast) {
  silt_blast(self->world, in[0].number, in[1].number, in[2].number);
  return gd_empty(GD_NIL);
}

METHOD(switch_named) { return gd_bool(silt_switch(self->world, in[0].text, whole(in[1].number))); }

/* Queries */

METHOD(material_at) { return gd_string(silt_material_at(self->world, whole(in[0].number), whole(in[1].number))); }

METHOD(is_solid) { return gd_bool(silt_is_solid(self->world, whole(in[0].number), whole(in[1].number))); }

METHOD(surface) { return gd_int(silt_surface(self->world, whole(in[0].number), whole(in[1].number))); }

METHOD(raycast) { return gd_hit(silt_raycast(self->world, in[0].number, in[1].number, in[2].number, in[3].number)); }

METHOD(overlap) {
  silt_sprite placed = sprite(in);
  return gd_int(placed.alpha ? silt_overlap(self->world, &placed) : SILT_CLEAR);
}

METHOD(volume) {
  silt_rect rect = {whole(in[1].number), whole(in[2].number), length(in[3].number), length(in[4].number)};
  return gd_float(silt_volume(self->world, in[0].text, rect.x, rect.y, rect.width, rect.height));
}

METHOD(cells) {
  return gd_bytes(silt_cells(self->world), (size_t)silt_width(self->world) * (size_t)silt_height(self->world));
}

/* The picture, colliders and events */

/* Gives only the dirty rectangles, so that no more of a large picture is copied than `pixels` is asked for. */
METHOD(view) {
  silt_view(self->world, whole(in[0].number), whole(in[1].number), length(in[2].number), length(in[3].number));
  return gd_empty(GD_NIL);
}

METHOD(draw) {
  self->picture = silt_draw(self->world, whole(in[0].number));
  gd_variant list = gd_empty(GD_ARRAY);
  for (int32_t i = 0; self->picture && i < self->picture->dirty_count; i++)
    gd_append(&list, gd_wrap(GD_RECT2I, &self->picture->dirty[i]));
  return list;
}

/* The RGBA of a rectangle as it was last drawn, or nothing unless it is all inside the world. */
METHOD(pixels) {
  int64_t x = whole(in[0].number), y = whole(in[1].number), columns = whole(in[2].number), rows = whole(in[3].number);
  int64_t across = silt_width(self->world), down = silt_height(self->world);
  if (!self->picture || x < 0 || y < 0 || columns <= 0 || rows <= 0 || x + columns > across || y + rows > down)
    return gd_empty(GD_BYTES);
  const uint8_t *corner = self->picture->rgba + (4 * (y * across + x));
  return gd_byte_rows(corner, 4 * (size_t)columns, 4 * (size_t)across, (size_t)rows);
}

METHOD(next_chunk) { return gd_chunk(silt_next_chunk(self->world)); }

METHOD(next_event) { return gd_event(silt_next_event(self->world)); }

/* Even a cell's coordinates are floats, because Godot turns a NaN into the int 0 on some processors. */
// clang-format off
#define POINT {GD_FLOAT, "x"}, {GD_FLOAT, "y"}
#define CIRCLE POINT, {GD_FLOAT, "radius"}
#define RECT POINT, {GD_FLOAT, "width"}, {GD_FLOAT, "height"}
#define PAINT {GD_STRING, "material"}, {GD_STRING, "over"}
#define SPRITE {GD_BYTES, "pixels"}, {GD_INT, "width"}, {GD_INT, "height"}, POINT, {GD_FLOAT, "angle"}, \
  {GD_FLOAT, "scale"}, {GD_BOOL, "flip_x"}, {GD_BOOL, "flip_y"}, {GD_INT, "threshold"}
// clang-format on

const gd_method GD_WORLD_METHODS[] = {
    {"load", load, GD_BOOL, {{GD_BYTES, "level"}}},
    {"error", error, GD_STRING, {{0}}},
    {"save", save, GD_BYTES, {{0}}},
    {"step", step, GD_NIL, {{GD_INT, "ticks"}}},
    {"failure", failure, GD_STRING, {{0}}},
    {"checksum", checksum, GD_INT, {{0}}},
    {"width", width, GD_INT, {{0}}},
    {"height", height, GD_INT, {{0}}},
    {"tick", tick, GD_INT, {{0}}},
    {"gravity", gravity, GD_FLOAT, {{0}}},
    {"closed_edges", closed_edges, GD_INT, {{0}}},
    {"materials", materials, GD_ARRAY, {{0}}},
    {"markers", markers, GD_ARRAY, {{0}}},
    {"carve_circle", carve_circle, GD_NIL, {CIRCLE}},
    {"deposit_circle", deposit_circle, GD_BOOL, {{GD_STRING, "material"}, CIRCLE}},
    {"paint_circle", paint_circle, GD_BOOL, {PAINT, CIRCLE}},
    {"paint_rect", paint_rect, GD_BOOL, {PAINT, RECT}},
    {"paint_polygon", paint_polygon, GD_BOOL, {PAINT, {GD_POINTS, "points"}}},
    {"paint_stroke", paint_stroke, GD_BOOL, {PAINT, {GD_POINTS, "points"}, {GD_FLOAT, "radius"}}},
    {"paint_sprite", paint_sprite, GD_BOOL, {PAINT, SPRITE}},
    {"blast", blast, GD_NIL, {CIRCLE}},
    {"switch", switch_named, GD_BOOL, {{GD_STRING, "name"}, {GD_INT, "ticks"}}},
    {"material_at", material_at, GD_STRING, {POINT}},
    {"is_solid", is_solid, GD_BOOL, {POINT}},
    {"surface", surface, GD_INT, {POINT}},
    {"raycast", raycast, GD_DICTIONARY, {POINT, {GD_FLOAT, "to_x"}, {GD_FLOAT, "to_y"}}},
    {"overlap", overlap, GD_INT, {SPRITE}},
    {"volume", volume, GD_FLOAT, {{GD_STRING, "material"}, RECT}},
    {"cells", cells, GD_BYTES, {{0}}},
    {"view", view, GD_NIL, {RECT}},
    {"draw", draw, GD_ARRAY, {{GD_BOOL, "sky"}}},
    {"pixels", pixels, GD_BYTES, {RECT}},
    {"next_chunk", next_chunk, GD_DICTIONARY, {{0}}},
    {"next_event", next_event, GD_DICTIONARY, {{0}}},
    {0},
};
