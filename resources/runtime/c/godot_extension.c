/* The GDExtension's entry: registers the class SiltWorld, and passes Godot's calls on to its methods. */
#include "godot_world.h"

#include <stdlib.h>

enum { ORDINARY_METHOD = 1, ORDINARY_USAGE = 6 };

static gd_native class_name, parent_name;

static int parameter_count(const gd_method *method) {
  int count = 0;
  while (count < GD_MOST_PARAMETERS && method->parameters[count].name)
    count++;
  return count;
}

/* Uses up the arguments, which must be of the parameters' types. */
static gd_variant run(const gd_method *method, gd_world *self, gd_variant *arguments, int count) {
  gd_contents contents[GD_MOST_PARAMETERS] = {0};
  bool is_read = true;
  for (int i = 0; i < count && is_read; i++)
    is_read = gd_read(&arguments[i], &contents[i]);
  gd_variant result = is_read ? method->run(self, contents) : gd_empty(method->result);
  for (int i = 0; i < count; i++) {
    gd_forget(&contents[i]);
    gd.variant_destroy(&arguments[i]);
  }
  return result;
}

/* False, with nothing made, unless Godot's own methods would take the argument for that type. */
static bool convert(const gd_variant *argument, gd_type type, gd_variant *converted) {
  gd_call_error error = {GD_WRONG_ARGUMENT, 0, 0};
  if (gd.variant_can_convert_strict(gd.variant_get_type(argument), type))
    gd.variant_construct(type, converted, &argument, 1, &error);
  return error.status == GD_OK;
}

static void call(const void *context, void *instance, const gd_variant *const *arguments, int64_t given,
                 gd_variant *result, gd_call_error *error) {
  const gd_method *method = context;
  int count = parameter_count(method);
  if (!instance || given != count) {
    gd_status miscount = given < count ? GD_TOO_FEW : GD_TOO_MANY;
    *error = (gd_call_error){instance ? miscount : GD_NO_INSTANCE, 0, count};
    return;
  }
  gd_variant converted[GD_MOST_PARAMETERS];
  for (int i = 0; i < count; i++) {
    if (!convert(arguments[i], method->parameters[i].type, &converted[i])) {
      *error = (gd_call_error){GD_WRONG_ARGUMENT, i, (int32_t)method->parameters[i].type};
      while (i > 0)
        gd.variant_destroy(&converted[--i]);
      return;
    }
  }
  error->status = GD_OK;
  *result = run(method, instance, converted, count);
}

/* Godot takes this way once it has checked the types itself. `result` already holds a value. */
static void typed_call(const void *context, void *instance, const void *const *arguments, void *result) {
  const gd_method *method = context;
  int count = parameter_count(method);
  gd_variant wrapped[GD_MOST_PARAMETERS];
  for (int i = 0; i < count; i++)
    wrapped[i] = gd_wrap(method->parameters[i].type, arguments[i]);
  gd_variant value = run(method, instance, wrapped, count);
  if (result && method->result != GD_NIL) {
    gd_release(method->result, result);
    gd_unwrap(method->result, &value, result);
  }
  gd.variant_destroy(&value);
}

static void register_method(void *library, const gd_method *method) {
  int count = parameter_count(method);
  gd_native name = gd_name(method->name), no_name = gd_name(""), no_hint, names[GD_MOST_PARAMETERS];
  gd.string_new_with_utf8_chars(&no_hint, "");
  gd_property_info result = {method->result, &no_name, &no_name, 0, &no_hint, ORDINARY_USAGE};
  gd_property_info parameters[GD_MOST_PARAMETERS];
  int32_t no_metadata[GD_MOST_PARAMETERS] = {0};
  for (int i = 0; i < count; i++) {
    names[i] = gd_name(method->parameters[i].name);
    parameters[i] = (gd_property_info){method->parameters[i].type, &names[i], &no_name, 0, &no_hint, ORDINARY_USAGE};
  }
  gd_method_info info = {
      .name = &name,
      .context = method,
      .call = call,
      .typed_call = typed_call,
      .flags = ORDINARY_METHOD,
      .has_result = method->result != GD_NIL,
      .result = &result,
      .argument_count = (uint32_t)count,
      .arguments = parameters,
      .argument_metadata = no_metadata,
  };
  gd.classdb_register_extension_class_method(library, &class_name, &info);
  for (int i = 0; i < count; i++)
    gd_release(GD_STRING_NAME, &names[i]);
  gd_release(GD_STRING_NAME, &name);
  gd_release(GD_STRING_NAME, &no_name);
  gd_release(GD_STRING, &no_hint);
}

static void *create(void *context) {
  (void)context;
  gd_world *self = calloc(1, sizeof *self);
  if (!self)
    return NULL;
  void *object = gd.classdb_construct_object(&parent_name);
  gd.object_set_instance(object, &class_name, self);
  return object;
}

static void destroy(void *context, void *instance) {
  (void)context;
  gd_world *self = instance;
  silt_free(self->world);
  free(self);
}

static void start(void *library, int32_t level) {
  if (level != GD_SCENE_LEVEL)
    return;
  class_name = gd_name("SiltWorld");
  parent_name = gd_name("RefCounted");
  gd_class_info info = {.is_exposed = true, .create = create, .destroy = destroy};
  gd.classdb_register_extension_class2(library, &class_name, &parent_name, &info);
  for (const gd_method *method = GD_WORLD_METHODS; method->name; method++)
    register_method(library, method);
}

static void stop(void *library, int32_t level) {
  if (level != GD_SCENE_LEVEL)
    return;
  gd.classdb_unregister_extension_class(library, &class_name);
  gd_release(GD_STRING_NAME, &class_name);
  gd_release(GD_STRING_NAME, &parent_name);
}

SILT_API bool silt_godot_init(gd_lookup lookup, void *library, gd_lifecycle *lifecycle) {
  *lifecycle = (gd_lifecycle){GD_SCENE_LEVEL, library, start, stop};
  return gd_connect(lookup);
}
