/* The game's edits. The core takes numbers on trust, so whatever is no place at all stops here. */
#include <math.h>
#include <string.h>

#include "host.h"

/* Farther than any int, and near enough that products of two fit. */
bool is_a_place(double value) { return fabs(value) <= 4e9; }

static int lower(char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; }

/* A level's names are in lower case. */
static bool is_named(const char *own, const char *name) {
  while (*own && *own == lower(*name)) {
    own++;
    name++;
  }
  return !*own && !*name;
}

int material_named(const silt_world *world, const char *name, bool or_all) {
  if (name && or_all && is_named("all", name)) {
    return EVERY_MATERIAL;
  }
  for (int id = 0; name && world && id < world->record.material_count; id++) {
    if (is_named(world->materials[id].name, name)) {
      return id;
    }
  }
  fail("the level has no material called \"%\"", name ? name : "");
  return NO_MATERIAL;
}

bool cover_sprite(silt_world *world, const silt_sprite *sprite, Slot *box) {
  if (!sprite || !sprite->alpha || sprite->width < 1 || sprite->height < 1 || sprite->step < 1 ||
      sprite->width > MAX_SIDE || sprite->height > MAX_SIDE || sprite->step > MAX_SIDE || !is_a_place(sprite->x) ||
      !is_a_place(sprite->y) || !is_a_place(sprite->angle) ||
      !(sprite->scale >= 1.0 / MAX_SCALE && sprite->scale <= MAX_SCALE)) {
    return false;
  }
  int64_t bytes = ((int64_t)sprite->width * sprite->height - 1) * sprite->step + 1;
  return RUN(world, CORE_COVER_PICTURE, box, real(sprite->x), real(sprite->y), real(sprite->angle), real(sprite->scale),
             whole(!!sprite->flip_x), whole(!!sprite->flip_y), whole(sprite->width), whole(sprite->height),
             address(sprite->alpha), whole(bytes), whole(sprite->step), whole(sprite->threshold));
}

static bool is_a_radius(double radius) { return radius >= 0 && is_a_place(radius); }

static bool cover_path(silt_world *world, const double *points, int count, double radius, bool closed, Slot *box) {
  bool sound = points && count >= (closed ? 3 : 1) && is_a_radius(radius);
  for (int64_t nth = 0; sound && nth < 2 * (int64_t)count; nth++) {
    sound = is_a_place(points[nth]);
  }
  return sound &&
         RUN(world, CORE_COVER_PATH, box, address(points), whole(count), whole(2), real(radius), whole(closed));
}

/* `box` is NULL if nothing was covered. */
static int paint(silt_world *world, const char *material, const char *over, const Slot *box) {
  int new_id = material_named(world, material, false), old_id = material_named(world, over, true);
  if (new_id == NO_MATERIAL || old_id == NO_MATERIAL) {
    return 0;
  }
  if (box) {
    RUN(world, CORE_PAINT, NULL, box[0], box[1], box[2], box[3], whole(new_id), whole(old_id));
  }
  return 1;
}

int silt_paint_circle(silt_world *world, const char *material, const char *over, double x, double y, double radius) {
  Slot box[4];
  bool covered = is_a_place(x) && is_a_place(y) && is_a_radius(radius) &&
                 RUN(world, CORE_COVER_CIRCLE, box, real(x), real(y), real(radius));
  return paint(world, material, over, covered ? box : NULL);
}

void silt_carve_circle(silt_world *world, int x, int y, int radius) {
  silt_paint_circle(world, "air", "all", x, y, radius);
}

int silt_deposit_circle(silt_world *world, const char *material, int x, int y, int radius) {
  return silt_paint_circle(world, material, "air", x, y, radius);
}

int silt_paint_rect(silt_world *world, const char *material, const char *over, int x, int y, int width, int height) {
  Slot box[4];
  bool covered =
      RUN(world, CORE_COVER_RECT, box, whole(x), whole(y), whole((int64_t)x + width), whole((int64_t)y + height));
  return paint(world, material, over, covered ? box : NULL);
}

int silt_paint_polygon(silt_world *world, const char *material, const char *over, const double *points, int count) {
  Slot box[4];
  return paint(world, material, over, cover_path(world, points, count, 0, true, box) ? box : NULL);
}

int silt_paint_stroke(silt_world *world, const char *material, const char *over, const double *points, int count,
                      double radius) {
  Slot box[4];
  return paint(world, material, over, cover_path(world, points, count, radius, false, box) ? box : NULL);
}

int silt_paint_sprite(silt_world *world, const char *material, const char *over, const silt_sprite *sprite) {
  Slot box[4];
  return paint(world, material, over, cover_sprite(world, sprite, box) ? box : NULL);
}

void silt_blast(silt_world *world, double x, double y, double radius) {
  if (is_a_place(x) && is_a_place(y) && is_a_radius(radius)) {
    RUN(world, CORE_BLAST, NULL, real(x), real(y), real(radius));
  }
}

int silt_switch(silt_world *world, const char *name, int ticks) {
  for (int64_t nth = 0; is_running(world) && name && *name && nth < length_of(world, ROW_SOURCE_NAMES); nth++) {
    int64_t start = ((const int64_t *)items_of(world, ROW_SOURCE_NAMES))[nth];
    if (is_named(text_at(world, start), name)) {
      return RUN(world, CORE_SWITCH, NULL, whole(start), whole(ticks));
    }
  }
  return fail("the level has no emitter or drain called \"%\"", name ? name : "");
}
