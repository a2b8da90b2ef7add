/* The methods of Godot's class SiltWorld: one for each function of siltworks.h. */
#ifndef SILT_GODOT_WORLD_H
#define SILT_GODOT_WORLD_H

#include "godot_values.h"
#include "siltworks.h"

enum { GD_MOST_PARAMETERS = 12 };

typedef struct {
  silt_world *world;           /* NULL until a level has loaded */
  const silt_picture *picture; /* as it was last drawn */
} gd_world;

typedef struct {
  gd_type type;
  const char *name;
} gd_parameter;

typedef struct {
  const char *name;
  gd_variant (*run)(gd_world *self, const gd_contents *arguments);
  gd_type result;
  gd_parameter parameters[GD_MOST_PARAMETERS]; /* up to the first with no name */
} gd_method;

/* Up to the first with no name. */
extern const gd_method GD_WORLD_METHODS[];

#endif
