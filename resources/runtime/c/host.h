/* The host of the compiled core: it gives the core memory, runs its entries in order, and reads and writes levels.
 * `layout.h` is written from the core's own declarations, by scenes/runtime/layout.py. */
#ifndef HOST_H
#define HOST_H

#include <stdbool.h>

#include "siltworks.h"

#define COUNT_OF(list) (sizeof(list) / sizeof((list)[0]))

/* A number in an entry's arguments or results. */
typedef union {
  int64_t whole;
  double real;
} Slot;

/* NULL, or what it raised. */
typedef const char *Entry(const Slot *arguments, Slot *results);

typedef enum {
  UNUSED,
  CACHE, /* forgotten when the rulebook changes */
  HELD,  /* lasts as long as the world */
  SAVED, /* and is in its level */
  TABLE, /* in the level once for each way that the rulebooks have it, and never written */
} Role;

typedef enum { U8, I16, U16, I32, U32, I64, F32, F64 } Number;

enum { PLAIN = -1, MATERIAL_ID = -2 };

typedef struct {
  int offset : 16, repeat : 16; /* narrow, since there are many, and the web pays for each byte */
  Number number : 8;
  int index_into : 16; /* an array's row, PLAIN or MATERIAL_ID */
  int kinds : 8;       /* a bit for each that its material may be */
  double low, high;
} Field;

typedef struct {
  int64_t key;
  const char *name;
  Role role : 8;
  int item_size : 24, least_length;
  int least_rows, most_rows;
  int per_material : 8; /* the power of the number of materials that it has at least */
  int first_field : 12, field_count : 12;
} Array;

typedef struct {
  int64_t key;
  uint64_t family; /* a bit for each of its versions */
} Choice;

typedef struct {
  uint64_t choices; /* that need it */
  int64_t key;
  double low, high;
} Parameter;

typedef struct {
  int64_t stage, salt;
  Entry *entry;
  bool begins_turn, after_edit;
  uint64_t only_with, never_with;
  int64_t layer, kind;
} Call;

#include "layout.h"

/* One array of a level file. */
typedef struct {
  int64_t key, rows;
  size_t item_size, packed_size;
  void *packed, *items;
} Section;

typedef struct {
  void *data;
  size_t capacity;
} Buffer;

struct silt_world {
  Record record;
  struct {
    int64_t key, address, length;
  } directory[DIRECTORY_ROWS + 1];
  size_t capacities[DIRECTORY_ROWS];
  void *outgoing[COUNT_OF(LAYERS)]; /* planes that a running entry may still see */
  size_t outgoing_count;
  Section *tables;
  size_t table_count, first_tables[DIRECTORY_ROWS];
  uint64_t choices; /* a bit for each of CHOICES that is in use */
  const char *failure;

  silt_material materials[MAX_MATERIALS];
  Buffer markers, saved, chunk_polygons, chunk_points, event_polygons, event_points;
  bool has_picture, has_sky;
  silt_rect view;
  silt_hit hit;
  silt_picture picture;
  silt_chunk chunk;
  silt_event event;
};

static inline Slot whole(int64_t value) { return (Slot){.whole = value}; }
static inline Slot real(double value) { return (Slot){.real = value}; }
static inline Slot address(const void *pointer) { return whole((int64_t)(uintptr_t)pointer); }
static inline void *pointer_to(int64_t place) { return (void *)(uintptr_t)place; }
static inline void *items_of(const silt_world *world, int row) { return pointer_to(world->directory[row].address); }
static inline int64_t length_of(const silt_world *world, int row) { return world->directory[row].length; }
static inline const char *text_at(const silt_world *world, int64_t start) {
  return (const char *)items_of(world, ROW_TEXT) + start;
}
static inline bool is_running(const silt_world *world) { return world && !world->failure; }

/* memory.c */
extern const char OUT_OF_MEMORY[];
void set_error(const char *format, const char *detail);
static inline bool fail(const char *format, const char *detail) {
  set_error(format, detail);
  return false;
}
void *allocate(int64_t count, size_t size);
bool reserve(Buffer *buffer, size_t size);
silt_world *new_world(void);
int row_of(int64_t key);
void put(silt_world *world, int row, void *items, int64_t length);
void forget_caches(silt_world *world);
const LayerKind *layer_kind(int64_t key);
/* The start of a layer's plane, or NULL if it has none and `add` is false. */
void *layer_plane(silt_world *world, const LayerKind *kind, bool add);
/* The first argument is the world's record. False if the world has stopped, or does so now. */
bool invoke(const silt_world *world, Entry *entry, Slot *arguments, Slot *results);
#define RUN(world, entry, results, ...) invoke(world, entry, (Slot[]){{0}, __VA_ARGS__}, results)

/* rules.c */
int64_t answer(silt_world *world, int64_t request, int64_t which);
bool use_rulebook(silt_world *world, int64_t rulebook);
bool check_rulebooks(silt_world *world);

/* bounds.c */
bool check_rows(const Array *array, int64_t rows);
bool check_items(const silt_world *world, const Array *array, const void *items, int64_t rows);
bool check_kinds(const silt_world *world, int row);

/* output.c */
void list_materials(silt_world *world);
bool list_markers(silt_world *world);

/* edits.c */
enum { EVERY_MATERIAL = -1, NO_MATERIAL = -2 };
int material_named(const silt_world *world, const char *name, bool or_all);
bool is_a_place(double value);
/* `box` gets four slots. */
bool cover_sprite(silt_world *world, const silt_sprite *sprite, Slot *box);

#endif
