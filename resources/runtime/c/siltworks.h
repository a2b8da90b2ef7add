/* The Siltworks runtime: plays a level that `siltworks export --to runtime` wrote, cell for cell as the editor does.
 *
 * Lengths are in cells, y points down, angles are radians clockwise, and 60 ticks make a second. Cell (x, y) covers
 * the points from x up to x + 1 and from y up to y + 1. Text is UTF-8.
 *
 * Worlds share nothing, so each may have its own thread. Any coordinate is harmless, even one that is no number, and
 * so is a null world. What a function returns by pointer belongs to the world: it is good until the next call of that
 * function, unless its comment says more. */
#ifndef SILTWORKS_H
#define SILTWORKS_H

#include <stddef.h>
#include <stdint.h>

#ifndef SILT_API
#define SILT_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define SILT_TICKS_PER_SECOND 60
#define SILT_CHUNK 64 /* the side of a chunk */

typedef struct silt_world silt_world;

/* Loading and running */

/* NULL if the bytes are refused. It keeps no pointer to them. */
SILT_API silt_world *silt_load(const void *bytes, size_t size);
/* Why this thread's last call to fail did so. */
SILT_API const char *silt_error(void);
SILT_API void silt_free(silt_world *world);
/* A level that runs on exactly as this world will, or NULL if memory runs out. */
SILT_API const void *silt_save(silt_world *world, size_t *size);
SILT_API void silt_step(silt_world *world, int ticks);
/* NULL, or why the world has stopped for good: memory ran out in the middle of a change. Calls then do nothing. */
SILT_API const char *silt_failure(const silt_world *world);
/* The same on every platform for the same level and calls, so lockstep games can compare it. */
SILT_API uint64_t silt_checksum(silt_world *world);

/* The level */

typedef enum { SILT_AIR, SILT_GAS, SILT_FIRE, SILT_LIQUID, SILT_POWDER, SILT_STATIC } silt_kind;

typedef struct {
  double density, friction, restitution;
  int32_t kind;   /* a silt_kind */
  uint32_t color; /* 0xRRGGBB */
  const char *name;
} silt_material;

typedef struct {
  double x, y;          /* a point, or an area's top-left corner */
  double width, height; /* 0 for a point */
  const char *name, *type;
  const char *properties; /* a JSON object */
} silt_marker;

enum { SILT_LEFT = 1, SILT_RIGHT = 2, SILT_TOP = 4, SILT_BOTTOM = 8 };

SILT_API int silt_width(const silt_world *world);
SILT_API int silt_height(const silt_world *world);
SILT_API int silt_tick(const silt_world *world);
/* Downward, in cells a second squared. */
SILT_API double silt_gravity(const silt_world *world);
/* A bit for each side that is a wall, such as SILT_BOTTOM. Matter that crosses another is gone. */
SILT_API int silt_closed_edges(const silt_world *world);
/* A material's id is its place in this list, and air is first. Both lists last as long as the world. */
SILT_API const silt_material *silt_materials(const silt_world *world, int *count);
SILT_API const silt_marker *silt_markers(const silt_world *world, int *count);

/* Edits. Each is applied at once. Those that return an int give 0 for a name that the level lacks.
 *
 * To paint `material` is to fill the cells of a shape that now hold `over`, which may be "all". Carving paints "air"
 * over "all", and depositing paints over "air". `points` is x, y, x, y and so on, and `count` counts the pairs. */

/* A picture that is flipped, then scaled, then turned, all about its centre. It covers the cells whose centres lie in
 * pixels with an alpha of at least `threshold`. */
typedef struct {
  double x, y; /* its centre */
  double angle;
  double scale; /* from 1/64 to 64 */
  int32_t width, height;
  int32_t step; /* the bytes from one alpha to the next: 1, or 4 with `alpha` at the first one of some RGBA */
  int32_t threshold;
  int32_t flip_x, flip_y;
  const uint8_t *alpha;
} silt_sprite;

SILT_API void silt_carve_circle(silt_world *world, int x, int y, int radius);
SILT_API int silt_deposit_circle(silt_world *world, const char *material, int x, int y, int radius);
SILT_API int silt_paint_circle(silt_world *world, const char *material, const char *over, double x, double y,
                               double radius);
SILT_API int silt_paint_rect(silt_world *world, const char *material, const char *over, int x, int y, int width,
                             int height);
/* Its points lie on cell corners. */
SILT_API int silt_paint_polygon(silt_world *world, const char *material, const char *over, const double *points,
                                int count);
/* A round brush, dragged through the points. */
SILT_API int silt_paint_stroke(silt_world *world, const char *material, const char *over, const double *points,
                               int count, double radius);
SILT_API int silt_paint_sprite(silt_world *world, const char *material, const char *over, const silt_sprite *sprite);
/* `radius` is that of the crater in stone. */
SILT_API void silt_blast(silt_world *world, double x, double y, double radius);
/* Runs the emitters and drains of a name for so many ticks from now: 0 stops them, and -1 is for good. */
SILT_API int silt_switch(silt_world *world, const char *name, int ticks);

/* Queries. Static matter and powder are solid, and nothing outside the world is. */

typedef struct {
  double x, y;
  double normal_x, normal_y; /* of length 1, out of the surface */
  double distance;
  int32_t cell_x, cell_y;
  int32_t material;
} silt_hit;

typedef enum { SILT_CLEAR, SILT_BOXES, SILT_PIXELS } silt_contact;

/* NULL outside the world. The name lasts as long as the world. */
SILT_API const char *silt_material_at(const silt_world *world, int x, int y);
SILT_API int silt_is_solid(const silt_world *world, int x, int y);
/* The row of the first solid cell in a column, from `y` down, or -1. */
SILT_API int silt_surface(const silt_world *world, int x, int y);
/* Where the line from one point to another first meets a solid cell, or NULL. */
SILT_API const silt_hit *silt_raycast(silt_world *world, double x, double y, double to_x, double to_y);
/* SILT_PIXELS if the sprite covers a solid cell, and SILT_BOXES if there is only one in its upright box. */
SILT_API silt_contact silt_overlap(silt_world *world, const silt_sprite *sprite);
/* How much of a material, or of "all" but air, lies in a rectangle, in full cells. -1 for an unknown name. */
SILT_API double silt_volume(silt_world *world, const char *material, int x, int y, int width, int height);
/* Each cell's material id, in reading order. */
SILT_API const uint8_t *silt_cells(silt_world *world);

/* The picture */

typedef struct {
  int32_t x, y, width, height;
} silt_rect;

typedef struct {
  int32_t dirty_count;
  const silt_rect *dirty; /* where it differs from the last call's. At first that is everywhere */
  const uint8_t *rgba;    /* a pixel a cell, in reading order, not premultiplied */
} silt_picture;

/* Brings the picture up to date. With `sky` it is opaque, and as the editor shows it. Without, air is clear. */
SILT_API const silt_picture *silt_draw(silt_world *world, int sky);
/* From now on only this much of the picture is kept up to date, which saves most of its cost in a large level. */
SILT_API void silt_view(silt_world *world, int x, int y, int width, int height);

/* Colliders */

typedef struct {
  int32_t material;
  int32_t is_hole; /* in the outline before it that is none */
  int32_t count;
  const float *points; /* with the matter on their right, so all but holes run clockwise on screen */
} silt_polygon;

typedef struct {
  int32_t column, row;
  int32_t outline_count, part_count;
  const silt_polygon *outlines;
  const silt_polygon *parts; /* convex, with at most 8 points. They cover the outlines exactly */
} silt_chunk;

/* The next chunk whose terrain has changed since it was last given, or NULL. Its shapes are in the world's
 * coordinates, and replace all that it had. At first every chunk that holds terrain has changed. */
SILT_API const silt_chunk *silt_next_chunk(silt_world *world);

/* Events */

typedef enum {
  SILT_PIECE,   /* terrain has been cut loose, and has left the grid */
  SILT_BODY,    /* a rigid body of the scene's is due */
  SILT_BLAST,   /* a charge has gone off */
  SILT_TRIGGER, /* one has fired */
} silt_event_type;

/* A blast has `x`, `y` and `radius`, and a trigger has `name`. The rest is for pieces and bodies. */
typedef struct {
  double x, y; /* the centre of mass */
  double angle, vx, vy, spin;
  double mass, moment;       /* a cell's mass is its material's density */
  double radius;             /* of a ball, which has no parts, or else 0 */
  double centre_x, centre_y; /* the centre of mass, from the top-left corner of `rgba` */
  int32_t type;              /* a silt_event_type */
  int32_t tick;
  int32_t material; /* the one that most of it is made of */
  int32_t width, height;
  int32_t part_count;
  const char *name;          /* empty for a piece */
  const uint8_t *rgba;       /* its artwork, unturned */
  const silt_polygon *parts; /* convex, about its centre, unturned */
} silt_event;

/* The oldest event that has not been taken, or NULL. Past 20,000 events or 16 million pixels, the oldest are lost. */
SILT_API const silt_event *silt_next_event(silt_world *world);

#ifdef __cplusplus
}
#endif
#endif
