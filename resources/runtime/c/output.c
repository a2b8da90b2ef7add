/* What a world hands its game, turned from the core's lists into the header's structs. */
#include <string.h>

#include "host.h"

void list_materials(silt_world *world) {
  const Material *materials = items_of(world, ROW_MATERIALS);
  const int64_t *names = items_of(world, ROW_NAMES);
  for (int id = 0; id < world->record.material_count; id++) {
    const Material *each = &materials[id];
    uint32_t color = (uint32_t)(each->red << 16 | each->green << 8 | each->blue);
    world->materials[id] = (silt_material){each->density,       each->friction, each->restitution,
                                           (int32_t)each->kind, color,          text_at(world, names[id])};
  }
}

bool list_markers(silt_world *world) {
  size_t count = (size_t)length_of(world, ROW_MARKERS);
  const Marker *each = items_of(world, ROW_MARKERS);
  if (!reserve(&world->markers, count * sizeof(silt_marker))) {
    return false;
  }
  for (silt_marker *marker = world->markers.data; count--; marker++, each++) {
    *marker = (silt_marker){each->x,
                            each->y,
                            each->width,
                            each->height,
                            text_at(world, each->name),
                            text_at(world, each->type),
                            text_at(world, each->properties)};
  }
  return true;
}

const silt_material *silt_materials(const silt_world *world, int *count) {
  if (count) {
    *count = world ? (int)world->record.material_count : 0;
  }
  return world ? world->materials : NULL;
}

const silt_marker *silt_markers(const silt_world *world, int *count) {
  if (count) {
    *count = world ? (int)length_of(world, ROW_MARKERS) : 0;
  }
  return world ? world->markers.data : NULL;
}

void silt_view(silt_world *world, int x, int y, int width, int height) {
  if (world) {
    world->view = (silt_rect){x, y, width, height};
  }
}

const silt_picture *silt_draw(silt_world *world, int sky) {
  if (!is_running(world)) {
    return NULL;
  }
  int64_t left = world->view.x, top = world->view.y;
  if (!RUN(world, CORE_DRAW, NULL, whole(!!sky), whole(!world->has_picture || world->has_sky != !!sky), whole(left),
           whole(top), whole(left + world->view.width), whole(top + world->view.height))) {
    return NULL;
  }
  world->has_picture = true;
  world->has_sky = sky;
  world->picture =
      (silt_picture){(int32_t)length_of(world, ROW_DIRTY), items_of(world, ROW_DIRTY), items_of(world, ROW_PICTURE)};
  return &world->picture;
}

/* Copies the core's last polygons, outlines first. Returns how many are outlines, or -1. */
static int32_t take_polygons(silt_world *world, Buffer *polygons, Buffer *points) {
  const Polygon *list = items_of(world, ROW_POLYGONS);
  size_t count = (size_t)length_of(world, ROW_POLYGONS),
         bytes = (size_t)length_of(world, ROW_POINTS) * 2 * sizeof(float);
  if (!reserve(polygons, count * sizeof(silt_polygon)) || !reserve(points, bytes)) {
    world->failure = OUT_OF_MEMORY;
    return -1;
  }
  const float *next = memcpy(points->data, items_of(world, ROW_POINTS), bytes);
  int32_t outlines = 0;
  for (size_t nth = 0; nth < count; nth++) {
    outlines += !list[nth].is_part;
  }
  silt_polygon *outline = polygons->data, *part = outline + outlines;
  for (const Polygon *each = list; each < list + count; next += 2 * each++->count) {
    *(each->is_part ? part++ : outline++) =
        (silt_polygon){(int32_t)each->value, (int32_t)each->is_hole, (int32_t)each->count, next};
  }
  return outlines;
}

const silt_chunk *silt_next_chunk(silt_world *world) {
  Slot place[2];
  if (!RUN(world, CORE_OUTLINE, place, whole(false)) || place[0].whole < 0) {
    return NULL;
  }
  int32_t outlines = take_polygons(world, &world->chunk_polygons, &world->chunk_points);
  if (outlines < 0) {
    return NULL;
  }
  const silt_polygon *polygons = world->chunk_polygons.data;
  world->chunk = (silt_chunk){(int32_t)place[0].whole,
                              (int32_t)place[1].whole,
                              outlines,
                              (int32_t)length_of(world, ROW_POLYGONS) - outlines,
                              polygons,
                              polygons + outlines};
  return &world->chunk;
}

const silt_event *silt_next_event(silt_world *world) {
  Slot ignored[2];
  if (!is_running(world) || !length_of(world, ROW_EVENTS) || !RUN(world, CORE_OUTLINE, ignored, whole(true))) {
    return NULL;
  }
  Event own = *(const Event *)items_of(world, ROW_EVENTS);
  int32_t outlines = take_polygons(world, &world->event_polygons, &world->event_points);
  if (!RUN(world, CORE_TAKE_EVENT, NULL)) {
    return NULL;
  }
  world->event = (silt_event){
      .x = own.x,
      .y = own.y,
      .angle = own.angle,
      .vx = own.vx,
      .vy = own.vy,
      .spin = own.spin,
      .mass = own.mass,
      .moment = own.moment,
      .radius = own.radius,
      .centre_x = own.centre_x,
      .centre_y = own.centre_y,
      .type = (int32_t)own.type,
      .tick = (int32_t)own.tick,
      .material = (int32_t)own.material,
      .width = (int32_t)own.width,
      .height = (int32_t)own.height,
      .part_count = (int32_t)length_of(world, ROW_POLYGONS) - outlines,
      .name = text_at(world, own.name),
      .rgba = items_of(world, ROW_PIECE),
      .parts = (const silt_polygon *)world->event_polygons.data + outlines,
  };
  return &world->event;
}
